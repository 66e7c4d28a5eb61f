//! The browser's lock on the pointer, which captures the mouse.
//!
//! A browser grants it only just after a press, and ends it on Escape without telling the page of that key.

use std::{cell::Cell, rc::Rc};

use web_sys::{Document, HtmlCanvasElement, KeyboardEventInit};

use super::{listen, send_key};

#[derive(Debug)]
pub(in crate::platform) struct PointerLock {
    document: Document,
    is_wanted: Rc<Cell<bool>>,
}

impl PointerLock {
    /// From now on, the game hears an Escape when the browser takes back a lock that the game still wants.
    pub fn new(document: Document, canvas: HtmlCanvasElement) -> Self {
        let lock = Self { document: document.clone(), is_wanted: Rc::default() };
        let watcher = Self { document, is_wanted: lock.is_wanted.clone() };
        listen(&lock.document, "pointerlockchange", move |_: web_sys::Event| {
            if watcher.is_missing() && watcher.document.has_focus().unwrap_or(false) {
                let escape = KeyboardEventInit::new();
                escape.set_key("Escape");
                escape.set_code("Escape");
                send_key(&canvas, "keydown", &escape);
                send_key(&canvas, "keyup", &escape);
            }
        });
        lock
    }

    pub fn set_wanted(&self, is_wanted: bool) {
        self.is_wanted.set(is_wanted);
    }

    /// Whether the game wants the lock and does not have it.
    pub fn is_missing(&self) -> bool {
        self.is_wanted.get() && self.document.pointer_lock_element().is_none()
    }
}
