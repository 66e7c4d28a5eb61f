//! `proscenium check`.

use std::path::{Path, PathBuf};

use proscenium::{
    Error,
    markup::{Diagnostic, Document, Severity},
};

use crate::{Failure, Options, Outcome, counted, print, tell, tell_failure};

pub fn run(files: &[PathBuf], is_syntax_only: bool, options: &Options) -> Outcome {
    let (mut told, mut unread) = (Vec::new(), 0);
    for file in files {
        match if is_syntax_only { syntax(file) } else { whole(file, options) } {
            Ok(mut found) => {
                // Several may use the same file.
                found.retain(|it| !told.contains(it));
                tell(&found);
                told.extend(found);
            }
            Err(failure) => {
                tell_failure(&failure);
                unread += 1;
            }
        }
    }
    let warnings = told.iter().filter(|it| it.severity == Severity::Warning).count();
    let errors = told.len() - warnings + unread;
    print(&format!(
        "{}: {}, {}",
        counted(files.len(), "file"),
        counted(errors, "error"),
        counted(warnings, "warning")
    ))?;
    if errors == 0 { Ok(()) } else { Err(Failure::Findings) }
}

fn whole(file: &Path, options: &Options) -> Outcome<Vec<Diagnostic>> {
    match options.open(file) {
        Ok((_, mut file)) => Ok(file.library.check(&file.path)),
        // The faults are the theme's.
        Err(Failure::Library(Error::Markup(diagnostics))) => Ok(diagnostics),
        Err(other) => Err(other),
    }
}

fn syntax(file: &Path) -> Outcome<Vec<Diagnostic>> {
    match Document::open(file) {
        Ok(document) => Ok(document.diagnostics().to_vec()),
        Err(Error::Markup(diagnostics)) => Ok(diagnostics),
        Err(other) => Err(other.into()),
    }
}
