//! Gathering diagnostics.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::{
    diagnostic::{Code, Diagnostic, MOST_DIAGNOSTICS, Severity},
    markup::syntax::{
        Document,
        ast::{Span, Word},
    },
};

/// A file that has been parsed.
pub struct SourceFile {
    /// Its path from the asset roots.
    pub path: Arc<str>,
    pub document: Document,
}

/// A place in some file.
#[derive(Clone)]
pub struct Site {
    pub source: Arc<SourceFile>,
    pub span: Span,
}

impl Site {
    pub fn new(source: &Arc<SourceFile>, span: Span) -> Self {
        Self { source: source.clone(), span }
    }

    pub fn start_of(source: &Arc<SourceFile>) -> Self {
        Self::new(source, Span::default())
    }

    pub fn at(&self, span: Span) -> Self {
        Self::new(&self.source, span)
    }

    /// What is written there.
    pub fn text(&self) -> &str {
        self.source.document.source(self.span)
    }
}

/// The diagnostics of one run of the pipeline.
#[derive(Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    /// A style's fault is told once, however many nodes wear it.
    told: FxHashSet<(Arc<str>, Span, Code)>,
    /// How many warnings and how many errors it holds.
    counts: [usize; 2],
}

impl Report {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let count = &mut self.counts[diagnostic.severity as usize];
        if *count < MOST_DIAGNOSTICS {
            *count += 1;
            self.diagnostics.push(diagnostic);
        }
    }

    /// Reports an error, and returns `None` for the caller to give up with.
    pub fn error<T>(&mut self, site: &Site, code: Code, message: String) -> Option<T> {
        self.error_with(site, code, message, || None)
    }

    pub fn error_with<T>(
        &mut self,
        site: &Site,
        code: Code,
        message: String,
        help: impl FnOnce() -> Option<String>,
    ) -> Option<T> {
        self.tell(Severity::Error, site, code, message, help);
        None
    }

    pub fn fault(&mut self, site: &Site, code: Code, message: String, help: impl FnOnce() -> Option<String>) {
        self.tell(Severity::Error, site, code, message, help);
    }

    pub fn warn(&mut self, site: &Site, code: Code, message: String, help: impl FnOnce() -> Option<String>) {
        self.tell(Severity::Warning, site, code, message, help);
    }

    /// Reports a name that is declared a second time.
    pub fn repeated(&mut self, source: &Arc<SourceFile>, name: &Word) {
        let help = || Some("letter case does not tell names apart".into());
        self.fault(
            &Site::new(source, name.span),
            Code::Repeated,
            format!("`{}` is declared twice", name.text),
            help,
        );
    }

    /// The diagnostics, in the order of their files and lines.
    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by(|a, b| (&a.path, a.line, a.column).cmp(&(&b.path, b.line, b.column)));
        self.diagnostics
    }

    fn tell(
        &mut self,
        severity: Severity,
        site: &Site,
        code: Code,
        message: String,
        help: impl FnOnce() -> Option<String>,
    ) {
        let SourceFile { path, document } = &*site.source;
        if self.counts[severity as usize] < MOST_DIAGNOSTICS
            && self.told.insert((path.clone(), site.span, code))
        {
            let mut diagnostic = Diagnostic::new(code, document.path(), message).helped(help());
            diagnostic.severity = severity;
            self.add(document.locate(diagnostic, site.span));
        }
    }
}
