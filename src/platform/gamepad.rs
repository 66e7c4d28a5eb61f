//! Between gilrs and a `Ui`.

use gilrs::{Axis, Button, Event, EventType, Gamepad, Gilrs};

use crate::{
    input::{ButtonState, InputEvent, PadAxis, PadButton, PadFamily, PadId, PadInfo, Response},
    ui::Ui,
};

/// Hands the events of a game's own [`Gilrs`] to a [`Ui`]. `App` and `run` do this themselves.
///
/// A pad's [`PadId`] is the number of its `GamepadId`.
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
}

impl GilrsBridge {
    /// Tells the UI of the pads that are there already, for which gilrs sends no event.
    pub fn new(ui: &mut Ui, gilrs: &Gilrs) -> Self {
        Self::connected(gilrs).for_each(|event| _ = ui.handle(&event));
        Self { last_button: None }
    }

    /// Call this with each of gilrs's events. The game gets those that are not consumed.
    pub fn on_event(&mut self, ui: &mut Ui, gilrs: &Gilrs, event: &Event) -> Response {
        match event.event {
            EventType::Connected => ui.handle(&connection(gilrs.gamepad(event.id))),
            other => self.on_pad_event(ui, PadId(event.id.into()), other),
        }
    }

    /// As [`on_event`](Self::on_event), for events that were recorded or made up. The pad counts as generic unless the
    /// UI has had an [`InputEvent::PadConnected`] for it.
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
            ) => ui.subsystem.unnamed_input(ui.subsystem.pad_player(pad)),
            (_, EventType::ButtonChanged(_, value, _), _) if value > 0.0 => {
                ui.subsystem.unnamed_input(ui.subsystem.pad_player(pad))
            }
            _ => Response::IGNORED,
        };
        if let EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) = event {
            self.last_button = Some((pad, button, response));
        }
        response
    }

    fn connected(gilrs: &Gilrs) -> impl Iterator<Item = InputEvent> {
        gilrs.gamepads().map(|(_, gamepad)| connection(gamepad))
    }

    /// Reads the system's pads on a thread of its own, until `send` answers `false`.
    #[cfg(all(feature = "render", feature = "winit"))]
    pub(crate) fn watch(
        diagnostics: crate::diagnostic::Diagnostics,
        send: impl Fn(InputEvent) -> bool + Send + 'static,
    ) {
        std::thread::spawn(move || {
            let mut gilrs = Gilrs::new()
                .inspect_err(|error| {
                    diagnostics
                        .warn(crate::diagnostic::Code::Platform, format!("pads are not available: {error}"))
                })
                .ok()?;
            let mut is_wanted = Self::connected(&gilrs).all(&send);
            while is_wanted {
                let event = gilrs.next_event_blocking(None).and_then(|Event { id, event, .. }| match event {
                    EventType::Connected => Some(connection(gilrs.gamepad(id))),
                    other => translate(PadId(id.into()), other),
                });
                is_wanted = event.is_none_or(&send);
            }
            Some(())
        });
    }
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
        EventType::ButtonPressed(button, _) | EventType::ButtonRepeated(button, _) => {
            InputEvent::PadButton(pad, pad_button(button)?, ButtonState::Pressed)
        }
        EventType::ButtonReleased(button, _) => {
            InputEvent::PadButton(pad, pad_button(button)?, ButtonState::Released)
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

fn pad_button(button: Button) -> Option<PadButton> {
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
        Button::C | Button::Z | Button::Unknown => return None,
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
