//! The fonts that one `Ui` knows, and which of them sets each letter.

use std::sync::Arc;

use cosmic_text::{
    FontSystem,
    fontdb::{self, Database, Source},
    skrifa::{FontRef, MetadataProvider, Tag},
};
use rustc_hash::FxHashMap;

use super::{
    Font, FontWeight,
    face::{Face, FaceId, Synthesis},
};
use crate::{
    error::{Error, Result},
    locale::Language,
};

const BUNDLED: [&[u8]; 2] = [
    include_bytes!("../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../assets/fonts/Inter-SemiBold.otf"),
];
/// A tween of the weight asks for a new one in each frame.
const MOST_CHAINS: usize = 1024;
/// The last words of the families that draw the same Han characters differently.
const HAN_FORMS: [&str; 5] = ["JP", "KR", "SC", "TC", "HK"];

/// What decides the faces of a text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Request {
    pub font: Font,
    pub weight: FontWeight,
    pub italic: bool,
    pub language: Language,
}

/// The faces that are tried for each letter, in order. There is at least one.
pub(super) type Chain = Arc<[FaceId]>;

pub(crate) struct Fonts {
    system: FontSystem,
    /// The bundled family, and then the game's in the order in which they came.
    families: Vec<Font>,
    installed: Vec<Font>,
    fallbacks: Vec<(Language, Vec<Font>)>,
    /// A family, and the one that takes its place.
    substitutes: Vec<(Language, [Font; 2])>,
    faces: Vec<Face>,
    face_ids: FxHashMap<(fontdb::ID, u16, Synthesis), FaceId>,
    /// With `true`, of the system's fonts.
    chains: FxHashMap<(Request, bool), Chain>,
}

impl Fonts {
    pub(super) fn new() -> Self {
        let mut database = Database::new();
        for face in BUNDLED {
            database.load_font_source(Source::Binary(Arc::new(face)));
        }
        Self {
            system: FontSystem::new_with_locale_and_db("en-US".into(), database),
            families: vec![Font::default()],
            installed: Vec::new(),
            fallbacks: Vec::new(),
            substitutes: Vec::new(),
            faces: Vec::new(),
            face_ids: FxHashMap::default(),
            chains: FxHashMap::default(),
        }
    }

    pub fn face(&self, id: FaceId) -> &Face {
        &self.faces[usize::from(id.0)]
    }

    /// Adds every face in a font file and returns the family of the first.
    pub fn add(&mut self, bytes: Vec<u8>) -> Result<Font> {
        let mut first = None;
        for id in self.system.db_mut().load_font_source(Source::Binary(Arc::new(bytes))) {
            let Some(family) = self.usable_family(id) else {
                self.system.db_mut().remove_face(id);
                continue;
            };
            if self.families.iter().all(|known| known.name() != family.name()) {
                self.families.push(family.clone());
            }
            first = first.or(Some(family));
        }
        self.chains.clear();
        first.ok_or(Error::Font)
    }

    pub fn has_family(&self, font: &Font) -> bool {
        self.families.iter().chain(&self.installed).any(|known| known.name() == font.name())
    }

    pub fn add_installed(&mut self) {
        if self.installed.is_empty() {
            self.system.db_mut().load_system_fonts();
            let names = self.system.db().faces().filter_map(|face| Some(face.families.first()?.0.as_str()));
            // Sorted, to be the same in each run, and with the sans-serif ones first.
            let names: std::collections::BTreeSet<_> =
                names.map(|name| (!name.contains("Sans"), name.contains("Mono"), name)).collect();
            self.installed = names.into_iter().map(|(.., name)| name.into()).collect();
            self.chains.clear();
        }
    }

    pub fn set_fallbacks(&mut self, language: Language, fonts: Vec<Font>) {
        self.fallbacks.retain(|(known, _)| *known != language);
        self.fallbacks.push((language, fonts));
        self.chains.clear();
    }

    pub fn substitute(&mut self, language: Language, font: Font, with: Font) {
        self.substitutes.retain(|(known, [old, _])| (*known, old.name()) != (language, font.name()));
        self.substitutes.push((language, [font, with]));
        self.chains.clear();
    }

    /// The game's fonts for a text.
    pub(super) fn chain(&mut self, request: &Request) -> Chain {
        self.cached(request, false, |fonts| {
            let Request { font, language, .. } = request;
            let substitutes =
                language.served_by(fonts.substitutes.iter().filter(|(_, [it, _])| it.name() == font.name()));
            let fallbacks = language.served_by(fonts.fallbacks.iter()).into_iter().flat_map(|(_, all)| all);
            let first = substitutes.into_iter().map(|(_, [_, with])| with).chain([font]).chain(fallbacks);
            first.cloned().chain(by_han_form(&fonts.families, *language)).collect()
        })
    }

    /// The face for one grapheme, if there is any.
    pub(super) fn face_for(&mut self, grapheme: &str, chain: &[FaceId], request: &Request) -> Option<FaceId> {
        self.first_with(grapheme, chain).or_else(|| {
            let installed =
                self.cached(request, true, |fonts| by_han_form(&fonts.installed, request.language).collect());
            self.first_with(grapheme, &installed)
        })
    }

    fn first_with(&self, grapheme: &str, chain: &[FaceId]) -> Option<FaceId> {
        let needed = || grapheme.chars().filter(|&it| !is_invisible(it));
        let is_emoji = grapheme.contains(|it| matches!(it, '\u{FE0F}' | '\u{1F000}'..='\u{1FAFF}'))
            && !grapheme.contains('\u{FE0E}');
        let find = |fits: &dyn Fn(&Face) -> bool| chain.iter().copied().find(|&id| fits(self.face(id)));
        let has_all = |face: &Face| needed().all(|it| face.has(it));
        // An emoji font has digits and a space too, and a text font a black heart.
        find(&|face| face.has_color == is_emoji && has_all(face))
            .or_else(|| find(&has_all))
            // The shaper may find the letter and its accent as one glyph.
            .or_else(|| find(&|face| needed().next().is_some_and(|it| face.has(it))))
    }

    fn cached(
        &mut self,
        request: &Request,
        is_installed: bool,
        families: impl FnOnce(&Self) -> Vec<Font>,
    ) -> Chain {
        let key = (request.clone(), is_installed);
        if let Some(chain) = self.chains.get(&key) {
            return chain.clone();
        }
        if self.chains.len() >= MOST_CHAINS {
            self.chains.clear();
        }
        let chain: Chain =
            families(self).iter().filter_map(|family| self.nearest_face(family, request)).collect();
        self.chains.insert(key, chain.clone());
        chain
    }

    fn nearest_face(&mut self, family: &Font, request: &Request) -> Option<FaceId> {
        let id = self.system.db().query(&fontdb::Query {
            families: &[fontdb::Family::Name(family.name())],
            weight: fontdb::Weight(request.weight.0),
            style: if request.italic { fontdb::Style::Italic } else { fontdb::Style::Normal },
            ..fontdb::Query::default()
        })?;
        let fontdb::FaceInfo { index, weight, style, .. } = *self.system.db().face(id)?;
        let font = self.system.get_font(id, weight)?;
        let axis = FontRef::from_index(font.data(), index).ok()?.axes().get_by_tag(Tag::new(b"wght"));
        // In steps of 25, since each is a face of its own.
        let asked = (f32::from(request.weight.0) / 25.0).round() * 25.0;
        let weight = axis.map_or(weight.0, |axis| asked.max(axis.min_value()).min(axis.max_value()) as u16);
        let synthesis = Synthesis {
            is_sheared: request.italic && style == fontdb::Style::Normal,
            is_thickened: request.weight >= FontWeight::BOLD && weight < FontWeight::SEMIBOLD.0,
        };
        if let Some(known) = self.face_ids.get(&(id, weight, synthesis)) {
            return Some(*known);
        }
        let new = FaceId(self.faces.len().try_into().ok()?);
        self.faces.push(Face::new(
            self.system.get_font(id, fontdb::Weight(weight))?,
            index,
            family.name(),
            weight,
            synthesis,
        ));
        self.face_ids.insert((id, weight, synthesis), new);
        Some(new)
    }

    /// The database only reads a face's names, so a file that is cut short gets that far.
    fn usable_family(&mut self, id: fontdb::ID) -> Option<Font> {
        let face = self.system.db().face(id)?;
        let (family, weight, index) =
            (Font::from(face.families.first()?.0.as_str()), face.weight, face.index);
        let font = self.system.get_font(id, weight)?;
        let tables = FontRef::from_index(font.data(), index).ok()?.table_directory.table_records();
        let whole = tables
            .iter()
            .all(|table| u64::from(table.offset()) + u64::from(table.length()) <= font.data().len() as u64);
        whole.then_some(family)
    }
}

/// Joiners, direction marks, variation selectors and tags, which need no glyph.
pub(super) fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{34F}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
        | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{E0000}'..='\u{E0FFF}')
}

/// The same families, with those that draw Han characters as another language does last.
fn by_han_form(families: &[Font], language: Language) -> impl Iterator<Item = Font> {
    let own = match language.parts() {
        ("ja", ..) => "JP",
        ("ko", ..) => "KR",
        ("zh", Some("Hant"), Some("HK" | "MO")) => "HK",
        ("zh", Some("Hant"), _) => "TC",
        ("zh", ..) => "SC",
        _ => "",
    };
    let is_foreign = move |family: &&Font| {
        family.name().rsplit(' ').next().is_some_and(|it| it != own && HAN_FORMS.contains(&it))
    };
    families.iter().filter(move |it| !is_foreign(it)).chain(families.iter().filter(is_foreign)).cloned()
}

/// The family of the first face in a font file.
pub(crate) fn family_in(font: &Arc<[u8]>) -> Result<Font> {
    let mut database = fontdb::Database::new();
    database.load_font_source(Source::Binary(Arc::new(font.clone())));
    database.faces().find_map(|face| face.families.first()).map(|it| it.0.as_str().into()).ok_or(Error::Font)
}
