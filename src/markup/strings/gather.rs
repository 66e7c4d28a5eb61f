//! Finds every string that can be translated.

use std::{collections::hash_map::Entry, fmt};

use rustc_hash::FxHashMap;

use super::fluent_file::MessageKey;
use crate::{
    diagnostic::{Code, Diagnostic, Severity},
    error::{Error, Result},
    markup::{
        Library, disk,
        ir::{Report, SourceIndex, Translatable},
        pipeline::Pipeline,
        resolve::{Loader, Store},
    },
};

/// The strings of all `.dui` files in a library's folders, each with its message's key and its notes. It is what
/// `proscenium messages` works with.
///
/// ```
/// use proscenium::{Assets, markup::{FluentRole, Library, Strings}};
/// # let folder = tempfile::tempdir().unwrap();
/// # let folder = folder.path();
///
/// proscenium::write_text(folder.join("pause.dui"), r#"Button Resume { Text = "Go on" }"#)?;
/// let strings = Strings::of(&mut Library::new(Assets::folder(folder)))?;
/// strings.update([folder.join("strings.ftl")], FluentRole::Template)?.save()?;
/// assert!(proscenium::read_text(folder.join("strings.ftl"))?.ends_with("pause-Resume =\n    .Text = Go on\n"));
/// # Ok::<(), proscenium::Error>(())
/// ```
pub struct Strings {
    /// In the order of their files and lines.
    pub(super) all: Vec<(MessageKey, Translatable)>,
    warnings: Vec<Diagnostic>,
}

impl Strings {
    /// Reads the files. An error in any of them is an error here, since its strings would seem to be gone.
    pub fn of(library: &mut Library) -> Result<Self> {
        let paths = disk::project(&library.files.assets);
        let mut pipeline = Pipeline::new(&library.registry, &mut library.files, Store::default());
        pipeline.loader.index = Some(SourceIndex::default());
        for path in paths {
            pipeline.check(&path);
        }
        let Loader { index, report, .. } = pipeline.loader;
        let mut errors = report.into_diagnostics();
        errors.retain(|diagnostic| diagnostic.severity == Severity::Error);
        if !errors.is_empty() {
            return Err(Error::Markup(errors));
        }
        let mut report = Report::default();
        let mut all = one_for_each_key(index.unwrap_or_default().strings, &mut report);
        all.sort_by_key(|(_, string)| (string.site.source.path.clone(), string.site.span.start));
        Ok(Self { all, warnings: report.into_diagnostics() })
    }

    /// How many strings there are.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// A warning for each string that is left out, because Fluent cannot spell its key or other words have the same.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

fn one_for_each_key(found: Vec<Translatable>, report: &mut Report) -> Vec<(MessageKey, Translatable)> {
    let help =
        || Some("give the node an id, the string a `@key(\"…\")`, or the file a line `class /Name`".into());
    let (mut all, mut indices) = (Vec::<Option<(MessageKey, Translatable)>>::new(), FxHashMap::default());
    for string in found {
        let Some(key) = MessageKey::parse(&string.key) else {
            let message = format!(
                "`{}` is no Fluent key, which has only ASCII letters, digits, `-` and `_`",
                string.key
            );
            report.warn(&string.site, Code::Malformed, message, help);
            continue;
        };
        let earlier = match indices.entry(key.clone()) {
            Entry::Occupied(index) => &mut all[*index.get()],
            Entry::Vacant(index) => {
                index.insert(all.len());
                all.push(Some((key, string)));
                continue;
            }
        };
        match earlier {
            Some((_, known)) if string.owner.is_some() && string.owner == known.owner => *known = string,
            Some((_, known)) if known.text == string.text => {
                known.notes.for_translator =
                    known.notes.for_translator.take().or(string.notes.for_translator);
                known.notes.most_characters = known.notes.most_characters.or(string.notes.most_characters);
            }
            // A string with no words of its own leaves them to the translations.
            _ if string.text.is_empty() => {}
            Some((_, known)) if known.text.is_empty() => *known = string,
            _ => {
                let message = || {
                    format!("other words have the key `{key}` too, so one translation would show for both")
                };
                for site in earlier.take().map(|(_, known)| known.site).iter().chain([&string.site]) {
                    report.warn(site, Code::Repeated, message(), help);
                }
            }
        }
    }
    all.into_iter().flatten().filter(|(_, string)| !string.text.is_empty()).collect()
}

impl fmt::Debug for Strings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Strings({})", self.all.len())
    }
}
