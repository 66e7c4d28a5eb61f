//! The browser's clipboard.
//!
//! A page may read it without asking only in a `paste` event. winit cancels each key, and so that event too. So the keys that
//! paste are kept from winit, and are sent on once the event has brought the text.

use std::{
    cell::Cell,
    rc::Rc,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use web_sys::{ClipboardEvent, HtmlCanvasElement, KeyboardEvent, KeyboardEventInit};

use super::{listen, send_key};
use crate::{
    diagnostic::{Code, Diagnostics},
    input::Clipboard,
};

#[derive(Clone)]
pub(super) struct BrowserClipboard {
    texts: Arc<Mutex<Texts>>,
    diagnostics: Diagnostics,
}

#[derive(Default)]
struct Texts {
    /// What the last `paste` event brought.
    pasted: Option<String>,
    /// What the game has copied since, if the browser's clipboard may not have it.
    copied: Option<String>,
    /// Whether the browser would not take that. It then counts until a paste brings something new.
    is_refused: bool,
}

impl BrowserClipboard {
    pub fn new(browser: &web_sys::Window, canvas: &HtmlCanvasElement, diagnostics: Diagnostics) -> Self {
        let clipboard = Self { texts: Arc::default(), diagnostics };
        let held_back = Rc::new(Cell::new(None));
        listen(browser, "keydown", {
            let (held_back, canvas) = (held_back.clone(), canvas.clone());
            move |event: KeyboardEvent| {
                if event.is_trusted() && event.target().as_ref() == Some(canvas.as_ref()) && pastes(&event) {
                    event.stop_propagation();
                    held_back.set(Some(copy_of(&event)));
                }
            }
        });
        listen(browser, "paste", {
            let (clipboard, canvas) = (clipboard.clone(), canvas.clone());
            move |event: ClipboardEvent| {
                let Some(key) = held_back.take() else { return };
                let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
                clipboard.note_paste(text.filter(|text| !text.is_empty()));
                send_key(&canvas, "keydown", &key);
            }
        });
        clipboard
    }

    fn texts(&self) -> MutexGuard<'_, Texts> {
        self.texts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note_paste(&self, text: Option<String>) {
        let mut texts = self.texts();
        let is_new = texts.pasted.is_some() && texts.pasted != text;
        if is_new || !texts.is_refused {
            texts.copied = None;
        }
        texts.pasted = text;
    }

    fn note_refusal(&self) {
        self.texts().is_refused = true;
        let message = "the browser keeps its clipboard from this page, so copying works only within the game";
        self.diagnostics.warn(Code::Platform, message);
    }
}

fn pastes(event: &KeyboardEvent) -> bool {
    // The key code is that of V on any layout that has no Latin letters.
    let is_v = event.key_code() == u32::from(b'V');
    let is_shortcut = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
    (is_v && is_shortcut) || (event.key() == "Insert" && event.shift_key() && !is_shortcut)
}

fn copy_of(event: &KeyboardEvent) -> KeyboardEventInit {
    let key = KeyboardEventInit::new();
    key.set_key(&event.key());
    key.set_code(&event.code());
    key.set_repeat(event.repeat());
    key.set_ctrl_key(event.ctrl_key());
    key.set_meta_key(event.meta_key());
    key.set_shift_key(event.shift_key());
    key
}

impl Clipboard for BrowserClipboard {
    fn text(&mut self) -> Option<String> {
        let texts = self.texts();
        texts.copied.clone().or_else(|| texts.pasted.clone())
    }

    fn set_text(&mut self, text: &str) {
        let mut texts = self.texts();
        texts.copied = Some(text.into());
        texts.is_refused = false;
        drop(texts);
        // A page that came over plain HTTP has no clipboard to write to.
        let Some(browser) = web_sys::window().filter(web_sys::Window::is_secure_context) else {
            return self.note_refusal();
        };
        let (written, clipboard) = (browser.navigator().clipboard().write_text(text), self.clone());
        wasm_bindgen_futures::spawn_local(async move {
            if wasm_bindgen_futures::JsFuture::from(written).await.is_err() {
                clipboard.note_refusal();
            }
        });
    }
}
