//! Who gets an action: a persistent binding, the focused widget, the screen's controller, any other binding, the screen's
//! selection mode, or the game.

use std::time::Duration;

use super::{Coordinator, surfaces};
use crate::{
    input::{Action, CueKind, Keystroke, Perform, PlayerId, Rebind},
    notice::Notice,
    routing::{Conflict, DueRepeats, Owner, PressId, Rank, RebindTarget, drags},
    screens::ScreenId,
    selection::Navigation,
    style::State,
    tree::{Event, EventOrigin, Reply, WidgetId},
};

/// What widgets and the game have asked for. It waits until the present event is over.
#[derive(Default)]
pub(crate) struct Requests {
    pub actions: Vec<(PlayerId, Perform)>,
    pub rebinds: Vec<(PlayerId, Rebind)>,
    /// The `Ui` sees to these two, since it records keystrokes and can build a dialog.
    pub keystrokes: Vec<(PlayerId, Keystroke)>,
    pub conflicts: Vec<Conflict>,
}

impl Requests {
    pub fn is_empty(&self) -> bool {
        self.actions.is_empty()
            && self.rebinds.is_empty()
            && self.keystrokes.is_empty()
            && self.conflicts.is_empty()
    }
}

/// One action on its way through a player's active screen.
#[derive(Clone, Copy)]
struct Attempt {
    action: Action,
    screen: ScreenId,
    player: PlayerId,
    /// The key or button that caused it, if one did.
    press: Option<PressId>,
}

impl Coordinator {
    /// Offers the actions of one press, in order, until one is taken. Returns who then owns the press.
    pub(super) fn offer_actions(
        &mut self,
        actions: &[Action],
        press: Option<PressId>,
        player: PlayerId,
    ) -> Owner {
        // During play, the keys and buttons of the actions that give way are the game's.
        let is_playing = press.is_some() && self.view().gameplay_allowed(player);
        let giving_way = actions.iter().filter(|action| action.gives_way() && !is_playing);
        for &action in actions.iter().filter(|action| !action.gives_way()).chain(giving_way) {
            // Mashing Cancel closes one screen, and does not open the pause menu again.
            let is_mashed =
                matches!(action, Action::CANCEL | Action::MENU) && self.screens.is_leaving(player);
            if is_mashed || self.press_binding(action, &[Rank::Persistent], press, player) {
                return Owner::Ui;
            }
            let Some(screen) = self.screens.active_id(player) else { continue };
            let Some(owner) = self.perform(Attempt { action, screen, player, press }) else { continue };
            if let Some(press) = press
                && action.repeats()
                && self.screens.active_id(player) == Some(screen)
            {
                self.router.start_repeat(press, action, screen, player);
            }
            return owner;
        }
        if actions.iter().any(|&action| self.press_binding(action, &[Rank::Passive], press, player)) {
            return Owner::Ui;
        }
        if let Some(press) = press {
            self.route(|router, cx| router.scroll_by_key(cx, press.input, player));
        }
        let owner = self.view().unclaimed(player);
        let is_on_screen = self.screens.active(player).is_some();
        if owner == Owner::Game && actions.contains(&Action::MENU) {
            self.notify(Notice::Menu, player, None);
        } else if owner == Owner::Ui && is_on_screen && actions.iter().any(|action| action.is_essential()) {
            self.cue(CueKind::Blocked, player, None);
        }
        owner
    }

    fn press_binding(
        &mut self,
        action: Action,
        ranks: &[Rank],
        press: Option<PressId>,
        player: PlayerId,
    ) -> bool {
        self.route(|router, cx| router.bindings_mut().press(cx, action, ranks, press, player))
    }

    /// Performs an action on a screen. `None` if nothing there takes it.
    fn perform(&mut self, attempt: Attempt) -> Option<Owner> {
        self.with_origin(EventOrigin { action: Some(attempt.action), ..self.origin }, |this| {
            let Attempt { action, screen, player, .. } = attempt;
            if this.route(|_, cx| drags::take_action(cx, action, player)) {
                return Some(Owner::Ui);
            }
            // The action bar may now have another word for what the focused control does.
            this.input.is_stale |= action.is_essential();
            let is_navigation = Navigation::of(action).is_some();
            if this.screens.get(screen)?.is_logical() && !action.is_essential() {
                return if is_navigation { Some(Owner::Ui) } else { this.turn_page(attempt) };
            }
            if is_navigation {
                // There is one highlight, and the keys have it now.
                this.route(|router, cx| router.drop_hover(cx, player));
            }
            if this.screens.is_between_screens(player) && action != Action::CANCEL {
                this.perform_during_transition(attempt)
            } else {
                this.perform_on_screen(attempt)
            }
        })
    }

    /// Only the selection moves during a transition, since a widget may answer a direction by changing its value.
    fn perform_during_transition(&mut self, attempt: Attempt) -> Option<Owner> {
        let Some(navigation) = Navigation::of(attempt.action) else {
            return (attempt.action == Action::CONFIRM).then_some(Owner::Ui);
        };
        if self.ask_controller(attempt) == Reply::Pass {
            self.select(attempt.screen, attempt.player, |mode, cx| mode.navigate(cx, navigation))?;
        }
        Some(Owner::Ui)
    }

    /// Asks the focused widget, the controller, the bindings and the selection mode in turn. If none takes the action,
    /// Confirm clicks the focused control and Cancel closes the screen.
    fn perform_on_screen(&mut self, attempt: Attempt) -> Option<Owner> {
        let Attempt { action, screen, player, press } = attempt;
        let focused = self.view().focused(player);

        let target = self.view().key_target(self.screens.get(screen)?, player);
        let taker = self.route(|_, cx| cx.dispatch(target, Event::Action(action), player));
        if self.ends_with(if taker.is_some() { Reply::Take } else { Reply::Pass }, attempt, focused) {
            return Some(Owner::Ui);
        }
        // A list may be about to bring in the rows that the action leads to.
        if Navigation::of(action).is_some() {
            self.settle();
        }
        let reply = self.ask_controller(attempt);
        if self.ends_with(reply, attempt, focused)
            || self.press_binding(action, &[Rank::Focused, Rank::Active], press, player)
        {
            return Some(Owner::Ui);
        }
        let reply = self.ask_selection_mode(attempt);
        if self.ends_with(reply, attempt, focused) {
            return Some(Owner::Ui);
        }

        match action {
            Action::CONFIRM => {
                let control = self.view().focused(player).filter(|&control| self.tree.is_usable(control))?;
                self.tree.set_state(control, State::PRESSED, true);
                self.route(|_, cx| cx.click(control, player));
                Some(Owner::Control(control))
            }
            Action::CANCEL if self.view().screen_under_keyboard(player).is_some() => {
                self.requests.keystrokes.push((player, Keystroke::Cancel));
                Some(Owner::Ui)
            }
            Action::CANCEL if self.screens.get(screen)?.closes_on_cancel() => {
                self.cue(CueKind::Cancelled, player, focused);
                surfaces::back_out_of(self, screen);
                Some(Owner::Ui)
            }
            _ => self.turn_page(attempt),
        }
    }

    /// Scrolls whatever there is to read, if the action is for that.
    fn turn_page(&mut self, Attempt { action, player, .. }: Attempt) -> Option<Owner> {
        let is_page = matches!(action, Action::PAGE_UP | Action::PAGE_DOWN);
        (is_page && self.route(|router, cx| router.turn_page(cx, action, player))).then_some(Owner::Ui)
    }

    /// Whether an attempt ends with this reply, and if so gives its cue. Closing or covering the screen counts as taking.
    fn ends_with(&mut self, reply: Reply, attempt: Attempt, focused: Option<WidgetId>) -> bool {
        if reply == Reply::Pass && self.screens.active_id(attempt.player) == Some(attempt.screen) {
            return false;
        }
        match attempt.action {
            Action::CONFIRM => self.cue(CueKind::Confirmed, attempt.player, focused),
            Action::CANCEL => self.cue(CueKind::Cancelled, attempt.player, focused),
            _ => {}
        }
        true
    }

    fn ask_controller(&mut self, Attempt { action, screen, player, .. }: Attempt) -> Reply {
        if self.input.overlays.with_focus(&self.tree, screen.0, player).is_some() {
            return Reply::Pass;
        }
        let reply = self.call_hook(screen, player, |controller, cx| match action {
            Action::CONFIRM => controller.confirm(cx),
            Action::CANCEL => controller.cancel(cx),
            _ => Navigation::of(action).map_or(Reply::Pass, |navigation| controller.navigate(cx, navigation)),
        });
        reply.unwrap_or(Reply::Pass)
    }

    fn ask_selection_mode(&mut self, Attempt { action, screen, player, .. }: Attempt) -> Reply {
        if self.screens.get(screen).is_none_or(|screen| screen.is_logical()) {
            return Reply::Pass;
        }
        let reply = self.select(screen, player, |mode, cx| match action {
            Action::CONFIRM => mode.confirm(cx),
            Action::CANCEL => mode.cancel(cx),
            _ => Navigation::of(action).map_or(Reply::Pass, |navigation| mode.navigate(cx, navigation)),
        });
        reply.unwrap_or(Reply::Pass)
    }

    /// Performs the repeats of a player's held direction that fall due in this time.
    pub(super) fn repeat_held_action(&mut self, dt: Duration, player: PlayerId) {
        let Some(DueRepeats { press, screen, action, count }) =
            self.router.advance_repeat(dt, self.settings.repeat, player)
        else {
            return;
        };
        let origin = EventOrigin { is_repeat: true, ..EventOrigin::new(press.cause()) };
        for _ in 0..count {
            self.settle();
            if self.router.is_repeating(player) {
                self.with_origin(origin, |this| {
                    this.perform(Attempt { action, screen, player, press: Some(press) })
                });
            }
        }
    }

    /// Does what widgets or the game have asked for. What that asks for in turn waits for the next time.
    pub(super) fn perform_requests(&mut self) {
        for (player, rebind) in std::mem::take(&mut self.requests.rebinds) {
            self.rebind(rebind, player);
        }
        for (player, request) in std::mem::take(&mut self.requests.actions) {
            match request {
                // This is a tap on the one thing that the action bar lists meanwhile.
                Perform::Tap(Action::CANCEL | Action::MENU)
                    if self.router.rebindings().action(player).is_some() =>
                {
                    self.rebind(Rebind::Cancel, player)
                }
                Perform::Hold(action) => self.press_without_input(action, player),
                Perform::Tap(action) => {
                    self.press_without_input(action, player);
                    self.set_performed(action, false, player);
                    self.route(|router, cx| {
                        router.bindings_mut().release_holds(cx, player, |hold| hold.is_performed(action))
                    });
                }
                Perform::Release(action) => {
                    self.set_performed(action, false, player);
                    self.route(|router, cx| {
                        router.bindings_mut().drop_holds(cx, player, |hold| hold.is_performed(action))
                    });
                }
            }
        }
    }

    pub(super) fn rebind(&mut self, rebind: Rebind, player: PlayerId) {
        self.route(|router, cx| {
            let defaults = &cx.settings.bindings;
            let mut start = |cx: &mut _, action, slot, on_conflict| {
                router.start_rebinding(cx, RebindTarget { action, slot }, on_conflict, player)
            };
            match (rebind, cx.players.bindings_mut(player)) {
                (Rebind::Start(action, on_conflict), _) => start(cx, action, None, on_conflict),
                (Rebind::StartSlot(action, slot, on_conflict), _) => {
                    start(cx, action, Some(slot), on_conflict)
                }
                (Rebind::Cancel, _) => router.rebindings_mut().cancel(cx, player),
                (Rebind::Clear(action, slot), Some(bindings)) => {
                    if !bindings.clear(action, slot) {
                        cx.cue(CueKind::Blocked, player, None);
                    }
                }
                (Rebind::Reset(action), Some(bindings)) => bindings.reset(action, defaults),
                (Rebind::ResetAll, Some(bindings)) => bindings.reset_all(defaults),
                (_, None) => {}
            }
        });
    }

    fn press_without_input(&mut self, action: Action, player: PlayerId) {
        // A console's keyboard may suspend input, and its Cancel must still reach the field.
        let is_heard = !self.players.is_suspended(player) || self.input.typed_in(player).is_some();
        if !(self.players.has_joined(player) && is_heard) {
            return;
        }
        self.settle();
        match self.offer_actions(&[action], None, player) {
            Owner::Control(control) => self.tree.set_state(control, State::PRESSED, false),
            Owner::Game => self.set_performed(action, true, player),
            _ => {}
        }
    }

    /// Holds a gameplay action down for the game, or lets it go, with no input behind it.
    fn set_performed(&mut self, action: Action, is_down: bool, player: PlayerId) {
        self.router.gameplay_mut().set_performed(action, is_down, player);
        self.conclude_input();
    }
}
