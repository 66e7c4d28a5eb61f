//! Messages that wait for the game, in a queue for each type.

use std::{
    any::{Any, TypeId},
    collections::VecDeque,
    time::Duration,
};

use rustc_hash::FxHashMap;

use super::Message;
use crate::diagnostic::{Code, Diagnostics};

/// The most messages of one type that wait to be drained.
const CAPACITY: usize = 4096;
/// How long a momentary message waits.
const MOMENT: Duration = Duration::from_secs(1);
/// One update counts as no more than this towards that, so that a hitch or a sleep does not use it up.
const LONGEST_UPDATE: Duration = Duration::from_millis(200);

/// What becomes of a message that the game does not drain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Retention {
    /// It waits, and losing it is always reported. The game's own messages are like this.
    Required,
    /// It waits, since it tells of something that stays true. The game is free to ignore its whole type.
    Lasting,
    /// It expires, since acting on it late would be wrong, as for a sound or a jump.
    Momentary,
}

struct Waiting {
    message: Message,
    /// The time on the queue's clock after which it is dropped.
    expiry: Option<Duration>,
}

/// The messages of one type, oldest first.
#[derive(Default)]
struct Channel {
    waiting: VecDeque<Waiting>,
    /// The earliest expiry among them, or an earlier time.
    next_expiry: Option<Duration>,
    /// How often the game has drained the type.
    drains: u64,
    /// Whether a drop has been reported since the last drain.
    has_overflowed: bool,
}

pub(crate) struct MessageQueue {
    channels: FxHashMap<TypeId, Channel>,
    clock: Duration,
    diagnostics: Diagnostics,
}

impl MessageQueue {
    pub fn new(diagnostics: Diagnostics) -> Self {
        Self { channels: FxHashMap::default(), clock: Duration::ZERO, diagnostics }
    }

    pub fn send(&mut self, message: Message, retention: Retention) {
        let channel = self.channels.entry((*message.value).type_id()).or_default();
        if channel.waiting.len() == CAPACITY {
            channel.waiting.pop_front();
            let is_wanted = retention == Retention::Required || channel.drains > 0;
            if is_wanted && !std::mem::replace(&mut channel.has_overflowed, true) {
                let name = message.type_name;
                let fault = format!(
                    "{CAPACITY} messages of the type `{name}` are waiting, so the oldest are dropped; call `Ui::drain` for that type"
                );
                self.diagnostics.warn(Code::MessagesDropped, fault);
            }
        }
        let expiry = (retention == Retention::Momentary).then_some(self.clock + MOMENT);
        channel.next_expiry = channel.next_expiry.or(expiry);
        channel.waiting.push_back(Waiting { message, expiry });
    }

    /// Lets an update's time pass, and drops the momentary messages that have waited too long.
    pub fn advance(&mut self, dt: Duration) {
        self.clock += dt.min(LONGEST_UPDATE);
        for channel in self.channels.values_mut() {
            if channel.next_expiry.is_some_and(|expiry| expiry < self.clock) {
                channel.waiting.retain(|waiting| waiting.expiry.is_none_or(|expiry| expiry >= self.clock));
                channel.next_expiry = channel.waiting.iter().find_map(|waiting| waiting.expiry);
            }
        }
    }

    /// Takes out the messages of one type.
    pub fn drain<M: Any>(&mut self) -> Vec<Message<M>> {
        let channel = self.channels.entry(TypeId::of::<M>()).or_default();
        channel.drains += 1;
        channel.has_overflowed = false;
        channel.next_expiry = None;
        let typed = |Waiting { message: Message { value, player, source, modifiers, type_name }, .. }| {
            Some(Message { value: *value.downcast().ok()?, player, source, modifiers, type_name })
        };
        channel.waiting.drain(..).filter_map(typed).collect()
    }

    /// How often the game has drained a type. While this stays the same, it has seen no new message of that type.
    pub fn drain_count<M: Any>(&self) -> u64 {
        self.channels.get(&TypeId::of::<M>()).map_or(0, |channel| channel.drains)
    }
}
