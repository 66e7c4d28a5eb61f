//! Messages by which a widget asks for something to be done with its player's input.

use super::{Action, OnConflict};

/// A message that performs an action for the player who sent it, as a click in the action bar does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Perform {
    /// Presses it and lets go.
    Tap(Action),
    /// Presses it, for a binding that must be held.
    Hold(Action),
    /// Lets go of it.
    Release(Action),
}

/// A message that rebinds an action for the player who sent it, as a key-binding row does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rebind {
    /// Waits for a new chord for the action, as [`Player::start_rebinding`](crate::Player::start_rebinding) does.
    Start(Action, OnConflict),
    /// Calls off the rebinding that is waiting.
    Cancel,
}
