//! What a screen or widget does for a named action.

use std::any::Any;

use super::{Attachment, Edit, Element, Signal};
use crate::{
    input::{Action, Chord},
    locale::Phrase,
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
    pub(crate) trigger: Trigger,
    /// What the action bar calls it. `None` keeps it out of the bar.
    pub(crate) label: Option<Phrase>,
    pub(crate) message: Option<Signal>,
    pub(crate) hold: Option<f32>,
    pub(crate) lifetime: Lifetime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trigger {
    Action(Action),
    Fixed(Chord),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lifetime {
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

impl<W: ?Sized> Element<W> {
    /// Binds an action for as long as the widget is there.
    pub fn bind_action(self, binding: ActionBinding) -> Self {
        self.attach(Attachment::AddBinding(binding))
    }
}

impl<W: ?Sized> Edit<'_, W> {
    /// Binds an action for as long as the widget is there, in place of a binding of the same kind that it has for that
    /// action. So a list's `bind` can call this for each item.
    pub fn bind_action(&mut self, binding: ActionBinding) -> &mut Self {
        self.attach(Attachment::ReplaceBinding(binding));
        self
    }

    /// Ends the widget's bindings of an action.
    pub fn unbind_action(&mut self, action: Action) -> &mut Self {
        self.attach(Attachment::RemoveBindings(action));
        self
    }
}
