//! Pointing at surfaces in the world, through a player's camera.

use glam::Vec2;
use smallvec::SmallVec;

use super::{
    InputRouter, RoutingCx, RoutingView, crosshair,
    pointer::{PointerState, control_at, hit_on},
};
use crate::{
    compose::hit_test,
    input::PlayerId,
    projection::SurfaceId,
    screens::OpenScreen,
    surfaces::{Aim, SurfaceHit},
    tree::{Event, EventOrigin, Node, WidgetId},
};

/// A point of a surface, in its UI units.
#[derive(Clone, Copy)]
pub(super) struct SurfacePoint {
    surface: SurfaceId,
    pub position: Vec2,
}

/// The widget that a ray through a device pixel meets first, if its player may use that.
pub(super) fn hit(view: RoutingView, aim: Aim) -> Option<WidgetId> {
    let has_widget = |hit: &SurfaceHit| {
        let mut roots = view.tree.roots.drawn_on(Some(hit.surface));
        roots.any(|root| hit_test(view.tree, view.display, root, hit.position, Node::stops_pointer).is_some())
    };
    let nearest =
        view.screens.surfaces().under(aim).into_iter().find(has_widget).filter(|hit| hit.is_usable)?;
    hit_on(view, Some(nearest.surface), nearest.position, aim.player)
}

/// Where a pointer is in the device pixels of a widget's root. `None` if that is on a surface whose plane its ray misses.
pub(super) fn position_for(view: RoutingView, pointer: &PointerState, widget: WidgetId) -> Option<Vec2> {
    let pixel = pointer.position?;
    match view.tree.surface_of(widget).filter(|_| pointer.stick.is_none()) {
        Some(surface) => {
            view.screens.surfaces().get(surface)?.position_of(Aim { player: pointer.player, pixel })
        }
        None => Some(pixel),
    }
}

/// How many device pixels of a widget's root make a unit of its player's viewport, if that is more than one of its own units.
/// A hand trembles by the former, however far away a surface is.
pub(super) fn tremble_scale(view: RoutingView, widget: WidgetId, player: PlayerId) -> Option<f32> {
    let seen = view.screens.surfaces().get(view.tree.surface_of(widget)?)?.view(player)?;
    Some((view.players.scale(player) / seen.pixels_per_unit).max(1.0))
}

/// Closes a player's list or menu on a surface when their press is not on that surface. Says whether it did.
pub(super) fn dismiss_if_missed(cx: &mut RoutingCx, hit: Option<WidgetId>, player: PlayerId) -> bool {
    let open_on = cx.input.overlays.modal(player).and_then(|overlay| cx.tree.surface_of(overlay.frame));
    let missed = open_on.filter(|&surface| hit.and_then(|hit| cx.tree.surface_of(hit)) != Some(surface));
    if let Some(surface) = missed {
        cx.input.overlays.dismiss_on(cx.tree, surface);
    }
    missed.is_some()
}

/// Notes where a pointer is on the surface that it is over, or on which it holds a press. Returns how far it has moved for
/// the widgets there, given how far it has moved in the window.
pub(super) fn aim(router: &mut InputRouter, view: RoutingView, pointer: usize, moved: Vec2) -> Vec2 {
    let state = &router.pointers.all[pointer];
    if state.stick.is_some() || (view.screens.surfaces().is_empty() && state.on_surface.is_none()) {
        return moved;
    }
    let widget = state.capture.map(|capture| capture.widget).or_else(|| router.hit(view, state));
    let Some((widget, surface)) = widget.and_then(|widget| Some((widget, view.tree.surface_of(widget)?)))
    else {
        router.pointers.all[pointer].on_surface = None;
        return moved;
    };
    let before = state.on_surface.filter(|point| point.surface == surface).map(|point| point.position);
    // A drag stays where it was while its ray runs along the surface or away from it.
    let position = position_for(view, state, widget).or(before);
    router.pointers.all[pointer].on_surface = position.map(|position| SurfacePoint { surface, position });
    position.zip(before).map_or(Vec2::ZERO, |(to, from)| to - from)
}

/// Where each pointer that could reach a surface is.
pub(crate) fn aims(router: &InputRouter, view: RoutingView) -> SmallVec<[Aim; 4]> {
    let aim_of = |pointer: &PointerState| {
        let pixel = crosshair::pixel(view, pointer).or_else(|| router.pointing_position(view, pointer))?;
        Some(Aim { player: pointer.player, pixel })
    };
    router.pointers.all.iter().filter(|pointer| pointer.stick.is_none()).filter_map(aim_of).collect()
}

/// The surfaces on which pointers hold presses, each with the pointer's player.
pub(crate) fn pressed(router: &InputRouter, view: RoutingView) -> SmallVec<[(SurfaceId, PlayerId); 2]> {
    let on_surface =
        |pointer: &PointerState| Some((view.tree.surface_of(pointer.capture?.widget)?, pointer.player));
    router.pointers.all.iter().filter_map(on_surface).collect()
}

/// Whether a crosshair can do anything with a widget. It passes over a sign, so that a player can fire at that.
pub(super) fn is_workable(view: RoutingView, widget: WidgetId) -> bool {
    view.screens.around(view.tree, widget).is_some_and(|screen| screen.config.is_interactive())
        || control_at(view.tree, widget).is_some()
        || view.tree.ancestry(widget).any(|id| view.tree.nodes[id].max_scroll != Vec2::ZERO)
}

/// Whether a player drags something from a screen on a surface that is still within their reach, in view or not.
pub(super) fn is_dragging_from(view: RoutingView, screen: &OpenScreen, player: PlayerId) -> bool {
    let surface = screen.config.surface.and_then(|surface| view.screens.surfaces().get(surface));
    surface.is_some_and(|surface| surface.is_open_to(player) && !surface.is_far_from(player))
        && view.input.drags.get(&player).is_some_and(|drag| drag.screen == screen.id.0)
        && screen.showing
        && !view.screens.blocks_gameplay(player)
}

/// The widget on a surface that a player's crosshair or mouse is over.
fn pointed_widget(router: &InputRouter, view: RoutingView, player: PlayerId) -> Option<WidgetId> {
    let own = router
        .pointers
        .all
        .iter()
        .rev()
        .filter(|pointer| pointer.player == player && pointer.stick.is_none());
    own.filter_map(|pointer| router.hit(view, pointer)).find(|&hit| view.tree.surface_of(hit).is_some())
}

pub(crate) fn pointed_surface(
    router: &InputRouter,
    view: RoutingView,
    player: PlayerId,
) -> Option<SurfaceId> {
    view.tree.surface_of(pointed_widget(router, view, player)?)
}

pub(crate) fn pointed_control(router: &InputRouter, view: RoutingView, player: PlayerId) -> Option<WidgetId> {
    control_at(view.tree, pointed_widget(router, view, player)?)
}

/// Tells widgets how the pointers have moved over them, now that cameras and surfaces have moved.
pub(crate) fn follow_surfaces(router: &mut InputRouter, cx: &mut RoutingCx) {
    crosshair::follow_viewports(router, cx);
    router.release_unusable_widgets(cx);
    for index in 0..router.pointers.all.len() {
        let moved = aim(router, cx.view(), index, Vec2::ZERO);
        if moved == Vec2::ZERO {
            continue;
        }
        let pointer = &router.pointers.all[index];
        let (event, player, is_captured) =
            (pointer.event(moved, None), pointer.player, pointer.capture.is_some());
        let hovered = pointer.hovered.and_then(|_| router.hit(cx.view(), pointer));
        cx.with_origin(EventOrigin::continuous(pointer.cause()), |cx| {
            if is_captured {
                router.move_captured(cx, index, moved);
            } else if let Some(hovered) = hovered {
                cx.dispatch(hovered, Event::PointerMoved(event), player);
            }
        });
    }
    router.follow_hover(cx);
}
