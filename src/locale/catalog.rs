//! The Fluent messages of every language.

use std::borrow::Cow;

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use super::{
    Argument, Language, Phrase, Syntax,
    finish::{fenced, finish},
    phrase::Kind,
};
use crate::error::{Error, Result};

type Bundle = FluentBundle<FluentResource>;

/// Fluent's parser recurses into each, and would overflow the stack.
const MOST_BRACKETS: usize = 200;
const MOST_FAULTS: usize = 100;

/// A phrase in one language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Translation {
    /// The words.
    pub text: String,
    /// The language that had the message. Plain text and a source text have none.
    pub language: Option<Language>,
}

pub(crate) struct Catalog {
    bundles: Vec<(Language, Bundle)>,
    /// For what a language lacks. Source texts are taken to be in the last.
    pub fallbacks: Vec<Language>,
}

impl Default for Catalog {
    fn default() -> Self {
        Self { bundles: Vec::new(), fallbacks: vec![Language::ENGLISH] }
    }
}

fn bundle(language: Language) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![language.identifier()]);
    _ = bundle.add_builtins();
    bundle.set_use_isolating(false);
    // This sees a value only as it is written out, so a selector still matches it.
    bundle.set_formatter(Some(|value, _| match value {
        FluentValue::String(text) => Some(fenced(text)),
        FluentValue::Number(number) => Some(fenced(&number.as_string())),
        _ => None,
    }));
    bundle
}

/// Parses what can be, and lists the rest by line.
fn parse(text: &str) -> (FluentResource, Vec<(usize, String)>) {
    let starts_entry = |line: &str| {
        let is_in_key = |it: char| it.is_ascii_alphanumeric() || "-_".contains(it);
        line.starts_with(is_in_key)
            && line.trim_start_matches(is_in_key).trim_start_matches(' ').starts_with('=')
    };
    let lines: Vec<_> = text.trim_start_matches('\u{FEFF}').lines().collect();
    let (mut kept, mut faults, mut number) = (String::new(), Vec::new(), 1);
    for entry in lines.chunk_by(|_, line| !starts_entry(line)) {
        let code = entry.iter().filter(|line| !line.starts_with('#'));
        let is_sound = code.flat_map(|line| line.matches(['{', '('])).count() <= MOST_BRACKETS;
        kept.extend(entry.iter().flat_map(|line| [if is_sound { *line } else { "" }, "\n"]));
        faults.extend(
            (!is_sound).then(|| (number, format!("a message may open at most {MOST_BRACKETS} brackets"))),
        );
        number += entry.len();
    }
    let resource = FluentResource::try_new(kept).unwrap_or_else(|(resource, errors)| {
        // Where it was noticed may be the next entry.
        faults.extend(errors.iter().take(MOST_FAULTS).map(|error| {
            let broken = error.slice.clone().unwrap_or(error.pos.clone());
            let last = broken.start + resource.source().get(broken).map_or(0, |it| it.trim_end().len());
            (crate::text_file::line_of(resource.source(), error.pos.start.min(last)), error.kind.to_string())
        }));
        resource
    });
    faults.sort();
    faults.truncate(MOST_FAULTS);
    (resource, faults)
}

fn format(bundle: &Bundle, key: &str, arguments: &FluentArgs) -> Option<String> {
    let pattern = match key.split_once('.') {
        Some((message, attribute)) => bundle.get_message(message)?.get_attribute(attribute)?.value(),
        None => bundle.get_message(key)?.value()?,
    };
    // What it cannot resolve shows by name, in braces.
    let (mut text, mut unresolved) = (String::new(), Vec::new());
    bundle.write_pattern(&mut text, pattern, Some(arguments), &mut unresolved).ok()?;
    Some(text)
}

impl Catalog {
    /// Adds the messages of a Fluent file, in place of any with the same keys.
    pub fn add(&mut self, language: Language, text: &str) -> Result<()> {
        let index = self.bundles.iter().position(|(known, _)| *known == language).unwrap_or_else(|| {
            self.bundles.push((language, bundle(language)));
            self.bundles.len() - 1
        });
        let (resource, faults) = parse(text);
        self.bundles[index].1.add_resource_overriding(resource);
        if faults.is_empty() { Ok(()) } else { Err(Error::Translations(faults)) }
    }

    pub fn languages(&self) -> impl Iterator<Item = Language> {
        self.bundles.iter().map(|(language, _)| *language)
    }

    /// Tells `on_missing` each key that the language lacks.
    pub fn translate(
        &self,
        phrase: &Phrase,
        language: Language,
        syntax: Syntax,
        on_missing: &mut dyn FnMut(&str),
    ) -> Translation {
        let Kind::Message(message) = &phrase.0 else {
            return Translation { text: phrase.source().to_owned(), language: None };
        };
        let mut arguments = FluentArgs::with_capacity(message.arguments.len());
        for (name, argument) in &message.arguments {
            arguments.set(
                Cow::Borrowed(&**name),
                match argument {
                    Argument::Words(words) => {
                        FluentValue::from(self.translate(words, language, Syntax::Plain, on_missing).text)
                    }
                    // Plural rules take no more than a `u64` holds.
                    Argument::Number(number) if number.abs() < 1e15 => {
                        FluentValue::from((number * 1e6).round() / 1e6)
                    }
                    Argument::Number(number) => FluentValue::from(number.to_string()),
                },
            );
        }
        let within = |wanted: &Language| {
            let mut serving = wanted.served_by(self.bundles.iter()).into_iter();
            serving
                .find_map(|(found, bundle)| Some((format(bundle, &message.key, &arguments)?, Some(*found))))
        };
        let of_source = self.fallbacks.last().copied().unwrap_or_default();
        let (text, found) = within(&language).unwrap_or_else(|| {
            let is_its_own = message.source.is_some() && of_source.parts().0 == language.parts().0;
            phrase.key().filter(|_| !is_its_own).into_iter().for_each(&mut *on_missing);
            let fallback = self.fallbacks.iter().find_map(within);
            fallback.unwrap_or_else(|| (from_source(phrase.source(), of_source, &arguments), None))
        });
        Translation { text: finish(&text, syntax, language), language: found }
    }
}

fn from_source(source: &str, language: Language, arguments: &FluentArgs) -> String {
    let formatted = source.contains('{').then(|| {
        let mut bundle = bundle(language);
        let (resource, faults) = parse(&format!("source = {}", source.replace('\n', "\n ")));
        bundle.add_resource_overriding(resource);
        format(&bundle, "source", arguments).filter(|_| faults.is_empty())
    });
    formatted.flatten().unwrap_or_else(|| source.to_owned())
}
