//! Whether a popup or marker that hides when blocked can be seen.

use glam::Vec3;

use crate::{
    projection::{WorldId, WorldView},
    tree::{Pin, Tree, WidgetId},
};

/// What is out of view is spared a ray.
#[inline]
pub(super) fn is_in_sight(
    tree: &Tree,
    widget: WidgetId,
    pin: Pin,
    view: &WorldView,
    point: Vec3,
    entity: Option<WorldId>,
) -> bool {
    tree.would_show(widget, pin, view.viewport()) && !view.is_blocked(point, entity)
}
