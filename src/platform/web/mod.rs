//! What a browser needs beyond winit: the page around the canvas, the clipboard, and the lock on the pointer.

mod clipboard;
#[cfg(feature = "render")]
mod gl_context;
#[cfg(feature = "render")]
pub(crate) mod page;
mod pointer_lock;

use web_sys::{
    EventTarget, HtmlCanvasElement, KeyboardEvent, KeyboardEventInit,
    wasm_bindgen::{JsCast, closure::Closure},
};
use winit::{platform::web::WindowExtWebSys, window::Window};

#[cfg(feature = "render")]
pub(crate) use gl_context::GlContext;
pub(super) use pointer_lock::PointerLock;

use crate::{input::KeyStyle, ui::Ui};

/// Gives a UI the browser's clipboard, and the keys of the system that the browser runs on.
pub(super) fn connect(ui: &mut Ui, window: &Window) -> Option<PointerLock> {
    let (browser, canvas) = (web_sys::window()?, window.canvas()?);
    if browser.navigator().user_agent().is_ok_and(|agent| agent.contains("Mac OS")) {
        ui.set_key_style(KeyStyle::Mac);
    }
    ui.set_clipboard(clipboard::BrowserClipboard::new(
        &browser,
        &canvas,
        ui.coordinator.tree.diagnostics.clone(),
    ));
    Some(PointerLock::new(browser.document()?, canvas))
}

/// Hears a kind of event for as long as the page lives, before the canvas does.
fn listen<E: JsCast>(target: &EventTarget, kind: &str, mut hear: impl FnMut(E) + 'static) {
    // A key that is sent on from here comes by again, while its listener may be running.
    let hear = std::cell::RefCell::new(move |event: web_sys::Event| hear(event.unchecked_into()));
    let listener = Closure::<dyn Fn(_)>::new(move |event| {
        if let Ok(mut hear) = hear.try_borrow_mut() {
            hear(event);
        }
    });
    _ = target.add_event_listener_with_callback_and_bool(
        kind,
        listener.into_js_value().unchecked_ref(),
        true,
    );
}

/// Has winit hear of a key as if the browser had sent it. `kind` is `keydown` or `keyup`.
fn send_key(canvas: &HtmlCanvasElement, kind: &str, key: &KeyboardEventInit) {
    if let Ok(event) = KeyboardEvent::new_with_keyboard_event_init_dict(kind, key) {
        _ = canvas.dispatch_event(&event);
    }
}
