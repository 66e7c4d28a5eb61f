//! Keeps overlays beside their widgets, and closes those that have lost them.

use glam::Vec2;

use super::Subsystem;
use crate::{
    geometry::Rect,
    tree::{Event, Pin, Place, corner_beside},
};

/// Between an overlay and the viewport's edges, in UI units.
const EDGE_GAP: f32 = 6.0;

impl Subsystem {
    pub(super) fn tend_overlays(&mut self) {
        for index in (0..self.tree.overlays.len()).rev() {
            if index < self.tree.overlays.len() && self.place_overlay(index).is_none() {
                let overlay = &self.tree.overlays[index];
                let (content, owner, player) = (overlay.content, overlay.owner, overlay.player);
                self.tree.close_overlay(content);
                self.dispatch(owner, Event::OverlayClosed(content), player);
            }
        }
        let is_drawn = |frame| self.tree.display.order.contains(&self.tree.nodes[frame].sheet);
        if !self.tree.overlays.iter().all(|overlay| is_drawn(overlay.frame)) {
            self.arrange();
        }
    }

    /// `None` if it must close.
    fn place_overlay(&mut self, index: usize) -> Option<()> {
        let (tree, overlay) = (&self.tree, &self.tree.overlays[index]);
        let screen = self.screen_around(overlay.owner).filter(|it| self.takes_input(it, overlay.player))?;
        let (content, root, owner) =
            (tree.nodes.get(overlay.content)?, &tree.roots[screen.sheet], tree.screen_rect(overlay.owner));
        // A control that grows as it is highlighted has not moved.
        let has_moved = overlay.beside.is_some_and(|before| before.center().distance(owner.center()) > 4.0);
        let is_moved_out = content.sheet != tree.nodes[overlay.frame].sheet || content.pin.is_none();
        if overlay.is_dismissed
            || is_moved_out
            || !(tree.is_usable(overlay.owner) || (tree.is_shown(overlay.owner) && !overlay.is_modal))
            || (has_moved && !overlay.is_modal && overlay.owner != screen.id.0)
        {
            return None;
        }
        let corner = match overlay.place {
            Place::At(corner) => corner,
            Place::Beside(side) => {
                let insets = tree.get(overlay.owner)?.safe_insets();
                let room =
                    Rect::from_size(root.viewport.size() / root.scale).inset(insets).inflate(-EDGE_GAP);
                corner_beside(owner, side, content.size, content.style.margin.top, room)
            }
        };
        let at: Vec2 = corner - content.position;
        let (id, sheet, viewport, scale) = (overlay.content, content.sheet, root.viewport, root.scale);
        self.tree.dress_overlay(overlay.frame, overlay.owner);
        self.tree.overlays[index].beside.get_or_insert(owner);
        self.tree.set_viewport(sheet, viewport, scale);
        self.tree.set_pin(id, Pin::new(at, 1.0, 1.0));
        Some(())
    }
}
