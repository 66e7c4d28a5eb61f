//! Opening and closing screens, and cleaning up between levels.

use super::{
    Coordinator, Screen, controller::Both, feature::FeatureId, hooks::ScreenHooks, loading::Load, surfaces,
};
use crate::{
    diagnostic::Code,
    input::PlayerId,
    notice::{LoadStatus, Notice},
    screens::{Layer, LayerConfig, OpenScreen, ScreenId, ScreenOwner, Sharing, add_frame},
};

/// Hooks that each open more than they close would otherwise fill memory.
const MOST_SCREENS: usize = 1024;

impl Coordinator {
    /// Opens a screen on a layer, or with `None` on its own.
    pub(super) fn open(&mut self, player: PlayerId, layer: Option<Layer>, screen: Screen) -> ScreenId {
        let id = self.create(player, layer, screen, ScreenOwner::Subsystem);
        self.reconcile();
        id
    }

    pub(super) fn add_to_viewport(&mut self, player: PlayerId, z_order: i32, mut screen: Screen) -> ScreenId {
        // Without a controller it is not adopted, and only lies there.
        if screen.controller.is_none() && screen.base_controller.is_none() {
            screen = screen.interactive(false);
        }
        let id = self.create(player, None, screen, ScreenOwner::Game { z_order });
        self.reconcile();
        id
    }

    /// Builds a screen's tree, so that the game can find and edit its widgets. Its hooks wait for the next reconciling.
    fn create(
        &mut self,
        player: PlayerId,
        layer: Option<Layer>,
        screen: Screen,
        owner: ScreenOwner,
    ) -> ScreenId {
        let is_over_limit = self.screens.all().len() >= MOST_SCREENS;
        if is_over_limit {
            let fault = format!("{MOST_SCREENS} screens are open, so further ones close at once");
            self.tree.diagnostics.warn(Code::OverLimit, fault);
        }
        // A screen that cannot open still gets an id and a tree to edit, and closes at once.
        let has_place = match screen.config.surface {
            Some(surface) => self.screens.surfaces().get(surface).is_some(),
            None => self.players.has_joined(player),
        };
        let is_refused = is_over_limit || !has_place;

        let Screen { trees, bindings, class, mut config, controller, base_controller, selection, context } =
            screen;
        let controller = match (controller, base_controller) {
            // A game's hook that opens the screen again whenever it closes would never end. A dialog still answers.
            (_, base) if is_refused && self.reconciler.is_busy => base,
            (Some(game), Some(base)) => Some(Box::new(Both { game, base }) as _),
            (game, base) => game.or(base),
        };
        config.layer = layer.unwrap_or(config.layer);
        if config.follows_sharing
            && self.screens.top(player).is_some_and(|below| below.config.sharing != Sharing::Private)
        {
            config.sharing = Sharing::Driver;
        }

        let frame = add_frame(&mut self.tree, trees, bindings, &config, class.as_ref());
        let id = self.screens.add(&mut self.tree, &self.players, frame, player, owner, config);
        self.screens.set_class(id, class);
        if is_refused {
            self.screens.close(|screen| screen.id == id);
        }
        self.selections.add(id, selection);
        self.hooks.insert(id, ScreenHooks { controller, context, feature: None });
        self.reconciler.is_pending = true;
        self.bind();
        self.attach();
        id
    }

    /// Builds a player's layouts of one feature, or with `None` of all. Their hooks wait for the next reconciling.
    pub(super) fn open_layouts(&mut self, player: PlayerId, only: Option<FeatureId>) {
        for (feature, layout) in self.features.layouts(only) {
            let is_shared_instance = |screen: &OpenScreen| {
                screen.config.sharing != Sharing::Private
                    && layout.class.has_open(screen)
                    && self.hooks.get(&screen.id).is_some_and(|hooks| hooks.feature == Some(feature))
            };
            if self.screens.all().iter().any(is_shared_instance) {
                continue;
            }
            let screen = self.create(player, layout.layer, layout.class.screen(), ScreenOwner::Subsystem);
            if let Some(hooks) = self.hooks.get_mut(&screen) {
                hooks.feature = Some(feature);
            }
        }
    }

    /// Opens every player's layouts of one feature, or with `None` of all.
    pub fn open_layouts_for_all(&mut self, only: Option<FeatureId>) {
        for player in self.players.ids() {
            self.open_layouts(player, only);
        }
        self.reconcile();
    }

    /// Polls the futures of the loads, and opens the screens that have come.
    pub(super) fn poll_loads(&mut self) {
        // By id, since the hooks of one screen may start and cancel other loads.
        for id in self.loads.ids() {
            let Some((load, screen)) = self.loads.poll(id) else { continue };
            let Load { player, layer, loading, .. } = { load };
            let Some(screen) = screen else {
                self.notify(Notice::Load(id, LoadStatus::Cancelled), player, None);
                continue;
            };
            let screen = self.create(player, layer, screen, ScreenOwner::Subsystem);
            if let Some(prepare) = loading.before_push {
                prepare(&mut self.tree, screen);
            }
            self.notify(Notice::Load(id, LoadStatus::BeforePush(screen)), player, None);
            self.reconcile();
            self.notify(Notice::Load(id, LoadStatus::AfterPush(screen)), player, None);
        }
    }

    pub fn cancel_loads(&mut self, is_chosen: impl Fn(&Load) -> bool) {
        for load in self.loads.take(is_chosen) {
            self.notify(Notice::Load(load.id, LoadStatus::Cancelled), load.player, None);
        }
    }

    /// Closes a screen that was opened on a layer.
    pub fn close(&mut self, id: ScreenId) {
        self.close_where(|screen| screen.id == id && screen.is_owned());
    }

    pub fn close_where(&mut self, is_chosen: impl Fn(&OpenScreen) -> bool) {
        self.screens.close(is_chosen);
        self.reconcile();
    }

    pub fn set_layer(&mut self, layer: Layer, config: LayerConfig) {
        self.screens.set_layer(layer, config);
        self.reconcile();
    }

    /// Removes every screen on a layer, every surface and every world layer at once, calls off the loads, and empties the pool.
    pub fn end_level(&mut self) {
        self.cancel_loads(|_| true);
        self.world_layers.remove(&mut self.tree, |_| true);
        self.screens.close_at_once(OpenScreen::is_owned);
        surfaces::remove(self, |_, _| true);
        self.reconcile();
        self.tree.pool.clear();
        self.levels_ended += 1;
    }
}
