//! Formatting a file where it lies.

use std::path::Path;

use super::{Document, disk};
use crate::error::Result;

/// Rewrites a `.dui` file in [the standard layout](Document::formatted), and says whether that has changed it. The file is
/// replaced in one step. It is left alone if its syntax has a fault, or if another program saves it meanwhile.
pub fn format_file(path: impl AsRef<Path>) -> Result<bool> {
    let document = Document::open(&path)?;
    let (old, new) = (document.to_bytes(), document.formatted()?);
    if old == new {
        return Ok(false);
    }
    disk::replace(path.as_ref(), old, new).map(|()| true)
}
