//! Reading and replacing a file of text.

use std::{
    fs,
    io::{self, ErrorKind, Read, Write},
    path::Path,
};

use crate::error::{Error, Result};

/// Reads UTF-8, or whatever a byte order mark names.
pub(crate) fn read(path: &Path, most_mebibytes: u64) -> Result<String> {
    let bytes = read_bytes(path, most_mebibytes).map_err(Error::io(path))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Reads a text file of up to 64 MiB as the toolkit reads its own: UTF-8, or whatever a byte order mark names. It suits
/// a schema, or JSON for [`Data`](crate::Data).
pub fn read_text(path: impl AsRef<Path>) -> Result<String> {
    read(path.as_ref(), 64)
}

pub(crate) fn read_bytes(path: &Path, most_mebibytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take((most_mebibytes << 20) + 1).read_to_end(&mut bytes)?;
    check_size(&bytes, most_mebibytes).map(|()| bytes)
}

/// Puts a new file in the old one's place in one step, with its permissions.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, to keep it one.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |it| fs::File::create_new(it))?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|refusal| refusal.error)
}

pub(crate) fn check_size(bytes: &[u8], most_mebibytes: u64) -> io::Result<()> {
    if bytes.len() as u64 > most_mebibytes << 20 {
        return Err(io::Error::new(
            ErrorKind::FileTooLarge,
            format!("the file is over the limit of {most_mebibytes} MiB"),
        ));
    }
    Ok(())
}

/// The line that a byte is on, counted from 1.
pub(crate) fn line_of(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&it| it == b'\n').count()
}
