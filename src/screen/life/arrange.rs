//! Which screens show, which has each player's input, and the order in which they are drawn.

use smallvec::SmallVec;

use super::{Layer, OpenScreen, ScreenId, ScreenOwner, Sharing, Stage, layer::Shows};
use crate::{input::PlayerId, screen::Subsystem, tree::RootId};

impl Subsystem {
    /// Marks the screens that another on their layer hides. A player's own screen never hides a shared one.
    pub(super) fn mark_covered(&mut self) {
        let count = self.screens.len();
        let mut covers = SmallVec::<[(Layer, Option<PlayerId>); 8]>::new();
        let newest_first = (0..count).rev().map(|index| (index, Shows::Newest));
        self.screens.iter_mut().for_each(|screen| screen.covered = false);
        for (index, shows) in newest_first.chain((0..count).map(|index| (index, Shows::Oldest))) {
            let screen = &mut self.screens[index];
            if screen.layer_config.shows != shows || !screen.is_owned() || screen.closing {
                continue;
            }
            let (layer, whose) =
                (screen.config.layer, (screen.config.sharing == Sharing::Private).then_some(screen.player));
            screen.covered = covers.contains(&(layer, whose)) || covers.contains(&(layer, None));
            if !screen.covered && self.tree.is_shown(screen.content(&self.tree)) {
                covers.push((layer, whose));
            }
        }
    }

    /// The screen that should set a player's input policy: the highest that can, and of those the newest.
    pub(super) fn due_top(&self, player: PlayerId) -> Option<ScreenId> {
        let able = self.screens.iter().filter(|screen| {
            screen.concerns(player)
                && screen.config.is_interactive()
                && !(screen.covered || screen.closing)
                && self.tree.is_usable(screen.content(&self.tree))
        });
        able.max_by_key(|screen| screen.layer_config.height).map(|screen| screen.id)
    }

    /// The screen that sets a player's input policy. Another player may be driving it.
    pub fn top(&self, player: PlayerId) -> Option<&OpenScreen> {
        self.screen(self.state(player)?.top?).filter(|screen| !screen.closing)
    }

    /// The screen that a player is working.
    pub fn active(&self, player: PlayerId) -> Option<&OpenScreen> {
        self.top(player).filter(|screen| screen.seats(player))
    }

    pub fn active_id(&self, player: PlayerId) -> Option<ScreenId> {
        self.active(player).map(|screen| screen.id)
    }

    /// Starts the transitions that are due, drops the screens that have left, and orders the rest.
    pub fn arrange(&mut self) {
        for screen in &mut self.screens {
            screen.showing =
                !(screen.closing || screen.covered) && self.tree.is_shown(screen.content(&self.tree));
            screen.move_presence(&mut self.tree, 0.0);
        }
        for gone in
            self.screens.extract_if(.., |screen| screen.stage == Stage::Leaving && screen.presence == 0.0)
        {
            if let (Some(retired), Some(class)) = (self.tree.remove_root(gone.id.0), gone.class) {
                self.pools.keep(class, retired);
            }
        }

        let order = self.sheet_order();
        for screen in &self.screens {
            let place = |screen: &OpenScreen| order.iter().position(|&root_id| root_id == screen.root);
            let is_overlaid = |top: &OpenScreen| {
                top.id != screen.id && (screen.config.is_interactive() || place(screen) < place(top))
            };
            self.tree.roots[screen.root].is_overlaid = self.top(screen.player).is_some_and(is_overlaid);
        }
        if self.tree.roots.drawing_order != order {
            self.tree.roots.drawing_order = order;
            self.tree.dirty.roots = true;
        }
    }

    /// The screens with the planes among them, then the overlays, and then the cursors.
    fn sheet_order(&self) -> Vec<RootId> {
        let (mut order, mut planes) = (Vec::new(), self.planes.iter().peekable());
        for screen in self.drawing_order() {
            let height = if screen.is_owned() { screen.layer_config } else { self.layer(Layer::GAME) }.height;
            let below = std::iter::from_fn(|| planes.next_if(|plane| plane.key.z_order <= height));
            order.extend(below.map(|plane| plane.root).chain([screen.root]));
        }
        let cursors = self.players.iter().filter_map(|player| player.cursor.root_id());
        let overlays = self.tree.overlays.iter().map(|overlay| self.tree.nodes[overlay.frame].root);
        order.extend(planes.map(|plane| plane.root).chain(overlays).chain(cursors));
        order
    }

    /// The game's own screens lie in one band: over the HUD and under the menus, or if one of them is active, over
    /// the menus that it has suspended.
    fn drawing_order(&self) -> Vec<&OpenScreen> {
        let drawn = self.screens.iter().filter(|screen| screen.showing || screen.presence > 0.0);
        let (mut owned, mut external): (Vec<_>, Vec<_>) = drawn.partition(|screen| screen.is_owned());
        owned.sort_by_key(|screen| screen.layer_config.height);
        external.sort_by_key(|screen| match screen.owner {
            ScreenOwner::Game { z_order } => z_order,
            ScreenOwner::Subsystem => 0,
        });
        let active = external.iter().filter(|screen| screen.stage == Stage::Active);
        let active_height = active.map(|screen| screen.layer_config.height).max();
        let is_above = |screen: &&OpenScreen| match active_height {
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
