//! Finds which items of a layer overlap a rectangle.

use std::ops::Range;

use crate::geometry::Rect;

/// Neighbours in tree order are mostly neighbours on screen, so one box around each run skips most of them.
const BLOCK: usize = 32;

/// The pixel bounds of each item, in drawing order.
#[derive(Default)]
pub(crate) struct OverlapIndex {
    items: Vec<Rect>,
    /// At least as large as the items of each block.
    blocks: Vec<Rect>,
}

impl OverlapIndex {
    /// Starts again with this many items, none of which covers anything.
    pub fn reset(&mut self, len: usize) {
        self.items.clear();
        self.items.resize(len, Rect::NOTHING);
        self.blocks.clear();
        self.blocks.resize(len.div_ceil(BLOCK), Rect::NOTHING);
    }

    pub fn get(&self, index: usize) -> Rect {
        self.items[index]
    }

    pub fn set(&mut self, index: usize, bounds: Rect) {
        self.items[index] = bounds;
        self.blocks[index / BLOCK] = self.blocks[index / BLOCK].union(bounds);
    }

    /// The items among `indices` that overlap `rect`.
    pub fn overlapping(&self, indices: Range<usize>, rect: Rect) -> impl Iterator<Item = usize> {
        let Range { start, end } = indices;
        (start / BLOCK..end.div_ceil(BLOCK))
            .filter(move |&block| self.blocks[block].overlaps(rect))
            .flat_map(move |block| (block * BLOCK).max(start)..((block + 1) * BLOCK).min(end))
            .filter(move |&index| self.items[index].overlaps(rect))
    }
}
