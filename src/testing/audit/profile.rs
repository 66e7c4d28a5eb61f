//! The platforms' rules.

use glam::UVec2;

/// A capital's share of the font size, in the usual typefaces of a UI.
pub(super) const CAPITAL_HEIGHT: f32 = 0.7;

/// The rules of one kind of platform, for [`Audit::profile`](super::Audit::profile). Its sizes of text are for its own window, and
/// scale with the height of any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Profile {
    /// A Steam Deck: 1280×800, with capitals at least 9 pixels high.
    Deck,
    /// A console on a television: 1920×1080, with a font size of at least 26 pixels.
    Console,
    /// A PC's monitor: 1920×1080, with a font size of at least 18 pixels.
    Pc,
}

impl Profile {
    /// The size of its window, in pixels.
    pub fn size(self) -> UVec2 {
        if self == Self::Deck { UVec2::new(1280, 800) } else { UVec2::new(1920, 1080) }
    }

    /// The least font size in a window of this height, in pixels.
    pub(super) fn least_font_size(self, height: u32) -> f32 {
        let size = match self {
            Self::Deck => 9.0 / CAPITAL_HEIGHT,
            Self::Console => 26.0,
            Self::Pc => 18.0,
        };
        size * height as f32 / self.size().y as f32
    }

    /// The least contrast of text of this size. Text of twice the least size is large, and needs less.
    pub(super) fn least_contrast(self, font_size: f32, height: u32) -> f32 {
        if font_size >= 2.0 * self.least_font_size(height) { 3.0 } else { 4.5 }
    }
}

impl std::str::FromStr for Profile {
    type Err = &'static str;

    /// Reads `deck`, `console` or `pc`, in any letter case.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = [Self::Deck, Self::Console, Self::Pc]
            .into_iter()
            .find(|profile| name.eq_ignore_ascii_case(&format!("{profile:?}")));
        named.ok_or("the profiles are deck, console and pc")
    }
}
