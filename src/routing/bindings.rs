//! The action bindings of all widgets: which are live, firing them, and holding them.

use super::{PressId, RoutingCx, RoutingView};
use crate::{
    input::{Action, ActionHint, ActionUse, Cause, Chord, CueKind, PlayerId},
    screens::ScreenId,
    style::State,
    tree::{ActionBinding, EventOrigin, Lifetime, Tree, Trigger, WidgetId},
};

/// Why a binding is live, in the order in which bindings get a press.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// It lives whichever screen is active.
    Persistent,
    /// Focus is on its widget, or inside that.
    Focused,
    /// It is on the active screen.
    Active,
    /// It is on a passive screen, and gameplay is allowed.
    Passive,
}

impl Rank {
    const ALL: [Self; 4] = [Self::Persistent, Self::Focused, Self::Active, Self::Passive];
}

/// A binding on its widget.
struct WidgetBinding {
    /// Bindings are numbered in the order in which they were added.
    number: u64,
    widget: WidgetId,
    binding: ActionBinding,
}

impl WidgetBinding {
    /// Why it is live for a player, if it is.
    fn rank(&self, view: RoutingView, player: PlayerId) -> Option<Rank> {
        let screen = view
            .screens
            .around(view.tree, self.widget)
            .filter(|screen| screen.concerns(player) && !screen.closing)?;
        let is_essential = matches!(self.binding.trigger, Trigger::Action(action) if action.is_essential());
        let (tree, widget) = (view.tree, view.tree.host_of(self.widget));
        let overlay = view.input.overlays.with_focus(tree, screen.id.0, player);
        let is_shut_out = match overlay {
            Some(overlay) => tree.top_of(self.widget) != Some(overlay.frame),
            None => screen.borrowed_by == Some(player) && self.binding.lifetime == Lifetime::WhileActive,
        };
        let rank = match self.binding.lifetime {
            Lifetime::Always => Rank::Persistent,
            _ if !view.screens.takes_input(screen, player) || (screen.is_logical() && !is_essential) => {
                return None;
            }
            _ if is_shut_out => return None,
            Lifetime::WhileFocused if tree.is_within(view.focused(player)?, widget) => Rank::Focused,
            Lifetime::WhileFocused => return None,
            Lifetime::WhileActive if screen.is_interactive() || overlay.is_some() => Rank::Active,
            Lifetime::WhileActive => Rank::Passive,
        };
        let is_awake = match self.binding.lifetime {
            // One of a floating widget's that goes by focus is for its parent, such as the hint for opening it.
            Lifetime::WhileFocused => {
                tree.is_usable(widget) && !tree.nodes[self.widget].state.contains(State::DISABLED)
            }
            _ => tree.is_usable(self.widget),
        };
        is_awake.then_some(rank)
    }

    /// Whether it sends a message or clicks its widget, and is not only a label for the action bar.
    fn acts(&self, tree: &Tree) -> bool {
        self.binding.message.is_some() || tree.nodes.get(self.widget).is_some_and(|node| node.is_control())
    }

    fn fire(&self, cx: &mut RoutingCx, player: PlayerId) {
        let source = Some(self.widget);
        match self.binding.trigger {
            Trigger::Action(Action::CANCEL) => cx.cue(CueKind::Cancelled, player, source),
            Trigger::Action(_) => cx.cue(CueKind::Confirmed, player, source),
            Trigger::Fixed(_) => {}
        }
        match self.binding.message.as_ref().and_then(|message| message.make(())) {
            Some(message) => {
                cx.deliver(cx.screens.id_around(cx.tree, self.widget), message.sent_by(player, source))
            }
            None => _ = cx.click_silently(self.widget, player),
        }
    }
}

/// A binding that is being held.
pub(crate) struct Hold {
    pub action: Action,
    /// The key or button that holds it, or `None` if a pointer does, through the action bar.
    pub press: Option<PressId>,
    player: PlayerId,
    /// The number of its binding.
    binding: u64,
    cause: Cause,
    elapsed: f32,
    seconds: f32,
}

impl Hold {
    /// Whether a widget or the game holds this action, with no key or button behind it.
    pub fn is_performed(&self, action: Action) -> bool {
        self.action == action && self.press.is_none()
    }

    /// How far it has come, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.elapsed / self.seconds).min(1.0)
    }
}

#[derive(Default)]
pub(crate) struct ActionBindings {
    /// Oldest first.
    all: Vec<WidgetBinding>,
    added: u64,
    holds: Vec<Hold>,
}

/// Adding and removing.
impl ActionBindings {
    pub fn add(&mut self, widget: WidgetId, binding: ActionBinding) {
        self.added += 1;
        self.all.push(WidgetBinding { number: self.added, widget, binding });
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

    /// Forgets the bindings of the widgets that are gone.
    pub fn prune(&mut self, tree: &Tree) {
        self.all.retain(|bound| tree.nodes.contains_key(bound.widget));
    }
}

/// Pressing.
impl ActionBindings {
    /// The live binding that gets a press: of the first rank, one that must be held, and then the newest.
    fn find(
        &self,
        view: RoutingView,
        player: PlayerId,
        ranks: &[Rank],
        is_chosen: impl Fn(&ActionBinding) -> bool,
    ) -> Option<&WidgetBinding> {
        let candidates =
            self.all.iter().rev().filter(|bound| is_chosen(&bound.binding) && bound.acts(view.tree));
        let live = candidates
            .filter_map(|bound| Some((bound.rank(view, player).filter(|rank| ranks.contains(rank))?, bound)));
        live.min_by_key(|(rank, bound)| (*rank, bound.binding.hold.is_none())).map(|(_, bound)| bound)
    }

    /// The binding with this number, if it is still live for a player.
    fn live(&self, view: RoutingView, number: u64, player: PlayerId) -> Option<&WidgetBinding> {
        let bound = &self.all[self.all.binary_search_by_key(&number, |bound| bound.number).ok()?];
        bound.rank(view, player).and(Some(bound))
    }

    /// Whether a binding of one of these ranks would take an action.
    pub fn would_take(&self, view: RoutingView, action: Action, ranks: &[Rank], player: PlayerId) -> bool {
        self.find(view, player, ranks, |binding| binding.trigger == Trigger::Action(action)).is_some()
    }

    /// Fires a binding of an action, or starts to hold it. Says whether there was one.
    pub fn press(
        &mut self,
        cx: &mut RoutingCx,
        action: Action,
        ranks: &[Rank],
        press: Option<PressId>,
        player: PlayerId,
    ) -> bool {
        let Some(bound) =
            self.find(cx.view(), player, ranks, |binding| binding.trigger == Trigger::Action(action))
        else {
            return false;
        };
        match bound.binding.hold {
            None => bound.fire(cx, player),
            Some(_) if self.holds(player).any(|hold| hold.action == action) => {}
            Some(seconds) => {
                let (cause, seconds) = (cx.origin.cause, seconds * cx.input.hold_scale);
                self.holds.push(Hold {
                    action,
                    press,
                    player,
                    binding: bound.number,
                    cause,
                    elapsed: 0.0,
                    seconds,
                });
                cx.input.is_stale = true;
            }
        }
        true
    }

    /// Fires the binding of a tool's key. Says whether there was one.
    pub(super) fn press_fixed(&self, cx: &mut RoutingCx, pressed: Chord, player: PlayerId) -> bool {
        let fits = |binding: &ActionBinding| matches!(binding.trigger, Trigger::Fixed(chord) if chord.accepts(pressed));
        let Some(bound) = self.find(cx.view(), player, &[Rank::Persistent, Rank::Focused], fits) else {
            return false;
        };
        bound.fire(cx, player);
        true
    }
}

/// Holding.
impl ActionBindings {
    pub(super) fn holds(&self, player: PlayerId) -> impl Iterator<Item = &Hold> {
        self.holds.iter().filter(move |hold| hold.player == player)
    }

    /// Ends some of a player's holds with nothing coming of them, and returns them.
    pub fn drop_holds(
        &mut self,
        cx: &mut RoutingCx,
        player: PlayerId,
        is_chosen: impl Fn(&Hold) -> bool,
    ) -> Vec<Hold> {
        let dropped: Vec<_> =
            self.holds.extract_if(.., |hold| hold.player == player && is_chosen(hold)).collect();
        cx.input.is_stale |= !dropped.is_empty();
        dropped
    }

    /// Ends holds that a player has let go of too soon. Each counts as a press for another binding of its action.
    pub fn release_holds(&mut self, cx: &mut RoutingCx, player: PlayerId, is_chosen: impl Fn(&Hold) -> bool) {
        for hold in self.drop_holds(cx, player, is_chosen) {
            let is_press = |binding: &ActionBinding| {
                binding.trigger == Trigger::Action(hold.action) && binding.hold.is_none()
            };
            if self.live(cx.view(), hold.binding, player).is_some()
                && let Some(bound) = self.find(cx.view(), player, &Rank::ALL, is_press)
            {
                bound.fire(cx, player);
            }
        }
    }

    /// Fills a player's holds, and fires those that are full.
    pub(super) fn advance_holds(&mut self, cx: &mut RoutingCx, seconds: f32, player: PlayerId) {
        for mut hold in self.drop_holds(cx, player, |_| true) {
            let Some(bound) = self.live(cx.view(), hold.binding, player) else { continue };
            hold.elapsed += seconds;
            // Frame times seldom add up to a round number.
            if hold.elapsed + 1e-4 >= hold.seconds {
                cx.with_origin(EventOrigin::new(hold.cause), |cx| bound.fire(cx, player));
            } else {
                self.holds.push(hold);
            }
        }
    }
}

/// Listing.
impl ActionBindings {
    /// The triggers of a widget's bindings that do something.
    #[cfg(feature = "render")]
    pub fn acting_on(&self, tree: &Tree, widget: WidgetId) -> impl Iterator<Item = Trigger> {
        self.all
            .iter()
            .filter(move |bound| bound.widget == widget && bound.acts(tree))
            .map(|bound| bound.binding.trigger)
    }

    /// The triggers of a screen's live bindings that send messages.
    pub fn sending_on(
        &self,
        view: RoutingView,
        screen: ScreenId,
        player: PlayerId,
    ) -> impl Iterator<Item = Trigger> {
        let sends = move |bound: &&WidgetBinding| {
            bound.binding.message.is_some()
                && view.screens.id_around(view.tree, bound.widget) == Some(screen)
                && bound.rank(view, player).is_some()
        };
        self.all.iter().filter(sends).map(|bound| bound.binding.trigger)
    }

    /// The actions that would do something now: Confirm first, and Cancel last.
    pub(super) fn hints(&self, view: RoutingView, player: PlayerId) -> Vec<ActionHint> {
        let mut listed: Vec<(Rank, ActionHint)> = Vec::new();
        for bound in &self.all {
            let (Trigger::Action(action), Some(label)) = (bound.binding.trigger, &bound.binding.label) else {
                continue;
            };
            let Some(rank) = bound.rank(view, player) else { continue };
            let hint = ActionHint {
                action,
                label: Some(label.clone()),
                control_label: None,
                is_hold: bound.binding.hold.is_some(),
            };
            match listed.iter_mut().find(|(_, known)| (known.action, known.is_hold) == (action, hint.is_hold))
            {
                Some((known_rank, known)) if rank <= *known_rank => {
                    *known_rank = rank;
                    *known = hint;
                }
                Some(_) => {}
                None => listed.push((rank, hint)),
            }
        }
        let mut hints: Vec<_> = listed.into_iter().map(|(_, hint)| hint).collect();
        if let Some(screen) = view.screens.active(player) {
            let built_in = [
                (
                    Action::CONFIRM,
                    view.selections.mode(screen.id).is_some_and(|mode| mode.has_selection(player)),
                ),
                (
                    Action::CANCEL,
                    screen.closes_on_cancel()
                        || view.input.overlays.with_focus(view.tree, screen.id.0, player).is_some(),
                ),
            ];
            for (action, works) in built_in {
                let usage = match view.focused(player).and_then(|id| view.tree.get(id)) {
                    Some(control) if !control.state().contains(State::DISABLED) => {
                        view.tree.nodes[control.id()].widget.action_use(action)
                    }
                    Some(_) if action == Action::CONFIRM => ActionUse::Nothing,
                    _ => ActionUse::Usual,
                };
                let control_label = match usage {
                    ActionUse::Named(label) => Some(label),
                    ActionUse::Usual if works => None,
                    _ => continue,
                };
                if hints.iter().all(|hint| hint.action != action) {
                    hints.push(ActionHint { action, label: None, control_label, is_hold: false });
                }
            }
        }
        hints.sort_by_key(|hint| (hint.action != Action::CONFIRM, hint.action == Action::CANCEL));
        hints
    }
}
