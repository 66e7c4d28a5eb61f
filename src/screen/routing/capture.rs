//! Waiting for the press that an action is to be rebound to.

use std::time::Duration;

use crate::{
    input::{Action, Chord, CueKind, Input, Key, Modifiers, OnConflict, PlayerId, Rebinding},
    screen::{Notice, ScreenId, Subsystem},
};

pub(crate) struct Capture {
    pub action: Action,
    on_conflict: OnConflict,
    /// The screen that was active at the start.
    screen: Option<ScreenId>,
    time_left: Duration,
    /// A modifier that went down. It is bound itself if it comes up before another key joins it.
    modifier: Option<Input>,
}

impl Subsystem {
    pub fn start_rebinding(&mut self, player: PlayerId, action: Action, on_conflict: OnConflict) {
        if self.state(player).is_none() {
            return self.notify(Notice::Rebound(action, Rebinding::Cancelled), player);
        }
        self.cancel_rebinding(player);
        self.release_player(player);
        let (screen, time_left) = (self.active_id(player), self.settings.rebind_timeout);
        self.join(player).capture = Some(Capture { action, on_conflict, screen, time_left, modifier: None });
        self.publisher.stale = true;
    }

    pub fn cancel_rebinding(&mut self, player: PlayerId) {
        self.end_capture(player, Rebinding::Cancelled);
    }

    pub fn cancel_rebinding_on(&mut self, screen: ScreenId) {
        for player in self.player_ids() {
            if self.capture(player).is_some_and(|capture| capture.screen == Some(screen)) {
                self.cancel_rebinding(player);
            }
        }
    }

    pub(super) fn capture(&mut self, player: PlayerId) -> Option<&mut Capture> {
        self.state_mut(player)?.capture.as_mut()
    }

    /// Says whether rebinding took the press.
    pub(super) fn capture_press(&mut self, chord: Chord, player: PlayerId) -> bool {
        let Some(capture) = self.capture(player) else { return false };
        match chord.input {
            // Caps Lock may be mapped to Ctrl, and the system says so only after its press.
            input if !Modifiers::of(input).is_empty() || input == Key::CapsLock.into() => {
                capture.modifier = Some(input)
            }
            input if input.is_pad() => self.bind_captured(input.into(), player),
            _ => self.bind_captured(chord, player),
        }
        true
    }

    pub(super) fn capture_release(&mut self, input: Input, player: PlayerId) {
        if self.capture(player).is_some_and(|capture| capture.modifier == Some(input)) {
            self.bind_captured(input.into(), player);
        }
    }

    pub fn advance_capture(&mut self, dt: Duration, player: PlayerId) {
        let Some(capture) = self.capture(player) else { return };
        capture.time_left = capture.time_left.saturating_sub(dt);
        if capture.time_left.is_zero() {
            self.end_capture(player, Rebinding::TimedOut);
        }
    }

    fn bind_captured(&mut self, chord: Chord, player: PlayerId) {
        let Some(&mut Capture { action, on_conflict, .. }) = self.capture(player) else { return };
        let outcome = self.join(player).bindings.rebind(action, chord, on_conflict);
        let is_bound = matches!(outcome, Rebinding::Bound { .. });
        self.cue(if is_bound { CueKind::ValueChanged } else { CueKind::Blocked }, player, None);
        self.end_capture(player, outcome);
    }

    fn end_capture(&mut self, player: PlayerId, outcome: Rebinding) {
        if let Some(capture) = self.state_mut(player).and_then(|state| state.capture.take()) {
            self.publisher.stale = true;
            self.notify(Notice::Rebound(capture.action, outcome), player);
        }
    }
}
