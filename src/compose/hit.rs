//! Finds the widget under a pointer, from the same items that were drawn.

use glam::Vec2;

use super::{
    display::{DisplayLayer, DisplayList, Entry, Part},
    item::ItemId,
};
use crate::{
    paint::Drawing,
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
    Search { tree, layer: display.layers.get(root)?, counts }
        .inside(ItemId::ROOT, point * tree.roots.resolution_of(root))
}

struct Search<'a> {
    tree: &'a Tree,
    layer: &'a DisplayLayer,
    counts: fn(&Node) -> bool,
}

/// Each `point` is in the pixels that the items concerned are placed in.
impl Search<'_> {
    fn inside(&self, parent: ItemId, point: Vec2) -> Option<WidgetId> {
        for id in self.layer.children_from_front(parent).filter(|&id| self.layer[id].bounds.contains(point)) {
            let entry = &self.layer[id];
            let Some(node) = self.tree.nodes.get(entry.widget) else { continue };
            if !node.is_visible() || node.style.opacity <= 0.0 || node.style.hit_test == HitTest::PassAll {
                continue;
            }
            let Some(point) = self.enter(id, point) else { continue };
            if is_masked_off(entry, node, point) {
                continue;
            }
            if let Some(hit) = self.inside(id, point) {
                return Some(hit);
            }
            if (self.counts)(node) && self.is_on(id, node, point) && self.is_unclipped(entry, point) {
                return Some(entry.widget);
            }
        }
        None
    }

    /// Takes a point from the pixels around an item to those of its widget's layer, if that has one. `None` if it is clipped.
    #[inline]
    fn enter(&self, id: ItemId, point: Vec2) -> Option<Vec2> {
        let Some(effects) = self.layer.effects_of(id) else { return Some(point) };
        let group = &self.layer[self.layer[id].item.placement.group?];
        self.is_unclipped(group, point).then(|| effects.to_outer.inverse().point(point))
    }

    fn is_on(&self, id: ItemId, node: &Node, point: Vec2) -> bool {
        let entry = &self.layer[id];
        let local = to_units(entry, point);
        match entry.part {
            Part::Under if node.style.hit_test == HitTest::Shape && node.style.mask.is_none() => {
                self.draws_at(id, point)
            }
            Part::Under => node.style.corner_radius.contains(node.size, local),
            Part::Group | Part::Mask | Part::Over => {
                entry.item.drawing.shapes().iter().any(|shape| shape.ink().contains(local))
            }
        }
    }

    /// Whether an item, or one inside it, covers a point.
    fn draws_at(&self, id: ItemId, point: Vec2) -> bool {
        let entry = &self.layer[id];
        let mut near =
            self.layer.children_from_front(id).filter(|&child| self.layer[child].bounds.contains(point));
        (covers(&entry.item.drawing, to_units(entry, point)) && self.is_unclipped(entry, point))
            || near.any(|child| self.enter(child, point).is_some_and(|point| self.draws_at(child, point)))
    }

    fn is_unclipped(&self, entry: &Entry, point: Vec2) -> bool {
        let clip_of = |item: Option<ItemId>| self.layer[item?].item.clip.as_deref();
        let placement = &entry.item.placement;
        placement.clip.contains(point)
            && std::iter::successors(clip_of(placement.rounded_clip), |inner| clip_of(inner.parent))
                .all(|clip| clip.radii.contains(clip.size, clip.from_device.transform_point2(point)))
    }
}

fn to_units(entry: &Entry, point: Vec2) -> Vec2 {
    entry.item.placement.transform.inverse().transform_point2(point)
}

fn covers(drawing: &Drawing, point: Vec2) -> bool {
    drawing.shapes().iter().any(|shape| shape.covers(point))
}

/// A mask that is a path always keeps the pointer out, and any other does if the widget takes the pointer by its shape.
#[inline]
fn is_masked_off(entry: &Entry, node: &Node, point: Vec2) -> bool {
    let Some(shapes) = node.effects.as_ref().and_then(|effects| effects.mask.as_ref()) else { return false };
    let is_path = node.style.mask.as_ref().is_some_and(|mask| mask.path.is_some());
    (is_path || node.style.hit_test == HitTest::Shape) && !covers(shapes, to_units(entry, point))
}
