//! Questions about where widgets are, in the tree and on screen.

use glam::Vec2;

use super::{Node, Tree, WidgetId};
use crate::{
    geometry::Rect,
    input::PlayerId,
    style::{Computed, State},
    transform::Transform,
};

impl Tree {
    /// A widget, then its parent, and so on up to its screen's frame. Empty if it is gone.
    pub(crate) fn ancestry(&self, id: WidgetId) -> impl Iterator<Item = WidgetId> {
        std::iter::successors(self.nodes.contains_key(id).then_some(id), |&id| self.nodes[id].parent)
    }

    /// A widget's ancestry, which from an overlay's frame goes on to the widget that shows the overlay.
    pub(crate) fn event_path(&self, id: WidgetId) -> impl Iterator<Item = WidgetId> {
        std::iter::successors(self.nodes.contains_key(id).then_some(id), |&id| {
            let node = &self.nodes[id];
            node.parent.or(self.roots[node.root].owner).filter(|&next| self.nodes.contains_key(next))
        })
    }

    /// A widget and its descendants, in tree order.
    pub(crate) fn subtree(&self, id: WidgetId) -> impl Iterator<Item = WidgetId> {
        self.subtree_where(id, |_| true)
    }

    /// A widget and its descendants in tree order, leaving out each widget that fails `keep`, with its descendants.
    pub(crate) fn subtree_where(
        &self,
        id: WidgetId,
        keep: impl Fn(&Node) -> bool,
    ) -> impl Iterator<Item = WidgetId> {
        let mut first = Some(id);
        let mut levels = smallvec::SmallVec::<[std::slice::Iter<WidgetId>; 16]>::new();
        std::iter::from_fn(move || {
            loop {
                let Some(id) = first.take().or_else(|| levels.last_mut()?.next().copied()) else {
                    let _finished = levels.pop()?;
                    continue;
                };
                let node = &self.nodes[id];
                if keep(node) {
                    levels.push(node.children.iter());
                    return Some(id);
                }
            }
        })
    }

    pub(crate) fn is_within(&self, id: WidgetId, ancestor: WidgetId) -> bool {
        self.ancestry(id).any(|it| it == ancestor)
    }

    /// The frame of the screen that a widget is on, or that it floats over in an overlay.
    pub(crate) fn frame_of(&self, id: WidgetId) -> Option<WidgetId> {
        let root = &self.roots[self.nodes.get(id)?.root];
        root.owner.map_or(Some(root.frame), |owner| self.frame_of(owner))
    }

    /// The player whose screen or world layer a widget is on.
    pub(crate) fn player_of(&self, id: WidgetId) -> Option<PlayerId> {
        self.roots[self.nodes[self.frame_of(id)?].root].player
    }

    /// Whether a widget is there, and neither it nor an ancestor is hidden.
    pub(crate) fn is_shown(&self, id: WidgetId) -> bool {
        self.nodes.contains_key(id) && self.ancestry(id).all(|it| self.nodes[it].is_visible())
    }

    /// Whether a widget is shown and enabled.
    pub(crate) fn is_usable(&self, id: WidgetId) -> bool {
        self.is_shown(id) && !self.nodes[id].state.contains(State::DISABLED)
    }

    /// Whether a widget is shown, and is enabled or takes focus regardless.
    pub(crate) fn allows_focus(&self, id: WidgetId) -> bool {
        self.is_shown(id) && self.nodes[id].allows_focus()
    }

    /// The topmost widget of the screen or the overlay that a widget is in.
    pub(crate) fn top_of(&self, id: WidgetId) -> Option<WidgetId> {
        Some(self.roots[self.nodes.get(id)?.root].frame)
    }

    /// From a widget's own space to that of an ancestor, or with `None` to its screen's UI units.
    pub(crate) fn transform_to(&self, id: WidgetId, ancestor: Option<WidgetId>) -> Transform {
        self.ancestry(id).take_while(|&step| Some(step) != ancestor).fold(
            Transform::IDENTITY,
            |inner, step| {
                let node = &self.nodes[step];
                let scroll = node.parent.map_or(Vec2::ZERO, |parent| self.nodes[parent].scroll_shift());
                Transform::translation(-scroll) * (self.transform_to_parent(node) * inner)
            },
        )
    }

    /// From a widget's own space to the window's device pixels, or on a surface to that surface's UI units.
    pub(crate) fn transform_to_device(&self, id: WidgetId) -> Transform {
        Transform::from(self.roots[self.nodes[id].root].transform()) * self.transform_to(id, None)
    }

    /// How many times as large as its screen's units a widget is drawn, leaving out what its own state does to it.
    pub(crate) fn resting_scale(&self, id: WidgetId) -> f32 {
        let (node, mut own) = (&self.nodes[id], Computed::default());
        node.own_style.apply_always(&mut own);
        let middle = node.transform().transform_point2(node.size * 0.5);
        let around = node.parent.map_or(Transform::IDENTITY, |parent| self.transform_to(parent, None));
        // What is tilted is narrower, but no further away, so its longer axis counts.
        let axes = around.around(middle).matrix2;
        let is_tilted = self.ancestry(id).skip(1).any(|ancestor| self.nodes[ancestor].is_tilted());
        let around = if is_tilted {
            axes.x_axis.length_squared().max(axes.y_axis.length_squared())
        } else {
            axes.determinant()
        };
        let scale = (around * own.scale.0.element_product()).abs().sqrt();
        // A turn leaves a rounding error, which would take text off the pixel grid.
        if scale.is_normal() && (scale - 1.0).abs() > 1e-3 { scale.clamp(0.05, 20.0) } else { 1.0 }
    }

    /// The box around a widget in its screen's UI units, clipped or not.
    pub(crate) fn screen_rect(&self, id: WidgetId) -> Rect {
        self.transform_to(id, None).bounds(Rect::from_size(self.nodes[id].size))
    }
}
