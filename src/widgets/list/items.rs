//! A list's items with the game's functions for them, and how those fill its slots.

use super::{
    SortKey,
    arrow::{Arrow, arrow},
    geometry::Shape,
    order::{Order, Section},
    rows::Items,
};
use crate::{
    locale::Phrase,
    tree::{Edit, Element},
    widgets::table::Cells,
};

/// Deeper rows of a tree are set in no further, or they would have no room for their words.
const DEEPEST_INDENT: usize = 12;
const NARROWEST_ARROW: f32 = 16.0;

// Each of these two is given an item's index and the item.
type ItemKey<T> = dyn Fn(usize, &T) -> u64 + Send;
type Bind<T> = dyn Fn(&mut Edit, usize, &T) + Send;
type ReadItem<T, Value> = Box<dyn Fn(&T) -> Value + Send>;
type ReadColumn<T> = Box<dyn Fn(&T, &str) -> SortKey + Send>;

pub(super) struct TypedItems<T> {
    pub all: Vec<T>,
    pub key: Box<ItemKey<T>>,
    pub build: Box<dyn Fn() -> Element + Send>,
    pub bind: Box<Bind<T>>,
    pub binds_index: bool,
    pub sort_key: Option<ReadColumn<T>>,
    pub section_title: Option<ReadItem<T, Phrase>>,
    pub depth: Option<ReadItem<T, usize>>,
}

impl<T> TypedItems<T> {
    pub fn key(&self, index: usize) -> u64 {
        (self.key)(index, &self.all[index])
    }
}

/// The items in the order that they show.
pub(super) struct Shown<'a, T> {
    pub items: &'a TypedItems<T>,
    pub order: &'a Order,
    pub shape: Shape,
    pub cells: Option<&'a Cells>,
}

impl<T> Shown<'_, T> {
    fn arrow_width(&self) -> f32 {
        self.shape.indent.max(NARROWEST_ARROW)
    }
}

impl<T> Items for Shown<'_, T> {
    fn len(&self) -> usize {
        self.order.slots()
    }

    fn key(&self, slot: usize) -> u64 {
        // Spreads the copies of one item over all 64 bits, so that none meets a key that is only an index.
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        self.items.key(self.order.index_at(slot)) ^ (self.order.copy_of(slot) as u64).wrapping_mul(ODD)
    }

    fn binds_index(&self) -> bool {
        self.items.binds_index
    }

    fn build(&self) -> Element {
        (self.items.build)().children(self.items.depth.is_some().then(arrow))
    }

    fn bind(&self, row: &mut Edit, slot: usize) {
        let index = self.order.index_at(slot);
        (self.items.bind)(row, index, &self.items.all[index]);
        if let Some(branch) = self.order.branch(index) {
            let is_open = branch.has_children.then(|| self.order.is_open(self.items.key(index)));
            Arrow::show_in(row, is_open, self.arrow_width());
        }
        if let Some(cells) = self.cells {
            cells.line_up(row, self.indent(slot), self.shape.row_height > 0.0);
        }
    }

    fn indent(&self, slot: usize) -> f32 {
        let branch = self.order.branch(self.order.index_at(slot));
        branch.map_or(0.0, |branch| {
            self.arrow_width() + self.shape.indent.max(0.0) * branch.depth.min(DEEPEST_INDENT) as f32
        })
    }

    fn sections(&self) -> &[Section] {
        &self.order.sections
    }

    fn middle(&self) -> Option<usize> {
        self.order.middle()
    }
}
