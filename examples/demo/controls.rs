//! The game's own actions, and what the player is doing with them.

use proscenium::{Bindings, MouseButton, Player, Stick, prelude::*};

use super::hero::Controls;

pub const FORWARD: Action = Action::gameplay("Forward");
pub const BACK: Action = Action::gameplay("Back");
pub const STEP_LEFT: Action = Action::gameplay("StepLeft");
pub const STEP_RIGHT: Action = Action::gameplay("StepRight");
pub const RUN: Action = Action::gameplay("Run");
pub const JUMP: Action = Action::gameplay("Jump");
pub const TARGET: Action = Action::gameplay("Target");
pub const MAP: Action = Action::gameplay("Map");
pub const BAG: Action = Action::gameplay("Bag");
const LOOK_UP: Action = Action::gameplay("LookUp");
const LOOK_DOWN: Action = Action::gameplay("LookDown");
const LOOK_LEFT: Action = Action::gameplay("LookLeft");
const LOOK_RIGHT: Action = Action::gameplay("LookRight");
pub const ERASE: Action = Action::menu("Erase");

/// Each with its key and button at first.
pub const PLAY_ACTIONS: [(Action, Key, PadButton); 9] = [
    (FORWARD, Key::KeyW, PadButton::DPadUp),
    (BACK, Key::KeyS, PadButton::DPadDown),
    (STEP_LEFT, Key::KeyA, PadButton::DPadLeft),
    (STEP_RIGHT, Key::KeyD, PadButton::DPadRight),
    (RUN, Key::ShiftLeft, PadButton::RightTrigger),
    (JUMP, Key::Space, PadButton::South),
    (TARGET, Key::KeyF, PadButton::West),
    (MAP, Key::KeyM, PadButton::North),
    (BAG, Key::KeyI, PadButton::Select),
];

const RADIANS_PER_MOUSE_COUNT: f32 = 0.004;
const RADIANS_PER_SECOND: Vec2 = Vec2::new(2.2, -1.0);
const DEAD_ZONE: f32 = 0.15;

pub fn default_bindings() -> Bindings {
    let mut bindings = Bindings::default();
    for (action, key, button) in PLAY_ACTIONS {
        bindings.bind(action, key).bind(action, button);
    }
    bindings.bind(ERASE, Key::Delete).bind(ERASE, PadButton::West);
    bindings.bind(LOOK_UP, Key::ArrowUp).bind(LOOK_DOWN, Key::ArrowDown);
    bindings.bind(LOOK_LEFT, Key::ArrowLeft).bind(LOOK_RIGHT, Key::ArrowRight);
    bindings.bind(FORWARD, MouseButton::Left).bind(TARGET, MouseButton::Middle);
    bindings.bind(Action::CANCEL, MouseButton::Right).bind(Action::MENU, MouseButton::Right);
    bindings
}

/// What a player has done since the last frame that cannot be asked for afterwards.
#[derive(Default)]
pub struct Impulses {
    pub mouse_motion: Vec2,
    pub jump: bool,
}

impl Impulses {
    /// With what they hold. The UI has let go of whatever a menu took over.
    pub fn controls(self, player: &Player, dt: f32) -> Controls {
        let between = |less, more| f32::from(player.is_holding(more)) - f32::from(player.is_holding(less));
        let stick =
            |which| Some(player.stick(which)).filter(|tilt| tilt.length() > DEAD_ZONE).unwrap_or_default();
        let turn =
            Vec2::new(between(LOOK_LEFT, LOOK_RIGHT), between(LOOK_DOWN, LOOK_UP)) + stick(Stick::Right);
        Controls {
            walk: Vec2::new(between(STEP_LEFT, STEP_RIGHT), between(BACK, FORWARD)) + stick(Stick::Left),
            run: player.is_holding(RUN),
            jump: self.jump,
            look: self.mouse_motion * RADIANS_PER_MOUSE_COUNT + turn * RADIANS_PER_SECOND * dt,
        }
    }
}
