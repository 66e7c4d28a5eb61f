//! Versioned TOML files: reading with errors that name the line, and writing all or nothing.

use std::{io::ErrorKind, ops::Range, path::Path};

use serde::{Serialize, de::DeserializeOwned};
use toml::{
    Spanned,
    de::{DeString, DeTable, DeValue},
};

use crate::{
    diagnostic::{Code, Diagnostic},
    error::{Error, Result},
    storage::{self, WriteLock},
    text_file,
};

/// The version of the settings file and of the bindings file.
pub(super) const VERSION: i64 = 1;

/// What is wrong, and at which bytes of the text.
pub(super) struct Fault(pub Range<usize>, pub String);

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        Self(error.span().unwrap_or_default(), error.message().to_owned())
    }
}

/// A string in a file, with its place there.
pub(super) type Word = Spanned<String>;

pub(super) fn word(text: impl ToString) -> Word {
    Spanned::new(0..0, text.to_string())
}

pub(super) fn parsed<T: std::str::FromStr<Err: ToString>>(word: &Word) -> Result<T, Fault> {
    word.get_ref().parse().map_err(|error: T::Err| Fault(word.span(), error.to_string()))
}

pub(crate) fn read(path: &Path) -> Result<String> {
    text_file::read(path, 1)
}

/// Parses text with keys in any letter case, and hands the result to `apply`.
pub(super) fn parse<T: DeserializeOwned>(
    text: &str,
    apply: impl FnOnce(T) -> Result<(), Fault>,
) -> Result<()> {
    let deserialize = || {
        let mut table = DeTable::parse(text)?;
        lowercase_keys(table.get_mut())?;
        // First, since a newer file may have keys that this version does not know.
        if let Some(version) = table.get_mut().remove("version") {
            match version
                .get_ref()
                .as_integer()
                .and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok())
            {
                Some(VERSION) => {}
                Some(newer) if newer > VERSION => {
                    let message = format!(
                        "the file is of version {newer}, and this game reads up to version {VERSION}"
                    );
                    return Err(Fault(version.span(), message));
                }
                _ => return Err(Fault(version.span(), format!("the version must be {VERSION}"))),
            }
        }
        apply(T::deserialize(toml::de::Deserializer::from(table))?)
    };
    deserialize()
        .map_err(|Fault(span, message)| Error::AtLine { line: text_file::line_of(text, span.start), message })
}

fn lowercase_keys(table: &mut DeTable) -> Result<(), Fault> {
    for (key, mut value) in std::mem::take(table) {
        let lower: Spanned<DeString> = Spanned::new(key.span(), key.get_ref().to_lowercase().into());
        // The names of actions keep their case, since those that the game does not know are written back.
        if let DeValue::Table(inner) = value.get_mut()
            && lower.get_ref() != "keys"
        {
            lowercase_keys(inner)?;
        }
        if table.insert(lower, value).is_some() {
            return Err(Fault(key.span(), format!("the key `{}` is there twice", key.get_ref())));
        }
    }
    Ok(())
}

pub(super) fn to_text(contents: &impl Serialize) -> String {
    format!("version = {VERSION}\n\n{}", toml::to_string(contents).expect("both schemas are plain tables"))
}

/// Replaces a file in one step. `contents` is given the old file's text, and returns the new text, or an error if it cannot
/// read the old. A file that cannot be read is first copied aside, so that it neither blocks saving nor is lost.
pub(crate) fn write(path: &Path, contents: impl Fn(&str) -> Result<String>) -> Result<()> {
    let _lock = WriteLock::acquire([path]).map_err(Error::io(path))?;
    // Otherwise there is nothing to keep, or `replace` will refuse.
    let old = if storage::is_replaceable(path) { read(path) } else { Ok(String::new()) };
    let text = match old.and_then(|old| contents(&old).map_err(|error| error.in_file(path))) {
        Ok(text) => text,
        Err(Error::Io { path, source }) if source.kind() != ErrorKind::FileTooLarge => {
            return Err(Error::Io { path, source });
        }
        Err(damage) => {
            let copy = storage::set_aside(path).map_err(Error::io(path))?;
            Diagnostic::warning(
                Code::Unreadable,
                format!("{damage}; it has been kept as {}", copy.display()),
            )
            .log();
            contents("")?
        }
    };
    storage::replace(path, text.as_bytes()).map_err(Error::io(path))
}
