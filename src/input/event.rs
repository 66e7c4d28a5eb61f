//! Raw events, as a host hands them over.

use glam::Vec2;

use super::Key;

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

/// Anything that can be pressed and let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Input {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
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
    /// In notches.
    Lines(Vec2),
    /// In device pixels, from a touchpad.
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
    /// The window gained or lost the keyboard.
    WindowFocus(bool),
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
