//! Dragging and dropping: what is under the thing that a player carries, and how the drag ends.

use glam::Vec2;
use std::any::Any;

use super::{InputRouter, RoutingCx, RoutingView, pointer::control_at};
use crate::{
    input::{Action, CueKind, PlayerId},
    screens::ScreenId,
    selection::WidgetFocus,
    style::{Scroll, State},
    tree::{Carrier, Event, EventOrigin, Place, Tree, WidgetId},
};

/// How far a ghost hangs from the focused control, in shares of that control's shorter side.
const LIFT: Vec2 = Vec2::new(0.22, -0.22);

/// A drag scrolls a list while it is this close to the list's edge, in UI units.
const EDGE: f32 = 36.0;

/// How fast it scrolls at the very edge, in UI units a second.
const EDGE_SPEED: f32 = 700.0;

/// The pointer that carries a drag.
#[derive(Clone, Copy)]
pub(crate) struct DragPointer {
    /// Where the drag is, in the device pixels of its source.
    pub position: Vec2,
    /// The widget under it.
    pub hit: Option<WidgetId>,
    /// Where the drag is in the device pixels of that widget. Those are others if just one of the two is on a surface.
    pub at_hit: Vec2,
}

/// A device pixel in the UI units of a widget's screen.
fn in_units(tree: &Tree, widget: WidgetId, pixel: Vec2) -> Vec2 {
    let root = tree.nodes.get(widget).map(|node| &tree.roots[node.root]);
    root.map_or(pixel, |root| root.transform().inverse().transform_point2(pixel))
}

/// Whether a player drags something with a pointer, and not with focus.
pub(super) fn is_by_pointer(view: RoutingView, player: PlayerId) -> bool {
    view.input.drags.get(&player).is_some_and(|drag| matches!(drag.carrier, Carrier::Pointer(_)))
}

/// Makes a drag that has just begun hang from the pointer that came down at `origin`. Says whether there was one.
pub(super) fn hang_from_pointer(cx: &mut RoutingCx, origin: Vec2, player: PlayerId) -> bool {
    let Some(drag) = cx.input.drags.get_mut(&player) else { return false };
    let Some(rect) = cx.tree.get(drag.source).map(|source| source.rect()) else { return false };
    let within = (in_units(cx.tree, drag.screen, origin) - rect.min) / rect.size().max(Vec2::ONE);
    drag.carrier = Carrier::Pointer(within);
    true
}

/// Offers an action to a player's drag, and says whether that took it.
pub(crate) fn take_action(cx: &mut RoutingCx, action: Action, player: PlayerId) -> bool {
    let Some(drag) = cx.input.drags.get(&player) else { return false };
    let drops = matches!(drag.carrier, Carrier::Focus(lifted_by) if action == Action::CONFIRM || Some(action) == lifted_by);
    if action == Action::CANCEL {
        if let Carrier::Focus(_) = drag.carrier {
            move_focus_to(cx, drag.source, player);
        }
        cancel(cx, player);
    } else if !drops {
        // The controls under it must not be pressed.
        return matches!(action, Action::CONFIRM | Action::CONTEXT_MENU | Action::MARK);
    } else if drag.target.is_none() && cx.view().focused(player) != Some(drag.source) {
        cx.cue(CueKind::Blocked, player, None);
    } else {
        drop_on_target(cx, None, player);
    }
    true
}

/// Lets go of what a player carries: onto its target, or if there is none, back where it came from.
pub(super) fn drop_on_target(cx: &mut RoutingCx, pointer: Option<DragPointer>, player: PlayerId) {
    follow_carrier(cx, pointer, player);
    if let Some(target) = cx.input.drags.get(&player).and_then(|drag| drag.target) {
        cx.dispatch(target, Event::Drop, player);
        let control = pointer
            .and_then(|pointer| control_at(cx.tree, pointer.hit?))
            .or(cx.view().focused(player).filter(|_| pointer.is_none()));
        if let Some(control) = control {
            move_focus_to(cx, control, player);
        }
        cx.dispatch(target, Event::Dropped, player);
    }
    cancel(cx, player);
}

/// Has a player's focus follow their payload to where it has been put down.
fn move_focus_to(cx: &mut RoutingCx, control: WidgetId, player: PlayerId) {
    let Some(screen) = cx.screens.selecting_on(player) else { return };
    cx.select(screen.id, player, |mode, cx| {
        (mode as &mut dyn Any).downcast_mut::<WidgetFocus>().map(|focus| focus.follow_drop(cx, control))
    });
}

/// Ends a player's drag, with its cancel message unless a widget has taken its payload.
pub(crate) fn cancel(cx: &mut RoutingCx, player: PlayerId) {
    set_target(cx, None, player);
    let Some(drag) = cx.input.drags.remove(&player) else { return };
    if let Some(refuser) = drag.refuser {
        cx.tree.set_state(refuser, State::DROP_REFUSED, false);
    }
    cx.input.overlays.close(cx.tree, drag.ghost);
    cx.tree.set_state(drag.source, State::DRAGGED, false);
    if drag.payload.is_none() {
        return cx.cue(CueKind::Confirmed, player, Some(drag.source));
    }
    cx.cue(CueKind::Cancelled, player, Some(drag.source));
    if let Some(message) = drag.on_cancel {
        cx.deliver(Some(ScreenId(drag.screen)), message.sent_by(player, Some(drag.source)));
    }
}

/// Cancels the drags whose source, screen or pointer has gone, and brings the others' ghosts and targets up to date.
pub(crate) fn update_drags(router: &InputRouter, cx: &mut RoutingCx) {
    let players: Vec<_> = cx.input.drags.keys().copied().collect();
    for player in players {
        let view = cx.view();
        let pointer = router.drag_pointer(view, player);
        let goes_on = view.input.drags.get(&player).is_some_and(|drag| {
            (pointer.is_some() || !is_by_pointer(view, player))
                && view.tree.nodes.contains_key(drag.source)
                && view.screen_taking_input(drag.screen, player).is_some()
        });
        if goes_on {
            follow_carrier(cx, pointer, player);
        } else {
            cancel(cx, player);
        }
    }
}

/// Scrolls the innermost scroller that a pointer drags something to the edge of, and that can go further that way.
pub(super) fn scroll_at_edge(cx: &mut RoutingCx, pointer: DragPointer, seconds: f32, player: PlayerId) {
    let Some(hit) = pointer.hit else { return };
    if !cx.input.drags.contains_key(&player) {
        return;
    }
    let tree = &*cx.tree;
    let mut scrollers = tree.ancestry(hit).filter(|&id| tree.nodes[id].style.scroll != Scroll::None);
    let found = scrollers.find_map(|id| {
        let node = &tree.nodes[id];
        let position = in_units(tree, id, pointer.at_hit);
        let rect = tree.screen_rect(id);
        let depth =
            (rect.min + EDGE - position).max(Vec2::ZERO) - (position - rect.max + EDGE).max(Vec2::ZERO);
        let by = Vec2::select(node.style.scroll.axes(), depth / EDGE * EDGE_SPEED * seconds, Vec2::ZERO);
        let to = (node.scroll - by * node.scroll_axes()).clamp(Vec2::ZERO, node.max_scroll);
        (to != node.scroll).then_some((id, by))
    });
    drop(scrollers);
    if let Some((scroller, by)) = found {
        cx.with_origin(EventOrigin::continuous(cx.origin.cause), |cx| {
            cx.dispatch(scroller, Event::Wheel(by), player)
        });
    }
}

/// Moves a drag's ghost to its pointer or to focus, and asks what is there whether it would take a drop.
fn follow_carrier(cx: &mut RoutingCx, pointer: Option<DragPointer>, player: PlayerId) {
    let focused = cx.view().focused(player);
    let Some(drag) = cx.input.drags.get_mut(&player) else { return };
    if !(cx.tree.nodes.contains_key(drag.source) && cx.tree.nodes.contains_key(drag.ghost)) {
        return;
    }
    drag.pointer = pointer.map(|pointer| pointer.at_hit);
    let old_refuser = drag.refuser.take();
    let scale = cx.tree.resting_scale(drag.source);
    let size = cx.tree.nodes[drag.ghost].size * scale;
    let (over, corner) = match (drag.carrier, pointer) {
        (Carrier::Pointer(within), Some(pointer)) => {
            (pointer.hit, Some(in_units(cx.tree, drag.screen, pointer.position) - within * size))
        }
        _ => {
            let rect = focused.map(|focused| cx.tree.screen_rect(focused));
            (focused, rect.map(|rect| rect.center() - size * 0.5 + LIFT * rect.size().min_element()))
        }
    };
    if let Some(corner) = corner {
        cx.input.overlays.move_to(cx.tree, drag.ghost, Place::At { corner, scale });
    }
    let target = over.and_then(|over| cx.dispatch(over, Event::DragOver, player));
    set_target(cx, target, player);
    if let Some(drag) = cx.input.drags.get_mut(&player) {
        drag.refuser.take_if(|_| target.is_some());
        for id in old_refuser.into_iter().chain(drag.refuser) {
            cx.tree.set_state(id, State::DROP_REFUSED, drag.refuser == Some(id));
        }
    }
}

/// Notes which widget would take a player's drop, and shows it as a drop target.
fn set_target(cx: &mut RoutingCx, target: Option<WidgetId>, player: PlayerId) {
    let Some(drag) = cx.input.drags.get_mut(&player) else { return };
    let old = std::mem::replace(&mut drag.target, target);
    for id in old.into_iter().chain(target) {
        let is_target = cx.input.drags.values().any(|drag| drag.target == Some(id));
        cx.tree.set_state(id, State::DROP_TARGET, is_target);
    }
}
