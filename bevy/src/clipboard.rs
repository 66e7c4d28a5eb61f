//! The system's clipboard.

use bevy::log::warn_once;
use proscenium::Clipboard;

/// It connects at its first use, and stays connected: on X11 what was copied is gone once its owner is.
#[derive(Default)]
pub(crate) struct SystemClipboard {
    connection: Option<arboard::Clipboard>,
    /// A text that the system would not take. It can still be pasted within the game, so that Cut loses nothing.
    refused: Option<String>,
}

impl SystemClipboard {
    fn connect(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let connection = self.connection.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.connection.insert(connection))
    }
}

impl Clipboard for SystemClipboard {
    fn text(&mut self) -> Option<String> {
        self.refused.clone().or_else(|| self.connect().and_then(arboard::Clipboard::get_text).ok())
    }

    fn set_text(&mut self, text: &str) {
        self.refused = None;
        if let Err(error) = self.connect().and_then(|clipboard| clipboard.set_text(text)) {
            warn_once!(
                "the system's clipboard cannot be used, so copying works only within the game: {error}"
            );
            self.refused = Some(text.into());
        }
    }
}
