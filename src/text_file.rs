//! Reading a file of text.

use std::{
    fs,
    io::{ErrorKind, Read},
    path::Path,
};

use crate::error::{Error, Result};

/// Reads UTF-8, or whatever a byte order mark names.
pub(crate) fn read(path: &Path, most_mebibytes: u64) -> Result<String> {
    let (mut bytes, limit) = (Vec::new(), most_mebibytes << 20);
    fs::File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(Error::io(path))?;
    if bytes.len() as u64 > limit {
        let cause = format!("the file is over the limit of {most_mebibytes} MiB");
        return Err(Error::io(path)(std::io::Error::new(ErrorKind::FileTooLarge, cause)));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The line that a byte is on, counted from 1.
pub(crate) fn line_of(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&it| it == b'\n').count()
}
