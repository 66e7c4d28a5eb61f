//! Classes, themes, fonts and translations, through Bevy's asset server.
//!
//! A library reads its files at once, and only then learns which others they name. So it reads from a store of what has come.
//! Each path that it misses there is asked of the asset server, and the work is tried again when those have come.

mod store;

use std::io::ErrorKind;

use bevy::{platform::collections::HashMap, prelude::*, window::RequestRedraw};
use proscenium::{Class, Language, Ui, markup::Library};

use crate::{UiMut, UiSystems};
use store::{Loader, Store, UiFile};

/// What a file is wanted as.
#[derive(Clone, PartialEq)]
enum Role {
    Theme,
    Font,
    Translations(Language),
    Class,
}

struct Wanted {
    path: String,
    role: Role,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// It is still to be read, with all that it names.
    Due,
    Done,
    Failed,
}

/// The UI's files, by their paths in the asset folder. With Bevy's feature `file_watcher`, saving one changes the running game.
///
/// A file that is missing or wrong is logged as an error, and is read again when any that has loaded is saved.
#[derive(Resource)]
pub struct UiFiles {
    library: Library,
    store: Store,
    /// Fonts, themes and translations come before the classes, which may name what those bring.
    wanted: Vec<Wanted>,
    classes: HashMap<String, Class>,
    is_reload_due: bool,
}

impl FromWorld for UiFiles {
    fn from_world(world: &mut World) -> Self {
        let store = Store::new(world.resource::<AssetServer>().clone());
        let reader = store.clone();
        let library = Library::new(proscenium::Assets::reader(move |path| {
            Ok(reader.read(path).ok_or(ErrorKind::NotFound)?.to_vec())
        }));
        Self { library, store, wanted: Vec::new(), classes: default(), is_reload_due: false }
    }
}

impl UiFiles {
    /// The library, for adding the game's own widgets, view models and actions before its files are loaded.
    pub fn library(&mut self) -> &mut Library {
        &mut self.library
    }

    /// Starts to load a `.dui` file, with all that it uses.
    pub fn load(&mut self, path: &str) -> &mut Self {
        self.want(path, Role::Class)
    }

    /// The class in a `.dui` file, once that has loaded. This starts to load it if nothing has.
    pub fn class(&mut self, path: &str) -> Option<Class> {
        self.load(path).classes.get(path).cloned()
    }

    /// Has the UI wear the theme in a `.dui` file, once that has loaded.
    pub fn use_theme(&mut self, path: &str) -> &mut Self {
        self.wanted.retain(|wanted| wanted.role != Role::Theme);
        self.want(path, Role::Theme)
    }

    /// Adds a font to the UI, once it has loaded. A font that a `.dui` file names needs no such call.
    pub fn add_font(&mut self, path: &str) -> &mut Self {
        self.want(path, Role::Font)
    }

    /// Adds the messages of a Fluent file to the UI, once it has loaded.
    pub fn add_translations(&mut self, language: Language, path: &str) -> &mut Self {
        self.want(path, Role::Translations(language))
    }

    /// Whether all that has been asked for has loaded or failed, as for ending a loading screen.
    pub fn is_ready(&self) -> bool {
        !self.store.is_loading() && self.wanted.iter().all(|wanted| wanted.progress != Progress::Due)
    }

    fn want(&mut self, path: &str, role: Role) -> &mut Self {
        if !self.wanted.iter().any(|wanted| wanted.path == path && wanted.role == role) {
            self.store.read(path);
            self.wanted.push(Wanted { path: path.into(), role, progress: Progress::Due });
            self.wanted.sort_by_key(|wanted| wanted.role == Role::Class);
        }
        self
    }

    fn apply(&mut self, path: &str, role: &Role, ui: &mut Ui) -> proscenium::Result<()> {
        let bytes = || {
            self.store.read(path).ok_or_else(|| proscenium::Error::Io {
                path: path.into(),
                source: ErrorKind::NotFound.into(),
            })
        };
        match role {
            Role::Theme => ui.set_theme(self.library.load_theme(path)?),
            Role::Font => _ = ui.add_font(bytes()?.to_vec())?,
            Role::Translations(language) => {
                ui.add_translations(*language, &proscenium::decode_text(&bytes()?)?)?
            }
            Role::Class => _ = self.classes.insert(path.into(), self.library.load(path)?),
        }
        Ok(())
    }

    fn update(&mut self, assets: &Assets<UiFile>, ui: &mut Ui) {
        let changed = self.store.catch_up(assets);
        self.is_reload_due |= !changed.is_empty();
        for wanted in self.wanted.iter_mut().filter(|_| !changed.is_empty()) {
            // The library keeps its classes and themes up to date itself, once it has them.
            let is_ours_to_reload =
                matches!(wanted.role, Role::Font | Role::Translations(_)) && changed.contains(&wanted.path);
            if is_ours_to_reload || wanted.progress == Progress::Failed {
                wanted.progress = Progress::Due;
            }
        }
        if self.store.is_loading() {
            return;
        }
        if std::mem::take(&mut self.is_reload_due)
            && let Err(error) = ui.reload(&mut self.library)
            && !self.store.is_loading()
        {
            error!("{error}");
        }
        for index in 0..self.wanted.len() {
            let Wanted { path, role, progress: Progress::Due } = &self.wanted[index] else { continue };
            let (path, role) = (path.clone(), role.clone());
            self.wanted[index].progress = match self.apply(&path, &role, ui) {
                Ok(()) => Progress::Done,
                Err(_) if self.store.is_loading() => return,
                Err(error) => {
                    error!("{path}: {error}");
                    Progress::Failed
                }
            };
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<UiFile>()
            .register_asset_loader(Loader)
            .init_resource::<UiFiles>()
            .add_systems(PreUpdate, update_files.in_set(UiSystems::Update).before(crate::pass_time));
    }
}

fn update_files(
    mut ui: UiMut,
    mut files: ResMut<UiFiles>,
    assets: Res<Assets<UiFile>>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    files.update(&assets, &mut ui);
    if !files.is_ready() {
        redraws.write(RequestRedraw);
    }
}
