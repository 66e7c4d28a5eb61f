//! Finds the widget under a pointer, from the same items that were drawn.

use glam::Vec2;

use super::display::{DisplayList, Side};
use crate::{
    style::HitTest,
    tree::{Node, RootId, Tree, WidgetId},
};

/// The topmost widget of a layer at this device pixel, among those that `counts` accepts.
pub(crate) fn hit_test(
    tree: &Tree,
    display: &DisplayList,
    root: RootId,
    point: Vec2,
    counts: fn(&Node) -> bool,
) -> Option<WidgetId> {
    let layer = display.layers.get(root)?;
    let mut items = layer.items.iter().zip(&layer.sources).rev();
    let (_, source) = items.find(|(item, source)| {
        let placement = &item.placement;
        let Some(node) = tree.nodes.get(source.widget) else { return false };
        if !counts(node) {
            return false;
        }
        let local = placement.transform.inverse().transform_point2(point);
        let inside = match source.side {
            Side::Under => node.style.corner_radius.contains(node.size, local),
            Side::Over => item.drawing.shapes().iter().any(|shape| shape.ink().contains(local)),
        };
        inside
            && layer.is_unclipped(placement, point)
            && tree
                .ancestry(source.widget)
                .map(|id| &tree.nodes[id])
                .all(|it| it.is_visible() && it.style.opacity > 0.0 && it.style.hit_test != HitTest::PassAll)
    })?;
    Some(source.widget)
}
