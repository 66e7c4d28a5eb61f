//! Typed messages, from widgets to the game.

use std::any::Any;

use super::WidgetId;
use crate::input::PlayerId;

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
    /// The name of the value's type, for diagnostics.
    pub(crate) type_name: &'static str,
}

impl Message {
    pub(crate) fn new(value: impl Any + Send, player: PlayerId, source: Option<WidgetId>) -> Self {
        Payload::new(value).sent_by(player, source)
    }

    /// The value, if it is an `M`.
    pub fn get<M: Any>(&self) -> Option<&M> {
        self.value.downcast_ref()
    }
}

/// The value of a message that has not been sent yet.
pub(crate) struct Payload {
    value: Box<dyn Any + Send>,
    type_name: &'static str,
}

impl Payload {
    pub fn new<M: Any + Send>(value: M) -> Self {
        Self { value: Box::new(value), type_name: std::any::type_name::<M>() }
    }

    pub fn sent_by(self, player: PlayerId, source: Option<WidgetId>) -> Message {
        Message { value: self.value, player, source, type_name: self.type_name }
    }
}
