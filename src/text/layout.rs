//! Where the letters of a text are, for a caret, a selection or a test.

use std::{ops::Range, sync::Arc};

use glam::Vec2;

use super::{
    Shaped,
    shaped::{Glyph, Line, Marks},
};
use crate::geometry::Rect;

/// A text as it is set in a box, from that box's top left corner. Places in it are byte offsets.
#[derive(Clone, Debug)]
pub struct TextLayout {
    pub(crate) shaped: Arc<Shaped>,
    pub(crate) offset: Vec2,
    pub(crate) shown: u32,
}

/// Glyphs that are never taken apart.
struct Cluster {
    bytes: Range<usize>,
    /// Its left and right edges, in reading order.
    edges: [f32; 2],
}

impl Cluster {
    /// The letters of a ligature share its width.
    fn x_at(&self, place: usize) -> f32 {
        let share = (place.clamp(self.bytes.start, self.bytes.end) - self.bytes.start) as f32
            / self.bytes.len().max(1) as f32;
        self.edges[0] + (self.edges[1] - self.edges[0]) * share
    }
}

impl TextLayout {
    pub(crate) fn new(shaped: Arc<Shaped>, indent: f32) -> Self {
        Self { shaped, offset: Vec2::X * indent, shown: u32::MAX }
    }

    /// This layout, of which only what starts before this place is drawn. Nothing moves.
    #[must_use]
    pub fn up_to(self, place: usize) -> Self {
        Self { shown: place.try_into().unwrap_or(u32::MAX), ..self }
    }

    /// The place that it is drawn up to, unless all of it is.
    pub fn hidden_from(&self) -> Option<usize> {
        (self.shown != u32::MAX).then_some(self.shown as usize)
    }

    /// Where its box's corner goes for it to lie in the middle of this one's height, if there is room.
    pub fn origin_in(&self, rect: Rect) -> Vec2 {
        rect.min + Vec2::Y * ((rect.height() - self.shaped.size.y) * 0.5).max(0.0)
    }

    /// The box around its lines.
    pub fn bounds(&self) -> Rect {
        Rect::at(self.offset, self.shaped.size)
    }

    /// Whether its first line runs from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.shaped.lines[0].is_right_to_left
    }

    /// Whether some of it has given way to an ellipsis.
    pub fn is_cut(&self) -> bool {
        self.shaped.is_cut
    }

    /// Its font size, after any shrinking.
    pub fn font_size(&self) -> f32 {
        self.shaped.runs[0].size
    }

    /// The bytes that each line shows.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.shaped.lines.iter().map(|line| line.bytes.start as usize..line.bytes.end as usize)
    }

    /// The place nearest to a point.
    pub fn place_at(&self, point: Vec2) -> usize {
        let (lines, point) = (&self.shaped.lines, point - self.offset);
        let line = &lines[lines.partition_point(|line| line.rect.max.y <= point.y).min(lines.len() - 1)];
        let x = point.x.max(line.rect.min.x).min(line.rect.max.x);
        let places =
            self.clusters(line).flat_map(|it| [(it.edges[0], it.bytes.start), (it.edges[1], it.bytes.end)]);
        let nearest = places.min_by(|a, b| (a.0 - x).abs().total_cmp(&(b.0 - x).abs()));
        nearest.map_or(line.bytes.start as usize, |(_, place)| place)
    }

    /// The caret at a place: as high as its line, with no width. Where a line wraps, it is at the next one's start.
    pub fn caret(&self, place: usize) -> Rect {
        let line = self.line_at(place);
        let cluster = self.clusters(line).take_while(|it| it.bytes.start <= place).last();
        let x = cluster.map_or(line.rect.min.x, |it| it.x_at(place));
        Rect::new(x, line.rect.min.y, 0.0, line.rect.height()).translate(self.offset)
    }

    /// The boxes behind a stretch of it, in reading order.
    pub fn boxes(&self, places: Range<usize>) -> impl Iterator<Item = Rect> + use<> {
        let mut boxes = Vec::<Rect>::new();
        let lines = self.shaped.lines.iter().skip(self.index_of_line(places.start));
        for line in lines.take_while(|line| (line.bytes.start as usize) < places.end) {
            for cluster in
                self.clusters(line).filter(|it| it.bytes.start < places.end && it.bytes.end > places.start)
            {
                let (from, to) = (cluster.x_at(places.start), cluster.x_at(places.end));
                let rect = Rect::new(from.min(to), line.rect.min.y, (to - from).abs(), line.rect.height())
                    .translate(self.offset);
                match boxes
                    .last_mut()
                    .filter(|last| last.min.y == rect.min.y && last.inflate(0.1).overlaps(rect.inflate(0.1)))
                {
                    Some(last) => *last = Rect { min: last.min.min(rect.min), max: last.max.max(rect.max) },
                    None => boxes.push(rect),
                }
            }
        }
        boxes.into_iter().filter(|rect| !rect.is_empty())
    }

    /// The room that was pushed at this place, unless it has been cut off.
    pub fn room(&self, place: usize) -> Option<Rect> {
        let (line, glyph) = self
            .glyph_at(place)
            .filter(|(_, it)| it.marks.contains(Marks::ROOM) && it.start as usize == place)?;
        Some(self.shaped.room(glyph, line.baseline).translate(self.offset))
    }

    pub(crate) fn glyph_at(&self, place: usize) -> Option<(&Line, &Glyph)> {
        let line = self.line_at(place);
        let glyphs = self.shaped.glyphs_of(line);
        Some((line, &glyphs[glyphs.partition_point(|it| it.start as usize <= place).checked_sub(1)?]))
    }

    fn index_of_line(&self, place: usize) -> usize {
        self.shaped.lines.partition_point(|line| line.bytes.start as usize <= place).saturating_sub(1)
    }

    fn line_at(&self, place: usize) -> &Line {
        &self.shaped.lines[self.index_of_line(place)]
    }

    fn clusters(&self, line: &Line) -> impl Iterator<Item = Cluster> {
        let end = line.bytes.end;
        let mut all =
            self.shaped.glyphs_of(line).chunk_by(|_, next| !next.marks.contains(Marks::START)).peekable();
        std::iter::from_fn(move || {
            let glyphs = all.next()?;
            let left = glyphs.iter().map(|it| it.x).fold(f32::INFINITY, f32::min);
            let right = left + glyphs.iter().map(|it| it.advance).sum::<f32>();
            Some(Cluster {
                bytes: glyphs[0].start as usize..all.peek().map_or(end, |next| next[0].start) as usize,
                edges: if glyphs[0].level % 2 == 0 { [left, right] } else { [right, left] },
            })
        })
    }
}
