//! How focus and the selection move through a list, and how it comes to rest on a line.

use std::time::Duration;

use glam::Vec2;

use super::{
    List,
    rows::Row,
    window::{Keep, Seek},
};
use crate::{
    input::{Action, ButtonState, Cause, Input, Key, Modifiers},
    style::{Level, State},
    tree::{Event, EventCx, Reply},
};

/// A held direction goes twice as many lines at a time after each so many repeats, up to a page.
const REPEATS_TO_DOUBLE: u32 = 12;
/// A list with fewer pages than this is crossed soon enough as it is.
const PAGES_TO_HURRY: usize = 4;
/// How long after a touchpad or a stick has stopped a list snaps.
const SNAP_DELAY: Duration = Duration::from_millis(120);

/// What a list remembers of the latest input.
#[derive(Default)]
pub(super) struct Moving {
    /// How many times the direction that is held has repeated.
    repeats: u32,
    holds_focus: bool,
    snaps_at: Option<Duration>,
}

impl<T: Send + 'static> List<T> {
    pub(super) fn seek(&mut self, cx: &mut EventCx, slot: usize, focuses: bool) {
        self.window.sought = Some(Seek {
            slot,
            focuses,
            player: Some(cx.player()),
            is_smooth: !cx.is_repeat() || self.stride() == 1,
        });
        cx.invalidate(Level::Paint);
    }

    pub(super) fn select(&mut self, cx: &mut EventCx, row: Row) {
        if self.window.rows.selected.replace(row.id) != Some(row.id) {
            cx.invalidate(Level::Paint);
        }
        self.marks.has_chosen |= cx.cause() != Cause::Code;
        let key = self.key_at(row.slot);
        if std::mem::replace(&mut self.told, key) != key {
            self.marks.is_news |= self.marks.keys.is_empty();
            self.tell(cx, self.on_select.as_ref(), row);
        }
    }

    /// Answers what comes up from inside a row.
    pub(super) fn moving_event(&mut self, cx: &mut EventCx, event: &Event, row: Row) -> Reply {
        let centers = self.window.shape.centers;
        // With Shift the keys are left to a pane of text beside the list, unless they mark items.
        let is_for_a_pane = cx.cause() == Cause::Keyboard
            && cx.modifiers().contains(Modifiers::SHIFT)
            && !self.marks.is_allowed;
        match *event {
            // A pointer's click on an item at the side only brings that to the middle.
            Event::ChildClicked
                if centers && cx.action().is_none() && self.window.rows.selected != Some(row.id) =>
            {
                self.seek(cx, row.slot, false);
                return Reply::Take;
            }
            Event::ChildClicked => {
                self.select(cx, row);
                return self.tell(cx, self.on_activate.as_ref(), row);
            }
            // A finger may be about to scroll.
            Event::PointerDownWithin(pointer) if !pointer.is_touch && !centers => self.select(cx, row),
            Event::ContextRequested => {
                self.select(cx, row);
                // Another list may have told the same menu of its own selection since.
                self.marks.is_news = true;
            }
            Event::FocusGained => self.follow_focus(cx, row),
            Event::FocusLost => self.moving.holds_focus = cx.state().contains(State::FOCUS_WITHIN),
            // The game may now move the item that was dropped on, and focus should not go with it.
            Event::Dropped => {
                self.window.keep = Keep::Slots;
                self.select(cx, row);
            }
            Event::Input(Input::Key(Key::PageUp), ButtonState::Pressed) | Event::Action(Action::PAGE_UP)
                if !is_for_a_pane =>
            {
                return self.turn_page(cx, row, -1);
            }
            Event::Input(Input::Key(Key::PageDown), ButtonState::Pressed)
            | Event::Action(Action::PAGE_DOWN)
                if !is_for_a_pane =>
            {
                return self.turn_page(cx, row, 1);
            }
            Event::Input(Input::Key(key @ (Key::Home | Key::End)), ButtonState::Pressed)
                if !is_for_a_pane =>
            {
                let first = row.slot - self.order.place_of(row.slot);
                return self.go_to(
                    cx,
                    if key == Key::Home { first } else { first + self.order.count().saturating_sub(1) },
                );
            }
            Event::Action(action) if let Some(direction) = action.direction() => {
                return self.step(cx, row, self.window.axis().turn(direction.vector()));
            }
            _ => {}
        }
        Reply::Pass
    }

    fn follow_focus(&mut self, cx: &mut EventCx, row: Row) {
        self.window.looks_far = false;
        self.window.keep = Keep::Focus;
        let is_first = self.window.rows.current.is_empty();
        let is_entering = !std::mem::replace(&mut self.moving.holds_focus, true);
        self.marks.is_news |= is_entering && self.told.is_some();
        self.window.rows.current.retain(|(player, _)| *player != cx.player());
        self.window.rows.current.push((cx.player(), row.id));
        if matches!(cx.cause(), Cause::Mouse | Cause::Touch) || cx.is_continuous() {
            return;
        }
        let is_unasked = is_first || (is_entering && cx.action().is_some());
        if let Some(slot) = self.resting_slot(cx, row).filter(|&slot| is_unasked && slot != row.slot) {
            return self.seek(cx, slot, true);
        }
        if cx.action().is_some_and(|action| action.direction().is_some()) && !is_entering {
            self.mark_on_the_way(cx, row.slot);
        }
        self.select(cx, row);
        // Only the list itself can scroll to a row that is kept far away, to a stop, or to the title above a row.
        let knows_better = self.window.shape.has_stops() || !self.order.sections.is_empty();
        if knows_better || !self.window.in_view.contains(&row.slot) {
            self.window.sought.get_or_insert(Seek::showing(row.slot));
            cx.invalidate(Level::Paint);
        }
    }

    /// Where focus belongs when it comes in at a row, if the list does not rest at its first item.
    fn resting_slot(&self, cx: &EventCx, row: Row) -> Option<usize> {
        let Self { window, order, .. } = self;
        let in_view = &window.in_view;
        let line_at_rest = || window.grid.first_slot(window.nearest_stop(window.position));
        match window.sought {
            Some(sought) if sought.focuses => None,
            Some(sought) if window.shape.centers => Some(sought.slot),
            _ if window.shape.centers => Some(line_at_rest()),
            _ if in_view.contains(&row.slot) && order.middle().is_none_or(|_| cx.action().is_some()) => None,
            _ if order.middle().is_some() => Some(line_at_rest()),
            _ => in_view.clone().last().filter(|_| cx.style().stick_to_end),
        }
    }

    /// Answers a direction, whose Y runs along the list. Focus makes the plain steps by itself.
    fn step(&mut self, cx: &mut EventCx, row: Row, way: Vec2) -> Reply {
        let (lines, is_in_view) = (way.y as isize, self.window.in_view.contains(&row.slot));
        self.moving.repeats = if cx.is_repeat() { self.moving.repeats.saturating_add(1) } else { 0 };
        if lines == 0 {
            // Its neighbours must be there to move to.
            if !is_in_view {
                self.seek(cx, row.slot, false);
            }
            return Reply::Pass;
        }
        // After it was scrolled away from focus, the player goes on from what they see.
        if !is_in_view && let Some(slot) = self.nearest_control_in_view(cx, row) {
            return self.go_to(cx, slot);
        }
        let hurried = self.window.grid.step(row.slot, lines * self.stride());
        if let Some(slot) =
            hurried.filter(|&slot| self.stride() > 1 && self.has_control_at(cx, slot) != Some(false))
        {
            return self.go_to(cx, slot);
        }
        if self
            .window
            .grid
            .step(row.slot, lines)
            .is_some_and(|next| self.has_control_at(cx, next) != Some(true))
        {
            self.window.looks_far = true;
            cx.invalidate(Level::Paint);
        }
        Reply::Pass
    }

    /// How many lines a held direction goes at a time by now.
    fn stride(&self) -> isize {
        let page = self.window.lines_in_view().max(1);
        let is_long = self.order.middle().is_none() && self.window.grid.lines() >= PAGES_TO_HURRY * page;
        if is_long {
            2_usize.saturating_pow(self.moving.repeats / REPEATS_TO_DOUBLE).min(page) as isize
        } else {
            1
        }
    }

    fn turn_page(&mut self, cx: &mut EventCx, row: Row, pages: isize) -> Reply {
        let lines = self.window.lines_in_view().saturating_sub(1).max(1) as isize;
        let end = if pages < 0 { 0 } else { self.order.slots().saturating_sub(1) };
        self.go_to(cx, self.window.grid.step(row.slot, pages * lines).unwrap_or(end))
    }

    fn go_to(&mut self, cx: &mut EventCx, slot: usize) -> Reply {
        self.mark_on_the_way(cx, slot);
        self.marks.has_chosen = true;
        self.seek(cx, slot, true);
        Reply::Take
    }

    /// Whether a slot has a control for focus to go to. That is only known while it has a row.
    fn has_control_at(&self, cx: &EventCx, slot: usize) -> Option<bool> {
        Some(cx.tree().get(self.window.rows.showing(slot)?.id)?.subtree().any(|part| part.takes_focus()))
    }

    /// The slot in view that has a control and lies nearest to a row, in its column if any does.
    fn nearest_control_in_view(&self, cx: &EventCx, row: Row) -> Option<usize> {
        let grid = &self.window.grid;
        let distance =
            |&slot: &usize| (grid.column_of(slot) != grid.column_of(row.slot), slot.abs_diff(row.slot));
        self.window
            .in_view
            .clone()
            .filter(|&slot| self.has_control_at(cx, slot) == Some(true))
            .min_by_key(distance)
    }

    /// Scrolls it as a scroller would be. One that snaps goes by whole lines, or on to one once it is left alone.
    pub(super) fn scrolling_event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let (before, has_stops) = (self.reach(), self.window.shape.has_stops());
        let mut reach = before;
        let reply = self.scrolling.event(cx, event, &mut reach);
        if reach != before {
            self.window.jump = Some(reach.offset.element_sum());
            cx.invalidate(Level::Paint);
        }
        if !has_stops {
            return reply;
        }
        let (from, to) = (before.offset.element_sum(), reach.offset.element_sum());
        if from != to && matches!(event, Event::Wheel(_) | Event::Action(_)) && !cx.is_continuous() {
            let (start, near) = (self.window.nearest_stop(from), self.window.nearest_stop(to));
            let line = if to > from { near.max(start + 1) } else { near.min(start.saturating_sub(1)) };
            self.snap_to(cx, line.min(self.window.grid.lines().saturating_sub(1)));
        } else if self.scrolling.is_under_way() || (from != to && self.scrolling.is_still()) {
            self.window.is_moving = true;
            cx.request_tick_at(*self.moving.snaps_at.insert(cx.now() + SNAP_DELAY));
        } else if let Some(due) = self.moving.snaps_at {
            let is_let_go =
                !self.scrolling.is_still() || matches!(event, Event::PointerUp(_) | Event::PointerCancelled);
            if is_let_go || due <= cx.now() {
                self.scrolling.stop();
                self.snap_to(cx, self.window.nearest_stop(to));
            } else {
                cx.request_tick_at(due);
            }
        }
        reply
    }

    fn snap_to(&mut self, cx: &mut EventCx, line: usize) {
        self.moving.snaps_at = None;
        self.window.is_moving = false;
        if self.window.shape.centers {
            return self.seek(cx, line, cx.state().contains(State::FOCUS_WITHIN));
        }
        let stop = self.window.stop_at(line);
        cx.smooth_scroll(self.window.axis().turn(Vec2::Y * (stop - self.position()) as f32));
        self.window.jump = Some(stop);
        cx.invalidate(Level::Paint);
    }
}
