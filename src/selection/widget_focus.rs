//! The default selection mode: focus on one of the screen's controls.

use std::collections::BTreeMap;

use glam::Vec2;
use smallvec::SmallVec;

use super::{Navigation, Recovery, SelectionCx, SelectionMode};
use crate::{
    diagnostic::Code,
    focus::{self, History, ScrolledPlace},
    geometry::{Direction, Rect},
    input::{CueKind, PlayerId},
    opaque::opaque_debug,
    screens::PreferredTarget,
    style::{FocusEdge, State},
    tree::{Event, Reply, Target, Tree, Widget, WidgetId},
};

/// Selects among the screen's controls. Every screen has this mode unless it is given another.
#[derive(Default)]
pub struct WidgetFocus {
    players: BTreeMap<PlayerId, PlayerFocus>,
}

opaque_debug!(WidgetFocus);

/// One player's focus on the screen.
#[derive(Default)]
struct PlayerFocus {
    focused: Option<WidgetId>,
    /// Whether `focused` has been told, and wears the highlight. It does not while the screen is suspended.
    shown: bool,
    /// Where focus last was, for when its control goes away.
    place: Option<Rect>,
    /// Whether a scroller has moved the control out of view.
    is_clipped: bool,
    scrolled_place: Option<ScrolledPlace>,
    /// Whether the last direction scrolled and left focus where it was, perhaps out of view.
    is_reading: bool,
    is_mirrored: bool,
    /// The widgets around `focused` while it is shown.
    around: SmallVec<[WidgetId; 8]>,
    history: History,
    /// The frame of the overlay that focus is in, if it is in one.
    overlay: Option<WidgetId>,
    /// Where focus was in the screen and in each overlay that another has opened from, outermost first.
    left_behind: Vec<LeftBehind>,
    /// The count of presses when focus had to start elsewhere than preferred. It still goes there until the next press.
    waits_since: Option<u64>,
    /// Where something was dropped, and the count of presses then. Until the next press, focus keeps to that place.
    dropped_at: Option<(Rect, u64)>,
}

struct LeftBehind {
    overlay: Option<WidgetId>,
    focused: Option<WidgetId>,
    place: Option<Rect>,
}

impl WidgetFocus {
    fn of_player(&mut self, player: PlayerId) -> &mut PlayerFocus {
        self.players.entry(player).or_default()
    }

    /// Moves the player's focus and its highlight.
    fn set(&mut self, cx: &mut SelectionCx, focused: Option<WidgetId>, shown: bool) {
        let own = self.of_player(cx.player);
        let (old, new) = (own.focused.filter(|_| own.shown), focused.filter(|_| shown));
        own.focused = focused;
        own.shown = shown;
        let around: SmallVec<_> = new.into_iter().flat_map(|new| cx.tree.event_path(new).skip(1)).collect();
        for id in std::mem::replace(&mut own.around, around.clone()).into_iter().chain(around) {
            cx.tree.set_state(
                id,
                State::FOCUS_WITHIN,
                self.players.values().any(|own| own.around.contains(&id)),
            );
        }
        self.refresh(cx);
        if old == new {
            return;
        }
        if let Some(old) = old {
            // Focus may have moved on before the place where it was has been scrolled to.
            cx.tree.requests.reveal.retain(|&id| id != old);
            let another_is_on_it = self.players.values().any(|own| own.shown && own.focused == Some(old));
            cx.tree.set_state(old, State::FOCUSED, another_is_on_it);
            cx.dispatch(old, Event::FocusLost);
        }
        if let Some(new) = new {
            cx.tree.set_state(new, State::FOCUSED, true);
            cx.dispatch(new, Event::FocusGained);
        }
    }

    /// Takes focus out of the screen when an overlay that wants it has opened, and back when that has closed.
    fn follow_overlays(&mut self, cx: &mut SelectionCx) {
        let (scope, own) = (cx.scope(), self.of_player(cx.player));
        let overlay = (scope != cx.screen.0).then_some(scope);
        if overlay == own.overlay {
            return;
        }
        let before = LeftBehind {
            overlay: std::mem::replace(&mut own.overlay, overlay),
            focused: own.focused,
            place: own.place.take(),
        };
        own.left_behind.push(before);
        own.left_behind.retain(|left| left.overlay.is_none_or(|frame| cx.tree.nodes.contains_key(frame)));
        let known = own.left_behind.iter().position(|left| left.overlay == overlay);
        let back = known.and_then(|index| own.left_behind.drain(index..).next());
        own.place = back.as_ref().and_then(|back| back.place);
        let (focused, shown) = (back.and_then(|back| back.focused), own.shown);
        self.set(cx, focused.filter(|&id| focus::can_focus(cx.tree, id, scope)), shown);
    }

    /// Moves focus to where a player has dropped something, and keeps it there if the game then moves the widgets about.
    pub(crate) fn follow_drop(&mut self, cx: &mut SelectionCx, control: WidgetId) {
        if focus::can_focus(cx.tree, control, cx.scope()) {
            self.move_to(cx, control, None, true);
            self.of_player(cx.player).dropped_at =
                Some((cx.tree.screen_rect(control), cx.input.presses(cx.player)));
        }
    }

    /// Moves a player's focus to the next control that way, however much text lies between.
    pub(crate) fn move_focus(&mut self, cx: &mut SelectionCx, navigation: Navigation) {
        let own = self.of_player(cx.player);
        let Some(from) = own.focused.filter(|&id| cx.tree.nodes.contains_key(id)) else { return };
        let edge = if cx.wraps { FocusEdge::Wrap } else { FocusEdge::Stop };
        let (to, step) = match navigation {
            Navigation::Toward(direction) => {
                (focus::in_direction(cx.tree, from, direction, &own.history, edge), Some((direction, from)))
            }
            Navigation::Next => (focus::in_tab_order(cx.tree, from, true, &own.history), None),
            Navigation::Previous => (focus::in_tab_order(cx.tree, from, false, &own.history), None),
        };
        // Even with nowhere to go, a control that was wheeled out of view comes back.
        cx.tree.requests.reveal.extend(to.or((!own.is_reading).then_some(from)));
        cx.cue(if to.is_some_and(|to| to != from) { CueKind::FocusMoved } else { CueKind::Blocked });
        if let Some(to) = to {
            self.move_to(cx, to, step, true);
        }
    }

    fn move_to(
        &mut self,
        cx: &mut SelectionCx,
        to: WidgetId,
        step: Option<(Direction, WidgetId)>,
        shown: bool,
    ) {
        let own = self.of_player(cx.player);
        own.history.record(cx.tree, to, step);
        own.is_reading = false;
        own.waits_since = None;
        own.dropped_at = None;
        self.set(cx, Some(to), shown);
    }
}

/// The widgets in a screen or an overlay that ask for focus to start on them.
fn asking_for_focus(tree: &Tree, scope: WidgetId) -> impl Iterator<Item = WidgetId> {
    let has_controls = tree.roots[tree.nodes[scope].root].has_had_controls;
    tree.subtree_where(scope, move |_| has_controls).filter(|&id| tree.nodes[id].style.autofocus)
}

/// Whether a screen or an overlay says where focus should start, or may come to when its loops have items.
fn has_preference(cx: &SelectionCx, scope: WidgetId) -> bool {
    cx.preferred.is_some()
        || cx.tree.instance_at(scope).is_some()
        || asking_for_focus(cx.tree, scope).next().is_some()
}

/// The control that focus should start on, if that is there.
fn preferred(cx: &SelectionCx, scope: WidgetId) -> Option<WidgetId> {
    let tree = &*cx.tree;
    let named = match cx.preferred.filter(|_| scope == cx.screen.0) {
        Some(PreferredTarget::Widget(id)) => Some(*id).filter(|&id| tree.is_within(id, scope)),
        Some(PreferredTarget::Name(name)) => {
            let report = |_: &_| {
                tree.warn(scope, Code::UnknownName, format!("its preferred target {name:?} is not on it"))
            };
            tree.find::<dyn Widget>(scope, name).inspect_err(report).ok().map(Target::id)
        }
        _ => None,
    };
    named.into_iter().chain(asking_for_focus(tree, scope)).find_map(|id| focus::first_control_in(tree, id))
}

fn first_control(tree: &Tree, scope: WidgetId) -> Option<WidgetId> {
    if tree.roots[tree.nodes[scope].root].has_had_controls {
        focus::controls(tree, scope).next()
    } else {
        None
    }
}

impl PlayerFocus {
    /// Scrolls in place of moving focus, where a move would pass over what has not been shown. Says whether it did.
    fn read(&self, tree: &mut Tree, focused: WidgetId, direction: Direction) -> bool {
        // After the wheel has left focus behind, a direction brings it back at once.
        if !self.is_reading && focus::is_scrolled_away(tree, focused) {
            return false;
        }
        let next = focus::in_direction(tree, focused, direction, &self.history, FocusEdge::Stop);
        focus::read_on(tree, focused, next, direction)
            || (next.is_none()
                && tree.top_of(focused).is_some_and(|frame| focus::read_elsewhere(tree, frame, direction)))
    }
}

impl SelectionMode for WidgetFocus {
    fn restore(&mut self, cx: &mut SelectionCx) {
        self.follow_overlays(cx);
        let (tree, scope, own) = (&*cx.tree, cx.scope(), self.of_player(cx.player));
        let is_waiting = own.waits_since == Some(cx.input.presses(cx.player));
        let kept = own.focused.filter(|&id| focus::can_focus(tree, id, scope));
        let moved_from_drop = own.dropped_at.filter(|&(place, presses)| {
            presses == cx.input.presses(cx.player)
                && kept.is_some_and(|id| !tree.screen_rect(id).contains(place.center()))
        });
        let late = if is_waiting { preferred(cx, scope) } else { None };
        if kept.is_some() && late.is_none() && moved_from_drop.is_none() {
            if !own.shown {
                cx.recovered(Recovery::Kept);
            }
            return self.set(cx, kept, true);
        }
        let place = moved_from_drop.map(|(place, _)| place).or(own.place);
        let found = (late.zip(Some(Recovery::Preferred)))
            .or_else(|| focus::nearest_control(tree, scope, place?).zip(Some(Recovery::Nearest)))
            .or_else(|| preferred(cx, scope).zip(Some(Recovery::Preferred)))
            .or_else(|| first_control(tree, scope).zip(Some(Recovery::First)));
        cx.recovered(found.map_or(Recovery::Nothing, |(_, recovery)| recovery));
        match found {
            Some((found, recovery)) => {
                cx.tree.requests.reveal.push(found);
                self.move_to(cx, found, None, true);
                if recovery == Recovery::First && has_preference(cx, scope) {
                    self.of_player(cx.player).waits_since = Some(cx.input.presses(cx.player));
                }
            }
            None => {
                // What fills the screen next has nothing to do with where focus was.
                own.place = None;
                self.set(cx, None, true);
            }
        }
    }

    fn has_selection(&self, player: PlayerId) -> bool {
        self.selected_widget(player).is_some()
    }

    fn cursor_position(&self, player: PlayerId) -> Option<Vec2> {
        let own = self.players.get(&player).filter(|own| own.focused.is_some() && !own.is_clipped)?;
        let place = own.place?;
        Some(Vec2::new(if own.is_mirrored { place.max.x } else { place.min.x }, place.center().y))
    }

    fn refresh(&mut self, cx: &mut SelectionCx) {
        let own = self.of_player(cx.player);
        if let Some(focused) = own.focused.filter(|&id| focus::can_focus(cx.tree, id, cx.scope())) {
            let place = cx.tree.screen_rect(focused);
            let hides_it = |id: WidgetId| {
                cx.tree.nodes[id].style.clips() && !cx.tree.screen_rect(id).contains(place.center())
            };
            own.is_clipped = cx.tree.ancestry(focused).skip(1).any(hides_it);
            own.place = Some(place);
            own.is_mirrored = cx.tree.nodes[focused].mirrored_in.is_some();

            let now = ScrolledPlace::of(cx.tree, focused);
            if own.scrolled_place.replace(now).is_some_and(|before| now.is_pushed_out_since(&before)) {
                cx.tree.requests.reveal.push(focused);
            }
        }
    }

    fn suspend(&mut self, cx: &mut SelectionCx) {
        self.set(cx, self.selected_widget(cx.player), false);
    }

    fn clear(&mut self, cx: &mut SelectionCx) {
        self.set(cx, None, false);
        self.players.remove(&cx.player);
    }

    fn navigate(&mut self, cx: &mut SelectionCx, navigation: Navigation) -> Reply {
        let own = self.of_player(cx.player);
        // On a HUD, focus is only there for the typing.
        let stays = cx.is_borrowed && own.overlay.is_none();
        let Some(from) = own.focused.filter(|&id| cx.tree.nodes.contains_key(id) && !stays) else {
            let has_read = matches!(navigation, Navigation::Toward(direction) if focus::read_elsewhere(cx.tree, cx.scope(), direction));
            return if has_read { Reply::Take } else { Reply::Pass };
        };
        if matches!(navigation, Navigation::Toward(direction) if own.read(cx.tree, from, direction)) {
            own.is_reading = true;
            return Reply::Take;
        }
        self.move_focus(cx, navigation);
        Reply::Take
    }

    fn observe_pointer(&mut self, cx: &mut SelectionCx, _position: Vec2, control: Option<WidgetId>) {
        let new = control.filter(|&id| self.selected_widget(cx.player) != Some(id));
        if let Some(control) = new.filter(|&id| focus::can_focus(cx.tree, id, cx.scope())) {
            cx.cue(CueKind::FocusMoved);
            self.move_to(cx, control, None, true);
        }
    }

    fn selected_widget(&self, player: PlayerId) -> Option<WidgetId> {
        self.players.get(&player)?.focused
    }

    fn select_widget(&mut self, cx: &mut SelectionCx, widget: WidgetId) {
        if let Some(control) = focus::first_control_in(cx.tree, widget) {
            let (around, player): (SmallVec<[_; 16]>, _) = (cx.tree.event_path(control).collect(), cx.player);
            let elsewhere: Vec<_> = (cx.input.overlays.focus_takers(cx.tree))
                .filter(|overlay| {
                    overlay.player == player
                        && !around.contains(&overlay.frame)
                        && cx.tree.frame_of(overlay.owner) == Some(cx.screen.0)
                })
                .map(|overlay| overlay.frame)
                .collect();
            cx.input.overlays.dismiss(cx.tree, |overlay| elsewhere.contains(&overlay.frame));
            self.follow_overlays(cx);
            let PlayerFocus { shown, focused, .. } = *self.of_player(cx.player);
            if shown && focused.is_some_and(|old| old != control && cx.tree.is_usable(old)) {
                cx.cue(CueKind::FocusMoved);
            }
            cx.tree.requests.reveal.push(control);
            self.move_to(cx, control, None, shown);
        }
    }

    fn describe(&self, tree: &Tree, player: PlayerId) -> Option<String> {
        let view = tree.get(self.selected_widget(player)?)?;
        Some(view.name().or(view.label()).unwrap_or(view.type_name()).to_owned())
    }
}
