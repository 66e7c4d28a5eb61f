//! The game's own actions, from the input that the UI has left to it.

use smallvec::SmallVec;

use super::{Command, RoutingCx, presses::Presses};
use crate::{
    input::{Action, ButtonState, PlayerId},
    players::Players,
    tree::Retention,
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
    /// The action, which was made with [`Action::gameplay`]. Menu comes as a notice instead.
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
struct Reported {
    player: PlayerId,
    action: Action,
    /// How often the game had drained `ActionEvent`s when the press was sent.
    drains_at_press: u64,
}

#[derive(Default)]
pub(crate) struct GameplayActions {
    reported: Vec<Reported>,
    /// The actions that a widget or the game holds down for a player, with no input behind them.
    performed: Vec<(PlayerId, Action)>,
}

impl GameplayActions {
    /// Holds an action down, or lets it go, with no input behind it.
    pub fn set_performed(&mut self, action: Action, is_down: bool, player: PlayerId) {
        self.performed.retain(|&held| held != (player, action));
        if is_down {
            self.performed.push((player, action));
        }
    }

    pub(super) fn release_performed(&mut self, player: PlayerId) {
        self.performed.retain(|&(holder, _)| holder != player);
    }

    /// The gameplay actions that a player holds down. One that several inputs hold comes once for each.
    pub(super) fn held(
        &self,
        players: &Players,
        presses: &Presses,
        player: PlayerId,
    ) -> impl Iterator<Item = Action> {
        let is_playing = players.has_joined(player) && !players.is_suspended(player);
        let bindings = if is_playing { players.bindings(player) } else { None };
        let actions = bindings.into_iter().flat_map(move |bindings| {
            let pushes = players.pads_acting_for(player).flat_map(|pad| pad.axes.pushes_for_game());
            let performed =
                self.performed.iter().filter(move |(holder, _)| *holder == player).map(|&(_, action)| action);
            presses
                .held_for_game(player, bindings)
                .chain(pushes.flat_map(|push| bindings.actions(push)))
                .chain(performed)
        });
        // Menu has a notice of its own.
        actions.filter(|&action| action.is_gameplay() && action != Action::MENU)
    }

    /// Tells the game of each action that has gone down or come up since the last time.
    pub(super) fn report(&mut self, cx: &mut RoutingCx, presses: &Presses, drains: u64) {
        for player in cx.players.ids() {
            let held: SmallVec<[Action; 4]> = self.held(cx.players, presses, player).collect();
            let mut send = |action, state, retention| {
                cx.commands.push(Command::ReportAction {
                    event: ActionEvent { action, state },
                    player,
                    retention,
                });
            };
            for released in
                self.reported.extract_if(.., |known| known.player == player && !held.contains(&known.action))
            {
                // A game that has seen the press must see the release, however late.
                let retention = if released.drains_at_press == drains {
                    Retention::Momentary
                } else {
                    Retention::Lasting
                };
                send(released.action, ButtonState::Released, retention);
            }
            for action in held {
                if !self.reported.iter().any(|known| known.player == player && known.action == action) {
                    self.reported.push(Reported { player, action, drains_at_press: drains });
                    send(action, ButtonState::Pressed, Retention::Momentary);
                }
            }
        }
    }
}
