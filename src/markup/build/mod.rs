//! Checking and embedding files from a build script.

mod generate;

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::Library;
use crate::{
    assets::{Assets, normalized},
    diagnostic::{Diagnostic, Severity},
    error::{Error, Result},
    text_file::read_text,
};

/// Checks every `.dui` file under a folder, embeds them with their images and fonts, and writes a struct of typed handles
/// for each class, for [`include_ui!`](crate::include_ui).
///
/// ```no_run
/// // build.rs
/// proscenium::markup::Build::new("ui").run();
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Build {
    folder: PathBuf,
    schema: Option<PathBuf>,
}

impl Build {
    /// A build step for the files under this folder, which is also the root of their paths.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), schema: None }
    }

    /// Reads the game's own names from a file that holds a [`Library::schema`].
    pub fn schema(self, path: impl Into<PathBuf>) -> Self {
        Self { schema: Some(path.into()), ..self }
    }

    /// Does the work and tells Cargo. An error in a file fails the build, with its line.
    pub fn run(self) {
        for path in [&self.folder].into_iter().chain(&self.schema) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        let out = Path::new(&std::env::var_os("OUT_DIR").unwrap_or_default()).join("proscenium_ui.rs");
        let tell = |level, text: String| text.lines().for_each(|line| println!("cargo::{level}={line}"));
        let written = self
            .generate()
            .and_then(|(code, warnings)| fs::write(&out, code).map_err(Error::io(&out)).map(|()| warnings));
        match written {
            Ok(warnings) => warnings.iter().for_each(|it| tell("warning", it.to_string())),
            Err(error) => tell("error", error.to_string()),
        }
    }

    /// Checks the files and returns their Rust code with the warnings, without writing anything.
    pub fn generate(&self) -> Result<(String, Vec<Diagnostic>)> {
        let mut library = Library::new(Assets::folder(&self.folder));
        if let Some(path) = &self.schema {
            library.add_schema(&read_text(path)?).map_err(|error| error.in_file(path))?;
        }
        let mut paths = Vec::new();
        for entry in walkdir::WalkDir::new(&self.folder).follow_links(true).sort_by_file_name() {
            let entry = entry.map_err(|error| Error::io(&self.folder)(error.into()))?;
            // Editors keep hidden copies beside a file.
            let is_ours =
                entry.file_name().to_str().is_some_and(|it| it.ends_with(".dui") && !it.starts_with('.'));
            paths.extend(
                entry
                    .path()
                    .strip_prefix(&self.folder)
                    .ok()
                    .filter(|_| is_ours)
                    .map(|it| normalized(&it.to_string_lossy())),
            );
        }
        library.compile(Default::default(), |pipeline| {
            // A class may name the looks of any theme, so all files are read before the first is checked.
            paths.iter().for_each(|path| _ = pipeline.loader.source(path));
            paths.iter().for_each(|path| pipeline.check(path));
            Some(())
        })?;
        let folder = std::path::absolute(&self.folder).map_err(Error::io(&self.folder))?;
        let code = generate::module(library.store(), &folder)?;
        Ok((code, library.warnings().iter().filter(|it| it.severity == Severity::Warning).cloned().collect()))
    }
}

/// Includes what [`Build`](crate::markup::Build) has written. Put it in a module of its own, where the game's own widget
/// types are in scope.
#[macro_export]
macro_rules! include_ui {
    () => {
        include!(concat!(env!("OUT_DIR"), "/proscenium_ui.rs"));
    };
}
