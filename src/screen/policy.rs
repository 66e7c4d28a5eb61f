//! What the active screen means for the game's input and the mouse cursor.

use super::Subsystem;
use crate::input::{Input, PlayerId};

/// What the window does with the mouse's cursor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CursorMode {
    /// It is invisible over the window.
    #[default]
    Hidden,
    /// It is invisible and held in the window, for mouse-look. It hovers and clicks nothing.
    Captured,
    /// It shows.
    Shown,
}

/// Something that the UI tells the game, through [`Ui::drain`](crate::Ui::drain). A notice that is not drained
/// expires after the next update.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// A player pressed Menu and no screen took it. Open the pause menu.
    Menu,
    /// The game saw this input go down and will not see it come up. Let go of it now.
    LetGo(Input),
}

impl Subsystem {
    pub(super) fn gameplay_allowed(&self, player: PlayerId) -> bool {
        self.active(player).is_none_or(|screen| screen.config.allows_gameplay(screen.layer))
    }

    pub fn cursor_mode(&self) -> CursorMode {
        match self.active(self.desk_player()) {
            None if !self.away => self.game_cursor,
            _ => CursorMode::Shown,
        }
    }

    /// Takes from the game the presses that a blocking screen now keeps from it.
    pub(super) fn apply_policy(&mut self) {
        for index in 0..self.players.len() {
            let player = self.players[index].id;
            if !self.gameplay_allowed(player) {
                self.take_presses_from_game(player);
            }
        }
        self.release_unusable_widgets();
    }
}
