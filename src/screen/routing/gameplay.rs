//! The game's own actions, from the input that the UI has left to it.

use glam::Vec2;
use smallvec::SmallVec;

use crate::{
    input::{Action, ButtonState, PlayerId, Stick},
    screen::{Player, Subsystem},
    tree::{Message, Retention},
};

/// A player has pressed or let go of a gameplay action, in input that was the game's. Drain it with
/// [`Ui::drain_messages`](crate::Ui::drain_messages). A press that is not drained within a second expires, with its
/// release. The release of a press that the game has drained waits for as long as it takes.
///
/// A release follows each press, by the next update if a menu opens, input is suspended or the pad is unplugged.
///
/// ```
/// # use proscenium::{ActionEvent, prelude::*, testing::Harness};
/// const FIRE: Action = Action::gameplay("Fire");
///
/// let mut game = Harness::new(800, 600);
/// game.ui.bind(FIRE, Key::Space);
/// game.press(Key::Space);
/// assert_eq!(game.ui.drain::<ActionEvent>().filter(|it| it.is_press_of(FIRE)).count(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActionEvent {
    /// One that was made with [`Action::gameplay`]. Menu comes as a notice instead.
    pub action: Action,
    /// With several of its inputs down, it is pressed by the first and released by the last.
    pub state: ButtonState,
}

impl ActionEvent {
    /// Whether this action has gone down.
    pub fn is_press_of(self, action: Action) -> bool {
        self.action == action && self.state == ButtonState::Pressed
    }
}

/// A gameplay action that the game has been told is down.
pub(crate) struct HeldAction {
    action: Action,
    /// How often the game had drained `ActionEvent`s when the press was sent.
    drains_at_press: u64,
}

/// The game's share of their input.
impl Player<'_> {
    /// Whether they hold a gameplay action down, by a press that the UI left to the game. A stick counts as pushed one way
    /// at a time, so walking wants [`stick`](Self::stick).
    pub fn is_holding(&self, action: Action) -> bool {
        self.subsystem.held_actions(self.id).any(|held| held == action)
    }

    /// How far they push a stick, from −1 to 1 with right and up positive, and with no dead zone. It is 0 unless
    /// gameplay is allowed.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        let pads = self.subsystem.devices.pads.iter().filter(|_| self.gameplay_allowed());
        let theirs = pads.filter(|pad| self.subsystem.pad_player(pad.id) == Some(self.id));
        theirs
            .map(|pad| pad.axes.tilt(stick) * Vec2::new(1.0, -1.0))
            .sum::<Vec2>()
            .clamp(Vec2::NEG_ONE, Vec2::ONE)
    }
}

impl Subsystem {
    fn held_actions(&self, player: PlayerId) -> impl Iterator<Item = Action> {
        let actions = self.state(player).into_iter().flat_map(move |state| {
            let pads = self.devices.pads.iter().filter(move |pad| self.pad_player(pad.id) == Some(player));
            let pushes = pads.flat_map(|pad| pad.axes.pushes_for_game());
            let pushed = pushes.flat_map(|push| state.bindings.actions(push));
            let pressed = self.presses.held_for_game(player, &state.bindings);
            pressed.chain(pushed).chain(state.performed.iter().copied())
        });
        // Menu has a notice of its own.
        actions.filter(move |&it| it.is_gameplay() && it != Action::MENU && !self.is_suspended(player))
    }

    /// Holds an action down, or lets it go, with no input behind it.
    pub(super) fn hold_for_game(&mut self, player: PlayerId, action: Action, is_down: bool) {
        if let Some(state) = self.state_mut(player) {
            state.performed.retain(|&held| held != action);
            state.performed.extend(is_down.then_some(action));
        }
        self.report_gameplay();
    }

    /// Tells the game of each action that has gone down or come up since the last time.
    pub fn report_gameplay(&mut self) {
        for index in 0..self.players.len() {
            let (player, mut now) = (self.players[index].id, SmallVec::<[Action; 4]>::new());
            for action in self.held_actions(player) {
                if !now.contains(&action) {
                    now.push(action);
                }
            }
            let (playing, drains) =
                (&mut self.players[index].playing, self.messages.drain_count::<ActionEvent>());
            let mut send = |action, state, retention| {
                self.messages.send(Message::new(ActionEvent { action, state }, player, None), retention);
            };
            for released in playing.iter().filter(|held| !now.contains(&held.action)) {
                let is_press_drained = released.drains_at_press != drains;
                let retention = if is_press_drained { Retention::Lasting } else { Retention::Momentary };
                send(released.action, ButtonState::Released, retention);
            }
            playing.retain(|held| now.contains(&held.action));
            for action in now {
                if playing.iter().all(|held| held.action != action) {
                    playing.push(HeldAction { action, drains_at_press: drains });
                    send(action, ButtonState::Pressed, Retention::Momentary);
                }
            }
        }
    }
}
