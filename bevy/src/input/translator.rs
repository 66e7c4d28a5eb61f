//! The window's events as the UI's.

use bevy::{
    input::{
        keyboard::{Key as LogicalKey, KeyboardInput},
        mouse::MouseScrollUnit,
        touch::TouchPhase,
    },
    platform::collections::{HashMap, HashSet},
    prelude::*,
    window::WindowEvent,
};
use proscenium::{ButtonState, Finger, Input, InputEvent, Modifiers, Ui, WheelDelta};

use crate::ToUi;

/// The window that the UI is in.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub entity: Entity,
    pub scale_factor: f32,
}

/// What one event's meaning depends on among those before it.
#[derive(Resource, Default)]
pub(super) struct Translator {
    /// The keys that are down and that the layout makes modifiers. AltGr is here with no flag.
    modifiers: HashMap<KeyCode, Modifiers>,
    /// The fingers that are down. On X11 the first of them also moves the pointer.
    fingers: HashSet<u64>,
    /// Whether the pointer's place is known. It is reported as a move, even when it has not moved.
    has_found_pointer: bool,
    /// Whether the UI took the mouse's last move.
    pub is_mouse_over_ui: bool,
}

/// The UI's name for the key or the mouse button of an event.
pub(super) fn input_of(event: &WindowEvent) -> Option<Input> {
    use proscenium::MouseButton as Ours;
    match event {
        // Both name their keys as the web's standard does.
        WindowEvent::KeyboardInput(key) => format!("{:?}", key.key_code).parse().ok(),
        WindowEvent::MouseButtonInput(input) => Some(Input::Mouse(match input.button {
            MouseButton::Left => Ours::Left,
            MouseButton::Right => Ours::Right,
            MouseButton::Middle => Ours::Middle,
            MouseButton::Back => Ours::Back,
            MouseButton::Forward => Ours::Forward,
            MouseButton::Other(_) => return None,
        })),
        _ => None,
    }
}

/// Whether a menu keeps the keyboard and the mouse from the game.
pub(super) fn blocks_mouse(ui: &mut Ui) -> bool {
    ui.player_of(&InputEvent::PointerLeft).is_some_and(|player| !ui.player(player).gameplay_allowed())
}

fn button_state(state: bevy::input::ButtonState) -> ButtonState {
    if state.is_pressed() { ButtonState::Pressed } else { ButtonState::Released }
}

impl Translator {
    /// Gives an event to the UI if it is input for its window, and says whether it was consumed.
    pub fn offer(&mut self, event: &WindowEvent, target: Target, ui: &mut Ui) -> bool {
        let pixels = |position: Vec2| (position * target.scale_factor).to_ui();
        let is_ours = |window: &Entity| *window == target.entity;
        let translated = match event {
            WindowEvent::KeyboardInput(key) if is_ours(&key.window) => {
                return self.offer_key(key, input_of(event), ui);
            }
            WindowEvent::MouseButtonInput(input) if is_ours(&input.window) => match input_of(event) {
                Some(Input::Mouse(button)) => InputEvent::Mouse(button, button_state(input.state)),
                _ => return blocks_mouse(ui),
            },
            WindowEvent::CursorMoved(moved) if is_ours(&moved.window) && self.fingers.is_empty() => {
                match std::mem::replace(&mut self.has_found_pointer, true) {
                    true => InputEvent::PointerMoved(pixels(moved.position)),
                    false => InputEvent::PointerEntered(pixels(moved.position)),
                }
            }
            WindowEvent::CursorLeft(left) if is_ours(&left.window) => InputEvent::PointerLeft,
            WindowEvent::MouseMotion(motion) => InputEvent::MouseMotion(motion.delta.to_ui()),
            WindowEvent::MouseWheel(wheel) if is_ours(&wheel.window) => InputEvent::Wheel(match wheel.unit {
                MouseScrollUnit::Line => WheelDelta::Lines([wheel.x, wheel.y].into()),
                MouseScrollUnit::Pixel => WheelDelta::Pixels([wheel.x, wheel.y].into()),
            }),
            WindowEvent::TouchInput(touch) if is_ours(&touch.window) => {
                InputEvent::Touch(Finger(touch.id), self.follow_finger(touch), pixels(touch.position))
            }
            WindowEvent::Ime(Ime::Commit { window, value }) if is_ours(window) => {
                InputEvent::Text(value.clone())
            }
            WindowEvent::Ime(Ime::Preedit { window, value, cursor }) if is_ours(window) => {
                InputEvent::Composition(value.clone(), cursor.map(|(start, end)| start..end))
            }
            WindowEvent::Ime(Ime::Disabled { window }) if is_ours(window) => {
                InputEvent::Composition(String::new(), None)
            }
            WindowEvent::WindowFocused(focus) if is_ours(&focus.window) => {
                self.fingers.clear();
                self.modifiers.clear();
                _ = ui.handle(&InputEvent::Modifiers(Modifiers::empty()));
                InputEvent::WindowFocus(focus.focused)
            }
            _ => return false,
        };
        let is_consumed = ui.handle(&translated).consumed;
        if matches!(
            translated,
            InputEvent::PointerMoved(_) | InputEvent::PointerEntered(_) | InputEvent::PointerLeft
        ) {
            self.is_mouse_over_ui = is_consumed;
        }
        is_consumed
    }

    fn follow_finger(&mut self, touch: &TouchInput) -> proscenium::TouchPhase {
        // The next move may be the next finger's, which comes just before its touch and must select nothing.
        self.has_found_pointer = false;
        match touch.phase {
            TouchPhase::Started | TouchPhase::Moved => self.fingers.insert(touch.id),
            TouchPhase::Ended | TouchPhase::Canceled => self.fingers.remove(&touch.id),
        };
        match touch.phase {
            TouchPhase::Started => proscenium::TouchPhase::Started,
            TouchPhase::Moved => proscenium::TouchPhase::Moved,
            TouchPhase::Ended => proscenium::TouchPhase::Ended,
            TouchPhase::Canceled => proscenium::TouchPhase::Cancelled,
        }
    }

    fn offer_key(&mut self, event: &KeyboardInput, input: Option<Input>, ui: &mut Ui) -> bool {
        let was_typing = ui.text_input().is_some();
        let mut is_consumed = match input {
            Some(Input::Key(key)) => {
                if let LogicalKey::Character(legend) = &event.logical_key
                    && let Ok(letter) = legend.to_lowercase().parse()
                    && event.state.is_pressed()
                    && self.modifiers.is_empty()
                {
                    _ = ui.handle(&InputEvent::KeyLegend(key, letter));
                }
                ui.handle(&InputEvent::Key(key, button_state(event.state))).consumed
            }
            _ => blocks_mouse(ui),
        };
        let held = self.follow_modifiers(event, ui);
        // Windows may report AltGr as Ctrl with Alt.
        let is_shortcut = held.contains(Modifiers::SUPER)
            || (held.contains(Modifiers::CTRL) && !self.modifiers.contains_key(&KeyCode::AltRight));
        if let Some(text) = event.text.as_deref().filter(|text| !text.contains(char::is_control))
            && was_typing
            && event.state.is_pressed()
            && !is_shortcut
        {
            is_consumed |= ui.handle(&InputEvent::Text(text.into())).consumed;
        }
        is_consumed
    }

    /// Returns the modifiers that are now in force, and tells the UI if this key is one.
    fn follow_modifiers(&mut self, event: &KeyboardInput, ui: &mut Ui) -> Modifiers {
        let modifier = match event.logical_key {
            LogicalKey::Shift => Some(Modifiers::SHIFT),
            LogicalKey::Control => Some(Modifiers::CTRL),
            LogicalKey::Alt => Some(Modifiers::ALT),
            LogicalKey::Super => Some(Modifiers::SUPER),
            LogicalKey::AltGraph => Some(Modifiers::empty()),
            _ => None,
        };
        let was_modifier = self.modifiers.remove(&event.key_code).is_some();
        self.modifiers
            .extend(modifier.filter(|_| event.state.is_pressed()).map(|modifier| (event.key_code, modifier)));
        let held = self.modifiers.values().copied().collect();
        if was_modifier || modifier.is_some() {
            _ = ui.handle(&InputEvent::Modifiers(held));
        }
        held
    }
}
