//! What widgets and the game can know about a player's input.

use super::{Action, BindingSlot, Bindings, Chord, PadFamily};
use crate::locale::Phrase;

/// What a player last used. A drifting stick or a nudged mouse does not count as use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputMethod {
    /// The mouse or the keyboard.
    #[default]
    MouseAndKeyboard,
    /// A pad.
    Pad(PadFamily),
    /// A touch screen.
    Touch,
}

/// An action that would do something now, for an action bar to list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionHint {
    /// The action that the hint is for.
    pub action: Action,
    /// What it does. The Confirm and Cancel that every screen has come without one.
    pub label: Option<Phrase>,
    /// What the focused control does with it, where that has a word of its own, such as "Edit", and no binding names it.
    pub control_label: Option<Phrase>,
    /// Whether it must be held.
    pub is_hold: bool,
}

/// What a focused control does with Confirm or Cancel, for an action bar to say.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ActionUse {
    /// What any control does, which the bar calls Select or Back.
    Usual,
    /// Something that has a word of its own.
    Named(Phrase),
    /// Nothing, so the bar leaves the action out.
    Nothing,
}

/// One player's input, as prompts and action bars show it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct InputState {
    /// What they last used.
    pub method: InputMethod,
    /// Their bindings, without the keys that are another player's.
    pub bindings: Bindings,
    /// The actions that would do something now, with Cancel last.
    pub hints: Vec<ActionHint>,
    /// The action that the next press will be bound to.
    pub rebinding: Option<Action>,
    /// The slot of it that the press will go into, if one was named.
    pub rebinding_slot: Option<BindingSlot>,
    /// Whose symbols they have chosen, or else those that their pad has, if they have one.
    pub pad: Option<PadFamily>,
    pub(crate) holds: Vec<(Action, f32)>,
}

impl InputState {
    /// The chord to show for an action on the device that they last used. Touch has none.
    pub fn chord(&self, action: Action) -> Option<Chord> {
        self.bindings.chords(action).find(|chord| match self.method {
            InputMethod::MouseAndKeyboard => !chord.input.is_pad(),
            InputMethod::Pad(_) => chord.input.is_pad(),
            InputMethod::Touch => false,
        })
    }

    /// How far the hold of an action has come, from 0 to 1, while it is held.
    pub fn hold_progress(&self, action: Action) -> Option<f32> {
        self.holds.iter().find(|(held, _)| *held == action).map(|(_, progress)| *progress)
    }
}

/// A moment for a sound or a rumble, from [`Ui::drain`](crate::Ui::drain). One that is not drained expires after a
/// second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cue {
    /// What happened.
    pub kind: CueKind,
    /// What brought it about.
    pub cause: Cause,
}

/// What a [`Cue`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CueKind {
    /// The selection moved. Focus that is given at the start, restored or repaired is silent.
    FocusMoved,
    /// A control was clicked, or Confirm or a bound action was taken.
    Confirmed,
    /// Cancel was taken.
    Cancelled,
    /// A press came to nothing: a direction at an edge, a disabled control, or Cancel where it is forbidden.
    Blocked,
    /// A control's value changed.
    ValueChanged,
}

/// What brought a [`Cue`] about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Cause {
    Keyboard,
    Mouse,
    Pad(super::PadId),
    Touch,
    /// The game's own code.
    Code,
    /// A screen reader.
    Reader,
}
