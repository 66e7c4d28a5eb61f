//! The way from a raw event to the widget, screen or game that gets it.
//!
//! The router gives events to widgets and selection modes itself. Whatever would reach a screen's controller or the game
//! comes back as a [`Command`].

pub(crate) mod assist;
mod bindings;
mod context;
pub(crate) mod crosshair;
pub(crate) mod drags;
mod gameplay;
mod gestures;
mod keys;
mod mouse;
pub(crate) mod overlays;
mod pads;
mod pointer;
mod pointer_capture;
mod presses;
mod prompts;
mod rebinding;
mod release;
pub(crate) mod stick_pointer;
mod sticks;
pub(crate) mod surfaces;
mod touch;
mod typing;

use std::time::Duration;

pub(crate) use bindings::{ActionBindings, Rank};
pub(crate) use context::{Command, RoutingCx, RoutingView};
pub use crosshair::Crosshair;
pub use gameplay::ActionEvent;
pub(crate) use keys::{ActionOffer, DueRepeats};
pub use mouse::CursorMode;
pub(crate) use presses::{Owner, PressId};
pub(crate) use prompts::Prompts;
pub(crate) use rebinding::{Conflict, RebindTarget};
pub use typing::TextInput;

use crate::{
    input::{Action, ButtonState, InputEvent, Modifiers, PlayerId, Response},
    tree::Event,
};

/// Decides who gets each event, and keeps each press with its owner until the release.
#[derive(Default)]
pub(crate) struct InputRouter {
    presses: presses::Presses,
    repeats: keys::Repeats,
    pointers: pointer::Pointers,
    sticks: sticks::Sticks,
    bindings: ActionBindings,
    rebindings: rebinding::Rebindings,
    typing: typing::TextRouter,
    gameplay: gameplay::GameplayActions,
    prompts: Prompts,
    /// What the mouse's cursor does while no screen is active.
    game_cursor: CursorMode,
}

/// How far the router has got with an event before its commands are applied.
pub(crate) enum Outcome<'e> {
    /// The answer to the host is known.
    Known(Response),
    /// The answer depends on who takes the actions of this press.
    Offered(PressId),
    /// A stick or trigger has moved, and may have pressed a button whose actions are being offered.
    Axis(pads::AxisMove),
    /// A screen reader's request goes to its widget once that has focus.
    Assist(assist::PendingAssist<'e>),
}

impl From<Response> for Outcome<'_> {
    fn from(response: Response) -> Self {
        Self::Known(response)
    }
}

impl From<Owner> for Outcome<'_> {
    fn from(owner: Owner) -> Self {
        Self::Known(owner.response())
    }
}

impl InputRouter {
    /// Routes one event. Apply the commands, and then ask [`respond`](Self::respond) for the answer to the host.
    pub fn route<'e>(&mut self, cx: &mut RoutingCx, event: &'e InputEvent) -> Outcome<'e> {
        cx.input.fresh.has_event = true;
        match *event {
            InputEvent::WindowFocus(is_focused) => self.set_away(cx, !is_focused),
            InputEvent::PadConnected(pad, info) => self.connect_pad(cx, pad, info),
            InputEvent::PadDisconnected(pad) => self.disconnect_pad(cx, pad),
            InputEvent::PadButton(pad, button, state) => return self.pad_button(cx, pad, button, state),
            InputEvent::PadAxis(pad, axis, value) => return self.pad_axis(cx, pad, axis, value),
            InputEvent::PointerLeft => self.mouse_left(cx),
            InputEvent::Mouse(button, ButtonState::Released) => return self.mouse_up(cx, button).into(),
            InputEvent::Touch(finger, phase, position) => {
                return self.touch(cx, finger, phase, position).into();
            }
            InputEvent::Key(key, ButtonState::Released) => return self.key_up(cx, key).into(),
            InputEvent::KeyLegend(key, letter) => {
                // Legends are saved, and would tell which letters a password has.
                if !self.is_for_password(cx.view(), event) {
                    cx.players.learn_legend(key, letter);
                }
                return Response::CONSUMED.into();
            }
            InputEvent::Reader(ref request) => {
                return assist::begin(cx, &self.rebindings, request)
                    .map_or(Response::CONSUMED.into(), Outcome::Assist);
            }
            _ => {
                if let Some(player) = self.player_of(cx.view(), event) {
                    return self.route_for_player(cx, event, player);
                }
            }
        }
        Response::IGNORED.into()
    }

    /// Routes the events of the keyboard and mouse that mean nothing while those are nobody's.
    fn route_for_player(
        &mut self,
        cx: &mut RoutingCx,
        event: &InputEvent,
        player: PlayerId,
    ) -> Outcome<'static> {
        match *event {
            InputEvent::Key(key, _) => self.key_down(cx, key, player),
            InputEvent::KeyAlreadyDown(key) => self.key_already_down(key, player).into(),
            InputEvent::Modifiers(modifiers) => {
                self.presses.report_modifiers(modifiers, player);
                Response::IGNORED.into()
            }
            InputEvent::Text(ref text) => self.typing.send(cx, Event::Text(text), player).into(),
            InputEvent::Composition(ref text, ref caret) => {
                let caret = caret.as_ref().map(|caret| (caret.start, caret.end));
                self.typing.send(cx, Event::Composition(text, caret), player).into()
            }
            InputEvent::Mouse(button, _) => self.mouse_down(cx, button, player),
            InputEvent::PointerMoved(position) => self.mouse_moved(cx, position, player).into(),
            InputEvent::PointerEntered(position) => self.mouse_entered(cx, position, player).into(),
            InputEvent::Wheel(delta) => self.wheel(cx, delta, player).into(),
            InputEvent::MouseMotion(by) => self.mouse_motion(cx, by, player).into(),
            _ => Response::IGNORED.into(),
        }
    }

    /// Finishes an event whose commands have been applied, and says whether the game may have it.
    pub fn respond(&mut self, cx: &mut RoutingCx, outcome: Outcome) -> Response {
        match outcome {
            Outcome::Known(response) => response,
            Outcome::Offered(press) => self.presses.owner(press).unwrap_or(Owner::Ui).response(),
            Outcome::Axis(moved) => self.finish_axis(cx, moved),
            Outcome::Assist(pending) => {
                assist::finish(cx, pending);
                Response::CONSUMED
            }
        }
    }

    /// Lets time pass for what a player holds: bindings, a rebinding, the sticks, a resting press and a drag at an edge.
    pub fn advance(&mut self, cx: &mut RoutingCx, dt: Duration, player: PlayerId) {
        let seconds = dt.as_secs_f32();
        self.bindings.advance_holds(cx, seconds, player);
        self.rebindings.advance(cx, dt, player);
        stick_pointer::advance(self, cx, seconds, player);
        for pointer in self.pointers.advance_long_presses(cx, dt, player) {
            self.release_pointer(cx, pointer, &|_, _, _| true);
        }
        if self.sticks_are_heard(cx.view(), player) {
            let under_cursor = stick_pointer::widget_under(self, cx.view(), player);
            self.sticks.scroll(cx, under_cursor, seconds, player);
        }
        if let Some(pointer) = self.drag_pointer(cx.view(), player) {
            drags::scroll_at_edge(cx, pointer, seconds, player);
        }
    }

    /// Whether something that a player holds needs every frame.
    pub fn needs_frames(&self, view: RoutingView, player: PlayerId) -> bool {
        self.repeats.contains_key(&player)
            || self.rebindings.action(player).is_some()
            || self.bindings.holds(player).next().is_some()
            || self.is_stick_scrolling(view, player)
            || drags::is_by_pointer(view, player)
            || stick_pointer::is_moving(self, view, player)
            || self.pointers.awaits_long_press(player)
    }
}

/// Questions.
impl InputRouter {
    /// Whose device an event comes from.
    pub fn player_of(&self, view: RoutingView, event: &InputEvent) -> Option<PlayerId> {
        match *event {
            InputEvent::Key(key, _) | InputEvent::KeyAlreadyDown(key) | InputEvent::KeyLegend(key, _) => {
                view.players.key_player(key.into())
            }
            InputEvent::PadConnected(pad, _)
            | InputEvent::PadDisconnected(pad)
            | InputEvent::PadButton(pad, ..)
            | InputEvent::PadAxis(pad, ..) => view.players.pad_player(pad),
            InputEvent::Touch(finger, _, position) => self.finger_player(view, finger, position),
            InputEvent::Reader(ref request) => assist::reading_player(view, request),
            _ => view.players.mouse_player(),
        }
    }

    /// The modifier keys that are held by the player whose device an event comes from.
    pub fn modifiers_for(&self, view: RoutingView, event: &InputEvent) -> Modifiers {
        self.player_of(view, event).map(|player| self.presses.modifiers(player)).unwrap_or_default()
    }

    /// Whether the player whose device an event comes from is typing a password.
    pub fn is_for_password(&self, view: RoutingView, event: &InputEvent) -> bool {
        self.player_of(view, event).is_some_and(|player| typing::is_secret(view, player))
    }

    /// What a player's right stick would scroll.
    #[cfg(feature = "render")]
    pub fn right_stick_target(&self, view: RoutingView, player: PlayerId) -> Option<crate::tree::WidgetId> {
        sticks::scroll_target(view, player)
    }

    /// Whether a player holds a gameplay action down, by input that was left to the game.
    pub fn is_held_for_game(&self, view: RoutingView, action: Action, player: PlayerId) -> bool {
        self.gameplay.held(view.players, &self.presses, player).any(|held| held == action)
    }
}

/// The parts that keep state of their own.
impl InputRouter {
    pub fn bindings(&self) -> &ActionBindings {
        &self.bindings
    }

    pub fn bindings_mut(&mut self) -> &mut ActionBindings {
        &mut self.bindings
    }

    pub fn rebindings(&self) -> &rebinding::Rebindings {
        &self.rebindings
    }

    pub fn rebindings_mut(&mut self) -> &mut rebinding::Rebindings {
        &mut self.rebindings
    }

    pub fn prompts_mut(&mut self) -> &mut Prompts {
        &mut self.prompts
    }

    pub fn typing_mut(&mut self) -> &mut typing::TextRouter {
        &mut self.typing
    }

    pub fn gameplay_mut(&mut self) -> &mut gameplay::GameplayActions {
        &mut self.gameplay
    }
}
