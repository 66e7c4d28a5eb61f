//! Gathering diagnostics.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::{
    diagnostic::{Code, Diagnostic, MOST_DIAGNOSTICS, Severity},
    markup::{library::Source, syntax::ast::Span},
};

/// A place in some file.
#[derive(Clone)]
pub struct Site {
    pub source: Arc<Source>,
    pub span: Span,
}

impl Site {
    pub fn new(source: &Arc<Source>, span: Span) -> Self {
        Self { source: source.clone(), span }
    }

    pub fn start_of(source: &Arc<Source>) -> Self {
        Self::new(source, Span::default())
    }

    pub fn at(&self, span: Span) -> Self {
        Self::new(&self.source, span)
    }
}

#[derive(Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    /// A style's fault is told once, however many nodes wear it.
    told: FxHashSet<(Arc<str>, Span, Code)>,
    /// Of warnings and of errors.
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

    /// It returns `None`, for the caller to give up with.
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

    /// In the order of their files and lines.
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
        let Source { path, document } = &*site.source;
        if self.counts[severity as usize] < MOST_DIAGNOSTICS
            && self.told.insert((path.clone(), site.span, code))
        {
            let mut diagnostic = Diagnostic::new(code, document.path(), message).helped(help());
            diagnostic.severity = severity;
            self.add(document.locate(diagnostic, site.span));
        }
    }
}
