//! Holding a player's input back.

use std::sync::Arc;

use super::Players;
use crate::input::PlayerId;

/// Keeps a player's presses from both the UI and the game until it is dropped, as during a cut scene. Releases still
/// pass. Input returns when all tokens are gone.
#[derive(Debug)]
#[must_use = "input returns as soon as this is dropped"]
pub struct Suspension(Arc<str>);

impl Suspension {
    /// What it was asked for with.
    pub fn reason(&self) -> &str {
        &self.0
    }
}

impl Players {
    /// Holds a player's input back for as long as the result lives.
    pub fn suspend(&mut self, player: PlayerId, reason: String) -> Suspension {
        let reason = Arc::from(reason);
        if let Some(state) = self.known_mut(player) {
            state.suspensions.retain(|token| token.strong_count() > 0);
            state.suspensions.push(Arc::downgrade(&reason));
        }
        Suspension(reason)
    }

    /// The reason of each token that holds a player's input back.
    pub fn suspension_reasons(&self, player: PlayerId) -> impl Iterator<Item = Arc<str>> {
        self.get(player).into_iter().flat_map(|state| &state.suspensions).filter_map(|token| token.upgrade())
    }

    pub fn is_suspended_by_token(&self, player: PlayerId) -> bool {
        self.suspension_reasons(player).next().is_some()
    }

    /// Whether a token holds a player's input back, or all input is elsewhere.
    pub fn is_suspended(&self, player: PlayerId) -> bool {
        self.is_away || self.is_suspended_by_token(player)
    }

    /// Whether input is elsewhere: in another window, or outside the game's area of this one.
    pub fn is_away(&self) -> bool {
        self.is_away
    }

    pub fn set_away(&mut self, is_away: bool) {
        self.is_away = is_away;
    }
}
