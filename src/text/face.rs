//! One face of a family, at one weight.

use std::sync::Arc;

use cosmic_text::skrifa::{FontRef, Tag, metrics::Decoration};
use swash::proxy::CharmapProxy;

use super::{font_file::FaceInfo, fonts::is_invisible};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FaceId(pub(super) u16);

/// A renderer's copy of the faces of one `Ui`.
#[cfg(feature = "render")]
#[derive(Default)]
pub(crate) struct Faces(Vec<Arc<Face>>);

#[cfg(feature = "render")]
impl Faces {
    pub fn face(&self, id: FaceId) -> &Face {
        &self.0[usize::from(id.0)]
    }

    /// Adds the faces that have the next ids.
    pub fn extend(&mut self, faces: Vec<Arc<Face>>) {
        self.0.extend(faces);
    }
}

/// What is made up for a family that lacks it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Synthesis {
    pub is_sheared: bool,
    pub is_thickened: bool,
}

/// Its measures are in ems.
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only the renderer reads some of it"))]
pub(crate) struct Face {
    pub font: Arc<cosmic_text::Font>,
    /// Its place in a collection file.
    pub index: u32,
    pub family: Arc<str>,
    /// For a variable font.
    pub weight: u16,
    pub synthesis: Synthesis,
    pub has_color: bool,
    pub ascent: f32,
    pub descent: f32,
    /// How far above the baseline the top of each line is, and how thick it is.
    pub underline: (f32, f32),
    pub strike: (f32, f32),
    pub(super) em_per_unit: f32,
    is_bundled: bool,
    charmap: CharmapProxy,
    /// A bit for each ASCII character that it has.
    ascii: u128,
}

impl Face {
    pub(super) fn new(
        font: Arc<cosmic_text::Font>,
        info: &FaceInfo,
        weight: u16,
        synthesis: Synthesis,
        is_bundled: bool,
    ) -> Self {
        let (metrics, swash) = (*font.metrics(), font.as_swash());
        let em_per_unit = f32::from(metrics.units_per_em.max(1)).recip();
        let line = |it: Option<Decoration>, offset| {
            it.filter(|it| it.thickness > 0.0)
                .map_or((offset, 0.07), |it| (it.offset * em_per_unit, it.thickness * em_per_unit))
        };
        let has = |tag| {
            FontRef::from_index(font.data(), info.index)
                .is_ok_and(|it| it.table_data(Tag::new(tag)).is_some())
        };
        let charmap = swash.charmap();
        Self {
            has_color: [b"COLR", b"CBDT", b"sbix"].into_iter().any(has),
            ascent: metrics.ascent * em_per_unit,
            descent: -metrics.descent * em_per_unit,
            underline: line(metrics.underline, -0.12),
            strike: line(metrics.strikeout, 0.33),
            ascii: (0..128_u8).map(|code| u128::from(charmap.map(code) != 0) << code).sum(),
            charmap: charmap.proxy(),
            index: info.index,
            family: info.family.name().into(),
            is_bundled,
            em_per_unit,
            weight,
            synthesis,
            font,
        }
    }

    pub(super) fn has(&self, letter: char) -> bool {
        if letter.is_ascii() {
            return self.ascii >> u32::from(letter) & 1 != 0;
        }
        // Inter keeps alternates of its letters in the private use area, where a game's icon fonts have their icons.
        let is_private = matches!(letter, '\u{E000}'..='\u{F8FF}' | '\u{F0000}'..);
        !(self.is_bundled && is_private) && self.charmap.materialize(&self.font.as_swash()).map(letter) != 0
    }

    /// Whether it has each character of a grapheme that needs a glyph.
    pub(super) fn has_all(&self, grapheme: &str) -> bool {
        grapheme.chars().all(|letter| is_invisible(letter) || self.has(letter))
    }
}
