//! The `Ui`'s side of classes and `.dui` files.

use super::Ui;
use crate::{
    class::{Handles, Origin},
    coordinator::Screen,
    data::Data,
    error::{Error, Result},
    input::PlayerId,
    markup::{Library, error_panel},
    name::Name,
    screens::{Layer, Sharing},
    tree::{Target, WidgetId},
};

/// Classes.
impl Ui {
    /// Finds all the handles of a struct within a screen or an instance.
    pub fn find_handles<H: Handles>(&self, within: impl Target) -> Result<H> {
        self.get(within.id()).ok_or(Error::StaleHandle)?.find_handles()
    }

    /// Sets a view model that any class can declare `global`, or with a path a part of one.
    pub fn set_global(&mut self, path: &str, data: impl Into<Data>) -> Result<()> {
        self.coordinator.classes.set_global(&mut self.coordinator.tree, &Name::path(path), data.into())
    }

    /// Sets a global view model from anything that serde can write, as [`Edit::sync_data`](crate::Edit::sync_data) does.
    pub fn sync_global(&mut self, path: &str, value: &(impl serde::Serialize + ?Sized)) -> Result<()> {
        self.set_global(path, self.global(path).replaced_by(value)?)
    }

    /// What lies at a path in the global view models, with what two-way bindings have written there.
    pub fn global(&self, path: &str) -> &Data {
        self.coordinator.classes.globals().get(path)
    }

    /// Each widget that a node of a `.dui` file stands for, as of the last update and in no order. The root of a nested
    /// instance comes twice: for its host's node, and for its own class's.
    pub fn origins(&self) -> impl Iterator<Item = (WidgetId, &Origin)> {
        self.coordinator.classes.origins().filter(|it| self.get(it.0).is_some())
    }

    /// Tells controllers that their instances are only previews.
    pub fn set_designing(&mut self, is_designing: bool) {
        self.coordinator.classes.is_in_designer = is_designing;
    }

    /// Reads a library's changed files again, and brings their themes and every instance of their classes in line with them. Focus,
    /// scrolling, typed text, data and handles stay. If a file is broken nothing changes, and its errors show over the UI
    /// until it is mended.
    ///
    /// It returns whether anything was reloaded. While the library is watched it is cheap enough for each frame.
    pub fn reload(&mut self, library: &mut Library) -> Result<bool> {
        let outcome = library.reload();
        if matches!(outcome, Ok(false)) {
            return outcome;
        }
        if let Some(screen) = self.reload_errors.take() {
            self.close(screen);
        }
        if let Err(error) = &outcome {
            let player = self.players().next().unwrap_or(PlayerId::ONE);
            self.reload_errors = Some(self.player(player).open(
                Layer::TOOLS,
                Screen::new(error_panel(error)).interactive(false).sharing(Sharing::Everyone),
            ));
        } else {
            self.coordinator.class_cx().reload();
            self.coordinator.tree.replace_themes(|old| library.newer_theme(old));
            self.coordinator.tree.pool.clear();
        }
        outcome
    }
}
