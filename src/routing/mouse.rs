//! The mouse's moves, buttons, wheel and cursor.

use glam::Vec2;

use super::{
    Command, InputRouter, Outcome, Owner, PressId, RoutingCx, RoutingView, crosshair,
    keys::FreshPress,
    pointer::{MOUSE, control_at},
    surfaces,
};
use crate::{
    geometry::Direction,
    geometry::sanitize,
    input::{Action, Chord, Input, Perform},
    input::{InputMethod, MouseButton, PlayerId, Response, WheelDelta},
    screens::MouseCapture,
    tree::{Event, EventOrigin, WidgetId},
};

/// How fast the mouse's travel is forgotten, in 1/s.
const TRAVEL_FADE: f32 = 4.0;

/// How far a touchpad moves for one press of what is bound to the wheel.
const PIXELS_TO_A_NOTCH: f32 = 60.0;
/// The most presses that one event of the wheel makes.
const MOST_NOTCHES: f32 = 16.0;

/// What the window does with the mouse's cursor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CursorMode {
    /// It is invisible over the window.
    #[default]
    Hidden,
    /// It is invisible and held in the window, for mouse-look. It hovers and clicks nothing.
    Captured,
    /// It shows.
    Shown,
}

impl InputRouter {
    pub(super) fn mouse_entered(&mut self, cx: &mut RoutingCx, position: Vec2, player: PlayerId) -> Owner {
        let mouse = &mut self.pointers.all[MOUSE];
        mouse.position = position.is_finite().then_some(position);
        mouse.player = player;
        cx.view().unclaimed(player)
    }

    pub(super) fn mouse_left(&mut self, cx: &mut RoutingCx) {
        // During a drag the window goes on getting the pointer's moves.
        if self.pointers.all[MOUSE].capture.is_none() {
            self.pointers.all[MOUSE].position = None;
            self.hover(cx, MOUSE, None);
        }
    }

    pub(super) fn mouse_moved(&mut self, cx: &mut RoutingCx, position: Vec2, player: PlayerId) -> Owner {
        let mouse = &mut self.pointers.all[MOUSE];
        let before = mouse.position;
        if position.is_finite() {
            mouse.position = Some(position);
        }
        mouse.player = player;
        let has_moved = mouse.position != before;
        let moved = mouse.position.zip(before).map_or(Vec2::ZERO, |(to, from)| to - from);
        self.note_travel(cx, moved, player);
        cx.input.modifiers = self.presses.modifiers(player);
        let moved = surfaces::aim(self, cx.view(), MOUSE, moved);
        if self.pointers.all[MOUSE].capture.is_some() {
            self.move_captured(cx, MOUSE, moved);
            return Owner::Ui;
        }
        if self.presses.game_holds_mouse() {
            return Owner::Game;
        }
        let hit = self.under_mouse(cx.view());
        if has_moved {
            self.pointers.is_mouse_in_use = true;
            if cx.screens.active(player).is_none_or(|screen| screen.config.selects_on_hover) {
                self.point_at(cx, MOUSE, hit);
            } else {
                let hovered = hit.map(|hit| control_at(cx.tree, hit).unwrap_or(hit));
                self.hover(cx, MOUSE, hovered);
            }
            if let Some(hit) = hit {
                cx.dispatch(hit, Event::PointerMoved(self.pointers.all[MOUSE].event(moved, None)), player);
            }
        }
        if hit.is_some() { Owner::Ui } else { cx.view().unclaimed(player) }
    }

    /// Raw motion, which is for mouse-look and has no position.
    pub(super) fn mouse_motion(&mut self, cx: &mut RoutingCx, by: Vec2, player: PlayerId) -> Owner {
        self.note_travel(cx, by, player);
        cx.view().unclaimed(player)
    }

    pub(super) fn mouse_down(
        &mut self,
        cx: &mut RoutingCx,
        button: MouseButton,
        player: PlayerId,
    ) -> Outcome<'static> {
        let mut press = FreshPress::new(PressId::keyboard_mouse(button), player);
        // Mice do not auto-repeat, so the release of any earlier press was lost.
        press.is_held_by_game = self.presses.owner(press.id) == Some(Owner::Game);
        self.end_press(cx, press.id);

        let window = cx.players.window();
        let position = self.pointers.all[MOUSE].position;
        let is_outside =
            window.area.is_some() && position.is_some_and(|position| !window.area().contains(position));
        self.set_away(cx, is_outside);
        self.note_use(cx, player);

        let owner = if self.pointers.all[MOUSE].capture.is_some() {
            Some(Owner::Ui)
        } else if (self.rebindings.action(player).is_some() && !self.is_on_way_out(cx.view(), button))
            || crosshair::for_mouse(self, cx.view()).is_some()
        {
            self.find_owner(cx, press)
        } else {
            let hit = self.under_mouse(cx.view());
            press.is_over_widget = hit.is_some();
            // A button that no widget takes may be bound to an action, as the right one often is to Cancel.
            if self.press_at(cx, MOUSE, hit, button) { Some(Owner::Ui) } else { self.find_owner(cx, press) }
        };
        self.begin_or_offer(cx, press, owner)
    }

    /// Whether this is a click on the action bar's way out of a rebinding, which must not be bound.
    fn is_on_way_out(&self, view: RoutingView, button: MouseButton) -> bool {
        let backs_out =
            |id| matches!(view.tree.nodes[id].widget.stands_for(), Some(Action::CANCEL | Action::MENU));
        button == MouseButton::Left
            && self.under_mouse(view).is_some_and(|hit| view.tree.ancestry(hit).any(backs_out))
    }

    /// Offers a button to the selection mode and to the widget under a pointer. Says whether either took it.
    pub(super) fn press_at(
        &mut self,
        cx: &mut RoutingCx,
        pointer: usize,
        hit: Option<WidgetId>,
        button: MouseButton,
    ) -> bool {
        let player = self.pointers.all[pointer].player;
        cx.input.count_press(player);
        if hit.is_none() {
            self.typing.end(cx, player);
        }
        if surfaces::dismiss_if_missed(cx, hit, player) {
            return true;
        }
        surfaces::aim(self, cx.view(), pointer, Vec2::ZERO);
        self.point_at(cx, pointer, hit);
        (button == MouseButton::Left && self.click_selection(cx, pointer, hit))
            || hit.is_some_and(|hit| self.press_widget(cx, pointer, hit, button))
    }

    pub(super) fn mouse_up(&mut self, cx: &mut RoutingCx, button: MouseButton) -> Response {
        self.release_captured(cx, MOUSE, button);
        self.end_press(cx, PressId::keyboard_mouse(button))
    }

    pub(super) fn wheel(&mut self, cx: &mut RoutingCx, delta: WheelDelta, player: PlayerId) -> Owner {
        self.note_use(cx, player);
        self.pointers.is_mouse_in_use = true;
        let pointer = &self.pointers.all[crosshair::for_mouse(self, cx.view()).unwrap_or(MOUSE)];
        let hit = self.hit(cx.view(), pointer).filter(|_| self.rebindings.action(player).is_none());
        let Some(hit) = hit else {
            let owner = if self.rebindings.action(player).is_some() {
                Owner::Ui
            } else {
                cx.view().unclaimed(player)
            };
            self.press_notches(cx, delta, player);
            return owner;
        };
        let units = match delta {
            WheelDelta::Lines(lines) => lines * cx.settings.wheel_step,
            WheelDelta::Pixels(pixels) => pixels / cx.tree.roots[cx.tree.nodes[hit].root].scale,
        };
        let origin = EventOrigin { is_continuous: matches!(delta, WheelDelta::Pixels(_)), ..cx.origin };
        let taker = cx.with_origin(origin, |cx| cx.dispatch(hit, Event::Wheel(units.map(sanitize)), player));
        // A list that has come to its end must not start to turn the tabs.
        let is_in_scroller = cx.tree.ancestry(hit).any(|id| cx.tree.nodes[id].max_scroll != Vec2::ZERO);
        if taker.is_none() && !is_in_scroller {
            self.press_notches(cx, delta, player);
        }
        Owner::Ui
    }

    /// Counts each whole notch of the wheel as a press, for a rebinding or for the actions that are bound to it.
    fn press_notches(&mut self, cx: &mut RoutingCx, delta: WheelDelta, player: PlayerId) {
        let turned = match delta {
            WheelDelta::Lines(lines) => lines,
            WheelDelta::Pixels(pixels) => pixels / PIXELS_TO_A_NOTCH,
        }
        .map(sanitize);
        let rest = &mut self.pointers.wheel_rest;
        *rest = Vec2::select((*rest * turned).cmplt(Vec2::ZERO), Vec2::ZERO, *rest) + turned;
        let notches = rest.trunc();
        *rest -= notches;
        for direction in Direction::ALL {
            // A positive turn moves the content down, which is a turn up.
            let count = (-notches.dot(direction.vector())).clamp(0.0, MOST_NOTCHES) as u32;
            let chord = Chord::new(self.presses.modifiers(player), Input::Wheel(direction));
            if count == 0 || cx.players.is_away() || self.rebindings.press(cx, chord, player) {
                continue;
            }
            let Some(actions) = cx.players.bindings(player).map(|bindings| bindings.actions(chord)) else {
                continue;
            };
            for _ in 0..count {
                cx.commands
                    .extend(actions.clone().map(|action| Command::Perform(Perform::Tap(action), player)));
            }
        }
    }

    /// The widget under the mouse, among the screens that take its player's input.
    pub fn under_mouse(&self, view: RoutingView) -> Option<WidgetId> {
        self.hit(view, &self.pointers.all[MOUSE])
    }

    /// Notes that a player has pressed a button of the mouse, or turned its wheel.
    fn note_use(&mut self, cx: &mut RoutingCx, player: PlayerId) {
        cx.players.set_method(player, InputMethod::MouseAndKeyboard);
        cx.input.modifiers = self.presses.modifiers(player);
        self.pointers.all[MOUSE].player = player;
    }

    /// Counts the mouse as used once it has come far enough not to have been nudged.
    fn note_travel(&mut self, cx: &mut RoutingCx, by: Vec2, player: PlayerId) {
        self.pointers.mouse_travel += by.map(sanitize);
        if self.pointers.mouse_travel.length() > cx.settings.drag_threshold * cx.players.scale(player) {
            self.pointers.mouse_travel = Vec2::ZERO;
            if !cx.players.is_away() {
                cx.players.set_method(player, InputMethod::MouseAndKeyboard);
            }
        }
    }

    pub fn fade_mouse_travel(&mut self, seconds: f32) {
        self.pointers.mouse_travel *= (1.0 - TRAVEL_FADE * seconds).max(0.0);
        if self.pointers.mouse_travel.length_squared() < 1e-6 {
            self.pointers.mouse_travel = Vec2::ZERO;
        }
    }

    pub fn set_game_cursor(&mut self, mode: CursorMode) {
        self.game_cursor = mode;
    }

    /// What the window should do with the mouse's cursor now.
    pub fn cursor_mode(&self, view: RoutingView) -> CursorMode {
        let Some(player) = view.players.mouse_player() else { return CursorMode::Shown };
        if view.players.is_away() || view.screens.blocks_gameplay(player) {
            return CursorMode::Shown;
        }
        match view.screens.top(player).map(|screen| screen.config.mouse_capture) {
            None => self.game_cursor,
            Some(MouseCapture::Always) => CursorMode::Captured,
            Some(MouseCapture::WhileButtonDown) if self.presses.game_holds_mouse() => CursorMode::Captured,
            Some(_) => CursorMode::Shown,
        }
    }
}
