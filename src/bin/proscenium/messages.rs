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
    /// Write nothing, and fail if a file would change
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
        let mut updates = vec![(&template, strings.update(&template, FluentRole::Template)?)];
        let mut lines = vec![format!("{}: {}", template.display(), counted(strings.count(), "string"))];
        lines.extend(listed(&updates[0].1));
        let is_template = |file: &Path| {
            *file == template
                || file
                    .canonicalize()
                    .is_ok_and(|file| template.canonicalize().is_ok_and(|other| other == file))
        };
        let translations: Vec<_> = project.messages.iter().filter(|(_, file)| !is_template(file)).collect();
        for files in translations.chunk_by(|one, other| one.0 == other.0) {
            let (language, first) = (files[0].0, updates.len());
            for (_, file) in files {
                updates.push((file, strings.update(file, FluentRole::Translation)?));
            }
            let of_language = &updates[first..];
            // The strings are in the project's own language already.
            let mut missing =
                if language == project.language { Vec::new() } else { of_language[0].1.missing.clone() };
            for (_, other) in &of_language[1..] {
                let lacks: std::collections::HashSet<_> = other.missing.iter().collect();
                missing.retain(|key| lacks.contains(key));
            }
            lines.push(format!("{}: {} to translate", language.as_str(), counted(missing.len(), "string")));
            lines.extend(list("missing", &missing));
            lines.extend(of_language.iter().flat_map(|(_, update)| listed(update)));
        }

        updates.retain(|(_, update)| update.changes_file());
        let is_behind = self.check && !updates.is_empty();
        for (file, update) in updates {
            if self.check {
                lines.push(format!("{} is not up to date", file.display()));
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
