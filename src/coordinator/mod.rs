//! Joins the parts of the core: it lends each the others' state, applies the router's commands, calls the screens'
//! controllers, and runs the passes. No part below it calls back.

mod actions;
mod commands;
mod controller;
mod feature;
mod hooks;
mod loading;
mod membership;
mod opening;
mod passes;
mod player;
mod screen;
mod screen_class;
pub(crate) mod surfaces;
mod update;
mod warm_up;

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;

pub use controller::{Controller, ScreenCx};
pub use feature::Feature;
pub use loading::Loading;
pub use player::Player;
pub use screen::Screen;
pub use screen_class::ScreenClass;

use crate::{
    class::{self, Runtime},
    compose::Composer,
    extensions::Extensions,
    input::{PlayerId, Settings},
    players::{Players, Window},
    projection::SurfaceId,
    routing::{InputRouter, RoutingView},
    screens::{ScreenId, Screens, WorldCx, WorldLayers},
    selection::Selections,
    style::Changes,
    tree::{EventOrigin, InputContext, MessageQueue, Tree, WidgetId},
};

/// Owns the parts of the core. Each part keeps its own fields to itself.
pub(crate) struct Coordinator {
    pub tree: Tree,
    pub input: InputContext,
    pub players: Players,
    pub screens: Screens,
    pub selections: Selections,
    pub router: InputRouter,
    pub classes: Runtime,
    pub composer: Composer,
    pub messages: MessageQueue,
    /// Whether what widgets send is dropped, as it is while a screen is warmed up or audited.
    pub is_muted: bool,
    world_layers: WorldLayers,
    extensions: Extensions,
    settings: Settings,
    features: feature::Features,
    loads: loading::Loads,
    warm_ups: warm_up::WarmUps,
    pub requests: actions::Requests,
    /// The screen that each player's keyboard lies over, whose selection has not been suspended.
    under_keyboards: FxHashMap<PlayerId, ScreenId>,
    /// The game's code and data for each screen that has not closed.
    hooks: FxHashMap<ScreenId, hooks::ScreenHooks>,
    reconciler: hooks::Reconciler,
    schedule: passes::Schedule,
    /// What brought about the work that is under way.
    origin: EventOrigin,
    /// The tree's count of marks after the last event, if that was a pointer's move or a turn of the wheel.
    marks_after_motion: Option<u64>,
    levels_ended: u64,
    /// For each surface, the sum of its display layers' revisions when its resolution was last chosen.
    surface_revisions: SecondaryMap<SurfaceId, u64>,
}

impl Coordinator {
    pub fn new() -> Self {
        let tree = Tree::new();
        let mut coordinator = Self {
            messages: MessageQueue::new(tree.diagnostics.clone()),
            tree,
            input: Default::default(),
            players: Default::default(),
            screens: Default::default(),
            selections: Default::default(),
            router: Default::default(),
            classes: Default::default(),
            composer: Default::default(),
            is_muted: false,
            world_layers: Default::default(),
            extensions: Default::default(),
            settings: Default::default(),
            features: Default::default(),
            loads: Default::default(),
            warm_ups: Default::default(),
            requests: Default::default(),
            under_keyboards: Default::default(),
            hooks: Default::default(),
            reconciler: Default::default(),
            schedule: Default::default(),
            origin: Default::default(),
            marks_after_motion: None,
            levels_ended: 0,
            surface_revisions: Default::default(),
        };
        coordinator.join(PlayerId::ONE);
        coordinator
    }

    /// The state that the router's questions are answered from.
    pub fn view(&self) -> RoutingView<'_> {
        RoutingView {
            tree: &self.tree,
            input: &self.input,
            players: &self.players,
            screens: &self.screens,
            selections: &self.selections,
            display: &self.composer.display,
            settings: &self.settings,
        }
    }

    /// What popups and markers work with.
    pub fn world_cx(&mut self) -> WorldCx<'_> {
        WorldCx { tree: &mut self.tree, players: &self.players, layers: &mut self.world_layers }
    }

    /// What bindings, routes and the controllers of classes run in.
    pub fn class_cx(&mut self) -> class::ClassCx<'_> {
        self.classes.on(&mut self.tree, &self.players)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many level clean-ups there have been. The window's cursor is set again after each.
    #[cfg(feature = "winit")]
    pub fn levels_ended(&self) -> u64 {
        self.levels_ended
    }

    /// The root of the game's tree on a player's active screen.
    pub fn active_content(&self, player: PlayerId) -> Option<WidgetId> {
        self.screens.active(player).map(|screen| screen.content(&self.tree))
    }

    /// Changes the window, and gives every screen its new viewport and scale.
    pub fn change_window(&mut self, change: impl FnOnce(&mut Window)) {
        change(self.players.window_mut());
        self.place_roots();
    }

    /// Gives every screen and world layer its viewport and scale.
    fn place_roots(&mut self) {
        let safe_area = self.players.window().safe_area();
        if std::mem::replace(&mut self.tree.resources.safe_area, safe_area) != safe_area {
            self.tree.invalidate_all(Changes::ARRANGE);
        }
        self.screens.place(&mut self.tree, &self.players);
        self.world_layers.place(&mut self.tree, &self.players);
    }

    /// Puts the roots in drawing order. Overlays lie over all screens, and cursors over those.
    fn order_roots(&mut self) {
        let overlays = self.input.overlays.all().iter().map(|overlay| self.tree.nodes[overlay.frame].root);
        let on_top = overlays.chain(self.selections.cursor_roots()).collect();
        self.screens.order_roots(&mut self.tree, &self.world_layers, on_top);
    }
}
