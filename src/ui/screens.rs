//! The `Ui`'s screens, layers, levels and extensions.

use super::Ui;
use crate::{
    coordinator::{Feature, ScreenClass, ScreenCx},
    extensions::{Extension, ExtensionEvent, Registration},
    notice::LoadId,
    screens::{Layer, LayerConfig, ScreenId},
    tree::{ExtensionPoint, Target, Tree},
};

/// Screens. They are opened through [`player`](Self::player).
impl Ui {
    /// Closes a screen, if it is still open. Its widgets stay until its transition ends.
    pub fn close(&mut self, screen: ScreenId) {
        self.coordinator.close(screen);
    }

    /// Removes a screen that [`Player::add_to_viewport`](crate::Player::add_to_viewport) added.
    pub fn remove_from_viewport(&mut self, screen: ScreenId) {
        self.coordinator.close_where(|open| open.id == screen && !open.is_owned());
    }

    /// Calls off a load, if it has not ended, and drops its future.
    pub fn cancel_load(&mut self, load: LoadId) {
        self.coordinator.cancel_loads(|waiting| waiting.id == load);
    }

    /// Whether a screen is still open.
    pub fn is_open(&self, screen: ScreenId) -> bool {
        self.coordinator.screens.is_open(screen)
    }

    /// An open screen, as its controller has it: for its context, its selection mode and its selection policy.
    pub fn screen(&mut self, screen: ScreenId) -> Option<ScreenCx<'_>> {
        ScreenCx::of_open(&mut self.coordinator, screen)
    }

    /// The screen that a widget is on.
    pub fn screen_of(&self, widget: impl Target) -> Option<ScreenId> {
        self.coordinator.screens.id_around(&self.coordinator.tree, widget.id())
    }

    /// The screens that are drawn, back to front.
    pub fn visible_screens(&self) -> impl DoubleEndedIterator<Item = ScreenId> {
        let tree = &self.coordinator.tree;
        let roots = tree
            .roots
            .drawing_order
            .iter()
            .map(|&root| &tree.roots[root])
            .filter(|root| root.owner.is_none());
        roots.filter_map(|root| self.coordinator.screens.id_around(&self.coordinator.tree, root.frame))
    }

    /// How a layer treats its screens.
    pub fn layer(&self, layer: Layer) -> LayerConfig {
        self.coordinator.screens.layer(layer)
    }

    /// Registers a layer of the game's own, or changes any, also for the screens that are on it.
    pub fn set_layer(&mut self, layer: Layer, config: LayerConfig) {
        self.coordinator.set_layer(layer, config);
    }

    /// Opens a screen for each player: now, when they join, and at each level start.
    pub fn add_start_screen(&mut self, layer: impl Into<Option<Layer>>, class: &ScreenClass) {
        self.enable(&Feature::new().layout(class, layer)).keep();
    }

    /// Cleans up: removes every screen, surface, popup and marker at once, calls off loads, drops the pools, and has the
    /// window's cursor set again.
    pub fn end_level(&mut self) {
        self.popups = Default::default();
        self.markers = Default::default();
        self.subtitles.clear();
        self.subtitles.set_paused(false);
        self.coordinator.end_level();
    }

    /// Cleans up as [`end_level`](Self::end_level) does, and then opens the start screens and the features' layouts.
    pub fn start_level(&mut self) {
        self.end_level();
        self.coordinator.open_layouts_for_all(None);
    }
}

/// Extensions.
impl Ui {
    /// Adds an extension to every point that takes it, now or later.
    pub fn add_extension(&mut self, extension: Extension) -> Registration {
        self.coordinator.add_extension(extension)
    }

    /// Registers a point in code. It hears of the extensions that are there, and then of each that comes or goes.
    pub fn listen(
        &mut self,
        point: impl Into<ExtensionPoint>,
        callback: impl FnMut(ExtensionEvent, &mut Tree) + Send + 'static,
    ) -> Registration {
        self.coordinator.listen(point.into(), callback)
    }

    /// Turns a feature on for every player, later ones too. Dropping the result removes all that it added.
    pub fn enable(&mut self, feature: &Feature) -> Registration {
        self.coordinator.enable(feature)
    }
}
