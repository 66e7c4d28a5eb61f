//! Colours, written in sRGB as in any design tool.

use std::{fmt, str::FromStr};

use crate::error::Error;

/// An sRGB colour with straight alpha. Each channel runs from 0 to 1.
///
/// ```
/// # use proscenium::Color;
/// assert_eq!("#ff8000".parse::<Color>()?, Color::hex(0xFF8000));
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Color {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

impl Color {
    /// Draws nothing.
    pub const TRANSPARENT: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);

    /// An opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self::rgba(r, g, b, 1.0)
    }

    /// A colour with alpha.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::from_bytes([r, g, b, 255])
    }

    /// A colour from its red, green, blue and alpha bytes.
    pub const fn from_bytes([r, g, b, a]: [u8; 4]) -> Self {
        Self::rgba(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, a as f32 / 255.0)
    }

    /// Its red, green, blue and alpha bytes.
    pub fn to_bytes(self) -> [u8; 4] {
        self.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
    }

    /// The same colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The colour `amount` of the way to `other`. A transparent end lends no hue.
    #[must_use]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let (mine, theirs) = (self.a * (1.0 - amount), other.a * amount);
        let a = mine + theirs;
        if a <= 0.0 {
            return Self::TRANSPARENT;
        }
        let channel = |from: f32, to: f32| (from * mine + to * theirs) / a;
        Self::rgba(channel(self.r, other.r), channel(self.g, other.g), channel(self.b, other.b), a)
    }

    pub(crate) fn to_array(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a]
    }

    pub(crate) fn is_visible(self) -> bool {
        self.a > 0.0
    }

    pub(crate) fn sanitized(self) -> Self {
        let [r, g, b, a] = self.to_array().map(|it| if it.is_nan() { 0.0 } else { it.clamp(0.0, 1.0) });
        Self { r, g, b, a }
    }
}

impl FromStr for Color {
    type Err = Error;

    /// Reads `#RGB`, `#RGBA`, `#RRGGBB` or `#RRGGBBAA`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let digits: Option<Vec<u8>> = text
            .strip_prefix('#')
            .and_then(|hex| hex.chars().map(|digit| digit.to_digit(16).map(|value| value as u8)).collect());
        let digits = digits.unwrap_or_default();
        let per_channel = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return Err(Error::Color(text.to_owned())),
        };
        let mut bytes = [255; 4];
        for (byte, pair) in bytes.iter_mut().zip(digits.chunks(per_channel)) {
            *byte = pair[0] * 16 + pair[per_channel - 1];
        }
        Ok(Self::from_bytes(bytes))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b, a] = self.to_bytes();
        write!(f, "#{r:02X}{g:02X}{b:02X}")?;
        if a == 255 { Ok(()) } else { write!(f, "{a:02X}") }
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
