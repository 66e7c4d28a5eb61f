//! Checking a file, and making a class's plan of it.

mod assign;
mod class;
mod imports;
mod interface;
mod loops;
mod media;
mod nodes;
mod report;
mod routes;
mod settings;
mod survey;
mod timelines;
mod values;

use std::{collections::BTreeSet, sync::Arc};

pub use imports::Scope;
pub use interface::{Interface, Thing};
pub use report::{Report, Site};
pub use settings::{Place, Setting};
pub use survey::{Facts, Reference, Survey};

use super::{
    library::{Files, Source, Store},
    registry::Registry,
    syntax::Document,
};
use crate::{
    class::{Class, Plan},
    diagnostic::{Code, Diagnostic},
    error::Error,
};

/// One run over some files. It changes no class: the caller takes its `plans` if its report is clean.
pub struct Compiler<'a> {
    registry: &'a Registry,
    files: &'a mut Files,
    pub store: Store,
    pub report: Report,
    pub survey: Option<Survey>,
    pub plans: Vec<(Class, Arc<Plan>)>,
    /// The files whose imports are being gathered, and those whose classes are being made.
    importing: Vec<Arc<str>>,
    making: Vec<Arc<str>>,
    unreadable: BTreeSet<String>,
}

/// What came of looking for a file.
enum Sought {
    Found(Arc<Source>),
    /// That has been reported.
    Unreadable,
    Missing,
}

impl<'a> Compiler<'a> {
    pub fn new(registry: &'a Registry, files: &'a mut Files, store: Store) -> Self {
        let (report, plans, importing, making, unreadable) = Default::default();
        Self { registry, files, store, report, survey: None, plans, importing, making, unreadable }
    }

    pub fn load(&mut self, path: &str) -> Option<Arc<Interface>> {
        let source = self.required(path)?;
        self.class(&source, &Site::start_of(&source), Code::Import)
    }

    /// Makes a class again that was loaded before.
    pub fn reload(&mut self, path: &str, old: Arc<Interface>) {
        match self.source(path) {
            Sought::Found(source) => _ = self.class(&source, &Site::start_of(&source), Code::Import),
            // Whatever still uses it says so. Otherwise it stays as it was, until its file is back.
            Sought::Missing => _ = self.store.classes.insert(path.into(), old),
            Sought::Unreadable => {}
        }
    }

    pub fn check(&mut self, path: &str) -> Option<()> {
        let source = self.required(path)?;
        if source.document.file.is_class() {
            return self.load(path).map(drop);
        }
        self.check_library(&source);
        Some(())
    }

    fn required(&mut self, path: &str) -> Option<Arc<Source>> {
        match self.source(path) {
            Sought::Found(source) => return Some(source),
            Sought::Missing => {
                self.report.add(Diagnostic::new(Code::Unreadable, path, "there is no such file"))
            }
            Sought::Unreadable => {}
        }
        None
    }

    fn source(&mut self, path: &str) -> Sought {
        if let Some(known) = self.store.sources.get(path) {
            return Sought::Found(known.clone());
        } else if self.unreadable.contains(path) {
            return Sought::Unreadable;
        }
        let Some(found) = self.files.read(path) else { return Sought::Missing };
        let faults = match found.bytes.map(|bytes| Document::parse(&found.shown_path, &bytes)) {
            Ok(Ok(document)) => {
                document.diagnostics().iter().for_each(|it| self.report.add(it.clone()));
                let source = Arc::new(Source { path: path.into(), document });
                self.store.sources.insert(source.path.clone(), source.clone());
                return Sought::Found(source);
            }
            Ok(Err(Error::Markup(faults))) => faults,
            Ok(Err(other)) => vec![Diagnostic::new(Code::Unreadable, &found.shown_path, other.to_string())],
            Err(error) => vec![Diagnostic::new(Code::Unreadable, &found.shown_path, error.to_string())],
        };
        faults.into_iter().for_each(|it| self.report.add(it));
        self.unreadable.insert(path.into());
        Sought::Unreadable
    }

    /// Has one file made again when another changes.
    fn depend(&mut self, reader: &Source, path: &str) {
        self.store.readers.entry(path.into()).or_default().insert(reader.path.clone());
    }
}
