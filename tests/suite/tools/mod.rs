//! The formatter, the project file, the strings for translators and the language server.

mod formatter;
#[cfg(feature = "lsp")]
mod language_server;
mod project_file;
mod strings;

use std::{fs, path::PathBuf};

use tempfile::TempDir;

/// A folder with some files.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| folder.save(path, text));
        folder
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(path)
    }

    fn save(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    fn text(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// The status and the output of the `proscenium` command, run in one of its folders.
    #[cfg(feature = "cli")]
    fn run(&self, inside: &str, arguments: &str) -> (i32, String) {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_proscenium"));
        let output = command.args(arguments.split(' ')).current_dir(self.path(inside)).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }
}
