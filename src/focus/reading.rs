//! Scrolling by directions to what focus cannot rest on, such as a heading or a long text.

use std::ops::Range;

use glam::Vec2;

use super::{controls, reveal::scrollers_around};
use crate::{
    description::Role,
    geometry::{Direction, Rect},
    style::{Scroll, State},
    tree::{Node, Tree, WidgetId},
};

/// How much of its view a scroller moves for one press.
const STEP: f32 = 0.5;

/// Scrolls a scroller around the focused control by a step, if moving focus to `next` would leave some of that scroller
/// unseen. Says whether it did.
pub(crate) fn read_on(
    tree: &mut Tree,
    focused: WidgetId,
    next: Option<WidgetId>,
    direction: Direction,
) -> bool {
    for scroller in scrollers_around(tree, focused).collect::<Vec<_>>() {
        let beyond = |id| distance_past_edge(tree, scroller, id, direction);
        let view = along(tree.nodes[scroller].size, direction);
        match next.filter(|&next| tree.is_within(next, scroller) && beyond(next) > beyond(focused)) {
            Some(next) if passes_disabled_rows(tree, scroller, beyond(focused)..beyond(next), direction) => {
                return false;
            }
            Some(next) => {
                // Of a control that is larger than the view, only its first part has to show.
                let excess = (along(tree.nodes[next].size, direction) - view).max(0.0);
                let is_cut = along(tree.nodes[focused].size, direction) > view && beyond(focused) > 1.0;
                return (is_cut || beyond(next) - excess > view) && step(tree, scroller, direction);
            }
            None if has_more(tree, scroller, direction) && step(tree, scroller, direction) => return true,
            None => {}
        }
    }
    false
}

/// The scrollers that have more than they show, and no control that focus could scroll them by.
pub(crate) fn text_panes(tree: &Tree, frame: WidgetId) -> impl Iterator<Item = WidgetId> {
    tree.subtree_where(frame, Node::is_visible)
        .filter(|&id| has_more_to_read(&tree.nodes[id]) && controls(tree, id).next().is_none())
}

/// Whether a widget scrolls over more than it shows. A row of tabs has actions of its own for that.
pub(crate) fn has_more_to_read(node: &Node) -> bool {
    node.style.scroll != Scroll::None
        && node.max_scroll != Vec2::ZERO
        && node.style.accessible_role != Some(Role::TabList)
}

/// Whether the scrollers around a widget show none of it.
pub(crate) fn is_scrolled_away(tree: &Tree, id: WidgetId) -> bool {
    scrollers_around(tree, id)
        .any(|scroller| tree.screen_rect(scroller).intersection(tree.screen_rect(id)).is_empty())
}

/// Scrolls the first scroller with no controls in it that can go this way, such as a dialog's text. Says whether there was one.
pub(crate) fn read_elsewhere(tree: &mut Tree, frame: WidgetId, direction: Direction) -> bool {
    let mut scrollers: Vec<_> = text_panes(tree, frame).collect();
    if direction.vector().element_sum() < 0.0 {
        scrollers.reverse();
    }
    scrollers.into_iter().any(|scroller| step(tree, scroller, direction))
}

/// Whether a virtual list has disabled rows within a stretch past its edge. Focus passes over those at once.
fn passes_disabled_rows(tree: &Tree, scroller: WidgetId, stretch: Range<f32>, direction: Direction) -> bool {
    let is_passed = |&row: &WidgetId| {
        tree.nodes[row].state.contains(State::DISABLED)
            && stretch.contains(&distance_past_edge(tree, scroller, row, direction))
    };
    tree.nodes[scroller].widget.arranges() && tree.nodes[scroller].children.iter().any(is_passed)
}

/// Whether more than its own padding is out of view on one side of a scroller.
fn has_more(tree: &Tree, scroller: WidgetId, direction: Direction) -> bool {
    let node = &tree.nodes[scroller];
    let (hidden, padding) = if is_toward_end(node, direction) {
        (node.max_scroll - node.scroll, node.style.padding.bottom_right())
    } else {
        (node.scroll, node.style.padding.top_left())
    };
    along(hidden - padding, direction) > 1.0
}

fn step(tree: &mut Tree, scroller: WidgetId, direction: Direction) -> bool {
    let node = &tree.nodes[scroller];
    let by = direction.vector() * node.scroll_axes() * node.size * STEP;
    let (from, to) = (node.scroll, (node.scroll + by).clamp(Vec2::ZERO, node.max_scroll));
    tree.scroll_smoothly(scroller, to);
    to != from
}

/// How far a scroller would have to go in a direction to show the far edge of a widget in it.
fn distance_past_edge(tree: &Tree, scroller: WidgetId, id: WidgetId, direction: Direction) -> f32 {
    let far_edge = |rect: Rect| direction.vector().dot(rect.min).max(direction.vector().dot(rect.max));
    let rect = tree.transform_to(id, Some(scroller)).bounds(Rect::from_size(tree.nodes[id].size));
    far_edge(rect) - far_edge(Rect::from_size(tree.nodes[scroller].size))
}

fn is_toward_end(scroller: &Node, direction: Direction) -> bool {
    (direction.vector() * scroller.scroll_axes()).element_sum() > 0.0
}

fn along(vector: Vec2, direction: Direction) -> f32 {
    vector[usize::from(direction.is_vertical())]
}
