//! Where a player's files are kept: on the disk, or in a browser's storage. Both have the same few operations.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod disk;

use std::path::{Path, PathBuf};

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use disk::*;

/// The names that a broken file may be kept under, best first: `NAME.broken`, `NAME.broken-2` and so on.
fn names_for_broken(path: &Path) -> impl Iterator<Item = PathBuf> {
    (1..).map(|number| {
        path.with_added_extension(if number == 1 { "broken".into() } else { format!("broken-{number}") })
    })
}
