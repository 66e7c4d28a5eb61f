//! The pointer that stays at one place of a player's viewport during play, and that they aim by turning their camera.

use glam::Vec2;

use super::{
    CursorMode, InputRouter, Owner, PressId, RoutingCx, RoutingView,
    pointer::{PointerState, control_at},
};
use crate::{
    geometry::sanitize,
    input::{Action, Cause, Input, MouseButton, PlayerId},
    tree::EventOrigin,
};

/// A pointer in a player's viewport that reaches surfaces during play, as in a first-person game. Give it to
/// [`Player::set_crosshair`](crate::Player::set_crosshair).
///
/// While the mouse is captured, its left button and its wheel work what the crosshair is over. So does an action, for pads and
/// keys, while the crosshair is over a control. Otherwise all of those stay the game's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Crosshair {
    place: Vec2,
    action: Action,
}

impl Crosshair {
    /// One in the middle of the viewport, which this action presses.
    pub fn new(action: Action) -> Self {
        Self { place: Vec2::splat(0.5), action }
    }

    /// Puts it elsewhere, in fractions of the viewport from its top left.
    pub fn at(self, place: impl Into<Vec2>) -> Self {
        Self { place: place.into().map(sanitize), ..self }
    }
}

/// What a pointer has because it is a crosshair.
#[derive(Clone, Copy)]
pub(super) struct CrosshairPointer {
    config: Crosshair,
    /// The press that holds its button down.
    press: Option<PressId>,
    /// The device that last pressed it.
    pub cause: Cause,
}

fn find(router: &InputRouter, player: PlayerId) -> Option<(usize, CrosshairPointer)> {
    let mut pointers = router.pointers.all.iter().enumerate().filter(|(_, pointer)| pointer.player == player);
    pointers.find_map(|(index, pointer)| Some((index, pointer.crosshair?)))
}

/// The device pixel at which a pointer lies, if it is a crosshair.
pub(super) fn pixel(view: RoutingView, pointer: &PointerState) -> Option<Vec2> {
    let viewport = view.players.viewport(pointer.player);
    Some(viewport.min + pointer.crosshair?.config.place * viewport.size())
}

/// Gives a player a crosshair, changes theirs, or with `None` takes it away.
pub(crate) fn set(router: &mut InputRouter, cx: &mut RoutingCx, config: Option<Crosshair>, player: PlayerId) {
    match (find(router, player), config) {
        (Some((index, known)), Some(config)) => {
            router.pointers.all[index].crosshair = Some(CrosshairPointer { config, ..known })
        }
        (Some((index, _)), None) => {
            router.release_pointer(cx, index, &|_, _, _| true);
            router.pointers.all.remove(index);
        }
        (None, Some(config)) => {
            let crosshair = Some(CrosshairPointer { config, press: None, cause: Cause::Mouse });
            router.pointers.all.push(PointerState { crosshair, ..PointerState::new(None, player) });
        }
        (None, None) => {}
    }
    follow_viewports(router, cx);
}

/// Puts each crosshair at its place in its viewport, and lets go of those whose key or button has been lost.
pub(super) fn follow_viewports(router: &mut InputRouter, cx: &mut RoutingCx) {
    for index in 0..router.pointers.all.len() {
        let pointer = &mut router.pointers.all[index];
        let Some(CrosshairPointer { press, .. }) = pointer.crosshair else { continue };
        pointer.position = pixel(cx.view(), pointer);
        let is_held = press.and_then(|press| router.presses.owner(press)) == Some(Owner::Ui);
        if pointer.capture.is_some() && !is_held {
            router.release_pointer(cx, index, &|_, _, _| true);
        }
    }
}

/// The index of the crosshair that the mouse's buttons and wheel work, if the mouse is captured.
pub(super) fn for_mouse(router: &InputRouter, view: RoutingView) -> Option<usize> {
    let (index, _) = find(router, view.players.mouse_player()?)?;
    (router.cursor_mode(view) == CursorMode::Captured).then_some(index)
}

/// Offers a press to its player's crosshair, and says whether that took it.
pub(super) fn press_button(
    router: &mut InputRouter,
    cx: &mut RoutingCx,
    press: PressId,
    player: PlayerId,
) -> bool {
    let Some((index, crosshair)) = find(router, player) else { return false };
    let (view, pointer) = (cx.view(), &router.pointers.all[index]);
    if pointer.capture.is_some() || !view.gameplay_allowed(player) {
        return false;
    }
    let hit = router.hit(view, pointer);
    let has_open_list =
        view.input.overlays.modal(player).is_some_and(|list| view.tree.surface_of(list.frame).is_some());
    let is_aimed = if press.input == Input::Mouse(MouseButton::Left) {
        for_mouse(router, view) == Some(index) && (hit.is_some() || has_open_list)
    } else {
        let chord = router.presses.chord(press, player);
        view.players
            .bindings(player)
            .is_some_and(|all| all.actions(chord).any(|action| action == crosshair.config.action))
            && (hit.is_some_and(|hit| control_at(view.tree, hit).is_some()) || has_open_list)
    };
    if is_aimed {
        let cause = press.cause();
        router.pointers.all[index].crosshair =
            Some(CrosshairPointer { press: Some(press), cause, ..crosshair });
        cx.with_origin(EventOrigin::new(cause), |cx| router.press_at(cx, index, hit, MouseButton::Left));
    }
    is_aimed
}

/// Lets go of the button of the crosshair that a press holds, if it holds one.
pub(super) fn release_button(router: &mut InputRouter, cx: &mut RoutingCx, press: PressId) {
    for index in 0..router.pointers.all.len() {
        let crosshair = router.pointers.all[index].crosshair.as_mut();
        if crosshair.is_some_and(|crosshair| crosshair.press.take_if(|held| *held == press).is_some()) {
            router.release_captured(cx, index, MouseButton::Left);
        }
    }
}
