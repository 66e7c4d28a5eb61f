//! The system's clipboard.

use crate::input::Clipboard;

/// It connects at its first use, and stays connected: on X11 what was copied is gone once its owner is.
#[derive(Default)]
pub(super) struct SystemClipboard(Option<arboard::Clipboard>);

impl SystemClipboard {
    fn with<T>(
        &mut self,
        work: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let connected = self.0.take().map_or_else(arboard::Clipboard::new, Ok);
        match connected.and_then(|clipboard| work(self.0.insert(clipboard))) {
            Err(arboard::Error::ContentNotAvailable) => None,
            outcome => {
                outcome.inspect_err(|error| tracing::warn!("the clipboard cannot be used: {error}")).ok()
            }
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
