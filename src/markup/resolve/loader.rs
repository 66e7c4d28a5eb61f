//! Finds and parses the files that other files name.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    files::{Files, Medium},
    store::Store,
};
use crate::{
    assets::normalized,
    diagnostic::{Code, Diagnostic},
    error::Error,
    markup::{
        dream,
        ir::{Report, SourceFile, SourceIndex},
        registry::Registry,
        syntax::Document,
    },
};

/// The files of one run of the pipeline, and what is reported about them.
pub struct Loader<'a> {
    pub registry: &'a Registry,
    pub files: &'a mut Files,
    pub store: Store,
    pub report: Report,
    /// It is there while an editor checks a file.
    pub index: Option<SourceIndex>,
    /// The files whose imports are being gathered, from the outermost.
    pub(super) importing: Vec<Arc<str>>,
    /// The files whose classes are being made, from the outermost.
    pub making: Vec<Arc<str>>,
    unreadable: BTreeSet<String>,
    /// The sheets that this run has read, each with the path of its picture.
    pub(super) sheets: BTreeMap<String, (String, Medium)>,
}

/// What came of looking for a file.
pub enum Sought {
    Found(Arc<SourceFile>),
    /// It is there but cannot be parsed, which has been reported.
    Unreadable,
    Missing,
}

impl<'a> Loader<'a> {
    pub fn new(registry: &'a Registry, files: &'a mut Files, store: Store) -> Self {
        Self {
            registry,
            files,
            store,
            report: Report::default(),
            index: None,
            importing: Vec::new(),
            making: Vec::new(),
            unreadable: BTreeSet::new(),
            sheets: BTreeMap::new(),
        }
    }

    /// The file at a path from the asset roots. It is an error if there is none.
    pub fn required(&mut self, path: &str) -> Option<Arc<SourceFile>> {
        match self.source(path) {
            Sought::Found(source) => return Some(source),
            Sought::Missing => {
                self.report.add(Diagnostic::new(Code::Unreadable, path, "there is no such file"))
            }
            Sought::Unreadable => {}
        }
        None
    }

    /// The file at a path from the asset roots.
    pub fn source(&mut self, path: &str) -> Sought {
        if let Some(known) = self.store.sources.get(path) {
            return Sought::Found(known.clone());
        } else if self.unreadable.contains(path) {
            return Sought::Unreadable;
        }
        let Some(found) = self.files.read(path) else { return Sought::Missing };
        let faults = match found.bytes.map(|bytes| Document::parse(&found.shown_path, &bytes)) {
            Ok(Ok(document)) => {
                for diagnostic in document.diagnostics().iter() {
                    self.report.add(diagnostic.clone());
                }
                let source = Arc::new(SourceFile { path: path.into(), document });
                self.store.sources.insert(source.path.clone(), source.clone());
                return Sought::Found(source);
            }
            Ok(Err(Error::Markup(faults))) => faults,
            Ok(Err(other)) => vec![Diagnostic::new(Code::Unreadable, &found.shown_path, other.to_string())],
            Err(error) => vec![Diagnostic::new(Code::Unreadable, &found.shown_path, error.to_string())],
        };
        for fault in faults {
            self.report.add(fault);
        }
        self.unreadable.insert(path.into());
        Sought::Unreadable
    }

    /// The file that another names.
    pub fn seek(&mut self, from: &SourceFile, written: &str) -> Sought {
        let mut sought = candidates(from, written, &["dui"]).into_iter().map(|path| {
            self.depend(from, &path);
            self.source(&path)
        });
        sought.find(|it| !matches!(it, Sought::Missing)).unwrap_or(Sought::Missing)
    }

    /// Has one file made again when another changes.
    pub fn depend(&mut self, reader: &SourceFile, path: &str) {
        self.store.readers.entry(path.into()).or_default().insert(reader.path.clone());
    }
}

/// Where a path that a file gives may lie, in order.
pub fn candidates(from: &SourceFile, written: &str, extensions: &[&str]) -> Vec<String> {
    let beside = format!("{}/../{written}", from.path);
    let places = match written {
        _ if written.starts_with('/') => dream::asset_paths(written),
        _ if let Some(paths) = dream::plugin_paths(written) => paths,
        _ if written.starts_with('.') => vec![beside],
        _ => vec![written.to_owned(), beside],
    };
    let with_extensions = |path: String| match path.rsplit_once('.') {
        Some((_, end)) if extensions.iter().any(|it| it.eq_ignore_ascii_case(end)) => vec![path],
        _ => extensions
            .iter()
            .map(|end| format!("{path}.{end}"))
            .chain((!written.starts_with('/')).then(|| path.clone()))
            .collect(),
    };
    places.iter().map(|it| normalized(it)).flat_map(with_extensions).collect()
}
