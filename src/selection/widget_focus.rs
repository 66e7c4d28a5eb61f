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
        let around: SmallVec<_> = new.into_iter().flat_map(|new| cx.tree.ancestry(new).skip(1)).collect();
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
            let another_is_on_it = self.players.values().any(|own| own.shown && own.focused == Some(old));
            cx.tree.set_state(old, State::FOCUSED, another_is_on_it);
            cx.dispatch(old, Event::FocusLost);
        }
        if let Some(new) = new {
            cx.tree.set_state(new, State::FOCUSED, true);
            cx.dispatch(new, Event::FocusGained);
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
        self.set(cx, Some(to), shown);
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
                && tree.frame_of(focused).is_some_and(|frame| focus::read_elsewhere(tree, frame, direction)))
    }
}

impl SelectionMode for WidgetFocus {
    fn restore(&mut self, cx: &mut SelectionCx) {
        let (tree, frame, own) = (&*cx.tree, cx.screen.0, self.of_player(cx.player));
        if let Some(kept) = own.focused.filter(|&id| focus::can_focus(tree, id, frame)) {
            if !own.shown {
                cx.recovered(Recovery::Kept);
            }
            return self.set(cx, Some(kept), true);
        }
        let has_controls = tree.roots[tree.nodes[frame].root].has_had_controls;
        let preferred = || {
            let named = match cx.preferred {
                Some(PreferredTarget::Widget(id)) => Some(*id).filter(|&id| tree.is_within(id, frame)),
                Some(PreferredTarget::Name(name)) => {
                    let report = |_: &_| {
                        tree.warn(
                            frame,
                            Code::UnknownName,
                            format!("its preferred target {name:?} is not on it"),
                        )
                    };
                    tree.find::<dyn Widget>(frame, name).inspect_err(report).ok().map(Target::id)
                }
                _ => None,
            };
            let asking =
                tree.subtree_where(frame, |_| has_controls).filter(|&id| tree.nodes[id].style.autofocus);
            named.into_iter().chain(asking).find_map(|id| focus::first_control_in(tree, id))
        };
        let found = (own
            .place
            .and_then(|place| focus::nearest_control(tree, frame, place))
            .zip(Some(Recovery::Nearest)))
        .or_else(|| preferred().zip(Some(Recovery::Preferred)))
        .or_else(|| {
            if has_controls { focus::controls(tree, frame).next().zip(Some(Recovery::First)) } else { None }
        });
        cx.recovered(found.map_or(Recovery::Nothing, |(_, recovery)| recovery));
        match found {
            Some((found, _)) => {
                cx.tree.requests.reveal.push(found);
                self.move_to(cx, found, None, true);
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
        if let Some(focused) = own.focused.filter(|&id| focus::can_focus(cx.tree, id, cx.screen.0)) {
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
        let Some(from) = own.focused.filter(|&id| cx.tree.nodes.contains_key(id)) else {
            let has_read = matches!(navigation, Navigation::Toward(direction) if focus::read_elsewhere(cx.tree, cx.screen.0, direction));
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
        if let Some(control) = new.filter(|&id| focus::can_focus(cx.tree, id, cx.screen.0)) {
            cx.cue(CueKind::FocusMoved);
            self.move_to(cx, control, None, true);
        }
    }

    fn selected_widget(&self, player: PlayerId) -> Option<WidgetId> {
        self.players.get(&player)?.focused
    }

    fn select_widget(&mut self, cx: &mut SelectionCx, widget: WidgetId) {
        if let Some(control) = focus::first_control_in(cx.tree, widget) {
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
