//! Reading files, and telling when they have changed.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::Arc,
};

use crate::{
    assets::{Assets, Found},
    class::Class,
    data::Data,
    markup::syntax::MOST_MEBIBYTES,
    text::FontFile,
};

const MOST_MEDIUM_MEBIBYTES: u64 = 256;

/// What outlasts a check that fails.
pub struct Files {
    pub assets: Assets,
    /// What is read in place of some files while a tool checks them, by their paths.
    pub drafts: BTreeMap<Arc<str>, Draft>,
    /// A hash of what each path held when it was last read, if it held anything.
    seen: BTreeMap<Arc<str>, Option<u64>>,
    classes: BTreeMap<Arc<str>, Class>,
}

/// What an editor has in place of a file's contents.
#[derive(Clone)]
pub struct Draft {
    /// What diagnostics call the file.
    pub shown_path: String,
    pub bytes: Arc<[u8]>,
}

/// An image, a sheet, a material, or a font with the name of its family.
#[derive(Clone)]
pub struct Medium {
    pub data: Data,
    pub font: Option<FontFile>,
}

fn hash(found: Option<&Found>) -> Option<u64> {
    Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(found?.bytes.as_ref().ok()))
}

impl Files {
    pub fn new(assets: Assets) -> Self {
        Self { assets, drafts: BTreeMap::new(), seen: BTreeMap::new(), classes: BTreeMap::new() }
    }

    pub fn read(&mut self, path: &str) -> Option<Found> {
        let found = self.peek(path);
        // A change that only a check has seen is still news to a reload.
        self.seen.entry(path.into()).or_insert_with(|| hash(found.as_ref()));
        found
    }

    /// A file's class keeps its identity through reloads.
    pub fn class(&mut self, path: &Arc<str>, id: &str) -> Class {
        self.classes.entry(path.clone()).or_insert_with(|| Class::for_file(id.into())).clone()
    }

    /// A path that has been read, in an allocation that stays the same through reloads.
    pub fn lasting_path(&self, path: &Arc<str>) -> Arc<str> {
        self.seen.get_key_value(path).map_or(path, |(lasting, _)| lasting).clone()
    }

    /// Forgets which files have been read, and their classes.
    #[cfg(feature = "lsp")]
    pub fn forget_paths(&mut self) {
        self.seen.clear();
        self.classes.clear();
    }

    pub fn paths(&self) -> impl Iterator<Item = &Arc<str>> {
        self.seen.keys()
    }

    /// The paths, among those that may differ, whose files have changed since they were last seen.
    pub fn changed(&mut self, may_differ: impl Fn(&str) -> bool) -> Vec<Arc<str>> {
        let now = self
            .paths()
            .filter(|it| may_differ(it))
            .map(|path| (path.clone(), hash(self.peek(path).as_ref())));
        let changed: Vec<_> = now.filter(|(path, now)| self.seen[path] != *now).collect();
        self.seen.extend(changed.iter().cloned());
        changed.into_iter().map(|it| it.0).collect()
    }

    fn peek(&self, path: &str) -> Option<Found> {
        if let Some(Draft { shown_path, bytes }) = self.drafts.get(path) {
            return Some(Found { shown_path: shown_path.clone(), bytes: Ok(bytes.to_vec()) });
        }
        let is_medium = !path.to_lowercase().ends_with(".dui") && path.contains('.');
        self.assets.read(path, if is_medium { MOST_MEDIUM_MEBIBYTES } else { MOST_MEBIBYTES })
    }
}
