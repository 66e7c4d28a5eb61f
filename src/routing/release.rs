//! Ending what is held before its release comes: when a screen closes, a device changes hands, or input goes elsewhere.

use super::{
    InputRouter, Owner, RebindTarget, RoutingCx, RoutingView,
    pads::center_axes,
    presses::{Device, Press},
    stick_pointer,
};
use crate::{
    input::{ButtonState, Input, Key, OnConflict, PlayerId},
    notice::Notice,
    screens::{ScreenId, Sharing},
    style::State,
    tree::{Event, WidgetId},
};

/// Tells the widget that owns a press that it has ended.
pub(super) fn let_go_of_widget(cx: &mut RoutingCx, press: &Press) {
    match press.owner {
        Owner::Control(control) => cx.tree.set_state(control, State::PRESSED, false),
        Owner::Listener(widget) => {
            cx.dispatch(widget, Event::Input(press.id.input, ButtonState::Released), press.player);
        }
        Owner::Game | Owner::Ui | Owner::Forgotten => {}
    }
}

/// Keeps a shared screen whose driver has lost their pad from locking everyone out.
pub(super) fn lend_devices(cx: &mut RoutingCx) {
    let ids = cx.players.ids();
    let is_stuck = |&player: &PlayerId| {
        cx.players.waits_for_pad(player)
            && cx.screens.active(player).is_some_and(|screen| {
                screen.config.sharing == Sharing::Driver && !screen.config.allows_gameplay()
            })
    };
    let borrower = if ids.len() > 1 { ids.into_iter().find(is_stuck) } else { None };
    cx.players.lend_devices_to(borrower);
}

impl InputRouter {
    /// Takes presses from their owners, who are told. Their releases will be consumed.
    fn revoke(&mut self, cx: &mut RoutingCx, is_chosen: impl Fn(RoutingView, &Press) -> bool) {
        while let Some(press) = self.presses.revoke(|press| is_chosen(cx.view(), press)) {
            match press.owner {
                Owner::Game => cx.notify(Notice::LetGo(press.id.input), press.player),
                _ => let_go_of_widget(cx, &press),
            }
        }
    }

    /// Ends the presses, tilts and hovers that some widgets hold for some players.
    fn release_widgets(
        &mut self,
        cx: &mut RoutingCx,
        is_chosen: impl Fn(RoutingView, WidgetId, PlayerId) -> bool,
    ) {
        self.revoke(cx, |view, press| match press.owner {
            Owner::Control(widget) | Owner::Listener(widget) => is_chosen(view, widget, press.player),
            _ => false,
        });
        self.sticks.center(cx, |view, listener| is_chosen(view, listener.widget, listener.player));
        for pointer in 0..self.pointers.all.len() {
            self.release_pointer(cx, pointer, &is_chosen);
        }
    }

    /// Ends what widgets hold that have been removed, hidden, disabled or blocked.
    pub fn release_unusable_widgets(&mut self, cx: &mut RoutingCx) {
        let showing_tooltips = self.pointers.disabled_under_resting_pointers();
        self.release_widgets(cx, |view, widget, player| {
            let is_alive = view.tree.is_usable(widget)
                || (showing_tooltips.contains(&widget) && view.tree.is_shown(widget));
            !is_alive || view.screen_taking_input(widget, player).is_none()
        });
    }

    /// Ends what some players hold on a screen that is closing or being covered, so that no press acts on two screens.
    pub fn release_screen(
        &mut self,
        cx: &mut RoutingCx,
        screen: ScreenId,
        is_chosen: impl Fn(PlayerId) -> bool,
    ) {
        self.end_repeats(cx, |player, repeat| is_chosen(player) && repeat.screen == screen);
        self.release_widgets(cx, |view, widget, player| {
            is_chosen(player) && view.screens.id_around(view.tree, widget) == Some(screen)
        });
    }

    /// Ends all typing, presses and rebinding on a screen that has closed.
    pub fn leave_screen(&mut self, cx: &mut RoutingCx, screen: ScreenId) {
        self.typing.end_on_screen(cx, screen);
        self.release_screen(cx, screen, |_| true);
        self.rebindings.cancel_on_screen(cx, screen);
    }

    /// Ends all that a player holds in the UI, with no click.
    pub fn release_player(&mut self, cx: &mut RoutingCx, player: PlayerId) {
        self.end_repeats(cx, |holder, _| holder == player);
        self.bindings.drop_holds(cx, player, |_| true);
        self.release_widgets(cx, |_, _, holder| holder == player);
    }

    /// Tells the game to let go of all that it holds for a player.
    fn take_from_game(&mut self, cx: &mut RoutingCx, player: PlayerId) {
        self.revoke(cx, |_, press| press.player == player && press.owner == Owner::Game);
        self.take_fingers_from_game(cx, player);
        self.gameplay.release_performed(player);
        center_axes(cx, |_, acts_for| acts_for == player);
    }

    /// Ends all that a player holds or waits for, in the UI and in the game.
    pub fn release_everything(&mut self, cx: &mut RoutingCx, player: PlayerId) {
        self.rebindings.cancel(cx, player);
        self.release_player(cx, player);
        stick_pointer::remove(self, cx, player);
        self.take_from_game(cx, player);
    }

    /// Ends what some of a device's inputs hold, for when it is lost or changes hands.
    pub(super) fn release_device(
        &mut self,
        cx: &mut RoutingCx,
        device: Device,
        is_chosen: impl Fn(Input) -> bool,
    ) {
        let is_released = |press: &Press| press.id.device == device && is_chosen(press.id.input);
        let released: Vec<_> = self.presses.iter().filter(|press| is_released(press)).cloned().collect();
        for press in released {
            self.end_repeats(cx, |_, repeat| repeat.press == press.id);
            self.bindings.drop_holds(cx, press.player, |hold| hold.press == Some(press.id));
        }
        self.revoke(cx, |_, press| is_released(press));
        center_axes(cx, |pad, _| device == Device::Pad(pad));
        self.sticks.center(cx, |_, listener| device == Device::Pad(listener.pad));
    }

    /// Notes whether input is elsewhere. If it is, the releases will go there too, so everything is let go now.
    pub(super) fn set_away(&mut self, cx: &mut RoutingCx, is_away: bool) {
        cx.players.set_away(is_away);
        if is_away {
            for player in cx.players.ids() {
                self.release_everything(cx, player);
            }
            self.presses.forget_all();
        }
    }

    /// Brings what is held in line with the screens that are active now.
    pub fn apply_policy(&mut self, cx: &mut RoutingCx) {
        for player in cx.players.ids() {
            if cx.screens.blocks_gameplay(player) {
                self.take_from_game(cx, player);
            }
        }
        lend_devices(cx);
        self.release_unusable_widgets(cx);
    }

    /// Ends an event or an update: lends devices where they are needed, and reports the game's actions.
    /// `action_drains` is how often the game has drained those.
    pub fn conclude(&mut self, cx: &mut RoutingCx, action_drains: u64) {
        lend_devices(cx);
        self.gameplay.report(cx, &self.presses, action_drains);
    }

    /// Lets go of all that a player holds, and waits for the press that an action is to be bound to.
    pub fn start_rebinding(
        &mut self,
        cx: &mut RoutingCx,
        target: RebindTarget,
        on_conflict: OnConflict,
        player: PlayerId,
    ) {
        self.rebindings.cancel(cx, player);
        self.release_player(cx, player);
        self.rebindings.start(cx, target, on_conflict, player);
    }

    /// Makes one key a player's.
    pub fn give_key(&mut self, cx: &mut RoutingCx, key: Key, player: PlayerId) {
        self.release_device(cx, Device::KeyboardMouse, |input| input == key.into());
        cx.players.assign_key(key, player);
    }

    /// Makes the mouse a player's, and all keys that nobody has taken singly.
    pub fn give_keyboard_mouse(&mut self, cx: &mut RoutingCx, player: PlayerId) {
        if !cx.players.owns_keyboard_mouse(player) {
            self.release_device(cx, Device::KeyboardMouse, |_| true);
            self.release_pointer(cx, super::pointer::MOUSE, &|_, _, _| true);
            cx.players.assign_keyboard_mouse(player);
        }
    }
}
