//! What has been made of the files so far.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{files::Medium, scope::Scope};
use crate::{
    markup::{
        ir::{CompiledTheme, SourceFile},
        registry::Interface,
    },
    name::Name,
    style::Look,
};

/// What has been made of each file, by its path.
#[derive(Clone, Default)]
pub struct Store {
    pub sources: BTreeMap<Arc<str>, Arc<SourceFile>>,
    pub scopes: BTreeMap<Arc<str>, Arc<Scope>>,
    pub classes: BTreeMap<Arc<str>, Arc<Interface>>,
    pub themes: BTreeMap<Arc<str>, Arc<CompiledTheme>>,
    pub media: BTreeMap<Arc<str>, Medium>,
    /// The sheets' JSON files and their pictures. What is made of them is not kept, since either may change.
    pub sheet_files: BTreeSet<Arc<str>>,
    /// The files that have looked at each, even in vain.
    pub readers: BTreeMap<Arc<str>, BTreeSet<Arc<str>>>,
}

/// What had been made of the files that a store has forgotten.
#[derive(Default)]
pub struct Forgotten {
    pub classes: BTreeMap<Arc<str>, Arc<Interface>>,
    pub themes: BTreeMap<Arc<str>, Arc<CompiledTheme>>,
}

impl Store {
    /// Forgets these files, and what was made of them.
    pub fn forget(&mut self, changed: &[Arc<str>]) -> Forgotten {
        for path in changed.iter() {
            _ = (self.sources.remove(path), self.media.remove(path));
        }
        let (mut waiting, mut forgotten) = (changed.to_vec(), Forgotten::default());
        while let Some(path) = waiting.pop() {
            self.scopes.remove(&path);
            waiting.extend(self.readers.remove(&path).into_iter().flatten());
            forgotten.classes.extend(self.classes.remove_entry(&path));
            forgotten.themes.extend(self.themes.remove_entry(&path));
        }
        forgotten
    }

    /// Adds the looks that any of its files gives a style to, unless they are known under some spelling.
    pub fn add_looks_to(&self, known: &mut BTreeMap<Name, Look>) {
        let looks = self.sources.values().flat_map(|source| &source.document.file.looks);
        for name in looks.filter_map(|look| look.id.as_ref()) {
            known.entry((*name.text).into()).or_insert_with(|| Look::interned(&name.text));
        }
    }

    /// Whether another store has made the same of a file, which is named by the path that diagnostics show.
    pub fn has_same_file(&self, other: &Self, shown_path: &str) -> bool {
        let source = self.sources.values().find(|it| it.document.path() == shown_path);
        source.is_some_and(|it| {
            self.scopes.get(&it.path).zip(other.scopes.get(&it.path)).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
        })
    }
}
