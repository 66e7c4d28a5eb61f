//! Works through the marked widgets, and lets a change go only as far up as it changes sizes.

use std::collections::BinaryHeap;

use super::Layout;
use crate::{
    style::{Changes, Visibility},
    tree::{Pass, Tree, WidgetId},
};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    depth: u8,
    id: WidgetId,
}

/// The layout pass.
pub(crate) fn run(tree: &mut Tree) {
    if tree.dirty.layout.is_empty() {
        return;
    }
    let timer = tree.stats.profile.start(Pass::Layout, &tree.dirty.layout);
    tree.dirty.layout_passes = tree.dirty.layout_passes.wrapping_add(1);
    let mut queue = std::mem::take(&mut tree.dirty.layout);
    let mut layout = Layout { tree, lone_child: None, is_measuring: false };
    layout.reduce_to_boundaries(&mut queue);

    // Outer boundaries go first, since they may do the work of inner ones.
    queue.sort_by_key(|&id| layout.tree.nodes[id].depth);
    for id in queue.drain(..) {
        if layout.tree.nodes[id].dirty.contains(Changes::LAYOUT) {
            layout.boundary(id);
            layout.tree.nodes[id].dirty -= Changes::LAYOUT;
        }
    }
    // A widget that has changed size has queued its decorations.
    if tree.dirty.layout.is_empty() {
        tree.dirty.layout = queue;
    }
    tree.stats.profile.stop(timer);
}

impl Layout<'_> {
    /// Takes the containers out of a queue, the deepest first. Each either lays itself out as before, or marks its parent.
    fn reduce_to_boundaries(&mut self, queue: &mut Vec<WidgetId>) {
        let mut containers = BinaryHeap::new();
        queue.retain(|&id| self.keep_if_boundary(id, &mut containers));
        while let Some(Waiting { id, .. }) = containers.pop() {
            let node = &mut self.tree.nodes[id];
            node.dirty -= Changes::LAYOUT;
            if node.style.visibility == Visibility::Collapsed {
                node.forget_layout();
                continue;
            }
            let parent = node.parent.expect("a root is a boundary");
            if self.tree.nodes[parent].dirty.contains(Changes::LAYOUT) {
                self.tree.nodes[id].forget_layout();
                self.tree.note_in_parent(id);
            } else if !self.lays_out_as_before(id) {
                self.tree.note_in_parent(id);
                self.tree.nodes[parent].dirty |= Changes::LAYOUT;
                if self.keep_if_boundary(parent, &mut containers) {
                    queue.push(parent);
                }
            }
        }
    }

    /// Says whether a widget is a boundary, and otherwise has it wait among the containers.
    fn keep_if_boundary(&mut self, id: WidgetId, containers: &mut BinaryHeap<Waiting>) -> bool {
        let Some(node) = self.tree.nodes.get_mut(id) else { return false };
        let is_boundary = node.is_layout_boundary();
        if is_boundary {
            node.forget_layout();
        } else {
            containers.push(Waiting { depth: node.depth, id });
        }
        is_boundary
    }

    /// Asks a container everything again that its parent has asked, and says whether all the answers are the same.
    fn lays_out_as_before(&mut self, id: WidgetId) -> bool {
        let node = &mut self.tree.nodes[id];
        let gave_way = node.gives_way.take();
        let Some(cache) = &mut node.layout_cache else { return false };
        let (is_partial, content_end, placement) = (cache.is_partial, cache.content_end, cache.placement);
        let measurements = std::mem::take(&mut cache.measurements);
        cache.forget_answers();

        let node = &self.tree.nodes[id];
        if is_partial
            || node.gives_baseline
            || placement.is_none()
            || node.children.is_empty()
            || gave_way != Some(self.gives_way(node))
        {
            return false;
        }
        measurements.iter().chain(&placement).all(|old| self.compute(id, old.input).size == old.size)
            && self.tree.nodes[id].layout_cache.as_ref().is_some_and(|cache| cache.content_end == content_end)
    }
}
