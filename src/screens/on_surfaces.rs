//! The screens that lie on surfaces in the world, and who is using each surface.

use rustc_hash::FxHashMap;

use super::{OpenScreen, ScreenId, Screens};
use crate::{
    input::PlayerId,
    projection::SurfaceId,
    surfaces::Surfaces,
    tree::{SurfaceSpace, Tree},
};

impl Screens {
    pub fn surfaces(&self) -> &Surfaces {
        &self.surfaces
    }

    pub fn surfaces_mut(&mut self) -> &mut Surfaces {
        &mut self.surfaces
    }

    /// The screens on a surface that have not closed, in the order in which they were opened.
    pub fn on(&self, surface: SurfaceId) -> impl Iterator<Item = &OpenScreen> {
        self.open.iter().filter(move |screen| screen.config.surface == Some(surface) && !screen.closing)
    }

    /// The player who has engaged a surface.
    pub fn user_of(&self, surface: SurfaceId) -> Option<PlayerId> {
        self.surfaces.get(surface)?.user
    }

    /// Whether a surface has a screen that could become active.
    pub fn has_menu_on(&self, tree: &Tree, surface: SurfaceId) -> bool {
        self.on(surface).any(|screen| screen.config.is_interactive() && screen.is_usable(tree))
    }

    /// Whether a player could engage a surface now: nobody else is using it, and it has something to use.
    pub fn can_engage(&self, tree: &Tree, surface: SurfaceId, player: PlayerId) -> bool {
        self.surfaces.get(surface).is_some_and(|live| live.is_open_to(player))
            && self.on(surface).all(|screen| screen.borrowed_by.is_none_or(|borrower| borrower == player))
            && self.has_menu_on(tree, surface)
    }

    /// The surface that a screen is on, if it is the first menu that was opened there. Going back from it leaves that surface.
    pub fn surface_starting_with(&self, id: ScreenId) -> Option<SurfaceId> {
        let surface = self.get(id)?.config.surface?;
        (self.on(surface).find(|screen| screen.config.is_interactive())?.id == id).then_some(surface)
    }

    /// Makes the screens of a surface that nobody has engaged a player's, so that they show that player's prompts and answer in
    /// their name. Returns whether any was another's.
    pub fn lend_surface(&mut self, tree: &mut Tree, surface: SurfaceId, player: PlayerId) -> bool {
        let mut has_changed = false;
        for screen in self.open.iter_mut().filter(|screen| screen.config.surface == Some(surface)) {
            if screen.is_unattended && screen.borrowed_by.is_none() && screen.player != player {
                screen.hand_to(tree, player);
                has_changed = true;
            }
        }
        has_changed
    }

    /// Gives a surface with its screens to a player, or with `None` to nobody.
    pub fn set_user(&mut self, tree: &mut Tree, surface: SurfaceId, user: Option<PlayerId>) {
        let Some(live) = self.surfaces.get_mut(surface) else { return };
        live.set_user(user);
        for screen in self.open.iter_mut().filter(|screen| screen.config.surface == Some(surface)) {
            screen.is_unattended = user.is_none();
            if let Some(user) = user {
                screen.borrowed_by.take_if(|_| screen.config.is_interactive());
                screen.hand_to(tree, user);
            }
        }
        self.tell_tree_of_surfaces(tree);
    }

    /// Removes a surface, and closes its screens with no transition.
    pub fn remove_surface(&mut self, tree: &mut Tree, surface: SurfaceId) {
        self.close_at_once(|screen| screen.config.surface == Some(surface));
        self.surfaces.remove(surface);
        tree.roots.surfaces.remove(surface);
    }

    /// Tells the tree where each surface shows, and at what resolution.
    pub fn tell_tree_of_surfaces(&self, tree: &mut Tree) {
        for (id, surface) in self.surfaces.iter() {
            // One that has lost its texture is not composed again for that.
            let last = tree.roots.surfaces.get(id).map(|space| space.resolution);
            let resolution = surface.resolution().or(last).unwrap_or(1.0);
            tree.set_surface_space(id, SurfaceSpace { resolution, to_window: surface.to_window() });
        }
    }

    /// Marks the screens on surfaces that lie behind a menu there, and so take no pointer.
    pub(super) fn mark_behind(&mut self, tree: &Tree) {
        let rank = |index: usize, screen: &OpenScreen| (screen.layer_config.height, index);
        let mut menus = FxHashMap::default();
        for (index, screen) in self.open.iter().enumerate() {
            if let Some(surface) = screen.config.surface
                && screen.config.is_interactive()
                && screen.is_usable(tree)
            {
                let front = menus.entry(surface).or_insert(rank(index, screen));
                *front = rank(index, screen).max(*front);
            }
        }
        for (index, screen) in self.open.iter_mut().enumerate() {
            let front = screen.config.surface.and_then(|surface| menus.get(&surface));
            screen.is_behind = front.is_some_and(|&front| rank(index, screen) < front);
        }
    }
}
