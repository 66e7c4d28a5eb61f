//! How text is set.

use std::sync::Arc;

use crate::locale::{Language, ReadingDirection};

/// A font family, by name. The default is the bundled Inter, which also stands in for unknown names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Font(Option<Arc<str>>);

impl Font {
    /// The family's name.
    pub fn name(&self) -> &str {
        self.0.as_deref().unwrap_or("Inter")
    }
}

impl From<&str> for Font {
    fn from(name: &str) -> Self {
        Self(Some(name.into()))
    }
}

/// How heavy letters are, from 100 to 900. The nearest weight that the family has is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FontWeight(pub u16);

impl FontWeight {
    /// 400, for running text.
    pub const REGULAR: Self = Self(400);
    /// 600, the heavier of the two bundled weights.
    pub const SEMIBOLD: Self = Self(600);
    /// 700. A family with no face of 600 or more is thickened.
    pub const BOLD: Self = Self(700);
}

/// Where lines lie across their box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextAlign {
    /// On the left, or on the right in right-to-left text or a mirrored layout.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// On the other side.
    End,
    /// Spread to both edges, except for a paragraph's last line.
    Justify,
}

/// What text does when it is wider than its box. A `\n` always breaks the line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextOverflow {
    /// Breaks between words, and inside a word that is too long for a line.
    #[default]
    Wrap,
    /// Is cut short with "…".
    Ellipsis,
    /// Runs out of the box.
    Spill,
}

/// Everything about a text but its words and colour.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The font family.
    pub font: Font,
    /// The size of an em, in UI units. It is taken as 1 to [`MAX_SIZE`](Self::MAX_SIZE).
    pub size: f32,
    /// How heavy the letters are.
    pub weight: FontWeight,
    /// Whether it slants. A family with no italic face is sheared.
    pub italic: bool,
    /// The distance between baselines, in ems.
    pub line_height: f32,
    /// Extra room after each letter, in ems.
    pub letter_spacing: f32,
    /// Where lines lie across the box.
    pub align: TextAlign,
    /// What happens at the box's edge.
    pub overflow: TextOverflow,
    /// The most lines that it may take before it ends in "…". 0 is no limit.
    pub max_lines: u32,
    /// The size that it may shrink to, to fit its box. At 0 it does not shrink.
    pub min_size: f32,
    /// Whether it has a line under it.
    pub underline: bool,
    /// Whether it has a line through it.
    pub strike: bool,
    /// What messages are translated to, and what chooses fonts and the forms of letters.
    pub language: Language,
    /// The reading direction of the layout around the text.
    pub direction: ReadingDirection,
}

impl TextStyle {
    /// The largest font size.
    pub const MAX_SIZE: f32 = 10_000.0;
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            font: Font::default(),
            size: 18.0,
            weight: FontWeight::REGULAR,
            italic: false,
            line_height: 1.3,
            letter_spacing: 0.0,
            align: TextAlign::Start,
            overflow: TextOverflow::Wrap,
            max_lines: 0,
            min_size: 0.0,
            underline: false,
            strike: false,
            language: Language::ENGLISH,
            direction: ReadingDirection::LeftToRight,
        }
    }
}
