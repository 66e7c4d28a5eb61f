//! The order in which screens and world layers are drawn.

use super::{Layer, OpenScreen, ScreenOwner, Screens, Stage, WorldLayers};
use crate::tree::{RootId, Tree};

impl Screens {
    /// Puts the roots in drawing order: the screens on surfaces, then the others with the world layers among them, and last those `on_top`.
    pub fn order_roots(&self, tree: &mut Tree, world: &WorldLayers, on_top: Vec<RootId>) {
        let (on_surfaces, in_window): (Vec<_>, Vec<_>) =
            self.back_to_front().into_iter().partition(|screen| screen.config.surface.is_some());
        let is_seen = |screen: &&OpenScreen| {
            let surface = screen.config.surface.and_then(|surface| self.surfaces.get(surface));
            surface.is_some_and(|surface| surface.is_seen() || surface.user.is_some())
        };
        let mut order: Vec<_> = on_surfaces.into_iter().filter(is_seen).map(|screen| screen.root).collect();
        let mut world_layers = world.all().iter().peekable();
        for screen in in_window {
            let height =
                if screen.is_owned() { screen.layer_config.height } else { self.layer(Layer::GAME).height };
            while let Some(below) = world_layers.next_if(|layer| layer.key.z_order <= height) {
                order.push(below.root);
            }
            order.push(screen.root);
        }
        order.extend(world_layers.map(|layer| layer.root).chain(on_top));

        let place = |screen: &OpenScreen| order.iter().position(|&root| root == screen.root);
        for screen in &self.open {
            let is_under = |top: &OpenScreen| {
                top.id != screen.id && (screen.is_interactive() || place(screen) < place(top))
            };
            tree.roots[screen.root].is_overlaid =
                !screen.concerns(screen.player) || self.top(screen.player).is_some_and(is_under);
        }
        tree.dirty.drawing_order = false;
        if tree.roots.drawing_order != order {
            tree.roots.drawing_order = order;
            tree.dirty.layers = true;
        }
    }

    /// The screens that are drawn. Those that the game has put on the viewport itself lie in one band: over the HUD and
    /// under the menus, or if one of them is active, over the menus that it has suspended.
    fn back_to_front(&self) -> Vec<&OpenScreen> {
        let drawn = self.open.iter().filter(|screen| screen.is_drawn());
        let (mut owned, mut external): (Vec<_>, Vec<_>) = drawn.partition(|screen| screen.is_owned());
        owned.sort_by_key(|screen| screen.layer_config.height);
        external.sort_by_key(|screen| match screen.owner {
            ScreenOwner::Game { z_order } => z_order,
            ScreenOwner::Subsystem => 0,
        });
        let active = external.iter().filter(|screen| screen.stage == Stage::Active);
        let active_height = active.map(|screen| screen.layer_config.height).max();
        let is_above = |screen: &&OpenScreen| match active_height {
            _ if screen.config.surface.is_some() => false,
            Some(height) => screen.stage == Stage::Active || screen.layer_config.height > height,
            None => {
                screen.config.is_interactive() || screen.layer_config.height > self.layer(Layer::GAME).height
            }
        };
        let band = owned.iter().position(is_above).unwrap_or(owned.len());
        owned.splice(band..band, external);
        owned
    }
}
