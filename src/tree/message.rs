//! Typed messages, from widgets to the game.

use std::{any::Any, collections::VecDeque, fmt};

use super::WidgetId;
use crate::input::PlayerId;

/// The most messages that wait to be drained.
const CAPACITY: usize = 4096;
/// How many updates one of the UI's own messages waits. A game that drains after each update misses none.
const NOTICE_UPDATES: u64 = 2;

/// A value for the game, with where it came from.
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

type MakeMessage<T> = dyn Fn(T) -> Box<dyn Any + Send> + Send;

/// How a widget turns something that happened, with a value of type `T`, into a message of the game's.
pub struct Signal<T = ()>(Option<Box<MakeMessage<T>>>);

impl<T> Signal<T> {
    /// Sends what `make` returns. An enum's variant with one field will do: `Signal::new(Msg::Volume)`.
    pub fn new<M: Any + Send>(make: impl Fn(T) -> M + Send + 'static) -> Self {
        Self(Some(Box::new(move |value| Box::new(make(value)))))
    }

    /// Sends a clone of the same message each time.
    pub fn message<M: Any + Clone + Send>(message: M) -> Self {
        Self::new(move |_| message.clone())
    }

    /// Whether it sends anything.
    pub fn is_connected(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn make(&self, value: T) -> Option<Box<dyn Any + Send>> {
        self.0.as_ref().map(|make| make(value))
    }
}

impl<T> Default for Signal<T> {
    /// Sends nothing.
    fn default() -> Self {
        Self(None)
    }
}

impl<T> fmt::Debug for Signal<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Signal(connected)" } else { "Signal(none)" })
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
