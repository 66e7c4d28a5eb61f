//! Game pads.

use glam::Vec2;
use smallvec::SmallVec;

use super::ButtonState;
use crate::geometry::Direction;

/// Names a pad while it is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PadId(pub usize);

/// Whose symbols are printed on a pad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PadFamily {
    Xbox,
    PlayStation,
    Switch,
    SteamDeck,
    #[default]
    Generic,
}

impl PadFamily {
    /// Guesses from the USB vendor, or for other makers' pads from the name.
    pub fn detect(vendor: Option<u16>, name: &str) -> Self {
        let name = name.to_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
        match vendor {
            _ if mentions(&["steam deck"]) => Self::SteamDeck,
            // Microsoft, and Valve, whose buttons have the same letters in the same places.
            Some(0x045E | 0x28DE) => Self::Xbox,
            Some(0x054C) => Self::PlayStation,
            Some(0x057E) => Self::Switch,
            _ if mentions(&["xbox", "x-box", "xinput", "steam"]) => Self::Xbox,
            _ if mentions(&["playstation", "dualshock", "dualsense", "ps3", "ps4", "ps5"]) => {
                Self::PlayStation
            }
            _ if mentions(&["nintendo", "switch", "joy-con"]) => Self::Switch,
            _ => Self::Generic,
        }
    }
}

/// What is known about a pad when it connects. A family converts into one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PadInfo {
    /// Whose symbols it has.
    pub family: PadFamily,
    /// Something that stays the same when it is plugged in again under a new id, such as its model's UUID.
    pub identity: u128,
}

impl PadInfo {
    /// A pad of this family and identity.
    pub const fn new(family: PadFamily, identity: u128) -> Self {
        Self { family, identity }
    }
}

impl From<PadFamily> for PadInfo {
    fn from(family: PadFamily) -> Self {
        Self::new(family, 0)
    }
}

/// A shake of a pad's two motors, for `GameCx::rumble`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// The power of the heavy, slow motor, from 0 to 1.
    pub strong: f32,
    /// The power of the light, fast motor.
    pub weak: f32,
    /// How long it lasts.
    pub duration: std::time::Duration,
}

impl Rumble {
    /// Stops both motors.
    pub const OFF: Self = Self { strong: 0.0, weak: 0.0, duration: std::time::Duration::ZERO };

    /// Each power is kept between 0 and 1, and the time within an hour.
    pub fn new(strong: f32, weak: f32, seconds: f32) -> Self {
        let within = |value: f32, most: f32| crate::geometry::sanitize(value).clamp(0.0, most);
        let duration = std::time::Duration::from_secs_f32(within(seconds, 3600.0));
        Self { strong: within(strong, 1.0), weak: within(weak, 1.0), duration }
    }
}

macro_rules! pad_buttons {
    ($($button:ident)*) => {
        /// A pad's button by its place: South is A on an Xbox pad and Cross on a PlayStation one. A stick that is
        /// pushed one way counts as a button too.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "the names say it all")]
        pub enum PadButton {
            $($button,)*
        }

        impl PadButton {
            /// Every button.
            pub const ALL: &[Self] = &[$(Self::$button,)*];
        }
    };
}

pad_buttons! {
    South East West North LeftShoulder RightShoulder LeftTrigger RightTrigger Select Start Guide LeftStick RightStick
    DPadUp DPadDown DPadLeft DPadRight
    LeftStickUp LeftStickDown LeftStickLeft LeftStickRight RightStickUp RightStickDown RightStickLeft RightStickRight
    LeftPaddle RightPaddle LeftLowerPaddle RightLowerPaddle
}

impl PadButton {
    /// The stick and the way that it is pushed, if this is such a button.
    pub fn as_stick(self) -> Option<(Stick, Direction)> {
        let mut all =
            [Stick::Left, Stick::Right].into_iter().flat_map(|stick| Direction::ALL.map(|way| (stick, way)));
        all.find(|&(stick, way)| stick.pushed(way) == self)
    }
}

/// One of a pad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Stick {
    Left,
    Right,
}

impl Stick {
    /// The button that it counts as when it is pushed this way.
    pub fn pushed(self, direction: Direction) -> PadButton {
        use PadButton::*;
        let buttons = match self {
            Self::Left => [LeftStickUp, LeftStickDown, LeftStickLeft, LeftStickRight],
            Self::Right => [RightStickUp, RightStickDown, RightStickLeft, RightStickRight],
        };
        buttons[direction as usize]
    }
}

/// Something on a pad that moves smoothly. Sticks run from −1 to 1, with right and up positive; triggers from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

impl PadAxis {
    /// Its stick, or else the button that its trigger counts as.
    pub(crate) fn control(self) -> Result<Stick, PadButton> {
        match self {
            Self::LeftX | Self::LeftY => Ok(Stick::Left),
            Self::RightX | Self::RightY => Ok(Stick::Right),
            Self::LeftTrigger => Err(PadButton::LeftTrigger),
            Self::RightTrigger => Err(PadButton::RightTrigger),
        }
    }
}

/// When a stick or trigger counts as pressed. The gap between the two limits keeps a noisy one from chattering.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StickSettings {
    /// It is pressed from here up. The default is 0.5.
    pub on: f32,
    /// A stick is let go below this tilt, which is also its dead zone. The default is 0.35.
    pub off: f32,
}

impl Default for StickSettings {
    fn default() -> Self {
        Self { on: 0.5, off: 0.35 }
    }
}

/// Turns one pad's axes into presses and releases.
#[derive(Default)]
pub(crate) struct PadAxes {
    values: [f32; 6],
    /// For each stick, and then each trigger.
    pressed: [Option<PadButton>; 4],
    /// Some axes rest at one end. Until one has been seen near 0, it may be such an axis.
    has_rested: [bool; 6],
    /// The axes that the game last saw away from 0.
    pub tilted_for_game: SmallVec<[PadAxis; 6]>,
}

impl PadAxes {
    pub fn has_rested(&self, axis: PadAxis) -> bool {
        self.has_rested[axis as usize]
    }

    /// How far a stick is pushed, with Y down.
    pub fn tilt(&self, stick: Stick) -> Vec2 {
        Vec2::new(self.values[stick as usize * 2], -self.values[stick as usize * 2 + 1])
    }

    /// The way that each stick is pushed, if the game has heard of that.
    pub fn pushes_for_game(&self) -> impl Iterator<Item = PadButton> {
        let is_heard = |(stick, way): (Stick, Direction)| {
            let axis = stick as usize * 2 + usize::from(way.is_vertical());
            self.tilted_for_game.iter().any(|&heard| heard as usize == axis)
        };
        self.pressed.into_iter().flatten().filter(move |push| push.as_stick().is_some_and(is_heard))
    }

    /// Takes a new value, and returns the release and the press that it causes.
    pub fn set(
        &mut self,
        axis: PadAxis,
        value: f32,
        limits: StickSettings,
    ) -> SmallVec<[(PadButton, ButtonState); 2]> {
        let value = if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        self.values[axis as usize] = value;
        self.has_rested[axis as usize] |= value.abs() < limits.on;
        let (slot, now) = match axis.control() {
            Ok(stick) => {
                let tilt = self.tilt(stick);
                let towards = |way: Direction| tilt.dot(way.vector());
                // A stick is pushed one way at a time, so a sloppy diagonal does not move the selection twice.
                let held = self.pressed[stick as usize].and_then(PadButton::as_stick).map(|(_, way)| way);
                let strongest = Direction::ALL.into_iter().max_by(|a, b| towards(*a).total_cmp(&towards(*b)));
                let way = held
                    .filter(|&way| towards(way) >= limits.off)
                    .or(strongest.filter(|&way| towards(way) >= limits.on));
                (stick as usize, way.map(|way| stick.pushed(way)))
            }
            Err(trigger) => {
                let slot = if trigger == PadButton::LeftTrigger { 2 } else { 3 };
                let limit = if self.pressed[slot].is_some() { limits.off } else { limits.on };
                (slot, (value >= limit).then_some(trigger))
            }
        };
        let before = std::mem::replace(&mut self.pressed[slot], now);
        let changes = [(before, ButtonState::Released), (now, ButtonState::Pressed)];
        changes
            .into_iter()
            .filter(|_| before != now)
            .filter_map(|(button, state)| Some((button?, state)))
            .collect()
    }
}
