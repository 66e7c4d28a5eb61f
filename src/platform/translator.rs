//! winit's events as the UI's. It needs no window.

use glam::Vec2;
use winit::{
    event::{DeviceEvent, ElementState, Ime, KeyEvent, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, ModifiersState, PhysicalKey},
};

use crate::input::{
    ButtonState, Finger, InputEvent, Key, Modifiers, MouseButton, TouchPhase, WheelDelta, keys,
};

/// What one event's meaning depends on among those before it.
#[derive(Debug, Default)]
pub(super) struct Translator {
    modifiers: ModifiersState,
    /// Whether the pointer's place is known. winit reports it as a move, even when it has not moved.
    pointer_found: bool,
    /// The fingers that are down. On X11 the first of them also moves the pointer.
    fingers: Vec<u64>,
}

impl Translator {
    /// The modifiers as the system has last reported them.
    pub fn modifiers(&self) -> Modifiers {
        let all = [
            (ModifiersState::SHIFT, Modifiers::SHIFT),
            (ModifiersState::CONTROL, Modifiers::CTRL),
            (ModifiersState::ALT, Modifiers::ALT),
            (ModifiersState::SUPER, Modifiers::SUPER),
        ];
        all.into_iter().filter(|(theirs, _)| self.modifiers.contains(*theirs)).map(|(_, ours)| ours).collect()
    }

    /// What a key types, unless it is a shortcut. Windows may report AltGr as Ctrl with Alt.
    pub fn typed<'a>(&self, event: &'a WindowEvent) -> Option<&'a str> {
        let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return None };
        let is_shortcut =
            self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key());
        event
            .text
            .as_deref()
            .filter(|text| event.state.is_pressed() && !is_shortcut && !text.contains(char::is_control))
    }

    pub fn translate(&mut self, event: &WindowEvent) -> Option<InputEvent> {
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
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                InputEvent::Modifiers(self.modifiers())
            }
            WindowEvent::CursorMoved { .. } if !self.fingers.is_empty() => return None,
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
                let phase = touch_phase(touch.phase);
                self.fingers.retain(|finger| *finger != touch.id);
                if matches!(phase, TouchPhase::Started | TouchPhase::Moved) {
                    self.fingers.push(touch.id);
                }
                // The next move may be the next finger's, which comes just before its touch and must select nothing.
                self.pointer_found = false;
                InputEvent::Touch(Finger(touch.id), phase, position)
            }
            WindowEvent::Ime(Ime::Commit(text)) => InputEvent::Text(text.clone()),
            WindowEvent::Ime(Ime::Preedit(text, caret)) => {
                InputEvent::Composition(text.clone(), caret.map(|(start, end)| start..end))
            }
            WindowEvent::Ime(Ime::Disabled) => InputEvent::Composition(String::new(), None),
            WindowEvent::Focused(focused) => {
                self.fingers.clear();
                InputEvent::WindowFocus(*focused)
            }
            _ => return None,
        })
    }
}

/// Raw mouse motion, which is the only device event that the UI takes.
pub(crate) fn translate_device_event(event: &DeviceEvent) -> Option<InputEvent> {
    let DeviceEvent::MouseMotion { delta: (x, y) } = *event else { return None };
    Some(InputEvent::MouseMotion(Vec2::new(x as f32, y as f32)))
}

/// What a key that goes down has printed on it, whatever modifiers are held.
#[cfg(not(any(target_os = "android", target_os = "ios", target_family = "wasm")))]
pub(super) fn legend(event: &KeyEvent) -> Option<InputEvent> {
    use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

    let (PhysicalKey::Code(code), ElementState::Pressed) = (event.physical_key, event.state) else {
        return None;
    };
    Some(InputEvent::KeyLegend(key(code)?, event.key_without_modifiers().to_text()?.parse().ok()?))
}

/// winit cannot tell that on phones or the web.
#[cfg(any(target_os = "android", target_os = "ios", target_family = "wasm"))]
pub(super) fn legend(_: &KeyEvent) -> Option<InputEvent> {
    None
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

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, Touch, TouchPhase as Phase};

    use super::*;

    /// What winit sends on X11 for the first finger, which no virtual display can produce.
    fn finger(phase: Phase, y: f64) -> [WindowEvent; 2] {
        let (device_id, location) = (DeviceId::dummy(), (10.0, y).into());
        [
            WindowEvent::CursorMoved { device_id, position: location },
            WindowEvent::Touch(Touch { device_id, phase, location, force: None, id: 1 }),
        ]
    }

    #[test]
    fn a_swipe_never_moves_the_mouse() {
        let mut translator = Translator::default();
        let swipe = || [finger(Phase::Started, 0.0), finger(Phase::Moved, 50.0), finger(Phase::Ended, 90.0)];
        let events: Vec<_> = swipe()
            .iter()
            .chain(&swipe())
            .flatten()
            .filter_map(|event| translator.translate(event))
            .collect();
        assert_eq!(events.iter().filter(|event| matches!(event, InputEvent::Touch(..))).count(), 6);
        assert!(!events.iter().any(|event| matches!(event, InputEvent::PointerMoved(_))), "{events:?}");
    }
}
