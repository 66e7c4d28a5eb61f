//! Puts a Korean syllable before the key that ended it.
//!
//! Space, Enter or a full stop ends a syllable. On X11, ibus then clears its pre-edit text, passes the key on, and only afterwards
//! commits the syllable. Taken in that order, the space would come first, and after Enter the syllable would be lost.

use std::time::Duration;

use unicode_script::{Script, UnicodeScript};

use crate::{
    clock::Instant,
    input::{ButtonState, InputEvent, Key},
};

/// A key that comes later than this after the pre-edit text was cleared is the player's next, and the text was deleted.
const SAME_KEYSTROKE: Duration = Duration::from_millis(100);

#[derive(Debug, Default)]
pub(super) enum LateCommit {
    #[default]
    Idle,
    Composing(String),
    Cleared(String, Instant),
    /// The UI has been given this, and the IME is still to commit it.
    Sent(String),
}

/// What to give the UI for an event.
pub(super) enum Handling {
    AsItIs,
    /// This text, and then the event.
    TextFirst(String),
    /// Nothing: it is the commit of a text that went first.
    Dropped,
}

impl LateCommit {
    pub fn follow(&mut self, event: &InputEvent) -> Handling {
        let (next, handling) = match (std::mem::take(self), event) {
            // Only a Korean IME commits just what it has shown.
            (_, InputEvent::Composition(text, _)) if !text.is_empty() => {
                let is_korean = text.chars().all(|letter| letter.script() == Script::Hangul);
                (if is_korean { Self::Composing(text.clone()) } else { Self::Idle }, Handling::AsItIs)
            }
            (Self::Composing(text), InputEvent::Composition(..)) => {
                (Self::Cleared(text, Instant::now()), Handling::AsItIs)
            }
            (Self::Cleared(text, at), InputEvent::Key(key, ButtonState::Pressed))
                if *key != Key::Backspace && at.elapsed() < SAME_KEYSTROKE =>
            {
                (Self::Sent(text.clone()), Handling::TextFirst(text))
            }
            (Self::Sent(sent), InputEvent::Text(text)) if sent == *text => (Self::Idle, Handling::Dropped),
            (Self::Cleared(..), InputEvent::Key(_, ButtonState::Pressed)) | (_, InputEvent::Text(_)) => {
                (Self::Idle, Handling::AsItIs)
            }
            (same, _) => (same, Handling::AsItIs),
        };
        *self = next;
        handling
    }
}
