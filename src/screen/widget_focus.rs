//! The default selection mode: focus on one of the screen's controls.

use glam::Vec2;

use super::{Navigation, SelectionCx, SelectionMode};
use crate::{
    focus::{self, History},
    geometry::{Direction, Rect},
    input::PlayerId,
    style::{FocusEdge, State},
    tree::{Event, Reply, WidgetId},
};

/// Selects among the screen's controls. Every screen has this mode unless it is given another.
#[derive(Default)]
pub struct WidgetFocus {
    seats: Vec<Seat>,
}

/// One player's focus on the screen.
struct Seat {
    player: PlayerId,
    focused: Option<WidgetId>,
    /// Whether `focused` has been told, and wears the highlight. It does not while the screen is suspended.
    shown: bool,
    /// Where focus last was, for when its control goes away.
    place: Option<Rect>,
    history: History,
}

impl WidgetFocus {
    fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.player == player)
    }

    fn seat_mut(&mut self, player: PlayerId) -> &mut Seat {
        let index = self.seats.iter().position(|seat| seat.player == player).unwrap_or_else(|| {
            self.seats.push(Seat {
                player,
                focused: None,
                shown: false,
                place: None,
                history: History::default(),
            });
            self.seats.len() - 1
        });
        &mut self.seats[index]
    }

    /// Moves the player's focus and its highlight.
    fn set(&mut self, cx: &mut SelectionCx, focused: Option<WidgetId>, shown: bool) {
        let seat = self.seat_mut(cx.player);
        let (old, new) = (seat.focused.filter(|_| seat.shown), focused.filter(|_| shown));
        (seat.focused, seat.shown) = (focused, shown);
        self.refresh(cx);
        if old == new {
            return;
        }
        if let Some(old) = old {
            let another_is_on_it = self.seats.iter().any(|seat| seat.shown && seat.focused == Some(old));
            cx.tree.set_state(old, State::FOCUSED, another_is_on_it);
            cx.tree.dispatch(old, Event::FocusLost, cx.player);
        }
        if let Some(new) = new {
            cx.tree.set_state(new, State::FOCUSED, true);
            cx.tree.dispatch(new, Event::FocusGained, cx.player);
        }
    }

    fn move_to(
        &mut self,
        cx: &mut SelectionCx,
        to: WidgetId,
        step: Option<(Direction, WidgetId)>,
        shown: bool,
    ) {
        self.seat_mut(cx.player).history.record(cx.tree, to, step);
        self.set(cx, Some(to), shown);
    }
}

impl SelectionMode for WidgetFocus {
    fn restore(&mut self, cx: &mut SelectionCx) {
        let (tree, frame, seat) = (&*cx.tree, cx.screen.0, self.seat_mut(cx.player));
        if let Some(kept) = seat.focused.filter(|&id| focus::can_focus(tree, id, frame)) {
            return self.set(cx, Some(kept), true);
        }
        let preferred = || {
            let mut asking = tree.subtree(frame).filter(|&id| tree.nodes[id].style.autofocus);
            asking.find_map(|id| focus::first_control_in(tree, id))
        };
        let found = (seat.place.and_then(|place| focus::nearest_control(tree, frame, place)))
            .or_else(preferred)
            .or_else(|| focus::controls(tree, frame).next());
        match found {
            Some(found) => {
                cx.tree.reveal_requests.push(found);
                self.move_to(cx, found, None, true);
            }
            None => {
                // What fills the screen next has nothing to do with where focus was.
                seat.place = None;
                self.set(cx, None, true);
            }
        }
    }

    fn has_selection(&self, player: PlayerId) -> bool {
        self.selected_widget(player).is_some()
    }

    fn cursor_position(&self, player: PlayerId) -> Option<Vec2> {
        let place = self.seat(player).filter(|seat| seat.focused.is_some())?.place?;
        Some(Vec2::new(place.min.x, place.center().y))
    }

    fn refresh(&mut self, cx: &mut SelectionCx) {
        let seat = self.seat_mut(cx.player);
        if let Some(focused) = seat.focused.filter(|&id| focus::can_focus(cx.tree, id, cx.screen.0)) {
            seat.place = Some(cx.tree.screen_rect(focused));
        }
    }

    fn suspend(&mut self, cx: &mut SelectionCx) {
        self.set(cx, self.selected_widget(cx.player), false);
    }

    fn navigate(&mut self, cx: &mut SelectionCx, navigation: Navigation) -> Reply {
        let seat = self.seat_mut(cx.player);
        let Some(from) = seat.focused.filter(|&id| cx.tree.nodes.contains_key(id)) else {
            return Reply::Pass;
        };
        let edge = if cx.wraps { FocusEdge::Wrap } else { FocusEdge::Stop };
        let (to, step) = match navigation {
            Navigation::Toward(direction) => {
                (focus::in_direction(cx.tree, from, direction, &seat.history, edge), Some((direction, from)))
            }
            Navigation::Next => (focus::in_tab_order(cx.tree, from, 1), None),
            Navigation::Previous => (focus::in_tab_order(cx.tree, from, -1), None),
        };
        // Even with nowhere to go, a control that was wheeled out of view comes back.
        cx.tree.reveal_requests.push(to.unwrap_or(from));
        if let Some(to) = to {
            self.move_to(cx, to, step, true);
        }
        Reply::Take
    }

    fn observe_pointer(&mut self, cx: &mut SelectionCx, _position: Vec2, control: Option<WidgetId>) {
        let new = control.filter(|&id| self.selected_widget(cx.player) != Some(id));
        if let Some(control) = new.filter(|&id| focus::can_focus(cx.tree, id, cx.screen.0)) {
            self.move_to(cx, control, None, true);
        }
    }

    fn selected_widget(&self, player: PlayerId) -> Option<WidgetId> {
        self.seat(player)?.focused
    }

    fn select_widget(&mut self, cx: &mut SelectionCx, widget: WidgetId) {
        if let Some(control) = focus::first_control_in(cx.tree, widget) {
            let shown = self.seat_mut(cx.player).shown;
            cx.tree.reveal_requests.push(control);
            self.move_to(cx, control, None, shown);
        }
    }
}
