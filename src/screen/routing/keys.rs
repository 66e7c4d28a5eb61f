//! What a key or button does: to the focused widget, the active screen, its bindings and its selection.

use std::time::Duration;

use super::{
    bound::Rank,
    presses::{Owner, PressId},
};
use crate::{
    input::{Action, ButtonState, Chord, CueKind, Input, Modifiers, Perform, PlayerId, Rebind, Repeater},
    screen::{Navigation, Notice, ScreenId, Subsystem},
    style::State,
    tree::{Event, Reply, WidgetId},
};

/// A held direction. A newer one replaces it for good.
pub(crate) struct Repeat {
    pub press: PressId,
    pub screen: ScreenId,
    action: Action,
    repeater: Repeater,
}

impl Subsystem {
    /// Offers a fresh press to all who may want it, and returns its owner.
    pub(super) fn route_press(&mut self, press: PressId, player: PlayerId) -> Owner {
        let chord = Chord { modifiers: self.presses.modifiers(player), input: press.input };
        self.tree.origin.modifiers = chord.modifiers;
        let leaves_mouse = !matches!(press.input, Input::Mouse(_)) && Modifiers::of(press.input).is_empty();
        if leaves_mouse && self.devices.desk() == Some(player) {
            self.pointers.is_mouse_in_use = false;
        }
        if self.away
            || self.capture_press(chord, player)
            || self.press_fixed(chord, player)
            || self.is_suspended(player)
        {
            return Owner::Ui;
        }
        let listening =
            self.active(player).filter(|screen| !screen.is_logical() && !self.is_between_screens(player));
        if let Some(screen) = listening.map(|screen| screen.id) {
            let raw = Event::Input(press.input, ButtonState::Pressed);
            if let Some(listener) = self.dispatch(self.key_target(screen, player), raw, player) {
                return Owner::Listener(listener);
            }
        }
        let is_shortcut_while_typing = self.typed_in(player).is_some()
            && matches!(press.input, Input::Key(_))
            && !(chord.modifiers - Modifiers::SHIFT).is_empty();
        let bindings = &self.join(player).bindings;
        if is_shortcut_while_typing {
            // Ctrl+E is no E for the next tab, and no key of the game's.
            let is_exact = |action: &Action| bindings.chords(*action).any(|known| known == chord);
            let actions: Vec<_> = bindings.actions(chord).filter(is_exact).collect();
            if actions.is_empty() {
                return Owner::Ui;
            }
            return self.route_actions(actions.into_iter(), Some(press), player);
        }
        let actions = bindings.actions(chord);
        self.route_actions(actions, Some(press), player)
    }

    pub(super) fn route_actions(
        &mut self,
        mut actions: impl Iterator<Item = Action> + Clone,
        press: Option<PressId>,
        player: PlayerId,
    ) -> Owner {
        for action in actions.clone() {
            // Mashing Cancel closes one screen, and does not open the pause menu again.
            let is_mashed = matches!(action, Action::CANCEL | Action::MENU) && self.is_leaving(player);
            if is_mashed || self.press_bound(action, &[Rank::Persistent], press, player) {
                return Owner::Ui;
            }
            let Some(screen) = self.active_id(player) else { continue };
            let Some(owner) = self.perform(action, screen, press, player) else { continue };
            if let Some(press) = press.filter(|_| action.repeats() && self.active_id(player) == Some(screen))
            {
                self.join(player).repeat =
                    Some(Repeat { press, screen, action, repeater: Repeater::default() });
            }
            return owner;
        }
        if actions.clone().any(|action| self.press_bound(action, &[Rank::Passive], press, player)) {
            return Owner::Ui;
        }
        if let Some(press) = press {
            self.scroll_by_key(press.input, player);
        }
        let owner = self.unclaimed(player);
        match owner {
            Owner::Game if actions.any(|action| action == Action::MENU) => self.notify(Notice::Menu, player),
            Owner::Ui if self.active(player).is_some() && actions.any(Action::is_essential) => {
                self.cue(CueKind::Blocked, player, None)
            }
            _ => {}
        }
        owner
    }

    /// Performs what the action bar or the game has asked for. What that asks for in turn waits for the next time.
    pub fn perform_requests(&mut self) {
        for (player, rebind) in std::mem::take(&mut self.actions.rebinds) {
            match rebind {
                Rebind::Start(action, on_conflict) => self.start_rebinding(player, action, on_conflict),
                Rebind::Cancel => self.cancel_rebinding(player),
            }
        }
        for (player, request) in std::mem::take(&mut self.actions.requests) {
            let (Perform::Tap(action) | Perform::Hold(action) | Perform::Release(action)) = request;
            if request != Perform::Release(action)
                && self.state(player).is_some()
                && (!self.is_suspended(player) || self.typed_in(player).is_some())
            {
                self.settle();
                match self.route_actions([action].into_iter(), None, player) {
                    Owner::Control(control) => self.tree.set_state(control, State::PRESSED, false),
                    Owner::Game => self.hold_for_game(player, action, true),
                    _ => {}
                }
            }
            if request != Perform::Hold(action) {
                self.hold_for_game(player, action, false);
            }
            match request {
                Perform::Tap(_) => {
                    self.release_holds(player, |hold| hold.action == action && hold.press.is_none())
                }
                Perform::Release(_) => {
                    _ = self.drop_holds(player, |hold| hold.action == action && hold.press.is_none())
                }
                Perform::Hold(_) => {}
            }
        }
    }

    pub fn repeat_held_action(&mut self, dt: Duration, player: PlayerId) {
        let pace = self.settings.repeat;
        let Some(repeat) = self.state_mut(player).and_then(|state| state.repeat.as_mut()) else { return };
        let Repeat { press, screen, action, .. } = *repeat;
        for _ in 0..repeat.repeater.advance(dt, pace) {
            self.settle();
            if self.state(player).is_some_and(|state| state.repeat.is_some()) {
                self.tree.origin.is_repeat = true;
                self.caused_by(press.cause(), |subsystem| {
                    subsystem.perform(action, screen, Some(press), player)
                });
                self.tree.origin.is_repeat = false;
            }
        }
    }

    /// Where key events start to bubble: the focused control, or with none the root of the screen's tree.
    pub(super) fn key_target(&self, screen: ScreenId, player: PlayerId) -> WidgetId {
        self.focused(player)
            .or_else(|| self.screen(screen).map(|it| it.content(&self.tree)))
            .unwrap_or(screen.0)
    }

    /// Performs an action on the active screen. `None` if nothing took it.
    fn perform(
        &mut self,
        action: Action,
        screen: ScreenId,
        press: Option<PressId>,
        player: PlayerId,
    ) -> Option<Owner> {
        let outer = self.tree.origin.action.replace(action);
        let owner = self.offer(action, screen, press, player);
        self.tree.origin.action = outer;
        owner
    }

    fn offer(
        &mut self,
        action: Action,
        screen: ScreenId,
        press: Option<PressId>,
        player: PlayerId,
    ) -> Option<Owner> {
        if self.steer_drag(action, player) {
            return Some(Owner::Ui);
        }
        let (navigation, is_logical) = (Navigation::of(action), self.screen(screen)?.is_logical());
        if is_logical && !action.is_essential() {
            return navigation.map(|_| Owner::Ui);
        }
        if navigation.is_some() {
            // There is one highlight, and the keys have it now.
            self.drop_hover(player);
        }
        if self.is_between_screens(player) && action != Action::CANCEL {
            // Only the selection moves, since a widget may answer a direction by changing its value.
            return match navigation {
                Some(to) if self.ask_to_navigate(screen, player, to) == Some(Reply::Take) => Some(Owner::Ui),
                Some(to) => self.select(screen, player, |mode, cx| mode.navigate(cx, to)).map(|_| Owner::Ui),
                None => (action == Action::CONFIRM).then_some(Owner::Ui),
            };
        }

        let focused = self.focused(player);
        // Closing or covering the screen counts as taking the press.
        let taken = |subsystem: &mut Self, reply| {
            let taken = reply == Some(Reply::Take) || subsystem.active_id(player) != Some(screen);
            match action {
                Action::CONFIRM if taken => subsystem.cue(CueKind::Confirmed, player, focused),
                Action::CANCEL if taken => subsystem.cue(CueKind::Cancelled, player, focused),
                _ => {}
            }
            taken
        };
        let taker = self.dispatch(self.key_target(screen, player), Event::Action(action), player);
        if taken(self, taker.map(|_| Reply::Take)) {
            return Some(Owner::Ui);
        }
        // A list may be about to bring in the rows that the action leads to.
        if navigation.is_some() {
            self.settle();
        }
        let reply = match action {
            Action::CONFIRM => self.hook(screen, player, |controller, cx| controller.confirm(cx)),
            Action::CANCEL => self.hook(screen, player, |controller, cx| controller.cancel(cx)),
            _ => navigation.and_then(|to| self.ask_to_navigate(screen, player, to)),
        };
        if taken(self, reply) || self.press_bound(action, &[Rank::Focused, Rank::Active], press, player) {
            return Some(Owner::Ui);
        }
        let reply = self.select(screen, player, |mode, cx| match action {
            _ if is_logical => Reply::Pass,
            Action::CONFIRM => mode.confirm(cx),
            Action::CANCEL => mode.cancel(cx),
            _ => navigation.map_or(Reply::Pass, |navigation| mode.navigate(cx, navigation)),
        });
        match action {
            _ if taken(self, reply) => Some(Owner::Ui),
            Action::CONFIRM => {
                let control = self.focused(player)?;
                self.tree.set_state(control, State::PRESSED, true);
                self.click(control, player);
                Some(Owner::Control(control))
            }
            Action::CANCEL if self.screen(screen)?.closes_on_cancel() => {
                self.cue(CueKind::Cancelled, player, focused);
                self.close(screen);
                Some(Owner::Ui)
            }
            _ => None,
        }
    }

    /// An audit's presses are kept from the controller, which could not take back what it did about them.
    fn ask_to_navigate(&mut self, screen: ScreenId, player: PlayerId, to: Navigation) -> Option<Reply> {
        if self.tree.origin.is_probe {
            return None;
        }
        self.hook(screen, player, |controller, cx| controller.navigate(cx, to))
    }

    pub(super) fn click(&mut self, control: WidgetId, player: PlayerId) {
        let requests = self.actions.requests.len();
        self.tree.origin.has_cue = false;
        self.send_click(control, player);
        // An action that it asks for brings its own cue.
        if self.actions.requests.len() == requests && !self.tree.origin.has_cue {
            self.cue(CueKind::Confirmed, player, Some(control));
        }
    }

    pub(super) fn send_click(&mut self, control: WidgetId, player: PlayerId) {
        if self.dispatch(control, Event::Click, player).is_none() {
            self.dispatch(control, Event::ChildClicked, player);
        }
    }
}
