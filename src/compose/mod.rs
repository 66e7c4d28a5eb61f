//! The passes that turn laid-out widgets into the display list, and the hit test that reads it back.

mod costs;
mod display;
mod hit;
mod item;
mod layering;
mod place;
mod repaint;
mod update;

#[cfg(feature = "render")]
pub(crate) use costs::Cost;
pub(crate) use costs::RenderCosts;
pub(crate) use display::DisplayList;
#[cfg(feature = "render")]
pub(crate) use display::{Change, DisplayLayer};
pub(crate) use hit::hit_test;
#[cfg(feature = "render")]
pub(crate) use item::{Effects, Item, ItemId, ItemKind, Placement, RoundedClip, Space};
use update::Walk;

use crate::{
    geometry::Rect,
    paint::{BlendMode, Shape},
    style::Changes,
    tree::{InputContext, Pass, RootId, Tree, WidgetId},
};

/// With no renderer to take the layers that are being warmed up, the oldest go.
const MOST_WARMING: usize = 256;

/// Keeps its buffers, so that a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct Composer {
    pub display: DisplayList,
    pub costs: RenderCosts,
    shapes: Vec<Shape>,
    repainted: Vec<WidgetId>,

    has_moved: bool,
}

impl Composer {
    /// The paint pass. A widget that is being typed in says there where its caret is.
    pub fn paint(&mut self, tree: &mut Tree, input: &mut InputContext) {
        repaint::run(tree, input, &mut self.shapes, &mut self.repainted);
    }

    /// Whether the display list is behind the tree.
    pub fn is_behind(&self, tree: &Tree) -> bool {
        tree.dirty.layers || !tree.dirty.compose.is_empty() || !self.repainted.is_empty()
    }

    /// The compose pass.
    pub fn compose(&mut self, tree: &mut Tree) {
        self.display.revision += 1;
        if std::mem::take(&mut tree.dirty.layers) {
            self.display.layers.retain(|root, _| tree.roots.contains(root));
        }
        self.repainted.retain(|&id| tree.nodes.contains_key(id));

        let has_new_root =
            tree.roots.drawing_order.iter().any(|&root| !self.display.layers.contains_key(root));
        if tree.dirty.compose.is_empty() && self.repainted.is_empty() && !has_new_root {
            return;
        }
        let mut moved = std::mem::take(&mut tree.dirty.compose);
        let timer =
            tree.stats.profile.start(Pass::Compose, if moved.is_empty() { &self.repainted } else { &moved });
        moved.retain(|&id| tree.nodes.contains_key(id));
        self.has_moved |= !moved.is_empty();
        for &id in moved.iter().chain(&self.repainted) {
            tell_ancestors(tree, id);
        }
        // That marks the widgets with layers in which something has grown.
        moved.append(&mut tree.dirty.compose);
        for &id in &moved {
            if tree.nodes[id].dirty.contains(Changes::COMPOSE)
                && let Some(layer) = self.display.layers.get_mut(tree.nodes[id].root)
            {
                Walk { tree, layer }.update(id);
            }
        }
        for id in self.repainted.drain(..) {
            if let Some(layer) = self.display.layers.get_mut(tree.nodes[id].root) {
                Walk { tree, layer }.update_drawing(id);
            }
        }
        for id in moved.drain(..) {
            tree.nodes[id].dirty -= Changes::COMPOSE;
        }
        tree.dirty.compose = moved;

        // A root gets its layer when it first shows.
        for index in 0..tree.roots.drawing_order.len() {
            self.build(tree, tree.roots.drawing_order[index]);
        }
        tree.stats.profile.stop(timer);
    }

    /// Whether any widget has come, gone or moved since the last call.
    pub fn take_has_moved(&mut self) -> bool {
        std::mem::take(&mut self.has_moved)
    }

    /// Builds the layer of a root that never shows, for the renderer to make its glyphs and pictures from.
    pub fn keep_for_warm_up(&mut self, tree: &mut Tree, root: RootId) {
        self.build(tree, root);
        let display = &mut self.display;
        display.revision += 1;
        display.warming.drain(..display.warming.len().saturating_sub(MOST_WARMING - 1));
        display.warming.extend(display.layers.remove(root));
    }

    fn build(&mut self, tree: &mut Tree, root: RootId) {
        if !self.display.layers.contains_key(root) {
            self.has_moved = true;
            let (frame, mut layer) = (tree.roots[root].frame, display::DisplayLayer::default());
            Walk { tree, layer: &mut layer }.update(frame);
            layer.start_log();
            self.display.layers.insert(root, layer);
        }
    }
}

/// Lets a marked widget's ancestors know how far it reaches, and whether it blends.
#[inline]
fn tell_ancestors(tree: &mut Tree, id: WidgetId) {
    let node = &tree.nodes[id];
    if node.holds_blending
        || node.effects.as_ref().is_some_and(|effects| effects.blend_mode != BlendMode::Normal)
    {
        note_blending(tree, id);
    }
    // Its perspective and its size decide how far its tilted children reach.
    if tree.nodes[id].style.perspective > 0.0 {
        for index in 0..tree.nodes[id].children.len() {
            grow_extents(tree, tree.nodes[id].children[index]);
        }
    }
    grow_extents(tree, id);
}

fn note_blending(tree: &mut Tree, mut id: WidgetId) {
    while let Some(parent) = tree.nodes[id].parent
        && !std::mem::replace(&mut tree.nodes[parent].holds_blending, true)
    {
        tree.invalidate(parent, Changes::COMPOSE);
        id = parent;
    }
}

/// Makes a widget's extent hold what it draws, and each ancestor's hold that in turn.
fn grow_extents(tree: &mut Tree, mut id: WidgetId) {
    let node = &mut tree.nodes[id];
    node.extent = node.extent.union(Rect::from_size(node.size));
    while let Some(parent) = tree.nodes[id].parent {
        let extent = tree.extent_in_parent(&tree.nodes[id]);
        let node = &mut tree.nodes[parent];
        // It grows even past a clip, which may be turned off later.
        if node.extent.encloses(extent) {
            return;
        }
        node.extent = node.extent.union(extent);
        if node.has_effects() {
            tree.invalidate(parent, Changes::COMPOSE);
        }
        id = parent;
    }
}
