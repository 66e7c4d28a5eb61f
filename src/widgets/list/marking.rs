//! Multiple selection.

use rustc_hash::FxHashSet;

use super::{List, rows::Row};
use crate::{
    input::{Action, ButtonState, Cause, CueKind, Input, Modifiers, MouseButton},
    locale::tr,
    style::Level,
    tree::{ActionBinding, Edit, Event, EventCx, Reply},
};

#[derive(Default)]
pub(super) struct Marks {
    pub is_allowed: bool,
    /// The keys of the marked items.
    pub keys: FxHashSet<u64>,
    /// The key of the item that a range starts from.
    pub range_start: Option<u64>,
    /// Whether the selected item is a player's choice, and not just where focus started.
    pub has_chosen: bool,
    /// Whether the game has yet to hear of the selection.
    pub is_news: bool,
    has_hint: bool,
}

impl Marks {
    /// Has the action bar offer the mark button while focus is in the list.
    pub fn keep_hint(&mut self, this: &mut Edit) {
        if std::mem::replace(&mut self.has_hint, self.is_allowed) == self.is_allowed {
            return;
        }
        if self.is_allowed {
            this.bind_action(
                ActionBinding::new(Action::MARK, tr("proscenium-mark").or("Mark")).while_focused(),
            );
        } else {
            this.unbind_action(Action::MARK);
            self.keys.clear();
        }
    }
}

impl<T: Send + 'static> List<T> {
    /// Answers the presses that mark items.
    pub(super) fn marking_event(&mut self, cx: &mut EventCx, event: &Event, row: Row) -> Reply {
        let shift = cx.modifiers().contains(Modifiers::SHIFT);
        let command = cx.key_style().is_shortcut(cx.modifiers() - Modifiers::SHIFT);
        let has_marks = !self.marks.keys.is_empty();
        match *event {
            Event::PointerDownWithin(pointer) if cx.cause() == Cause::Mouse => match pointer.button {
                Some(MouseButton::Left) if shift => self.mark_range(cx, row.slot, command),
                Some(MouseButton::Left) if command => {
                    if let Some(chosen) = self
                        .window
                        .rows
                        .selected()
                        .filter(|it| self.marks.has_chosen && !has_marks && it.id != row.id)
                    {
                        self.marks.keys.extend(self.key_at(chosen.slot));
                    }
                    self.toggle_mark(cx, row);
                }
                // A press on a marked item may start a drag or open a menu for all of them.
                _ if self.is_marked_at(row.slot) => return Reply::Pass,
                _ => {
                    self.clear_marks(cx);
                    return Reply::Pass;
                }
            },
            Event::ChildClicked if cx.cause() == Cause::Mouse => {
                self.clear_marks(cx);
                return Reply::Pass;
            }
            Event::ChildClicked if cx.cause() == Cause::Touch && has_marks => self.toggle_mark(cx, row),
            // A finger's long press marks an item, and on one that is marked opens its menu.
            Event::ContextRequested if self.is_marked_at(row.slot) => return Reply::Pass,
            Event::ContextRequested if cx.cause() == Cause::Touch => self.toggle_mark(cx, row),
            Event::ContextRequested => {
                self.clear_marks(cx);
                return Reply::Pass;
            }
            Event::Action(Action::MARK) => self.toggle_mark(cx, row),
            Event::Action(Action::CONFIRM) if command && cx.cause() == Cause::Keyboard => {
                self.toggle_mark(cx, row)
            }
            Event::Action(Action::CANCEL) if has_marks => {
                self.clear_marks(cx);
                return Reply::Take;
            }
            Event::Input(Input::Key(key), ButtonState::Pressed)
                if command && cx.letter_of(key) == Some('a') =>
            {
                self.marks.keys = (0..self.order.count()).filter_map(|slot| self.key_at(slot)).collect();
                self.note_marks(cx);
            }
            _ => return Reply::Pass,
        }
        self.select(cx, row);
        Reply::Take
    }

    /// Notes that a player's keys are taking focus to a slot. With Shift, that marks what lies between.
    pub(super) fn mark_on_the_way(&mut self, cx: &mut EventCx, to: usize) {
        if self.marks.is_allowed && cx.cause() == Cause::Keyboard && cx.modifiers().contains(Modifiers::SHIFT)
        {
            self.mark_range(cx, to, false);
        } else {
            self.marks.range_start = None;
        }
    }

    pub(super) fn is_marked_at(&self, slot: usize) -> bool {
        !self.marks.keys.is_empty() && self.key_at(slot).is_some_and(|key| self.marks.keys.contains(&key))
    }

    /// Forgets the marks of the items that are gone.
    pub(super) fn prune_marks(&mut self) {
        // The game's copies of the selected items may be out of date now.
        self.marks.is_news |= self.told.is_some() || !self.marks.keys.is_empty();
        if !self.marks.keys.is_empty() {
            let keys = (0..self.items.all.len()).map(|index| self.items.key(index));
            self.marks.keys = keys.filter(|key| self.marks.keys.contains(key)).collect();
        }
    }

    fn toggle_mark(&mut self, cx: &mut EventCx, row: Row) {
        if let Some(key) = self.key_at(row.slot)
            && !self.marks.keys.remove(&key)
        {
            self.marks.keys.insert(key);
        }
        self.marks.range_start = self.key_at(row.slot);
        self.note_marks(cx);
    }

    fn mark_range(&mut self, cx: &mut EventCx, to: usize, keeps_others: bool) {
        let selected = self.window.rows.selected().map_or(to, |row| row.slot);
        let first = selected - self.order.place_of(selected);
        let start = self
            .marks
            .range_start
            .and_then(|key| (first..first + self.order.count()).find(|&slot| self.key_at(slot) == Some(key)));
        let from = start.unwrap_or(selected);
        self.marks.range_start = self.key_at(from);
        let range: Vec<_> = (from.min(to)..=from.max(to)).filter_map(|slot| self.key_at(slot)).collect();
        if !keeps_others {
            self.marks.keys.clear();
        }
        self.marks.keys.extend(range);
        self.note_marks(cx);
    }

    fn clear_marks(&mut self, cx: &mut EventCx) {
        self.marks.range_start = None;
        if !self.marks.keys.is_empty() {
            self.marks.keys.clear();
            self.marks.is_news = true;
            cx.invalidate(Level::Paint);
        }
    }

    fn note_marks(&mut self, cx: &mut EventCx) {
        self.marks.is_news = true;
        cx.cue(CueKind::ValueChanged);
        cx.invalidate(Level::Paint);
    }
}
