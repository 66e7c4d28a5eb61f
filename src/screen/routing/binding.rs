//! What a screen or widget does for a named action.

use std::any::Any;

use crate::{
    input::{Action, Chord, OnConflict},
    locale::Phrase,
    tree::{Edit, Element, Signal},
};

/// Gives an action a meaning, and a line in the action bar, while its screen is active. On a passive screen that is
/// while gameplay is allowed. A hidden or disabled widget's bindings sleep.
///
/// With no message it clicks its widget, or if that is no control, only labels the action.
///
/// ```
/// # use proscenium::prelude::*;
/// const SORT: Action = Action::menu("Sort");
/// const DROP: Action = Action::menu("Drop");
/// #[derive(Clone)]
/// enum Bag { Sort, Drop(u32) }
///
/// let sword = button("Sword").bind_action(ActionBinding::new(DROP, "Drop").send(Bag::Drop(7)).hold(0.8).while_focused());
/// let bag = Screen::new(panel().child(sword)).bind_action(ActionBinding::new(SORT, "Sort").send(Bag::Sort));
/// ```
#[derive(Debug)]
#[must_use]
pub struct ActionBinding {
    pub(super) trigger: Trigger,
    /// `None` keeps it out of the action bar.
    pub(super) label: Option<Phrase>,
    pub(super) message: Option<Signal>,
    pub(super) hold: Option<f32>,
    pub(super) lifetime: Lifetime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Trigger {
    Action(Action),
    Fixed(Chord),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lifetime {
    WhileActive,
    WhileFocused,
    Always,
}

impl ActionBinding {
    /// Binds an action, with its words for the action bar.
    pub fn new(action: Action, label: impl Into<Phrase>) -> Self {
        Self { label: Some(label.into()), ..Self::unlisted(action) }
    }

    /// Binds an action that the action bar leaves out.
    pub fn unlisted(action: Action) -> Self {
        Self {
            trigger: Trigger::Action(action),
            label: None,
            message: None,
            hold: None,
            lifetime: Lifetime::WhileActive,
        }
    }

    /// Binds a tool's key, which players cannot rebind. It is persistent and unlisted, and acts on the press, even
    /// while a token suspends input.
    pub fn fixed(chord: impl Into<Chord>) -> Self {
        Self {
            trigger: Trigger::Fixed(chord.into()),
            label: None,
            message: None,
            hold: None,
            lifetime: Lifetime::Always,
        }
    }

    /// Sends a clone of `message` each time.
    pub fn send(self, message: impl Any + Clone + Send) -> Self {
        Self { message: Some(Signal::message(message)), ..self }
    }

    /// Acts only once it has been held this long, while its prompts fill. Letting go sooner counts as a press for
    /// another binding of the action.
    pub fn hold(self, seconds: f32) -> Self {
        Self { hold: Some(seconds).filter(|seconds| *seconds > 0.0), ..self }
    }

    /// Lives only while focus is on its widget or inside it.
    pub fn while_focused(self) -> Self {
        Self { lifetime: Lifetime::WhileFocused, ..self }
    }

    /// Lives whichever screen is active, and goes before that screen.
    pub fn persistent(self) -> Self {
        Self { lifetime: Lifetime::Always, ..self }
    }
}

/// The attachment of a binding that takes the place of one like it.
pub(crate) struct Replacement(pub ActionBinding);

/// The attachment that ends a widget's bindings of an action.
pub(crate) struct Unbind(pub Action);

/// The same for all of a widget's bindings.
pub(crate) struct UnbindAll;

impl<W: ?Sized> Element<W> {
    /// Binds an action for as long as the widget is there.
    pub fn bind_action(self, binding: ActionBinding) -> Self {
        self.attach(binding)
    }
}

impl<W: ?Sized> Edit<'_, W> {
    /// Binds an action for as long as the widget is there, in place of a binding of the same kind that it has for that
    /// action. So a list's `bind` can call this for each item.
    pub fn bind_action(&mut self, binding: ActionBinding) -> &mut Self {
        self.tree.attachments.push((self.id, Box::new(Replacement(binding))));
        self
    }

    /// Ends the widget's bindings of an action.
    pub fn unbind_action(&mut self, action: Action) -> &mut Self {
        self.tree.attachments.push((self.id, Box::new(Unbind(action))));
        self
    }
}

/// A message that performs an action for the player who sent it, as a click in the action bar does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Perform {
    /// Presses it and lets go.
    Tap(Action),
    /// Presses it, for a binding that must be held.
    Hold(Action),
    /// Lets go of it.
    Release(Action),
}

/// A message that rebinds an action for the player who sent it, as a key-binding row does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rebind {
    /// As [`Player::start_rebinding`](crate::Player::start_rebinding).
    Start(Action, OnConflict),
    /// Calls that off.
    Cancel,
}
