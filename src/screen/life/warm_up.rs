//! Doing the work of a screen's first frame ahead of time.

use super::Screen;
use crate::{input::PlayerId, screen::Subsystem};

/// With no renderer to take them, the oldest go.
const MOST_WARMING: usize = 256;

impl Subsystem {
    pub fn warm_up(&mut self, player: PlayerId, screen: Screen) {
        self.warm_ups.push((player, screen));
        self.run_warm_ups();
    }

    /// Warming up runs the passes, so one that a hook asks for waits until the hooks are done.
    pub(in crate::screen) fn run_warm_ups(&mut self) {
        if !self.reconciler.busy {
            for (player, screen) in std::mem::take(&mut self.warm_ups) {
                self.surviving_panics(|subsystem| subsystem.build_and_retire(player, screen));
            }
        }
    }

    fn build_and_retire(&mut self, player: PlayerId, screen: Screen) {
        self.settle();
        let Screen { content, beside, class, config, .. } = screen;
        let withheld = self.withheld.replace(0);
        let frame = self.add_frame(
            [content].into_iter().chain(beside),
            Vec::new(),
            config.has_backdrop(),
            class.as_ref(),
        );
        let (root_id, (viewport, scale)) =
            (self.tree.nodes[frame].root, self.viewport_for(player, config.sharing));
        self.tree.set_viewport(root_id, viewport, scale);
        // Its bindings and entrances are for a screen that is open.
        self.tree.requests.attachments.clear();
        self.settle();
        self.composer.build(&mut self.tree, root_id);

        let display = &mut self.composer.display;
        display.warming.drain(..display.warming.len().saturating_sub(MOST_WARMING - 1));
        display.warming.push(std::mem::take(&mut display.layers[root_id]));
        if let (Some(retired), Some(class)) = (self.tree.remove_root(frame), class) {
            self.pools.keep(class, retired);
        }
        self.settle();
        self.withheld = withheld;
    }
}
