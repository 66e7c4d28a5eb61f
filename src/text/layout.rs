//! Where the letters of a text are, for a caret and a selection.

use std::{ops::Range, sync::Arc};

use cosmic_text::{Buffer, Cursor, LayoutRun};
use glam::Vec2;

use super::Shaped;
use crate::geometry::Rect;

/// A text as it is set in a box, from that box's top left corner. Places in it are byte offsets, which holds for text
/// whose only line break is `\n`.
#[derive(Clone, Debug)]
pub struct TextLayout {
    pub(crate) shaped: Arc<Shaped>,
    pub(crate) indent: f32,
}

impl TextLayout {
    /// The box around its lines.
    pub fn bounds(&self) -> Rect {
        Rect::at(Vec2::X * self.indent, self.shaped.size)
    }

    /// Whether its first line runs from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.shaped.right_to_left
    }

    /// The place nearest to a point.
    pub fn place_at(&self, point: Vec2) -> usize {
        let runs = || self.buffer().layout_runs();
        let line = runs().find(|run| point.y < run.line_top + run.line_height).or_else(|| runs().last());
        let cursor = line.and_then(|run| {
            let left = run.glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0);
            self.buffer().hit((point.x - self.indent).max(left), run.line_top + 0.5)
        });
        let paragraphs = self.buffer().lines.iter().map(|line| line.text().len() + 1);
        cursor.map_or(0, |cursor| paragraphs.take(cursor.line).sum::<usize>() + cursor.index)
    }

    /// The caret at a place: as high as its line, with no width. Where a line wraps, it is at the next one's start.
    pub fn caret(&self, place: usize) -> Rect {
        let cursor = self.cursor(place);
        let runs = || self.buffer().layout_runs().filter(|run| run.line_i == cursor.line);
        let has_begun = |run: &LayoutRun| run.glyphs.iter().any(|glyph| glyph.start <= cursor.index);
        let Some(run) = runs().filter(has_begun).last().or_else(|| runs().next()) else {
            return Rect::default();
        };
        let x = run.cursor_position(&cursor).unwrap_or(run.line_w);
        Rect::new(x + self.indent, run.line_top, 0.0, run.line_height)
    }

    /// The boxes behind a stretch of it.
    pub fn boxes(&self, places: Range<usize>) -> impl Iterator<Item = Rect> {
        let (start, end) = (self.cursor(places.start), self.cursor(places.end));
        let runs =
            self.buffer().layout_runs().filter(move |run| (start.line..=end.line).contains(&run.line_i));
        runs.flat_map(move |run| {
            let (top, height) = (run.line_top, run.line_height);
            let spans: Vec<_> = run.highlight(start, end).collect();
            spans.into_iter().map(move |(x, width)| Rect::new(x + self.indent, top, width, height))
        })
    }

    fn buffer(&self) -> &Buffer {
        self.shaped.whole().expect("a widget gets only layouts in one piece")
    }

    fn cursor(&self, mut place: usize) -> Cursor {
        let lines = &self.buffer().lines;
        for (index, line) in lines.iter().enumerate() {
            if place <= line.text().len() || index + 1 == lines.len() {
                return Cursor::new(index, place.min(line.text().len()));
            }
            place -= line.text().len() + 1;
        }
        Cursor::default()
    }
}
