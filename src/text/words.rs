//! Words that have been shaped, which short labels are put together from.
//!
//! The shaper itself shapes word by word, so this gives the glyphs that it would.

use std::{hash::BuildHasher, sync::Arc};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Fonts, Shaped, TextStyle, shaped::Setting};

/// Anything longer is likely to wrap, which takes it in one piece.
const LONGEST_LABEL: usize = 48;
/// The most that one generation holds, in bytes of text with 2 more for each word. That is about 15 MB.
const GENERATION: usize = 64 * 1024;

/// A word that is not used for two generations is forgotten.
#[derive(Default)]
pub(super) struct Words {
    recent: FxHashMap<u64, Arc<Shaped>>,
    older: FxHashMap<u64, Arc<Shaped>>,
    weight: usize,
}

/// Latin, Greek and Cyrillic letters, and ASCII. None of these joins its neighbours or runs from right to left.
fn is_simple(letter: char) -> bool {
    matches!(letter, ' '..='~')
        || (letter < '\u{530}' && letter.is_alphabetic() && !('\u{2B0}'..'\u{370}').contains(&letter))
}

/// Cuts after each space that the shaper is sure to start a new word at.
fn split(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_break = |&(at, _): &(usize, &str)| {
            text[..at].ends_with(|it: char| it.is_alphanumeric() || ",.:".contains(it))
                && text[at + 1..].starts_with(char::is_alphanumeric)
        };
        let (word, rest) =
            text.split_at(text.match_indices(' ').find(is_break).map_or(text.len(), |(at, _)| at + 1));
        text = rest;
        Some(word).filter(|word| !word.is_empty())
    })
}

impl Fonts {
    /// Shapes text with no limit on its width, from known words if it can.
    pub(super) fn shape(&mut self, text: &str, style: &TextStyle) -> Arc<Shaped> {
        let (setting, counted) = (Setting::new(self, style), self.shapings + 1);
        let from_words = match split(text).nth(1) {
            _ if text.len() > LONGEST_LABEL || !text.chars().all(is_simple) => None,
            None => Some(self.word(text, style, &setting)),
            Some(_) => Shaped::joined(split(text).map(|word| self.word(word, style, &setting))).map(Arc::new),
        };
        let shaped = from_words.unwrap_or_else(|| Arc::new(Shaped::new(self, text, style)));
        self.shapings = counted;
        shaped
    }

    fn word(&mut self, text: &str, style: &TextStyle, Setting { metrics, attrs }: &Setting) -> Arc<Shaped> {
        let key =
            FxBuildHasher.hash_one((text, attrs, metrics.font_size.to_bits(), metrics.line_height.to_bits()));
        let is_it = |known: &Shaped| {
            let line = known
                .whole()
                .filter(|buffer| buffer.metrics() == *metrics)
                .and_then(|buffer| buffer.lines.first());
            line.is_some_and(|line| line.text() == text && line.attrs_list().defaults() == *attrs)
        };
        if let Some(known) = self.words.recent.get(&key).filter(|known| is_it(known)) {
            return known.clone();
        }
        let known = self.words.older.remove(&key).filter(|known| is_it(known));
        let word = known.unwrap_or_else(|| Arc::new(Shaped::new(self, text, style)));
        let words = &mut self.words;
        if words.weight > GENERATION {
            (words.older, words.weight) = (std::mem::take(&mut words.recent), 0);
        }
        words.weight += text.len() + 2;
        words.recent.insert(key, word.clone());
        word
    }
}
