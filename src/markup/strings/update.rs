//! Brings the Fluent files of one language in step with the strings.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Strings,
    fluent_file::{FluentFile, MessageKey, Tag, pattern_for},
};
use crate::{
    error::Result,
    locale,
    markup::disk::{self, Rewrite},
    text_file::{decode_text, encode_text},
};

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

/// What some Fluent files would become, from [`Strings::update`].
#[derive(Clone)]
#[non_exhaustive]
pub struct FluentUpdate {
    /// The keys of the strings that none of the files has a message for.
    pub missing: Vec<String>,
    /// The keys whose comment has a line `@review`, as their words have changed since they were translated.
    pub to_review: Vec<String>,
    /// The keys of the messages that are kept although their strings are gone.
    pub unused: Vec<String>,
    rewrites: Vec<Rewrite>,
}

/// A Fluent file that is being updated.
struct Opened {
    path: PathBuf,
    old_bytes: Vec<u8>,
    old_text: String,
    fluent: FluentFile,
}

/// A translation as it was before the update, which a new string with the same words can take over.
struct Earlier {
    /// The index of its file.
    file: usize,
    key: MessageKey,
    pattern: String,
}

impl Opened {
    fn read(path: &Path) -> Result<Self> {
        let old_bytes = disk::read(path)?;
        let old_text = decode_text(&old_bytes).map_err(|error| error.in_file(path))?;
        locale::check_fluent(&old_text).map_err(|error| error.in_file(path))?;
        Ok(Self { path: path.into(), fluent: FluentFile::parse(&old_text), old_bytes, old_text })
    }

    /// `None` if it would say what it says now. It keeps its encoding and its line ends.
    fn rewrite(self) -> Option<Rewrite> {
        let line_end = if self.old_text.contains("\r\n") { "\r\n" } else { "\n" };
        let text = self.fluent.to_string().replace('\n', line_end);
        let new =
            encode_text(&text, encoding_rs::Encoding::for_bom(&self.old_bytes).map(|(encoding, _)| encoding));
        (text.trim_end() != self.old_text.trim_end()).then(|| Rewrite {
            path: Default::default(),
            file: self.path,
            old: self.old_bytes,
            new,
        })
    }
}

impl Strings {
    /// Reads the Fluent files of one language, which need not exist, and works out their next versions. Give them in the order in
    /// which the game loads them. Each message of a string gets a comment with the string's file, words and notes, and all other
    /// lines stay. A translation whose words have got another key is copied to that. It is an error if a file is not valid Fluent.
    pub fn update(
        &self,
        files: impl IntoIterator<Item = impl AsRef<Path>>,
        role: FluentRole,
    ) -> Result<FluentUpdate> {
        let mut files =
            files.into_iter().map(|path| Opened::read(path.as_ref())).collect::<Result<Vec<_>>>()?;
        let earlier = translations_by_source(&files);
        for file in &mut files {
            self.retire_unused(&mut file.fluent, role);
        }

        let mut missing = Vec::new();
        for (key, string) in &self.all {
            let source = pattern_for(&string.text);
            let same_words = earlier.get(&source);
            // A later file's message hides an earlier one's with all its attributes, so a new attribute joins the one that shows.
            let home = files
                .iter()
                .rposition(|file| file.fluent.has_message(key))
                .or(same_words.map(|earlier| earlier.file));
            let file = match home {
                Some(index) => files.get_mut(index),
                None => files.last_mut(),
            };
            let Some(Opened { fluent, .. }) = file else { break };
            if !follow_source(fluent, key, &source, role, same_words) {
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
            let in_file = |Opened { fluent, .. }: &Opened| {
                let keys = fluent.keys().into_iter().filter(|key| fluent.tag(key, tag).is_some());
                keys.map(|key| key.to_string()).collect::<Vec<_>>()
            };
            files.iter().flat_map(in_file).collect()
        };
        let (to_review, unused) = (tagged(Tag::Review), tagged(Tag::Unused));
        Ok(FluentUpdate {
            missing,
            to_review,
            unused,
            rewrites: files.into_iter().filter_map(Opened::rewrite).collect(),
        })
    }

    /// Marks or removes the messages whose strings are gone.
    fn retire_unused(&self, fluent: &mut FluentFile, role: FluentRole) {
        let used: FxHashSet<_> = self.all.iter().map(|(key, _)| key).collect();
        for key in fluent.keys().into_iter().filter(|key| !used.contains(key)) {
            // With no such tag it is the game's own message, which no string has made.
            let Some(source) = fluent.tag(&key, Tag::Source) else { continue };
            if role == FluentRole::Template && fluent.pattern(&key) == Some(source) {
                fluent.remove(&key);
            } else {
                fluent.set_tag(&key, Tag::Unused, Some("no file has this string now"));
            }
        }
    }
}

/// The translations in some files, by the words that they were made from.
fn translations_by_source(files: &[Opened]) -> FxHashMap<String, Earlier> {
    let mut all = FxHashMap::default();
    for (file, Opened { fluent, .. }) in files.iter().enumerate() {
        for key in fluent.keys() {
            if let (Some(source), Some(pattern)) = (fluent.tag(&key, Tag::Source), fluent.pattern(&key))
                && source != pattern
            {
                all.insert(source.to_owned(), Earlier { file, pattern: pattern.into(), key });
            }
        }
    }
    all
}

/// Gives a string's message its words, or marks it for review. Returns whether the file now has the message.
fn follow_source(
    fluent: &mut FluentFile,
    key: &MessageKey,
    source: &str,
    role: FluentRole,
    same_words: Option<&Earlier>,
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
        (None, _) if let Some(earlier) = same_words => {
            fluent.set_pattern(key, &earlier.pattern);
            fluent.set_tag(key, Tag::Review, Some(&format!("it was copied from {}", earlier.key)));
        }
        (None, _) if role == FluentRole::Template => fluent.set_pattern(key, source),
        (None, _) => return false,
    }
    true
}

impl FluentUpdate {
    /// The files that saving would change.
    pub fn changed_files(&self) -> impl Iterator<Item = &Path> {
        self.rewrites.iter().map(|rewrite| rewrite.file.as_path())
    }

    /// Replaces those files, all or none. It is an error if one has changed since it was read.
    pub fn save(self) -> Result<()> {
        disk::write(&self.rewrites)
    }
}

impl std::fmt::Debug for FluentUpdate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.changed_files()).finish()
    }
}
