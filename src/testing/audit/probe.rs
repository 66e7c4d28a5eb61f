//! Trying input out, with no word of it to the screens' controllers or the game.
//!
//! A probe takes the steps that a pad's press takes, and drops the router's commands where the UI would apply them.

use std::any::Any;

use crate::{
    coordinator::{Coordinator, surfaces},
    description::Role,
    geometry::Direction,
    input::{Action, Cause, PadId, PlayerId},
    routing::{Command, Rank, drags},
    screens::{Layer, ScreenId},
    selection::{Navigation, WidgetFocus},
    tree::{Event, EventOrigin, Pass, Payload, Trigger, WidgetId},
    ui::Ui,
};

/// Runs only the passes that the next move of focus depends on.
const LAST_PASS_FOR_FOCUS: Pass = Pass::Scroll;

fn as_from_pad(action: Action) -> EventOrigin {
    EventOrigin { action: Some(action), ..EventOrigin::new(Cause::Pad(PadId(0))) }
}

/// A player's active screen, if its selection is focus on its controls.
pub(in crate::testing) fn screen_with_focus(coordinator: &Coordinator, player: PlayerId) -> Option<ScreenId> {
    let screen = coordinator.screens.selecting_on(player)?.id;
    (coordinator.selections.mode(screen)? as &dyn Any).is::<WidgetFocus>().then_some(screen)
}

/// The frames of the screens and popovers that show, but for tools, those that wait behind an active one, and
/// the menus of surfaces that nobody has engaged.
pub fn audited_frames(coordinator: &Coordinator) -> Vec<WidgetId> {
    let audited = coordinator.screens.all().iter().filter(|screen| {
        screen.showing
            && screen.config.layer != Layer::TOOLS
            && (!coordinator.tree.roots[screen.root].is_overlaid
                || (screen.is_unattended && !screen.config.is_interactive()))
    });
    let popovers = coordinator.input.overlays.focus_takers(&coordinator.tree).map(|overlay| overlay.frame);
    audited.map(|screen| screen.id.0).chain(popovers).collect()
}

/// Has a player engage each surface that nobody is using in turn, with no word to its screens' controllers, and looks at it.
pub fn visit_surfaces(ui: &mut Ui, mut look: impl FnMut(&mut Ui)) {
    let coordinator = &mut ui.coordinator;
    let is_free = |&player: &PlayerId| {
        !coordinator.screens.blocks_gameplay(player)
            && coordinator.screens.surfaces().engaged_by(player).is_none()
    };
    let free: Vec<_> = coordinator.players.ids().into_iter().filter(is_free).collect();
    let unused = coordinator.screens.surfaces().iter().filter(|(_, surface)| surface.user.is_none());
    for surface in unused.map(|(id, _)| id).collect::<Vec<_>>() {
        let before = ui.coordinator.screens.stages();
        if let Some(&player) = free
            .iter()
            .find(|&&player| ui.coordinator.without_hooks(|core| surfaces::engage(core, surface, player)))
        {
            ui.coordinator.settle();
            look(ui);
            ui.coordinator.without_hooks(|core| surfaces::disengage(core, player));
            ui.coordinator.screens.restore_stages(&before);
        }
    }
}

/// Closes the lists that have dropped down, which would take each direction.
pub fn dismiss_overlays(coordinator: &mut Coordinator) {
    coordinator
        .input
        .overlays
        .dismiss(&mut coordinator.tree, |overlay| overlay.is_modal && !overlay.takes_focus);
    coordinator.settle();
}

/// Moves focus to a control, and leaves no way back.
pub fn put_focus(coordinator: &mut Coordinator, control: WidgetId, player: PlayerId) {
    if let Some(screen) = screen_with_focus(coordinator, player) {
        coordinator.select(screen, player, |mode, cx| mode.select_widget(cx, control));
        coordinator.settle_until(LAST_PASS_FOR_FOCUS);
    }
}

/// Presses a direction. Focus moves even where a player's press would first scroll through a text.
pub fn press_direction(coordinator: &mut Coordinator, direction: Direction, player: PlayerId) {
    let action = Action::from(direction);
    let is_bound = |coordinator: &Coordinator, ranks: &[Rank]| {
        coordinator.router.bindings().would_take(coordinator.view(), action, ranks, player)
    };
    let (Some(screen), Some(focused)) =
        (screen_with_focus(coordinator, player), coordinator.view().focused(player))
    else {
        return;
    };
    if is_bound(coordinator, &[Rank::Persistent]) {
        return;
    }
    // A tree lets Left and Right go once it has folded as far as it can, and should not be left folded.
    let is_tree =
        |id: WidgetId| coordinator.tree.get(id).is_some_and(|it| it.description().role == Some(Role::Tree));
    let would_fold = !direction.is_vertical() && coordinator.tree.ancestry(focused).any(is_tree);
    coordinator.with_origin(as_from_pad(action), |coordinator| {
        let (taker, _) = coordinator.run_router(|router, cx| {
            router.drop_hover(cx, player);
            if would_fold { None } else { cx.dispatch(focused, Event::Action(action), player) }
        });
        coordinator.settle_until(LAST_PASS_FOR_FOCUS);
        if taker.is_some() || is_bound(coordinator, &[Rank::Focused, Rank::Active]) {
            return;
        }
        coordinator.run_router(|_, cx| {
            cx.select(screen, player, |mode, cx| {
                if let Some(focus) = (mode as &mut dyn Any).downcast_mut::<WidgetFocus>() {
                    focus.move_focus(cx, Navigation::Toward(direction));
                }
            })
        });
        coordinator.settle_until(LAST_PASS_FOR_FOCUS);
    });
}

/// Whether pressing Confirm on a control sends a message. Any drag or typing that it begins is ended again.
pub fn confirm_sends_message(coordinator: &mut Coordinator, control: WidgetId, player: PlayerId) -> bool {
    put_focus(coordinator, control, player);
    let (_, commands) = coordinator.run_router(|router, cx| {
        cx.origin = as_from_pad(Action::CONFIRM);
        let is_taken = cx.dispatch(control, Event::Action(Action::CONFIRM), player).is_some()
            || router.bindings_mut().press(cx, Action::CONFIRM, &[Rank::Focused, Rank::Active], None, player);
        if !is_taken {
            cx.click(control, player);
        }
        router.bindings_mut().drop_holds(cx, player, |hold| hold.is_performed(Action::CONFIRM));
        drags::cancel(cx, player);
        router.typing_mut().end(cx, player);
    });
    commands.iter().any(|command| matches!(command, Command::Deliver { sent, .. } if !matches!(sent.payload, Payload::Cue(_))))
}

/// Whether something other than its controls may end a player's active screen.
pub fn may_end_otherwise(coordinator: &Coordinator, player: PlayerId) -> bool {
    let Some(screen) = coordinator.screens.active(player) else { return true };
    let has_own_mode = !screen.is_logical() && screen_with_focus(coordinator, player).is_none();
    let mut triggers = coordinator.router.bindings().sending_on(coordinator.view(), screen.id, player);
    let has_binding =
        triggers.any(|trigger| !matches!(trigger, Trigger::Action(Action::NEXT_TAB | Action::PREVIOUS_TAB)));
    screen.closes_on_cancel() || coordinator.has_controller(screen.id) || has_own_mode || has_binding
}
