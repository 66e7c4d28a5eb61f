//! Opening and closing the branches of a tree.

use super::{List, arrow::Arrow, rows::Row, window::Keep};
use crate::{
    input::{Action, CueKind},
    style::State,
    tree::{Event, EventCx, Reply},
};

impl<T: Send + 'static> List<T> {
    /// Right opens a branch and then goes into it. Left closes it, and then goes to its parent.
    pub(super) fn folding_event(&mut self, cx: &mut EventCx, event: &Event, row: Row) -> Reply {
        let index = self.order.index_at(row.slot);
        let (Some(branch), is_open) = (self.order.branch(index), self.is_open(index)) else {
            return Reply::Pass;
        };
        let is_on_arrow =
            || cx.tree().get(cx.target()).is_some_and(|target| target.downcast::<Arrow>().is_some());
        match (*event, is_open) {
            (Event::ChildClicked, Some(is_open)) if is_on_arrow() => self.fold(cx, row, !is_open),
            (Event::ChildClicked, Some(is_open)) if self.folds_on_click => {
                self.fold(cx, row, !is_open);
                return Reply::Pass;
            }
            // A control that lies beside this one in the row comes first.
            (Event::Action(action), _) if has_control_toward(cx, row, action) => return Reply::Pass,
            (Event::Action(Action::RIGHT), Some(false)) => self.fold(cx, row, true),
            (Event::Action(Action::RIGHT), Some(true)) => self.seek(cx, row.slot + 1, true),
            (Event::Action(Action::LEFT), Some(true)) => self.fold(cx, row, false),
            (Event::Action(Action::LEFT), _) => {
                match branch.parent.and_then(|parent| self.order.slot_of(parent, row.slot)) {
                    Some(parent) => self.seek(cx, parent, true),
                    None => return Reply::Pass,
                }
            }
            _ => return Reply::Pass,
        }
        Reply::Take
    }

    fn fold(&mut self, cx: &mut EventCx, row: Row, is_open: bool) {
        if let Some(key) = self.key_at(row.slot) {
            self.is_stale |= self.order.set_open(key, is_open);
            self.window.keep = Keep::Row(row.id);
            let holds_focus = cx
                .tree()
                .get(row.id)
                .is_some_and(|it| it.state().intersects(State::FOCUSED | State::FOCUS_WITHIN));
            self.seek(cx, row.slot, !holds_focus && cx.state().contains(State::FOCUS_WITHIN));
            cx.cue(CueKind::ValueChanged);
        }
    }

    /// Opens the branches that hide an item. Says whether there were any.
    pub(super) fn unfold_to(&mut self, index: usize) -> bool {
        let (mut inner, mut has_opened) = (index, false);
        while let Some(parent) = self.order.branch(inner).and_then(|branch| branch.parent) {
            has_opened |= self.order.set_open(self.items.key(parent), true);
            inner = parent;
        }
        has_opened
    }
}

/// Whether a row has another control on that side of the event's target.
fn has_control_toward(cx: &EventCx, row: Row, action: Action) -> bool {
    let Some(row) = cx.tree().get(row.id).filter(|row| row.id() != cx.target()) else { return false };
    let controls: Vec<_> =
        row.subtree().skip(1).filter(|part| part.takes_focus()).map(|part| part.id()).collect();
    let end = if action == Action::LEFT { controls.first() } else { controls.last() };
    end.is_some_and(|&end| end != cx.target())
}
