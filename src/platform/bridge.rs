//! Between winit and a `Ui`.

use glam::Vec2;
use winit::{
    dpi::{PhysicalPosition, PhysicalSize},
    event::{DeviceEvent, ElementState, Ime, KeyEvent, MouseScrollDelta, WindowEvent},
    event_loop::ActiveEventLoop,
    keyboard::{KeyCode, ModifiersState, PhysicalKey},
    window::{CursorGrabMode, Window},
};

use super::cursors::Cursors;
use crate::{
    diagnostic::{Code, Diagnostic},
    input::{ButtonState, Finger, InputEvent, Key, MouseButton, Response, TouchPhase, WheelDelta, keys},
    screen::{CursorMode, TextInput},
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
    /// With the count of level clean-ups at the time.
    applied_cursor: Option<(CursorMode, u64)>,
    cursors: Cursors,
    applied_input: Option<TextInput>,
    modifiers: ModifiersState,
    /// Whether the pointer's place is known. winit reports it as a move, even when it has not moved.
    pointer_found: bool,
}

impl WinitBridge {
    /// A bridge for one window. It gives the UI that window's size and scale, and the system's clipboard.
    pub fn new(ui: &mut Ui, window: &Window) -> Self {
        ui.resize(window.inner_size().width, window.inner_size().height);
        ui.set_scale_factor(window.scale_factor() as f32);
        #[cfg(not(any(target_os = "android", target_os = "ios", target_family = "wasm")))]
        ui.set_clipboard(super::clipboard::SystemClipboard::new(ui.subsystem.tree.diagnostics.clone()));
        Self::default()
    }

    /// Call this with each of the window's events. The game gets those that are not consumed.
    pub fn on_window_event(&mut self, ui: &mut Ui, window: &Window, event: &WindowEvent) -> Response {
        self.forward(ui, window, event).0
    }

    /// Call this with each device event. Raw mouse motion is consumed while a menu blocks the game.
    pub fn on_device_event(&mut self, ui: &mut Ui, event: &DeviceEvent) -> Response {
        Self::translate_device_event(event).map_or(Response::IGNORED, |event| ui.handle(&event))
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
        if before.is_some() != input.is_some() {
            window.set_ime_allowed(input.is_some());
        }
        if let Some(TextInput { caret, .. }) = input.filter(|_| before != input) {
            let size = PhysicalSize::new(caret.width().max(1.0), caret.height());
            window.set_ime_cursor_area(PhysicalPosition::new(caret.min.x, caret.min.y), size);
        }
    }

    fn apply_cursor_mode(&mut self, ui: &Ui, window: &Window) {
        let mode = ui.cursor_mode();
        let wanted = Some((mode, ui.subsystem.clean_ups));
        if std::mem::replace(&mut self.applied_cursor, wanted) == wanted {
            return;
        }
        window.set_cursor_visible(mode == CursorMode::Shown);
        let grabbed = match mode {
            // Each platform has one of the two.
            CursorMode::Captured => window
                .set_cursor_grab(CursorGrabMode::Locked)
                .or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined)),
            CursorMode::Hidden | CursorMode::Shown => window.set_cursor_grab(CursorGrabMode::None),
        };
        if let Err(error) = grabbed {
            ui.report(Diagnostic::warning(
                Code::Platform,
                format!("the cursor could not be set to {mode:?}: {error}"),
            ));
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
            WindowEvent::Resized(size) => ui.resize(size.width, size.height),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => ui.set_scale_factor(*scale_factor as f32),
            // A grab can fail or lapse while the window is in the background.
            WindowEvent::Focused(true) => self.applied_cursor = None,
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, .. }
                if !self.modifiers.intersects(ModifiersState::SHIFT | ModifiersState::ALT) =>
            {
                legend(event).into_iter().for_each(|legend| _ = ui.handle(&legend))
            }
            _ => {}
        }
        let (translated, was_typing) = (self.translate(event), ui.text_input().is_some());
        let response = match (&translated, event) {
            (Some(event), _) => ui.handle(event),
            // Input that the UI has no name for is still kept from a blocked game.
            (None, WindowEvent::KeyboardInput { event: KeyEvent { state, .. }, .. })
            | (None, WindowEvent::MouseInput { state, .. })
                if state.is_pressed() =>
            {
                ui.subsystem.unnamed_input(ui.subsystem.devices.desk())
            }
            (None, _) => Response::IGNORED,
        };
        let typed = self.typed(event).map(|text| InputEvent::Text(text.into()));
        let answer = typed.as_ref().filter(|_| was_typing).map(|typed| ui.handle(typed));
        let response = answer.filter(|answer| answer.consumed).unwrap_or(response);
        self.apply(ui, window);
        (response, [translated, typed])
    }

    /// What a key types, unless it is a shortcut. Windows may report AltGr as Ctrl with Alt.
    fn typed<'a>(&self, event: &'a WindowEvent) -> Option<&'a str> {
        let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return None };
        let is_shortcut =
            self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key());
        event
            .text
            .as_deref()
            .filter(|text| event.state.is_pressed() && !is_shortcut && !text.contains(char::is_control))
    }

    pub(crate) fn translate_device_event(event: &DeviceEvent) -> Option<InputEvent> {
        let DeviceEvent::MouseMotion { delta: (x, y) } = *event else { return None };
        Some(InputEvent::MouseMotion(Vec2::new(x as f32, y as f32)))
    }

    fn translate(&mut self, event: &WindowEvent) -> Option<InputEvent> {
        Some(match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let PhysicalKey::Code(code) = event.physical_key else { return None };
                match event.state {
                    ElementState::Pressed if *is_synthetic => InputEvent::KeyAlreadyDown(key(code)?),
                    state => InputEvent::Key(key(code)?, button_state(state)),
                }
            }
            WindowEvent::MouseInput { button, state, .. } => {
                InputEvent::Mouse(mouse_button(*button)?, button_state(*state))
            }
            WindowEvent::CursorMoved { position, .. } => {
                let position = Vec2::new(position.x as f32, position.y as f32);
                match std::mem::replace(&mut self.pointer_found, true) {
                    true => InputEvent::PointerMoved(position),
                    false => InputEvent::PointerEntered(position),
                }
            }
            WindowEvent::CursorLeft { .. } => InputEvent::PointerLeft,
            WindowEvent::MouseWheel { delta, .. } => InputEvent::Wheel(match *delta {
                MouseScrollDelta::LineDelta(x, y) => WheelDelta::Lines(Vec2::new(x, y)),
                MouseScrollDelta::PixelDelta(by) => WheelDelta::Pixels(Vec2::new(by.x as f32, by.y as f32)),
            }),
            WindowEvent::Touch(touch) => {
                let position = Vec2::new(touch.location.x as f32, touch.location.y as f32);
                InputEvent::Touch(Finger(touch.id), touch_phase(touch.phase), position)
            }
            WindowEvent::Ime(Ime::Commit(text)) => InputEvent::Text(text.clone()),
            WindowEvent::Ime(Ime::Preedit(text, caret)) => {
                InputEvent::Composition(text.clone(), caret.map(|(start, end)| start..end))
            }
            WindowEvent::Ime(Ime::Disabled) => InputEvent::Composition(String::new(), None),
            WindowEvent::Focused(focused) => InputEvent::WindowFocus(*focused),
            _ => return None,
        })
    }
}

/// What a key that goes down has printed on it.
fn legend(event: &KeyEvent) -> Option<InputEvent> {
    let (PhysicalKey::Code(code), ElementState::Pressed) = (event.physical_key, event.state) else {
        return None;
    };
    Some(InputEvent::KeyLegend(key(code)?, event.logical_key.to_text()?.parse().ok()?))
}

fn touch_phase(phase: winit::event::TouchPhase) -> TouchPhase {
    use winit::event::TouchPhase as Winit;
    match phase {
        Winit::Started => TouchPhase::Started,
        Winit::Moved => TouchPhase::Moved,
        Winit::Ended => TouchPhase::Ended,
        Winit::Cancelled => TouchPhase::Cancelled,
    }
}

fn button_state(state: ElementState) -> ButtonState {
    if state.is_pressed() { ButtonState::Pressed } else { ButtonState::Released }
}

fn mouse_button(button: winit::event::MouseButton) -> Option<MouseButton> {
    use winit::event::MouseButton as Winit;
    Some(match button {
        Winit::Left => MouseButton::Left,
        Winit::Right => MouseButton::Right,
        Winit::Middle => MouseButton::Middle,
        Winit::Back => MouseButton::Back,
        Winit::Forward => MouseButton::Forward,
        Winit::Other(_) => return None,
    })
}

macro_rules! key_translation {
    ($($key:ident)*) => {
        fn key(code: KeyCode) -> Option<Key> {
            match code {
                $(KeyCode::$key => Some(Key::$key),)*
                _ => None,
            }
        }
    };
}

keys!(key_translation);
