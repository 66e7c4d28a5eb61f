//! The few live rows that stand for a list's items.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::order::Section;
use crate::{
    diagnostic::Code,
    input::PlayerId,
    style::{Anchor, State},
    tree::{Edit, Element, Target, WidgetId},
    widgets::TextField,
};

pub(super) const MOST_ROWS: usize = 4096;

/// What a list shows, slot by slot, without the type of its items.
pub(super) trait Items {
    fn len(&self) -> usize;
    fn key(&self, slot: usize) -> u64;
    /// Whether a row shows its item's index too.
    fn binds_index(&self) -> bool;
    fn build(&self) -> Element;
    fn bind(&self, row: &mut Edit, slot: usize);
    /// How far a row is set in, as in a tree.
    fn indent(&self, slot: usize) -> f32;
    fn sections(&self) -> &[Section];
    /// For a list that loops, the slot at which it starts.
    fn middle(&self) -> Option<usize>;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub id: WidgetId,
    /// Where its item stands among those that show.
    pub slot: usize,
    pub key: u64,
    /// Whether it shows its item as that now is.
    pub is_bound: bool,
}

/// The slot that an item had before the items changed, and the one that it has now.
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

    pub fn showing(&self, slot: usize) -> Option<Row> {
        self.live.binary_search_by_key(&slot, |row| row.slot).ok().map(|at| self.live[at])
    }

    pub fn latest(&self) -> Option<Row> {
        self.with_id(self.current.last()?.1)
    }

    pub fn selected(&self) -> Option<Row> {
        self.with_id(self.selected?)
    }

    /// Where the item of a row has gone, if it is still there. `before` is the row from before [`follow`](Self::follow).
    pub fn moved(&self, before: Row) -> Option<Moved> {
        Some(Moved { from: before.slot, to: self.with_id(before.id)?.slot })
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
            let mut likely = [Some(row.slot), row.slot.checked_add_signed(growth)].into_iter().flatten();
            likely.find(|&slot| slot < items.len() && items.key(slot) == row.key)
        };
        let mut moved: FxHashMap<u64, Option<usize>> =
            self.live.iter().filter(|row| nearby(row).is_none()).map(|row| (row.key, None)).collect();
        for slot in (0..if moved.is_empty() { 0 } else { items.len() }).rev() {
            moved.entry(items.key(slot)).and_modify(|found| *found = Some(slot));
        }
        let (mut live, selected) = (std::mem::take(&mut self.live), self.selected);
        // Of two rows for one item, the current one stays.
        live.sort_by_key(|row| !self.is_current(row.id));
        let mut taken = FxHashSet::default();
        for row in live {
            let found = nearby(&row).or_else(|| moved[&row.key]);
            match found.filter(|&slot| taken.insert(slot)) {
                Some(slot) => self.live.push(Row {
                    slot,
                    is_bound: row.is_bound && (slot == row.slot || !items.binds_index()),
                    ..row
                }),
                None if this.other(row.id).and_then(Edit::remove).is_ok() && selected == Some(row.id) => {
                    self.successor = items.len().checked_sub(1).map(|last| row.slot.min(last));
                }
                None => {}
            }
        }
        self.live.sort_by_key(|row| row.slot);
    }

    /// Has a bound row for each slot in `wanted`, and for any ends, where focus comes in from outside.
    /// Returns whether it bound any.
    pub fn cover(
        &mut self,
        this: &mut Edit,
        items: &dyn Items,
        wanted: Range<usize>,
        most_spare: usize,
    ) -> bool {
        let count = items.len();
        let ends = [0, count.wrapping_sub(1)]
            .into_iter()
            .filter(|_| items.middle().is_none())
            .chain(self.successor)
            .filter(|&it| it < count);
        self.live.retain(|row| this.other(row.id).is_ok());
        let mut missing: Vec<_> =
            wanted.clone().chain(ends.clone()).filter(|&slot| self.showing(slot).is_none()).collect();
        missing.sort_unstable();
        missing.dedup();

        let in_use = State::FOCUS_WITHIN
            | State::HOVERED
            | State::HIGHLIGHTED
            | State::PRESSED
            | State::DRAGGED
            | State::DROP_TARGET;
        let mut is_spare = |row: &Row| {
            let is_wanted = wanted.contains(&row.slot) || ends.clone().any(|end| end == row.slot);
            let mut is_held = || {
                self.is_current(row.id)
                    || this.other(row.id).is_ok_and(|it| it.view().state().intersects(in_use))
            };
            row.slot >= count || !(is_wanted || is_held())
        };
        let mut spare: Vec<_> = (0..self.live.len()).filter(|&at| is_spare(&self.live[at])).collect();
        // The furthest go first.
        spare.sort_by_key(|&at| self.live[at].slot.abs_diff(wanted.start.midpoint(wanted.end)));
        for slot in missing {
            match spare.pop() {
                Some(at) => (self.live[at].slot, self.live[at].is_bound) = (slot, false),
                None => match this.append(items.build().anchor(Anchor::TOP_LEFT)) {
                    Ok(row) => self.live.push(Row { id: row.id(), slot, key: 0, is_bound: false }),
                    Err(error) => {
                        this.view().warn(Code::NotShown, format!("a list's row cannot be shown: {error}"))
                    }
                },
            }
        }
        // A few stay, since the number in view goes up and down as it scrolls.
        for at in spare.into_iter().skip(most_spare) {
            self.live[at].slot = usize::MAX;
        }
        for row in self.live.extract_if(.., |row| row.slot >= count) {
            _ = this.other(row.id).map(Edit::remove);
        }
        self.live.sort_unstable_by_key(|row| row.slot);
        self.selected = self
            .successor
            .take()
            .and_then(|successor| self.showing(successor))
            .map(|row| row.id)
            .or(self.selected);

        let mut has_bound = false;
        for row in self.live.iter_mut().filter(|row| !row.is_bound) {
            let Ok(mut edit) = this.other(row.id) else { continue };
            let key = items.key(row.slot);
            if std::mem::replace(&mut row.key, key) != key {
                edit.skip_transitions();
            }
            keeping_what_is_typed(&mut edit, |edit| items.bind(edit, row.slot));
            row.is_bound = true;
            has_bound = true;
        }
        if has_bound && self.live.iter().map(|row| row.key).collect::<FxHashSet<_>>().len() < self.live.len()
        {
            this.view().warn(
                Code::Repeated,
                "two of its items have the same key, so focus may not follow the right one",
            );
        }
        has_bound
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
