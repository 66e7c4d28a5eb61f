//! A pointer's press on a widget, from when it comes down until it clicks, drops or is called off.

use glam::Vec2;
use std::time::Duration;

use super::{
    InputRouter, RoutingCx, RoutingView,
    drags::{self, DragPointer},
    pointer::{PointerState, control_at},
    surfaces,
};
use crate::{
    input::{CueKind, MouseButton, PlayerId},
    style::State,
    tree::{Event, WidgetId},
};

/// A press that came down on a widget. The pointer's events go to that widget until the release.
#[derive(Clone, Copy)]
pub(super) struct PointerCapture {
    button: MouseButton,
    /// The widget that holds the press, or the one that was hit while none does.
    pub widget: WidgetId,
    purpose: Purpose,
    /// Where the press came down, in device pixels, while it may still become a drag.
    origin: Option<Vec2>,
    /// Where a press came down that a widget has taken. If it ends there too, it counts toward a double click.
    taken_at: Option<Vec2>,
    /// How long it has rested at its origin.
    pub held: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// No widget has taken it.
    None,
    /// It clicks its widget, if that is a control and it ends there.
    Press,
    /// Its widget follows its moves, as a scroller does.
    Drag,
    /// It carries what its player has picked up.
    Carry,
}

impl PointerCapture {
    fn new(button: MouseButton, widget: WidgetId, purpose: Purpose, origin: Option<Vec2>) -> Self {
        Self { button, widget, purpose, origin, taken_at: None, held: Duration::ZERO }
    }

    /// Whether it is a plain press that has not moved, and that no widget has made its own.
    pub fn is_resting(self) -> bool {
        self.button == MouseButton::Left && self.origin.is_some()
    }

    pub fn is_carrying(self) -> bool {
        self.purpose == Purpose::Carry
    }
}

impl InputRouter {
    /// Presses the widget that was hit. Says whether the press is spent, and cannot also be an action.
    pub(super) fn press_widget(
        &mut self,
        cx: &mut RoutingCx,
        pointer: usize,
        hit: WidgetId,
        button: MouseButton,
    ) -> bool {
        if cx.screens.around(cx.tree, hit).is_none() {
            return true;
        }
        let event = self.pointers.all[pointer].event(Vec2::ZERO, Some(button));
        let player = self.pointers.all[pointer].player;
        let is_left = button == MouseButton::Left;

        // A press puts back what the keys or the pad have picked up.
        if cx.input.drags.contains_key(&player) && self.drag_pointer(cx.view(), player).is_none() {
            drags::cancel(cx, player);
            return true;
        }
        let is_on_keyboard = cx.screens.around(cx.tree, hit).is_some_and(|screen| screen.config.is_keyboard);
        if !is_on_keyboard
            && cx.input.typed_in(player).is_some_and(|typed_in| control_at(cx.tree, hit) != Some(typed_in))
        {
            self.typing.end(cx, player);
            let still_there = cx.tree.nodes.contains_key(hit).then_some(hit);
            self.point_at(cx, pointer, still_there);
        }
        let capture = &mut self.pointers.all[pointer].capture;
        if let Some(widget) = cx.dispatch(hit, Event::PointerDownWithin(event), player) {
            *capture = Some(PointerCapture::new(button, widget, Purpose::Drag, None));
            return true;
        }
        // A disabled control swallows the press, rather than hand it to a control around it.
        if let Some(disabled) = control_at(cx.tree, hit).filter(|&control| !cx.tree.is_usable(control)) {
            cx.cue(CueKind::Blocked, player, Some(disabled));
            // A finger can still rest on it for its tooltip, and a drag from it still scrolls.
            if event.is_touch {
                cx.dispatch(hit, Event::HoverStarted, player);
            }
            let scrolls =
                |&id: &WidgetId| cx.tree.nodes[id].max_scroll != Vec2::ZERO && cx.tree.is_usable(id);
            if let Some(scroller) = cx.tree.ancestry(disabled).find(scrolls).filter(|_| is_left) {
                *capture = Some(PointerCapture::new(button, scroller, Purpose::None, Some(event.position)));
            }
            return true;
        }

        let down = cx.bubble(hit, Event::PointerDown(event), player, |node| is_left && node.is_control());
        // A widget that has taken the press keeps it, so only another press may become a drag.
        let origin = if down.is_taken { None } else { Some(event.position) };
        let holder = down.stopped_at.or_else(|| if is_left { control_at(cx.tree, hit) } else { None });
        *capture = match holder {
            Some(widget) => {
                cx.tree.set_state(widget, State::PRESSED, is_left);
                // In text that is being edited, a double click selects a word.
                let is_typed_in = cx.input.typed_in(player) == Some(widget);
                let taken_at = (down.is_taken && is_left && !is_typed_in).then_some(event.position);
                Some(PointerCapture {
                    taken_at,
                    ..PointerCapture::new(button, widget, Purpose::Press, origin)
                })
            }
            None if is_left => Some(PointerCapture::new(button, hit, Purpose::None, origin)),
            None => None,
        };
        capture.is_some()
    }

    /// Tells the widget that holds a pointer about a move.
    pub(super) fn move_captured(&mut self, cx: &mut RoutingCx, pointer: usize, moved: Vec2) {
        if self.try_to_drag(cx, pointer) {
            return;
        }
        let state = &self.pointers.all[pointer];
        let Some(PointerCapture { button, widget, purpose, .. }) = state.capture else { return };
        let (event, player) = (state.event(moved, Some(button)), state.player);
        match purpose {
            Purpose::None => return,
            // The drag pass moves the ghost.
            Purpose::Carry => return cx.tree.note_change(),
            Purpose::Press => {
                let is_over = self.is_over(cx.view(), pointer, widget);
                cx.tree.set_state(widget, State::PRESSED, is_over && button == MouseButton::Left);
                self.hover(cx, pointer, is_over.then_some(widget));
            }
            Purpose::Drag => {}
        }
        if moved != Vec2::ZERO {
            cx.dispatch(widget, Event::PointerMoved(event), player);
        }
    }

    /// Offers a press as a drag once it has moved far enough. Says whether a widget took it, and so has heard of the move.
    fn try_to_drag(&mut self, cx: &mut RoutingCx, pointer: usize) -> bool {
        let state = &mut self.pointers.all[pointer];
        let (Some(capture), Some(position)) = (state.capture, state.device_position()) else { return false };
        let (Some(origin), Some(node)) = (capture.origin, cx.tree.nodes.get(capture.widget)) else {
            return false;
        };
        let moved = position - origin;
        let scale = surfaces::tremble_scale(cx.view(), capture.widget, state.player)
            .unwrap_or(cx.tree.roots[node.root].scale);
        if moved.length() <= cx.settings.drag_threshold * scale {
            return false;
        }
        state.capture = Some(PointerCapture { origin: None, ..capture });
        let player = state.player;
        let was_carrying = cx.input.drags.contains_key(&player);
        let Some(taker) =
            cx.dispatch(capture.widget, Event::DragStarted(state.event(moved, Some(capture.button))), player)
        else {
            return false;
        };
        let carries = !was_carrying && drags::hang_from_pointer(cx, origin, player);
        let purpose = if carries { Purpose::Carry } else { Purpose::Drag };
        state.capture = Some(PointerCapture { widget: taker, purpose, origin: None, ..capture });
        self.hover(cx, pointer, None);
        cx.tree.set_state(capture.widget, State::PRESSED, false);
        if (carries || taker != capture.widget) && capture.purpose == Purpose::Press {
            cx.dispatch(capture.widget, Event::PointerCancelled, player);
        }
        true
    }

    /// Ends a pointer's press with the release of its button, which may click or drop.
    pub(super) fn release_captured(&mut self, cx: &mut RoutingCx, pointer: usize, button: MouseButton) {
        let PointerState { player, capture, .. } = self.pointers.all[pointer];
        let Some(PointerCapture { widget, purpose, .. }) = capture.filter(|capture| capture.button == button)
        else {
            return;
        };
        if purpose == Purpose::Carry {
            let over = self.drag_pointer(cx.view(), player);
            drags::drop_on_target(cx, over, player);
        }
        self.pointers.all[pointer].capture = None;
        cx.input.is_stale = true;
        if matches!(purpose, Purpose::Press | Purpose::Drag) {
            self.let_go(cx, pointer, widget, button, purpose);
        }
        let position = self.pointers.all[pointer].event(Vec2::ZERO, None).position;
        let reach = cx.settings.drag_threshold * cx.players.scale(player);
        let has_stayed =
            |capture: PointerCapture| capture.taken_at.is_some_and(|start| start.distance(position) <= reach);
        if capture.is_some_and(|capture| capture.is_resting() || has_stayed(capture)) {
            self.pointers.count_click(cx, pointer, widget);
        }
    }

    /// Tells the widget that held a press of its release, and clicks it if the press ended on it.
    fn let_go(
        &mut self,
        cx: &mut RoutingCx,
        pointer: usize,
        widget: WidgetId,
        button: MouseButton,
        purpose: Purpose,
    ) {
        let player = self.pointers.all[pointer].player;
        let clicks = purpose == Purpose::Press
            && button == MouseButton::Left
            && self.is_over(cx.view(), pointer, widget);
        cx.tree.set_state(widget, State::PRESSED, false);
        cx.dispatch(
            widget,
            Event::PointerUp(self.pointers.all[pointer].event(Vec2::ZERO, Some(button))),
            player,
        );
        if clicks && cx.tree.nodes.get(widget).is_some_and(|node| node.is_control()) {
            cx.click(widget, player);
        }
    }

    /// Ends a pointer's hover, and its press with no click, if their widgets are chosen.
    pub(super) fn release_pointer(
        &mut self,
        cx: &mut RoutingCx,
        pointer: usize,
        is_chosen: &impl Fn(RoutingView, WidgetId, PlayerId) -> bool,
    ) {
        let PointerState { player, hovered, capture, .. } = self.pointers.all[pointer];
        if hovered.is_some_and(|hovered| is_chosen(cx.view(), hovered, player)) {
            self.hover(cx, pointer, None);
        }
        let Some(PointerCapture { widget, purpose, .. }) = capture else { return };
        if !is_chosen(cx.view(), widget, player) {
            return;
        }
        self.pointers.all[pointer].capture = None;
        cx.input.is_stale = true;
        // A widget that is gone cannot let go of an action that it holds.
        if !cx.tree.nodes.contains_key(widget) {
            self.bindings.drop_holds(cx, player, |hold| hold.press.is_none());
        }
        if purpose != Purpose::None {
            cx.tree.set_state(widget, State::PRESSED, false);
            cx.dispatch(widget, Event::PointerCancelled, player);
        }
    }

    /// Whether any pointer is down on a widget.
    pub fn has_any_capture(&self) -> bool {
        self.pointers.all.iter().any(|pointer| pointer.capture.is_some())
    }

    /// Whether one of a player's pointers is down on a widget.
    pub(super) fn has_captured_pointer(&self, player: PlayerId) -> bool {
        self.pointers.all.iter().any(|pointer| pointer.player == player && pointer.capture.is_some())
    }

    /// The pointer that carries what a player has picked up.
    pub fn drag_pointer(&self, view: RoutingView, player: PlayerId) -> Option<DragPointer> {
        let carries = |pointer: &&PointerState| {
            pointer.player == player && pointer.capture.is_some_and(PointerCapture::is_carrying)
        };
        let pointer = self.pointers.all.iter().find(carries)?;
        let (position, hit) = (pointer.device_position()?, self.hit(view, pointer));
        let at_hit = hit.and_then(|hit| surfaces::position_for(view, pointer, hit)).unwrap_or(position);
        Some(DragPointer { position, hit, at_hit })
    }

    fn is_over(&self, view: RoutingView, pointer: usize, widget: WidgetId) -> bool {
        let hit = self.hit(view, &self.pointers.all[pointer]);
        hit.is_some_and(|hit| view.tree.is_within(hit, widget) || control_at(view.tree, hit) == Some(widget))
    }
}
