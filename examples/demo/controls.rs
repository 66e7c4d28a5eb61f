//! The game's own actions, and what the player is doing with them.

use std::collections::{HashMap, HashSet};

use proscenium::{Bindings, Input, PadAxis, prelude::*};

use super::world::Controls;

pub const FORWARD: Action = Action::gameplay("Forward");
pub const BACK: Action = Action::gameplay("Back");
pub const STEP_LEFT: Action = Action::gameplay("StepLeft");
pub const STEP_RIGHT: Action = Action::gameplay("StepRight");
pub const RUN: Action = Action::gameplay("Run");
pub const JUMP: Action = Action::gameplay("Jump");
pub const TARGET: Action = Action::gameplay("Target");
pub const MAP: Action = Action::gameplay("Map");
pub const BAG: Action = Action::gameplay("Bag");
pub const RESET: Action = Action::menu("Reset");

/// Each with its key and button at first.
pub const ACTIONS: [(Action, Key, PadButton); 10] = [
    (FORWARD, Key::KeyW, PadButton::DPadUp),
    (BACK, Key::KeyS, PadButton::DPadDown),
    (STEP_LEFT, Key::KeyA, PadButton::DPadLeft),
    (STEP_RIGHT, Key::KeyD, PadButton::DPadRight),
    (RUN, Key::ShiftLeft, PadButton::RightTrigger),
    (JUMP, Key::Space, PadButton::South),
    (TARGET, Key::KeyF, PadButton::West),
    (MAP, Key::KeyM, PadButton::Select),
    (BAG, Key::KeyI, PadButton::North),
    (RESET, Key::KeyR, PadButton::North),
];

const RADIANS_PER_MOUSE_COUNT: f32 = 0.004;
const RADIANS_PER_SECOND: Vec2 = Vec2::new(2.2, 1.0);

pub fn default_bindings() -> Bindings {
    let mut bindings = Bindings::default();
    for (action, key, button) in ACTIONS {
        bindings.bind(action, key).bind(action, button);
    }
    bindings.bind(FORWARD, MouseButton::Left).bind(TARGET, MouseButton::Middle);
    bindings.bind(Action::CANCEL, MouseButton::Right).bind(Action::MENU, MouseButton::Right);
    bindings
}

/// The input that the UI has left to the game.
#[derive(Default)]
pub struct Held {
    inputs: HashSet<Input>,
    axes: HashMap<PadAxis, f32>,
    mouse_motion: Vec2,
}

impl Held {
    pub fn hear(&mut self, event: &InputEvent) {
        let (input, state) = match *event {
            InputEvent::Key(key, state) => (key.into(), state),
            InputEvent::Mouse(button, state) => (button.into(), state),
            InputEvent::PadButton(_, button, state) => (button.into(), state),
            InputEvent::PadAxis(_, axis, value) => return self.axes.extend([(axis, value)]),
            InputEvent::MouseMotion(by) => return self.mouse_motion += by,
            _ => return,
        };
        match state {
            ButtonState::Pressed => self.inputs.insert(input),
            ButtonState::Released => self.inputs.remove(&input),
        };
    }

    /// Lets go of what a menu has taken over.
    pub fn heed(&mut self, notice: &Notice) {
        match notice {
            Notice::LetGo(input) => _ = self.inputs.remove(input),
            Notice::CenterAxis(axis) => _ = self.axes.remove(axis),
            _ => {}
        }
    }

    pub fn controls(&mut self, bindings: &Bindings, dt: f32) -> Controls {
        let mouse_look = std::mem::take(&mut self.mouse_motion) * RADIANS_PER_MOUSE_COUNT;
        let is_held = |action| bindings.chords(action).any(|chord| self.inputs.contains(&chord.input));
        let between = |less, more| f32::from(is_held(more)) - f32::from(is_held(less));
        let key = |key: Key| f32::from(self.inputs.contains(&key.into()));
        let axis = |axis| self.axes.get(&axis).copied().unwrap_or(0.0);
        let turn = Vec2::new(
            key(Key::ArrowRight) - key(Key::ArrowLeft) + axis(PadAxis::RightX),
            key(Key::ArrowDown) - key(Key::ArrowUp) - axis(PadAxis::RightY),
        );
        Controls {
            walk: Vec2::new(
                between(STEP_LEFT, STEP_RIGHT) + axis(PadAxis::LeftX),
                between(BACK, FORWARD) + axis(PadAxis::LeftY),
            ),
            run: is_held(RUN),
            jump: is_held(JUMP),
            look: mouse_look + turn * RADIANS_PER_SECOND * dt,
        }
    }
}
