//! `proscenium design` and `proscenium set`.

use std::path::{Path, PathBuf};

use proscenium::{
    Designer, Error,
    markup::{Editor, Severity},
};

use crate::{Options, Outcome, tell};

const MOST_TRIES: usize = 100;

pub fn design(file: &Path, options: &Options) -> Outcome {
    let project = options.project(file)?;
    let file = project.file(file)?;
    Ok(Designer::in_project(project, file)?.run()?)
}

#[derive(clap::Args)]
pub struct Set {
    file: PathBuf,
    /// The node's id
    id: String,
    /// Such as Width, Screen.Layer or Focused.Scale
    property: String,
    /// As it would be typed into the designer's field, so text has no quotes around it
    #[arg(allow_hyphen_values = true)]
    value: String,
    /// Take the value as a file has it, with any quotes
    #[arg(long)]
    source: bool,
}

impl Set {
    pub fn run(self, options: &Options) -> Outcome {
        let (_, file) = options.open(&self.file)?;
        let mut editor = Editor::open(file.library, &file.path)?;
        let before = editor.diagnostics().to_vec();
        if before.iter().any(|it| it.severity == Severity::Error) {
            return Err(Error::Markup(before).into());
        }
        let set = if self.source { Editor::set_source } else { Editor::set };
        // If another program saves the file meanwhile, the editor reads it again, and the value goes into that.
        for tries_left in (0..MOST_TRIES).rev() {
            let node = editor.find(&self.id)?;
            match set(&mut editor, node, &self.property, &self.value) {
                Err(Error::ChangedOnDisk(_)) if tries_left > 0 => {}
                Err(error) => return Err(error.into()),
                Ok(()) => break,
            }
        }
        let new = editor.diagnostics().iter().filter(|it| before.iter().all(|old| old.message != it.message));
        tell(&new.cloned().collect::<Vec<_>>());
        Ok(())
    }
}
