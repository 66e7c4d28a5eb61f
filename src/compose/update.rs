//! Brings the items of marked widgets up to date.
//!
//! A walk starts at a marked widget, and goes into a child only if that is marked too or has another placement. Widgets get
//! their items as they come into view, and lose them as they leave it.

use std::sync::Arc;

use super::{
    display::{Change, Cursor, DisplayLayer, Part},
    item::{Item, ItemId, ItemKind, Placement, RoundedClip},
    layering::{Layer, Layering, layering},
    place::{place, place_content, viewport_placement, visible_bounds, wants_group},
};
use crate::{
    diagnostic::Code,
    geometry::Rect,
    paint::Drawing,
    style::Changes,
    tree::{Decoration, Tree, WidgetId},
};

/// Changes this few updates apart look like an animation.
const ANIMATING_WITHIN: u64 = 2;
/// An item that has kept still for this many updates is no longer expected to change.
const RESTED_AFTER: u64 = 60;
/// Each group takes a texture, and its effects take more. Those of one layer may together be this many times as large as its viewport, or as 1920×1080.
const MOST_VIEWPORTS_OF_GROUPS: f32 = 32.0;
const LEAST_VIEWPORT_PIXELS: f32 = 1920.0 * 1080.0;
/// What a renderer may add to each side of a group's texture.
pub(super) const GROUP_MARGIN: f32 = 32.0;

pub(super) struct Walk<'a> {
    pub tree: &'a mut Tree,
    pub layer: &'a mut DisplayLayer,
}

/// What a widget's children get from it.
struct Inherited {
    placement: Placement,
    /// Whether a rounded clip around them has changed, which no placement shows.
    has_new_clip: bool,
}

/// What has been found out about a widget that is in view.
struct Sighting {
    placement: Placement,
    bounds: Rect,
    /// Its `Under` item, if it has one at the cursor.
    known: Option<ItemId>,
    is_marked: bool,
    wants_group: bool,
    /// The layer that its effects need.
    layer: Option<Box<Layer>>,
}

/// What a widget needs a group for.
struct GroupRequest {
    /// About how many pixels its textures would have.
    pixels: f32,
    layer: Option<Box<Layer>>,
}

impl Walk<'_> {
    /// Places a marked widget and its descendants again.
    pub fn update(&mut self, mut id: WidgetId) {
        // Something out of view may have grown into it, and taken its ancestors along.
        let (parent, placement) = loop {
            let node = &self.tree.nodes[id];
            let Some(parent) = node.parent else {
                let roots = &self.tree.roots;
                break (ItemId::ROOT, viewport_placement(&roots[node.root], roots.resolution_of(node.root)));
            };
            match self.layer.item_of(parent, &self.tree.nodes[parent]) {
                Some(item) if node.scope_info.decoration == Some(Decoration::Template) => {
                    break (item, self.layer[item].item.placement);
                }
                Some(item) => break (item, self.content_placement(parent, item)),
                None => id = parent,
            }
        };
        let node = &self.tree.nodes[id];
        let after = match (self.item_inside(parent, id), node.parent) {
            (Some(under), _) => self.layer[self.layer[under].group.unwrap_or(under)].previous,
            (None, _) if !self.is_in_view(id, &placement) => return,
            // Only a walk over its siblings finds its place among them.
            (None, Some(parent)) => {
                self.tree.nodes[parent].dirty |= Changes::COMPOSE;
                return self.update(parent);
            }
            (None, None) => None,
        };
        self.tree.nodes[id].dirty |= Changes::COMPOSE;
        let bounds =
            self.visit(id, &mut Cursor { parent, after }, &Inherited { placement, has_new_clip: false });
        let mut around = parent;
        // A widget with a layer has other pixels inside, and is marked itself when that grows.
        while around != ItemId::ROOT
            && !self.layer[around].bounds.encloses(bounds)
            && self.layer.effects_of(around).is_none()
        {
            self.layer[around].bounds = self.layer[around].bounds.union(bounds);
            around = self.layer[around].parent;
        }
    }

    /// Shows a widget's new drawing where the old one was.
    pub fn update_drawing(&mut self, id: WidgetId) {
        let node = &self.tree.nodes[id];
        // While it is translucent, the number of its shapes may decide whether it is a group.
        let is_opaque = |&under: &ItemId| {
            self.layer[under].item.placement.opacity == 1.0 && self.layer[under].group.is_none()
        };
        match self.layer.item_of(id, node).filter(is_opaque) {
            Some(under) => {
                let placement = self.layer[under].item.placement;
                refresh(self.layer, under, &node.under, &placement, self.tree.timers.updates);
            }
            None => self.update(id),
        }
    }

    fn is_in_view(&self, id: WidgetId, outer: &Placement) -> bool {
        let node = &self.tree.nodes[id];
        let placement = place(node, outer);
        if node.has_effects() {
            !matches!(layering(self.tree, node, outer, &placement), Layering::Unseen)
        } else {
            visible_bounds(node, &placement).is_some()
        }
    }

    fn content_placement(&self, id: WidgetId, under: ItemId) -> Placement {
        let item = &self.layer[under].item;
        let (content, _) = place_content(&self.tree.nodes[id], &item.placement);
        Placement { rounded_clip: item.clip.as_ref().map(|_| under).or(content.rounded_clip), ..content }
    }

    /// A widget's `Under` item, unless that is still where the widget was before a move.
    #[inline]
    fn item_inside(&self, parent: ItemId, id: WidgetId) -> Option<ItemId> {
        self.layer.item_of(id, &self.tree.nodes[id]).filter(|&under| self.layer[under].parent == parent)
    }

    /// Puts a widget's items at the cursor and moves that past them. Returns the pixels in which they can be hit.
    #[inline]
    fn visit(&mut self, id: WidgetId, cursor: &mut Cursor, outer: &Inherited) -> Rect {
        let node = &mut self.tree.nodes[id];
        let is_marked = node.dirty.contains(Changes::COMPOSE) || outer.has_new_clip;
        node.dirty -= Changes::COMPOSE;
        let placement = place(node, &outer.placement);
        let (mut bounds, mut layer) = (visible_bounds(node, &placement), None);
        let node = if node.has_effects() {
            let node = &self.tree.nodes[id];
            match layering(self.tree, node, &outer.placement, &placement) {
                Layering::Unseen => bounds = None,
                Layering::Flat => {}
                Layering::Layer(needed) => (bounds, layer) = (Some(needed.effects.bounds), Some(needed)),
            }
            node
        } else {
            node
        };
        let wants_group = wants_group(node, &placement);
        let known = self.layer.item_of(id, node).filter(|&under| self.layer[under].parent == cursor.parent);
        let Some(bounds) = bounds else {
            if let Some(under) = known {
                self.layer.remove_widget(under);
            }
            return Rect::NOTHING;
        };
        // Most widgets that move are leaves with one item, which lies where it did.
        if let Some(under) = known
            && node.children.is_empty()
            && node.decorations.is_empty()
            && !(wants_group || layer.is_some() || outer.has_new_clip)
            && node.over.is_empty()
            && self.layer.at(*cursor) == known
            && self.layer[under].is_plain_leaf()
        {
            self.tree.stats.counts.composes +=
                u32::from(refresh(self.layer, under, &node.under, &placement, self.tree.timers.updates));
            self.layer[under].bounds = bounds;
            cursor.after = known;
            return bounds;
        }
        let known = known.filter(|&under| self.bring_to_cursor(under, *cursor));
        let sighting = Sighting { placement, bounds, known, is_marked, wants_group, layer };
        self.visit_in_view(id, sighting, cursor, outer.has_new_clip)
    }

    #[inline(never)]
    fn visit_in_view(
        &mut self,
        id: WidgetId,
        sighting: Sighting,
        cursor: &mut Cursor,
        has_new_outer_clip: bool,
    ) -> Rect {
        let Sighting { mut placement, mut bounds, known, is_marked, wants_group, layer } = sighting;
        let mut group = known.and_then(|under| self.layer[under].group);
        if wants_group || layer.is_some() || group.is_some() {
            let pixels = match &layer {
                Some(layer) => layer.pixels(&self.tree.nodes[id]),
                None => (bounds.size() + GROUP_MARGIN).element_product(),
            };
            // A group that has faded out stays one, since it may well come back.
            let is_wanted = wants_group || layer.is_some() || placement.opacity == 0.0;
            let request = is_wanted.then_some(GroupRequest { pixels, layer });
            group = self.update_group(id, group, request, cursor, &mut placement);
        }
        // The bounds of what is inside a layer are in other pixels than the widget's own.
        let layered = group.filter(|&group| self.layer[group].item.effects().is_some());
        if let Some(group) = layered
            && has_new_outer_clip
        {
            self.layer.record(Change::Placed(group));
        }
        let has_new_outer_clip = has_new_outer_clip && layered.is_none();
        if let Some(under) = known
            && !is_marked
            && self.layer[under].item.placement == placement
            && self.layer[under].group == group
        {
            cursor.after = self.layer[under].over.or(known);
            if layered.is_some() {
                for item in [known, cursor.after].into_iter().flatten() {
                    self.layer[item].bounds = bounds;
                }
            }
            return self.layer[under].bounds;
        }

        self.tree.stats.counts.composes += 1;
        let under = self.put(id, Part::Under, known, cursor, &placement);
        let node = &mut self.tree.nodes[id];
        node.item = Some(under.index() as u32);
        let (has_over, (mut content, clip)) = (!node.over.is_empty(), place_content(node, &placement));
        let has_new_clip = self.set_clip(under, clip);
        if has_new_outer_clip {
            self.layer.record(Change::Placed(under));
        }
        if clip.is_some() {
            content.rounded_clip = Some(under);
        }
        let inherited = Inherited { placement: content, has_new_clip: has_new_clip || has_new_outer_clip };
        let inside = self.visit_children(id, under, &inherited);
        if layered.is_none() {
            bounds = bounds.union(inside);
        }

        let mut over = self.layer[under].over;
        if has_over {
            let item = self.put(id, Part::Over, over, cursor, &placement);
            self.layer[item].bounds = bounds;
            over = Some(item);
        } else if let Some(item) = over.take() {
            self.layer.remove(item);
        }
        let entry = &mut self.layer[under];
        entry.bounds = bounds;
        entry.group = group;
        entry.over = over;
        bounds
    }

    #[inline]
    fn visit_children(&mut self, id: WidgetId, under: ItemId, inherited: &Inherited) -> Rect {
        let mut cursor = Cursor { parent: under, after: None };
        let mut bounds = Rect::NOTHING;
        for index in 0..self.tree.nodes[id].decorations.len() {
            let decoration = self.tree.nodes[id].decorations[index];
            let is_template = self.tree.nodes[decoration].scope_info.decoration == Some(Decoration::Template);
            let placement = if is_template { self.layer[under].item.placement } else { inherited.placement };
            bounds =
                bounds.union(self.visit(decoration, &mut cursor, &Inherited { placement, ..*inherited }));
        }
        let node = &self.tree.nodes[id];
        if node.orders_children {
            let mut sorted = node.children.to_vec();
            sorted.sort_by_key(|&child| self.tree.nodes[child].style.z_order);
            for child in sorted {
                bounds = bounds.union(self.visit(child, &mut cursor, inherited));
            }
        } else {
            for index in 0..node.children.len() {
                bounds =
                    bounds.union(self.visit(self.tree.nodes[id].children[index], &mut cursor, inherited));
            }
        }
        while let Some(left_over) = self.layer.at(cursor) {
            self.layer.remove(left_over);
        }
        bounds
    }

    /// Removes what lies between the cursor and a widget's items, or else those items. Says whether they are still there.
    #[inline]
    fn bring_to_cursor(&mut self, under: ItemId, cursor: Cursor) -> bool {
        let first = self.layer[under].group.unwrap_or(under);
        while let Some(next) = self.layer.at(cursor).filter(|&next| next != first) {
            let in_the_way = self.layer[next].widget;
            let parent = self.layer[cursor.parent].widget;
            let has_left = self.tree.nodes.get(in_the_way).is_none_or(|node| node.parent != Some(parent));
            // One widget that has moved back must not cost all that follow it their items.
            let is_alone = || {
                self.layer.siblings_from(next).find(|&id| self.layer[id].widget != in_the_way) == Some(first)
            };
            if !(has_left || is_alone()) {
                self.layer.remove_widget(under);
                return false;
            }
            while let Some(item) = self.layer.at(cursor).filter(|&item| self.layer[item].widget == in_the_way)
            {
                self.layer.remove(item);
            }
        }
        true
    }

    /// Refreshes one of a widget's items or adds it, and moves the cursor past it.
    #[inline]
    fn put(
        &mut self,
        id: WidgetId,
        part: Part,
        known: Option<ItemId>,
        cursor: &mut Cursor,
        placement: &Placement,
    ) -> ItemId {
        let node = &self.tree.nodes[id];
        let drawing = match part {
            Part::Group => &Drawing::default(),
            Part::Mask => {
                node.effects.as_ref().and_then(|effects| effects.mask.as_ref()).expect("it has a mask")
            }
            Part::Under => &node.under,
            Part::Over => &node.over,
        };
        let now = self.tree.timers.updates;
        let item = match known {
            Some(item) => {
                refresh(self.layer, item, drawing, placement, now);
                item
            }
            None => {
                // What comes into view beside something that moves will move too.
                let neighbour = &self.layer[cursor.after.or(self.layer.at(*cursor)).unwrap_or(cursor.parent)];
                let changed_at = neighbour.changed_at.filter(|&then| now - then <= ANIMATING_WITHIN);
                let item = Item {
                    drawing: drawing.clone(),
                    placement: *placement,
                    clip: None,
                    changed_recently: changed_at.is_some() && neighbour.item.changed_recently,
                    kind: match part {
                        Part::Group => ItemKind::Group(None),
                        Part::Mask => ItemKind::Mask,
                        Part::Under | Part::Over => ItemKind::Shapes,
                    },
                };
                let item = self.layer.insert(*cursor, item, id, part);
                self.layer[item].changed_at = changed_at;
                item
            }
        };
        cursor.after = Some(item);
        item
    }

    /// Returns whether the clip is a new one.
    #[inline]
    fn set_clip(&mut self, under: ItemId, clip: Option<RoundedClip>) -> bool {
        let known = &mut self.layer[under].item.clip;
        let is_new = known.as_deref() != clip.as_ref();
        if is_new {
            *known = clip.map(Arc::new);
            self.layer.record(Change::Redrawn(under));
        }
        is_new
    }

    /// Gives a widget the `Group` item that it asks for, or takes that away. The group takes over its opacity, and with a layer
    /// its transform and clips.
    fn update_group(
        &mut self,
        id: WidgetId,
        known: Option<ItemId>,
        request: Option<GroupRequest>,
        cursor: &mut Cursor,
        placement: &mut Placement,
    ) -> Option<ItemId> {
        let others = self.layer.group_pixels - known.map_or(0, |group| self.layer[group].group_pixels.into());
        let request =
            request.filter(|request| self.has_room_for_groups(id, others + u64::from(request.pixels as u32)));
        let Some(GroupRequest { pixels, layer }) = request else {
            if let Some(group) = known {
                self.layer.remove(group);
            }
            return None;
        };
        let group = self.put(id, Part::Group, known, cursor, placement);
        self.layer[group].group_pixels = pixels as u32;
        self.layer.group_pixels = others + u64::from(pixels as u32);
        placement.opacity = 1.0;
        placement.group = Some(group);
        if let Some(layer) = &layer {
            *placement = layer.inner(placement);
        }

        let mut inside = Cursor { parent: group, after: None };
        let mask = self.layer.at(inside);
        if layer.as_ref().is_some_and(|layer| layer.effects.has_mask) {
            self.put(id, Part::Mask, mask, &mut inside, placement);
        } else if let Some(mask) = mask {
            self.layer.remove(mask);
        }
        let effects = layer.map(|layer| layer.effects);
        if self.layer[group].item.effects().map(Arc::as_ref) != effects.as_ref() {
            self.layer[group].item.kind = ItemKind::Group(effects.map(Arc::new));
            self.layer.record(Change::Redrawn(group));
        }
        Some(group)
    }

    fn has_room_for_groups(&self, id: WidgetId, pixels: u64) -> bool {
        let root = &self.tree.roots[self.tree.nodes[id].root];
        let viewport = root.viewport.size() * self.tree.roots.resolution_of(self.tree.nodes[id].root);
        let viewport = viewport.element_product().max(LEAST_VIEWPORT_PIXELS);
        let has_room = pixels as f32 <= MOST_VIEWPORTS_OF_GROUPS * viewport;
        if !has_room {
            let fault = "the layers of its effects and fades cover it over 32 times, so further widgets have no effects, and fade part by part";
            self.tree.warn(root.frame, Code::OverLimit, fault);
        }
        has_room
    }
}

/// Gives an item a drawing and a placement, and logs what differs. Returns whether anything does.
#[inline]
fn refresh(layer: &mut DisplayLayer, id: ItemId, drawing: &Drawing, placement: &Placement, now: u64) -> bool {
    let entry = &mut layer[id];
    let item = &mut entry.item;
    let is_redrawn = !item.drawing.is(drawing);
    if !is_redrawn && item.placement == *placement {
        return false;
    }
    let still_for = entry.changed_at.replace(now).map_or(u64::MAX, |then| now - then);
    if still_for > 0 {
        item.changed_recently =
            still_for <= if item.changed_recently { RESTED_AFTER } else { ANIMATING_WITHIN };
    }
    item.placement = *placement;
    if is_redrawn {
        let old = std::mem::replace(&mut item.drawing, drawing.clone());
        layer.backdrops = layer.backdrops + u32::from(drawing.has_backdrop()) - u32::from(old.has_backdrop());
    }
    layer.record(if is_redrawn { Change::Redrawn(id) } else { Change::Placed(id) });
    true
}
