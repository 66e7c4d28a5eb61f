//! Adding, moving and removing widgets.

use super::{Element, FRAME_LEVELS, MAX_DEPTH, MAX_WIDGETS, Node, Retired, Root, Tree, WidgetId};
use crate::{
    error::{Error, Result},
    geometry::Rect,
    style::Changes,
};

impl Tree {
    /// Starts a tree of its own.
    pub(crate) fn add_root(&mut self, frame: Element, retired: Option<Retired>) -> WidgetId {
        let root = Root {
            frame: WidgetId::default(),
            owner: None,
            player: None,
            surface: None,
            viewport: Rect::default(),
            scale: 1.0,

            has_had_controls: retired.is_some(),
            controls_changed: true,
            is_overlaid: false,
        };
        let root_id = self.roots.insert(root);
        let frame = self.instantiate(frame, None, root_id, retired);
        self.roots[root_id].frame = frame;
        self.invalidate_children(frame);
        self.dirty.drawing_order = true;
        self.dirty.layers = true;
        frame
    }

    pub(crate) fn remove_root(&mut self, frame: WidgetId) -> Option<Retired> {
        let root_id = self.nodes[frame].root;
        self.roots.remove(root_id);
        self.dirty.layers = true;
        self.note_change();
        self.retire(frame)
    }

    /// Adds a child at `index`, or last if there are not that many.
    pub(crate) fn insert(&mut self, parent: WidgetId, index: usize, element: Element) -> Result<WidgetId> {
        let parent = self.inside_frame(self.get(parent).ok_or(Error::StaleHandle)?.id());
        let Node { root: root_id, depth, .. } = self.nodes[parent];
        self.check_limits(&element)?;
        let refills_screen = usize::from(depth) < FRAME_LEVELS && self.nodes[parent].children.is_empty();
        let element = if refills_screen { element.placed_on_screen() } else { element };
        check_depth(usize::from(depth) + element.levels())?;
        let id = self.instantiate(element, Some(parent), root_id, None);
        self.attach(id, parent, index);
        Ok(id)
    }

    /// Moves a widget with all its state, so that it ends up at `index`.
    pub(crate) fn reparent(&mut self, id: WidgetId, parent: WidgetId, index: usize) -> Result<()> {
        let parent = self.inside_frame(self.get(parent).ok_or(Error::StaleHandle)?.id());
        let Node { root: root_id, depth, .. } = self.nodes[parent];
        if self.event_path(parent).any(|ancestor| ancestor == id) {
            return Err(Error::MoveIntoSelf);
        }
        let (moved, top): (Vec<_>, _) = (self.decorated_subtree(id), self.nodes[id].depth);
        let levels = moved.iter().map(|&it| self.nodes[it].depth - top + 1).fold(0, u8::max);
        check_depth(usize::from(depth) + usize::from(levels))?;
        self.detach(id)?;
        for &it in &moved {
            let node = &mut self.nodes[it];
            node.root = root_id;
            node.depth = node.depth - top + depth + 1;
        }
        self.nodes[id].pin = None;
        self.roots[root_id].has_had_controls = true;
        self.attach(id, parent, index);
        self.invalidate(id, Changes::STYLE | Changes::COMPOSE);
        self.tell_watchers(id);
        self.list_floater(id);
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: WidgetId) -> Result<()> {
        self.detach(id)?;
        self.leave_likeness(id);
        self.drop_subtree(id);
        Ok(())
    }

    /// Removes some of a widget's children, in one pass over them.
    pub(crate) fn remove_among(&mut self, parent: WidgetId, chosen: &rustc_hash::FxHashSet<WidgetId>) {
        if !chosen.is_empty() {
            let gone = self.nodes[parent].children.extract(|child| chosen.contains(&child));
            for child in gone {
                self.leave_likeness(child);
                self.drop_subtree(child);
            }
            self.invalidate_children(parent);
        }
    }

    pub(crate) fn remove_children(&mut self, parent: WidgetId) {
        let parent = self.inside_frame(parent);
        let children = std::mem::take(&mut self.nodes[parent].children);
        if !children.is_empty() {
            for &child in children.iter() {
                self.leave_likeness(child);
                self.drop_subtree(child);
            }
            self.invalidate_children(parent);
        }
    }

    /// The children of a screen are those of the innermost part of its frame.
    pub(super) fn inside_frame(&self, id: WidgetId) -> WidgetId {
        self.subtree(id).find(|&it| usize::from(self.nodes[it].depth) + 1 >= FRAME_LEVELS).unwrap_or(id)
    }

    /// Whether there is room for a tree at the top of a screen.
    pub(crate) fn check_limits(&self, element: &Element) -> Result<()> {
        if element.levels() > MAX_DEPTH {
            Err(Error::TooDeep { limit: MAX_DEPTH })
        } else if self.nodes.len().saturating_add(element.count()) > MAX_WIDGETS {
            Err(Error::TooManyWidgets { limit: MAX_WIDGETS })
        } else {
            Ok(())
        }
    }

    fn attach(&mut self, id: WidgetId, parent: WidgetId, index: usize) {
        self.nodes[id].parent = Some(parent);
        self.nodes[parent].orders_children |= self.nodes[id].style.z_order != 0;
        self.nodes[parent].children.insert(index, id);
        self.note_in_parent(id);
        self.invalidate_children(parent);
    }

    fn detach(&mut self, id: WidgetId) -> Result<()> {
        let node = self.nodes.get(id).ok_or(Error::StaleHandle)?;
        let parent =
            node.parent.filter(|_| usize::from(node.depth) >= FRAME_LEVELS).ok_or(Error::IsScreen)?;
        self.nodes[parent].children.remove(id);
        self.invalidate_children(parent);
        Ok(())
    }

    pub(super) fn drop_subtree(&mut self, id: WidgetId) {
        if let Some(mut node) = self.nodes.remove(id) {
            self.dirty.instances.note_removal(id, &mut node);
            for &child in node.children.iter().chain(&node.decorations) {
                self.drop_subtree(child);
            }
            if node.has_lent_tree {
                self.nodes.keep_orphan(id, node);
            }
        }
    }
}

/// Whether a tree may reach this depth.
pub(super) fn check_depth(depth: usize) -> Result<()> {
    if depth < MAX_DEPTH + FRAME_LEVELS { Ok(()) } else { Err(Error::TooDeep { limit: MAX_DEPTH }) }
}
