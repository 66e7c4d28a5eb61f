//! Spreads the uploads of new images over frames.

use super::residency::{Leases, Residency, Source};

/// What may still be uploaded in this frame.
pub(super) struct Allowance {
    /// The last image may go past it.
    bytes: u64,
    is_limited: bool,
    /// Whether an item that had been waiting has got an image. One does in each frame, so that newer ones cannot starve them.
    has_served_waiting: bool,
    /// Whether the item that is being baked has been waiting.
    has_waited: bool,
    /// The pictures that the same item has shown so far.
    shown: Leases,
}

impl Allowance {
    pub fn new(limit: Option<u64>) -> Self {
        Self {
            bytes: limit.unwrap_or(u64::MAX).max(1),
            is_limited: limit.is_some(),
            has_served_waiting: false,
            has_waited: false,
            shown: Leases::new(),
        }
    }

    /// Notes which item asks next.
    #[inline]
    pub fn turn_to(&mut self, shown: &Leases, has_waited: bool) {
        if self.is_limited {
            self.shown.clone_from(shown);
            self.has_waited = has_waited;
        }
    }

    /// Whether an image may be uploaded now. One that shows already, and is only needed at another size, always may.
    pub fn admits(&self, source: &Source, residency: &Residency) -> bool {
        self.bytes > 0
            || (self.has_waited && !self.has_served_waiting)
            || self.shown.iter().any(|&picture| residency.is_made_from(picture, source))
    }

    pub fn spend(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes as u64);
        self.has_served_waiting |= self.has_waited;
    }
}
