//! Pads: their coming and going, and their buttons, sticks and triggers.

use super::{
    InputRouter, Outcome, Owner, PressId, RoutingCx, RoutingView, keys::FreshPress, presses::Device,
    release::lend_devices, stick_pointer,
};
use crate::{
    input::{
        Action, ButtonState, Input, InputMethod, PadAxis, PadButton, PadId, PadInfo, PlayerId, Response,
        Stick,
    },
    notice::Notice,
};

/// A move of a stick or trigger that the host has not had an answer to.
pub(crate) struct AxisMove {
    pad: PadId,
    axis: PadAxis,
    value: f32,
    player: Option<PlayerId>,
    /// Whether the UI has it, whoever takes a press that it has made.
    is_consumed: bool,
}

/// Tells the game that the axes of some pads are at rest, as far as it is concerned.
pub(super) fn center_axes(cx: &mut RoutingCx, is_chosen: impl Fn(PadId, PlayerId) -> bool) {
    for index in 0..cx.players.pads().len() {
        let pad = cx.players.pads()[index].id;
        if let Some(player) = cx.players.pad_player(pad)
            && is_chosen(pad, player)
            && let Some(axes) = cx.players.pad_axes_mut(pad)
        {
            for axis in std::mem::take(&mut axes.tilted_for_game) {
                cx.notify(Notice::CenterAxis(axis), player);
            }
        }
    }
}

/// Whose a pad is.
impl InputRouter {
    pub(super) fn connect_pad(&mut self, cx: &mut RoutingCx, pad: PadId, info: PadInfo) {
        if let Some(player) = cx.players.connect_pad(pad, info, &cx.tree.diagnostics) {
            self.give_pad(cx, pad, player);
        }
    }

    pub(super) fn disconnect_pad(&mut self, cx: &mut RoutingCx, pad: PadId) {
        self.release_pad(cx, pad);
        self.presses.drop_device(Device::Pad(pad));
        if let Some(player) = cx.players.disconnect_pad(pad) {
            // Nobody else could close their keyboard, and a shared screen under it would wait for good.
            if cx.view().screen_under_keyboard(player).is_some() {
                self.typing.end(cx, player);
            }
            cx.notify(Notice::PadLost(pad), player);
        }
    }

    /// Makes a pad a player's, if it is connected.
    pub fn give_pad(&mut self, cx: &mut RoutingCx, pad: PadId, player: PlayerId) {
        if cx.players.pad(pad).is_some_and(|known| known.owner != Some(player)) {
            self.release_pad(cx, pad);
            if cx.players.assign_pad(pad, player) {
                cx.notify(Notice::PadReturned(pad), player);
            }
        }
    }

    /// Makes a pad nobody's.
    pub fn free_pad(&mut self, cx: &mut RoutingCx, pad: PadId) {
        self.release_pad(cx, pad);
        cx.players.free_pad(pad);
    }

    /// Lets go of what the spare pads hold, for when they stop acting for a lone player.
    pub fn release_spare_pads(&mut self, cx: &mut RoutingCx) {
        let spare: Vec<_> =
            cx.players.pads().iter().filter(|pad| pad.owner.is_none()).map(|pad| pad.id).collect();
        for pad in spare {
            self.release_pad(cx, pad);
        }
    }

    fn release_pad(&mut self, cx: &mut RoutingCx, pad: PadId) {
        self.release_device(cx, Device::Pad(pad), |_| true);
    }

    /// Connects a pad that is used before the host has told of it.
    fn connect_if_unknown(&mut self, cx: &mut RoutingCx, pad: PadId) {
        if cx.players.pad(pad).is_none() {
            self.connect_pad(cx, pad, PadInfo::default());
        }
    }

    /// Finds a player for a free pad that has just been used, if pads may drop in.
    fn claim_pad(&mut self, cx: &mut RoutingCx, pad: PadId, asks_to_join: bool) {
        if let Some(player) = cx.players.drop_in_player(pad, asks_to_join) {
            self.give_pad(cx, pad, player);
            lend_devices(cx);
        }
    }
}

/// Buttons and axes.
impl InputRouter {
    pub(super) fn pad_button(
        &mut self,
        cx: &mut RoutingCx,
        pad: PadId,
        button: PadButton,
        state: ButtonState,
    ) -> Outcome<'static> {
        self.connect_if_unknown(cx, pad);
        // A pad past the limit stays unknown.
        let Some(family) = cx.players.pad(pad).map(|pad| pad.info.family) else {
            return Response::CONSUMED.into();
        };
        let id = PressId { device: Device::Pad(pad), input: button.into() };
        if state == ButtonState::Released {
            return self.end_press(cx, id).into();
        }
        self.claim_pad(cx, pad, button == PadButton::Start);
        if let Some(owner) = self.presses.owner(id).filter(|owner| *owner != Owner::Forgotten) {
            return owner.into();
        }
        let Some(player) = cx.players.pad_player(pad) else {
            if !cx.players.is_away() && button.as_stick().is_none() {
                cx.notify(Notice::UnownedPad(pad, button), PlayerId::ONE);
            }
            return self.begin_press(cx, FreshPress::new(id, PlayerId::ONE), Owner::Ui).into();
        };
        if !cx.players.is_away() {
            cx.players.set_method(player, InputMethod::Pad(family));
        }
        let press = FreshPress::new(id, player);
        let owner = if stick_pointer::press_button(self, cx, id, player) {
            Some(Owner::Ui)
        } else {
            self.find_owner(cx, press)
        };
        self.begin_or_offer(cx, press, owner)
    }

    pub(super) fn pad_axis(
        &mut self,
        cx: &mut RoutingCx,
        pad: PadId,
        axis: PadAxis,
        value: f32,
    ) -> Outcome<'static> {
        self.connect_if_unknown(cx, pad);
        let limits = cx.settings.stick;
        if axis.control().is_ok() && value.abs() >= limits.on {
            self.claim_pad(cx, pad, false);
        }
        let Some(family) = cx.players.pad(pad).map(|pad| pad.info.family) else {
            return Response::CONSUMED.into();
        };
        let player = cx.players.pad_player(pad);
        let is_rebinding = player.is_some_and(|player| self.rebindings.action(player).is_some());
        let is_playing = !is_rebinding && player.is_some_and(|player| cx.view().gameplay_allowed(player));
        let was_scrolling = player.is_some_and(|player| self.is_stick_scrolling(cx.view(), player));

        let Some(axes) = cx.players.pad_axes_mut(pad) else { return Response::CONSUMED.into() };
        let buttons = axes.set(axis, value, limits);
        let may_be_resting = is_rebinding && !axes.has_rested(axis);
        let points = axis.control() == Ok(Stick::Left)
            && !cx.players.is_away()
            && player.is_some_and(|player| stick_pointer::steer(self, cx, pad, player));
        if let Ok(stick) = axis.control()
            && !points
            && let Some(player) = player
            && self.sticks_are_heard(cx.view(), player)
        {
            self.sticks.moved(cx, pad, stick, player);
            cx.input.fresh.has_press |= !was_scrolling && self.is_stick_scrolling(cx.view(), player);
        }

        let mut is_consumed = !is_playing;
        for (button, state) in buttons {
            let is_stick = button.as_stick().is_some();
            match (state, player) {
                // While the game is played, the sticks are its own.
                (ButtonState::Pressed, Some(player)) if is_playing && is_stick => {
                    cx.players.set_method(player, InputMethod::Pad(family));
                }
                (ButtonState::Pressed, _) if may_be_resting || points => {}
                _ => {
                    if let Outcome::Known(response) = self.pad_button(cx, pad, button, state) {
                        is_consumed |= response.consumed && !is_stick;
                    }
                }
            }
        }
        Outcome::Axis(AxisMove { pad, axis, value, player, is_consumed })
    }

    /// Decides whether the game gets a move, now that any press which it has made has an owner.
    pub(super) fn finish_axis(&mut self, cx: &mut RoutingCx, moved: AxisMove) -> Response {
        let AxisMove { pad, axis, value, player, is_consumed: mut consumed } = moved;
        if let Err(trigger) = axis.control() {
            let owner = self.presses.owner(PressId { device: Device::Pad(pad), input: trigger.into() });
            consumed |= owner.is_some_and(|owner| owner != Owner::Game);
        }
        let Some(axes) = cx.players.pad_axes_mut(pad) else { return Response::CONSUMED };
        let was_tilted = axes.tilted_for_game.contains(&axis);
        axes.tilted_for_game.retain(|known| *known != axis);
        if !consumed && value != 0.0 {
            axes.tilted_for_game.push(axis);
        } else if consumed
            && was_tilted
            && let Some(player) = player
        {
            cx.notify(Notice::CenterAxis(axis), player);
        }
        Response { consumed }
    }

    /// Whether a player's active screen gets their sticks, and the keys that scroll.
    pub(super) fn sticks_are_heard(&self, view: RoutingView, player: PlayerId) -> bool {
        view.screens.active(player).is_some()
            && !view.is_held_back(player)
            && self.rebindings.action(player).is_none()
    }

    pub(super) fn is_stick_scrolling(&self, view: RoutingView, player: PlayerId) -> bool {
        self.sticks.scrolling(view, player).is_some() && self.sticks_are_heard(view, player)
    }

    /// Scrolls for Page up or Page down, when nothing else has taken that action. Says whether there was anything to scroll.
    pub fn turn_page(&self, cx: &mut RoutingCx, action: Action, player: PlayerId) -> bool {
        self.sticks_are_heard(cx.view(), player) && super::sticks::turn_page(cx, action, player)
    }

    /// Scrolls for Page Up, Page Down, Home or End, when nothing else has taken that key.
    pub fn scroll_by_key(&self, cx: &mut RoutingCx, input: Input, player: PlayerId) {
        if self.sticks_are_heard(cx.view(), player) {
            super::sticks::scroll_by_key(cx, input, player);
        }
    }
}
