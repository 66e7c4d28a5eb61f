//! Waiting for the press that an action is to be rebound to.

use std::{collections::BTreeMap, time::Duration};

use super::RoutingCx;
use crate::{
    input::{Action, Chord, CueKind, Input, Key, Modifiers, OnConflict, PlayerId, Rebinding},
    notice::Notice,
    screens::ScreenId,
};

struct PendingRebinding {
    action: Action,
    on_conflict: OnConflict,
    /// The screen that was active at the start.
    screen: Option<ScreenId>,
    time_left: Duration,
    /// A modifier that went down. It is bound itself if it comes up before another key joins it.
    modifier: Option<Input>,
}

/// The rebinding that each player is in the middle of.
#[derive(Default)]
pub(crate) struct Rebindings(BTreeMap<PlayerId, PendingRebinding>);

impl Rebindings {
    /// The action that a player's next press will be bound to.
    pub fn action(&self, player: PlayerId) -> Option<Action> {
        self.0.get(&player).map(|pending| pending.action)
    }

    pub(super) fn start(
        &mut self,
        cx: &mut RoutingCx,
        action: Action,
        on_conflict: OnConflict,
        player: PlayerId,
    ) {
        if !cx.players.has_joined(player) {
            return cx.notify(Notice::Rebound(action, Rebinding::Cancelled), player);
        }
        let screen = cx.screens.active_id(player);
        let time_left = cx.settings.rebind_timeout;
        self.0.insert(player, PendingRebinding { action, on_conflict, screen, time_left, modifier: None });
        cx.input.is_stale = true;
    }

    pub fn cancel(&mut self, cx: &mut RoutingCx, player: PlayerId) {
        self.end(cx, Rebinding::Cancelled, player);
    }

    /// Calls off the rebindings that were started on a screen.
    pub(super) fn cancel_on_screen(&mut self, cx: &mut RoutingCx, screen: ScreenId) {
        for player in cx.players.ids() {
            if self.0.get(&player).is_some_and(|pending| pending.screen == Some(screen)) {
                self.cancel(cx, player);
            }
        }
    }

    /// Says whether a rebinding took a press.
    pub(super) fn press(&mut self, cx: &mut RoutingCx, chord: Chord, player: PlayerId) -> bool {
        let Some(pending) = self.0.get_mut(&player) else { return false };
        let input = chord.input;
        // Caps Lock may be mapped to Ctrl, and the system says so only after its press.
        if !Modifiers::of(input).is_empty() || input == Key::CapsLock.into() {
            pending.modifier = Some(input);
        } else {
            self.bind(cx, if input.is_pad() { input.into() } else { chord }, player);
        }
        true
    }

    /// Binds a modifier key that has come up with no other key joining it.
    pub(super) fn release(&mut self, cx: &mut RoutingCx, input: Input, player: PlayerId) {
        if self.0.get(&player).is_some_and(|pending| pending.modifier == Some(input)) {
            self.bind(cx, input.into(), player);
        }
    }

    pub(super) fn advance(&mut self, cx: &mut RoutingCx, dt: Duration, player: PlayerId) {
        let Some(pending) = self.0.get_mut(&player) else { return };
        pending.time_left = pending.time_left.saturating_sub(dt);
        if pending.time_left.is_zero() {
            self.end(cx, Rebinding::TimedOut, player);
        }
    }

    fn bind(&mut self, cx: &mut RoutingCx, chord: Chord, player: PlayerId) {
        let (Some(pending), Some(bindings)) = (self.0.get(&player), cx.players.bindings_mut(player)) else {
            return;
        };
        let outcome = bindings.rebind(pending.action, chord, pending.on_conflict);
        let is_bound = matches!(outcome, Rebinding::Bound { .. });
        cx.cue(if is_bound { CueKind::ValueChanged } else { CueKind::Blocked }, player, None);
        self.end(cx, outcome, player);
    }

    fn end(&mut self, cx: &mut RoutingCx, outcome: Rebinding, player: PlayerId) {
        if let Some(pending) = self.0.remove(&player) {
            cx.input.is_stale = true;
            cx.notify(Notice::Rebound(pending.action, outcome), player);
        }
    }
}
