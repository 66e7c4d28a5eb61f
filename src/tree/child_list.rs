//! The children of one widget.

use std::ops::{Deref, DerefMut};

use super::WidgetId;

/// A list of ids from which one near either end can be removed quickly, as the oldest line of a log is. It derefs to a slice.
#[derive(Default)]
pub(crate) struct ChildList {
    ids: Vec<WidgetId>,
    /// How many of the first ids are no longer in it.
    start: usize,
}

impl ChildList {
    pub fn push(&mut self, id: WidgetId) {
        self.insert(usize::MAX, id);
    }

    /// Adds an id at `index`, or last if there are not that many.
    pub fn insert(&mut self, index: usize, id: WidgetId) {
        let index = index.min(self.len());
        if index >= self.len() / 2 {
            return self.ids.insert(self.start + index, id);
        }
        if self.start == 0 {
            self.start = self.len() / 2;
            self.ids.splice(..0, std::iter::repeat_n(WidgetId::default(), self.start));
        }
        self.start -= 1;
        self.ids.copy_within(self.start + 1..=self.start + index, self.start);
        self[index] = id;
    }

    /// Looks for an id from both ends, and closes the gap from the nearer one.
    pub fn remove(&mut self, id: WidgetId) {
        let count = self.len();
        let mut from_the_ends = (0..count.div_ceil(2)).flat_map(|step| [step, count - 1 - step]);
        let Some(index) = from_the_ends.find(|&index| self[index] == id) else { return };
        if index >= count / 2 {
            self.ids.remove(self.start + index);
        } else {
            self.copy_within(..index, 1);
            self.start += 1;
        }
        if self.start > self.len() {
            self.ids.drain(..std::mem::take(&mut self.start));
        }
    }

    /// Removes the chosen ids, and returns them.
    pub fn extract(&mut self, mut is_chosen: impl FnMut(WidgetId) -> bool) -> Vec<WidgetId> {
        self.ids.extract_if(self.start.., |id| is_chosen(*id)).collect()
    }
}

impl From<Vec<WidgetId>> for ChildList {
    fn from(ids: Vec<WidgetId>) -> Self {
        Self { ids, start: 0 }
    }
}

impl Deref for ChildList {
    type Target = [WidgetId];

    #[inline]
    fn deref(&self) -> &[WidgetId] {
        &self.ids[self.start..]
    }
}

impl DerefMut for ChildList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [WidgetId] {
        &mut self.ids[self.start..]
    }
}

impl<'a> IntoIterator for &'a ChildList {
    type Item = &'a WidgetId;
    type IntoIter = std::slice::Iter<'a, WidgetId>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
