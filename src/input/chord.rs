//! What can be pressed, alone and with modifiers, and its names in files.

use std::{fmt, str::FromStr};

use super::{Key, PadButton};
use crate::{error::Error, geometry::Direction};

/// A button on a mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum MouseButton {
    Left,
    Right,
    Middle,
    Back,
    Forward,
}

/// Anything that can be pressed and let go. In files it is written `W`, `Enter`, `Mouse.Left`, `Wheel.Up` or `Pad.South`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Input {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// One notch of the wheel, which is pressed and let go at once.
    Wheel(Direction),
    /// A pad's button or trigger, or a stick pushed one way.
    Pad(PadButton),
}

impl Input {
    /// Every input.
    pub fn all() -> impl Iterator<Item = Self> {
        use MouseButton::{Back, Forward, Left, Middle, Right};
        let keys = Key::ALL.iter().copied().map(Self::Key);
        keys.chain([Left, Right, Middle, Back, Forward].map(Self::Mouse))
            .chain(Direction::ALL.map(Self::Wheel))
            .chain(PadButton::ALL.iter().copied().map(Self::Pad))
    }

    /// Whether it is on a pad, rather than on the mouse or keyboard.
    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}

impl From<Key> for Input {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Input {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Input {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => {
                f.write_str(format!("{key:?}").trim_start_matches("Key").trim_start_matches("Digit"))
            }
            Self::Mouse(button) => write!(f, "Mouse.{button:?}"),
            Self::Wheel(direction) => write!(f, "Wheel.{direction:?}"),
            Self::Pad(button) => write!(f, "Pad.{button:?}"),
        }
    }
}

impl FromStr for Input {
    type Err = Error;

    /// Reads its name in any letter case. A key's name in Rust, such as `KeyW`, will do too.
    fn from_str(name: &str) -> Result<Self, Error> {
        let is_named = |input: &Self| {
            input.to_string().eq_ignore_ascii_case(name)
                || matches!(input, Self::Key(key) if format!("{key:?}").eq_ignore_ascii_case(name))
        };
        Self::all().find(is_named).ok_or_else(|| Error::UnknownInput(name.to_owned()))
    }
}

bitflags::bitflags! {
    /// What is held for a chord: the modifier keys, left and right alike, and the four buttons along the top of a pad.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u8 {
        /// Shift.
        const SHIFT = 1;
        /// Control.
        const CTRL = 1 << 1;
        /// Alt, or Option.
        const ALT = 1 << 2;
        /// The Windows or Command key.
        const SUPER = 1 << 3;
        /// A pad's left trigger. This and the next three count only for the other buttons of the same pad.
        const LEFT_TRIGGER = 1 << 4;
        /// A pad's right trigger.
        const RIGHT_TRIGGER = 1 << 5;
        /// A pad's left shoulder button.
        const LEFT_SHOULDER = 1 << 6;
        /// A pad's right shoulder button.
        const RIGHT_SHOULDER = 1 << 7;
    }
}

impl Modifiers {
    const NAMES: [(Self, &str); 4] =
        [(Self::CTRL, "Ctrl"), (Self::ALT, "Alt"), (Self::SHIFT, "Shift"), (Self::SUPER, "Super")];

    const PAD_BUTTONS: [(Self, PadButton); 4] = [
        (Self::LEFT_TRIGGER, PadButton::LeftTrigger),
        (Self::RIGHT_TRIGGER, PadButton::RightTrigger),
        (Self::LEFT_SHOULDER, PadButton::LeftShoulder),
        (Self::RIGHT_SHOULDER, PadButton::RightShoulder),
    ];

    /// The triggers and shoulder buttons of a pad that are among these modifiers.
    pub fn pad_buttons(self) -> impl Iterator<Item = PadButton> {
        Self::PAD_BUTTONS
            .into_iter()
            .filter(move |(modifier, _)| self.contains(*modifier))
            .map(|(_, button)| button)
    }

    /// These modifiers without a pad's, which leaves Shift, Ctrl, Alt and Super.
    pub fn keys(self) -> Self {
        self & (Self::SHIFT | Self::CTRL | Self::ALT | Self::SUPER)
    }

    /// The modifier that a pad's button stands for. It is empty for any other input.
    pub(crate) fn of_pad(input: Input) -> Self {
        Self::PAD_BUTTONS
            .iter()
            .filter(|(_, button)| input == Input::Pad(*button))
            .map(|(modifier, _)| *modifier)
            .collect()
    }

    /// The modifier with this name, in any letter case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(modifier, _)| *modifier)
    }

    /// The modifier that a key stands for. It is empty for any other input.
    pub fn of(input: Input) -> Self {
        match input {
            Input::Key(Key::ShiftLeft | Key::ShiftRight) => Self::SHIFT,
            Input::Key(Key::ControlLeft | Key::ControlRight) => Self::CTRL,
            Input::Key(Key::AltLeft | Key::AltRight) => Self::ALT,
            Input::Key(Key::SuperLeft | Key::SuperRight) => Self::SUPER,
            _ => Self::empty(),
        }
    }
}

impl fmt::Display for Modifiers {
    /// Writes each with a `+` after it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::NAMES
            .iter()
            .filter(|(modifier, _)| self.contains(*modifier))
            .try_for_each(|(_, name)| write!(f, "{name}+"))?;
        self.pad_buttons().try_for_each(|button| write!(f, "{}+", Input::Pad(button)))
    }
}

/// An input, with the modifiers that must be down too, as in `Shift+Tab` or `Pad.LeftTrigger+Pad.South`. An input alone converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chord {
    /// What must be held already.
    pub modifiers: Modifiers,
    /// What is pressed.
    pub input: Input,
}

impl Chord {
    /// An input with modifiers.
    pub fn new(modifiers: Modifiers, input: impl Into<Input>) -> Self {
        Self { modifiers, input: input.into() }
    }

    /// Whether a press counts as this chord. Spare modifiers do no harm, since players hold Shift to run.
    pub(crate) fn accepts(self, pressed: Self) -> bool {
        self.input == pressed.input && pressed.modifiers.contains(self.modifiers)
    }
}

impl<T: Into<Input>> From<T> for Chord {
    fn from(input: T) -> Self {
        Self::new(Modifiers::empty(), input)
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.modifiers, self.input)
    }
}

impl FromStr for Chord {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut parts = text.split('+').map(str::trim);
        let input: Input = parts.next_back().unwrap_or_default().parse()?;
        let of_same_pad = |part: &str| {
            let held = part.parse().ok().filter(|&held| input.is_pad() && held != input)?;
            Some(Modifiers::of_pad(held)).filter(|modifier| !modifier.is_empty())
        };
        let modifiers = parts.map(|part| {
            Modifiers::named(part)
                .or_else(|| of_same_pad(part))
                .ok_or_else(|| Error::UnknownInput(text.to_owned()))
        });
        Ok(Self { modifiers: modifiers.collect::<Result<_, _>>()?, input })
    }
}
