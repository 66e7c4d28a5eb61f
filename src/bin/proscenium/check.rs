//! `proscenium check`.

use std::path::{Path, PathBuf};

use proscenium::{
    Error,
    markup::{Diagnostic, Document, Severity},
};

use crate::{Failure, Options, Outcome, counted, print, tell};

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
            Err(Failure::Other(cause)) => {
                eprintln!("error: {cause}\n");
                unread += 1;
            }
            Err(other) => return Err(other),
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
    options.library_for(file).map(|mut opened| opened.library.check(&opened.path))
}

fn syntax(file: &Path) -> Outcome<Vec<Diagnostic>> {
    match Document::open(file) {
        Ok(document) => Ok(document.diagnostics().to_vec()),
        Err(Error::Markup(diagnostics)) => Ok(diagnostics),
        Err(other) => Err(other.into()),
    }
}
