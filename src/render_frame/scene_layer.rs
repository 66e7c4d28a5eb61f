//! A renderer's copy of one display layer.

use super::frame::ItemChange;
use crate::compose::{Item, ItemId};

/// The items of a layer as a list in drawing order, and which have changed since the renderer last looked.
pub(crate) struct SceneLayer {
    rows: Vec<Row>,
    /// Each item that is not [`Edited::No`], once.
    edited: Vec<ItemId>,
    /// Whether no renderer has looked at it yet.
    pub is_new: bool,
}

#[derive(Default)]
struct Row {
    item: Item,
    previous: Option<ItemId>,
    next: Option<ItemId>,
    edited: Edited,
}

/// What has become of an item's id.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Edited {
    #[default]
    No,
    /// Its item has changed, and has the same place in the order.
    Changed,
    /// It names an item with a new place in the order.
    Inserted,
    Removed,
}

impl Default for SceneLayer {
    fn default() -> Self {
        Self { rows: vec![Row::default()], edited: Vec::new(), is_new: true }
    }
}

impl SceneLayer {
    /// How many rows a table needs to have one for each item.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn item(&self, id: ItemId) -> &Item {
        &self.rows[id.index()].item
    }

    #[inline]
    pub fn previous(&self, id: ItemId) -> Option<ItemId> {
        self.rows[id.index()].previous
    }

    #[inline]
    pub fn next(&self, id: ItemId) -> Option<ItemId> {
        self.rows[id.index()].next
    }

    /// The items that are drawn after one, in order.
    pub fn after(&self, id: ItemId) -> impl Iterator<Item = ItemId> {
        std::iter::successors(self.next(id), |&id| self.next(id))
    }

    pub fn edited(&self) -> &[ItemId] {
        &self.edited
    }

    #[inline]
    pub fn edit_of(&self, id: ItemId) -> Edited {
        self.rows[id.index()].edited
    }

    pub fn forget_edits(&mut self) {
        self.is_new = false;
        for id in self.edited.drain(..) {
            self.rows[id.index()].edited = Edited::No;
        }
    }

    /// Counts every item as inserted, for a renderer that starts again.
    pub fn insert_all_again(&mut self) {
        self.forget_edits();
        self.edited = self.after(ItemId::ROOT).collect();
        for id in &self.edited {
            self.rows[id.index()].edited = Edited::Inserted;
        }
    }

    /// Lends an item to be changed in place.
    #[inline]
    pub fn change(&mut self, id: ItemId) -> &mut Item {
        if self.edit_of(id) == Edited::No {
            self.note(id, Edited::Changed);
        }
        &mut self.rows[id.index()].item
    }

    pub(super) fn apply(&mut self, changes: Vec<ItemChange>) {
        if self.is_new {
            self.rows.reserve(changes.len());
        }
        for change in changes {
            match change {
                ItemChange::Inserted { id, after, item } => {
                    if self.rows.len() <= id.index() {
                        self.rows.resize_with(id.index() + 1, Row::default);
                    }
                    self.rows[id.index()].item = item;
                    self.link(id, self.next(after));
                    self.link(after, Some(id));
                    self.note(id, Edited::Inserted);
                }
                ItemChange::Removed(id) => {
                    self.link(self.previous(id).expect("the root stays"), self.next(id));
                    self.rows[id.index()].item = Item::default();
                    self.note(id, Edited::Removed);
                }
                ItemChange::Placed { id, placement, changed_recently } => {
                    let item = self.change(id);
                    item.placement = placement;
                    item.changed_recently = changed_recently;
                }
                ItemChange::Replaced { id, item } => *self.change(id) = item,
            }
        }
    }

    fn link(&mut self, first: ItemId, second: Option<ItemId>) {
        self.rows[first.index()].next = second;
        if let Some(second) = second {
            self.rows[second.index()].previous = Some(first);
        }
    }

    #[inline]
    fn note(&mut self, id: ItemId, edit: Edited) {
        if std::mem::replace(&mut self.rows[id.index()].edited, edit) == Edited::No {
            self.edited.push(id);
        }
    }
}
