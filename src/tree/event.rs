//! What a widget hears.

use std::time::Duration;

use glam::Vec2;

use crate::input::{Action, ButtonState, Input, MouseButton};

/// Something that happened to a widget. Unless its description says otherwise, an event that a widget passes goes
/// on to its parent, and so on up to the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The control was pressed and let go by a pointer, or confirmed. It goes no further than the control.
    Click,
    /// A pointer moved over it, or anywhere while it holds that pointer's press.
    PointerMoved(Pointer),
    /// A pointer's button went down on it. The widget that takes this holds the press, and hears of its end.
    PointerDown(Pointer),
    /// The press that it holds was let go. It goes no further.
    PointerUp(Pointer),
    /// The press that it holds ended without a release, as when it is hidden or covered. It goes no further.
    PointerCancelled,
    /// The wheel asks to move the content under the pointer by this many UI units.
    Wheel(Vec2),
    /// A key went down or up while it had focus. Taking a press keeps it from becoming an action.
    Input(Input, ButtonState),
    /// An action was performed or repeated while it had focus. Taking a direction keeps focus where it is.
    Action(Action),
    /// It got focus.
    FocusGained,
    /// It lost focus.
    FocusLost,
    /// This much time has passed, in the update after it asked for a tick. It goes no further.
    Tick(Duration),
}

/// Where a pointer is and what it presses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// In the units of the widget that hears it, from its top left corner.
    pub position: Vec2,
    /// The button that went down or up, or that is held.
    pub button: Option<MouseButton>,
}

impl Event {
    pub(crate) fn bubbles(&self) -> bool {
        !matches!(self, Self::Click | Self::PointerUp(_) | Self::PointerCancelled | Self::Tick(_))
    }

    pub(crate) fn pointer_mut(&mut self) -> Option<&mut Pointer> {
        match self {
            Self::PointerMoved(pointer) | Self::PointerDown(pointer) | Self::PointerUp(pointer) => {
                Some(pointer)
            }
            _ => None,
        }
    }
}

/// Whether an event stops here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It is dealt with.
    Take,
    /// It goes on to whoever is next.
    Pass,
}
