//! Pads' buttons, sticks and triggers.

use super::presses::{Device, Owner, PressId};
use crate::{
    input::{ButtonState, InputMethod, PadAxis, PadButton, PadId, PlayerId, Response},
    screen::{Notice, Subsystem},
};

impl Subsystem {
    pub(super) fn pad_button(&mut self, pad: PadId, button: PadButton, state: ButtonState) -> Response {
        let press = PressId { device: Device::Pad(pad), input: button.into() };
        // A pad past the limit.
        let Some(family) = self.devices.pad_mut(pad).map(|pad| pad.info.family) else {
            return Response::CONSUMED;
        };
        if state == ButtonState::Pressed {
            self.claim_pad(pad, button == PadButton::Start);
        }
        match (state, self.presses.owner(press), self.pad_player(pad)) {
            (ButtonState::Released, ..) => self.end_press(press),
            (_, Some(owner), _) if owner != Owner::Forgotten => owner.response(),
            (_, _, None) => {
                if !self.away && button.as_stick().is_none() {
                    self.notify(Notice::UnownedPad(pad, button), PlayerId::ONE);
                }
                self.begin_press(press, PlayerId::ONE, Owner::Ui)
            }
            (_, _, Some(player)) => {
                if !self.away {
                    self.note_method(player, InputMethod::Pad(family));
                }
                let owner = self.route_press(press, player);
                self.begin_press(press, player, owner)
            }
        }
    }

    pub(super) fn pad_axis(&mut self, id: PadId, axis: PadAxis, value: f32) -> Response {
        if axis.control().is_ok() && value.abs() >= self.settings.stick.on {
            self.claim_pad(id, false);
        }
        let (limits, player) = (self.settings.stick, self.pad_player(id));
        let is_capturing = player.is_some_and(|player| self.capture(player).is_some());
        let is_playing = player.is_some_and(|player| self.gameplay_allowed(player)) && !is_capturing;
        let was_scrolling = player.and_then(|player| self.stick_scroll(player)).is_some();
        let Some(pad) = self.devices.pad_mut(id) else { return Response::CONSUMED };
        let (family, changes) = (pad.info.family, pad.axes.set(axis, value, limits));
        let may_be_resting = is_capturing && !pad.axes.has_rested(axis);

        if let (Ok(stick), Some(player)) = (axis.control(), player) {
            self.stick_moved(id, stick, player);
            self.tree.fresh_input.has_press |= !was_scrolling && self.stick_scroll(player).is_some();
        }
        let mut consumed = !is_playing;
        for (button, state) in changes {
            match (state, player) {
                // While the game is played, the sticks are its own.
                (ButtonState::Pressed, Some(player)) if is_playing && button.as_stick().is_some() => {
                    self.note_method(player, InputMethod::Pad(family))
                }
                (ButtonState::Pressed, _) if may_be_resting => {}
                _ => consumed |= self.pad_button(id, button, state).consumed && button.as_stick().is_none(),
            }
        }
        if let Err(trigger) = axis.control() {
            let owner = self.presses.owner(PressId { device: Device::Pad(id), input: trigger.into() });
            consumed |= owner.is_some_and(|owner| owner != Owner::Game);
        }

        let Some(tilted) = self.devices.pad_mut(id).map(|pad| &mut pad.axes.tilted_for_game) else {
            return Response::CONSUMED;
        };
        let was_tilted = tilted.contains(&axis);
        tilted.retain(|known| *known != axis);
        match (consumed, player) {
            (false, _) if value != 0.0 => tilted.push(axis),
            (true, Some(player)) if was_tilted => self.notify(Notice::CenterAxis(axis), player),
            _ => {}
        }
        Response { consumed }
    }

    /// Tells the game that the axes of some pads are at rest, as far as it is concerned.
    pub(super) fn center_axes(&mut self, chosen: impl Fn(&Self, PadId) -> bool) {
        for index in 0..self.devices.pads.len() {
            let id = self.devices.pads[index].id;
            let Some(player) = self.pad_player(id).filter(|_| chosen(self, id)) else { continue };
            for axis in std::mem::take(&mut self.devices.pads[index].axes.tilted_for_game) {
                self.notify(Notice::CenterAxis(axis), player);
            }
        }
    }
}
