//! What a list sorts its items by.

use std::cmp::Ordering;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{locale::Phrase, tree::View};

/// Runs of digits up to this long sort as numbers.
const MOST_DIGITS: usize = 20;

/// An item's value in the column that its list is sorted by. Numbers, strings and phrases convert into one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SortKey {
    /// It sorts by size, before all words.
    Number(f64),
    /// They sort as translated, without regard to case or accents, and with "Key 2" before "Key 10".
    Words(Phrase),
}

macro_rules! conversions {
    ($($number:ty),*; $($words:ty),*) => {
        $(impl From<$number> for SortKey {
            fn from(number: $number) -> Self {
                Self::Number(number as f64)
            }
        })*
        $(impl From<$words> for SortKey {
            fn from(words: $words) -> Self {
                Self::Words(words.into())
            }
        })*
    };
}
conversions!(f32, f64, i32, i64, u8, u16, u32, u64, usize; &str, &String, String, Phrase);

/// A key in the form that is quick to compare.
pub(super) enum Comparable {
    Number(f64),
    Words(String),
}

impl Comparable {
    pub fn new(key: SortKey, list: View) -> Self {
        match key {
            SortKey::Number(number) => Self::Number(number),
            SortKey::Words(words) => Self::Words(simplified(&list.translate(&words))),
        }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(this), Self::Number(other)) => this.total_cmp(other),
            (Self::Words(this), Self::Words(other)) => this.cmp(other),
            (Self::Number(_), Self::Words(_)) => Ordering::Less,
            (Self::Words(_), Self::Number(_)) => Ordering::Greater,
        }
    }
}

/// In lower case, without accents, and with each number padded to one length.
fn simplified(words: &str) -> String {
    let letters: Vec<_> =
        words.nfd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase).collect();
    let mut simple = String::with_capacity(letters.len());
    for run in letters.chunk_by(|first, next| first.is_ascii_digit() == next.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            simple.extend(std::iter::repeat_n('0', MOST_DIGITS.saturating_sub(run.len())));
        }
        simple.extend(run);
    }
    simple
}
