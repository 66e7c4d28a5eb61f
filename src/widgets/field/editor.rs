//! Text with a caret, a selection and a past. It knows nothing of layout or input.

use std::{collections::VecDeque, ops::Range};

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use crate::input::TextKind;

/// Each key shapes the whole text again, which at this size still takes under a tenth of a second.
pub(super) const MOST_BYTES: usize = 64 * 1024;
const MOST_UNDOS: usize = 200;

/// What may be typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::widgets) struct Rules {
    pub kind: TextKind,
    pub multiline: bool,
    pub max_length: usize,
}

impl Rules {
    /// Text with only `\n` for line breaks, or on one line with spaces, and no other control characters.
    pub fn cleaned(self, text: &str) -> String {
        let clean = |letter| match letter {
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(if self.multiline { '\n' } else { ' ' }),
            '\t' => Some(' '),
            _ => (!letter.is_control() && letter != '\u{FEFF}').then_some(letter),
        };
        text.replace("\r\n", "\n").chars().filter_map(clean).collect()
    }

    /// As much of `new` as may stand between two texts.
    fn admitted(self, before: &str, new: &str, after: &str) -> String {
        // A line that is copied from a file or a terminal brings its end along.
        let new = self.cleaned(if self.multiline { new } else { new.trim_end_matches(['\r', '\n']) });
        let (mut kept, room) = (String::new(), MOST_BYTES.saturating_sub(before.len() + after.len()));
        let only_one = if self.kind == TextKind::Email { '@' } else { '.' };
        let mut has_one = before.contains(only_one) || after.contains(only_one);
        for letter in new.chars() {
            let letter = if letter == ',' && self.kind == TextKind::Decimal { '.' } else { letter };
            let fits = match self.kind {
                TextKind::Integer | TextKind::Decimal if after.starts_with('-') => false,
                TextKind::Integer | TextKind::Decimal if letter == '-' => {
                    before.is_empty() && kept.is_empty()
                }
                TextKind::Decimal | TextKind::Email if letter == only_one => {
                    !std::mem::replace(&mut has_one, true)
                }
                TextKind::Integer | TextKind::Decimal => letter.is_ascii_digit(),
                // Accents and vowel signs belong to the letter before them.
                TextKind::Alphanumeric => {
                    letter.is_alphanumeric()
                        || (format!("a{letter}").graphemes(true).count() == 1
                            && before.len() + kept.len() > 0)
                }
                TextKind::Email => !letter.is_whitespace(),
                TextKind::Any | TextKind::Password => true,
            };
            if fits {
                kept.push(letter);
            }
            if kept.len() > room {
                break;
            }
        }
        let length = |text: &str| text.graphemes(true).count();
        if kept.len() <= room && length(&[before, &kept, after].concat()) <= self.max_length {
            return kept;
        }
        let ends = kept.grapheme_indices(true).map(|(at, it)| at + it.len());
        let end = ends
            .take(self.max_length.saturating_sub(length(before) + length(after)))
            .take_while(|&end| end <= room)
            .last();
        kept[..end.unwrap_or(0)].to_owned()
    }
}

/// Places are byte offsets between graphemes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Draft {
    pub text: String,
    pub caret: usize,
    /// The other end of the selection.
    pub anchor: usize,
}

/// Edits of one kind in a row are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Run {
    Typing,
    Deleting,
}

#[derive(Debug, Default)]
pub(super) struct Editor {
    pub draft: Draft,
    past: VecDeque<Draft>,
    future: Vec<Draft>,
    run: Option<Run>,
}

impl Editor {
    pub fn new(text: String) -> Self {
        Self { draft: Draft { caret: text.len(), anchor: text.len(), text }, ..Self::default() }
    }

    pub fn selection(&self) -> Range<usize> {
        let Draft { caret, anchor, .. } = self.draft;
        caret.min(anchor)..caret.max(anchor)
    }

    pub fn move_to(&mut self, place: usize, selects: bool) {
        let place = self.draft.text.floor_char_boundary(place);
        let is_between = GraphemeCursor::new(place, self.draft.text.len(), true)
            .is_boundary(&self.draft.text, 0)
            == Ok(true);
        self.draft.caret = if is_between { place } else { self.next_to(place, false) };
        if !selects {
            self.draft.anchor = self.draft.caret;
        }
        self.run = None;
    }

    pub fn select(&mut self, places: Range<usize>) {
        self.move_to(places.start, false);
        self.move_to(places.end, true);
    }

    /// The place one grapheme on.
    pub fn next_to(&self, place: usize, forward: bool) -> usize {
        let (text, mut cursor) = (&self.draft.text, GraphemeCursor::new(place, self.draft.text.len(), true));
        let next = if forward { cursor.next_boundary(text, 0) } else { cursor.prev_boundary(text, 0) };
        next.ok().flatten().unwrap_or(place)
    }

    /// The end of the next word, or the start of the one before.
    pub fn word_from_caret(&self, forward: bool) -> usize {
        let Draft { text, caret, .. } = &self.draft;
        let words = words(text);
        if forward {
            words.into_iter().map(|word| word.end).find(|end| end > caret).unwrap_or(text.len())
        } else {
            words.into_iter().rfind(|word| word.start < *caret).map_or(0, |word| word.start)
        }
    }

    /// The word, or the run of spaces or the sign, that a place is in or at the start of.
    pub fn word_at(&self, place: usize) -> Range<usize> {
        let words = self.draft.text.split_word_bound_indices().map(|(at, word)| at..at + word.len());
        words.take_while(|word| word.start <= place).last().unwrap_or(0..0)
    }

    /// Takes up a text that the game has set during an edit. The caret and the selection stay among the same letters.
    pub fn adopt(&mut self, text: String) {
        let old = std::mem::replace(&mut self.draft.text, text);
        let new = &self.draft.text;
        let same_start = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
        let moved = |place: usize| {
            if place <= same_start && place < old.len() {
                return place;
            }
            let letters_after = old[place..].graphemes(true).count();
            new.grapheme_indices(true).rev().take(letters_after).last().map_or(new.len(), |(at, _)| at)
        };
        self.select(moved(self.draft.anchor)..moved(self.draft.caret));
    }

    /// Puts as much of `new` as the rules allow in place of some text. Says whether that was all of it.
    pub fn replace(&mut self, places: Range<usize>, new: &str, rules: Rules, run: Option<Run>) -> bool {
        let text = &self.draft.text;
        let admitted = rules.admitted(&text[..places.start], new, &text[places.end..]);
        // A key that is refused must not delete the selection.
        if admitted.is_empty() && (places.is_empty() || !new.is_empty()) {
            return new.is_empty();
        }
        if run.is_none() || run != self.run || new.starts_with(char::is_whitespace) {
            self.past.drain(..self.past.len().saturating_sub(MOST_UNDOS - 1));
            self.past.push_back(self.draft.clone());
        }
        self.future.clear();
        self.draft.text.replace_range(places.clone(), &admitted);
        let end = places.start + admitted.len();
        self.move_to(end, false);
        // What was typed may have joined the grapheme after it.
        if self.draft.caret < end && !admitted.is_empty() {
            self.move_to(self.next_to(self.draft.caret, true), false);
        }
        self.run = run;
        admitted.len() >= rules.cleaned(new.trim_end_matches(['\r', '\n'])).len()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.draft, earlier));
        }
        self.run = None;
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.draft, later));
        }
        self.run = None;
    }
}

/// What a step by words stops at. Punctuation goes with the word that it touches, but an emoji is a word, and so are signs
/// that stand between spaces.
fn words(text: &str) -> Vec<Range<usize>> {
    let is_symbol = |letter: char| matches!(letter, '\u{2190}'..='\u{2BFF}' | '\u{1F000}'..='\u{1FAFF}');
    let is_word = |part: &str| part.contains(|letter: char| letter.is_alphanumeric() || is_symbol(letter));
    let parts: Vec<_> = text.split_word_bound_indices().collect();
    let mut words = Vec::new();
    for run in parts.split(|(_, part)| part.trim().is_empty()) {
        let known = words.len();
        words.extend(run.iter().filter(|(_, part)| is_word(part)).map(|(at, part)| *at..at + part.len()));
        if let (Some((start, _)), Some((at, last)), true) = (run.first(), run.last(), words.len() == known) {
            words.push(*start..at + last.len());
        }
    }
    words
}
