//! One check of a file, with all that it has found out.

use std::{collections::BTreeMap, sync::Arc};

use super::outline::Outline;
use crate::{
    diagnostic::{Diagnostic, Severity},
    markup::{
        Library,
        ir::{SourceFile, SourceIndex},
        pipeline::Pipeline,
        registry::Interface,
        resolve::{Draft, Loader, Scope, Store},
    },
};

/// What some bytes of a file come to.
#[derive(Default)]
pub struct Version {
    /// The file's path from the asset roots.
    pub path: Arc<str>,
    pub store: Store,
    pub index: SourceIndex,
    pub outline: Outline,
    pub diagnostics: Vec<Diagnostic>,
}

/// What to check.
pub struct Check<'a> {
    /// The file whose nodes are indexed.
    pub path: &'a Arc<str>,
    /// The files to check after that.
    pub others: &'a [Arc<str>],
    /// What stands in for the contents of some files.
    pub drafts: BTreeMap<Arc<str>, Draft>,
    /// What need not be read again, such as pictures and fonts, which take long to decode.
    pub known: Store,
}

impl Version {
    pub fn of(library: &mut Library, Check { path, others, drafts, known }: Check) -> Self {
        let Library { registry, files, .. } = library;
        files.drafts = drafts;
        let mut pipeline = Pipeline::new(registry, files, known);
        pipeline.loader.index = Some(SourceIndex::of(path));
        for path in [path].into_iter().chain(others) {
            pipeline.check(path);
        }
        let Loader { store, index, report, .. } = pipeline.loader;
        files.drafts.clear();
        let index = index.unwrap_or_default();
        let outline = store.sources.get(path).map(|source| Outline::of(&source.document, &index));
        let diagnostics = report.into_diagnostics();
        Self { path: path.clone(), store, index, outline: outline.unwrap_or_default(), diagnostics }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// The file, unless it cannot be read.
    pub fn source(&self) -> Option<&Arc<SourceFile>> {
        self.store.sources.get(&self.path)
    }

    /// The styles, resources and aliases that the file can name.
    pub fn scope(&self) -> Option<&Scope> {
        self.store.scopes.get(&self.path).map(|scope| &**scope)
    }

    /// The file's props, events, timelines and ids, with those that it inherits, if it holds a class.
    pub fn class(&self) -> Option<&Interface> {
        self.store.classes.get(&self.path).map(|class| &**class)
    }
}
