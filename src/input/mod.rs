//! Input with no window in it: events, devices, and the actions that they stand for.

mod action;
mod event;
mod key;
mod repeat;

pub use action::{Action, Bindings, Chord, Modifiers};
pub use event::{ButtonState, Input, InputEvent, MouseButton, PlayerId, Response, WheelDelta};
pub use key::Key;
#[cfg(feature = "winit")]
pub(crate) use key::keys;
pub use repeat::KeyRepeat;
pub(crate) use repeat::Repeater;
