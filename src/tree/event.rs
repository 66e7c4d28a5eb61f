//! What a widget hears.

use std::time::Duration;

use glam::Vec2;

use super::WidgetId;
use crate::{
    description::Assist,
    input::{Action, ButtonState, Input, MouseButton, Stick},
};

/// Something that happened to a widget. Unless its description says otherwise, an event that a widget passes goes
/// on to its parent, and so on up to the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The control was pressed and let go by a pointer, or confirmed. It goes no further than the control.
    Click,
    /// A control inside it, or in its overlay, passed a click. That control is the target.
    ChildClicked,
    /// The mouse's pointer came onto it. The target is what is now hovered.
    HoverStarted,
    /// The mouse's pointer left the target, the keys took the highlight from it, or a finger on it was lifted.
    HoverEnded,
    /// A pointer's button is about to go down on it or on a control inside it. Taking this makes the press a drag that
    /// it holds, as when a finger stops a list that is still moving.
    PointerDownWithin(Pointer),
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
    /// A second click or tap soon after the first has ended on it. Each of the two is a click as well.
    DoubleClick(Pointer),
    /// A press has rested on it for half a second. Taking this calls the press off, so that it does not click.
    LongPress(Pointer),
    /// Two fingers on it have moved, and are now this many times as far apart. The pointer is the point between them. Taking this
    /// calls their presses off.
    Pinch(Pointer, f32),
    /// What opens a context menu is about to be offered to the target: the right button, a finger's long press, or
    /// [`Action::CONTEXT_MENU`]. A list selects the row for it. Taking this keeps the press from any menu.
    ContextRequested,
    /// The wheel asks to move the content under the pointer by this many UI units.
    Wheel(Vec2),
    /// A key went down or up while it had focus. While it is typed in, the system's repeats come too.
    /// Taking a press keeps it from becoming an action.
    Input(Input, ButtonState),
    /// An action was performed or repeated while it had focus. Taking a direction keeps focus where it is.
    Action(Action),
    /// The key or button of an action that repeats was let go while it had focus.
    ActionReleased(Action),
    /// A stick is now pushed this far, with Y down, while it has focus. In the dead zone that is 0.
    Stick(Stick, Vec2),
    /// This was typed, since it called `start_typing`. It goes no further, nor do the next three.
    Text(&'a str),
    /// An IME is composing this, or if it is empty has stopped. The two offsets are its caret or selection.
    Composition(&'a str, Option<(usize, usize)>),
    /// An on-screen keyboard closed with this in place of the whole text.
    TextSubmitted(&'a str),
    /// Typing ended since focus or the pointer went elsewhere, or its screen was covered.
    TypingEnded,
    /// One of its overlays closed by itself. It goes no further.
    OverlayClosed(WidgetId),
    /// What the player drags is over it. Taking this says that it would take a drop.
    DragOver,
    /// What the player drags was let go on it, after it took `DragOver`. It goes no further.
    Drop,
    /// It or a widget inside it has taken a drop.
    Dropped,
    /// A screen reader asks for this. It goes no further.
    Assist(Assist<'a>),
    /// It got focus.
    FocusGained,
    /// It lost focus.
    FocusLost,
    /// [`EventCx::input`](super::EventCx::input) or `is_overlaid` has a new answer. This is sent to widgets built with
    /// `watch_input`, once at the start too, and goes no further.
    InputChanged,
    /// The widget has come to life and has its style and its box, so it can start a timer or an animation. This is sent
    /// to widgets built with `watch_start`, even hidden ones, also each time that a pooled popup is used again, and goes no further.
    Started,
    /// It has asked for an event with [`Edit::wake`](super::Edit::wake). It goes no further.
    Woken,
    /// This much time has passed, in the update that a tick was asked for. It goes no further.
    Tick(Duration),
}

/// Where a pointer is and what it presses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// Where the pointer is, in the units of the widget that hears it, from that widget's top left corner.
    pub position: Vec2,
    /// How far it has come since the last event, or for `DragStarted` since the press, in the same units.
    pub moved: Vec2,
    /// The button that went down or up, or that is held. A finger counts as the left one.
    pub button: Option<MouseButton>,
    /// Whether it is a finger.
    pub is_touch: bool,
}

impl Event<'_> {
    pub(crate) fn bubbles(&self) -> bool {
        !(self.is_notice()
            || matches!(
                self,
                Self::Click
                    | Self::PointerUp(_)
                    | Self::Text(_)
                    | Self::Composition(..)
                    | Self::TextSubmitted(_)
                    | Self::Drop
                    | Self::Assist(_)
            ))
    }

    /// Whether it is no input, but news for one widget.
    pub(crate) fn is_notice(&self) -> bool {
        matches!(
            self,
            Self::PointerCancelled
                | Self::TypingEnded
                | Self::OverlayClosed(_)
                | Self::InputChanged
                | Self::Started
                | Self::Woken
                | Self::Tick(_)
        )
    }

    /// With left for right, in a widget of this width.
    pub(crate) fn mirrored(mut self, width: f32) -> Self {
        if let Some(pointer) = self.pointer_mut() {
            pointer.position.x = width - pointer.position.x;
            pointer.moved.x = -pointer.moved.x;
        }
        match self {
            Self::Action(action) => {
                Self::Action(action.direction().map_or(action, |it| it.mirrored().into()))
            }
            Self::ActionReleased(action) => {
                Self::ActionReleased(action.direction().map_or(action, |it| it.mirrored().into()))
            }
            Self::Wheel(by) => Self::Wheel(by.with_x(-by.x)),
            Self::Stick(stick, tilt) => Self::Stick(stick, tilt.with_x(-tilt.x)),
            other => other,
        }
    }

    pub(crate) fn pointer_mut(&mut self) -> Option<&mut Pointer> {
        match self {
            Self::DragStarted(pointer)
            | Self::PointerMoved(pointer)
            | Self::PointerDown(pointer)
            | Self::PointerDownWithin(pointer)
            | Self::DoubleClick(pointer)
            | Self::LongPress(pointer)
            | Self::Pinch(pointer, _)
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
