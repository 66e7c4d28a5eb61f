//! Brings one Fluent file in step with the strings.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Strings,
    fluent_file::{FluentFile, MessageKey, Tag, pattern_for},
};
use crate::{error::Result, locale, markup::disk, text_file::decode_text};

/// What a Fluent file is for, which decides what [`Strings::update`] does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FluentRole {
    /// The file that translators start from. It gets every string, and those that nobody has edited there follow the
    /// `.dui` files, or go when their string does.
    Template,
    /// One language's file. No words in it are changed or removed, and a string that it lacks is only listed.
    Translation,
}

/// What a Fluent file would become, from [`Strings::update`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FluentUpdate {
    /// The keys of the strings that the file has no message for.
    pub missing: Vec<String>,
    /// The keys whose comment has a line `@review`, as their words have changed since they were translated.
    pub to_review: Vec<String>,
    /// The keys of the messages that are kept although their strings are gone.
    pub unused: Vec<String>,
    file: PathBuf,
    old_bytes: Vec<u8>,
    old_text: String,
    text: String,
}

impl Strings {
    /// Reads a Fluent file, which need not exist, and works out its next version. Each message of a string gets a comment
    /// with the string's file, words and notes, and all other lines stay. A translation whose string has got another key
    /// is copied to that. It is an error if the file is not valid Fluent.
    pub fn update(&self, file: impl AsRef<Path>, role: FluentRole) -> Result<FluentUpdate> {
        let file = file.as_ref();
        let old_bytes = disk::read(file)?;
        let old_text = decode_text(&old_bytes).map_err(|error| error.in_file(file))?;
        locale::check_fluent(&old_text).map_err(|error| error.in_file(file))?;
        let mut fluent = FluentFile::parse(&old_text);
        let orphans = self.retire_unused(&mut fluent, role);

        let mut missing = Vec::new();
        for (key, string) in &self.all {
            let source = pattern_for(&string.text);
            if !follow_source(&mut fluent, key, &source, role, &orphans) {
                missing.push(key.to_string());
                continue;
            }
            let most = string.notes.most_characters.map(|most| format!("{most} characters"));
            fluent.set_tag(key, Tag::File, Some(&string.site.source.path));
            fluent.set_tag(key, Tag::Source, Some(&source));
            fluent.set_tag(key, Tag::Note, string.notes.for_translator.as_deref());
            fluent.set_tag(key, Tag::Max, most.as_deref());
            fluent.set_tag(key, Tag::Unused, None);
        }

        let tagged = |tag| {
            let keys = fluent.keys().into_iter().filter(|key| fluent.tag(key, tag).is_some());
            keys.map(|key| key.to_string()).collect()
        };
        let mut text = fluent.to_string();
        if old_text.contains("\r\n") {
            text = text.replace('\n', "\r\n");
        }
        let (to_review, unused) = (tagged(Tag::Review), tagged(Tag::Unused));
        Ok(FluentUpdate { missing, to_review, unused, file: file.into(), old_bytes, old_text, text })
    }

    /// Marks or removes the messages whose strings are gone. Returns the keys of those that stay, by their strings' words.
    fn retire_unused(&self, fluent: &mut FluentFile, role: FluentRole) -> FxHashMap<String, MessageKey> {
        let used: FxHashSet<_> = self.all.iter().map(|(key, _)| key).collect();
        let mut orphans = FxHashMap::default();
        for key in fluent.keys().into_iter().filter(|key| !used.contains(key)) {
            // With no such tag it is the game's own message, which no string has made.
            let Some(source) = fluent.tag(&key, Tag::Source).map(str::to_owned) else { continue };
            if role == FluentRole::Template && fluent.pattern(&key) == Some(&source) {
                fluent.remove(&key);
            } else {
                fluent.set_tag(&key, Tag::Unused, Some("no file has this string now"));
                orphans.insert(source, key);
            }
        }
        orphans
    }
}

/// Gives a string's message its words, or marks it for review. Returns whether the file now has the message.
fn follow_source(
    fluent: &mut FluentFile,
    key: &MessageKey,
    source: &str,
    role: FluentRole,
    orphans: &FxHashMap<String, MessageKey>,
) -> bool {
    let pattern = fluent.pattern(key).map(str::to_owned);
    let earlier_source = fluent.tag(key, Tag::Source).filter(|earlier| *earlier != source).map(str::to_owned);
    match (pattern, earlier_source) {
        (Some(pattern), Some(earlier)) if role == FluentRole::Template && pattern == earlier => {
            fluent.set_pattern(key, source)
        }
        (Some(_), Some(earlier)) if fluent.tag(key, Tag::Review).is_none() => {
            fluent.set_tag(key, Tag::Review, Some(&format!("it was translated from {earlier}")))
        }
        (Some(_), _) => {}
        (None, _) if let Some(orphan) = orphans.get(source) => {
            let translation = fluent.pattern(orphan).unwrap_or(source).to_owned();
            fluent.set_pattern(key, &translation);
            fluent.set_tag(key, Tag::Review, Some(&format!("it was copied from {orphan}")));
        }
        (None, _) if role == FluentRole::Template => fluent.set_pattern(key, source),
        (None, _) => return false,
    }
    true
}

impl FluentUpdate {
    /// The file's new text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether that says anything else than the file does.
    pub fn changes_file(&self) -> bool {
        self.text.trim_end() != self.old_text.trim_end()
    }

    /// Replaces the file in one step with its new text, in UTF-8. It is an error if the file has changed since it was read.
    pub fn save(self) -> Result<()> {
        if self.changes_file() { disk::replace(&self.file, self.old_bytes, self.text.into()) } else { Ok(()) }
    }
}
