//! The game's own actions, from the input that the UI has left to it.

use glam::Vec2;
use smallvec::SmallVec;

use crate::{
    input::{Action, ButtonState, Chord, PlayerId, Stick},
    screen::{Player, Subsystem},
};

/// A player has pressed or let go of a gameplay action, in input that was the game's. Drain it with
/// [`Ui::drain_messages`](crate::Ui::drain_messages). Like a [`Notice`](crate::Notice), it expires.
///
/// A release follows each press, at once if a menu opens, the window loses focus or the pad is unplugged.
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
    /// One that was made with [`Action::gameplay`].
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

/// The game's share of their input.
impl Player<'_> {
    /// Whether they hold a gameplay action down, by a press that the UI left to the game. A stick counts as pushed one way
    /// at a time, so walking wants [`stick`](Self::stick).
    pub fn is_holding(&self, action: Action) -> bool {
        self.subsystem.held_actions(self.id).any(|held| held == action)
    }

    /// How far they push a stick, from −1 to 1 with right and up positive, and with no dead zone. It is 0 while a screen
    /// has it.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        let pads = self.subsystem.devices.pads.iter();
        let theirs = pads.filter(|pad| self.subsystem.pad_player(pad.id) == Some(self.id));
        theirs.map(|pad| pad.axes.tilt_for_game(stick)).sum::<Vec2>().clamp(Vec2::NEG_ONE, Vec2::ONE)
    }
}

impl Subsystem {
    fn held_actions(&self, player: PlayerId) -> impl Iterator<Item = Action> {
        let pads = self.devices.pads.iter().filter(move |pad| self.pad_player(pad.id) == Some(player));
        let pushes = pads.flat_map(|pad| pad.axes.pushes_for_game()).map(Chord::from);
        let chords = self.presses.held_by_game(player).chain(pushes);
        let bindings = self.state(player).map(|state| &state.bindings);
        let actions =
            chords.flat_map(move |chord| bindings.into_iter().flat_map(move |it| it.actions(chord)));
        actions.filter(|action| action.is_gameplay())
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
            let before = std::mem::replace(&mut self.players[index].playing, now.clone());
            for (these, others, state) in
                [(&before, &now, ButtonState::Released), (&now, &before, ButtonState::Pressed)]
            {
                for &action in these.iter().filter(|action| !others.contains(action)) {
                    self.messages.notify(ActionEvent { action, state }, player, None);
                }
            }
        }
    }
}
