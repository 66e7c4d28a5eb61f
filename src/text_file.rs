//! Reading and writing a file of text.

use std::{
    io::{self, ErrorKind},
    path::Path,
};

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{
    error::{Error, Result},
    storage,
};

/// Reads UTF-8, or whatever a byte order mark names.
pub(crate) fn read(path: &Path, most_mebibytes: u64) -> Result<String> {
    let bytes = read_bytes(path, most_mebibytes).map_err(Error::io(path))?;
    decode_text(&bytes).map_err(|error| error.in_file(path))
}

/// Turns the bytes of a text file into text as [`read_text`] does, for a file that comes from an archive or an engine.
pub fn decode_text(bytes: &[u8]) -> Result<String> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let (mut decoder, bytes) = (encoding.new_decoder_without_bom_handling(), &bytes[mark_length..]);
    let mut text =
        String::with_capacity(decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or(0));
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true) {
        (DecoderResult::InputEmpty, _) => Ok(text),
        _ => Err(Error::AtLine {
            line: line_of(&text, text.len()),
            message: format!("this is not {}; save the file as UTF-8", encoding.name()),
        }),
    }
}

/// Reads a text file of up to 64 MiB as the toolkit reads its own: UTF-8, or whatever a byte order mark names. It suits
/// a schema, or JSON for [`Data`](crate::Data). An error names the first line that is not valid in that encoding.
pub fn read_text(path: impl AsRef<Path>) -> Result<String> {
    read(path.as_ref(), 64)
}

/// Writes a text file as the toolkit writes its own, such as a saved game. It makes the folders on the way, and the old file
/// stays until the new one is whole. In a browser the file goes to the page's storage, where [`read_text`] finds it.
pub fn write_text(path: impl AsRef<Path>, text: &str) -> Result<()> {
    storage::replace(path.as_ref(), text.as_bytes()).map_err(Error::io(path.as_ref()))
}

/// Removes a file from the disk, or in a browser from the page's storage.
pub fn remove_file(path: impl AsRef<Path>) -> Result<()> {
    storage::remove(path.as_ref()).map_err(Error::io(path.as_ref()))
}

/// Text in the encoding that a byte order mark has named, with that mark. With none it is UTF-8.
pub(crate) fn encode_text(text: &str, mark: Option<&'static Encoding>) -> Vec<u8> {
    let text = format!("{}{text}", if mark.is_some() { "\u{FEFF}" } else { "" });
    match mark {
        Some(encoding) if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some(encoding) if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

pub(crate) fn read_bytes(path: &Path, most_mebibytes: u64) -> io::Result<Vec<u8>> {
    let bytes = storage::read(path, (most_mebibytes << 20) + 1)?;
    check_size(&bytes, most_mebibytes).map(|()| bytes)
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
    let bytes = text.as_bytes();
    let ends_line =
        |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
    1 + (0..byte.min(bytes.len())).filter(ends_line).count()
}
