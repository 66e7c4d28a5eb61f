//! Finds the widget under a pointer, from the same items that were drawn.

use glam::Vec2;

use super::{
    display::{DisplayLayer, DisplayList, Entry, Part},
    item::ItemId,
};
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
    Search { tree, layer: display.layers.get(root)?, point, counts }.inside(ItemId::ROOT)
}

struct Search<'a> {
    tree: &'a Tree,
    layer: &'a DisplayLayer,
    point: Vec2,
    counts: fn(&Node) -> bool,
}

impl Search<'_> {
    fn inside(&self, parent: ItemId) -> Option<WidgetId> {
        let near =
            self.layer.children_from_front(parent).filter(|&id| self.layer[id].bounds.contains(self.point));
        for id in near {
            let entry = &self.layer[id];
            let Some(node) = self.tree.nodes.get(entry.widget) else { continue };
            if !node.is_visible() || node.style.opacity <= 0.0 || node.style.hit_test == HitTest::PassAll {
                continue;
            }
            if let Some(hit) = self.inside(id) {
                return Some(hit);
            }
            if (self.counts)(node) && self.is_on(entry, node) && self.is_unclipped(entry) {
                return Some(entry.widget);
            }
        }
        None
    }

    fn is_on(&self, entry: &Entry, node: &Node) -> bool {
        let local = entry.item.placement.transform.inverse().transform_point2(self.point);
        match entry.part {
            Part::Under => node.style.corner_radius.contains(node.size, local),
            Part::Group | Part::Over => {
                entry.item.drawing.shapes().iter().any(|shape| shape.ink().contains(local))
            }
        }
    }

    fn is_unclipped(&self, entry: &Entry) -> bool {
        let clip_of = |item: Option<ItemId>| self.layer[item?].item.clip.as_deref();
        let placement = &entry.item.placement;
        placement.clip.contains(self.point)
            && std::iter::successors(clip_of(placement.rounded_clip), |inner| clip_of(inner.parent))
                .all(|clip| clip.radii.contains(clip.size, clip.from_device.transform_point2(self.point)))
    }
}
