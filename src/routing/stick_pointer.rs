//! The pointer that the left stick moves, on the screens that ask for one. Confirm is its button.

use glam::Vec2;

use super::{
    InputRouter, PressId, Rank, RoutingCx, RoutingView, drags,
    pointer::{PointerState, control_at},
    sticks::tilt,
};
use crate::{
    input::{Action, Cause, InputMethod, MouseButton, PadId, PlayerId, Stick},
    screens::ScreenId,
    selection::Navigation,
    tree::{Event, EventOrigin, WidgetId},
};

/// At full tilt, in UI units a second.
const SPEED: f32 = 1100.0;
/// The share of its speed that it keeps over a control.
const FRICTION: f32 = 0.45;

/// What a pointer has because a stick moves it.
#[derive(Clone, Copy)]
pub(super) struct StickPointer {
    pub pad: PadId,
    pub screen: ScreenId,
    /// The press that holds its button down.
    press: Option<PressId>,
}

/// A player's active screen, if their left stick points on it.
fn pointing_screen(view: RoutingView, player: PlayerId) -> Option<ScreenId> {
    let screen = view.screens.selecting_on(player)?;
    (screen.config.has_stick_cursor && !view.gameplay_allowed(player)).then_some(screen.id)
}

fn find(router: &InputRouter, player: PlayerId) -> Option<(usize, StickPointer)> {
    router
        .pointers
        .all
        .iter()
        .enumerate()
        .find_map(|(index, pointer)| Some((index, pointer.stick.filter(|_| pointer.player == player)?)))
}

/// Where a player's stick has put its pointer, in device pixels.
pub(crate) fn position(router: &InputRouter, player: PlayerId) -> Option<Vec2> {
    router.pointers.all[find(router, player)?.0].position
}

pub(super) fn widget_under(router: &InputRouter, view: RoutingView, player: PlayerId) -> Option<WidgetId> {
    router.hit(view, &router.pointers.all[find(router, player)?.0])
}

pub(super) fn is_moving(router: &InputRouter, view: RoutingView, player: PlayerId) -> bool {
    find(router, player).is_some_and(|(_, stick)| tilt(view, stick.pad, Stick::Left) != Vec2::ZERO)
}

/// Says whether a player's left stick points, in place of moving focus. Its pointer appears on the focused control.
pub(super) fn steer(router: &mut InputRouter, cx: &mut RoutingCx, pad: PadId, player: PlayerId) -> bool {
    let Some(screen) =
        pointing_screen(cx.view(), player).filter(|_| router.rebindings.action(player).is_none())
    else {
        return false;
    };
    let (Some(known), false) = (cx.players.pad(pad), tilt(cx.view(), pad, Stick::Left) == Vec2::ZERO) else {
        return true;
    };
    cx.players.set_method(player, InputMethod::Pad(known.info.family));
    cx.input.fresh.has_press |= !is_moving(router, cx.view(), player);
    match find(router, player) {
        Some((index, stick)) => router.pointers.all[index].stick = Some(StickPointer { pad, ..stick }),
        None => {
            router.drop_hover(cx, player);
            let start = cx
                .tree
                .get(cx.view().focused(player).unwrap_or(screen.0))
                .map(|widget| widget.device_rect().center());
            let stick = Some(StickPointer { pad, screen, press: None });
            router.pointers.all.push(PointerState {
                position: start,
                stick,
                ..PointerState::new(None, player)
            });
        }
    }
    true
}

/// Moves a player's pointer as far as their stick does in this time, or takes it away if they no longer point with it.
pub(super) fn advance(router: &mut InputRouter, cx: &mut RoutingCx, seconds: f32, player: PlayerId) {
    let Some((index, stick)) = find(router, player) else { return };
    let uses_pad = matches!(cx.players.method(player), InputMethod::Pad(_))
        && cx.players.pad_player(stick.pad) == Some(player);
    if !uses_pad || pointing_screen(cx.view(), player) != Some(stick.screen) {
        return remove(router, cx, player);
    }
    let tilt = tilt(cx.view(), stick.pad, Stick::Left);
    let Some(from) =
        router.pointers.all[index].position.filter(|_| tilt != Vec2::ZERO && !cx.view().is_held_back(player))
    else {
        return;
    };
    let root = &cx.tree.roots[cx.tree.nodes[stick.screen.0].root];
    let is_over_control =
        widget_under(router, cx.view(), player).is_some_and(|hit| control_at(cx.tree, hit).is_some());
    // The tilt counts twice, for fine control near the middle.
    let speed = SPEED * root.scale * tilt.length() * if is_over_control { FRICTION } else { 1.0 };
    let to = (from + tilt * speed * seconds).min(root.viewport.max - 1.0).max(root.viewport.min);
    router.pointers.all[index].position = Some(to);
    cx.with_origin(EventOrigin::continuous(Cause::Pad(stick.pad)), |cx| {
        if router.pointers.all[index].capture.is_some() {
            return router.move_captured(cx, index, to - from);
        }
        let hit = widget_under(router, cx.view(), player);
        router.point_at(cx, index, hit);
        if let Some(hit) = hit {
            cx.dispatch(hit, Event::PointerMoved(router.pointers.all[index].event(to - from, None)), player);
        }
    });
}

/// Offers a pad's press to its player's pointer, and says whether that took it. A direction hands back to focus.
pub(super) fn press_button(
    router: &mut InputRouter,
    cx: &mut RoutingCx,
    press: PressId,
    player: PlayerId,
) -> bool {
    let (Some((index, stick)), Some(bindings)) = (find(router, player), cx.players.bindings(player)) else {
        return false;
    };
    let actions = bindings.actions(press.input);
    if actions.clone().any(|action| Navigation::of(action).is_some()) {
        remove(router, cx, player);
        return false;
    }
    let view = cx.view();
    // A menu that a button has opened lies beside the pointer, with focus on its first item.
    let is_beside_menu = view.input.overlays.with_focus(view.tree, stick.screen.0, player).is_some()
        && widget_under(router, view, player).is_none_or(|hit| control_at(view.tree, hit).is_none());
    let is_spoken_for = is_beside_menu
        || view.input.typed_in(player).is_some()
        || view.is_held_back(player)
        || router.rebindings.action(player).is_some()
        || (view.input.drags.contains_key(&player) && !drags::is_by_pointer(view, player))
        || router.bindings.would_take(
            view,
            Action::CONFIRM,
            &[Rank::Persistent, Rank::Focused, Rank::Active],
            player,
        );
    if is_spoken_for || stick.press.is_some() || actions.clone().all(|action| action != Action::CONFIRM) {
        return false;
    }
    router.pointers.all[index].stick = Some(StickPointer { press: Some(press), ..stick });
    let hit = widget_under(router, cx.view(), player);
    cx.with_origin(EventOrigin::continuous(press.cause()), |cx| {
        router.press_at(cx, index, hit, MouseButton::Left)
    });
    true
}

/// Lets go of the button of the pointer that a press holds, if it holds one.
pub(super) fn release_button(router: &mut InputRouter, cx: &mut RoutingCx, press: PressId) {
    let is_held = |pointer: &PointerState| pointer.stick.is_some_and(|stick| stick.press == Some(press));
    let Some(index) = router.pointers.all.iter().position(is_held) else { return };
    if let Some(stick) = &mut router.pointers.all[index].stick {
        stick.press = None;
    }
    cx.with_origin(EventOrigin::continuous(press.cause()), |cx| {
        router.release_captured(cx, index, MouseButton::Left)
    });
}

pub(super) fn remove(router: &mut InputRouter, cx: &mut RoutingCx, player: PlayerId) {
    if let Some((index, _)) = find(router, player) {
        router.release_pointer(cx, index, &|_, _, _| true);
        router.pointers.all.remove(index);
        cx.tree.note_change();
    }
}
