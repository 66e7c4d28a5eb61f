//! Typed messages, from widgets to the game.

use std::{any::Any, time::Duration};

use super::WidgetId;
use crate::{
    data::Data,
    input::{CueKind, Modifiers, PlayerId},
    name::Name,
};

/// A value for the game, with where it came from.
///
/// ```
/// # use proscenium::{prelude::*, testing::Harness};
/// #[derive(Clone)]
/// struct Ready;
///
/// let mut game = Harness::new(800, 600);
/// game.open(Layer::MENU, button("Ready").on_click(Ready));
/// game.press(Key::Enter);
/// let ready: Vec<_> = game.ui.drain_messages::<Ready>().map(|message| message.player).collect();
/// assert_eq!(ready, [PlayerId::ONE]);
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Message<M = Box<dyn Any + Send>> {
    /// What was sent.
    pub value: M,
    /// Whose input or screen caused it.
    pub player: PlayerId,
    /// The widget that sent it, which may be gone by now.
    pub source: Option<WidgetId>,
    /// The modifier keys that were down for the press that caused it.
    pub modifiers: Modifiers,
    /// The name of the value's type, for diagnostics.
    pub(crate) type_name: &'static str,
}

impl Message {
    pub(crate) fn new(value: impl Any + Send, player: PlayerId, source: Option<WidgetId>) -> Self {
        MessageValue::new(value).sent_by(player, source)
    }

    /// The value, if it is an `M`.
    pub fn get<M: Any>(&self) -> Option<&M> {
        self.value.downcast_ref()
    }
}

/// A message that closes the screen whose widget sends it: `button("Back").on_click(CloseScreen)`. The last menu on a
/// [surface](crate::Surface) stays, and its player leaves the surface instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CloseScreen;

/// The value of a [`Message`], whose type only the game knows.
pub(crate) struct MessageValue {
    value: Box<dyn Any + Send>,
    type_name: &'static str,
}

impl MessageValue {
    fn new<M: Any + Send>(value: M) -> Self {
        Self { value: Box::new(value), type_name: std::any::type_name::<M>() }
    }

    pub fn sent_by(self, player: PlayerId, source: Option<WidgetId>) -> Message {
        Message {
            value: self.value,
            player,
            source,
            modifiers: Modifiers::empty(),
            type_name: self.type_name,
        }
    }
}

/// Something that the routes or the controllers of a class have to hear of.
#[derive(Clone)]
pub(crate) enum ClassEvent {
    /// A widget has had an event that may be routed, such as `OnClick`.
    Raised { name: Name, arguments: Vec<Data> },
    /// An instance raises one of its class's events, for its host to route.
    Emitted { name: Name, arguments: Vec<Data> },
    /// A timeline has crossed the cue with this name.
    Cued(Name),
    /// This much time has passed for an instance whose controllers are ticking.
    Ticked(Duration),
}

impl ClassEvent {
    pub fn raised(name: &str, arguments: impl IntoIterator<Item = Data>) -> Self {
        Self::Raised { name: name.into(), arguments: arguments.into_iter().collect() }
    }
}

/// What a widget, a signal or a timeline sends.
pub(crate) enum Payload {
    /// For the screen's controller, and then the game.
    Message(MessageValue),
    Cue(CueKind),
    Class(ClassEvent),
}

impl Payload {
    /// Sorts a value that has come through the public API, which takes any type. Nothing further on needs to.
    pub fn new<M: Any + Send>(value: M) -> Self {
        let any: &dyn Any = &value;
        if let Some(&kind) = any.downcast_ref() {
            Self::Cue(kind)
        } else if let Some(event) = any.downcast_ref::<ClassEvent>() {
            Self::Class(event.clone())
        } else {
            Self::Message(MessageValue::new(value))
        }
    }

    pub fn sent_by(self, player: PlayerId, source: Option<WidgetId>) -> Sent {
        Sent { payload: self, player, source }
    }
}

/// A payload that waits to be delivered, with where it came from.
pub(crate) struct Sent {
    pub payload: Payload,
    pub player: PlayerId,
    pub source: Option<WidgetId>,
}
