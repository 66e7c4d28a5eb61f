//! Works out each visible widget's transform, clip and opacity.
//!
//! A layer holds only what can be seen. While the same widgets stay in view their items are changed in place;
//! when one comes into view, or the tree changes, the layer is built again from what is visible.

use glam::{Affine2, Vec2};

use super::display::{
    Change, DisplayLayer, DisplayList, GroupSpan, Item, ItemSource, Placement, RoundedClip, Side,
};
use crate::{
    geometry::{Rect, is_upright},
    paint::Drawing,
    style::Changes,
    tree::{Arena, Node, Root, RootId, Tree, WidgetId},
};

/// Changes this few updates apart look like an animation.
const ANIMATING_WITHIN: u64 = 2;
/// An item that has kept still for this many updates is no longer expected to change.
const RESTED_AFTER: u64 = 60;

/// Each group takes a texture and a pass. Further widgets in a layer fade side by side.
const MOST_GROUPS: usize = 32;

/// A widget's own placement, from that of its parent's content.
#[inline]
fn place(node: &Node, outer: &Placement) -> Placement {
    Placement {
        transform: outer.transform * node.transform(),
        opacity: if node.is_visible() { outer.opacity * node.opacity() } else { 0.0 },
        gliding: outer.gliding || node.style.glide || node.in_motion,
        fades_as_group: outer.fades_as_group && node.style.group_opacity,
        ..*outer
    }
}

/// Whether a widget is translucent, and has parts that could show through each other. One with a single child and no
/// drawing hands its opacity down.
#[inline]
fn wants_group(node: &Node, placement: &Placement) -> bool {
    placement.fades_as_group
        && placement.opacity > 0.0
        && placement.opacity < 1.0
        && node.under.shapes().len() + node.children.len() + node.over.shapes().len() > 1
}

fn is_in_view(node: &Node, placement: &Placement) -> bool {
    let extent = if node.style.clips() {
        Rect::from_size(node.size).union(node.under.ink()).union(node.over.ink())
    } else {
        node.extent
    };
    node.is_visible() && extent.transform(&placement.transform).inflate(1.0).overlaps(placement.clip)
}

/// The placement of a widget's content, and the clip that it needs if a rectangle will not do.
fn place_content(node: &Node, own: &Placement) -> (Placement, Option<RoundedClip>) {
    let mut content = *own;
    if !node.style.clips() {
        return (content, None);
    }
    let snaps = is_upright(&own.transform) && !own.gliding;
    let scroll = own.transform.transform_vector2(node.scroll_shift());
    // Whole pixels keep each label still against its box while both scroll.
    content.transform.translation -= if snaps { scroll.round() } else { scroll };

    let bounds = Rect::from_size(node.size).transform(&own.transform);
    let bounds =
        if snaps { bounds.snapped() } else { Rect { min: bounds.min.floor(), max: bounds.max.ceil() } };
    content.clip = own.clip.intersection(bounds);

    let radii = node.style.corner_radius.fitted(node.size).to_array();
    let matrix = own.transform.matrix2;
    let scale = Vec2::new(matrix.x_axis.length(), matrix.y_axis.length());
    let (from_device, size) = match snaps {
        true if radii == [0.0; 4] => return (content, None),
        true => (Affine2::from_translation(-bounds.min), bounds.size()),
        false => (Affine2::from_scale(scale) * own.transform.inverse(), node.size * scale),
    };
    let radii = radii.map(|radius| radius * scale.min_element()).into();
    (content, Some(RoundedClip { from_device, size, radii, parent: own.rounded_clip }))
}

fn viewport_placement(root: &Root) -> Placement {
    let clip = root.viewport.snapped();
    Placement {
        transform: root.transform(),
        opacity: 1.0,
        clip,
        rounded_clip: None,
        gliding: false,
        fades_as_group: true,
    }
}

/// Where a widget's item is among `sources`, if it has one.
#[inline]
fn item_of(sources: &[ItemSource], id: WidgetId, node: &Node) -> Option<usize> {
    sources.get(node.item as usize).filter(|source| source.widget == id && source.side == Side::Under)?;
    Some(node.item as usize)
}

/// Brings an item up to date, and says how it changed, if it did.
#[inline]
fn refresh(
    item: &mut Item,
    source: &mut ItemSource,
    drawing: &Drawing,
    placement: Placement,
    now: u64,
) -> Option<Change> {
    let (redrawn, still_for) =
        (!item.drawing.is(drawing), source.changed_at.map_or(u64::MAX, |then| now - then));
    if !redrawn && item.placement == placement {
        item.changed_recently &= still_for < RESTED_AFTER;
        return None;
    }
    if still_for > 0 {
        item.changed_recently =
            still_for <= if item.changed_recently { RESTED_AFTER } else { ANIMATING_WITHIN };
    }
    if redrawn {
        item.drawing = drawing.clone();
    }
    item.placement = placement;
    source.changed_at = Some(now);
    Some(if redrawn { Change::Redrawn } else { Change::Placed })
}

/// Builds a layer from the widgets that can be seen.
pub(super) fn rebuild(
    tree: &mut Tree,
    layer: &mut DisplayLayer,
    id: RootId,
    old_items: &mut Vec<Item>,
    old_sources: &mut Vec<ItemSource>,
) {
    let root = &mut tree.roots[id];
    std::mem::swap(&mut layer.items, old_items);
    std::mem::swap(&mut layer.sources, old_sources);
    layer.clips.clear();
    layer.groups = 0;
    layer.touch_all();
    root.restructured = false;

    let (frame, outer) = (root.frame, viewport_placement(root));
    Rebuild { nodes: &mut tree.nodes, layer, old_items, old_sources, now: tree.timers.updates }
        .visit(frame, &outer);
    tree.stats.counts.composes += layer.items.len() as u32;
    old_items.clear();
    old_sources.clear();
}

struct Rebuild<'a> {
    nodes: &'a mut Arena,
    layer: &'a mut DisplayLayer,
    old_items: &'a [Item],
    old_sources: &'a [ItemSource],
    now: u64,
}

impl Rebuild<'_> {
    fn visit(&mut self, id: WidgetId, outer: &Placement) {
        let node = &mut self.nodes[id];
        let mut placement = place(node, outer);
        if !is_in_view(node, &placement) {
            return;
        }
        let group_opacity = (wants_group(node, &placement) && self.layer.groups < MOST_GROUPS).then(|| {
            self.layer.groups += 1;
            std::mem::replace(&mut placement.opacity, 1.0)
        });
        let (mut content, clip) = place_content(node, &placement);
        let own_clip = clip.map(|clip| {
            self.layer.clips.push(clip);
            self.layer.clips.len() as u32 - 1
        });
        content.rounded_clip = own_clip.or(content.rounded_clip);

        let mut source = ItemSource { widget: id, side: Side::Under, own_clip, changed_at: None };
        let mut item = Item { drawing: node.under.clone(), placement, changed_recently: false, group: None };
        if let Some(old) = item_of(self.old_sources, id, node) {
            item = self.old_items[old].clone();
            source.changed_at = self.old_sources[old].changed_at;
            refresh(&mut item, &mut source, &node.under, placement, self.now);
        }
        let first = self.layer.sources.len();
        node.item = first as u32;
        self.layer.items.push(item);
        self.layer.sources.push(source);

        let (children, z_order) =
            (&self.nodes[id].children, |child: &WidgetId| self.nodes[*child].style.z_order);
        if self.nodes[id].orders_children {
            let mut sorted = children.clone();
            sorted.sort_by_key(z_order);
            for child in sorted {
                self.visit(child, &content);
            }
        } else {
            for index in 0..children.len() {
                self.visit(self.nodes[id].children[index], &content);
            }
        }
        let over = &self.nodes[id].over;
        if !over.is_empty() {
            self.layer.items.push(Item {
                drawing: over.clone(),
                placement,
                changed_recently: false,
                group: None,
            });
            self.layer.sources.push(ItemSource { side: Side::Over, ..source });
        }
        self.layer.items[first].group =
            group_opacity.map(|opacity| GroupSpan { opacity, end: self.layer.sources.len() });
    }
}

/// Places a widget and its descendants again, or marks its layer to be rebuilt if that will not do.
pub(super) fn update(tree: &mut Tree, display: &mut DisplayList, mut id: WidgetId) {
    let root_id = tree.nodes[id].root;
    let root = &mut tree.roots[root_id];
    let Some(layer) = display.layers.get_mut(root_id).filter(|_| !root.restructured) else { return };
    // Something out of view may have grown into it, and taken its ancestors along.
    let outer = loop {
        let Some(parent) = tree.nodes[id].parent else { break viewport_placement(root) };
        let node = &tree.nodes[parent];
        match item_of(&layer.sources, parent, node) {
            Some(index) => {
                let (mut content, _) = place_content(node, &layer.items[index].placement);
                content.rounded_clip = layer.sources[index].own_clip.or(content.rounded_clip);
                break content;
            }
            None => id = parent,
        }
    };
    let mut update = Update { nodes: &mut tree.nodes, layer, now: tree.timers.updates, visited: 0, next: 0 };
    root.restructured = update.visit(id, &outer).is_err();
    tree.stats.counts.composes += update.visited;
}

/// Shows a widget's new drawing where the old one was.
pub(super) fn update_drawing(tree: &mut Tree, display: &mut DisplayList, id: WidgetId) {
    let node = &tree.nodes[id];
    let Some(layer) = display.layers.get_mut(node.root).filter(|_| !tree.roots[node.root].restructured)
    else {
        return;
    };
    match item_of(&layer.sources, id, node) {
        // How many shapes it has may decide whether it is a group.
        Some(index) if layer.items[index].placement.opacity < 1.0 || layer.items[index].group.is_some() => {
            update(tree, display, id)
        }
        Some(index) => {
            let (item, source) = (&mut layer.items[index], &mut layer.sources[index]);
            if let Some(change) = refresh(item, source, &node.under, item.placement, tree.timers.updates) {
                layer.touch(index, change);
            }
        }
        None => update(tree, display, id),
    }
}

/// The layer has no place for an item, a group or a clip that is now needed.
struct NeedsRebuild;

struct Update<'a> {
    nodes: &'a mut Arena,
    layer: &'a mut DisplayLayer,
    now: u64,
    visited: u32,
    /// The index after the last item that was visited.
    next: usize,
}

impl Update<'_> {
    /// Updates the items of a widget and its descendants in place. An item that leaves the view keeps its place.
    fn visit(&mut self, id: WidgetId, outer: &Placement) -> Result<(), NeedsRebuild> {
        let node = &mut self.nodes[id];
        let mut placement = place(node, outer);
        node.dirty -= Changes::COMPOSE;
        let Some(index) = item_of(&self.layer.sources, id, node) else {
            return if is_in_view(node, &placement) { Err(NeedsRebuild) } else { Ok(()) };
        };
        self.visited += 1;

        let mut changed = false;
        match (&mut self.layer.items[index].group, wants_group(node, &placement)) {
            (Some(group), wanted) if wanted || placement.opacity == 0.0 => {
                changed = std::mem::replace(&mut group.opacity, placement.opacity) != placement.opacity;
                placement.opacity = 1.0;
            }
            (None, wanted) if !wanted || self.layer.groups == MOST_GROUPS => {}
            _ => return Err(NeedsRebuild),
        }
        let (mut content, clip) = place_content(node, &placement);
        match (self.layer.sources[index].own_clip, clip) {
            (None, None) => {}
            (Some(slot), Some(clip)) => {
                changed |= std::mem::replace(&mut self.layer.clips[slot as usize], clip) != clip;
                content.rounded_clip = Some(slot);
            }
            _ => return Err(NeedsRebuild),
        }
        let (item, source) = (&mut self.layer.items[index], &mut self.layer.sources[index]);
        if let Some(change) =
            refresh(item, source, &node.under, placement, self.now).or(changed.then_some(Change::Placed))
        {
            self.layer.touch(index, change);
        }

        // Children may be drawn in another order than they are visited in.
        let furthest = std::mem::replace(&mut self.next, index + 1);
        for child in 0..node.children.len() {
            self.visit(self.nodes[id].children[child], &content)?;
        }
        let over = &self.nodes[id].over;
        if !over.is_empty() {
            let index = self.next;
            self.next += 1;
            if let Some(change) = refresh(
                &mut self.layer.items[index],
                &mut self.layer.sources[index],
                over,
                placement,
                self.now,
            ) {
                self.layer.touch(index, change);
            }
        }
        self.next = self.next.max(furthest);
        Ok(())
    }
}
