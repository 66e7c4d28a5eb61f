//! The pre-processor: every raw event comes here first, and leaves with its owner known.

use super::presses::{Owner, PressId};
use crate::{
    input::{
        ButtonState, Cause, Chord, InputEvent, InputMethod, Key, Modifiers, PadInfo, PlayerId, Response,
    },
    screen::Subsystem,
    tree::Event,
};

impl Subsystem {
    pub fn handle(&mut self, event: &InputEvent) -> Response {
        // A screen that opened since the last update has no places and no focus yet. Raw motion needs neither.
        if !matches!(event, InputEvent::MouseMotion(_)) {
            self.settle();
        }
        self.tree.fresh_input.has_event = true;
        let cause = match *event {
            InputEvent::Key(..) | InputEvent::Text(_) | InputEvent::Composition(..) => Cause::Keyboard,
            InputEvent::Mouse(..) | InputEvent::PointerMoved(_) | InputEvent::Wheel(_) => Cause::Mouse,
            InputEvent::PadButton(pad, ..) | InputEvent::PadAxis(pad, ..) => Cause::Pad(pad),
            InputEvent::Touch(..) => Cause::Touch,
            InputEvent::Reader(_) => Cause::Reader,
            _ => Cause::Code,
        };
        self.caused_by(cause, |subsystem| {
            let response = subsystem.surviving_panics(|subsystem| {
                let response = subsystem.route(event);
                subsystem.perform_requests();
                response
            });
            subsystem.lend_devices();
            subsystem.report_gameplay();
            response
        })
    }

    /// Whose device an event comes from.
    pub fn player_of(&self, event: &InputEvent) -> Option<PlayerId> {
        match *event {
            InputEvent::Key(key, _) | InputEvent::KeyAlreadyDown(key) | InputEvent::KeyLegend(key, _) => {
                self.devices.desk_owner(key.into())
            }
            InputEvent::PadConnected(pad, _)
            | InputEvent::PadDisconnected(pad)
            | InputEvent::PadButton(pad, ..)
            | InputEvent::PadAxis(pad, ..) => self.pad_player(pad),
            InputEvent::Touch(finger, _, position) => self.finger_player(finger, position),
            InputEvent::Reader(ref request) => self.reading_player(request),
            _ => self.devices.desk(),
        }
    }

    /// The modifier keys that are held by the player whose device an event comes from.
    pub fn modifiers_for(&self, event: &InputEvent) -> Modifiers {
        self.player_of(event).map(|player| self.presses.modifiers(player)).unwrap_or_default()
    }

    /// The answer to input that `InputEvent` has no name for.
    #[cfg(any(feature = "winit", feature = "gamepad"))]
    pub fn unnamed_input(&self, player: Option<PlayerId>) -> Response {
        player.map_or(Response::CONSUMED, |player| self.unclaimed(player).response())
    }

    pub(super) fn caused_by<T>(&mut self, cause: Cause, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.tree.origin.cause, cause);
        let result = work(self);
        self.tree.origin.cause = outer;
        result
    }

    fn route(&mut self, event: &InputEvent) -> Response {
        if let InputEvent::PadButton(pad, ..) | InputEvent::PadAxis(pad, ..) = *event
            && self.devices.pad_mut(pad).is_none()
        {
            self.connect_pad(pad, PadInfo::default());
        }
        match (event.clone(), self.player_of(event)) {
            (InputEvent::WindowFocus(focused), _) => self.set_away(!focused),
            (InputEvent::PadConnected(pad, info), _) => self.connect_pad(pad, info),
            (InputEvent::PadDisconnected(pad), _) => self.disconnect_pad(pad),
            (InputEvent::PointerLeft, _) => self.mouse_left(),
            // Legends are saved, and would tell which letters a password has.
            (InputEvent::KeyLegend(..), _) if self.is_for_password(event) => return Response::CONSUMED,
            (InputEvent::KeyLegend(key, letter), _) => {
                self.players
                    .iter_mut()
                    .for_each(|player| self.publisher.stale |= player.bindings.learn_legend(key, letter));
                return Response::CONSUMED;
            }
            (InputEvent::PadButton(pad, button, state), _) => return self.pad_button(pad, button, state),
            (InputEvent::PadAxis(pad, axis, value), _) => return self.pad_axis(pad, axis, value),
            (InputEvent::Touch(finger, phase, position), _) => {
                return self.touch(finger, phase, position).response();
            }
            (InputEvent::Key(key, ButtonState::Released), _) => {
                self.text_is_spent = false;
                return self.end_press(PressId::desk(key));
            }
            (InputEvent::Mouse(button, ButtonState::Released), _) => return self.mouse_up(button),
            (InputEvent::Reader(request), player) => {
                player.and_then(|player| self.assist(&request, player));
                return Response::CONSUMED;
            }
            (_, None) => {}
            (InputEvent::Key(key, _), Some(player)) => return self.key_down(key, player),
            (InputEvent::Modifiers(modifiers), Some(player)) => {
                self.presses.report_modifiers(modifiers, player)
            }
            (InputEvent::Text(text), Some(player)) => return self.type_text(Event::Text(&text), player),
            (InputEvent::Composition(text, caret), Some(player)) => {
                return self.type_text(Event::Composition(&text, caret.map(|it| (it.start, it.end))), player);
            }
            (InputEvent::KeyAlreadyDown(key), Some(player)) => {
                if self.presses.owner(PressId::desk(key)).is_none_or(|owner| owner == Owner::Forgotten) {
                    self.presses.begin(PressId::desk(key), player, Owner::Ui, None);
                }
                return Response::CONSUMED;
            }
            (InputEvent::Mouse(button, _), Some(player)) => return self.mouse_down(button, player),
            (InputEvent::PointerMoved(position), Some(player)) => {
                return self.mouse_moved(position, player).response();
            }
            (InputEvent::PointerEntered(position), Some(player)) => {
                return self.mouse_entered(position, player).response();
            }
            (InputEvent::Wheel(delta), Some(player)) => return self.wheel(delta, player).response(),
            (InputEvent::MouseMotion(by), Some(player)) => return self.mouse_motion(by, player).response(),
        }
        Response::IGNORED
    }

    pub(super) fn set_away(&mut self, away: bool) {
        self.away = away;
        if away {
            self.forget_presses();
        }
    }

    fn key_down(&mut self, key: Key, player: PlayerId) -> Response {
        let press = PressId::desk(key);
        if let Some(owner) = self.presses.owner(press).filter(|owner| *owner != Owner::Forgotten) {
            // The system's auto-repeat. Only typing has it: directions repeat on our own clock.
            let typed_in = self.typed_in(player).filter(|&widget| owner == Owner::Listener(widget));
            self.text_is_spent = typed_in.is_none();
            self.tree.origin.modifiers = self.presses.modifiers(player);
            typed_in.and_then(|widget| {
                self.dispatch(widget, Event::Input(key.into(), ButtonState::Pressed), player)
            });
            return owner.response();
        }
        self.note_method(player, InputMethod::MouseAndKeyboard);
        let chord = Chord::new(self.presses.modifiers(player), key);
        let typed_in = self.typed_in(player);
        let owner = if self.settings.release_chord.is_some_and(|release| release.accepts(chord)) {
            self.set_away(!self.away);
            Owner::Ui
        } else {
            self.route_press(press, player)
        };
        self.text_is_spent = typed_in.is_none_or(|widget| owner != Owner::Listener(widget));
        self.begin_press(press, player, owner)
    }
}
