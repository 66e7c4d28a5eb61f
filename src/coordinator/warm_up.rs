//! Doing the work of a screen's first frame ahead of time.

use super::{Coordinator, Screen};
use crate::{
    input::PlayerId,
    screens::{add_frame, place_root, remove_frame},
};

/// The screens that wait to be warmed up, each with the player whose viewport it is for.
pub(super) type WarmUps = Vec<(PlayerId, Screen)>;

/// Warms up the screens that wait. That runs the passes, so while a hook runs they go on waiting.
pub(super) fn run_waiting(coordinator: &mut Coordinator) {
    if coordinator.reconciler.is_busy {
        return;
    }
    for (player, screen) in std::mem::take(&mut coordinator.warm_ups) {
        coordinator.surviving_panics(|coordinator| build_and_remove(coordinator, player, screen));
    }
}

fn build_and_remove(coordinator: &mut Coordinator, player: PlayerId, screen: Screen) {
    coordinator.settle();
    let was_muted = std::mem::replace(&mut coordinator.is_muted, true);

    let Screen { trees, class, config, .. } = screen;
    let tree = &mut coordinator.tree;
    let frame = add_frame(tree, trees, Vec::new(), &config, class.as_ref());
    let root = tree.nodes[frame].root;
    place_root(tree, &coordinator.players, root, player, config.sharing);
    // Its bindings and entrances are for a screen that is open.
    tree.requests.attachments.clear();
    coordinator.settle();
    coordinator.composer.keep_for_warm_up(&mut coordinator.tree, root);

    remove_frame(&mut coordinator.tree, frame, class);
    coordinator.settle();
    coordinator.is_muted = was_muted;
}
