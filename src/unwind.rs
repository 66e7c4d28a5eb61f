//! Tidying up after a panic in a game's code, so that a game which catches it still has a working UI.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// The result of some work, or the panic that ended it.
#[must_use = "a panic must go on"]
pub(crate) struct Caught<T>(std::thread::Result<T>);

/// Holds back a panic in `work`, so that the caller can put back what it has lent.
#[inline]
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Caught<T> {
    Caught(catch_unwind(AssertUnwindSafe(work)))
}

impl<T> Caught<T> {
    pub fn has_panicked(&self) -> bool {
        self.0.is_err()
    }

    /// The result. If the work panicked, that panic goes on from here.
    #[inline]
    pub fn resume(self) -> T {
        self.0.unwrap_or_else(|panic| resume_unwind(panic))
    }
}
