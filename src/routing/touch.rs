//! Fingers. Each is a pointer with an owner of its own.

use glam::Vec2;

use super::{InputRouter, Owner, RoutingCx, RoutingView, pointer::PointerState, surfaces};
use crate::{
    input::{Finger, InputMethod, MouseButton, PlayerId, TouchPhase},
    notice::Notice,
    tree::{Event, Pointer, WidgetId},
};

const MOST_FINGERS: usize = 32;

/// Tells the game to let go of a finger, if it holds that.
fn take_from_game(cx: &mut RoutingCx, pointer: &mut PointerState) {
    if let Some(finger) = pointer.finger
        && pointer.owner == Owner::Game
    {
        pointer.owner = Owner::Ui;
        cx.notify(Notice::LetGoFinger(finger), pointer.player);
    }
}

impl InputRouter {
    pub(super) fn touch(
        &mut self,
        cx: &mut RoutingCx,
        finger: Finger,
        phase: TouchPhase,
        position: Vec2,
    ) -> Owner {
        let known = self.pointer_of(finger);
        if phase == TouchPhase::Started {
            // The end of an earlier touch with this id was lost, or so many were that the oldest must go.
            if let Some(lost) = known.or_else(|| self.oldest_of_too_many_fingers()) {
                take_from_game(cx, &mut self.pointers.all[lost]);
                self.lift(cx, lost);
            }
            return self.touch_down(cx, finger, position);
        }
        let Some(pointer) = known else {
            return self
                .finger_player(cx.view(), finger, position)
                .map_or(Owner::Ui, |player| cx.view().unclaimed(player));
        };
        let state = &mut self.pointers.all[pointer];
        let owner = state.owner;
        let before = state.position.unwrap_or_default();
        if position.is_finite() && position != before && phase != TouchPhase::Cancelled {
            state.position = Some(position);
            let moved = surfaces::aim(self, cx.view(), pointer, position - before);
            if !self.pinch(cx, pointer, moved) {
                self.move_captured(cx, pointer, moved);
            }
        }
        if phase == TouchPhase::Ended {
            self.release_captured(cx, pointer, MouseButton::Left);
        }
        if phase != TouchPhase::Moved {
            self.lift(cx, pointer);
        }
        owner
    }

    fn touch_down(&mut self, cx: &mut RoutingCx, finger: Finger, position: Vec2) -> Owner {
        let player = self.finger_player(cx.view(), finger, position);
        let pointer = self.pointers.all.len();
        // Even a finger that is nobody's is kept, so that the game does not get the rest of it.
        self.pointers.all.push(PointerState::new(Some(finger), player.unwrap_or(PlayerId::ONE)));
        let Some(player) = player else { return Owner::Ui };
        if !position.is_finite() || !cx.players.window().area().contains(position) {
            return Owner::Ui;
        }
        self.pointers.all[pointer].position = Some(position);
        cx.input.fresh.has_press = true;
        cx.input.count_press(player);
        cx.input.modifiers = self.presses.modifiers(player);
        self.set_away(cx, false);
        cx.players.set_method(player, InputMethod::Touch);
        self.drop_hover(cx, player);

        let hit = self.hit(cx.view(), &self.pointers.all[pointer]);
        self.pointers.all[pointer].touched = hit;
        surfaces::aim(self, cx.view(), pointer, Vec2::ZERO);
        self.point_at(cx, pointer, hit);
        let owner = if surfaces::dismiss_if_missed(cx, hit, player) || self.click_selection(cx, pointer, hit)
        {
            Owner::Ui
        } else if let Some(hit) = hit {
            self.press_widget(cx, pointer, hit, MouseButton::Left);
            Owner::Ui
        } else {
            self.typing.end(cx, player);
            cx.view().unclaimed(player)
        };
        self.pointers.all[pointer].owner = owner;
        self.release_unusable_widgets(cx);
        owner
    }

    fn lift(&mut self, cx: &mut RoutingCx, pointer: usize) {
        self.release_pointer(cx, pointer, &|_, _, _| true);
        let PointerState { touched, player, .. } = self.pointers.all.remove(pointer);
        if let Some(widget) = touched {
            cx.dispatch(widget, Event::HoverEnded, player);
        }
    }

    /// The widget that a finger would come down on at a device pixel.
    pub fn under_finger_at(&self, view: RoutingView, position: Vec2) -> Option<WidgetId> {
        let finger = Finger(u64::MAX);
        let pointer = PointerState::new(Some(finger), self.finger_player(view, finger, position)?);
        self.hit(view, &PointerState { position: Some(position), ..pointer })
    }

    fn oldest_of_too_many_fingers(&self) -> Option<usize> {
        let is_finger = |pointer: &PointerState| pointer.finger.is_some();
        let count = self.pointers.all.iter().filter(|pointer| is_finger(pointer)).count();
        if count >= MOST_FINGERS { self.pointers.all.iter().position(is_finger) } else { None }
    }

    fn pointer_of(&self, finger: Finger) -> Option<usize> {
        self.pointers.all.iter().position(|pointer| pointer.finger == Some(finger))
    }

    /// The player in whose viewport a finger came down, or the driver of a screen that covers that.
    pub(super) fn finger_player(
        &self,
        view: RoutingView,
        finger: Finger,
        position: Vec2,
    ) -> Option<PlayerId> {
        if let Some(pointer) = self.pointer_of(finger) {
            return Some(self.pointers.all[pointer].player);
        }
        let with_mouse = view.players.mouse_player();
        let mut candidates = with_mouse.into_iter().chain(view.players.ids());
        let player =
            candidates.find(|&player| view.players.viewport(player).contains(position)).or(with_mouse)?;
        match view.screens.top(player) {
            Some(screen) if !screen.seats(player) => Some(screen.player),
            _ => Some(player),
        }
    }

    pub(super) fn take_fingers_from_game(&mut self, cx: &mut RoutingCx, player: PlayerId) {
        for pointer in self.pointers.all.iter_mut().filter(|pointer| pointer.player == player) {
            take_from_game(cx, pointer);
        }
    }

    /// Offers a finger's move as a pinch, if its player has a second finger down. Says whether a widget took it.
    fn pinch(&mut self, cx: &mut RoutingCx, pointer: usize, moved: Vec2) -> bool {
        let Some((other, widget)) = self.pinched(cx, pointer) else { return false };
        let (state, player) = (&self.pointers.all[pointer], self.pointers.all[pointer].player);
        let (Some(to), Some(still)) = (state.device_position(), self.pointers.all[other].device_position())
        else {
            return false;
        };
        let factor = to.distance(still).max(1.0) / (to - moved).distance(still).max(1.0);
        let between =
            Pointer { position: to.midpoint(still), ..state.event(moved * 0.5, Some(MouseButton::Left)) };
        let is_taken = cx.dispatch(widget, Event::Pinch(between, factor), player).is_some();
        if is_taken {
            for finger in [pointer, other] {
                self.release_pointer(cx, finger, &|_, _, _| true);
            }
        }
        is_taken
    }

    /// The other finger of a pinch, and the innermost widget that both came down in.
    fn pinched(&self, cx: &RoutingCx, pointer: usize) -> Option<(usize, WidgetId)> {
        let (all, player) = (&self.pointers.all, self.pointers.all[pointer].player);
        let other = (0..all.len()).find(|&index| {
            index != pointer
                && all[index].touched.is_some()
                && all[index].player == player
                && all[index].owner == Owner::Ui
        })?;
        let (first, second) = (all[pointer].touched?, all[other].touched?);
        let widget = cx.tree.ancestry(first).find(|&around| cx.tree.is_within(second, around))?;
        cx.view().screen_taking_input(widget, player).and(Some((other, widget)))
    }
}
