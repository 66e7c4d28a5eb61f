//! The parts of a rich text.

use std::sync::Arc;

use super::pace::Pace;
use crate::{
    color::Color,
    gradient::Gradient,
    input::Action,
    locale::{Language, Phrase, Words},
    paint::ImageBrush,
    text::{Baseline, Font, FontWeight, LetterMotion, SpanSize, SpanStyle},
};

/// Words, an image or a prompt in a [`RichText`](super::RichText), with its style. A string or phrase converts into one.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Span {
    pub(super) content: Content,
    pub(super) style: SpanStyle,
    pub(super) link: Option<Arc<str>>,
    pub(super) pace: Pace,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    Words(Phrase),
    Icon(Icon),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Icon {
    Image(ImageBrush),
    Prompt(Action),
}

/// A span of words that are never read as markup.
pub fn span(words: impl Into<Phrase>) -> Span {
    Span::new(Content::Words(words.into()))
}

impl Span {
    /// An image, a little higher than the letters.
    pub fn image(image: impl Into<ImageBrush>) -> Self {
        Self::new(Content::Icon(Icon::Image(image.into())))
    }

    /// The [`prompt`](crate::widgets::prompt) of an action.
    pub fn prompt(action: Action) -> Self {
        Self::new(Content::Icon(Icon::Prompt(action)))
    }

    /// Makes it a link, or one with its neighbours that have the same id.
    pub fn link(self, id: &str) -> Self {
        Self { link: Some(id.into()), ..self }
    }

    /// Has the typewriter wait this many seconds before it, up to a minute.
    pub fn pause(self, seconds: f32) -> Self {
        Self { pace: self.pace.after(seconds), ..self }
    }

    /// Has the typewriter go through it this many times as fast, from a hundredth to a hundred.
    pub fn speed(self, factor: f32) -> Self {
        Self { pace: Pace { factor: 1.0, ..self.pace }.times(factor), ..self }
    }

    /// Makes it bold.
    pub fn bold(self) -> Self {
        self.weight(FontWeight::BOLD)
    }

    /// Sets all that a style sets.
    pub fn style(self, style: &SpanStyle) -> Self {
        Self { style: self.style.with(style), ..self }
    }

    /// Without the marks with which a player's name could turn the rest of the sentence round.
    pub(super) fn without_overrides(&self) -> Self {
        let is_override = |it| matches!(it, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        match &self.content {
            Content::Words(words) if let Some(plain) = words.as_plain() => {
                Self { content: Content::Words(plain.replace(is_override, "").into()), ..self.clone() }
            }
            _ => self.clone(),
        }
    }

    fn new(content: Content) -> Self {
        Self { content, style: SpanStyle::new(), link: None, pace: Pace::STEADY }
    }
}

/// Gives a span the builders of its style.
macro_rules! builders {
    ($($(#[$doc:meta])* $name:ident($arg:ty);)*) => {
        impl Span {$(
            $(#[$doc])*
            pub fn $name(self, value: $arg) -> Self {
                Self { style: self.style.$name(value), ..self }
            }
        )*}
    };
}

builders! {
    /// The family.
    font(impl Into<Font>);
    /// How heavy its letters are.
    weight(FontWeight);
    /// Whether it slants.
    italic(bool);
    /// The font size.
    size(impl Into<SpanSize>);
    /// Whether it is raised or lowered.
    baseline(Baseline);
    /// What chooses its fonts and the forms of its letters.
    language(Language);
    /// Whether it has a line under it.
    underline(bool);
    /// Whether it has a line through it.
    strike(bool);
    /// Its colour.
    color(Color);
    /// A gradient in place of its colour, across its part of each line.
    fill(Gradient);
    /// How its letters move, each by itself.
    motion(LetterMotion);
}

impl<T: Into<Phrase>> From<T> for Span {
    fn from(words: T) -> Self {
        span(words)
    }
}
