//! What every subcommand can be told, and the project that follows from it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use proscenium::{
    Class, Data, Language, PlayerId, Project, ProjectFile, Scaling, Screen, ScreenId, Ui, glam::UVec2,
    markup::Library,
};

use crate::{Failure, Outcome};

const LARGEST_SIDE: u32 = 16_384;

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub struct Options {
    /// The project file, in place of the nearest proscenium.toml. The other options override it
    #[arg(long, global = true, value_name = "FILE")]
    project: Option<PathBuf>,
    /// The size in pixels [default: 1280x720]
    #[arg(long, global = true, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// Pixels to a UI unit [default: 1]
    #[arg(long, global = true, value_name = "S", value_parser = scale)]
    scale: Option<f32>,
    /// Scale so that this many units fit, as `Scaling::Fit` does, in place of a fixed scale
    #[arg(long, global = true, value_name = "WxH", value_parser = size, conflicts_with = "scale")]
    fit: Option<(u32, u32)>,
    /// Where `use` and asset paths resolve, in place of the file's folder. It can be repeated
    #[arg(long = "root", global = true, value_name = "DIR")]
    roots: Vec<PathBuf>,
    /// A JSON object of values for props and view models
    #[arg(long, global = true, value_name = "FILE")]
    data: Option<PathBuf>,
    /// The language, such as pt-BR
    #[arg(long, global = true, value_name = "TAG")]
    lang: Option<Language>,
    /// A Fluent file in that language, or in the one before the `=`. It can be repeated
    #[arg(long, global = true, value_name = "[TAG=]FILE")]
    messages: Vec<PathBuf>,
    /// A font to add. It can be repeated
    #[arg(long = "font", global = true, value_name = "FILE")]
    fonts: Vec<PathBuf>,
    /// A theme's file, or one of dark, light and high-contrast
    #[arg(long, global = true, value_name = "FILE")]
    theme: Option<PathBuf>,
    /// A game's own widget types, as `Library::schema` writes them
    #[arg(long, global = true, value_name = "FILE")]
    schema: Option<PathBuf>,
}

pub fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |side: &str| side.parse().ok().filter(|it| (1..=LARGEST_SIDE).contains(it));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| format!("a size is like 1280x720, with sides from 1 to {LARGEST_SIDE}"))
}

pub fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|it| (0.1..=16.0).contains(it)).ok_or("a scale is a number from 0.1 to 16")
}

/// A class that is ready to be opened.
pub struct Stage {
    pub library: Library,
    /// In pixels.
    pub size: UVec2,
    class: Class,
    data: BTreeMap<String, Data>,
}

impl Options {
    /// The project of a file or folder, with these options in place of its settings.
    pub fn project(&self, path: &Path) -> proscenium::Result<Project> {
        let mut project = self.project.as_ref().map_or_else(|| Project::find(path), Project::open)?;
        if !self.roots.is_empty() {
            project.roots.clone_from(&self.roots);
        }
        if self.data.is_some() {
            project.data.clone_from(&self.data);
            project.samples.clear();
        }
        project.theme = self.theme.clone().or(project.theme);
        project.schema = self.schema.clone().or(project.schema);
        project.language = self.lang.unwrap_or(project.language);
        project.size = self.size.map_or(project.size, UVec2::from);
        let fit = self.fit.map(|size| Scaling::Fit(UVec2::from(size).as_vec2()));
        project.scaling = fit.or(self.scale.map(Scaling::Fixed)).unwrap_or(project.scaling);
        project.fonts.extend(self.fonts.iter().cloned());
        for path in &self.messages {
            let parts = path.to_str().and_then(|text| text.split_once('='));
            let tagged = parts.and_then(|(tag, file)| Some((tag.parse().ok()?, file.into())));
            project.messages.push(tagged.unwrap_or((project.language, path.clone())));
        }
        Ok(project)
    }

    /// A file that must exist, with its project. Its library knows the looks of the project's theme.
    pub fn open(&self, path: &Path) -> Outcome<(Project, ProjectFile)> {
        path.metadata().map_err(|error| in_file(path, error))?;
        let project = self.project(path)?;
        let mut file = project.file(path)?;
        project.theme(&mut file)?;
        Ok((project, file))
    }

    pub fn stage(&self, path: &Path) -> Outcome<(Stage, Ui)> {
        let (project, mut file) = self.open(path)?;
        let class = file.library.load(&file.path)?;
        let (ui, mut data) = (project.ui(&mut file)?, project.sample_data(&file.path)?);
        // A project's data is for all its classes. A name in that of `--data` is meant for this one, and is reported if it is wrong.
        data.retain(|name, _| self.data.is_some() || class.has_prop(name));
        Ok((Stage { library: file.library, size: project.size, class, data }, ui))
    }
}

impl Stage {
    pub fn open(&self, ui: &mut Ui) -> ScreenId {
        let instance = self
            .data
            .iter()
            .fold(self.class.instance(), |instance, (name, it)| instance.with_data(name, it.clone()));
        ui.player(PlayerId::ONE).open(None, Screen::new(instance).backdrop(false))
    }
}

pub fn in_file(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Other(format!("{}: {cause}", path.display()))
}
