//! The system's clipboard.

use crate::{
    diagnostic::{Code, Diagnostics},
    input::Clipboard,
};

/// It connects at its first use, and stays connected: on X11 what was copied is gone once its owner is.
pub(super) struct SystemClipboard {
    connection: Option<arboard::Clipboard>,
    diagnostics: Diagnostics,
}

impl SystemClipboard {
    pub fn new(diagnostics: Diagnostics) -> Self {
        Self { connection: None, diagnostics }
    }

    fn with<T>(
        &mut self,
        work: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let connected = self.connection.take().map_or_else(arboard::Clipboard::new, Ok);
        match connected.and_then(|clipboard| work(self.connection.insert(clipboard))) {
            Err(arboard::Error::ContentNotAvailable) => None,
            Err(error) => {
                self.diagnostics.warn(Code::Platform, format!("the clipboard cannot be used: {error}"));
                None
            }
            Ok(outcome) => Some(outcome),
        }
    }
}

impl Clipboard for SystemClipboard {
    fn text(&mut self) -> Option<String> {
        self.with(arboard::Clipboard::get_text)
    }

    fn set_text(&mut self, text: &str) {
        self.with(|clipboard| clipboard.set_text(text));
    }
}
