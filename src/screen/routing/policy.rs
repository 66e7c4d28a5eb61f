//! What the active screen means for the game's input and the mouse cursor.

use super::presses::Owner;
use crate::{
    input::PlayerId,
    screen::{MouseCapture, Subsystem, life::OpenScreen},
};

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

impl Subsystem {
    fn is_blocked(&self, player: PlayerId) -> bool {
        self.top(player).is_some_and(|screen| !screen.config.allows_gameplay())
    }

    pub fn gameplay_allowed(&self, player: PlayerId) -> bool {
        !self.is_blocked(player) && !self.is_suspended(player)
    }

    /// The owner of input that no widget or screen took.
    pub(super) fn unclaimed(&self, player: PlayerId) -> Owner {
        if self.gameplay_allowed(player) { Owner::Game } else { Owner::Ui }
    }

    /// Whether a screen is a player's active one, or a passive one while no menu blocks the game.
    pub fn takes_input(&self, screen: &OpenScreen, player: PlayerId) -> bool {
        match screen.config.is_interactive() {
            true => self.active_id(player) == Some(screen.id),
            false => screen.concerns(player) && screen.showing && !self.is_blocked(player),
        }
    }

    pub fn cursor_mode(&self) -> CursorMode {
        let Some(player) = self.devices.desk() else { return CursorMode::Shown };
        match self.top(player).map(|screen| screen.config.mouse_capture) {
            _ if self.away || self.is_blocked(player) => CursorMode::Shown,
            None => self.game_cursor,
            Some(MouseCapture::Always) => CursorMode::Captured,
            Some(MouseCapture::WhileButtonDown) if self.presses.game_holds_mouse() => CursorMode::Captured,
            Some(_) => CursorMode::Shown,
        }
    }

    /// Takes from the game the presses that a blocking screen now keeps from it.
    pub fn apply_policy(&mut self) {
        for player in self.player_ids() {
            if self.is_blocked(player) {
                self.take_from_game(player);
            }
        }
        self.lend_devices();
        self.release_unusable_widgets();
    }
}
