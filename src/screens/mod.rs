//! The open screens: their layers, which of them has each player's input, and how they come and go.

mod config;
mod frame;
mod layer;
mod life_cycle;
mod on_surfaces;
mod open_screen;
mod order;
mod transition;
mod world_layers;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

pub(crate) use config::ScreenConfig;
pub use config::{Gameplay, MouseCapture, PreferredTarget, SelectionPolicy, Sharing};
pub(crate) use frame::{ClassOfScreen, ScreenFrame, add_frame, remove_frame};
pub use layer::{Layer, LayerConfig};
pub(crate) use life_cycle::LifeStep;
pub(crate) use open_screen::{OpenScreen, Stage};
pub use open_screen::{ScreenId, ScreenOwner};
pub use transition::Transition;
pub(crate) use world_layers::{WorldContent, WorldCx, WorldLayerKey, WorldLayers};

use crate::{
    geometry::Rect,
    input::PlayerId,
    players::Players,
    surfaces::Surfaces,
    tree::{RootId, Tree, WidgetId},
};

/// Keeps the open screens. It calls no hook: [`next_step`](Self::next_step) says which is due.
#[derive(Default)]
pub(crate) struct Screens {
    /// The open screens, in the order in which they were opened.
    open: Vec<OpenScreen>,
    /// The screen that sets each player's input policy, as far as the hooks have been told.
    tops: BTreeMap<PlayerId, ScreenId>,
    /// The layers that the game has configured.
    layers: FxHashMap<Layer, LayerConfig>,
    surfaces: Surfaces,
}

/// Finding screens.
impl Screens {
    /// Every screen, in the order in which they were opened.
    pub fn all(&self) -> &[OpenScreen] {
        &self.open
    }

    pub fn get(&self, id: ScreenId) -> Option<&OpenScreen> {
        self.open.iter().find(|screen| screen.id == id)
    }

    fn get_mut(&mut self, id: ScreenId) -> Option<&mut OpenScreen> {
        self.open.iter_mut().find(|screen| screen.id == id)
    }

    /// The screen that a widget is on, or that it floats over in an overlay.
    pub fn around(&self, tree: &Tree, widget: WidgetId) -> Option<&OpenScreen> {
        self.get(ScreenId(tree.frame_of(widget)?))
    }

    pub fn id_around(&self, tree: &Tree, widget: WidgetId) -> Option<ScreenId> {
        self.around(tree, widget).map(|screen| screen.id)
    }

    pub fn is_open(&self, id: ScreenId) -> bool {
        self.get(id).is_some_and(|screen| !screen.closing)
    }

    /// The screens that show and have not closed, back to front.
    pub fn shown<'a>(&'a self, tree: &'a Tree) -> impl Iterator<Item = &'a OpenScreen> {
        let on_root = |&root| self.open.iter().find(|screen| screen.root == root && !screen.closing);
        tree.roots.drawing_order.iter().filter_map(on_root)
    }

    pub fn layer(&self, layer: Layer) -> LayerConfig {
        self.layers.get(&layer).copied().unwrap_or(layer.default_config())
    }
}

/// Who has the input.
impl Screens {
    /// The screen that sets a player's input policy. Another player may be driving it.
    pub fn top(&self, player: PlayerId) -> Option<&OpenScreen> {
        self.get(*self.tops.get(&player)?).filter(|screen| !screen.closing)
    }

    /// The screen that a player is working.
    pub fn active(&self, player: PlayerId) -> Option<&OpenScreen> {
        self.top(player).filter(|screen| screen.seats(player))
    }

    pub fn active_id(&self, player: PlayerId) -> Option<ScreenId> {
        self.active(player).map(|screen| screen.id)
    }

    /// The screen on which a player should have something selected.
    pub fn selecting_on(&self, player: PlayerId) -> Option<&OpenScreen> {
        self.active(player).filter(|screen| !screen.is_logical())
    }

    /// Whether a player's top screen keeps their input from the game.
    pub fn blocks_gameplay(&self, player: PlayerId) -> bool {
        self.top(player).is_some_and(|screen| !(screen.config.allows_gameplay() && screen.is_interactive()))
    }

    /// Whether a screen is a player's active one, or a passive one while no menu blocks the game.
    pub fn takes_input(&self, screen: &OpenScreen, player: PlayerId) -> bool {
        let is_at_hand = || match screen.config.surface.and_then(|surface| self.surfaces.get(surface)) {
            Some(surface) if screen.is_unattended => !screen.is_behind && surface.is_reached_by(player),
            _ => screen.concerns(player),
        };
        self.active_id(player) == Some(screen.id)
            || (!screen.is_interactive() && screen.showing && is_at_hand() && !self.blocks_gameplay(player))
    }

    /// Whether a screen that had a player's input is still on its way out.
    pub fn is_leaving(&self, player: PlayerId) -> bool {
        self.open.iter().any(|screen| {
            screen.stage == Stage::Leaving && screen.is_interactive() && screen.concerns(player)
        })
    }

    /// Whether a press now could activate something that the player cannot see yet, or did not mean.
    pub fn is_between_screens(&self, player: PlayerId) -> bool {
        self.active(player).is_some_and(|active| active.is_in_transition() || self.is_leaving(player))
    }

    pub fn has_transitions(&self) -> bool {
        self.open.iter().any(OpenScreen::is_in_transition)
    }
}

/// Changing screens.
impl Screens {
    pub fn set_layer(&mut self, layer: Layer, config: LayerConfig) {
        self.layers.insert(layer, config);
        for screen in self.open.iter_mut().filter(|screen| screen.config.layer == layer) {
            screen.layer_config = config;
        }
    }

    /// Returns whether the policy is a new one.
    pub fn set_policy(&mut self, id: ScreenId, policy: SelectionPolicy) -> bool {
        self.get_mut(id).is_some_and(|screen| std::mem::replace(&mut screen.config.policy, policy) != policy)
    }

    pub fn set_preferred_target(&mut self, id: ScreenId, target: PreferredTarget) {
        if let Some(screen) = self.get_mut(id) {
            screen.config.preferred = Some(target);
        }
    }

    /// Gives every screen its viewport and scale.
    pub fn place(&mut self, tree: &mut Tree, players: &Players) {
        for screen in &self.open {
            self.place_one(tree, players, screen);
        }
        self.surfaces.set_viewports(|player| players.viewport(player));
        self.tell_tree_of_surfaces(tree);
    }

    fn place_one(&self, tree: &mut Tree, players: &Players, screen: &OpenScreen) {
        tree.set_surface(screen.root, screen.config.surface);
        match screen.config.surface.and_then(|surface| self.surfaces.get(surface)) {
            Some(surface) => tree.set_viewport(screen.root, Rect::from_size(surface.config.size), 1.0),
            None => place_root(tree, players, screen.root, screen.player, screen.config.sharing),
        }
    }
}

/// Gives a root the viewport and scale of a screen that a player opens.
pub(crate) fn place_root(
    tree: &mut Tree,
    players: &Players,
    root: RootId,
    player: PlayerId,
    sharing: Sharing,
) {
    let window = players.window();
    match sharing {
        Sharing::Private => tree.set_viewport(root, players.viewport(player), players.scale(player)),
        Sharing::Driver | Sharing::Everyone => tree.set_viewport(root, window.area(), window.shared_scale()),
    }
}
