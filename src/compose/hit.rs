//! Finds the widget under a pointer, from the same items that were drawn.

use glam::Vec2;

use crate::{
    paint::SheetId,
    style::HitTest,
    tree::{Node, Part, Tree, WidgetId},
};

/// The topmost widget of a sheet at this device pixel, among those that `counts` accepts.
pub(crate) fn hit_test(
    tree: &Tree,
    sheet: SheetId,
    point: Vec2,
    counts: fn(&Node) -> bool,
) -> Option<WidgetId> {
    let (root, sheet) = (&tree.roots[sheet], &tree.display.sheets[sheet]);
    let mut items = sheet.items.iter().zip(&root.entries).rev();
    let (_, entry) = items.find(|(item, entry)| {
        let placement = &item.placement;
        let Some(node) = tree.nodes.get(entry.widget) else { return false };
        if !counts(node) {
            return false;
        }
        let local = placement.transform.inverse().transform_point2(point);
        let inside = match entry.part {
            Part::Under => node.style.corner_radius.contains(node.size, local),
            Part::Over => item.drawing.shapes().iter().any(|shape| shape.ink().contains(local)),
        };
        inside
            && sheet.is_unclipped(placement, point)
            && tree
                .ancestry(entry.widget)
                .map(|id| &tree.nodes[id])
                .all(|it| it.is_visible() && it.style.opacity > 0.0 && it.style.hit_test != HitTest::PassAll)
    })?;
    Some(entry.widget)
}
