//! What a label says.

use std::{borrow::Cow, sync::Arc};

/// Words for a widget: plain text, which a string converts into, or from [`tr`] a message that follows the language.
///
/// ```
/// # use proscenium::{Language, prelude::*};
/// let mut ui = Ui::new();
/// ui.add_translations(Language::ENGLISH, "open-door = Open the door")?;
/// assert_eq!(ui.translate(&tr("open-door")), "Open the door");
/// assert_eq!(ui.translate(&tr("shut-door").or("Shut it")), "Shut it");
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Phrase(pub(super) Kind);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Plain(String),
    Message(Arc<Message>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Message {
    /// Empty for one that only has its source.
    pub key: Cow<'static, str>,
    pub source: Option<Cow<'static, str>>,
    /// Braces in its source are only braces.
    pub is_verbatim: bool,
    pub arguments: Vec<(Cow<'static, str>, Argument)>,
}

/// The Fluent message with this key, or with `message.attribute` one of its attributes.
///
/// ```
/// # use proscenium::prelude::*;
/// let resume = button(tr("pause-resume").or("Resume"));
/// let purse = text(tr("coins").or("{ $count } coins").arg("count", 12));
/// ```
pub fn tr(key: impl Into<Cow<'static, str>>) -> Phrase {
    Phrase(Kind::Message(Arc::new(Message { key: key.into(), ..Message::default() })))
}

impl Phrase {
    /// The source text, in Fluent's syntax, which shows if no language has the message. Without one, the key shows.
    pub fn or(self, source: impl Into<Cow<'static, str>>) -> Self {
        self.changed(|message| (message.source, message.is_verbatim) = (Some(source.into()), false))
    }

    /// Gives a message a source text that shows just as it is, where no language has the message.
    pub(crate) fn or_verbatim(self, source: String) -> Self {
        self.changed(|message| (message.source, message.is_verbatim) = (Some(source.into()), true))
    }

    /// Gives `{ $name }` a value, which is never read as markup. Plain text becomes the source of a message with no key.
    pub fn arg(self, name: impl Into<Cow<'static, str>>, value: impl Into<Argument>) -> Self {
        let name = name.into();
        self.changed(|message| {
            message.arguments.retain(|(known, _)| *known != name);
            message.arguments.push((name, value.into()));
        })
    }

    /// Its key, if it is a message.
    pub fn key(&self) -> Option<&str> {
        if let Kind::Message(message) = &self.0 {
            Some(&*message.key).filter(|it| !it.is_empty())
        } else {
            None
        }
    }

    /// Its plain text or source text, or else its key.
    pub fn source(&self) -> &str {
        match &self.0 {
            Kind::Plain(text) => text,
            Kind::Message(message) => message.source.as_ref().unwrap_or(&message.key),
        }
    }

    /// Whether it says nothing in any language.
    pub fn is_empty(&self) -> bool {
        self.key().is_none() && self.source().is_empty()
    }

    /// Its text if it is plain, and otherwise itself.
    pub(crate) fn into_plain(self) -> Result<String, Self> {
        if let Kind::Plain(text) = self.0 { Ok(text) } else { Err(self) }
    }

    fn changed(self, change: impl FnOnce(&mut Message)) -> Self {
        let mut message = match self.0 {
            Kind::Plain(text) => Arc::new(Message { source: Some(text.into()), ..Message::default() }),
            Kind::Message(message) => message,
        };
        change(Arc::make_mut(&mut message));
        Self(Kind::Message(message))
    }
}

impl Default for Phrase {
    fn default() -> Self {
        String::new().into()
    }
}

impl From<&Phrase> for Phrase {
    fn from(phrase: &Phrase) -> Self {
        phrase.clone()
    }
}

/// A string or a [`Phrase`]. A setter that takes this compares before it copies, so it can be called in each frame.
pub trait Words: Into<Phrase> {
    /// Its text, unless it is a message.
    fn as_plain(&self) -> Option<&str>;

    /// Whether it is this phrase.
    fn is(&self, phrase: &Phrase) -> bool {
        self.as_plain() == phrase.as_plain()
    }
}

macro_rules! phrases_as_words {
    ($($phrase:ty),*) => {$(
        impl Words for $phrase {
            fn as_plain(&self) -> Option<&str> {
                if let Kind::Plain(text) = &self.0 { Some(text) } else { None }
            }

            fn is(&self, phrase: &Phrase) -> bool {
                self.0 == phrase.0
            }
        }
    )*};
}

phrases_as_words!(Phrase, &Phrase);

/// A value for a message. Text, a number or another phrase converts into one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Argument {
    /// Words, which are translated first if they are a message.
    Words(Phrase),
    /// A number, which chooses among plural forms.
    Number(f64),
}

impl<T: Into<Phrase>> From<T> for Argument {
    fn from(words: T) -> Self {
        Self::Words(words.into())
    }
}

impl From<f32> for Argument {
    fn from(number: f32) -> Self {
        // As it was written, so that 0.1 does not show as 0.10000000149.
        Self::Number(number.to_string().parse().unwrap_or_default())
    }
}

macro_rules! conversions {
    ($($text:ty),*; $($number:ty),*) => {
        $(impl From<$text> for Phrase {
            fn from(text: $text) -> Self {
                Self(Kind::Plain(text.into()))
            }
        }

        impl Words for $text {
            fn as_plain(&self) -> Option<&str> {
                Some(self)
            }
        })*

        $(impl From<$number> for Argument {
            fn from(number: $number) -> Self {
                Self::Number(number as f64)
            }
        })*
    };
}

conversions!(&str, String, &String, Cow<'_, str>; u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f64);
