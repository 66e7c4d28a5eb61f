//! How a stretch of text differs from the rest.

use super::{Font, FontWeight, TextStyle};
use crate::{color::Color, geometry::sanitize, gradient::Gradient, locale::Language};

/// The size of raised and lowered text, as a share of its neighbours'.
const SMALL: f32 = 0.8;

/// The font size of a stretch of text. A number converts into one in UI units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SpanSize {
    /// A font size in UI units.
    Units(f32),
    /// This much more than the widget's.
    Plus(f32),
}

impl From<f32> for SpanSize {
    fn from(units: f32) -> Self {
        Self::Units(units)
    }
}

/// Where a stretch of text sits on its line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Baseline {
    /// On it.
    #[default]
    Normal,
    /// Smaller and raised.
    Superscript,
    /// Smaller and lowered.
    Subscript,
}

/// A movement of each letter, by up to so many ems. It takes no room.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LetterMotion {
    /// They rise and fall one after the other.
    Wave(f32),
    /// They tremble.
    Shake(f32),
}

impl LetterMotion {
    /// The furthest that a letter moves, in ems.
    pub(crate) const FURTHEST: f32 = 1.0;

    /// How far a letter has moved at a time in seconds, in ems. `place` is where it lies along its line in ems, and `byte` in its text.
    #[cfg(feature = "render")]
    pub(crate) fn offset(self, place: f32, byte: u32, time: f32) -> glam::Vec2 {
        /// The ems that one wave spans, and the waves and the shakes in a second.
        const WAVE_LENGTH: f32 = 4.0;
        const WAVE_RATE: f32 = 1.25;
        const SHAKE_RATE: f32 = 24.0;
        let (Self::Wave(ems) | Self::Shake(ems)) = self;
        let way = match self {
            Self::Wave(_) => {
                glam::Vec2::Y * ((place / WAVE_LENGTH - time * WAVE_RATE) * std::f32::consts::TAU).sin()
            }
            Self::Shake(_) => {
                let mut random = fastrand::Rng::with_seed(u64::from(byte) << 32 | (time * SHAKE_RATE) as u64);
                glam::Vec2::new(random.f32(), random.f32()) * 2.0 - 1.0
            }
        };
        way * sanitize(ems).clamp(-Self::FURTHEST, Self::FURTHEST)
    }
}

/// Hands the list of what a span can set to another macro.
macro_rules! span_style {
    ($($(#[$doc:meta])* $name:ident($arg:ty): $type:ty;)*) => {
        /// What a stretch of text has in place of its widget's style.
        #[derive(Clone, Debug, Default, PartialEq)]
        #[must_use]
        pub struct SpanStyle {
            $(pub(super) $name: Option<$type>,)*
        }

        impl SpanStyle {
            $($(#[$doc])*
            pub fn $name(self, value: $arg) -> Self {
                Self { $name: Some(value.into()), ..self }
            })*

            /// Adds all of `other`, which wins where both set something.
            pub fn with(mut self, other: &Self) -> Self {
                // An inner colour ends an outer gradient.
                self.fill.take_if(|_| other.color.is_some());
                Self { $($name: other.$name.to_owned().or(self.$name),)* }
            }
        }
    };
}

span_style! {
    /// The family.
    font(impl Into<Font>): Font;
    /// How heavy its letters are.
    weight(FontWeight): FontWeight;
    /// Whether it slants.
    italic(bool): bool;
    /// The font size.
    size(impl Into<SpanSize>): SpanSize;
    /// Whether it is raised or lowered.
    baseline(Baseline): Baseline;
    /// What chooses its fonts and the forms of its letters.
    language(Language): Language;
    /// Whether it has a line under it.
    underline(bool): bool;
    /// Whether it has a line through it.
    strike(bool): bool;
    /// Its colour.
    color(Color): Color;
    /// A gradient in place of its colour, across its part of each line.
    fill(Gradient): Gradient;
    /// How its letters move, each by itself. Under reduced motion they stand still.
    motion(LetterMotion): LetterMotion;
}

impl SpanStyle {
    /// A style that sets nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The span's font size, in a widget whose own is `around`.
    pub fn font_size(&self, around: f32) -> f32 {
        let size = match self.size {
            Some(SpanSize::Units(units)) => units,
            Some(SpanSize::Plus(more)) => around + more,
            None => around,
        };
        let share = if self.baseline.unwrap_or_default() == Baseline::Normal { 1.0 } else { SMALL };
        sanitize(size * share).clamp(1.0, TextStyle::MAX_SIZE)
    }

    /// How far it is raised, in its own ems.
    pub(super) fn rise(&self) -> f32 {
        match self.baseline.unwrap_or_default() {
            Baseline::Normal => 0.0,
            Baseline::Superscript => 0.4,
            Baseline::Subscript => -0.2,
        }
    }
}
