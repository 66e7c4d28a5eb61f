//! Checks a file as an editor has it, among the other files of its project.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use super::translations::Translations;
use crate::{
    data::Data,
    diagnostic::Diagnostic,
    locale::Language,
    markup::{
        Document, Library, disk,
        editor::{Check, Version},
        ir::SourceFile,
        resolve::{Draft, Loader, Sought, Store},
    },
};

/// The files that share their asset roots, with what is kept from one check of them to the next.
pub struct Workspace {
    pub(super) library: Library,
    theme_path: Option<String>,
    pub(super) translations: Translations,
    /// The unsaved contents of the files that are open, by their paths from the roots.
    pub drafts: BTreeMap<Arc<str>, Draft>,
    /// The pictures and fonts that have been decoded.
    decoded: Store,
}

/// One file after a check.
pub struct Checked {
    pub(super) version: Version,
    /// A record of sample values for its props.
    pub samples: Data,
}

impl Workspace {
    pub fn new(library: Library, theme_path: Option<String>, messages: &[(Language, PathBuf)]) -> Self {
        let translations = Translations::read(messages);
        Self { library, theme_path, translations, drafts: BTreeMap::new(), decoded: Store::default() }
    }

    /// The asset roots.
    pub fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.library.files.assets.folders()
    }

    pub fn check(&mut self, path: &Arc<str>) -> Checked {
        Checked { version: self.check_with(path, &[], self.drafts.clone()), samples: Data::default() }
    }

    /// Checks a file and then every other in the folders, with these drafts.
    pub(super) fn check_project(&mut self, path: &Arc<str>, drafts: BTreeMap<Arc<str>, Draft>) -> Version {
        let mut others = disk::project(&self.library.files.assets);
        others.extend(drafts.keys().cloned());
        self.check_with(path, &others, drafts)
    }

    fn check_with(
        &mut self,
        path: &Arc<str>,
        others: &[Arc<str>],
        drafts: BTreeMap<Arc<str>, Draft>,
    ) -> Version {
        // What has been sought is only remembered for reloads, and each key stroke seeks other paths.
        self.library.files.forget_paths();
        let mut known = std::mem::take(&mut self.decoded);
        known.media.retain(|path, _| self.folders().any(|folder| folder.join(&**path).is_file()));
        let known = self.with_theme_files(known, path, &drafts);
        let version = Version::of(&mut self.library, Check { path, others, drafts, known });
        self.decoded.media.clone_from(&version.store.media);
        version
    }

    /// Adds the theme's file and those that it is based on, so that their looks are known. Their faults are left for their
    /// own checks.
    fn with_theme_files(&mut self, store: Store, checked: &str, drafts: &BTreeMap<Arc<str>, Draft>) -> Store {
        let Some(theme) = &self.theme_path else { return store };
        self.library.files.drafts = drafts.clone();
        let mut loader = Loader::new(&self.library.registry, &mut self.library.files, store);
        let (mut waiting, mut seen) = (vec![loader.source(theme)], Vec::new());
        while let Some(sought) = waiting.pop() {
            if let Sought::Found(source) = sought
                && !seen.contains(&source.path)
            {
                seen.push(source.path.clone());
                waiting
                    .extend(source.document.file.links.iter().map(|link| loader.seek(&source, &link.text)));
            }
        }
        // A file's faults of syntax are reported when it is parsed.
        loader.store.sources.remove(checked);
        loader.store
    }
}

impl Checked {
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.version.diagnostics
    }

    /// The file's syntax, unless it cannot be read.
    pub fn document(&self) -> Option<&Document> {
        self.version.source().map(|source| &source.document)
    }

    /// The files that the check has read.
    pub fn sources(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.version.store.sources.values()
    }

    /// Whether the check has read or sought the file at a path from the roots.
    pub fn depends_on(&self, path: &str) -> bool {
        self.version.store.sources.contains_key(path) || self.version.store.readers.contains_key(path)
    }
}
