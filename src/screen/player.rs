//! One local player's view of the subsystem.

use super::{Layer, Screen, ScreenId, Subsystem, keys::Repeat};
use crate::{input::PlayerId, tree::WidgetId};

pub(super) struct PlayerState {
    pub id: PlayerId,
    pub repeat: Option<Repeat>,
}

impl PlayerState {
    pub fn new(id: PlayerId) -> Self {
        Self { id, repeat: None }
    }
}

/// One player's screens, from [`Ui::player`](crate::Ui::player).
pub struct Player<'a> {
    subsystem: &'a mut Subsystem,
    id: PlayerId,
}

impl Player<'_> {
    /// Opens a screen on top of a layer. Its widgets can be found and edited at once.
    ///
    /// A tree deeper than [`MAX_DEPTH`](crate::MAX_DEPTH) is replaced by a message that says so.
    pub fn open(&mut self, layer: Layer, screen: impl Into<Screen>) -> ScreenId {
        self.subsystem.open(self.id, layer, screen.into())
    }

    /// Closes every screen on one layer.
    pub fn close_layer(&mut self, layer: Layer) {
        self.subsystem.close_where(|screen| screen.player == self.id && screen.layer == layer);
    }

    /// Closes every screen.
    pub fn close_all(&mut self) {
        self.subsystem.close_where(|screen| screen.player == self.id);
    }

    /// The screen that has this player's input, if any.
    pub fn active_screen(&self) -> Option<ScreenId> {
        self.subsystem.active_id(self.id)
    }

    /// The control that has focus on the active screen.
    pub fn focused(&self) -> Option<WidgetId> {
        self.subsystem.focused(self.id)
    }

    /// Whether the game should act on this player's input, for a game that polls it.
    pub fn gameplay_allowed(&self) -> bool {
        self.subsystem.gameplay_allowed(self.id)
    }
}

impl Subsystem {
    pub fn player(&mut self, id: PlayerId) -> Player<'_> {
        self.player_state(id);
        Player { subsystem: self, id }
    }

    pub(super) fn player_state(&mut self, id: PlayerId) -> &mut PlayerState {
        let index = self.players.iter().position(|player| player.id == id).unwrap_or_else(|| {
            self.players.push(PlayerState::new(id));
            self.players.len() - 1
        });
        &mut self.players[index]
    }

    /// Whose the mouse and keyboard are.
    pub(super) fn desk_player(&self) -> PlayerId {
        PlayerId::ONE
    }
}
