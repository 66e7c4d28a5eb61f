//! What comes and goes beside screens: players, features, extensions and settings.

use super::{Coordinator, Feature, surfaces};
use crate::{
    extensions::{Extension, ExtensionEvent, Registration},
    input::{Bindings, PlayerId, Settings},
    players::Suspension,
    routing::crosshair,
    tree::{ExtensionPoint, Tree},
};

/// Players.
impl Coordinator {
    /// Adds a player, unless they are there. They get a viewport, a spare pad and the features' layouts.
    pub fn join(&mut self, player: PlayerId) {
        if self.players.has_joined(player) {
            return;
        }
        self.route(|router, cx| {
            router.release_spare_pads(cx);
            cx.players.add(player, &cx.settings.bindings);
            if let Some(pad) = cx.players.spare_pad_for(player) {
                router.give_pad(cx, pad, player);
            }
        });
        self.place_roots();
        self.open_layouts(player, None);
        self.reconcile();
    }

    /// Adds a player who has never been there. One who has left stays away.
    pub(super) fn join_if_new(&mut self, player: PlayerId) {
        if !self.players.has_left(player) {
            self.join(player);
        }
    }

    /// Removes a player, with all that they hold, wait for and have open.
    pub fn leave(&mut self, player: PlayerId) {
        if !self.players.has_joined(player) {
            return;
        }
        self.before_reconciling(|this| {
            this.cancel_loads(|load| load.player == player);
            this.route(|router, cx| router.release_everything(cx, player));
            this.conclude_input();
            surfaces::disengage(this, player);
            this.route(|router, cx| crosshair::set(router, cx, None, player));
            surfaces::remove(this, |_, surface| surface.config.only_for == Some(player));
            let screens: Vec<_> = this.screens.all().iter().map(|screen| screen.id).collect();
            for screen in screens {
                this.select(screen, player, |mode, cx| mode.clear(cx));
            }

            let successor = this.players.remove(player, &this.settings.bindings);
            this.selections.forget_player(&mut this.tree, player);
            this.screens.forget_player(&mut this.tree, player, successor);
            this.world_layers.remove(&mut this.tree, |layer| layer.player == player);
            this.input.states.remove(&player);
            this.tree.pool.forget(player);
            this.reconcile();
        });
        self.place_roots();
    }

    /// Holds a player's input back for as long as the result lives, and ends what they hold in the UI.
    pub(super) fn suspend_input(&mut self, player: PlayerId, reason: String) -> Suspension {
        self.join_if_new(player);
        let suspension = self.players.suspend(player, reason);
        self.route(|router, cx| router.release_player(cx, player));
        suspension
    }
}

/// Settings.
impl Coordinator {
    pub fn set_settings(&mut self, settings: Settings) {
        // A change to something else must not undo what players have rebound.
        if settings.bindings != self.settings.bindings {
            self.change_bindings(|bindings| {
                *bindings =
                    Bindings { legends: std::mem::take(&mut bindings.legends), ..settings.bindings.clone() };
            });
        }
        self.input.hold_scale = crate::geometry::sanitize(settings.hold_scale).clamp(0.1, 10.0);
        self.settings = settings;
        self.input.is_stale = true;
    }

    /// Changes every player's bindings, and those that later players start with.
    pub fn change_bindings(&mut self, change: impl Fn(&mut Bindings)) {
        for bindings in self.players.all_bindings_mut().chain([&mut self.settings.bindings]) {
            change(bindings);
        }
    }
}

/// Extensions and features.
impl Coordinator {
    pub fn add_extension(&mut self, extension: Extension) -> Registration {
        let (lease, registration) = self.extensions.lease();
        self.extensions.add(extension, lease);
        self.extend();
        registration
    }

    pub fn listen(
        &mut self,
        point: ExtensionPoint,
        callback: impl FnMut(ExtensionEvent, &mut Tree) + Send + 'static,
    ) -> Registration {
        let (lease, registration) = self.extensions.lease();
        self.extensions.add_listener(point, lease, Box::new(callback));
        self.extend();
        registration
    }

    pub fn enable(&mut self, feature: &Feature) -> Registration {
        let (lease, registration) = self.extensions.lease();
        let feature = self.features.enable(feature, lease, &mut self.extensions);
        self.extend();
        self.open_layouts_for_all(Some(feature));
        registration
    }
}
