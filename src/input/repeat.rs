//! Repeating a held direction at the same pace at any frame rate.

use std::time::Duration;

/// After a hitch, the selection must not run on for every step that was missed.
const MOST_STEPS_IN_A_FRAME: u32 = 4;

/// How a held direction repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyRepeat {
    /// The wait before the first repeat. The default is 0.4 s.
    pub delay: Duration,
    /// The wait between two repeats. The default is 0.1 s.
    pub interval: Duration,
}

impl Default for KeyRepeat {
    fn default() -> Self {
        Self { delay: Duration::from_millis(400), interval: Duration::from_millis(100) }
    }
}

/// Counts the repeats of one press.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Repeater {
    held_for: Duration,
}

impl Repeater {
    /// Lets time pass, and returns how many repeats fell due.
    pub fn advance(&mut self, dt: Duration, repeat: KeyRepeat) -> u32 {
        // Frame times seldom add up to a round number: 30 thirtieths fall just short of a second.
        let slack = Duration::from_micros(100);
        let due_by = |time: Duration| match time.saturating_add(slack).checked_sub(repeat.delay) {
            Some(past) if !time.is_zero() => 1 + past.as_micros() / repeat.interval.as_micros().max(1),
            _ => 0,
        };
        let before = due_by(self.held_for);
        self.held_for = self.held_for.saturating_add(dt);
        (due_by(self.held_for) - before).min(MOST_STEPS_IN_A_FRAME.into()) as u32
    }
}
