//! The action bindings of all widgets: which are live, firing them, and holding them.

use super::presses::PressId;
use crate::{
    input::{Action, ActionHint, Cause, Chord, CueKind, Perform, PlayerId, Rebind},
    screen::Subsystem,
    tree::{ActionBinding, Lifetime, Tree, Trigger, WidgetId},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BoundId(u64);

struct Bound {
    id: BoundId,
    widget: WidgetId,
    binding: ActionBinding,
}

#[derive(Default)]
pub(crate) struct BoundActions {
    /// Oldest first.
    all: Vec<Bound>,
    added: u64,
    /// They wait for the present dispatch to end.
    pub requests: Vec<(PlayerId, Perform)>,
    pub rebinds: Vec<(PlayerId, Rebind)>,
}

impl BoundActions {
    pub fn add(&mut self, widget: WidgetId, binding: ActionBinding) {
        self.added += 1;
        self.all.push(Bound { id: BoundId(self.added), widget, binding });
    }

    /// Adds a binding, or changes the widget's one with the same trigger, lifetime and need to be held. A hold goes on.
    pub fn replace(&mut self, widget: WidgetId, binding: ActionBinding) {
        let kind = |binding: &ActionBinding| (binding.trigger, binding.lifetime, binding.hold.is_some());
        match self
            .all
            .iter_mut()
            .rfind(|bound| bound.widget == widget && kind(&bound.binding) == kind(&binding))
        {
            Some(bound) => bound.binding = binding,
            None => self.add(widget, binding),
        }
    }

    pub fn remove(&mut self, widget: WidgetId, action: Action) {
        self.all.retain(|bound| (bound.widget, bound.binding.trigger) != (widget, Trigger::Action(action)));
    }

    pub fn remove_all(&mut self, widget: WidgetId) {
        self.all.retain(|bound| bound.widget != widget);
    }

    pub fn prune(&mut self, tree: &Tree) {
        self.all.retain(|bound| tree.nodes.contains_key(bound.widget));
    }
}

/// Why a binding is live, in the order in which they get a press.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Persistent,
    Focused,
    Active,
    Passive,
}

/// A binding that is being held.
pub(crate) struct Hold {
    pub action: Action,
    /// `None` if a pointer holds it, through the action bar.
    pub press: Option<PressId>,
    bound: BoundId,
    cause: Cause,
    elapsed: f32,
    seconds: f32,
}

impl Hold {
    pub fn progress(&self) -> f32 {
        (self.elapsed / self.seconds).min(1.0)
    }
}

impl Subsystem {
    fn rank(&self, bound: &Bound, player: PlayerId) -> Option<Rank> {
        let screen =
            self.screen_around(bound.widget).filter(|screen| screen.concerns(player) && !screen.closing)?;
        let is_essential = matches!(bound.binding.trigger, Trigger::Action(action) if action.is_essential());
        let rank = match bound.binding.lifetime {
            Lifetime::Always => Rank::Persistent,
            _ if !self.takes_input(screen, player) || (screen.is_logical() && !is_essential) => return None,
            Lifetime::WhileFocused if self.tree.is_within(self.focused(player)?, bound.widget) => {
                Rank::Focused
            }
            Lifetime::WhileFocused => return None,
            Lifetime::WhileActive if screen.config.is_interactive() => Rank::Active,
            Lifetime::WhileActive => Rank::Passive,
        };
        self.tree.is_usable(bound.widget).then_some(rank)
    }

    /// The live binding that gets a press: of the first rank, one that is held, and then the newest.
    fn find_bound(
        &self,
        player: PlayerId,
        chosen: impl Fn(&ActionBinding) -> bool,
        ranks: &[Rank],
    ) -> Option<&Bound> {
        let acting = self.actions.all.iter().rev().filter(|bound| {
            let is_control = || self.tree.nodes.get(bound.widget).is_some_and(|node| node.is_control());
            chosen(&bound.binding) && (bound.binding.message.is_some() || is_control())
        });
        let live = acting
            .filter_map(|bound| Some((self.rank(bound, player).filter(|it| ranks.contains(it))?, bound)));
        live.min_by_key(|(rank, bound)| (*rank, bound.binding.hold.is_none())).map(|(_, bound)| bound)
    }

    /// Whether a screen has a live binding that sends a message, other than for turning tabs.
    pub(super) fn binds_anything(&self, screen: crate::screen::ScreenId, player: PlayerId) -> bool {
        let turns_tabs = |it: &Bound| {
            matches!(it.binding.trigger, Trigger::Action(Action::NEXT_TAB | Action::PREVIOUS_TAB))
        };
        let mut sending =
            self.actions.all.iter().filter(|it| it.binding.message.is_some() && !turns_tabs(it));
        sending.any(|it| self.screen_of(it.widget) == Some(screen) && self.rank(it, player).is_some())
    }

    /// Fires a binding of this action, or starts to hold it. Says whether there was one.
    pub(super) fn press_bound(
        &mut self,
        action: Action,
        ranks: &[Rank],
        press: Option<PressId>,
        player: PlayerId,
    ) -> bool {
        let Some(bound) = self.find_bound(player, |it| it.trigger == Trigger::Action(action), ranks) else {
            return false;
        };
        let (bound, hold, cause) = (bound.id, bound.binding.hold, self.tree.origin.cause);
        match (hold, self.state_mut(player)) {
            (Some(seconds), Some(state)) if state.holds.iter().all(|held| held.action != action) => {
                state.holds.push(Hold { action, press, bound, cause, elapsed: 0.0, seconds });
                self.publisher.stale = true;
            }
            (Some(_), _) => {}
            (None, _) => self.fire(bound, player),
        }
        true
    }

    pub(super) fn press_fixed(&mut self, pressed: Chord, player: PlayerId) -> bool {
        let fits = |binding: &ActionBinding| matches!(binding.trigger, Trigger::Fixed(chord) if chord.accepts(pressed));
        let ranks = [Rank::Persistent, Rank::Focused];
        self.find_bound(player, fits, &ranks).map(|bound| bound.id).map(|id| self.fire(id, player)).is_some()
    }

    fn bound(&self, id: BoundId) -> Option<&Bound> {
        self.actions
            .all
            .binary_search_by_key(&id, |bound| bound.id)
            .ok()
            .map(|index| &self.actions.all[index])
    }

    fn fire(&mut self, id: BoundId, player: PlayerId) {
        let Some(Bound { widget, binding, .. }) = self.bound(id) else { return };
        let (widget, trigger) = (*widget, binding.trigger);
        let (value, screen) =
            (binding.message.as_ref().and_then(|message| message.make(())), self.screen_of(widget));
        match trigger {
            Trigger::Action(Action::CANCEL) => self.cue(CueKind::Cancelled, player, Some(widget)),
            Trigger::Action(_) => self.cue(CueKind::Confirmed, player, Some(widget)),
            Trigger::Fixed(_) => {}
        }
        match value.zip(screen) {
            Some((value, screen)) => {
                self.tree.outbox.push(value.sent_by(player, Some(widget)));
                self.deliver_messages(screen);
            }
            None => self.send_click(widget, player),
        }
    }

    /// Ends holds with nothing coming of them.
    pub fn drop_holds(&mut self, player: PlayerId, chosen: impl Fn(&Hold) -> bool) -> Vec<Hold> {
        let Some(state) = self.state_mut(player) else { return Vec::new() };
        let dropped: Vec<_> = state.holds.extract_if(.., |hold| chosen(hold)).collect();
        self.publisher.stale |= !dropped.is_empty();
        dropped
    }

    /// Ends holds that the player let go of too soon, which makes them presses.
    pub(super) fn release_holds(&mut self, player: PlayerId, chosen: impl Fn(&Hold) -> bool) {
        for hold in self.drop_holds(player, chosen) {
            let rank = self.bound(hold.bound).and_then(|bound| self.rank(bound, player));
            let ranks = [Rank::Persistent, Rank::Focused, Rank::Active, Rank::Passive];
            let is_press =
                |it: &ActionBinding| it.trigger == Trigger::Action(hold.action) && it.hold.is_none();
            if let Some(bound) = rank.and_then(|_| self.find_bound(player, is_press, &ranks)) {
                self.fire(bound.id, player);
            }
        }
    }

    pub fn advance_holds(&mut self, seconds: f32, player: PlayerId) {
        let Some(state) = self.state_mut(player).filter(|state| !state.holds.is_empty()) else { return };
        let mut holds = std::mem::take(&mut state.holds);
        holds.retain(|hold| self.bound(hold.bound).is_some_and(|bound| self.rank(bound, player).is_some()));
        holds.iter_mut().for_each(|hold| hold.elapsed += seconds);
        // Frame times seldom add up to a round number.
        let (done, going): (Vec<_>, _) =
            holds.into_iter().partition(|hold| hold.elapsed + 1e-4 >= hold.seconds);
        self.join(player).holds = going;
        self.publisher.stale = true;
        for hold in done {
            self.caused_by(hold.cause, |subsystem| subsystem.fire(hold.bound, player));
        }
    }

    /// The actions that would do something now: Confirm first, and Cancel last.
    pub fn hints(&self, player: PlayerId) -> Vec<ActionHint> {
        let mut listed: Vec<(Rank, ActionHint)> = Vec::new();
        for bound in &self.actions.all {
            let (Trigger::Action(action), Some(label)) = (bound.binding.trigger, &bound.binding.label) else {
                continue;
            };
            let Some(rank) = self.rank(bound, player) else { continue };
            let hint =
                ActionHint { action, label: Some(label.clone()), is_hold: bound.binding.hold.is_some() };
            match listed.iter_mut().find(|(_, known)| (known.action, known.is_hold) == (action, hint.is_hold))
            {
                Some(known) if rank <= known.0 => *known = (rank, hint),
                Some(_) => {}
                None => listed.push((rank, hint)),
            }
        }
        let mut hints: Vec<_> = listed.into_iter().map(|(_, hint)| hint).collect();
        if let Some(screen) = self.active(player) {
            let built_in = [
                (Action::CONFIRM, screen.selection.has_selection(player)),
                (Action::CANCEL, screen.closes_on_cancel()),
            ];
            for (action, works) in built_in {
                if works && hints.iter().all(|hint| hint.action != action) {
                    hints.push(ActionHint { action, label: None, is_hold: false });
                }
            }
        }
        hints.sort_by_key(|hint| (hint.action != Action::CONFIRM, hint.action == Action::CANCEL));
        hints
    }
}
