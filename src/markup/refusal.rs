//! How the tools say no.

use crate::error::{Error, Result};

/// The error for an edit that cannot be made, and that has left the file as it was.
pub(super) fn refuse<T>(reason: impl Into<String>) -> Result<T> {
    Err(Error::Refused(reason.into()))
}
