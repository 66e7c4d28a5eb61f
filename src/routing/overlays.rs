//! Keeps overlays beside their widgets, and closes those that have lost them.

use super::{RoutingCx, RoutingView};
use crate::tree::{Event, OpenOverlay};

/// A control that grows as it is highlighted has not moved, unless its middle has come this far, in UI units.
const LEAST_MOVE: f32 = 4.0;

pub(crate) fn update_overlays(cx: &mut RoutingCx) {
    for index in (0..cx.input.overlays.all().len()).rev() {
        // An owner that heard of one closing may have closed others.
        let Some(overlay) = cx.input.overlays.all().get(index) else { continue };
        let OpenOverlay { content, owner, player, .. } = *overlay;
        if stays_open(cx.view(), overlay) {
            cx.input.overlays.place(cx.tree, index);
        } else {
            cx.input.overlays.close(cx.tree, content);
            let shower = if cx.tree.nodes.contains_key(content) && cx.tree.nodes[content].floats {
                content
            } else {
                owner
            };
            cx.dispatch(shower, Event::OverlayClosed(content), player);
        }
    }
}

fn stays_open(view: RoutingView, overlay: &OpenOverlay) -> bool {
    let tree = view.tree;
    let under_keyboard = || {
        let screen = view.screens.around(tree, overlay.owner)?;
        (view.screen_under_keyboard(overlay.player) == Some(screen.id)).then_some(screen)
    };
    let Some(screen) = view.screen_taking_input(overlay.owner, overlay.player).or_else(under_keyboard) else {
        return false;
    };
    let Some(content) = tree.nodes.get(overlay.content) else { return false };
    let is_moved_out = content.root != tree.nodes[overlay.frame].root || content.pin.is_none();
    let has_owner =
        if overlay.is_modal { tree.is_usable(overlay.owner) } else { tree.is_shown(overlay.owner) };
    let center = tree.screen_rect(overlay.owner).center();
    let has_moved = overlay.beside.is_some_and(|before| before.center().distance(center) > LEAST_MOVE);
    let is_left_behind = has_moved && !overlay.is_modal && overlay.owner != screen.id.0;
    let is_hidden = content.floats && !content.is_visible();
    has_owner
        && tree.nodes.contains_key(overlay.subject)
        && !(is_hidden || overlay.is_dismissed || is_moved_out || is_left_behind)
}
