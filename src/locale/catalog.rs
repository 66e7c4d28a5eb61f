//! The Fluent messages of every language.

use std::{borrow::Cow, fmt};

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
/// Plural rules overflow on a longer number.
const MOST_DIGITS: usize = 15;
const MOST_DECIMALS: usize = 6;
const LONGEST_MESSAGE: usize = 1 << 20;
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
}

impl Default for Catalog {
    fn default() -> Self {
        Self { bundles: Vec::new(), fallbacks: vec![Language::ENGLISH] }
    }
}

fn bundle(language: Language) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![language.identifier()]);
    _ = bundle.add_function("NUMBER", number);
    bundle.set_use_isolating(false);
    // This sees a value only as it is written out, so a selector still matches it.
    bundle.set_formatter(Some(|value, _| match value {
        FluentValue::String(text) => Some(fenced(text)),
        FluentValue::Number(number) => Some(fenced(&number.as_string())),
        _ => None,
    }));
    bundle
}

/// Fluent's own takes any number of decimals, and does not round.
fn number<'a>(values: &[FluentValue<'a>], options: &FluentArgs) -> FluentValue<'a> {
    let Some(FluentValue::Number(mut number)) = values.first().cloned() else {
        return values.first().cloned().unwrap_or(FluentValue::Error);
    };
    number.options.merge(options);
    let least = number.options.minimum_fraction_digits.map(|it| it.min(MOST_DECIMALS)).filter(|it| *it > 0);
    let unit = 10_f64
        .powi(number.options.maximum_fraction_digits.unwrap_or(MOST_DECIMALS).min(MOST_DECIMALS) as i32);
    (number.value, number.options.minimum_fraction_digits) = ((number.value * unit).round() / unit, least);
    number.into()
}

/// Why an entry must not reach Fluent, if it must not.
fn hazard<'a>(lines: impl Iterator<Item = &'a str>) -> Option<String> {
    let (mut depth, mut brackets, mut digits) = (0_usize, 0, 0);
    for letter in lines.filter(|line| !line.starts_with('#')).flat_map(|line| line.chars().chain(['\n'])) {
        depth = depth.saturating_add_signed(isize::from(letter == '{') - isize::from(letter == '}'));
        // After a brace in a string the depth is too low, so from the first brace on every parenthesis counts.
        brackets += usize::from(letter == '{' || (letter == '(' && brackets > 0));
        digits = if depth > 0 && letter.is_ascii_digit() { digits + 1 } else { 0 };
        if brackets > MOST_BRACKETS {
            return Some(format!("a message may open at most {MOST_BRACKETS} brackets"));
        } else if digits > MOST_DIGITS {
            return Some(format!("a number in braces may have at most {MOST_DIGITS} digits"));
        }
    }
    None
}

/// Parses what can be, and lists the rest by line.
fn parse(text: &str) -> (FluentResource, Vec<(usize, String)>) {
    let starts_entry = |line: &str| {
        let is_in_key = |it: char| it.is_ascii_alphanumeric() || "-_".contains(it);
        line.starts_with(is_in_key)
            && line.trim_start_matches(is_in_key).trim_start_matches(' ').starts_with('=')
    };
    let lines: Vec<_> = text.trim_start_matches('\u{FEFF}').lines().flat_map(|it| it.split('\r')).collect();
    let (mut kept, mut faults, mut number) = (String::new(), Vec::new(), 1);
    for entry in lines.chunk_by(|_, line| !starts_entry(line)) {
        let hazard = hazard(entry.iter().copied());
        kept.extend(entry.iter().flat_map(|line| [if hazard.is_none() { *line } else { "" }, "\n"]));
        faults.extend(hazard.map(|it| (number, it)));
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

struct Bounded(String);

impl fmt::Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let room = LONGEST_MESSAGE - self.0.len();
        self.0 += &more[..more.floor_char_boundary(room)];
        if more.len() > room { Err(fmt::Error) } else { Ok(()) }
    }
}

fn format(bundle: &Bundle, key: &str, arguments: &FluentArgs, lacks: &mut Vec<Lack>) -> Option<String> {
    let pattern = match key.split_once('.') {
        Some((message, attribute)) => bundle.get_message(message)?.get_attribute(attribute)?.value(),
        None => bundle.get_message(key)?.value()?,
    };
    // What it cannot resolve shows by name, in braces.
    let (mut text, mut unresolved) = (Bounded(String::new()), Vec::new());
    _ = bundle.write_pattern(&mut text, pattern, Some(arguments), &mut unresolved);
    lacks.extend(unresolved.iter().take(1).map(|error| Lack::Reference(format!("{key}: {error}"))));
    Some(text.0)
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
        let mut arguments = FluentArgs::with_capacity(message.arguments.len());
        for (name, argument) in &message.arguments {
            arguments.set(
                Cow::Borrowed(&**name),
                match argument {
                    Argument::Words(words) => {
                        FluentValue::from(self.translate(words, language, Syntax::Plain, lacks).text)
                    }
                    // Plural rules take no more than a `u64` holds.
                    Argument::Number(number) if number.abs() < 1e15 => {
                        FluentValue::from((number * 1e6).round() / 1e6)
                    }
                    Argument::Number(number) => FluentValue::from(number.to_string()),
                },
            );
        }
        let within = |wanted: &Language, lacks: &mut Vec<Lack>| {
            let mut serving = wanted.served_by(self.bundles.iter()).into_iter();
            serving.find_map(|(found, bundle)| {
                Some((format(bundle, &message.key, &arguments, lacks)?, Some(*found)))
            })
        };
        let of_source = self.fallbacks.last().copied().unwrap_or_default();
        let (text, found) = within(&language, lacks).unwrap_or_else(|| {
            let is_its_own = message.source.is_some() && of_source.parts().0 == language.parts().0;
            lacks.extend(phrase.key().filter(|_| !is_its_own).map(|key| Lack::Message(key.into())));
            let fallback = self.fallbacks.iter().find_map(|it| within(it, lacks));
            fallback.unwrap_or_else(|| match message.is_verbatim {
                true => (phrase.source().to_owned(), None),
                false => (from_source(phrase.source(), of_source, &arguments), None),
            })
        });
        Translation { text: finish(&text, syntax, language), language: found }
    }
}

fn from_source(source: &str, language: Language, arguments: &FluentArgs) -> String {
    let formatted = source.contains('{').then(|| {
        let mut bundle = bundle(language);
        let (resource, faults) = parse(&as_entry(source));
        bundle.add_resource_overriding(resource);
        format(&bundle, "source", arguments, &mut Vec::new()).filter(|_| faults.is_empty())
    });
    formatted.flatten().unwrap_or_else(|| source.to_owned())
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
