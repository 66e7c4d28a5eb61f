//! Files of text in a browser's `localStorage`, each under its path. A write there is whole or does not happen.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use web_sys::{Storage, wasm_bindgen::JsValue};

/// A browser throws if the player has blocked storage for the page, or if that is full.
fn refusal(thrown: JsValue) -> io::Error {
    let cause = String::from(web_sys::js_sys::Error::from(thrown).message());
    io::Error::other(format!("the browser's storage refused: {cause}"))
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().map(|window| window.local_storage()).transpose().map_err(refusal)?;
    storage.flatten().ok_or_else(|| io::Error::new(ErrorKind::Unsupported, "the browser has no storage here"))
}

fn key(path: &Path) -> String {
    PathBuf::from_iter(path.components().filter(|part| *part != std::path::Component::CurDir))
        .display()
        .to_string()
}

/// The start of a file, up to this many bytes. A page that may have no storage has no files, so that a game still starts.
pub(crate) fn read(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let storage = storage().map_err(|refusal| io::Error::new(ErrorKind::NotFound, refusal))?;
    let text = storage.get_item(&key(path)).map_err(refusal)?;
    let missing = || io::Error::new(ErrorKind::NotFound, "the browser's storage has no such file");
    let mut bytes = text.ok_or_else(missing)?.into_bytes();
    bytes.truncate(most_bytes.try_into().unwrap_or(usize::MAX));
    Ok(bytes)
}

pub(crate) fn exists(path: &Path) -> bool {
    read(path, 0).is_ok()
}

pub(crate) fn is_replaceable(path: &Path) -> bool {
    exists(path)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    read(path, 0)?;
    storage()?.remove_item(&key(path)).map_err(refusal)
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let not_text = |_| io::Error::new(ErrorKind::Unsupported, "the browser's storage holds only text");
    storage()?.set_item(&key(path), str::from_utf8(bytes).map_err(not_text)?).map_err(refusal)
}

/// Copies a file to a new one beside it, and returns that.
pub(crate) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let copy = super::names_for_broken(path).find(|copy| !exists(copy)).ok_or(ErrorKind::AlreadyExists)?;
    replace(&copy, &read(path, u64::MAX)?).map(|()| copy)
}

/// A page has one thread, so nothing of its own comes between reading a file and replacing it.
pub(crate) struct WriteLock;

impl WriteLock {
    pub fn acquire<'a>(_: impl IntoIterator<Item = &'a Path>) -> io::Result<Self> {
        Ok(Self)
    }
}
