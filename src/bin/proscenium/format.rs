//! `proscenium fmt`.

use std::path::{Path, PathBuf};

use proscenium::markup::{Document, format_file};

use crate::{Failure, Outcome, counted, print, tell_failure};

#[derive(clap::Args)]
pub struct Format {
    /// The files, or folders to look for them in
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Write nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
}

impl Format {
    pub fn run(self) -> Outcome {
        let files: Vec<_> = self.files.iter().flat_map(|path| dui_files(path)).collect();
        let (mut changed, mut failed) = (0, 0);
        for file in &files {
            match if self.check { would_change(file) } else { format_file(file) } {
                Ok(false) => {}
                Ok(true) => {
                    print(&file.to_string_lossy())?;
                    changed += 1;
                }
                Err(error) => {
                    tell_failure(&error.into());
                    failed += 1;
                }
            }
        }
        let done = if self.check { "not formatted" } else { "formatted" };
        print(&format!(
            "{}: {changed} {done}, {failed} left alone for errors",
            counted(files.len(), "file")
        ))?;
        if failed > 0 || (self.check && changed > 0) { Err(Failure::Findings) } else { Ok(()) }
    }
}

fn would_change(file: &Path) -> proscenium::Result<bool> {
    let document = Document::open(file)?;
    Ok(document.formatted()? != document.to_bytes())
}

/// A file itself, or the `.dui` files under a folder. Hidden folders and Cargo's `target` are left out.
fn dui_files(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.into()];
    }
    let is_left_out = |name: &str| name.starts_with('.') || name == "target";
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let entries = entries
        .filter_entry(|entry| entry.depth() == 0 || !is_left_out(&entry.file_name().to_string_lossy()));
    let paths = entries.flatten().map(walkdir::DirEntry::into_path);
    paths.filter(|file| file.extension().is_some_and(|extension| extension == "dui")).collect()
}
