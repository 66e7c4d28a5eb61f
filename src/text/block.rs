//! A string with its shaping, kept between frames.

use std::sync::Arc;

use glam::Vec2;
use smallvec::SmallVec;

use super::{Fonts, Shaped, TextAlign, TextLayout, TextOverflow, TextStyle};
use crate::geometry::{MAX_LENGTH, tame};

/// Forgives the float error in a width that comes back from layout.
const WIDTH_TOLERANCE: f32 = 0.01;
/// Layout asks about a few widths many times over.
const REMEMBERED_WIDTHS: usize = 4;

/// Text that a widget measures and draws. It is shaped again only when its words or style change.
///
/// Keep one in the widget, and hand it to `MeasureCx::measure_text` and `PaintCx::text`.
#[derive(Debug, Default)]
pub struct TextBlock {
    text: String,
    shaping: Option<Shapings>,
}

#[derive(Debug)]
struct Shapings {
    style: TextStyle,
    fonts_revision: u32,
    unbounded: Arc<Shaped>,
    last_fitted: Option<(f32, Arc<Shaped>)>,
    sizes_by_width: SmallVec<[(f32, Vec2); 1]>,
}

impl TextBlock {
    /// The most bytes that are shown. Longer text is kept whole, and shown up to here.
    pub const MAX_SHOWN_BYTES: usize = 256 * 1024;

    /// A block with this text.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), shaping: None }
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Replaces the text, and says whether it differs. The same text keeps its shaping.
    pub fn set(&mut self, text: &str) -> bool {
        let differs = self.text != text;
        if differs {
            *self = Self::new(text);
        }
        differs
    }

    /// The size of the text when it may be `width` wide.
    pub(crate) fn measure(&mut self, fonts: &mut Fonts, style: &TextStyle, width: f32) -> Vec2 {
        let shapings = self.shapings(fonts, style);
        let unbounded = shapings.unbounded.size;
        match style.overflow {
            _ if shapings.unbounded.has_too_many_lines(style) => {
                shapings.fitted(fonts, width.min(MAX_LENGTH)).size
            }
            _ if width + WIDTH_TOLERANCE >= unbounded.x => unbounded,
            TextOverflow::Spill => unbounded,
            TextOverflow::Ellipsis => unbounded.with_x(width),
            TextOverflow::Wrap => match shapings.sizes_by_width.iter().find(|(known, _)| *known == width) {
                Some((_, size)) => *size,
                None => shapings.fitted(fonts, width).size,
            },
        }
    }

    /// The least width at which no word is broken.
    pub(crate) fn narrowest(&mut self, fonts: &mut Fonts, style: &TextStyle) -> f32 {
        let unbounded = &self.shapings(fonts, style).unbounded;
        match style.overflow {
            TextOverflow::Wrap => unbounded.longest_word().min(unbounded.size.x),
            TextOverflow::Ellipsis => 0.0,
            TextOverflow::Spill => unbounded.size.x,
        }
    }

    /// The glyphs for a box of this width.
    pub(crate) fn place(&mut self, fonts: &mut Fonts, style: &TextStyle, width: f32) -> TextLayout {
        let width = tame(width).max(0.0);
        let shapings = self.shapings(fonts, style);
        let unbounded = &shapings.unbounded;
        let spare = width - unbounded.size.x;
        let unbroken = spare >= -WIDTH_TOLERANCE || style.overflow == TextOverflow::Spill;
        let share_before = match (style.align, unbounded.right_to_left) {
            (TextAlign::Center, _) => 0.5,
            (TextAlign::End, false) | (TextAlign::Start | TextAlign::Justify, true) => 1.0,
            _ => 0.0,
        };
        // One line is aligned by moving it whole. That needs no second layout, and it snaps to a pixel.
        if unbroken && !unbounded.has_too_many_lines(style) && (unbounded.lines <= 1 || share_before == 0.0) {
            TextLayout { shaped: unbounded.clone(), indent: spare * share_before }
        } else {
            TextLayout { shaped: shapings.fitted(fonts, width).clone(), indent: 0.0 }
        }
    }

    /// The same in one piece, which places for a caret can be looked up in.
    pub(crate) fn place_whole(&mut self, fonts: &mut Fonts, style: &TextStyle, width: f32) -> TextLayout {
        if self.shapings(fonts, style).unbounded.whole().is_none() {
            self.shapings(fonts, style).unbounded = Arc::new(Shaped::new(fonts, &self.text, style));
        }
        self.place(fonts, style, width)
    }

    fn shapings(&mut self, fonts: &mut Fonts, style: &TextStyle) -> &mut Shapings {
        self.shaping.take_if(|old| old.style != *style || old.fonts_revision != fonts.revision);
        self.shaping.get_or_insert_with(|| {
            let shown = &self.text[..self.text.floor_char_boundary(Self::MAX_SHOWN_BYTES)];
            if shown.len() < self.text.len() {
                tracing::warn!(
                    "only the first {} of a text's {} bytes are shown",
                    shown.len(),
                    self.text.len()
                );
            }
            Shapings {
                style: style.clone(),
                fonts_revision: fonts.revision,
                unbounded: fonts.shape(shown, style),
                last_fitted: None,
                sizes_by_width: SmallVec::new(),
            }
        })
    }
}

impl Shapings {
    fn fitted(&mut self, fonts: &mut Fonts, width: f32) -> &Arc<Shaped> {
        self.last_fitted.take_if(|(known, _)| *known != width);
        let (_, shaped) = self.last_fitted.get_or_insert_with(|| {
            let shaped = self.unbounded.fitted(fonts, &self.style, width + WIDTH_TOLERANCE);
            self.sizes_by_width.truncate(REMEMBERED_WIDTHS - 1);
            self.sizes_by_width.insert(0, (width, shaped.size));
            (width, Arc::new(shaped))
        });
        shaped
    }
}

impl Clone for TextBlock {
    fn clone(&self) -> Self {
        Self::new(&self.text)
    }
}

impl PartialEq for TextBlock {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl<T: Into<String>> From<T> for TextBlock {
    fn from(text: T) -> Self {
        Self::new(text)
    }
}
