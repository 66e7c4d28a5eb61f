//! What happens when content is larger than the room for it.

use glam::{BVec2, Vec2};

use super::Layout;
use crate::{
    style::{Changes, Length, Scroll},
    tree::{Node, WidgetId},
};

fn is_fixed(width: Length, height: Length) -> BVec2 {
    BVec2::new(matches!(width, Length::Units(_)), matches!(height, Length::Units(_)))
}

impl Layout<'_> {
    fn flow_of<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        node.children.iter().map(|&child| &self.tree.nodes[child]).filter(|child| child.is_in_flow())
    }

    /// The axes along which a widget is or holds a scroller that can take up a lack of room.
    pub(super) fn gives_way(&self, node: &Node) -> BVec2 {
        node.gives_way.get().unwrap_or_else(|| {
            let free = !is_fixed(node.style.width, node.style.height);
            let inside = self.flow_of(node).filter(|_| free.any()).map(|child| self.gives_way(child));
            let axes = free & inside.fold(node.style.scroll.axes(), |all, it| all | it);
            node.gives_way.set(Some(axes));
            axes
        })
    }

    /// How far the children in a widget's flow reach.
    pub(super) fn end_of_children(&self, id: WidgetId) -> Vec2 {
        self.flow_of(&self.tree.nodes[id]).map(end_of).fold(Vec2::ZERO, Vec2::max)
    }

    /// Notes how far the children of a widget of this size reach, and works out how far it can scroll.
    pub(super) fn end_content_at(&mut self, id: WidgetId, end_of_children: Vec2, size: Vec2) {
        let node = &mut self.tree.nodes[id];
        let content_end = end_of_children + node.style.padding.bottom_right();
        if !node.children.is_empty() {
            node.layout_cache.get_or_insert_default().content_end = content_end;
        }

        let max_scroll = if node.style.scroll == Scroll::None {
            Vec2::ZERO
        } else {
            let overflow = node.widget.scroll_extent().unwrap_or(content_end) - size;
            // Content that just fits may be over by a rounding error, which must not bring up a bar.
            Vec2::select(node.style.scroll.axes() & overflow.cmpgt(Vec2::splat(0.05)), overflow, Vec2::ZERO)
        };
        if node.max_scroll != max_scroll {
            // A widget that tells its own extent also sees to its own end.
            if node.style.stick_to_end && node.widget.scroll_extent().is_none() {
                node.scroll = Vec2::select(node.scroll.cmpge(node.max_scroll - 0.5), max_scroll, node.scroll);
            }
            if node.scroll.cmpgt(max_scroll).any() {
                self.tree.dirty.scroll.push(id);
            }
            self.tree.nodes[id].max_scroll = max_scroll;
            self.tree.invalidate(id, Changes::PAINT | Changes::COMPOSE);
        }
    }
}

/// How far a widget reaches in its parent. What spills from it counts, unless it was told its size.
pub(super) fn end_of(node: &Node) -> Vec2 {
    let style = &node.style;
    let contains = is_fixed(style.width, style.height)
        | is_fixed(style.max_width, style.max_height)
        | style.scroll.axes();
    let spilled = match &node.layout_cache {
        Some(cache) if !node.children.is_empty() => cache.content_end,
        _ => Vec2::ZERO,
    };
    node.position + Vec2::select(contains, node.size, node.size.max(spilled)) + style.margin.bottom_right()
}
