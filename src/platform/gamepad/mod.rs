//! Between gilrs and a `Ui`.

mod admission;
#[cfg(all(feature = "render", feature = "winit"))]
mod watcher;

use gilrs::{Axis, Button, Event, EventType, Gamepad, GamepadId, Gilrs};
use rustc_hash::FxHashMap;

use crate::{
    diagnostic::{Code, Diagnostics},
    input::{ButtonState, InputEvent, PadAxis, PadButton, PadFamily, PadId, PadInfo, Response},
    ui::Ui,
};
use admission::{Admission, DeviceKind};
#[cfg(all(feature = "render", feature = "winit"))]
pub(crate) use watcher::{Motors, PadNews, watch_pads};

/// Hands the events of a game's own [`Gilrs`] to a [`Ui`]. `App` and `run` do this themselves.
///
/// A pad's [`PadId`] is the number of its `GamepadId`. A device with no South or East button, such as pedals, is no pad: it
/// is left to the game while that is played. A pad that Steam has replaced with a virtual one is kept from both.
///
/// ```no_run
/// # use proscenium::{GilrsBridge, Ui, gilrs::Gilrs};
/// # let mut ui = Ui::new();
/// let mut gilrs = Gilrs::new().unwrap();
/// let mut pads = GilrsBridge::new(&mut ui, &gilrs);
/// while let Some(event) = gilrs.next_event() {
///     if !pads.on_event(&mut ui, &gilrs, &event).consumed {
///         // The game's own handling.
///     }
/// }
/// ```
#[derive(Debug)]
pub struct GilrsBridge {
    /// gilrs follows each press and release with a change of value, which must get the same answer.
    last_button: Option<(PadId, Button, Response)>,
    admission: Admission,
    /// What each device has turned out to be.
    kinds: FxHashMap<GamepadId, DeviceKind>,
}

impl GilrsBridge {
    /// Tells the UI of the pads that are there already, for which gilrs sends no event.
    pub fn new(ui: &mut Ui, gilrs: &Gilrs) -> Self {
        let mut bridge =
            Self { last_button: None, admission: Admission::from_environment(), kinds: FxHashMap::default() };
        for (_, device) in gilrs.gamepads() {
            _ = bridge.connect(ui, device);
        }
        bridge
    }

    /// Call this with each of gilrs's events. The game gets those that are not consumed.
    pub fn on_event(&mut self, ui: &mut Ui, gilrs: &Gilrs, event: &Event) -> Response {
        match (event.event, self.kinds.get(&event.id)) {
            (EventType::Connected, _) => self.connect(ui, gilrs.gamepad(event.id)),
            (_, Some(DeviceKind::Hidden)) => Response::CONSUMED,
            (_, Some(DeviceKind::Other)) => {
                ui.coordinator.unnamed_input(ui.coordinator.players.mouse_player())
            }
            (other, Some(DeviceKind::Pad) | None) => self.on_pad_event(ui, PadId(event.id.into()), other),
        }
    }

    /// Feeds the UI a pad's event that was recorded or made up, as [`on_event`](Self::on_event) does a real one. The pad
    /// counts as generic unless the UI has had an [`InputEvent::PadConnected`] for it.
    pub fn on_pad_event(&mut self, ui: &mut Ui, pad: PadId, event: EventType) -> Response {
        let response = match (translate(pad, event), event, self.last_button) {
            (Some(event), ..) => ui.handle(&event),
            (
                _,
                EventType::ButtonChanged(changed, ..) | EventType::ButtonReleased(changed, _),
                Some((same_pad, same, answer)),
            ) if (same_pad, same) == (pad, changed) => answer,
            (
                _,
                EventType::ButtonPressed(..) | EventType::ButtonRepeated(..) | EventType::AxisChanged(..),
                _,
            ) => ui.coordinator.unnamed_input(ui.coordinator.players.pad_player(pad)),
            (_, EventType::ButtonChanged(_, value, _), _) if value > 0.0 => {
                ui.coordinator.unnamed_input(ui.coordinator.players.pad_player(pad))
            }
            _ => Response::IGNORED,
        };
        if let EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) = event {
            self.last_button = Some((pad, button, response));
        }
        response
    }

    fn connect(&mut self, ui: &mut Ui, device: Gamepad) -> Response {
        let kind = admit(&self.admission, &device, &ui.coordinator.tree.diagnostics);
        self.kinds.insert(device.id(), kind);
        match kind {
            DeviceKind::Pad => ui.handle(&connection(device)),
            DeviceKind::Hidden => Response::CONSUMED,
            DeviceKind::Other => Response::IGNORED,
        }
    }
}

/// Says what a device is, and reports one that a player might have expected to work the menus.
fn admit(admission: &Admission, device: &Gamepad, diagnostics: &Diagnostics) -> DeviceKind {
    let kind = admission.kind_of(device);
    if kind == DeviceKind::Other {
        let name = device.name();
        let message = format!(
            "{name:?} is not a known pad, so it works no menu; a line in SDL_GAMECONTROLLERCONFIG can make it one"
        );
        diagnostics.warn(Code::Platform, message);
    }
    kind
}

fn connection(gamepad: Gamepad) -> InputEvent {
    let family = PadFamily::detect(gamepad.vendor_id(), gamepad.name());
    InputEvent::PadConnected(
        PadId(gamepad.id().into()),
        PadInfo::new(family, u128::from_be_bytes(gamepad.uuid())),
    )
}

fn translate(pad: PadId, event: EventType) -> Option<InputEvent> {
    Some(match event {
        // gilrs presses and releases a trigger at limits of its own, and follows each with the trigger's value. Only
        // that value counts here, or a trigger that is eased to between the two pairs of limits would be let go.
        EventType::ButtonPressed(Button::LeftTrigger2, _) => {
            InputEvent::PadAxis(pad, PadAxis::LeftTrigger, 1.0)
        }
        EventType::ButtonPressed(Button::RightTrigger2, _) => {
            InputEvent::PadAxis(pad, PadAxis::RightTrigger, 1.0)
        }
        EventType::ButtonReleased(Button::LeftTrigger2 | Button::RightTrigger2, _)
        | EventType::ButtonRepeated(Button::LeftTrigger2 | Button::RightTrigger2, _) => return None,
        EventType::ButtonPressed(button, code) | EventType::ButtonRepeated(button, code) => {
            InputEvent::PadButton(pad, pad_button(button, code)?, ButtonState::Pressed)
        }
        EventType::ButtonReleased(button, code) => {
            InputEvent::PadButton(pad, pad_button(button, code)?, ButtonState::Released)
        }
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            InputEvent::PadAxis(pad, PadAxis::LeftTrigger, value)
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            InputEvent::PadAxis(pad, PadAxis::RightTrigger, value)
        }
        EventType::AxisChanged(axis, value, _) => InputEvent::PadAxis(pad, pad_axis(axis)?, value),
        EventType::Disconnected => InputEvent::PadDisconnected(pad),
        _ => return None,
    })
}

fn pad_button(button: Button, code: gilrs::ev::Code) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::North => PadButton::North,
        Button::West => PadButton::West,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Guide,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadUp => PadButton::DPadUp,
        Button::DPadDown => PadButton::DPadDown,
        Button::DPadLeft => PadButton::DPadLeft,
        Button::DPadRight => PadButton::DPadRight,
        Button::Unknown if cfg!(target_os = "linux") => paddle(code.into_u32())?,
        Button::C | Button::Z | Button::Unknown => return None,
    })
}

/// gilrs has no names for back paddles, and gives Linux's code for one, with the kind of event above that.
///
/// The kernel's drivers send `BTN_GRIPL` and the three after it. Older ones send `BTN_TRIGGER_HAPPY1` to 4 for a Steam Deck,
/// and 5 to 8 for an Xbox Elite.
fn paddle(code: u32) -> Option<PadButton> {
    Some(match code & 0xFFFF {
        0x224 | 0x2C0 | 0x2C6 => PadButton::LeftPaddle,
        0x225 | 0x2C1 | 0x2C4 => PadButton::RightPaddle,
        0x226 | 0x2C2 | 0x2C7 => PadButton::LeftLowerPaddle,
        0x227 | 0x2C3 | 0x2C5 => PadButton::RightLowerPaddle,
        _ => return None,
    })
}

fn pad_axis(axis: Axis) -> Option<PadAxis> {
    Some(match axis {
        Axis::LeftStickX => PadAxis::LeftX,
        Axis::LeftStickY => PadAxis::LeftY,
        Axis::RightStickX => PadAxis::RightX,
        Axis::RightStickY => PadAxis::RightY,
        _ => return None,
    })
}
