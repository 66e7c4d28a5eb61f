//! The messages in a project's Fluent files.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use crate::{
    locale::Language,
    markup::strings::{FluentFile, MessageKey},
    text_file::read_text,
};

pub struct Translations(Vec<LanguageFile>);

struct LanguageFile {
    language: Language,
    path: PathBuf,
    fluent: FluentFile,
}

impl Translations {
    /// A file that cannot be read has no messages.
    pub fn read(files: &[(Language, PathBuf)]) -> Self {
        let read = |(language, path): &(Language, PathBuf)| {
            Some(LanguageFile {
                language: *language,
                path: path.clone(),
                fluent: FluentFile::parse(&read_text(path).ok()?),
            })
        };
        Self(files.iter().filter_map(read).collect())
    }

    /// Each key, with its words in one of the languages.
    pub fn keys(&self) -> BTreeMap<String, &str> {
        let mut all = BTreeMap::new();
        for LanguageFile { fluent, .. } in &self.0 {
            for key in fluent.keys() {
                all.entry(key.to_string()).or_insert(fluent.pattern(&key).unwrap_or_default());
            }
        }
        all
    }

    /// A message's pattern in each language that has it.
    pub fn patterns(&self, key: &str) -> Vec<(Language, &str)> {
        let Some(key) = MessageKey::parse(key) else { return Vec::new() };
        self.0.iter().filter_map(|file| Some((file.language, file.fluent.pattern(&key)?))).collect()
    }

    /// Each file that has a message, with its line there, counted from 0.
    pub fn places(&self, key: &str) -> Vec<(&Path, usize)> {
        let Some(key) = MessageKey::parse(key) else { return Vec::new() };
        let with_it = self.0.iter().filter(|file| file.fluent.pattern(&key).is_some());
        with_it.filter_map(|file| Some((&*file.path, file.fluent.line_of(&key)?))).collect()
    }
}
