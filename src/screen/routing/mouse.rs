//! The mouse's moves, buttons and wheel.

use glam::Vec2;

use super::{
    pointer::MOUSE,
    presses::{Owner, PressId},
};
use crate::{
    geometry::tame,
    input::{InputMethod, MouseButton, PlayerId, Response, WheelDelta},
    screen::{Notice, Subsystem},
    tree::{Event, WidgetId},
};

/// How fast the mouse's travel is forgotten, in 1/s.
const TRAVEL_FADE: f32 = 4.0;

impl Subsystem {
    pub(super) fn mouse_entered(&mut self, position: Vec2, player: PlayerId) -> Owner {
        let mouse = &mut self.pointers.all[MOUSE];
        (mouse.position, mouse.player) = (position.is_finite().then_some(position), player);
        self.unclaimed(player)
    }

    pub(super) fn mouse_moved(&mut self, position: Vec2, player: PlayerId) -> Owner {
        let mouse = &mut self.pointers.all[MOUSE];
        let before = mouse.position;
        (mouse.position, mouse.player) = (position.is_finite().then_some(position).or(before), player);
        let (has_moved, moved) =
            (mouse.position != before, mouse.position.zip(before).map_or(Vec2::ZERO, |(to, from)| to - from));
        self.note_travel(moved, player);
        self.tree.origin.modifiers = self.presses.modifiers(player);

        if self.pointers.all[MOUSE].grip.is_some() {
            self.move_grip(MOUSE, moved);
            return Owner::Ui;
        }
        if self.presses.game_holds_mouse() {
            return Owner::Game;
        }
        let hit = self.hit(MOUSE);
        if has_moved {
            self.pointers.is_mouse_in_use = true;
            if self.active(player).is_none_or(|screen| screen.config.selects_on_hover) {
                self.point_at(MOUSE, hit);
            } else {
                self.hover(MOUSE, hit.map(|hit| self.control_at(hit).unwrap_or(hit)));
            }
            let event = Event::PointerMoved(self.pointers.all[MOUSE].event(moved, None));
            hit.and_then(|hit| self.dispatch(hit, event, player));
        }
        self.owner_over(hit, player)
    }

    pub(super) fn mouse_motion(&mut self, by: Vec2, player: PlayerId) -> Owner {
        self.note_travel(by, player);
        self.unclaimed(player)
    }

    pub(super) fn mouse_down(&mut self, button: MouseButton, player: PlayerId) -> Response {
        let press = PressId::desk(button);
        // Mice do not auto-repeat, so the release of any earlier press was lost.
        let was_the_games = self.presses.owner(press) == Some(Owner::Game);
        self.end_press(press);
        let position = self.pointers.all[MOUSE].position;
        self.set_away(
            self.window.area.is_some() && position.is_some_and(|at| !self.window.area().contains(at)),
        );
        self.note_method(player, InputMethod::MouseAndKeyboard);
        self.pointers.all[MOUSE].player = player;
        self.tree.origin.modifiers = self.presses.modifiers(player);

        let owner = match self.hit(MOUSE) {
            _ if self.pointers.all[MOUSE].grip.is_some() => Owner::Ui,
            _ if self.capture(player).is_some() => self.route_press(press, player),
            hit => {
                if hit.is_none() {
                    self.end_typing(player);
                }
                self.point_at(MOUSE, hit);
                match hit {
                    _ if button == MouseButton::Left && self.click_selection(MOUSE, hit) => Owner::Ui,
                    Some(hit) if self.press_widget(MOUSE, hit, button) => Owner::Ui,
                    // It may be bound to an action, as the right button often is to Cancel.
                    Some(_) => Some(self.route_press(press, player))
                        .filter(|it| *it != Owner::Game)
                        .unwrap_or(Owner::Ui),
                    None => self.route_press(press, player),
                }
            }
        };
        if was_the_games && owner != Owner::Game {
            self.notify(Notice::LetGo(press.input), player);
        }
        self.begin_press(press, player, owner)
    }

    pub(super) fn mouse_up(&mut self, button: MouseButton) -> Response {
        self.release_grip(MOUSE, button);
        self.end_press(PressId::desk(button))
    }

    pub(super) fn mouse_left(&mut self) {
        // During a drag the window goes on getting the pointer's moves.
        if self.pointers.all[MOUSE].grip.is_none() {
            self.pointers.all[MOUSE].position = None;
            self.hover(MOUSE, None);
        }
    }

    pub(super) fn wheel(&mut self, delta: WheelDelta, player: PlayerId) -> Owner {
        self.note_method(player, InputMethod::MouseAndKeyboard);
        self.pointers.all[MOUSE].player = player;
        self.tree.origin.modifiers = self.presses.modifiers(player);
        self.pointers.is_mouse_in_use = true;
        let hit = self.hit(MOUSE);
        if let Some(hit) = hit {
            let units = match delta {
                WheelDelta::Lines(lines) => lines * self.settings.wheel_step,
                WheelDelta::Pixels(pixels) => pixels / self.tree.roots[self.tree.nodes[hit].root].scale,
            };
            self.dispatch(hit, Event::Wheel(units.map(tame)), player);
        }
        self.owner_over(hit, player)
    }

    pub fn release_mouse(&mut self) {
        self.release_pointer(MOUSE, &|_, _, _| true);
    }

    pub fn under_mouse(&self) -> Option<WidgetId> {
        self.hit(MOUSE)
    }

    pub fn fade_mouse_travel(&mut self, seconds: f32) {
        self.pointers.mouse_travel *= (1.0 - TRAVEL_FADE * seconds).max(0.0);
        if self.pointers.mouse_travel.length_squared() < 1e-6 {
            self.pointers.mouse_travel = Vec2::ZERO;
        }
    }

    fn note_travel(&mut self, by: Vec2, player: PlayerId) {
        self.pointers.mouse_travel += by.map(tame);
        if self.pointers.mouse_travel.length() > self.settings.drag_threshold * self.scale(player) {
            self.pointers.mouse_travel = Vec2::ZERO;
            if !self.away {
                self.note_method(player, InputMethod::MouseAndKeyboard);
            }
        }
    }

    fn owner_over(&self, hit: Option<WidgetId>, player: PlayerId) -> Owner {
        if hit.is_some() { Owner::Ui } else { self.unclaimed(player) }
    }
}
