//! Widgets that a floor above places in each frame, such as those that follow the game's world.
//!
//! They come, go and move with no layout for their parent, and no work for focus.

use glam::{Affine2, Mat2, Vec2};

use super::{Attachment, Element, Node, Retired, Tree, WidgetId};
use crate::{geometry::Rect, style::Changes};

/// Where a widget's own anchor point lies in its parent. It turns and scales about that point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pin {
    pub at: Vec2,
    /// What its X axis becomes: the direction turns it, and the length scales it.
    pub axis: Vec2,
    pub opacity: f32,
    /// For [`Tree::sort_pinned`].
    pub depth: f32,
    pub is_shown: bool,
}

impl Pin {
    pub const HIDDEN: Self =
        Self { at: Vec2::ZERO, axis: Vec2::X, opacity: 0.0, depth: 0.0, is_shown: false };

    pub fn new(at: Vec2, scale: f32, opacity: f32) -> Self {
        Self { at, axis: Vec2::new(scale, 0.0), opacity, depth: 0.0, is_shown: true }
    }

    #[inline]
    pub fn transform(&self) -> Affine2 {
        Affine2::from_mat2_translation(Mat2::from_cols(self.axis, self.axis.perp()), self.at)
    }
}

impl Tree {
    /// Adds a pinned child, hidden for now. The tree must be within the limit on depth.
    pub(crate) fn add_pinned(&mut self, parent: WidgetId, element: Element) -> WidgetId {
        let id = self.instantiate(element, Some(parent), self.nodes[parent].root, None);
        self.list_pinned(id, parent)
    }

    /// Brings back what `remove_pinned` took out, as it was but under new ids.
    pub(crate) fn restore_pinned(&mut self, parent: WidgetId, retired: Retired) -> WidgetId {
        let id = self.revive(retired, parent);
        self.list_pinned(id, parent)
    }

    /// Takes a pinned widget out, for `restore_pinned`. `None` if the game has removed it, or moved it elsewhere.
    pub(crate) fn remove_pinned(&mut self, id: WidgetId) -> Option<Retired> {
        let parent = self.nodes.get(id).filter(|node| node.pin.is_some())?.parent?;
        self.nodes[parent].children.remove(id);
        self.invalidate(parent, Changes::COMPOSE);
        let retired = self.retire(id);
        self.forget_the_removed();
        retired
    }

    /// Returns whether the widget is still there and pinned.
    #[inline]
    pub(crate) fn set_pin(&mut self, id: WidgetId, new: Pin) -> bool {
        let Some(node) = self.nodes.get_mut(id) else { return false };
        let (Some(pin), Some(parent)) = (&mut node.pin, node.parent) else { return false };
        // A hidden one keeps its place in the order.
        let new = if new.is_shown { new } else { Pin { depth: pin.depth, ..new } };
        if *pin != new {
            *pin = new;
            // They mostly move together, and one walk over them all is far cheaper than one for each.
            self.invalidate(parent, Changes::COMPOSE);
        }
        true
    }

    /// Whether any of a widget would lie in a part of its parent, if it had this pin.
    #[inline]
    pub(crate) fn would_show(&self, id: WidgetId, pin: Pin, within: Rect) -> bool {
        let overlaps = |node: &Node| {
            node.extent_after_effects(node.extent)
                .transform(&(pin.transform() * node.unpinned_transform()))
                .overlaps(within)
        };
        within.contains(pin.at) || self.nodes.get(id).is_some_and(overlaps)
    }

    /// Draws a widget's pinned children from the deepest to the nearest. Equals keep their order.
    pub(crate) fn sort_pinned(&mut self, parent: WidgetId) {
        let mut children = std::mem::take(&mut self.nodes[parent].children);
        let pin = |id: &WidgetId| self.nodes[*id].pin.unwrap_or(Pin::HIDDEN);
        if !children.iter().map(pin).filter(|pin| pin.is_shown).is_sorted_by(|a, b| a.depth >= b.depth) {
            children.sort_by(|a, b| pin(b).depth.total_cmp(&pin(a).depth));
            self.invalidate(parent, Changes::COMPOSE);
        }
        self.nodes[parent].children = children;
    }

    fn list_pinned(&mut self, id: WidgetId, parent: WidgetId) -> WidgetId {
        self.nodes[id].pin = Some(Pin::HIDDEN);
        self.nodes[parent].children.push(id);
        self.invalidate(id, Changes::LAYOUT);
        self.invalidate(parent, Changes::COMPOSE);
        id
    }

    fn revive(&mut self, Retired { mut node, children }: Retired, parent: WidgetId) -> WidgetId {
        node.parent = Some(parent);
        node.root = self.nodes[parent].root;
        node.in_motion = false;

        let pending = std::mem::replace(&mut node.dirty, Changes::empty());
        let Node { watches_input, watches_start, .. } = *node;
        let id = self.nodes.insert(node);
        // Its timers were lost with its old id. A widget that moves as it paints asks for its repaints again.
        self.invalidate(id, pending | Changes::PAINT);
        if watches_input {
            self.add_attachment(id, Attachment::WatchInput);
        }
        if watches_start {
            self.requests.start.push(id);
        }
        self.nodes[id].children =
            children.into_iter().map(|child| self.revive(child, id)).collect::<Vec<_>>().into();
        id
    }
}
