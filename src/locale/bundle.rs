//! One language's Fluent messages and terms, read from their files.

use fluent_syntax::{
    ast::{Attribute, Entry, Pattern},
    parser,
};
use rustc_hash::FxHashMap;

use crate::text_file::line_of;

/// Fluent's parser recurses into each, and would overflow the stack.
const MOST_BRACKETS: usize = 200;
const MOST_FAULTS: usize = 100;

/// A message or a term.
pub(super) struct Definition {
    value: Option<Pattern<String>>,
    attributes: Vec<Attribute<String>>,
}

impl Definition {
    /// The pattern of one of its attributes, or with `None` its own.
    pub fn pattern(&self, attribute: Option<&str>) -> Option<&Pattern<String>> {
        match attribute {
            Some(name) => {
                self.attributes.iter().find(|known| known.id.name == name).map(|found| &found.value)
            }
            None => self.value.as_ref(),
        }
    }
}

#[derive(Default)]
pub(super) struct Bundle {
    pub messages: FxHashMap<String, Definition>,
    pub terms: FxHashMap<String, Definition>,
}

impl Bundle {
    /// Adds the entries of a file in place of any with the same keys. Returns the lines of the broken ones, with what is
    /// wrong there.
    pub fn add(&mut self, text: &str) -> Vec<(usize, String)> {
        let (source, mut faults) = without_deep_entries(text);
        let (resource, errors) = match parser::parse_runtime(source.clone()) {
            Ok(resource) => (resource, Vec::new()),
            Err(partly) => partly,
        };
        for entry in resource.body {
            match entry {
                Entry::Message(message) => {
                    let definition = Definition { value: message.value, attributes: message.attributes };
                    self.messages.insert(message.id.name, definition);
                }
                Entry::Term(term) => {
                    let definition = Definition { value: Some(term.value), attributes: term.attributes };
                    self.terms.insert(term.id.name, definition);
                }
                _ => {}
            }
        }
        for error in errors.iter().take(MOST_FAULTS) {
            // Where it was noticed may be the next entry.
            let broken = error.slice.clone().unwrap_or(error.pos.clone());
            let last = broken.start + source.get(broken).map_or(0, |entry| entry.trim_end().len());
            faults.push((line_of(&source, error.pos.start.min(last)), error.kind.to_string()));
        }
        faults.sort();
        faults.truncate(MOST_FAULTS);
        faults
    }
}

/// The text with plain line ends, and with blank lines for each entry that opens too many brackets. Those are listed.
fn without_deep_entries(text: &str) -> (String, Vec<(usize, String)>) {
    let starts_entry = |line: &str| {
        let is_in_key = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        line.starts_with(is_in_key)
            && line.trim_start_matches(is_in_key).trim_start_matches(' ').starts_with('=')
    };
    let lines: Vec<_> =
        text.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r')).collect();
    let (mut kept, mut faults, mut line_number) = (String::new(), Vec::new(), 1);
    for entry in lines.chunk_by(|_, line| !starts_entry(line)) {
        let is_too_deep = count_brackets(entry) > MOST_BRACKETS;
        kept.extend(entry.iter().flat_map(|line| [if is_too_deep { "" } else { *line }, "\n"]));
        if is_too_deep {
            faults.push((line_number, format!("a message may open at most {MOST_BRACKETS} brackets")));
        }
        line_number += entry.len();
    }
    (kept, faults)
}

/// Counts the opening braces in an entry's lines, and the opening parentheses after the first of those.
fn count_brackets(entry: &[&str]) -> usize {
    let letters = entry.iter().filter(|line| !line.starts_with('#')).flat_map(|line| line.chars());
    letters.skip_while(|&letter| letter != '{').filter(|letter| matches!(letter, '{' | '(')).count()
}
