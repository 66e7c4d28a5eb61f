//! A field's text in the pieces by which a screen reader walks it.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// AccessKit counts a run's characters, and the bytes of each, in one byte.
const MOST: usize = u8::MAX as usize;

/// A line, or a part of a long one.
#[derive(Default)]
pub(crate) struct TextRun {
    pub bytes: Range<usize>,
    /// The bytes of each character, as the caret steps over them.
    pub lengths: Vec<u8>,
    /// The characters at which a word starts.
    pub word_starts: Vec<u8>,
    pub ends_line: bool,
}

impl TextRun {
    /// Where in the whole text one of its characters starts.
    pub fn byte_of(&self, character: usize) -> usize {
        self.bytes.start
            + self.lengths.iter().take(character).map(|&length| usize::from(length)).sum::<usize>()
    }

    /// The character at a byte of the whole text, or else its count.
    pub fn character_at(&self, byte: usize) -> usize {
        (0..self.lengths.len())
            .find(|&character| self.byte_of(character) >= byte)
            .unwrap_or(self.lengths.len())
    }
}

/// There is at least one, and an empty one after a final line break.
pub(crate) fn text_runs(text: &str) -> Vec<TextRun> {
    let mut word_starts = text.unicode_word_indices().map(|(start, _)| start).peekable();
    let (mut runs, mut run) = (Vec::new(), TextRun::default());
    for character in text.graphemes(true).flat_map(within_limit) {
        if word_starts.next_if(|&start| start <= run.bytes.end).is_some() {
            run.word_starts.push(run.lengths.len() as u8);
        }
        run.lengths.push(character.len() as u8);
        run.bytes.end += character.len();
        run.ends_line = character.ends_with('\n');
        if run.ends_line || (run.lengths.len() == MOST && run.bytes.end < text.len()) {
            let next = TextRun { bytes: run.bytes.end..run.bytes.end, ..TextRun::default() };
            runs.push(std::mem::replace(&mut run, next));
        }
    }
    runs.push(run);
    runs
}

/// A grapheme whole, unless it is a pile of accents too long to count.
fn within_limit(grapheme: &str) -> impl Iterator<Item = &str> {
    grapheme.split_inclusive(move |_| grapheme.len() > MOST)
}

/// The node of one of a field's runs. A widget's own node always has bit 32, and its slot below that.
pub(crate) fn run_node(field: accesskit::NodeId, index: usize) -> accesskit::NodeId {
    accesskit::NodeId((index as u64) << 33 | field.0 & u64::from(u32::MAX))
}

/// The byte of a field's text at which a reader's position lies, if that is in the field.
pub(crate) fn byte_at(
    field: accesskit::NodeId,
    text: &str,
    position: accesskit::TextPosition,
) -> Option<usize> {
    let mut runs = text_runs(text).into_iter().enumerate();
    runs.find(|(index, _)| run_node(field, *index) == position.node)
        .map(|(_, run)| run.byte_of(position.character_index))
}
