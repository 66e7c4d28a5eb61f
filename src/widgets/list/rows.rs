//! The few live rows that stand for a list's items.

use std::ops::Range;

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::{
    diagnostic::Code,
    input::PlayerId,
    style::{Anchor, State},
    tree::{Edit, Element, Target, WidgetId},
    widgets::TextField,
};

/// A list's items, without their type.
pub(super) trait Items {
    fn len(&self) -> usize;
    fn key(&self, index: usize) -> u64;
    /// Whether a row shows its item's index too.
    fn binds_index(&self) -> bool;
    fn build(&self) -> Element;
    fn bind(&self, row: &mut Edit, index: usize);
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub id: WidgetId,
    /// The index of the item that it shows.
    pub index: usize,
    pub key: u64,
    /// Whether it shows its item as that now is.
    pub is_bound: bool,
}

/// The index that an item had before the items changed, and the one that it has now.
#[derive(Clone, Copy)]
pub(super) struct Moved {
    pub from: usize,
    pub to: usize,
}

#[derive(Debug, Default)]
pub(super) struct Rows {
    /// The rows that exist, in the order of their items.
    pub live: Vec<Row>,
    /// The row that each player's focus is or was last in, and the latest last. It stays with its item.
    pub current: SmallVec<[(PlayerId, WidgetId); 2]>,
    /// The row of the selected item. It stays with that item while the list scrolls.
    pub selected: Option<WidgetId>,
    /// The item that is to be selected in place of one that is gone.
    successor: Option<usize>,
}

impl Rows {
    pub fn with_id(&self, id: WidgetId) -> Option<Row> {
        self.live.iter().copied().find(|row| row.id == id)
    }

    pub fn showing(&self, index: usize) -> Option<Row> {
        self.live.binary_search_by_key(&index, |row| row.index).ok().map(|at| self.live[at])
    }

    pub fn latest(&self) -> Option<Row> {
        self.with_id(self.current.last()?.1)
    }

    pub fn selected(&self) -> Option<Row> {
        self.with_id(self.selected?)
    }

    /// Where the item of a row has gone, if it is still there. `before` is the row from before [`follow`](Self::follow).
    pub fn moved(&self, before: Row) -> Option<Moved> {
        Some(Moved { from: before.index, to: self.with_id(before.id)?.index })
    }

    /// The first of some rows whose item is still among its old neighbours, now that there are `growth` more items. After
    /// a sort there is none, and following an item would take the reader far away.
    pub fn anchor_among(&self, before: &[Row], growth: usize) -> Option<Moved> {
        let kept: Vec<_> = before.iter().filter_map(|&row| self.moved(row)).collect();
        let are_neighbours = |[first, next]: &&[Moved; 2]| {
            (first.to + 1..=first.to + (next.from - first.from) + growth.max(1)).contains(&next.to)
        };
        match kept[..] {
            [only] => Some(only),
            _ => kept.array_windows().find(are_neighbours).map(|[first, _]| *first),
        }
    }

    /// Has every row bound again.
    pub fn unbind_all(&mut self) {
        for row in &mut self.live {
            row.is_bound = false;
        }
    }

    fn is_current(&self, id: WidgetId) -> bool {
        self.selected == Some(id) || self.current.iter().any(|(_, it)| *it == id)
    }

    /// Finds each row's item among new ones. A row whose item is gone goes too, which ends any press, edit or drag in it.
    /// There are `growth` more items than before.
    pub fn follow(&mut self, this: &mut Edit, items: &dyn Items, growth: isize) {
        // After one insertion or removal, each item is where it was or has moved by that much.
        let nearby = |row: &Row| {
            let mut likely = [Some(row.index), row.index.checked_add_signed(growth)].into_iter().flatten();
            likely.find(|&index| index < items.len() && items.key(index) == row.key)
        };
        let mut moved: FxHashMap<u64, Option<usize>> =
            self.live.iter().filter(|row| nearby(row).is_none()).map(|row| (row.key, None)).collect();
        for index in (0..if moved.is_empty() { 0 } else { items.len() }).rev() {
            moved.entry(items.key(index)).and_modify(|found| *found = Some(index));
        }
        let (mut live, selected) = (std::mem::take(&mut self.live), self.selected);
        // Of two rows for one item, the current one stays.
        live.sort_by_key(|row| !self.is_current(row.id));
        let mut taken = FxHashSet::default();
        for row in live {
            let found = nearby(&row).or_else(|| moved[&row.key]);
            match found.filter(|&index| taken.insert(index)) {
                Some(index) => self.live.push(Row {
                    index,
                    is_bound: row.is_bound && (index == row.index || !items.binds_index()),
                    ..row
                }),
                None if this.other(row.id).and_then(Edit::remove).is_ok() && selected == Some(row.id) => {
                    self.successor = items.len().checked_sub(1).map(|last| row.index.min(last));
                }
                None => {}
            }
        }
        self.live.sort_by_key(|row| row.index);
    }

    /// Has a bound row for each item in `wanted`, and for the first and last, where focus comes in from outside.
    /// Returns whether it bound any.
    pub fn cover(
        &mut self,
        this: &mut Edit,
        items: &dyn Items,
        wanted: Range<usize>,
        most_spare: usize,
    ) -> bool {
        let count = items.len();
        let ends = [0, count.wrapping_sub(1)].into_iter().chain(self.successor).filter(|&it| it < count);
        self.live.retain(|row| this.other(row.id).is_ok());
        let mut missing: Vec<_> =
            wanted.clone().chain(ends.clone()).filter(|&index| self.showing(index).is_none()).collect();
        missing.sort_unstable();
        missing.dedup();

        let in_use =
            State::HOVERED | State::HIGHLIGHTED | State::PRESSED | State::DRAGGED | State::DROP_TARGET;
        let mut is_spare = |row: &Row| {
            let is_wanted = wanted.contains(&row.index) || ends.clone().any(|end| end == row.index);
            let mut is_held = || {
                self.is_current(row.id)
                    || this.other(row.id).is_ok_and(|it| it.view().state().intersects(in_use))
            };
            row.index >= count || !(is_wanted || is_held())
        };
        let mut spare: Vec<_> = (0..self.live.len()).filter(|&at| is_spare(&self.live[at])).collect();
        // The furthest go first.
        spare.sort_by_key(|&at| self.live[at].index.abs_diff(wanted.start.midpoint(wanted.end)));
        for index in missing {
            match spare.pop() {
                Some(at) => (self.live[at].index, self.live[at].is_bound) = (index, false),
                None => match this.append(items.build().anchor(Anchor::TOP_LEFT)) {
                    Ok(row) => self.live.push(Row { id: row.id(), index, key: 0, is_bound: false }),
                    Err(error) => {
                        this.view().warn(Code::NotShown, format!("a list's row cannot be shown: {error}"))
                    }
                },
            }
        }
        // A few stay, since the number in view goes up and down as it scrolls.
        for at in spare.into_iter().skip(most_spare) {
            self.live[at].index = usize::MAX;
        }
        for row in self.live.extract_if(.., |row| row.index >= count) {
            _ = this.other(row.id).map(Edit::remove);
        }
        self.live.sort_unstable_by_key(|row| row.index);
        self.selected = self
            .successor
            .take()
            .and_then(|successor| self.showing(successor))
            .map(|row| row.id)
            .or(self.selected);

        let mut has_bound = false;
        for row in self.live.iter_mut().filter(|row| !row.is_bound) {
            let Ok(mut edit) = this.other(row.id) else { continue };
            let key = items.key(row.index);
            if std::mem::replace(&mut row.key, key) != key {
                edit.skip_transitions();
            }
            keeping_what_is_typed(&mut edit, |edit| items.bind(edit, row.index));
            row.is_bound = true;
            has_bound = true;
        }
        if has_bound {
            if self.live.iter().map(|row| row.key).collect::<FxHashSet<_>>().len() < self.live.len() {
                this.view().warn(
                    Code::Repeated,
                    "two of its items have the same key, so focus may not follow the right one",
                );
            }
            let order: FxHashMap<_, _> = self.live.iter().map(|row| (row.id, row.index)).collect();
            this.sort_children_by_key(|id| order.get(&id).copied());
        }
        has_bound
    }

    /// Gives each row its corner, its width and perhaps its height.
    pub fn place(&self, this: &mut Edit, width: f32, height: Option<f32>, corner: impl Fn(usize) -> Vec2) {
        for row in &self.live {
            let Ok(mut edit) = this.other(row.id) else { continue };
            edit.set_offset(corner(row.index)).set_width(width);
            if let Some(height) = height {
                edit.set_height(height).set_min_height(0.0);
            }
        }
    }
}

/// Binds a row again. A field in it that is being edited keeps its text, unless the item now has another than at the start of
/// that edit.
fn keeping_what_is_typed(row: &mut Edit, bind: impl FnOnce(&mut Edit)) {
    if !row.view().state().intersects(State::FOCUSED | State::FOCUS_WITHIN) {
        return bind(row);
    }
    let fields = row.view().subtree().filter_map(|part| part.downcast::<TextField>());
    let edited: Vec<_> = fields
        .filter(|field| field.is_editing())
        .map(|field| (field.handle(), field.text().to_owned()))
        .collect();
    bind(row);
    for (field, typed) in edited {
        if let Ok(mut field) = row.other(field)
            && field.view().text_before_edit() == Some(field.view().text())
        {
            field.set_text(typed);
        }
    }
}
