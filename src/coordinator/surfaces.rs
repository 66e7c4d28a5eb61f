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
    routing::surfaces as pointing,
    screens::{Layer, ScreenId, Sharing},
    surfaces::{LiveSurface, Surface, Viewer},
};

pub(crate) fn add(coordinator: &mut Coordinator, surface: Surface) -> SurfaceId {
    let id = coordinator.screens.surfaces_mut().add(surface);
    choose_resolutions(coordinator);
    id
}

pub(crate) fn change(
    coordinator: &mut Coordinator,
    id: SurfaceId,
    change: impl FnOnce(Surface) -> Surface,
) -> Result<()> {
    let surface = coordinator.screens.surfaces_mut().get_mut(id).ok_or(Error::StaleHandle)?;
    let (size, was_seen) = (surface.config.size, surface.is_seen());
    surface.config = change(surface.config.clone());
    if surface.config.size != size {
        choose_resolutions(coordinator);
        coordinator.place_roots();
    }
    coordinator.tree.dirty.drawing_order |=
        was_seen != coordinator.screens.surfaces().get(id).is_some_and(LiveSurface::is_seen);
    coordinator.composer.display.revision += 1;
    follow_users(coordinator);
    Ok(())
}

/// Removes some surfaces with their screens.
pub(crate) fn remove(coordinator: &mut Coordinator, is_chosen: impl Fn(SurfaceId, &LiveSurface) -> bool) {
    let chosen = coordinator.screens.surfaces().iter().filter(|&(id, surface)| is_chosen(id, surface));
    let chosen: Vec<_> = chosen.map(|(id, surface)| (id, surface.user)).collect();
    for &(id, user) in &chosen {
        if let Some(user) = user {
            coordinator.notify(Notice::Disengaged(id), user, None);
        }
        coordinator.screens.remove_surface(&mut coordinator.tree, id);
    }
    if !chosen.is_empty() {
        coordinator.composer.display.revision += 1;
        coordinator.reconcile();
    }
}

pub(crate) fn open_on(
    coordinator: &mut Coordinator,
    surface: SurfaceId,
    layer: Option<Layer>,
    mut screen: Screen,
) -> ScreenId {
    if coordinator.screens.surfaces().get(surface).is_none() {
        let fault = "a screen was opened on a surface that has been removed, or whose entity is gone";
        coordinator.tree.diagnostics.warn(Code::NotShown, fault);
    }
    let config = &mut screen.config;
    config.surface = Some(surface);
    config.follows_sharing = false;
    if std::mem::take(&mut config.sharing) == Sharing::Everyone {
        let fault =
            "a screen that everyone shares is on a surface, where one player at a time has a selection";
        coordinator.tree.diagnostics.warn(Code::NotHonoured, fault);
    }
    let first = coordinator.screens.on(surface).next();
    // Behind the first screen there is only the world.
    config.backdrop = config.backdrop.or(first.is_none().then_some(false));
    let owner =
        coordinator.screens.surfaces().get(surface).and_then(|live| live.user.or(live.config.only_for));
    let player = owner.or(first.map(|first| first.player)).or(coordinator.players.mouse_player());
    coordinator.open(player.unwrap_or(PlayerId::ONE), layer, screen)
}

/// Gives a player's input to the screens of a surface. Returns whether they have it now.
pub(crate) fn engage(coordinator: &mut Coordinator, surface: SurfaceId, player: PlayerId) -> bool {
    coordinator.tree.restyle();
    if !(coordinator.players.has_joined(player)
        && coordinator.screens.can_engage(&coordinator.tree, surface, player))
    {
        return false;
    }
    if coordinator.screens.user_of(surface).is_none() {
        coordinator.before_reconciling(|this| {
            disengage(this, player);
            this.screens.set_user(&mut this.tree, surface, Some(player));
            this.notify(Notice::Engaged(surface), player, None);
            this.reconcile();
        });
    }
    true
}

pub(crate) fn disengage(coordinator: &mut Coordinator, player: PlayerId) {
    let Some(surface) = coordinator.screens.surfaces().engaged_by(player) else { return };
    let_go_of(coordinator, surface);
    coordinator.screens.set_user(&mut coordinator.tree, surface, None);
    coordinator.notify(Notice::Disengaged(surface), player, None);
    coordinator.reconcile();
}

/// Goes back from a screen. That closes it, but the first menu on a surface stays, and its player leaves the surface.
pub(super) fn back_out_of(coordinator: &mut Coordinator, screen: ScreenId) {
    match coordinator
        .screens
        .surface_starting_with(screen)
        .map(|surface| coordinator.screens.user_of(surface))
    {
        Some(Some(user)) => disengage(coordinator, user),
        Some(None) => {}
        None => coordinator.close(screen),
    }
}

/// Gives each surface's screens to the player who presses on them. Hands input back to the game where a surface has nothing left
/// to use, or its user has walked away from it or may no longer see it.
pub(super) fn follow_users(coordinator: &mut Coordinator) {
    if coordinator.screens.surfaces().is_empty() {
        return;
    }
    for (surface, player) in pointing::pressed(&coordinator.router, coordinator.view()) {
        if coordinator.screens.lend_surface(&mut coordinator.tree, surface, player) {
            coordinator.reconcile();
        }
    }
    for player in coordinator.players.ids() {
        let screens = &coordinator.screens;
        let borrowed = screens.all().iter().find(|it| it.is_unattended && it.borrowed_by == Some(player));
        let engaged = screens.surfaces().engaged_by(player);
        let Some(id) = engaged.or(borrowed.and_then(|screen| screen.config.surface)) else { continue };
        let Some(surface) = screens.surfaces().get(id) else { continue };
        let needs_reach =
            engaged.is_none() || screens.active(player).is_some_and(|screen| screen.config.allows_gameplay());
        let is_lost = !surface.is_open_to(player) || (needs_reach && surface.is_far_from(player));
        match engaged {
            Some(_) if is_lost || !screens.has_menu_on(&coordinator.tree, id) => {
                disengage(coordinator, player)
            }
            None if is_lost => {
                let_go_of(coordinator, id);
                coordinator.reconcile();
            }
            _ => {}
        }
    }
}

/// Ends all typing and presses on a surface, and closes its lists and popovers.
fn let_go_of(coordinator: &mut Coordinator, surface: SurfaceId) {
    let screens: Vec<_> = coordinator.screens.on(surface).map(|screen| screen.id).collect();
    for screen in screens {
        coordinator.route(|router, cx| router.leave_screen(cx, screen));
    }
    coordinator.input.overlays.dismiss_on(&mut coordinator.tree, surface);
}

/// Brings the surfaces to where the game is about to draw its world.
pub(super) fn observe(coordinator: &mut Coordinator, frame: &WorldFrame) {
    if coordinator.screens.surfaces().is_empty() {
        return;
    }
    let viewer_of = |player| {
        let viewport = Some(coordinator.players.viewport(player)).filter(|viewport| !viewport.is_empty())?;
        // Players who share a viewport may share a camera.
        let mut sharing = coordinator
            .players
            .ids()
            .into_iter()
            .filter(|&other| coordinator.players.viewport(other) == viewport);
        let lens = frame.lens(player).or_else(|| sharing.find_map(|other| frame.lens(other)))?;
        Some(Viewer { player, viewport, lens })
    };
    let viewers: SmallVec<[_; 4]> = coordinator.players.ids().into_iter().filter_map(viewer_of).collect();
    let aims = pointing::aims(&coordinator.router, coordinator.view());
    let changes = coordinator.screens.surfaces_mut().observe(&viewers, &aims, frame.source);

    coordinator.tree.dirty.drawing_order |= changes.has_new_visibility;
    coordinator.composer.display.revision += u64::from(changes.has_moved);
    if changes.has_new_reach {
        coordinator.tree.note_change();
    }
    remove(coordinator, |id, _| changes.gone.contains(&id));
    choose_resolutions(coordinator);
    follow_users(coordinator);
    coordinator.settle();
    coordinator.route(pointing::follow_surfaces);
}

/// The surfaces that a player is near enough to and could engage. `to_units` is from device pixels to those of a screen.
pub(super) fn near(
    coordinator: &Coordinator,
    player: PlayerId,
    to_units: &Affine2,
) -> impl Iterator<Item = NearSurface> {
    coordinator.screens.surfaces().iter().filter_map(move |(id, surface)| {
        let view = surface
            .view(player)
            .filter(|view| view.is_near && coordinator.screens.can_engage(&coordinator.tree, id, player))?;
        Some(NearSurface {
            id,
            bounds: view.bounds().transform(to_units),
            is_blocked: !surface.is_reached_by(player),
        })
    })
}

fn choose_resolutions(coordinator: &mut Coordinator) {
    let mut revisions = SecondaryMap::new();
    for &root in &coordinator.tree.roots.drawing_order {
        if let Some((surface, layer)) =
            coordinator.tree.roots[root].surface.zip(coordinator.composer.display.layers.get(root))
            && let Some(sum) = revisions.entry(surface)
        {
            *sum.or_default() += layer.revision();
        }
    }
    let before = std::mem::replace(&mut coordinator.surface_revisions, revisions);
    let has_changed =
        |id| before.get(id).zip(coordinator.surface_revisions.get(id)).is_some_and(|(then, now)| then != now);
    coordinator.composer.display.revision +=
        u64::from(coordinator.screens.surfaces_mut().choose_resolutions(has_changed));
    coordinator.screens.tell_tree_of_surfaces(&mut coordinator.tree);
}
