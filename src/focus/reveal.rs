//! Scrolling a widget into view.

use glam::Vec2;

use crate::{
    geometry::Rect,
    style::Scroll,
    tree::{Tree, WidgetId},
};

/// Scrolls each scroller around a widget as little as will show it and its focus ring.
pub(crate) fn reveal(tree: &mut Tree, id: WidgetId) {
    let Some(node) = tree.nodes.get(id) else { return };
    let wanted = Rect::from_size(node.size).inflate(node.style.outline_reach());
    let scrollers: Vec<_> =
        tree.ancestry(id).skip(1).filter(|&it| tree.nodes[it].style.scroll != Scroll::None).collect();
    for scroller in scrollers {
        let node = &tree.nodes[scroller];
        let rect = wanted.transform(&tree.transform_to(id, Some(scroller)));
        let view = Rect::from_size(node.size);
        // Once it has to move, it goes on to its padding, so that the first and last rows reach the very ends.
        let padded = view
            .inset(node.style.shown_padding())
            .inflate(tree.nodes[id].style.outline_reach())
            .intersection(view);
        let shift = |axis: usize| {
            let (before, after) =
                (rect.min[axis] < view.min[axis] - 0.01, rect.max[axis] > view.max[axis] + 0.01);
            let (to_start, to_end) = (rect.min[axis] - padded.min[axis], rect.max[axis] - padded.max[axis]);
            match (before, after) {
                (true, false) => to_start,
                // The start of something too large to show whole matters more than its end.
                (false, true) => to_end.min(to_start),
                _ => 0.0,
            }
        };
        tree.set_scroll(
            scroller,
            (node.scroll + Vec2::new(shift(0), shift(1)) * node.scroll_axes()).min(node.max_scroll),
        );
    }
}
