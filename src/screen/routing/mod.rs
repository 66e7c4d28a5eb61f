//! The pre-processor, and all that lies between a raw event and the widget, hook or game that gets it.

mod assist;
mod bound;
mod capture;
mod carry;
mod gameplay;
mod keys;
mod mouse;
mod pads;
mod pointer;
mod policy;
mod presses;
mod probe;
mod router;
mod sticks;
mod touch;
mod typing;

pub(crate) use bound::{BoundActions, Hold};
pub(crate) use capture::Capture;
pub use gameplay::ActionEvent;
pub(crate) use gameplay::HeldAction;
pub(crate) use keys::Repeat;
pub(crate) use pointer::Pointers;
pub use policy::CursorMode;
pub(crate) use presses::{Device, Presses};
pub(crate) use sticks::StickListener;
pub(crate) use typing::Composition;
pub use typing::TextInput;
