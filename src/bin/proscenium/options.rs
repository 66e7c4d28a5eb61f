//! What every subcommand can be told, and the UI that follows from it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use proscenium::{
    Assets, Class, Data, Language, PlayerId, Scaling, Screen, ScreenId, Theme, Ui, glam::UVec2,
    markup::Library, read_text,
};

use crate::{Failure, Outcome};

const LARGEST_SIDE: u32 = 16_384;

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub struct Options {
    /// The size in pixels
    #[arg(long, global = true, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: (u32, u32),
    /// Pixels to a UI unit
    #[arg(long, global = true, value_name = "S", default_value = "1", value_parser = scale)]
    scale: f32,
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

/// A library that finds a file, the path that it knows the file by, and the theme that the options name.
pub struct Opened {
    pub library: Library,
    pub path: String,
    pub theme: Theme,
}

/// A class that is ready to be opened.
pub struct Stage {
    pub library: Library,
    class: Class,
    data: BTreeMap<String, Data>,
}

impl Options {
    pub fn library(&self, assets: Assets) -> Outcome<Library> {
        let mut library = Library::new(assets);
        if let Some(path) = &self.schema {
            library.add_schema(&read_text(path)?).map_err(|error| in_file(path, error))?;
        }
        Ok(library)
    }

    pub fn library_for(&self, file: &Path) -> Outcome<Opened> {
        file.metadata().map_err(|error| in_file(file, error))?;
        self.library_for_new(file)
    }

    /// A library for a file that need not exist yet, though its folder must.
    pub fn library_for_new(&self, file: &Path) -> Outcome<Opened> {
        if let Some(root) = self.roots.iter().find(|it| !it.is_dir()) {
            return Err(in_file(root, "there is no such folder"));
        }
        let in_folder = |_| {
            Ok::<_, std::io::Error>(
                Path::new(".")
                    .join(file)
                    .with_file_name("")
                    .canonicalize()?
                    .join(file.file_name().unwrap_or_default()),
            )
        };
        let whole = file.canonicalize().or_else(in_folder).map_err(|error| in_file(file, error))?;
        let under = |root: &PathBuf| Some((root.clone(), path_under(root, &whole)?));
        let beside = || Some((file.parent()?.to_owned(), file.file_name()?.into()));
        let place = self.roots.iter().find_map(under).or_else(beside).filter(|_| !whole.is_dir());
        let (home, path) = place.ok_or_else(|| in_file(file, "this is a folder"))?;

        let mut roots: Vec<_> = [home].into_iter().chain(self.roots.iter().cloned()).collect();
        let theme_path = self.theme_path(&mut roots)?;
        let assets = roots[1..].iter().map(Assets::folder).fold(Assets::folder(&roots[0]), Assets::or);
        let mut library = self.library(assets)?;
        let theme = match theme_path {
            Some(path) => library.load_theme(&path.to_string_lossy())?,
            None => self.built_in_theme().unwrap_or_default(),
        };
        Ok(Opened { library, path: path.to_string_lossy().into(), theme })
    }

    fn built_in_theme(&self) -> Option<Theme> {
        match self.theme.as_ref()?.to_str()? {
            "dark" => Some(Theme::dark()),
            "light" => Some(Theme::light()),
            "high-contrast" => Some(Theme::high_contrast()),
            _ => None,
        }
    }

    /// The path of the theme's file from the asset roots. If it lies under none, its folder joins them.
    fn theme_path(&self, roots: &mut Vec<PathBuf>) -> Outcome<Option<PathBuf>> {
        let Some(file) = self.theme.as_ref().filter(|_| self.built_in_theme().is_none()) else {
            return Ok(None);
        };
        let whole = file.canonicalize().map_err(|error| in_file(file, error))?;
        if roots.iter().all(|root| path_under(root, &whole).is_none()) {
            roots.extend(whole.parent().map(Path::to_owned));
        }
        let path = roots.iter().find_map(|root| path_under(root, &whole)).unwrap_or_default();
        match roots.iter().map(|root| root.join(&path)).find(|found| found.is_file()) {
            Some(found) if found.canonicalize().is_ok_and(|found| found == whole) => Ok(Some(path)),
            Some(other) => Err(in_file(
                file,
                format!("{} has the same path from the roots, and hides it", other.display()),
            )),
            None => Err(in_file(file, "this is a folder")),
        }
    }

    pub fn stage(&self, file: &Path) -> Outcome<(Stage, Ui)> {
        let Opened { mut library, path, theme } = self.library_for(file)?;
        let class = library.load(&path)?;
        let (ui, data) = self.ui(theme)?;
        Ok((Stage { library, class, data }, ui))
    }

    /// The UI that the options describe, and the values for its props and view models.
    pub fn ui(&self, theme: Theme) -> Outcome<(Ui, BTreeMap<String, Data>)> {
        let data: BTreeMap<String, Data> = match &self.data {
            Some(path) => serde_json::from_str(&read_text(path)?).map_err(|error| in_file(path, error))?,
            None => BTreeMap::new(),
        };
        let mut ui = Ui::new();
        ui.set_theme(theme);
        ui.resize(self.size.0, self.size.1);
        ui.set_scaling(
            self.fit.map_or(Scaling::Fixed(self.scale), |it| Scaling::Fit(UVec2::from(it).as_vec2())),
        );
        self.fonts.iter().try_for_each(|it| ui.load_font(it).map(drop))?;
        for path in &self.messages {
            let tagged = path
                .to_str()
                .and_then(|it| it.split_once('='))
                .and_then(|(tag, file)| Some((tag.parse().ok()?, Path::new(file))));
            let (language, file) = tagged.unwrap_or((self.lang.unwrap_or_default(), path));
            ui.load_translations(language, file)?;
        }
        ui.set_language(self.lang.unwrap_or_default());
        data.iter().try_for_each(|(name, it)| ui.set_global(name, it.clone()))?;
        Ok((ui, data))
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

fn path_under(root: &Path, whole: &Path) -> Option<PathBuf> {
    Some(whole.strip_prefix(Path::new(".").join(root).canonicalize().ok()?).ok()?.to_owned())
}

pub fn in_file(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Other(format!("{}: {cause}", path.display()))
}
