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
    /// A press has moved far enough to be a drag. The widget that takes this holds the press from here on, and any
    /// control that held it is not clicked. A widget that took `PointerDown` keeps its press, and this is not sent.
    DragStarted(Pointer),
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
    /// [`EventCx::input`](super::EventCx::input) or `is_overlaid` has a new answer. This is sent to widgets built with
    /// `watch_input`, once at the start too, and goes no further.
    InputChanged,
    /// This much time has passed, in the update after it asked for a tick. It goes no further.
    Tick(Duration),
}

/// Where a pointer is and what it presses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// In the units of the widget that hears it, from its top left corner.
    pub position: Vec2,
    /// How far it has come since the last event, or for `DragStarted` since the press, in the same units.
    pub moved: Vec2,
    /// The button that went down or up, or that is held. A finger counts as the left one.
    pub button: Option<MouseButton>,
    /// Whether it is a finger.
    pub is_touch: bool,
}

impl Event {
    pub(crate) fn bubbles(&self) -> bool {
        !matches!(
            self,
            Self::Click | Self::PointerUp(_) | Self::PointerCancelled | Self::InputChanged | Self::Tick(_)
        )
    }

    pub(crate) fn pointer_mut(&mut self) -> Option<&mut Pointer> {
        match self {
            Self::DragStarted(pointer)
            | Self::PointerMoved(pointer)
            | Self::PointerDown(pointer)
            | Self::PointerUp(pointer) => Some(pointer),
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
