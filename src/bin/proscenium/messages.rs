//! `proscenium messages`.

use std::path::{Path, PathBuf};

use proscenium::markup::{FluentRole, FluentUpdate, Strings};

use crate::{Failure, Options, Outcome, counted, print, tell};

/// A longer list of keys is cut short.
const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Messages {
    /// The file that gets every string, in place of the project's `strings`
    #[arg(long, value_name = "FTL")]
    out: Option<PathBuf>,
    /// Write nothing, and fail if a file would change or a string has no key of its own
    #[arg(long)]
    check: bool,
}

impl Messages {
    pub fn run(self, options: &Options) -> Outcome {
        let mut project = options.project(Path::new("."))?;
        if project.roots.is_empty() {
            project.roots.push(PathBuf::new());
        }
        let strings = Strings::of(&mut project.library()?)?;
        tell(strings.warnings());

        // Every file is read before any is written, so that a fault in one leaves them all as they were.
        let template = self.out.unwrap_or(project.strings);
        let mut updates = vec![strings.update([&template], FluentRole::Template)?];
        let mut lines = vec![format!("{}: {}", template.display(), counted(strings.count(), "string"))];
        lines.extend(listed(&updates[0]));
        let is_template = |file: &Path| {
            *file == template
                || file
                    .canonicalize()
                    .is_ok_and(|file| template.canonicalize().is_ok_and(|other| other == file))
        };
        let translations: Vec<_> = project.messages.iter().filter(|(_, file)| !is_template(file)).collect();
        for files in translations.chunk_by(|one, other| one.0 == other.0) {
            let (language, update) =
                (files[0].0, strings.update(files.iter().map(|(_, file)| file), FluentRole::Translation)?);
            // The strings are in the project's own language already.
            let missing = if language == project.language { &[][..] } else { &update.missing };
            lines.push(format!("{}: {} to translate", language.as_str(), counted(missing.len(), "string")));
            lines.extend(list("missing", missing).into_iter().chain(listed(&update)));
            updates.push(update);
        }

        let mut is_behind = self.check && !strings.warnings().is_empty();
        for update in updates {
            if self.check {
                is_behind |= update.changed_files().next().is_some();
                lines.extend(
                    update.changed_files().map(|file| format!("{} is not up to date", file.display())),
                );
            } else {
                update.save()?;
            }
        }
        print(&lines.join("\n"))?;
        if is_behind { Err(Failure::Findings) } else { Ok(()) }
    }
}

fn listed(update: &FluentUpdate) -> impl Iterator<Item = String> + use<> {
    list("to review", &update.to_review).into_iter().chain(list("unused", &update.unused))
}

fn list(heading: &str, keys: &[String]) -> Option<String> {
    let (shown, rest) = keys.split_at(keys.len().min(MOST_LISTED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    (!keys.is_empty()).then(|| format!("    {heading}: {}{more}", shown.join(", ")))
}
