//! Raw events, as a host hands them over.

use glam::Vec2;

use super::{Key, Modifiers, MouseButton, PadAxis, PadButton, PadId, PadInfo};

/// One of the people playing on this machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PlayerId(pub u8);

#[expect(missing_docs, reason = "the names say it all")]
impl PlayerId {
    pub const ONE: Self = Self(0);
    pub const TWO: Self = Self(1);
    pub const THREE: Self = Self(2);
    pub const FOUR: Self = Self(3);
}

impl PlayerId {
    /// Their place in a list of the game's, with the first player at 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Names a finger while it is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Finger(pub u64);

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// It came down.
    Started,
    /// It moved.
    Moved,
    /// It was lifted.
    Ended,
    /// The system took it over.
    Cancelled,
}

/// Which way a key or button went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonState {
    /// Down. Sent again while it is down, it counts as the system's auto-repeat.
    Pressed,
    /// Up.
    Released,
}

/// How far a wheel turned. Positive moves the content right or down, as in winit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WheelDelta {
    /// A wheel's movement, in notches.
    Lines(Vec2),
    /// A touchpad's movement, in device pixels.
    Pixels(Vec2),
}

/// Something that a player did. Positions are in the window's device pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key went down or up.
    Key(Key, ButtonState),
    /// A key was already down when the window got focus. It does nothing until it has been let go.
    KeyAlreadyDown(Key),
    /// These modifiers are now in force, as the system says. Until a host sends this, the modifier keys that are down count.
    /// Send it again after each event of such a key, since a layout may give that key another meaning, as AltGr has.
    Modifiers(Modifiers),
    /// The key that is about to go down types this letter with no modifier. Prompts then show that letter for it.
    KeyLegend(Key, char),
    /// The keyboard or an IME typed this. Send it after the key that typed it.
    Text(String),
    /// An IME is composing this, or if it is empty has stopped. The bytes in the range are its caret or selection.
    Composition(String, Option<std::ops::Range<usize>>),
    /// A mouse button went down or up.
    Mouse(MouseButton, ButtonState),
    /// The mouse's pointer is now here.
    PointerMoved(Vec2),
    /// The mouse's pointer turns out to be here, as when the window appears under it. That selects nothing.
    PointerEntered(Vec2),
    /// The mouse's pointer left the window.
    PointerLeft,
    /// The wheel turned.
    Wheel(WheelDelta),
    /// The mouse itself moved by this much, as mouse-look reads it.
    MouseMotion(Vec2),
    /// A finger did something here.
    Touch(Finger, TouchPhase, Vec2),
    /// A pad was plugged in. One that sends input without this counts as a generic pad.
    PadConnected(PadId, PadInfo),
    /// A pad was unplugged.
    PadDisconnected(PadId),
    /// A pad's button went down or up.
    PadButton(PadId, PadButton, ButtonState),
    /// A pad's stick or trigger now has this value.
    PadAxis(PadId, PadAxis, f32),
    /// A screen reader asks for something, of a node from [`Ui::accessibility_update`](crate::Ui::accessibility_update).
    Reader(accesskit::ActionRequest),
    /// The window gained or lost the keyboard.
    WindowFocus(bool),
}

impl InputEvent {
    /// A press of the wheel in a direction, which is one notch. Its release turns nothing.
    pub(crate) fn notch(direction: crate::geometry::Direction, state: ButtonState) -> Self {
        Self::Wheel(WheelDelta::Lines(if state == ButtonState::Pressed {
            -direction.vector()
        } else {
            Vec2::ZERO
        }))
    }
}

/// Whose an event is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Response {
    /// The UI took it, or is keeping input from the game. The game must not act on it.
    pub consumed: bool,
}

impl Response {
    pub(crate) const CONSUMED: Self = Self { consumed: true };
    pub(crate) const IGNORED: Self = Self { consumed: false };
}
