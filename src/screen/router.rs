//! The pre-processor: every raw event comes here first, and leaves with its owner known.

use super::{OpenScreen, Subsystem, presses::Owner};
use crate::input::{ButtonState, Input, InputEvent, PlayerId, Response};

impl Subsystem {
    pub fn handle(&mut self, event: &InputEvent) -> Response {
        let player = self.desk_player();
        if let InputEvent::MouseMotion(_) = event {
            return if self.away { Response::CONSUMED } else { self.unclaimed(player).response() };
        }
        // A screen that opened since the last update has no places and no focus yet.
        self.settle();
        match *event {
            InputEvent::Key(key, ButtonState::Pressed) => self.key_down(key.into(), player),
            InputEvent::Key(key, ButtonState::Released) => self.end_press(key.into()),
            InputEvent::KeyAlreadyDown(key) => {
                if self.presses.owner(key.into()).is_none_or(|owner| owner == Owner::Forgotten) {
                    self.presses.begin(key.into(), player, Owner::Ui);
                }
                Response::CONSUMED
            }
            InputEvent::Mouse(button, ButtonState::Pressed) => {
                // Mice do not auto-repeat, so the release of any earlier press was lost.
                self.end_press(button.into());
                self.away = false;
                let owner = self.pointer_down(button, player);
                self.begin_press(button.into(), player, owner)
            }
            InputEvent::Mouse(button, ButtonState::Released) => {
                self.pointer_up(button, player);
                self.end_press(button.into())
            }
            InputEvent::PointerMoved(position) => self.pointer_moved(position, player).response(),
            InputEvent::PointerEntered(position) => {
                self.mouse.position = position.is_finite().then_some(position);
                self.unclaimed(player).response()
            }
            InputEvent::PointerLeft => {
                self.pointer_left();
                Response::IGNORED
            }
            InputEvent::Wheel(delta) => self.wheel(delta, player).response(),
            InputEvent::WindowFocus(focused) => {
                self.away = !focused;
                if self.away {
                    self.forget_presses();
                }
                Response::IGNORED
            }
            InputEvent::MouseMotion(_) => Response::IGNORED,
        }
    }

    /// The answer to a press of a key or button that `Input` has no name for.
    #[cfg(feature = "winit")]
    pub fn unnamed_press(&self) -> Response {
        self.unclaimed(self.desk_player()).response()
    }

    fn key_down(&mut self, input: Input, player: PlayerId) -> Response {
        match self.presses.owner(input) {
            None | Some(Owner::Forgotten) => {
                let owner = if self.away { Owner::Ui } else { self.route_press(input, player) };
                self.begin_press(input, player, owner)
            }
            // The system's auto-repeat. Directions repeat on our own clock, and nothing else does.
            Some(owner) => owner.response(),
        }
    }

    fn begin_press(&mut self, input: Input, player: PlayerId, owner: Owner) -> Response {
        self.presses.begin(input, player, owner);
        // The press may have closed or covered the very widget that holds it.
        self.release_unusable_widgets();
        owner.response()
    }

    /// The owner of input that no widget or screen took.
    pub(super) fn unclaimed(&self, player: PlayerId) -> Owner {
        if self.gameplay_allowed(player) { Owner::Game } else { Owner::Ui }
    }

    /// Whether a screen is a player's active one, or a passive one while the game is being played.
    pub(super) fn takes_input(&self, screen: &OpenScreen, player: PlayerId) -> bool {
        if screen.config.is_interactive(screen.layer) {
            self.active_id(player) == Some(screen.id)
        } else {
            screen.player == player && !screen.life.closing && self.gameplay_allowed(player)
        }
    }
}
