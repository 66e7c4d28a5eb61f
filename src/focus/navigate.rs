//! The control that a direction or Tab leads to.

use super::{
    can_focus,
    candidates::{Axes, Candidates, aimed_at, pressed_into},
    controls, first_control_in,
    reveal::scrollers_around,
    search::{best_in_direction, is_straight_ahead, next_in_grid, wrapped},
};
use crate::{
    diagnostic::Code,
    geometry::{Direction, Rect},
    style::{Computed, FocusEdge, FocusGroup, Scroll},
    tree::{Tree, WidgetId},
};

/// What one player's earlier moves on one screen mean for the next.
#[derive(Default)]
pub(crate) struct History {
    way_back: Option<WayBack>,
    /// Each remembering group with the control that last had focus in it.
    remembered: Vec<(WidgetId, WidgetId)>,
}

/// How to undo the last move, with what must still hold for that to make sense.
#[derive(Clone, Copy)]
struct WayBack {
    direction: Direction,
    /// Where the move started.
    to: WidgetId,
    /// The tree's count at the time. Sorting may have taken that widget anywhere.
    reorders: u64,
    /// Whether it lay in that direction, as it does unless the move wrapped round or followed a named neighbour.
    is_ahead: bool,
    /// The controls that lay straight between the two.
    passed: usize,
}

impl WayBack {
    fn new(tree: &Tree, from: WidgetId, direction: Direction, to: WidgetId) -> Self {
        let axes = Axes::around(tree, from);
        let [start, end] = [from, to].map(|id| axes.rect_of(tree, id));
        // Scrolling moves the two against each other, unless they scroll together.
        let scroller = scrollers_around(tree, from).next();
        let scrolls_along = |id| scrollers_around(tree, id).next() == scroller;
        let is_ahead = scrolls_along(to) && best_in_direction(start, direction, &[end]).is_some();
        let is_between = |&id: &WidgetId| {
            let rect = axes.rect_of(tree, id);
            is_straight_ahead(start, direction, rect)
                && is_straight_ahead(rect, direction, end)
                && scrolls_along(id)
        };
        let shared = tree.ancestry(from).find(|&scope| tree.is_within(to, scope)).filter(|_| is_ahead);
        let passed = shared.map_or(0, |scope| controls(tree, scope).filter(is_between).count());
        Self { direction, to, reorders: tree.dirty.reorders, is_ahead, passed }
    }

    /// Whether the two controls still lie as they did, with nothing new between them.
    fn still_holds(self, tree: &Tree, from: WidgetId) -> bool {
        let now = Self::new(tree, from, self.direction, self.to);
        now.reorders == self.reorders && (now.is_ahead || !self.is_ahead) && now.passed <= self.passed
    }
}

impl History {
    /// Notes that focus came to `to`, and from where if a direction brought it.
    pub fn record(&mut self, tree: &Tree, to: WidgetId, step: Option<(Direction, WidgetId)>) {
        self.way_back = step.map(|(direction, from)| WayBack::new(tree, to, direction.opposite(), from));
        let groups = || {
            tree.ancestry(to).filter(|&id| tree.nodes[id].style.focus_group.is_some_and(|it| it.remembers))
        };
        self.remembered
            .retain(|(group, _)| tree.nodes.contains_key(*group) && groups().all(|it| it != *group));
        self.remembered.extend(groups().map(|group| (group, to)));
    }

    /// Where a move from `from` to `to` ends, if it enters a group that remembers.
    fn redirect(&self, tree: &Tree, from: WidgetId, to: WidgetId) -> WidgetId {
        let entered = tree.ancestry(to).take_while(|&id| !tree.is_within(from, id));
        let remembered = entered.filter_map(|group| {
            let (_, last) = self.remembered.iter().find(|(known, _)| *known == group)?;
            can_focus(tree, *last, group).then_some(*last)
        });
        remembered.last().unwrap_or(to)
    }
}

/// Tries an explicit neighbour, the way back, then each enclosing group or scroller, and last the screen.
pub(crate) fn in_direction(
    tree: &Tree,
    from: WidgetId,
    direction: Direction,
    history: &History,
    screen_edge: FocusEdge,
) -> Option<WidgetId> {
    if let Some(named) = explicit_neighbor(tree, from, direction) {
        return Some(named);
    }
    let frame = tree.top_of(from)?;
    let edge_of = |id: WidgetId| {
        let style = &tree.nodes[id].style;
        style.focus_group.map(|group| group.at(as_written(style, direction)))
    };
    let closed =
        tree.ancestry(from).skip(1).find(|&id| edge_of(id).is_some_and(|edge| edge != FocusEdge::Escape));
    if let Some(back) = history.way_back
        && back.direction == direction
        && can_focus(tree, back.to, closed.unwrap_or(frame))
        && back.still_holds(tree, from)
    {
        return Some(back.to);
    }

    let is_in_row = |control| aimed_at(tree, control) != control;
    let axes = Axes::around(tree, from);
    let (mut rect, mut searched) = (axes.rect_of(tree, aimed_at(tree, from)), None);
    for scope in tree.ancestry(from).skip(1) {
        let style = &tree.nodes[scope].style;
        let group = match style.focus_group {
            _ if scope == frame => FocusGroup::new().edge(as_written(style, direction), screen_edge),
            Some(group) => group,
            None if style.scroll != Scroll::None => FocusGroup::new(),
            None => continue,
        };
        let search = |rect: Rect, all: &Candidates| {
            let pick = if group.is_grid { next_in_grid } else { best_in_direction };
            [&all.in_view(), all].into_iter().find_map(|among| {
                let others = among.ids.iter().zip(&among.rects).filter(|(id, _)| **id != from);
                let lined_up = others.map(|(&id, &other)| {
                    // A row has no middle to aim from or at, so that a small control between two rows is not skipped.
                    let is_in_line = other.min.x < rect.max.x && other.max.x > rect.min.x;
                    let is_flush =
                        direction.is_vertical() && is_in_line && (is_in_row(from) || is_in_row(id));
                    (
                        id,
                        if is_flush {
                            Rect::new(rect.min.x, other.min.y, rect.width(), other.height())
                        } else {
                            other
                        },
                    )
                });
                let (ids, rects): (Vec<WidgetId>, Vec<Rect>) = lined_up.unzip();
                pick(rect, direction, &rects).map(|index| history.redirect(tree, from, ids[index]))
            })
        };
        let found = search(rect, &Candidates::inside(tree, scope, searched, axes));
        match group.at(as_written(style, direction)) {
            _ if found.is_some() => return found,
            FocusEdge::Stop => return None,
            FocusEdge::Wrap => return wrap(tree, scope, from, rect, direction, group),
            FocusEdge::Escape if style.clips() => rect = pressed_into(rect, axes.rect_of(tree, scope)),
            FocusEdge::Escape => {}
        }
        searched = Some(scope);
    }
    None
}

/// Comes in at the other side of `scope`. A list then starts again at its first row, wherever it is scrolled to.
fn wrap(
    tree: &Tree,
    scope: WidgetId,
    from: WidgetId,
    rect: Rect,
    direction: Direction,
    group: FocusGroup,
) -> Option<WidgetId> {
    let all = Candidates::inside(tree, scope, None, Axes::around(tree, from));
    let start = wrapped(rect, direction, &all.rects);
    let pick = if group.is_grid { next_in_grid } else { best_in_direction };
    let found = all.ids[pick(start, direction, &all.rects)?];
    let mut between = tree.ancestry(found).skip(1).take_while(|&id| id != scope);
    match between.find(|&id| tree.nodes[id].style.scroll != Scroll::None) {
        Some(scroller) => wrap(tree, scroller, from, rect, direction, group),
        None => Some(found).filter(|&found| found != from),
    }
}

/// Neighbours and edges are named for left to right.
fn as_written(style: &Computed, direction: Direction) -> Direction {
    if style.is_mirrored() { direction.mirrored() } else { direction }
}

fn explicit_neighbor(tree: &Tree, from: WidgetId, direction: Direction) -> Option<WidgetId> {
    let style = &tree.nodes[from].style;
    let name = match as_written(style, direction) {
        Direction::Up => &style.neighbor_up,
        Direction::Down => &style.neighbor_down,
        Direction::Left => &style.neighbor_left,
        Direction::Right => &style.neighbor_right,
    }
    .name()?;
    let is_named = |&id: &WidgetId| tree.nodes[id].name.as_deref() == Some(name);
    let named = tree.ancestry(from).find_map(|scope| tree.subtree(scope).find(is_named));
    if named.is_none() {
        tree.warn(from, Code::UnknownName, format!("its neighbour {name:?} is not on its screen"));
    }
    first_control_in(tree, named?)
}

/// The control after or before `from` in tree order, going round at the ends.
pub(crate) fn in_tab_order(
    tree: &Tree,
    from: WidgetId,
    forward: bool,
    history: &History,
) -> Option<WidgetId> {
    let stop_around = |id| {
        let mut pairs = tree.ancestry(id).zip(tree.ancestry(id).skip(1));
        pairs.find(|&(_, parent)| tree.nodes[parent].style.focus_group.is_some_and(|it| it.is_one_tab_stop))
    };
    let mut all: Vec<_> = controls(tree, tree.top_of(from)?).collect();
    if !forward {
        all.reverse();
    }
    let (index, own) = (all.iter().position(|&id| id == from)?, stop_around(from));
    let is_passed =
        |id| own.is_some_and(|(child, group)| tree.is_within(id, group) && !tree.is_within(id, child));
    let to = all[index + 1..].iter().chain(&all[..index]).copied().find(|&id| !is_passed(id))?;
    Some(if stop_around(to).is_some() { history.redirect(tree, from, to) } else { to })
}
