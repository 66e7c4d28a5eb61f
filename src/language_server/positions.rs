//! Between the bytes of a text and the protocol's positions, whose columns count UTF-16 code units.

use gen_lsp_types::{Position, Range};

use crate::markup::analysis::Span;

/// A long line has a landmark after each run of this many bytes, so that no lookup reads much of it.
const LANDMARK_SPACING: usize = 256;

pub struct Positions<'a> {
    text: &'a str,
    /// Some bytes with their positions, in order. The start of each line is among them.
    landmarks: Vec<(usize, Position)>,
}

impl<'a> Positions<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut landmarks, mut position) = (vec![(0, Position::new(0, 0))], Position::new(0, 0));
        for (byte, letter) in text.char_indices() {
            let next = byte + letter.len_utf8();
            let ends_line = letter == '\n' || (letter == '\r' && !text[next..].starts_with('\n'));
            position = if ends_line {
                Position::new(position.line + 1, 0)
            } else {
                Position::new(position.line, position.character + letter.len_utf16() as u32)
            };
            if ends_line || (letter != '\r' && next - landmarks[landmarks.len() - 1].0 >= LANDMARK_SPACING) {
                landmarks.push((next, position));
            }
        }
        Self { text, landmarks }
    }

    pub fn position(&self, byte: u32) -> Position {
        let byte = self.text.floor_char_boundary(byte as usize);
        let (start, position) =
            self.landmarks[self.landmarks.partition_point(|(start, _)| *start <= byte) - 1];
        Position::new(
            position.line,
            position.character + self.text[start..byte].encode_utf16().count() as u32,
        )
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    /// A position past the end of its line means that end, and one past the last line means the end of the text.
    pub fn byte(&self, wanted: Position) -> u32 {
        let (start, position) =
            self.landmarks[self.landmarks.partition_point(|(_, position)| *position <= wanted) - 1];
        if position.line < wanted.line {
            return self.text.len() as u32;
        }
        let mut column = position.character;
        for (offset, letter) in self.text[start..].char_indices() {
            column += letter.len_utf16() as u32;
            if column > wanted.character || matches!(letter, '\n' | '\r') {
                return (start + offset) as u32;
            }
        }
        self.text.len() as u32
    }
}
