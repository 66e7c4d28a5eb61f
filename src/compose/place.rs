//! Works out each visible widget's transform, clip and opacity.
//!
//! A sheet holds only what can be seen. While the same widgets stay in view their items are changed in place;
//! when one comes into view, or the tree changes, the sheet is built again from what is visible.

use glam::{Affine2, Vec2};

use crate::{
    geometry::{Rect, is_upright},
    paint::{Drawing, GroupSpan, Item, Placement, RoundedClip, Sheet, SheetId},
    style::Changes,
    tree::{Arena, Entry, Node, Part, Root, Tree, WidgetId},
};

/// Changes this few updates apart look like an animation.
const RESTLESS_WITHIN: u64 = 2;
/// An item that has kept still for this many updates is no longer expected to change.
const RESTED_AFTER: u64 = 60;

/// Each group takes a texture and a pass. Further widgets in a sheet fade part by part.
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

/// Where a widget's item is among `entries`, if it has one.
#[inline]
fn item_of(entries: &[Entry], id: WidgetId, node: &Node) -> Option<usize> {
    entries.get(node.item as usize).filter(|entry| entry.widget == id && entry.part == Part::Under)?;
    Some(node.item as usize)
}

/// Brings an item up to date, and says whether it changed.
#[inline]
fn refresh(item: &mut Item, entry: &mut Entry, drawing: &Drawing, placement: Placement, now: u64) -> bool {
    let (redrawn, still_for) =
        (!item.drawing.is(drawing), entry.changed_at.map_or(u64::MAX, |then| now - then));
    if !redrawn && item.placement == placement {
        item.restless &= still_for < RESTED_AFTER;
        return false;
    }
    if still_for > 0 {
        item.restless = still_for <= if item.restless { RESTED_AFTER } else { RESTLESS_WITHIN };
    }
    if redrawn {
        item.drawing = drawing.clone();
    }
    (item.placement, entry.changed_at) = (placement, Some(now));
    true
}

/// Builds a sheet from the widgets that can be seen.
pub(super) fn rebuild(tree: &mut Tree, id: SheetId, old_items: &mut Vec<Item>, old_entries: &mut Vec<Entry>) {
    let (root, sheet) = (&mut tree.roots[id], &mut tree.display.sheets[id]);
    std::mem::swap(&mut sheet.items, old_items);
    std::mem::swap(&mut root.entries, old_entries);
    sheet.clips.clear();
    sheet.groups = 0;
    sheet.touch_all();
    root.restructured = false;

    let (frame, outer) = (root.frame, viewport_placement(root));
    let entries = &mut root.entries;
    Rebuild { nodes: &mut tree.nodes, sheet, entries, old_items, old_entries, now: tree.frame }
        .visit(frame, &outer);
    tree.counts.composes += sheet.items.len() as u32;
    old_items.clear();
    old_entries.clear();
}

struct Rebuild<'a> {
    nodes: &'a mut Arena,
    sheet: &'a mut Sheet,
    entries: &'a mut Vec<Entry>,
    old_items: &'a [Item],
    old_entries: &'a [Entry],
    now: u64,
}

impl Rebuild<'_> {
    fn visit(&mut self, id: WidgetId, outer: &Placement) {
        let node = &mut self.nodes[id];
        let mut placement = place(node, outer);
        if !is_in_view(node, &placement) {
            return;
        }
        let group_opacity = (wants_group(node, &placement) && self.sheet.groups < MOST_GROUPS).then(|| {
            self.sheet.groups += 1;
            std::mem::replace(&mut placement.opacity, 1.0)
        });
        let (mut content, clip) = place_content(node, &placement);
        let own_clip = clip.map(|clip| {
            self.sheet.clips.push(clip);
            self.sheet.clips.len() as u32 - 1
        });
        content.rounded_clip = own_clip.or(content.rounded_clip);

        let mut entry = Entry { widget: id, part: Part::Under, own_clip, changed_at: None };
        let mut item = Item { drawing: node.under.clone(), placement, restless: false, group: None };
        if let Some(old) = item_of(self.old_entries, id, node) {
            (item, entry.changed_at) = (self.old_items[old].clone(), self.old_entries[old].changed_at);
            refresh(&mut item, &mut entry, &node.under, placement, self.now);
        }
        let first = self.entries.len();
        node.item = first as u32;
        self.sheet.items.push(item);
        self.entries.push(entry);

        let (children, z_order) =
            (&self.nodes[id].children, |child: &WidgetId| self.nodes[*child].style.z_order);
        if self.nodes[id].orders_children {
            let mut sorted = children.clone();
            sorted.sort_by_key(z_order);
            sorted.into_iter().for_each(|child| self.visit(child, &content));
        } else {
            (0..children.len()).for_each(|index| self.visit(self.nodes[id].children[index], &content));
        }
        let over = &self.nodes[id].over;
        if !over.is_empty() {
            self.sheet.items.push(Item { drawing: over.clone(), placement, restless: false, group: None });
            self.entries.push(Entry { part: Part::Over, ..entry });
        }
        self.sheet.items[first].group =
            group_opacity.map(|opacity| GroupSpan { opacity, end: self.entries.len() });
    }
}

/// Places a widget and its descendants again, or marks its sheet to be rebuilt if that will not do.
pub(super) fn update(tree: &mut Tree, mut id: WidgetId) {
    let sheet = tree.nodes[id].sheet;
    let (root, sheet) = (&mut tree.roots[sheet], &mut tree.display.sheets[sheet]);
    if root.restructured {
        return;
    }
    // Something out of view may have grown into it, and taken its ancestors along.
    let outer = loop {
        let Some(parent) = tree.nodes[id].parent else { break viewport_placement(root) };
        let node = &tree.nodes[parent];
        match item_of(&root.entries, parent, node) {
            Some(index) => {
                let (mut content, _) = place_content(node, &sheet.items[index].placement);
                content.rounded_clip = root.entries[index].own_clip.or(content.rounded_clip);
                break content;
            }
            None => id = parent,
        }
    };
    let mut update = Update {
        nodes: &mut tree.nodes,
        sheet,
        entries: &mut root.entries,
        now: tree.frame,
        visited: 0,
        next: 0,
    };
    root.restructured = update.visit(id, &outer).is_none();
    tree.counts.composes += update.visited;
}

/// Shows a widget's new drawing where the old one was.
pub(super) fn update_drawing(tree: &mut Tree, id: WidgetId) {
    let node = &tree.nodes[id];
    let (root, sheet) = (&mut tree.roots[node.sheet], &mut tree.display.sheets[node.sheet]);
    match item_of(&root.entries, id, node) {
        _ if root.restructured => {}
        // How many shapes it has may decide whether it is a group.
        Some(index) if sheet.items[index].placement.opacity < 1.0 || sheet.items[index].group.is_some() => {
            update(tree, id)
        }
        Some(index) => {
            let (item, entry) = (&mut sheet.items[index], &mut root.entries[index]);
            if refresh(item, entry, &node.under, item.placement, tree.frame) {
                sheet.touch(index);
            }
        }
        None => update(tree, id),
    }
}

struct Update<'a> {
    nodes: &'a mut Arena,
    sheet: &'a mut Sheet,
    entries: &'a mut [Entry],
    now: u64,
    visited: u32,
    /// The index after the last item that was visited.
    next: usize,
}

impl Update<'_> {
    /// `None` if the sheet has no place for something. An item that leaves the view keeps its place.
    fn visit(&mut self, id: WidgetId, outer: &Placement) -> Option<()> {
        let node = &mut self.nodes[id];
        let mut placement = place(node, outer);
        node.dirty -= Changes::COMPOSE;
        let Some(index) = item_of(self.entries, id, node) else {
            return (!is_in_view(node, &placement)).then_some(());
        };
        self.visited += 1;

        let mut changed = false;
        match (&mut self.sheet.items[index].group, wants_group(node, &placement)) {
            (Some(group), wanted) if wanted || placement.opacity == 0.0 => {
                changed = std::mem::replace(&mut group.opacity, placement.opacity) != placement.opacity;
                placement.opacity = 1.0;
            }
            (None, wanted) if !wanted || self.sheet.groups == MOST_GROUPS => {}
            _ => return None,
        }
        let (mut content, clip) = place_content(node, &placement);
        match (self.entries[index].own_clip, clip) {
            (None, None) => {}
            (Some(slot), Some(clip)) => {
                changed |= std::mem::replace(&mut self.sheet.clips[slot as usize], clip) != clip;
                content.rounded_clip = Some(slot);
            }
            _ => return None,
        }
        let (item, entry) = (&mut self.sheet.items[index], &mut self.entries[index]);
        if refresh(item, entry, &node.under, placement, self.now) || changed {
            self.sheet.touch(index);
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
            if refresh(&mut self.sheet.items[index], &mut self.entries[index], over, placement, self.now) {
                self.sheet.touch(index);
            }
        }
        self.next = self.next.max(furthest);
        Some(())
    }
}
