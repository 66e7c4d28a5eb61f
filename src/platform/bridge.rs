//! Between winit and a `Ui`.

use winit::{
    dpi::{PhysicalPosition, PhysicalSize},
    error::ExternalError,
    event::{DeviceEvent, KeyEvent, WindowEvent},
    event_loop::ActiveEventLoop,
    window::{CursorGrabMode, Window},
};

use super::{
    cursors::Cursors,
    late_commit::{Handling, LateCommit},
    translator::{Translator, legend, translate_device_event},
};
use crate::{
    diagnostic::{Code, Diagnostic},
    input::{ButtonState, InputEvent, Modifiers, Response},
    routing::{CursorMode, TextInput},
    ui::Ui,
};

/// Hands winit's events to a [`Ui`], keeps it the size of the window, and applies its cursor, IME and clipboard.
///
/// `examples/embed.rs` shows it in a game's own loop.
///
/// ```
/// # use proscenium::{Ui, WinitBridge, winit::{event::WindowEvent, window::Window}};
/// fn window_event(bridge: &mut WinitBridge, ui: &mut Ui, window: &Window, event: &WindowEvent) {
///     if !bridge.on_window_event(ui, window, event).consumed {
///         // It is the game's.
///     }
/// }
/// ```
#[derive(Debug, Default)]
pub struct WinitBridge {
    /// The cursor mode that the window was last given, with the count of level clean-ups at the time.
    applied_cursor: Option<(CursorMode, u64)>,
    cursors: Cursors,
    applied_input: Option<TextInput>,
    /// Whether the last grab failed for a reason that may pass, such as the window manager holding the pointer.
    is_grab_pending: bool,
    /// The window's size when the UI was last given it.
    size: PhysicalSize<u32>,
    translator: Translator,
    late_commit: LateCommit,
    #[cfg(target_family = "wasm")]
    pointer_lock: Option<super::web::PointerLock>,
}

impl WinitBridge {
    /// A bridge for one window. It gives the UI that window's size and scale, and the system's clipboard.
    pub fn new(ui: &mut Ui, window: &Window) -> Self {
        let size = window.inner_size();
        ui.resize(size.width, size.height);
        ui.set_scale_factor(window.scale_factor() as f32);
        #[cfg(not(any(target_os = "android", target_os = "ios", target_family = "wasm")))]
        ui.set_clipboard(super::clipboard::SystemClipboard::new(ui.coordinator.tree.diagnostics.clone()));
        Self {
            size,
            #[cfg(target_family = "wasm")]
            pointer_lock: super::web::connect(ui, window),
            ..Self::default()
        }
    }

    /// Call this with each of the window's events. The game gets those that are not consumed.
    pub fn on_window_event(&mut self, ui: &mut Ui, window: &Window, event: &WindowEvent) -> Response {
        self.forward(ui, window, event).0
    }

    /// Call this with each device event. Raw mouse motion is consumed while a menu blocks the game.
    pub fn on_device_event(&mut self, ui: &mut Ui, event: &DeviceEvent) -> Response {
        translate_device_event(event).map_or(Response::IGNORED, |event| ui.handle(&event))
    }

    /// Hands the system the UI's cursor images, which takes the event loop. Call it after `Ui::set_cursor_image`, or in
    /// each frame: it does nothing if it has them all.
    pub fn load_cursors(&mut self, ui: &Ui, event_loop: &ActiveEventLoop) {
        self.cursors.load(ui, event_loop);
    }

    /// Sets the window's cursor and IME as the UI now wants. Each window event does this too, redraws included; a game
    /// that may draw nothing after it opens a screen calls it itself.
    pub fn apply(&mut self, ui: &Ui, window: &Window) {
        self.apply_cursor_mode(ui, window);
        self.cursors.apply(ui, window);

        let input = ui.text_input().filter(|input| input.wants_ime);
        let before = std::mem::replace(&mut self.applied_input, input);
        if before.map(|it| it.widget) != input.map(|it| it.widget) {
            // Each field starts the IME afresh.
            if before.is_some() {
                window.set_ime_allowed(false);
            }
            if input.is_some() {
                window.set_ime_allowed(true);
            }
        }
        if let Some(TextInput { caret, .. }) = input
            && before != input
        {
            let size = PhysicalSize::new(caret.width().max(1.0), caret.height());
            window.set_ime_cursor_area(PhysicalPosition::new(caret.min.x, caret.min.y), size);
        }
    }

    /// Whether the mouse should be captured and is not yet. A host that sleeps calls [`apply`](Self::apply) again soon.
    pub fn is_waiting_for_grab(&self) -> bool {
        self.is_grab_pending
    }

    fn apply_cursor_mode(&mut self, ui: &Ui, window: &Window) {
        let mode = ui.cursor_mode();
        let wanted = Some((mode, ui.coordinator.levels_ended()));
        // A window in the background must not keep reaching for the pointer. It tries again when it gets focus.
        let tries_again = std::mem::take(&mut self.is_grab_pending) && window.has_focus();
        if std::mem::replace(&mut self.applied_cursor, wanted) == wanted && !tries_again {
            return;
        }
        #[cfg(target_family = "wasm")]
        if let Some(lock) = &self.pointer_lock {
            lock.set_wanted(mode == CursorMode::Captured);
        }
        window.set_cursor_visible(mode == CursorMode::Shown);
        let grabbed = match mode {
            // Each platform has one of the two.
            CursorMode::Captured => window
                .set_cursor_grab(CursorGrabMode::Locked)
                .or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined)),
            CursorMode::Hidden | CursorMode::Shown => window.set_cursor_grab(CursorGrabMode::None),
        };
        match grabbed {
            Ok(()) => {}
            Err(ExternalError::Os(_)) => self.is_grab_pending = true,
            Err(error) => ui.report(Diagnostic::warning(
                Code::Platform,
                format!("the cursor could not be set to {mode:?}: {error}"),
            )),
        }
    }

    /// Gives the UI the window's size if that has changed. On Wayland no event tells of a size that the game has asked for.
    pub(crate) fn follow_size(&mut self, ui: &mut Ui, size: PhysicalSize<u32>) {
        if std::mem::replace(&mut self.size, size) != size {
            ui.resize(size.width, size.height);
        }
    }

    /// As `on_window_event`, also returning the event as the UI saw it, and any text that it typed.
    pub(crate) fn forward(
        &mut self,
        ui: &mut Ui,
        window: &Window,
        event: &WindowEvent,
    ) -> (Response, [Option<InputEvent>; 2]) {
        match event {
            WindowEvent::Resized(size) => self.follow_size(ui, *size),
            WindowEvent::RedrawRequested => self.follow_size(ui, window.inner_size()),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => ui.set_scale_factor(*scale_factor as f32),
            // A grab can fail or lapse while the window is in the background.
            WindowEvent::Focused(true) => self.applied_cursor = None,
            #[cfg(target_family = "wasm")]
            WindowEvent::MouseInput { .. }
                if self.pointer_lock.as_ref().is_some_and(|lock| lock.is_missing()) =>
            {
                self.applied_cursor = None
            }
            WindowEvent::KeyboardInput { event, .. } => {
                if let Some(legend) = legend(event) {
                    _ = ui.handle(&legend);
                }
            }
            _ => {}
        }
        let (translated, was_typing) = (self.translator.translate(event), ui.text_input().is_some());
        match translated.as_ref().map(|event| self.late_commit.follow(event)) {
            Some(Handling::TextFirst(text)) => _ = ui.handle(&InputEvent::Text(text)),
            Some(Handling::Dropped) => return (Response::CONSUMED, [None, None]),
            Some(Handling::AsItIs) | None => {}
        }
        let response = match (&translated, event) {
            // winit makes up a release for each key just before the window loses focus. One that the UI holds would end a
            // hold as a tap, or a rebinding with Alt, so the loss of focus is left to end those.
            (
                Some(InputEvent::Key(key, ButtonState::Released)),
                WindowEvent::KeyboardInput { is_synthetic: true, .. },
            ) if ui.coordinator.router.ui_holds(*key) => Response::CONSUMED,
            (Some(event), _) => ui.handle(event),
            // Input that the UI has no name for is still kept from a blocked game.
            (None, WindowEvent::KeyboardInput { event: KeyEvent { state, .. }, .. })
            | (None, WindowEvent::MouseInput { state, .. })
                if state.is_pressed() =>
            {
                ui.coordinator.unnamed_input(ui.coordinator.players.mouse_player())
            }
            (None, _) => Response::IGNORED,
        };
        if matches!(translated, Some(InputEvent::Key(key, _) | InputEvent::KeyAlreadyDown(key)) if !Modifiers::of(key.into()).is_empty())
        {
            ui.handle(&InputEvent::Modifiers(self.translator.modifiers()));
        }
        let typed = self.translator.typed(event).map(|text| InputEvent::Text(text.into()));
        let answer = typed.as_ref().filter(|_| was_typing).map(|typed| ui.handle(typed));
        let response = answer.filter(|answer| answer.consumed).unwrap_or(response);
        self.apply(ui, window);
        (response, [translated, typed])
    }
}
