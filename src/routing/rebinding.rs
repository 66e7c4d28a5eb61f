//! Waiting for the press that an action is to be rebound to.

use std::{collections::BTreeMap, time::Duration};

use super::{Command, RoutingCx};
use crate::{
    input::{
        Action, BindingSlot, Bindings, Chord, CueKind, Input, Key, Modifiers, OnConflict, PlayerId, Rebinding,
    },
    notice::Notice,
    screens::ScreenId,
};

/// What a new chord is for.
#[derive(Clone, Copy)]
pub(crate) struct RebindTarget {
    pub action: Action,
    /// With none, it is the first of whichever device the press comes from.
    pub slot: Option<BindingSlot>,
}

impl RebindTarget {
    pub fn bind(self, bindings: &mut Bindings, chord: Chord, on_conflict: OnConflict) -> Rebinding {
        match self.slot {
            Some(slot) => bindings.rebind_slot(self.action, slot, chord, on_conflict),
            None => bindings.rebind(self.action, chord, on_conflict),
        }
    }

    /// The action whose key and button end the waiting with no change.
    pub fn way_out(self, on_pad: bool) -> Option<Action> {
        let is_other_device = self.slot.is_some_and(|slot| slot.suits(Key::Escape.into()) == on_pad);
        match self.action {
            _ if is_other_device => Some(Action::CANCEL),
            Action::CONFIRM if on_pad => None,
            action if action.is_gameplay() => Some(Action::MENU),
            _ => Some(Action::CANCEL),
        }
    }
}

/// A chord that a player has pressed and another action has. They are to be asked what to do.
#[derive(Clone, Copy)]
pub(crate) struct Conflict {
    pub player: PlayerId,
    pub target: RebindTarget,
    pub chord: Chord,
    pub rival: Action,
}

struct PendingRebinding {
    target: RebindTarget,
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
        self.target(player).map(|target| target.action)
    }

    pub fn target(&self, player: PlayerId) -> Option<RebindTarget> {
        self.0.get(&player).map(|pending| pending.target)
    }

    pub(super) fn start(
        &mut self,
        cx: &mut RoutingCx,
        target: RebindTarget,
        on_conflict: OnConflict,
        player: PlayerId,
    ) {
        if !cx.players.has_joined(player) {
            return cx.notify(Notice::Rebound(target.action, Rebinding::Cancelled), player);
        }
        let screen = cx.screens.active_id(player);
        let time_left = cx.settings.rebind_timeout;
        self.0.insert(player, PendingRebinding { target, on_conflict, screen, time_left, modifier: None });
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
        if pending.target.slot.is_some_and(|slot| !slot.suits(chord)) {
            let cancels =
                |bindings: &Bindings| bindings.actions(chord).any(|action| action == Action::CANCEL);
            if matches!(input, Input::Mouse(_)) || cx.players.bindings(player).is_some_and(cancels) {
                self.cancel(cx, player);
            }
            return true;
        }
        // Caps Lock may be mapped to Ctrl, and the system says so only after its press.
        if !(Modifiers::of(input) | Modifiers::of_pad(input)).is_empty() || input == Key::CapsLock.into() {
            pending.modifier = Some(input);
        } else if input.is_pad() {
            self.bind(cx, Chord::new(chord.modifiers - chord.modifiers.keys(), input), player);
        } else {
            self.bind(cx, chord, player);
        }
        true
    }

    /// Binds a modifier that has come up with no other key or button joining it.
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
        let PendingRebinding { target, on_conflict, .. } = *pending;
        let outcome = target.bind(bindings, chord, on_conflict);
        if let (OnConflict::Ask, Rebinding::Refused { conflict: rival, .. }) = (on_conflict, outcome)
            && matches!(target.bind(&mut bindings.clone(), chord, OnConflict::Swap), Rebinding::Bound { .. })
        {
            self.0.remove(&player);
            cx.input.is_stale = true;
            return cx.commands.push(Command::AskAbout(Conflict { player, target, chord, rival }));
        }
        let is_bound = matches!(outcome, Rebinding::Bound { .. });
        cx.cue(if is_bound { CueKind::ValueChanged } else { CueKind::Blocked }, player, None);
        self.end(cx, outcome, player);
    }

    fn end(&mut self, cx: &mut RoutingCx, outcome: Rebinding, player: PlayerId) {
        if let Some(pending) = self.0.remove(&player) {
            cx.input.is_stale = true;
            cx.notify(Notice::Rebound(pending.target.action, outcome), player);
        }
    }
}
