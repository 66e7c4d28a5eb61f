//! Messages by which a widget asks for something to be done with its player's input.

use super::{Action, BindingSlot, OnConflict};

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
    /// Waits for a new chord for one slot. Presses on the other kind of device are passed over, but for its Cancel.
    StartSlot(Action, BindingSlot, OnConflict),
    /// Calls off the rebinding that is waiting.
    Cancel,
    /// Empties a slot, as [`Bindings::clear`](super::Bindings::clear) does.
    Clear(Action, BindingSlot),
    /// Gives an action the chords that the game has bound it to.
    Reset(Action),
    /// Does that for every action.
    ResetAll,
}

/// A message by which an on-screen keyboard types for the player who sent it, into the field that they are editing.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keystroke {
    /// Types this at the caret, as far as the field's filter and limit allow.
    Text(String),
    /// Deletes the character before the caret.
    Backspace,
    /// Moves the caret to the left.
    Left,
    /// Moves the caret to the right.
    Right,
    /// Ends the edit as Confirm does.
    Submit,
    /// Ends it as Cancel does, with the old text.
    Cancel,
}

impl std::fmt::Debug for Keystroke {
    /// The text is left out, since it may be a password's.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Text(_) => "Text(..)",
            Self::Backspace => "Backspace",
            Self::Left => "Left",
            Self::Right => "Right",
            Self::Submit => "Submit",
            Self::Cancel => "Cancel",
        })
    }
}
