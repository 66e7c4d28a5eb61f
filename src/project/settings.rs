//! A project's settings, and the library and UI that follow from them.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use glam::UVec2;

use crate::{
    assets::{Assets, normalized},
    data::Data,
    error::{Error, Result},
    locale::Language,
    markup::Library,
    players::Scaling,
    style::Theme,
    text_file::read_text,
    ui::Ui,
};

/// What a game's `.dui` files need in order to look as they do in the game: asset roots, a theme, fonts, messages, a schema
/// and sample data. The `proscenium` command, its language server and its designer read it from a `proscenium.toml`.
///
/// ```no_run
/// use proscenium::{Project, prelude::*};
///
/// let project = Project::find("ui/hud.dui")?;
/// let mut hud = project.file("ui/hud.dui")?;
/// let mut ui = project.ui(&mut hud)?;
/// ui.player(PlayerId::ONE).open(None, &hud.library.load(&hud.path)?);
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Project {
    /// The project file that it was read from, if there is one.
    pub file: Option<PathBuf>,
    /// The folders where `use` and asset paths start. A `.dui` file that lies under none also has its own folder.
    pub roots: Vec<PathBuf>,
    /// A theme's file, or one of the words `dark`, `light` and `high-contrast`.
    pub theme: Option<PathBuf>,
    /// The fonts to add, in the order in which they stand in for each other.
    pub fonts: Vec<PathBuf>,
    /// The Fluent files, each with its language.
    pub messages: Vec<(Language, PathBuf)>,
    /// The Fluent file that `proscenium messages` writes for translators to start from.
    pub strings: PathBuf,
    /// The game's own names, as [`Library::schema`] writes them.
    pub schema: Option<PathBuf>,
    /// A JSON object of values for the props and view models of every class.
    pub data: Option<PathBuf>,
    /// More such objects, each for the one `.dui` file with this path from the roots.
    pub samples: BTreeMap<String, PathBuf>,
    /// The language that classes are shown in.
    pub language: Language,
    /// The size in pixels that classes are shown at.
    pub size: UVec2,
    /// How large a UI unit is.
    pub scaling: Scaling,
}

/// One `.dui` file of a [`Project`], with a library that finds it and all that it uses.
#[derive(Debug)]
#[non_exhaustive]
pub struct ProjectFile {
    /// A library with the project's roots and schema.
    pub library: Library,
    /// The path that the library knows the file by.
    pub path: String,
    /// The path that the library knows the project's theme by, if that is a file.
    pub theme_path: Option<String>,
}

impl Default for Project {
    /// The settings of a file that belongs to no project.
    fn default() -> Self {
        Self {
            file: None,
            roots: Vec::new(),
            theme: None,
            fonts: Vec::new(),
            messages: Vec::new(),
            strings: Self::STRINGS.into(),
            schema: None,
            data: None,
            samples: BTreeMap::new(),
            language: Language::default(),
            size: UVec2::new(1280, 720),
            scaling: Scaling::Fixed(1.0),
        }
    }
}

impl Project {
    /// The name of a project file.
    pub const FILE_NAME: &str = "proscenium.toml";
    pub(super) const STRINGS: &str = "strings.ftl";

    /// Reads the nearest project file in the folder of a path or above it. With none it returns the default settings.
    pub fn find(path: impl AsRef<Path>) -> Result<Self> {
        let whole = whole_path(path.as_ref())?;
        let mut candidates = whole.ancestors().map(|folder| folder.join(Self::FILE_NAME));
        let Some(file) = candidates.find(|file| file.is_file()) else { return Ok(Self::default()) };
        // Messages then name the project's files as the user would.
        Self::open(path_under(Path::new(""), &file).unwrap_or(file))
    }

    /// A library with the project's roots and schema, which knows the looks of its theme.
    pub fn library(&self) -> Result<Library> {
        let (mut library, theme_path) = self.library_with(self.roots.clone())?;
        theme_path.map(|path| library.load_theme(&path)).transpose()?;
        Ok(library)
    }

    /// Finds the place of a `.dui` file in the project. The file need not exist yet, though its folder must.
    pub fn file(&self, file: impl AsRef<Path>) -> Result<ProjectFile> {
        let (home, path) = self.place_of(file.as_ref())?;
        let (library, theme_path) = self.library_with([&[home], &self.roots[..]].concat())?;
        Ok(ProjectFile { library, path, theme_path })
    }

    /// The root that a file lies under, or else its own folder, and its path from there.
    pub(crate) fn place_of(&self, file: &Path) -> Result<(PathBuf, String)> {
        let whole = whole_path(file)?;
        let under_root = self.roots.iter().find_map(|root| Some((root.clone(), path_under(root, &whole)?)));
        let beside = || Some((file.parent()?.to_owned(), file.file_name()?.into()));
        match under_root.or_else(beside).filter(|_| !whole.is_dir()) {
            Some((home, path)) => Ok((home, normalized(&path.to_string_lossy()))),
            None => Err(refusal(file, "this is a folder")),
        }
    }

    /// The project's theme. From then on the file's library knows its looks.
    pub fn theme(&self, file: &mut ProjectFile) -> Result<Theme> {
        match &file.theme_path {
            Some(path) => file.library.load_theme(path),
            None => Ok(self.theme.as_deref().and_then(built_in_theme).unwrap_or_default()),
        }
    }

    /// A UI with the project's size, scaling, theme, fonts and messages. The file's sample data are its globals.
    pub fn ui(&self, file: &mut ProjectFile) -> Result<Ui> {
        let mut ui = Ui::new();
        ui.set_theme(self.theme(file)?);
        ui.resize(self.size.x, self.size.y);
        ui.set_scaling(self.scaling);
        for font in &self.fonts {
            ui.load_font(font)?;
        }
        for (language, messages) in &self.messages {
            ui.load_translations(*language, messages)?;
        }
        ui.set_language(self.language);
        for (name, value) in self.sample_data(&file.path)? {
            ui.set_global(&name, value)?;
        }
        Ok(ui)
    }

    /// The values for the props and view models of the class with this path from the roots.
    pub fn sample_data(&self, path: &str) -> Result<BTreeMap<String, Data>> {
        let mut all = BTreeMap::new();
        for file in self.data.iter().chain(self.samples.get(path)) {
            let values: BTreeMap<String, Data> =
                serde_json::from_str(&read_text(file)?).map_err(|error| refusal(file, error))?;
            all.retain(|name: &String, _| values.keys().all(|new| !crate::name::same(new, name)));
            all.extend(values);
        }
        Ok(all)
    }

    /// Also returns the path of the theme's file in the library.
    fn library_with(&self, mut roots: Vec<PathBuf>) -> Result<(Library, Option<String>)> {
        if let Some(root) = self.roots.iter().find(|root| !Path::new(".").join(root).is_dir()) {
            return Err(refusal(root, "there is no such folder"));
        }
        let theme_path = self.theme_path(&mut roots)?;
        let mut library = Library::new(roots.iter().map(Assets::folder).fold(Assets::default(), Assets::or));
        if let Some(file) = &self.schema {
            library.add_schema(&read_text(file)?).map_err(|error| error.in_file(file))?;
        }
        Ok((library, theme_path))
    }

    /// The path of the theme's file from the roots. If it lies under none, its folder joins them.
    fn theme_path(&self, roots: &mut Vec<PathBuf>) -> Result<Option<String>> {
        let Some(file) = self.theme.as_ref().filter(|theme| built_in_theme(theme).is_none()) else {
            return Ok(None);
        };
        let whole = file.canonicalize().map_err(Error::io(file))?;
        if roots.iter().all(|root| path_under(root, &whole).is_none()) {
            roots.extend(whole.parent().map(Path::to_owned));
        }
        let path = roots.iter().find_map(|root| path_under(root, &whole)).unwrap_or_default();
        match roots.iter().map(|root| root.join(&path)).find(|found| found.is_file()) {
            Some(found) if found.canonicalize().is_ok_and(|found| found == whole) => {
                Ok(Some(normalized(&path.to_string_lossy())))
            }
            Some(other) => Err(refusal(
                file,
                format!("{} has the same path from the roots, and hides it", other.display()),
            )),
            None => Err(refusal(file, "this is a folder")),
        }
    }
}

pub(super) fn built_in_theme(name: &Path) -> Option<Theme> {
    match name.to_str()? {
        "dark" => Some(Theme::dark()),
        "light" => Some(Theme::light()),
        "high-contrast" => Some(Theme::high_contrast()),
        _ => None,
    }
}

/// The path from the root of the file system, through no links. A file that does not exist goes by its folder.
pub(crate) fn whole_path(path: &Path) -> Result<PathBuf> {
    let in_folder = |_: io::Error| {
        let folder = Path::new(".").join(path).with_file_name("").canonicalize()?;
        Ok(folder.join(path.file_name().unwrap_or_default()))
    };
    path.canonicalize().or_else(in_folder).map_err(Error::io(path))
}

pub(crate) fn path_under(root: &Path, whole: &Path) -> Option<PathBuf> {
    Some(whole.strip_prefix(Path::new(".").join(root).canonicalize().ok()?).ok()?.to_owned())
}

fn refusal(path: &Path, cause: impl ToString) -> Error {
    Error::Refused(cause.to_string()).in_file(path)
}
