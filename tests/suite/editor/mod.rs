//! Editing files through `Editor`.

mod clipboard;
mod safety;
mod structure;
mod targets;
mod values;

use std::fs;

use proscenium::{
    Assets,
    markup::{Editor, Library, NodeId, Place},
};
use tempfile::TempDir;

/// A folder with `main.dui` and other files.
pub struct Project(pub TempDir);

impl Project {
    pub fn new(main: impl AsRef<[u8]>, others: &[(&str, &str)]) -> Self {
        let this = Self(tempfile::tempdir().unwrap());
        this.save("main.dui", main);
        others.iter().for_each(|(path, text)| this.save(path, text));
        this
    }

    pub fn save(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(path), bytes).unwrap();
    }

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.0.path().join(path)).unwrap()
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.bytes("main.dui")).unwrap()
    }

    pub fn library(&self) -> Library {
        Library::new(Assets::folder(self.0.path()))
    }

    pub fn editor(&self) -> Editor {
        Editor::open(self.library(), "main.dui").unwrap()
    }
}

pub const CARD: &str = "props { Text Title }  events { Closed }
Panel { Text Heading { Text <- Title }  slot Badge  slot Body default }";

/// What a file becomes, or why it stays as it is.
#[track_caller]
fn edited<T>(
    before: &str,
    edit: impl FnOnce(&mut Editor) -> proscenium::Result<T>,
) -> Result<String, String> {
    let project = Project::new(before, &[("card.dui", CARD)]);
    let mut editor = project.editor();
    editor.check_writable().unwrap();
    match edit(&mut editor) {
        Ok(_) => Ok(project.text()),
        Err(error) => {
            assert_eq!((project.text().as_str(), editor.can_undo()), (before, false));
            Err(error.to_string())
        }
    }
}

#[track_caller]
fn assert_refused(outcome: Result<String, String>, cause: &str) {
    assert!(outcome.as_ref().is_err_and(|it| it.contains(cause)), "{outcome:?} does not say {cause:?}");
}

fn id(editor: &Editor, name: &str) -> NodeId {
    editor.find(name).unwrap()
}
