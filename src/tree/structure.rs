//! Adding, moving and removing widgets.

use glam::Vec2;

use super::{Element, MAX_DEPTH, Node, Root, Tree, Widget, WidgetId};
use crate::{
    error::{Error, Result},
    geometry::Rect,
    paint::{Drawing, Sheet, SheetId},
    style::{Changes, State},
};

impl Tree {
    /// Starts a tree with a sheet of its own. The frame does not count towards its depth.
    pub(crate) fn add_root(&mut self, frame: Element) -> WidgetId {
        let sheet = self.display.sheets.insert(Sheet::default());
        let deepest = frame.levels() as u8 - 1;
        let frame = self.instantiate(frame, None, sheet, 0);
        let root = Root {
            frame,
            viewport: Rect::default(),
            scale: 1.0,
            deepest,
            entries: Vec::new(),
            restructured: true,
            controls_changed: true,
        };
        self.roots.insert(sheet, root);
        self.invalidate_children(frame);
        frame
    }

    pub(crate) fn remove_root(&mut self, frame: WidgetId) {
        let sheet = self.nodes[frame].sheet;
        self.drop_subtree(frame);
        self.roots.remove(sheet);
        self.display.sheets.remove(sheet);
        self.display.order.retain(|shown| *shown != sheet);
    }

    /// Adds a child at `index`, or last if there are not that many.
    pub(crate) fn insert(&mut self, parent: WidgetId, index: usize, element: Element) -> Result<WidgetId> {
        let Node { sheet, depth, .. } = *self.nodes[parent];
        self.deepen(sheet, usize::from(depth) + element.levels())?;
        let id = self.instantiate(element, Some(parent), sheet, depth + 1);
        self.attach(id, parent, index);
        Ok(id)
    }

    /// Moves a widget with all its state, so that it ends up at `index`.
    pub(crate) fn reparent(&mut self, id: WidgetId, parent: WidgetId, index: usize) -> Result<()> {
        let Node { sheet, depth, .. } = **self.nodes.get(parent).ok_or(Error::StaleHandle)?;
        if self.ancestry(parent).any(|ancestor| ancestor == id) {
            return Err(Error::MoveIntoSelf);
        }
        let (moved, top): (Vec<_>, _) = (self.subtree(id).collect(), self.nodes[id].depth);
        let levels = moved.iter().map(|&it| self.nodes[it].depth - top + 1).fold(0, u8::max);
        self.deepen(sheet, usize::from(depth) + usize::from(levels))?;
        self.detach(id)?;
        for &it in &moved {
            let node = &mut self.nodes[it];
            (node.sheet, node.depth) = (sheet, node.depth - top + depth + 1);
        }
        self.attach(id, parent, index);
        self.invalidate(id, Changes::STYLE | Changes::COMPOSE);
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: WidgetId) -> Result<()> {
        self.detach(id)?;
        self.drop_subtree(id);
        Ok(())
    }

    pub(crate) fn remove_children(&mut self, parent: WidgetId) {
        let children = std::mem::take(&mut self.nodes[parent].children);
        if !children.is_empty() {
            children.into_iter().for_each(|child| self.drop_subtree(child));
            self.invalidate_children(parent);
        }
    }

    /// Allows a tree to reach this depth, if any tree may.
    fn deepen(&mut self, sheet: SheetId, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(Error::TooDeep { limit: MAX_DEPTH });
        }
        self.roots[sheet].deepest = self.roots[sheet].deepest.max(depth as u8);
        Ok(())
    }

    fn attach(&mut self, id: WidgetId, parent: WidgetId, index: usize) {
        self.nodes[id].parent = Some(parent);
        let siblings = &mut self.nodes[parent].children;
        siblings.insert(index.min(siblings.len()), id);
        self.invalidate_children(parent);
    }

    fn detach(&mut self, id: WidgetId) -> Result<()> {
        let parent = self.nodes[id].parent.ok_or(Error::IsScreen)?;
        self.nodes[parent].children.retain(|sibling| *sibling != id);
        self.invalidate_children(parent);
        Ok(())
    }

    fn drop_subtree(&mut self, id: WidgetId) {
        if let Some(node) = self.nodes.remove(id) {
            node.children.into_iter().for_each(|child| self.drop_subtree(child));
        }
    }

    fn instantiate(
        &mut self,
        element: Element,
        parent: Option<WidgetId>,
        sheet: SheetId,
        depth: u8,
    ) -> WidgetId {
        let parts = *element.parts;
        let widget: Box<dyn Widget> = parts.widget;
        let id = self.nodes.insert(Box::new(Node {
            parent,
            children: Vec::new(),
            sheet,
            depth,
            name: parts.name,
            interaction: widget.interaction(),
            look: parts.look.or(widget.look()),
            widget,
            own_style: parts.style,
            state: State::empty(),
            style: self.recent_styles.placeholder(),
            dirty: Changes::empty(),
            layout_cache: None,
            gives_way: Default::default(),
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            scroll: Vec2::ZERO,
            max_scroll: Vec2::ZERO,
            under: Drawing::default(),
            over: Drawing::default(),
            extent: Rect::NOTHING,
            item: u32::MAX,
        }));
        self.invalidate(id, Changes::STYLE | Changes::PAINT | Changes::COMPOSE);
        let mut children = Vec::with_capacity(parts.children.len());
        children.extend(
            parts.children.into_iter().map(|child| self.instantiate(child, Some(id), sheet, depth + 1)),
        );
        self.nodes[id].children = children;
        id
    }
}
