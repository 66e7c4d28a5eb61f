//! Input with no window in it: events, devices, and the actions that they stand for.

mod action;
mod bindings;
mod chord;
mod event;
mod key;
mod pad;
mod repeat;
mod request;
mod settings;
mod state;
mod typing;

pub use action::Action;
pub use bindings::{BindingSlot, Bindings, OnConflict, Rebinding};
pub use chord::{Chord, Input, Modifiers, MouseButton};
pub use event::{ButtonState, Finger, InputEvent, PlayerId, Response, TouchPhase, WheelDelta};
pub use key::Key;
#[cfg(feature = "winit")]
pub(crate) use key::keys;
pub(crate) use pad::PadAxes;
pub use pad::{PadAxis, PadButton, PadFamily, PadId, PadInfo, Rumble, Stick, StickSettings};
pub use repeat::KeyRepeat;
pub(crate) use repeat::Repeater;
pub use request::{Keystroke, Perform, Rebind};
pub(crate) use settings::file;
pub use settings::{CursorCurve, CursorSettings, Settings};
pub use state::{ActionHint, ActionUse, Cause, Cue, CueKind, InputMethod, InputState};
pub(crate) use typing::HIDDEN_TEXT;
pub use typing::{Clipboard, KeyStyle, TextKind, TextRequest};
