//! The harness's pads and fingers.

use glam::Vec2;

use super::Harness;
use crate::{
    input::{ButtonState, Finger, InputEvent, PadAxis, PadButton, PadId, PadInfo, Response, TouchPhase},
    opaque::opaque_debug,
};

/// One pad, from [`Harness::pad`].
pub struct TestPad<'a> {
    harness: &'a mut Harness,
    id: PadId,
}

opaque_debug!(TestPad<'_>);

impl Harness {
    /// The pad with this number. Unless it is connected first, it is a generic one.
    pub fn pad(&mut self, number: usize) -> TestPad<'_> {
        TestPad { harness: self, id: PadId(number) }
    }

    /// Moves the finger with this number, at a device pixel.
    pub fn touch(&mut self, finger: u64, phase: TouchPhase, position: impl Into<Vec2>) -> Response {
        self.send(InputEvent::Touch(Finger(finger), phase, position.into()))
    }

    /// Taps the middle of the widget with this name or label, as [`click`](Self::click) clicks it. Returns the answer to
    /// the touch.
    #[track_caller]
    pub fn tap(&mut self, name_or_label: &str) -> Response {
        let middle = self.reveal(name_or_label);
        let hit = self.ui.coordinator.router.under_finger_at(self.ui.coordinator.view(), middle);
        self.assert_reached(name_or_label, hit);
        // No finger that a test is holding has this number.
        let response = self.touch(u64::MAX, TouchPhase::Started, middle);
        self.touch(u64::MAX, TouchPhase::Ended, middle);
        response
    }
}

impl TestPad<'_> {
    /// Plugs the pad in.
    pub fn connect(&mut self, info: impl Into<PadInfo>) -> &mut Self {
        self.harness.send(InputEvent::PadConnected(self.id, info.into()));
        self
    }

    /// Unplugs the pad.
    pub fn disconnect(&mut self) {
        self.harness.send(InputEvent::PadDisconnected(self.id));
    }

    /// Presses a button and keeps it down.
    pub fn hold(&mut self, button: PadButton) -> Response {
        self.harness.send(InputEvent::PadButton(self.id, button, ButtonState::Pressed))
    }

    /// Lets go of a button.
    pub fn release(&mut self, button: PadButton) -> Response {
        self.harness.send(InputEvent::PadButton(self.id, button, ButtonState::Released))
    }

    /// Presses and lets go of a button. Returns the answer to the press.
    pub fn press(&mut self, button: PadButton) -> Response {
        let response = self.hold(button);
        self.release(button);
        response
    }

    /// Moves a stick or trigger.
    pub fn tilt(&mut self, axis: PadAxis, value: f32) -> Response {
        self.harness.send(InputEvent::PadAxis(self.id, axis, value))
    }
}
