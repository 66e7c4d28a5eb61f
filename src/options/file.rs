//! The options file: its version, and a line for each option that a player has changed.

use std::collections::BTreeMap;

use serde_json::Value;
use toml::Spanned;

use super::declaration::{NONE, Spec, means_the_same};
use crate::{
    error::{Error, Result},
    name, text_file,
};

const VERSION: i64 = 1;
pub(super) const VERSION_KEY: &str = "version";

/// One line of the file.
pub(super) struct Entry {
    pub line: usize,
    pub name: String,
    value: toml::Value,
}

/// All the entries but the version, in the order of the file.
pub(super) fn parse(text: &str) -> Result<Vec<Entry>> {
    let line_of = |byte| text_file::line_of(text, byte);
    let table: BTreeMap<Spanned<String>, toml::Value> =
        toml::from_str(text).map_err(|error| Error::AtLine {
            line: line_of(error.span().unwrap_or_default().start),
            message: error.message().to_owned(),
        })?;
    let mut written: Vec<_> = table.into_iter().collect();
    written.sort_by_key(|(key, _)| key.span().start);
    let (mut entries, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
    let (mut line, mut counted) = (1, 0);
    for (key, value) in written {
        line += text_file::line_of(&text[counted..], key.span().start - counted) - 1;
        counted = key.span().start;
        let (name, fault) = (key.into_inner(), |message| Err(Error::AtLine { line, message }));
        if !seen.insert(name::Name::from(name.as_str())) {
            return fault(format!("the key `{name}` is there twice"));
        }
        match value.as_integer() {
            _ if !name::same(&name, VERSION_KEY) => entries.push(Entry { line, name, value }),
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => {
                return fault(format!(
                    "the file is of version {newer}, and this game reads up to version {VERSION}"
                ));
            }
            _ => return fault(format!("the version must be {VERSION}")),
        }
    }
    Ok(entries)
}

impl Entry {
    /// The value that it gives an option, and if that is not just what it says, a remark on that.
    pub fn read(&self, spec: &Spec) -> (Value, Option<String>) {
        let written = serde_json::to_value(&self.value).unwrap_or_default();
        match spec.fit(&written).filter(|_| !written.is_null()) {
            Some(value) if means_the_same(&value, &written) => (value, None),
            Some(value) => {
                (value.clone(), Some(format!("`{}` cannot be {}, and is {value}", self.name, self.value)))
            }
            None => (
                spec.default.clone(),
                Some(format!("`{}` cannot be {}, and has its default", self.name, self.value)),
            ),
        }
    }
}

/// The text of a file with these options changed. All else in it stays, whether the game knows it or not.
pub(super) fn rewrite<'a>(old: &str, changed: impl Iterator<Item = (&'a Spec, &'a Value)>) -> Result<String> {
    let mut table: toml::Table = parse(old)?.into_iter().map(|entry| (entry.name, entry.value)).collect();
    for (spec, value) in changed {
        table.retain(|known, _| !name::same(known, spec.name));
        // An option that is left out follows its default through patches.
        if *value != spec.default {
            let written = if value.is_null() { Ok(NONE.into()) } else { toml::Value::try_from(value) };
            table.insert(
                spec.name.into(),
                written.map_err(|error| Error::Data(format!("`{}`: {error}", spec.name)))?,
            );
        }
    }
    Ok(format!("{VERSION_KEY} = {VERSION}\n\n{table}"))
}
