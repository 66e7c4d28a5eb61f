//! Scrolling by directions to what focus cannot rest on, such as a heading or a long text.

use glam::Vec2;

use super::{controls, reveal::scrollers_around};
use crate::{
    geometry::{Direction, Rect},
    style::Scroll,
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
            // A virtual list passes over its disabled rows at once. Its page keys and the right stick show those.
            Some(_) if tree.nodes[scroller].widget.arranges() => return false,
            Some(next) => return beyond(next) > view && step(tree, scroller, direction),
            None if has_more(tree, scroller, direction) && step(tree, scroller, direction) => return true,
            None => {}
        }
    }
    false
}

/// Scrolls the first scroller with no controls in it that can go this way, such as a dialog's text. Says whether there was one.
pub(crate) fn read_elsewhere(tree: &mut Tree, frame: WidgetId, direction: Direction) -> bool {
    let is_only_read =
        |&id: &WidgetId| tree.nodes[id].style.scroll != Scroll::None && controls(tree, id).next().is_none();
    let mut scrollers: Vec<_> = tree.subtree_where(frame, Node::is_visible).filter(is_only_read).collect();
    if direction.vector().element_sum() < 0.0 {
        scrollers.reverse();
    }
    scrollers.into_iter().any(|scroller| step(tree, scroller, direction))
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
    tree.set_scroll(scroller, to);
    to != from
}

/// How far a scroller would have to go in a direction to show the far edge of a widget in it.
fn distance_past_edge(tree: &Tree, scroller: WidgetId, id: WidgetId, direction: Direction) -> f32 {
    let far_edge = |rect: Rect| direction.vector().dot(rect.min).max(direction.vector().dot(rect.max));
    let rect = Rect::from_size(tree.nodes[id].size).transform(&tree.transform_to(id, Some(scroller)));
    far_edge(rect) - far_edge(Rect::from_size(tree.nodes[scroller].size))
}

fn is_toward_end(scroller: &Node, direction: Direction) -> bool {
    (direction.vector() * scroller.scroll_axes()).element_sum() > 0.0
}

fn along(vector: Vec2, direction: Direction) -> f32 {
    vector[usize::from(direction.is_vertical())]
}
