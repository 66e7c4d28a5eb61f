//! Changing a live list.

use super::{List, SoughtItem};
use crate::{
    locale::Phrase,
    style::Level,
    tree::{Edit, Element},
};

impl<T: Send + 'static> Edit<'_, List<T>> {
    /// Changes how its items are told apart, and how the rows that it has yet to make are built.
    pub(crate) fn set_row_builder(
        &mut self,
        key: impl Fn(usize, &T) -> u64 + Send + 'static,
        build: impl Fn() -> Element + Send + 'static,
    ) -> &mut Self {
        self.update(Level::Paint, |list| {
            list.items.key = Box::new(key);
            list.items.build = Box::new(build);
        })
    }

    /// Changes the titles that its items are grouped under.
    pub fn set_sections<P: Into<Phrase>>(&mut self, title: impl Fn(&T) -> P + Send + 'static) -> &mut Self {
        self.update(Level::Paint, |list| {
            list.items.section_title = Some(Box::new(move |item| title(item).into()));
            list.is_stale = true;
        })
    }

    /// Replaces its items.
    pub fn set_items(&mut self, items: Vec<T>) -> &mut Self {
        self.update_items(|all| *all = items)
    }

    /// Changes, adds, removes or sorts its items. The live rows are bound again.
    pub fn update_items(&mut self, change: impl FnOnce(&mut Vec<T>)) -> &mut Self {
        self.update(Level::Paint, |list| {
            change(&mut list.items.all);
            list.is_stale = true;
            list.window.unbind_all();
        })
    }

    /// Changes one item, if it has that many. Only that item's row is bound again, unless the list orders its items itself.
    pub fn update_item(&mut self, index: usize, change: impl FnOnce(&mut T)) -> &mut Self {
        self.update(Level::Paint, |list| {
            if index < list.items.all.len() {
                let key = list.items.key(index);
                change(&mut list.items.all[index]);
                // A row that is measured may change its height, and the others must keep their places.
                list.is_stale |=
                    list.window.is_measured() || list.items.key(index) != key || !list.order.is_plain();
                list.window.unbind(key);
            }
        })
    }

    /// Adds an item at `index`, or last if there are not that many. The other items' rows are not bound again.
    pub fn insert_item(&mut self, index: usize, item: T) -> &mut Self {
        self.update(Level::Paint, |list| {
            let index = index.min(list.items.all.len());
            list.items.all.insert(index, item);
            list.is_stale = true;
            list.window.unbind(list.items.key(index));
        })
    }

    /// Takes an item out, if it has that many. The other items' rows are not bound again.
    pub fn remove_item(&mut self, index: usize) -> Option<T> {
        let mut removed = None;
        self.update(Level::Paint, |list| {
            if index < list.items.all.len() {
                removed = Some(list.items.all.remove(index));
                list.is_stale = true;
            }
        });
        removed
    }

    /// Marks these items and no others. It sends no message.
    pub fn mark_items(&mut self, indices: impl IntoIterator<Item = usize>) -> &mut Self {
        self.update(Level::Paint, |list| {
            let known = indices.into_iter().filter(|&index| index < list.items.all.len());
            list.marks.keys = known.map(|index| list.items.key(index)).collect();
        })
    }

    /// Opens or closes the branch of a tree that an item is, if it has that many.
    pub fn set_open(&mut self, index: usize, is_open: bool) -> &mut Self {
        self.update(Level::Paint, |list| {
            if index < list.items.all.len() {
                list.order.rules.starts_open = list.rules.starts_open;
                list.is_stale |= list.order.set_open(list.items.key(index), is_open);
            }
        })
    }

    /// Scrolls it to this many units from its start, as far as it goes.
    pub fn set_position(&mut self, position: f64) -> &mut Self {
        self.update(Level::Paint, |list| {
            list.window.jump = Some(position.max(0.0));
            list.window.sought = None;
            list.sought_item = None;
        })
    }

    /// Scrolls it as little as will show an item, and opens any branches that hide that.
    pub fn scroll_to_item(&mut self, index: usize) -> &mut Self {
        self.update(Level::Paint, |list| list.sought_item = Some(SoughtItem { index, focuses: false }))
    }

    /// Brings an item into view, and moves focus to it.
    pub fn focus_item(&mut self, index: usize) -> &mut Self {
        self.update(Level::Paint, |list| list.sought_item = Some(SoughtItem { index, focuses: true }))
    }
}
