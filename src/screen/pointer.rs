//! What the pointer hovers, selects, presses and scrolls.

use glam::Vec2;

use super::{CursorMode, ScreenId, Subsystem, presses::Owner};
use crate::{
    compose::hit_test,
    geometry::tame,
    input::{MouseButton, PlayerId, WheelDelta},
    style::State,
    tree::{Event, Pointer, WidgetId},
};

/// How far one notch of the wheel scrolls, in UI units.
const WHEEL_STEP: f32 = 56.0;

#[derive(Default)]
pub(super) struct PointerState {
    /// In device pixels.
    pub position: Option<Vec2>,
    hovered: Option<WidgetId>,
    grip: Option<Grip>,
}

/// A press that a widget holds.
#[derive(Clone, Copy)]
struct Grip {
    widget: WidgetId,
    button: MouseButton,
    player: PlayerId,
}

impl Subsystem {
    pub(super) fn pointer_moved(&mut self, position: Vec2, player: PlayerId) -> Owner {
        let moved = position.is_finite() && self.mouse.position.replace(position) != Some(position);
        let hit = self.hit(player);
        if let Some(Grip { widget, button, .. }) = self.mouse.grip {
            let is_over = hit.is_some_and(|hit| self.tree.is_within(hit, widget));
            self.tree.set_state(widget, State::PRESSED, is_over && button == MouseButton::Left);
            self.hover(is_over.then_some(widget));
            if moved {
                self.dispatch(
                    widget,
                    Event::PointerMoved(Pointer { position, button: Some(button) }),
                    player,
                );
            }
            return Owner::Ui;
        }
        if self.presses.game_holds_mouse() {
            return Owner::Game;
        }
        if moved && !self.away {
            self.point_at(hit, position, player);
            if let Some(hit) = hit {
                self.dispatch(hit, Event::PointerMoved(Pointer { position, button: None }), player);
            }
        }
        self.owner_over(hit, player)
    }

    pub(super) fn pointer_down(&mut self, button: MouseButton, player: PlayerId) -> Owner {
        let (hit, None, Some(position)) = (self.hit(player), self.mouse.grip, self.mouse.position) else {
            return if self.mouse.grip.is_some() {
                Owner::Ui
            } else {
                self.route_press(button.into(), player)
            };
        };
        self.point_at(hit, position, player);
        let Some((hit, screen)) = hit.and_then(|hit| Some((hit, self.screen_of(hit)?))) else {
            return self.route_press(button.into(), player);
        };
        // A disabled control swallows the press, rather than hand it to a control around it.
        if self.control_at(hit).is_some_and(|control| !self.tree.is_usable(control)) {
            return Owner::Ui;
        }
        let event = Event::PointerDown(Pointer { position, button: Some(button) });
        let holder =
            self.tree.bubble(hit, event, player, |node| node.is_control() && button == MouseButton::Left);
        self.tree.apply_deferred();
        if let Some(widget) = holder {
            self.mouse.grip = Some(Grip { widget, button, player });
            self.tree.set_state(widget, State::PRESSED, button == MouseButton::Left);
        }
        self.deliver_messages(screen);
        match holder {
            // It may be bound to an action, as the right button often is to Cancel.
            None if button != MouseButton::Left => match self.route_press(button.into(), player) {
                Owner::Game => Owner::Ui,
                owner => owner,
            },
            _ => Owner::Ui,
        }
    }

    pub(super) fn pointer_up(&mut self, button: MouseButton, player: PlayerId) {
        let Some(Grip { widget, .. }) = self.mouse.grip.take_if(|grip| grip.button == button) else { return };
        let is_over = self.hit(player).is_some_and(|hit| self.tree.is_within(hit, widget));
        let position = self.mouse.position.unwrap_or_default();
        self.tree.set_state(widget, State::PRESSED, false);
        self.dispatch(widget, Event::PointerUp(Pointer { position, button: Some(button) }), player);
        if is_over
            && button == MouseButton::Left
            && self.tree.nodes.get(widget).is_some_and(|it| it.is_control())
        {
            self.dispatch(widget, Event::Click, player);
        }
    }

    pub(super) fn pointer_left(&mut self) {
        // During a drag the window goes on getting the pointer's moves.
        if self.mouse.grip.is_none() {
            self.mouse.position = None;
            self.hover(None);
        }
    }

    pub(super) fn wheel(&mut self, delta: WheelDelta, player: PlayerId) -> Owner {
        let hit = self.hit(player);
        if let Some(hit) = hit.filter(|_| !self.away) {
            let units = match delta {
                WheelDelta::Lines(lines) => lines * WHEEL_STEP,
                WheelDelta::Pixels(pixels) => pixels / self.tree.roots[self.tree.nodes[hit].sheet].scale,
            };
            self.dispatch(hit, Event::Wheel(units.map(tame)), player);
        }
        self.owner_over(hit, player)
    }

    /// Ends the pointer's press, with no click, and its hover, if their widgets are `chosen`.
    pub(super) fn release_pointer(&mut self, chosen: impl Fn(&Self, WidgetId) -> bool) {
        if self.mouse.hovered.is_some_and(|hovered| chosen(self, hovered)) {
            self.hover(None);
        }
        if let Some(Grip { widget, player, .. }) = self.mouse.grip.filter(|grip| chosen(self, grip.widget)) {
            self.mouse.grip = None;
            self.tree.set_state(widget, State::PRESSED, false);
            self.dispatch(widget, Event::PointerCancelled, player);
        }
    }

    pub(super) fn hover(&mut self, widget: Option<WidgetId>) {
        let old = std::mem::replace(&mut self.mouse.hovered, widget);
        if old != widget {
            old.into_iter().for_each(|old| self.tree.set_state(old, State::HOVERED, false));
            widget.into_iter().for_each(|new| self.tree.set_state(new, State::HOVERED, true));
        }
    }

    /// Hovers what the pointer is over, and lets the active screen select it.
    fn point_at(&mut self, hit: Option<WidgetId>, position: Vec2, player: PlayerId) {
        let control = hit.and_then(|hit| self.control_at(hit));
        self.hover(control.or(hit).filter(|&id| self.tree.is_usable(id)));
        if let Some(screen) = self.active_id(player).filter(|_| self.cursor_mode() != CursorMode::Captured) {
            let position = self.to_screen_units(screen, position);
            self.select(screen, player, |mode, cx| mode.observe_pointer(cx, position, control));
        }
    }

    fn to_screen_units(&self, screen: ScreenId, position: Vec2) -> Vec2 {
        self.tree.roots[self.tree.nodes[screen.0].sheet].transform().inverse().transform_point2(position)
    }

    fn control_at(&self, hit: WidgetId) -> Option<WidgetId> {
        self.tree.ancestry(hit).find(|&id| self.tree.nodes[id].is_control())
    }

    fn owner_over(&self, hit: Option<WidgetId>, player: PlayerId) -> Owner {
        if hit.is_some() { Owner::Ui } else { self.unclaimed(player) }
    }

    pub fn under_mouse(&self) -> Option<WidgetId> {
        self.hit(self.desk_player())
    }

    /// The widget under the pointer, among the screens that take this player's input.
    fn hit(&self, player: PlayerId) -> Option<WidgetId> {
        let position = self.mouse.position.filter(|_| self.cursor_mode() != CursorMode::Captured)?;
        self.tree.display.order.iter().rev().find_map(|&sheet| {
            let screen = self.screens.iter().find(|screen| screen.sheet == sheet)?;
            self.takes_input(screen, player).then(|| hit_test(&self.tree, sheet, position))?
        })
    }
}
