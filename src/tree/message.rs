//! Typed messages, from widgets to the game.

use std::{any::Any, collections::VecDeque};

use super::WidgetId;
use crate::input::PlayerId;

/// The most messages that wait to be drained.
const CAPACITY: usize = 4096;
/// How many updates one of the UI's own messages waits. A game that drains after each update misses none.
const NOTICE_UPDATES: u64 = 2;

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
}

impl Message {
    pub(crate) fn new(value: impl Any + Send, player: PlayerId, source: Option<WidgetId>) -> Self {
        Self { value: Box::new(value), player, source }
    }

    /// The value, if it is an `M`.
    pub fn get<M: Any>(&self) -> Option<&M> {
        self.value.downcast_ref()
    }
}

/// Messages in the order in which they were sent.
#[derive(Default)]
pub(crate) struct MessageQueue {
    /// Each with the update in which it expires. The game's own never do.
    waiting: VecDeque<(Message, Option<u64>)>,
    updates: u64,
}

impl MessageQueue {
    /// Queues a message of the game's own.
    pub fn send(&mut self, message: Message) {
        self.push(message, None);
    }

    /// Queues one of the UI's own, which the game is free to ignore.
    pub fn notify(&mut self, notice: impl Any + Send, player: PlayerId, source: Option<WidgetId>) {
        self.push(Message::new(notice, player, source), Some(self.updates + NOTICE_UPDATES));
    }

    pub fn begin_update(&mut self) {
        self.updates += 1;
        self.waiting.retain(|(_, expiry)| expiry.is_none_or(|expiry| expiry > self.updates));
    }

    /// Takes out the messages of one type.
    pub fn drain<M: Any>(&mut self) -> Vec<Message<M>> {
        let mut drained = Vec::new();
        for _ in 0..self.waiting.len() {
            let Some((Message { value, player, source }, expiry)) = self.waiting.pop_front() else { break };
            match value.downcast::<M>() {
                Ok(value) => drained.push(Message { value: *value, player, source }),
                Err(value) => self.waiting.push_back((Message { value, player, source }, expiry)),
            }
        }
        drained
    }

    fn push(&mut self, message: Message, expiry: Option<u64>) {
        if self.waiting.len() == CAPACITY {
            let oldest_notice = self.waiting.iter().position(|(_, expiry)| expiry.is_some());
            if oldest_notice.is_none() {
                if expiry.is_some() {
                    return;
                }
                tracing::warn!(
                    "{CAPACITY} messages are waiting, so the oldest is dropped; call `Ui::drain` for each type"
                );
            }
            self.waiting.remove(oldest_notice.unwrap_or(0));
        }
        self.waiting.push_back((message, expiry));
    }
}
