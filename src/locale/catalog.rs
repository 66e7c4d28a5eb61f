//! The Fluent messages of every language.

use rustc_hash::FxHashMap;

use super::{
    Argument, Language, Phrase, Syntax,
    bundle::Bundle,
    finish::finish,
    function::Function,
    number::Number,
    phrase::Kind,
    resolver::{Resolver, Value, Variables},
};
use super::{ReadingDirection, has_right_to_left};
use crate::error::{Error, Result};

/// A phrase in one language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Translation {
    /// The translated text.
    pub text: String,
    /// The language that had the message. Plain text and a source text have none.
    pub language: Option<Language>,
}

impl Translation {
    /// Whether its language or any of its letters run from right to left. Its arguments then need the directional
    /// isolates that are around them.
    pub fn is_bidirectional(&self) -> bool {
        has_right_to_left(&self.text)
            || self.language.is_some_and(|language| language.direction() == ReadingDirection::RightToLeft)
    }
}

/// What a translation needed and did not find.
pub(crate) enum Lack {
    Message(String),
    /// An argument, term or function, in words.
    Reference(String),
}

pub(crate) struct Catalog {
    bundles: Vec<(Language, Bundle)>,
    /// For what a language lacks. Source texts are taken to be in the last.
    pub fallbacks: Vec<Language>,
    /// The game's own Fluent functions, by name.
    pub functions: FxHashMap<String, Function>,
}

impl Default for Catalog {
    fn default() -> Self {
        Self { bundles: Vec::new(), fallbacks: vec![Language::ENGLISH], functions: FxHashMap::default() }
    }
}

impl Catalog {
    /// Adds the messages of a Fluent file, in place of any with the same keys.
    pub fn add(&mut self, language: Language, text: &str) -> Result<()> {
        let index = self.bundles.iter().position(|(known, _)| *known == language).unwrap_or_else(|| {
            self.bundles.push((language, Bundle::default()));
            self.bundles.len() - 1
        });
        let faults = self.bundles[index].1.add(text);
        if faults.is_empty() { Ok(()) } else { Err(Error::Translations(faults)) }
    }

    pub fn languages(&self) -> impl Iterator<Item = Language> {
        self.bundles.iter().map(|(language, _)| *language)
    }

    pub fn translate(
        &self,
        phrase: &Phrase,
        language: Language,
        syntax: Syntax,
        lacks: &mut Vec<Lack>,
    ) -> Translation {
        let Kind::Message(message) = &phrase.0 else {
            return Translation { text: phrase.source().to_owned(), language: None };
        };
        let mut arguments = Vec::with_capacity(message.arguments.len());
        for (name, argument) in &message.arguments {
            let value = match argument {
                Argument::Words(words) => {
                    Value::Argument(self.translate(words, language, Syntax::Plain, lacks).text)
                }
                Argument::Number(number) => Value::Number(Number::new(*number)),
            };
            arguments.push((&**name, value));
        }
        let within = |wanted: &Language, lacks: &mut Vec<Lack>| {
            wanted.served_by(self.bundles.iter()).into_iter().find_map(|(found, bundle)| {
                let mut resolver = Resolver::new(bundle, &self.functions, *found, *wanted);
                let text = resolver.format(&message.key, &arguments)?;
                lacks
                    .extend(resolver.fault.map(|fault| Lack::Reference(format!("{}: {fault}", message.key))));
                Some((text, Some(*found)))
            })
        };
        let of_source = self.fallbacks.last().copied().unwrap_or_default();
        let (text, found) = within(&language, lacks).unwrap_or_else(|| {
            let is_its_own = message.source.is_some() && of_source.parts().0 == language.parts().0;
            lacks.extend(phrase.key().filter(|_| !is_its_own).map(|key| Lack::Message(key.into())));
            let fallback = self.fallbacks.iter().find_map(|it| within(it, lacks));
            fallback.unwrap_or_else(|| {
                if message.is_verbatim || !phrase.source().contains('{') {
                    return (phrase.source().to_owned(), None);
                }
                // A source with no key is in no language, and only puts its arguments together.
                let locale = if is_its_own || phrase.key().is_none() { language } else { of_source };
                (self.format_source(phrase.source(), of_source, locale, &arguments), None)
            })
        });
        Translation { text: finish(&text, syntax, language), language: found }
    }

    /// A source text that is no valid Fluent shows as it is.
    fn format_source(
        &self,
        source: &str,
        language: Language,
        locale: Language,
        arguments: &Variables,
    ) -> String {
        let mut bundle = Bundle::default();
        if !bundle.add(&as_entry(source)).is_empty() {
            return source.to_owned();
        }
        let formatted = Resolver::new(&bundle, &self.functions, language, locale).format("source", arguments);
        formatted.unwrap_or_else(|| source.to_owned())
    }
}

/// Outside braces, what Fluent would take for syntax or trim is quoted.
fn as_entry(source: &str) -> String {
    let (mut entry, mut depth) = (String::from("source = {\"\"}"), 0);
    let (mut is_quoted, mut is_escaped) = (false, false);
    for letter in source.chars() {
        is_quoted ^= depth > 0 && letter == '"' && !is_escaped;
        is_escaped = is_quoted && letter == '\\' && !is_escaped;
        match letter {
            _ if is_quoted => entry.push(letter),
            '\n' if depth == 0 => entry += "\n {\"\"}",
            '\n' => entry += "\n ",
            '}' if depth == 0 => entry += "{\"}\"}",
            _ => {
                depth += i32::from(letter == '{') - i32::from(letter == '}');
                entry.push(letter);
            }
        }
    }
    entry
}

/// An error that lists the broken entries of a Fluent file, if it has any.
pub(crate) fn check_fluent(text: &str) -> Result<()> {
    Catalog::default().add(Language::default(), text)
}
