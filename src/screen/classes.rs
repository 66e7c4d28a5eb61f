//! Where the pass of classes meets the screens.

use super::{ScreenId, Subsystem};
use crate::class::{Host, Pass};

impl Subsystem {
    pub fn with_classes<T>(&mut self, work: impl FnOnce(&mut Pass) -> T) -> T {
        let Self { tree, classes, screens, planes, players, .. } = self;
        let player = |frame, root_id| {
            let of_plane = || planes.iter().find(|plane| plane.root == root_id).map(|plane| plane.key.player);
            screens.iter().find(|screen| screen.id.0 == frame).map(|screen| screen.player).or_else(of_plane)
        };
        let action = |name: &str| {
            let mut known = players.iter().flat_map(|player| player.bindings.all_actions());
            known.find(|action| action.name().eq_ignore_ascii_case(name))
        };
        work(&mut classes.on(tree, &Host { player: &player, action: &action }))
    }

    pub(super) fn run_classes(&mut self) {
        if !self.tree.dirty.instances.is_empty() {
            let timer =
                self.tree.stats.profile.start(crate::tree::Pass::Bind, &self.tree.dirty.instances.stale);
            self.surviving_panics(|subsystem| subsystem.with_classes(|pass| pass.run()));
            self.tree.stats.profile.stop(timer);
        }
    }

    /// Hands on what instances have said.
    pub(super) fn deliver_for_classes(&mut self) {
        for message in std::mem::take(&mut self.classes.said) {
            let frame = message.source.and_then(|it| self.tree.frame_of(it));
            self.deliver(ScreenId(frame.unwrap_or_default()), message);
        }
    }
}
