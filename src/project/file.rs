//! The format of `proscenium.toml`.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use glam::{UVec2, Vec2};
use serde::Deserialize;
use toml::Spanned;

use super::settings::{Project, built_in_theme};
use crate::{
    assets::normalized,
    error::{Error, Result},
    locale::Language,
    players::Scaling,
    text_file::{self, line_of},
};

const VERSION: u32 = 1;
const LARGEST_SIDE: u32 = 16_384;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    version: Option<Spanned<u32>>,
    roots: Option<Paths>,
    theme: Option<String>,
    fonts: Option<Paths>,
    schema: Option<String>,
    data: Option<String>,
    strings: Option<String>,
    language: Option<Spanned<String>>,
    size: Option<Spanned<[u32; 2]>>,
    scaling: Option<Spanned<WrittenScaling>>,
    #[serde(default)]
    messages: BTreeMap<Spanned<String>, Paths>,
    #[serde(default)]
    samples: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a path, or a list of paths")]
enum Paths {
    One(String),
    Several(Vec<String>),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum WrittenScaling {
    Fit([f32; 2]),
    Height(f32),
    Width(f32),
    Fixed(f32),
}

impl Project {
    /// Reads a project file. It reads none of the files that that names.
    pub fn open(file: impl AsRef<Path>) -> Result<Self> {
        let file = file.as_ref();
        let text = text_file::read(file, 1)?;
        let mut project = parse(&text, file.parent().unwrap_or(file)).map_err(|error| error.in_file(file))?;
        project.file = Some(file.into());
        Ok(project)
    }
}

fn parse(text: &str, folder: &Path) -> Result<Project> {
    let fault = |byte: usize, message: String| Error::AtLine { line: line_of(text, byte), message };
    let contents: Contents = toml::from_str(text)
        .map_err(|error| fault(error.span().map_or(0, |span| span.start), error.message().into()))?;
    if let Some(version) = contents.version.filter(|version| *version.get_ref() != VERSION) {
        let message =
            format!("the file's version is {}, and this release reads {VERSION}", version.get_ref());
        return Err(fault(version.span().start, message));
    }
    let language = |tag: Spanned<String>| {
        tag.get_ref().parse::<Language>().map_err(|error| fault(tag.span().start, error.to_string()))
    };
    // A file that was written on Windows works elsewhere too.
    let path = |written: &str| folder.join(written.replace('\\', "/"));
    let paths = |written: Paths| match written {
        Paths::One(one) => vec![path(&one)],
        Paths::Several(all) => all.iter().map(|one| path(one)).collect(),
    };

    let mut project = Project {
        roots: contents.roots.map_or_else(|| vec![folder.into()], paths),
        theme: contents.theme.map(|theme| {
            if built_in_theme(theme.as_ref()).is_some() { PathBuf::from(theme) } else { path(&theme) }
        }),
        fonts: contents.fonts.map(paths).unwrap_or_default(),
        schema: contents.schema.as_deref().map(path),
        data: contents.data.as_deref().map(path),
        samples: contents.samples.iter().map(|(class, sample)| (normalized(class), path(sample))).collect(),
        strings: path(contents.strings.as_deref().unwrap_or(Project::STRINGS)),
        language: contents.language.map(language).transpose()?.unwrap_or_default(),
        ..Project::default()
    };
    for (tag, files) in contents.messages {
        let language = language(tag)?;
        project.messages.extend(paths(files).into_iter().map(|file| (language, file)));
    }
    if let Some(size) = contents.size {
        if !size.get_ref().iter().all(|side| (1..=LARGEST_SIDE).contains(side)) {
            return Err(fault(
                size.span().start,
                format!("the sides of a size are from 1 to {LARGEST_SIDE}"),
            ));
        }
        project.size = UVec2::from(size.into_inner());
    }
    if let Some(scaling) = contents.scaling {
        let (chosen, least) = match *scaling.get_ref() {
            WrittenScaling::Fit([width, height]) => {
                (Scaling::Fit(Vec2::new(width, height)), width.min(height))
            }
            WrittenScaling::Height(height) => (Scaling::Height(height), height),
            WrittenScaling::Width(width) => (Scaling::Width(width), width),
            WrittenScaling::Fixed(scale) => (Scaling::Fixed(scale), scale),
        };
        if !(least.is_finite() && least > 0.0) {
            return Err(fault(scaling.span().start, "the numbers of a scaling are above 0".into()));
        }
        project.scaling = chosen;
    }
    Ok(project)
}
