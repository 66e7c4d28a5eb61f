//! The system's clipboard.

use crate::{
    diagnostic::{Code, Diagnostics},
    input::Clipboard,
};

/// It connects at its first use, and stays connected: on X11 what was copied is gone once its owner is.
pub(super) struct SystemClipboard {
    connection: Option<arboard::Clipboard>,
    refused: Option<Refused>,
    diagnostics: Diagnostics,
}

/// A text that the system would not take. It can still be pasted within the game, so that Cut loses nothing.
struct Refused {
    text: String,
    /// What the system held at the time. Once that changes, the player has copied something newer.
    older: Option<String>,
}

impl SystemClipboard {
    pub fn new(diagnostics: Diagnostics) -> Self {
        Self { connection: None, refused: None, diagnostics }
    }

    fn with<T>(
        &mut self,
        work: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let connected = self.connection.take().map_or_else(arboard::Clipboard::new, Ok);
        match connected.and_then(|clipboard| work(self.connection.insert(clipboard))) {
            Err(arboard::Error::ContentNotAvailable) => None,
            Err(error) => {
                let message = format!(
                    "the system's clipboard cannot be used, so copying works only within the game: {error}"
                );
                self.diagnostics.warn(Code::Platform, message);
                None
            }
            Ok(outcome) => Some(outcome),
        }
    }
}

impl Clipboard for SystemClipboard {
    fn text(&mut self) -> Option<String> {
        let systems = self.with(arboard::Clipboard::get_text);
        match &self.refused {
            Some(refused) if refused.older == systems => Some(refused.text.clone()),
            _ => systems,
        }
    }

    fn set_text(&mut self, text: &str) {
        self.refused = match self.with(|clipboard| clipboard.set_text(text)) {
            Some(()) => None,
            None => Some(Refused { text: text.into(), older: self.with(arboard::Clipboard::get_text) }),
        };
    }
}
