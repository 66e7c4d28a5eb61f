//! What a key or button does: to the focused widget, the active screen and its selection.

use std::time::Duration;

use super::{Navigation, Notice, ScreenId, Subsystem, presses::Owner};
use crate::{
    input::{Action, ButtonState, Chord, Input, PlayerId, Repeater},
    style::State,
    tree::{Event, Reply, WidgetId},
};

/// A held direction. A newer one replaces it for good.
pub(super) struct Repeat {
    pub input: Input,
    pub screen: ScreenId,
    action: Action,
    repeater: Repeater,
}

impl Subsystem {
    /// Offers a fresh press to all who may want it, and returns its owner.
    pub(super) fn route_press(&mut self, input: Input, player: PlayerId) -> Owner {
        let actions = self.bindings.actions(Chord { modifiers: self.presses.modifiers(), input });
        if let Some(screen) = self.active_id(player) {
            let raw = Event::Input(input, ButtonState::Pressed);
            if let Some(listener) = self.dispatch(self.key_target(screen, player), raw, player) {
                return Owner::Listener(listener);
            }
            for &action in &actions {
                let Some(owner) = self.perform(action, screen, player) else { continue };
                if action.repeats() && self.active_id(player) == Some(screen) {
                    let repeat = Repeat { input, screen, action, repeater: Repeater::default() };
                    self.player_state(player).repeat = Some(repeat);
                }
                return owner;
            }
        }
        let owner = self.unclaimed(player);
        if owner == Owner::Game && actions.contains(&Action::MENU) {
            self.messages.notify(Notice::Menu, player, None);
        }
        owner
    }

    pub(super) fn repeat_held_actions(&mut self, dt: Duration) {
        for index in 0..self.players.len() {
            let player = self.players[index].id;
            let Some(repeat) = &mut self.players[index].repeat else { continue };
            let (action, screen) = (repeat.action, repeat.screen);
            for _ in 0..repeat.repeater.advance(dt, self.key_repeat) {
                self.settle();
                if self.active_id(player) == Some(screen) {
                    self.perform(action, screen, player);
                }
            }
        }
    }

    /// Where key events start to bubble: the focused control, or with none the root of the screen's tree.
    fn key_target(&self, screen: ScreenId, player: PlayerId) -> WidgetId {
        self.focused(player).or_else(|| self.screen(screen).map(|it| it.content)).unwrap_or(screen.0)
    }

    /// Performs an action on the active screen. `None` if nothing took it.
    fn perform(&mut self, action: Action, screen: ScreenId, player: PlayerId) -> Option<Owner> {
        let navigation = Navigation::of(action);
        if navigation.is_some() {
            // There is one highlight, and the keys have it now.
            self.hover(None);
        }
        // Closing or covering the screen counts as taking the press.
        let taken = |subsystem: &Self, reply| {
            reply == Some(Reply::Take) || subsystem.active_id(player) != Some(screen)
        };

        let reply = self
            .dispatch(self.key_target(screen, player), Event::Action(action), player)
            .map(|_| Reply::Take);
        if taken(self, reply) {
            return Some(Owner::Ui);
        }
        let reply = match action {
            Action::CONFIRM => self.hook(screen, player, |controller, cx| controller.confirm(cx)),
            Action::CANCEL => self.hook(screen, player, |controller, cx| controller.cancel(cx)),
            _ => None,
        };
        if taken(self, reply) {
            return Some(Owner::Ui);
        }
        let reply = self.select(screen, player, |mode, cx| match action {
            Action::CONFIRM => mode.confirm(cx),
            Action::CANCEL => mode.cancel(cx),
            _ => navigation.map_or(Reply::Pass, |navigation| mode.navigate(cx, navigation)),
        });
        match action {
            _ if taken(self, reply) => Some(Owner::Ui),
            Action::CONFIRM => {
                let control = self.focused(player)?;
                self.tree.set_state(control, State::PRESSED, true);
                self.dispatch(control, Event::Click, player);
                Some(Owner::Control(control))
            }
            Action::CANCEL if self.screen(screen)?.config.closes_on_cancel => {
                self.close(screen);
                Some(Owner::Ui)
            }
            _ => None,
        }
    }
}
