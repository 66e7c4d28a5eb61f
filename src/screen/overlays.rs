//! Keeps overlays beside their widgets, and closes those that have lost them.

use super::Subsystem;
use crate::tree::Event;

impl Subsystem {
    pub(super) fn tend_overlays(&mut self) {
        for index in (0..self.tree.overlays.len()).rev() {
            let Some(overlay) = self.tree.overlays.get(index) else { continue };
            let (content, owner, player) = (overlay.content, overlay.owner, overlay.player);
            if self.overlay_stays(index) {
                let beside = self.tree.screen_rect(owner);
                self.tree.overlays[index].beside.get_or_insert(beside);
                self.tree.place_overlay(index);
            } else {
                self.tree.close_overlay(content);
                self.dispatch(owner, Event::OverlayClosed(content), player);
            }
        }
        let is_drawn = |frame| self.tree.roots.drawing_order.contains(&self.tree.nodes[frame].root);
        if !self.tree.overlays.iter().all(|overlay| is_drawn(overlay.frame)) {
            self.arrange();
        }
    }

    fn overlay_stays(&self, index: usize) -> bool {
        let (tree, overlay) = (&self.tree, &self.tree.overlays[index]);
        let screen = self.screen_around(overlay.owner).filter(|it| self.takes_input(it, overlay.player));
        let (Some(screen), Some(content)) = (screen, tree.nodes.get(overlay.content)) else { return false };
        let is_moved_out = content.root != tree.nodes[overlay.frame].root || content.pin.is_none();
        let has_owner =
            if overlay.is_modal { tree.is_usable(overlay.owner) } else { tree.is_shown(overlay.owner) };
        // A control that grows as it is highlighted has not moved.
        let center = tree.screen_rect(overlay.owner).center();
        let has_moved = overlay.beside.is_some_and(|before| before.center().distance(center) > 4.0);
        let is_left_behind = has_moved && !overlay.is_modal && overlay.owner != screen.id.0;
        has_owner && !(overlay.is_dismissed || is_moved_out || is_left_behind)
    }
}
