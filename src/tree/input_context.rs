//! What widgets can know of input, and what they start with it.

use std::collections::BTreeMap;

use super::{FreshInput, PromptArt, WidgetId, drag::ActiveDrag, overlay::Overlays, typing::Typing};
use crate::input::{Action, Cause, Clipboard, InputState, KeyStyle, Modifiers, PlayerId};

/// The state that is lent to a widget beside the tree while it hears an event.
pub(crate) struct InputContext {
    /// What each player's prompts show, as the prompts pass last worked it out.
    pub states: BTreeMap<PlayerId, InputState>,
    /// Whether something has happened that may have changed one of the `states`.
    pub is_stale: bool,
    /// The modifier keys that were down at the last press, or move of the mouse or its wheel.
    pub modifiers: Modifiers,
    pub key_style: KeyStyle,
    /// What the time of every hold is multiplied by.
    pub hold_scale: f32,
    pub prompt_art: PromptArt,
    pub clipboard: Box<dyn Clipboard>,
    pub fresh: FreshInput,
    /// How many keys, buttons and fingers of each player's have gone down.
    presses: BTreeMap<PlayerId, u64>,
    /// The widget that each player is typing in.
    pub typing: BTreeMap<PlayerId, Typing>,
    /// What each player has picked up.
    pub drags: BTreeMap<PlayerId, ActiveDrag>,
    pub overlays: Overlays,
}

impl Default for InputContext {
    fn default() -> Self {
        Self {
            states: BTreeMap::new(),
            is_stale: true,
            modifiers: Modifiers::empty(),
            key_style: KeyStyle::NATIVE,
            hold_scale: 1.0,
            prompt_art: PromptArt::default(),
            clipboard: Box::new(String::new()),
            fresh: FreshInput::default(),
            presses: BTreeMap::new(),
            typing: BTreeMap::new(),
            drags: BTreeMap::new(),
            overlays: Overlays::default(),
        }
    }
}

impl InputContext {
    pub fn count_press(&mut self, player: PlayerId) {
        *self.presses.entry(player).or_default() += 1;
    }

    pub fn presses(&self, player: PlayerId) -> u64 {
        self.presses.get(&player).copied().unwrap_or_default()
    }

    /// The widget that a player is typing in.
    pub fn typed_in(&self, player: PlayerId) -> Option<WidgetId> {
        self.typing.get(&player).map(|typing| typing.widget)
    }
}

/// What brought an event about.
#[derive(Clone, Copy)]
pub(crate) struct EventOrigin {
    pub cause: Cause,
    /// The action that is being performed.
    pub action: Option<Action>,
    /// Whether the event's action is the repeat of a held direction.
    pub is_repeat: bool,
    /// Whether it comes from something that moves without steps: a touchpad, a stick, or a drag at an edge.
    pub is_continuous: bool,
}

impl EventOrigin {
    pub fn new(cause: Cause) -> Self {
        Self { cause, action: None, is_repeat: false, is_continuous: false }
    }

    pub fn continuous(cause: Cause) -> Self {
        Self { is_continuous: true, ..Self::new(cause) }
    }
}

impl Default for EventOrigin {
    fn default() -> Self {
        Self::new(Cause::Code)
    }
}
