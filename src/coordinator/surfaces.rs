//! Surfaces in the world: opening screens on them, engaging them, and following the cameras.

use glam::Affine2;
use slotmap::SecondaryMap;
use smallvec::SmallVec;

use super::{Coordinator, Screen};
use crate::{
    diagnostic::Code,
    error::{Error, Result},
    input::PlayerId,
    notice::Notice,
    projection::{NearSurface, SurfaceId, WorldFrame},
    screens::{Layer, ScreenId, Sharing},
    surfaces::{LiveSurface, Surface, Viewer},
};

/// Adding and removing.
impl Coordinator {
    pub fn add_surface(&mut self, surface: Surface) -> SurfaceId {
        let id = self.screens.surfaces_mut().add(surface);
        self.choose_resolutions();
        id
    }

    pub fn change_surface(&mut self, id: SurfaceId, change: impl FnOnce(Surface) -> Surface) -> Result<()> {
        let surface = self.screens.surfaces_mut().get_mut(id).ok_or(Error::StaleHandle)?;
        let (size, was_seen) = (surface.config.size, surface.is_seen());
        surface.config = change(surface.config.clone());
        if surface.config.size != size {
            self.choose_resolutions();
            self.place_roots();
        }
        self.tree.dirty.drawing_order |=
            was_seen != self.screens.surfaces().get(id).is_some_and(LiveSurface::is_seen);
        self.composer.display.revision += 1;
        Ok(())
    }

    /// Removes some surfaces with their screens.
    pub fn remove_surfaces(&mut self, is_chosen: impl Fn(SurfaceId, &LiveSurface) -> bool) {
        let chosen = self.screens.surfaces().iter().filter(|&(id, surface)| is_chosen(id, surface));
        let chosen: Vec<_> = chosen.map(|(id, surface)| (id, surface.user)).collect();
        for &(id, user) in &chosen {
            if let Some(user) = user {
                self.notify(Notice::Disengaged(id), user, None);
            }
            self.screens.remove_surface(&mut self.tree, id);
        }
        if !chosen.is_empty() {
            self.composer.display.revision += 1;
            self.reconcile();
        }
    }

    pub fn open_on(&mut self, surface: SurfaceId, layer: Option<Layer>, mut screen: Screen) -> ScreenId {
        let config = &mut screen.config;
        config.surface = Some(surface);
        config.follows_sharing = false;
        if std::mem::take(&mut config.sharing) == Sharing::Everyone {
            let fault =
                "a screen that everyone shares is on a surface, where one player at a time has a selection";
            self.tree.diagnostics.warn(Code::NotHonoured, fault);
        }
        let first = self.screens.on(surface).next();
        // Behind the first screen there is only the world.
        config.backdrop = config.backdrop.or(first.is_none().then_some(false));
        let owner = self.screens.surfaces().get(surface).and_then(|live| live.user.or(live.config.only_for));
        let player = owner.or(first.map(|first| first.player)).or(self.players.mouse_player());
        self.open(player.unwrap_or(PlayerId::ONE), layer, screen)
    }
}

/// Engaging.
impl Coordinator {
    /// Gives a player's input to the screens of a surface. Returns whether they have it now.
    pub fn engage(&mut self, surface: SurfaceId, player: PlayerId) -> bool {
        self.tree.restyle();
        if !(self.players.has_joined(player) && self.screens.can_engage(&self.tree, surface, player)) {
            return false;
        }
        if self.screens.user_of(surface).is_none() {
            self.before_reconciling(|this| {
                this.disengage(player);
                this.screens.set_user(&mut this.tree, surface, Some(player));
                this.notify(Notice::Engaged(surface), player, None);
                this.reconcile();
            });
        }
        true
    }

    pub fn disengage(&mut self, player: PlayerId) {
        let Some(surface) = self.screens.surfaces().engaged_by(player) else { return };
        let screens: Vec<_> = self.screens.on(surface).map(|screen| screen.id).collect();
        for screen in screens {
            self.route(|router, cx| router.leave_screen(cx, screen));
        }
        self.input.overlays.dismiss_on(&mut self.tree, surface);
        self.screens.set_user(&mut self.tree, surface, None);
        self.notify(Notice::Disengaged(surface), player, None);
        self.reconcile();
    }

    /// Goes back from a screen. That closes it, but the last menu on a surface stays, and its player leaves the surface.
    pub(super) fn back_out_of(&mut self, screen: ScreenId) {
        match self.screens.surface_with_only(screen).map(|surface| self.screens.user_of(surface)) {
            Some(Some(user)) => self.disengage(user),
            Some(None) => {}
            None => self.close(screen),
        }
    }

    /// Hands input back to the game where a surface has nothing left to use, or its user has walked away from it.
    pub(super) fn release_idle_surfaces(&mut self) {
        if self.screens.surfaces().is_empty() {
            return;
        }
        for player in self.players.ids() {
            let surfaces = self.screens.surfaces();
            let Some(id) = surfaces.engaged_by(player) else { continue };
            let can_walk = self.screens.active(player).is_some_and(|screen| screen.config.allows_gameplay());
            let has_walked_off = can_walk && surfaces.get(id).is_some_and(|surface| surface.is_user_far);
            if has_walked_off || !self.screens.has_menu_on(&self.tree, id) {
                self.disengage(player);
            }
        }
    }
}

/// Following the world.
impl Coordinator {
    /// Brings the surfaces to where the game is about to draw its world.
    pub(super) fn observe_surfaces(&mut self, frame: &WorldFrame) {
        if self.screens.surfaces().is_empty() {
            return;
        }
        let viewer_of = |player| {
            let viewport = Some(self.players.viewport(player)).filter(|viewport| !viewport.is_empty())?;
            Some(Viewer { player, viewport, lens: frame.lens(player)? })
        };
        let viewers: SmallVec<[_; 4]> = self.players.ids().into_iter().filter_map(viewer_of).collect();
        let aims = self.router.aims(self.view());
        let changes = self.screens.surfaces_mut().observe(&viewers, &aims, frame.source);

        self.tree.dirty.drawing_order |= changes.has_new_visibility;
        self.composer.display.revision += u64::from(changes.has_moved);
        if changes.has_new_reach {
            self.tree.note_change();
        }
        self.remove_surfaces(|id, _| changes.gone.contains(&id));
        self.choose_resolutions();
        self.settle();
        self.route(|router, cx| router.follow_surfaces(cx));
    }

    /// The surfaces that a player is near enough to and could engage. `to_units` is from device pixels to those of a screen.
    pub(super) fn surfaces_near(
        &self,
        player: PlayerId,
        to_units: &Affine2,
    ) -> impl Iterator<Item = NearSurface> {
        self.screens.surfaces().iter().filter_map(move |(id, surface)| {
            let view = surface
                .view(player)
                .filter(|view| view.is_near && self.screens.can_engage(&self.tree, id, player))?;
            Some(NearSurface {
                id,
                bounds: view.bounds().transform(to_units),
                is_blocked: !surface.is_reached_by(player),
            })
        })
    }

    fn choose_resolutions(&mut self) {
        let mut revisions = SecondaryMap::new();
        for &root in &self.tree.roots.drawing_order {
            if let Some((surface, layer)) =
                self.tree.roots[root].surface.zip(self.composer.display.layers.get(root))
                && let Some(sum) = revisions.entry(surface)
            {
                *sum.or_default() += layer.revision();
            }
        }
        let before = std::mem::replace(&mut self.surface_revisions, revisions);
        let has_changed =
            |id| before.get(id).zip(self.surface_revisions.get(id)).is_some_and(|(then, now)| then != now);
        self.composer.display.revision +=
            u64::from(self.screens.surfaces_mut().choose_resolutions(has_changed));
        self.screens.tell_tree_of_surfaces(&mut self.tree);
    }
}
