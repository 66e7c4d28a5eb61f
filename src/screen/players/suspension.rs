//! Holding a player's input back.

use std::sync::Arc;

use crate::{input::PlayerId, screen::Subsystem};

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

impl Subsystem {
    pub fn suspend_input(&mut self, player: PlayerId, reason: String) -> Suspension {
        let (reason, tokens) = (Arc::from(reason), &mut self.state_or_join(player).suspensions);
        tokens.retain(|token| token.strong_count() > 0);
        tokens.push(Arc::downgrade(&reason));
        self.release_player(player);
        Suspension(reason)
    }

    /// Whether a token holds a player's input back, or all input is elsewhere.
    pub fn is_suspended(&self, player: PlayerId) -> bool {
        self.away || self.is_suspended_by_token(player)
    }

    pub fn is_suspended_by_token(&self, player: PlayerId) -> bool {
        self.state(player).is_some_and(|state| state.suspensions.iter().any(|token| token.strong_count() > 0))
    }
}
