//! The geometry of holding a marker at the viewport's edge.

use glam::Vec2;

use crate::{geometry::Rect, projection::Projected};

/// Between a marker and its arrow, in UI units.
const GAP: f32 = 4.0;

/// A marker whose point is out of view.
pub(super) struct Held {
    pub at: Vec2,
    pub arrow_at: Vec2,
    /// The way to the point, of unit length.
    pub direction: Vec2,
}

/// Where a ray from a point inside a box leaves it, as a distance.
fn reach(from: Vec2, direction: Vec2, bounds: Rect) -> f32 {
    let room =
        Vec2::select(direction.cmpgt(Vec2::ZERO), bounds.max - from, from - bounds.min).max(Vec2::ZERO);
    Vec2::select(direction.cmpeq(Vec2::ZERO), Vec2::INFINITY, room / direction.abs()).min_element()
}

/// Keeps a marker and its arrow inside `bounds`. `None` if it fits where its point is.
///
/// `marker` is its box around its point. It slides along the line from `middle`, so that it makes no jump as its point
/// leaves the view or passes the camera's plane.
pub(super) fn hold(
    seen: Projected,
    middle: Vec2,
    bounds: Rect,
    marker: Rect,
    arrow_size: f32,
) -> Option<Held> {
    let needed = marker.inflate(GAP + arrow_size);
    let room =
        Rect { min: (bounds.min - needed.min).min(middle), max: (bounds.max - needed.max).max(middle) };
    if seen.at.is_some_and(|at| room.encloses(Rect::at(at, Vec2::ZERO))) {
        return None;
    }
    // What is straight behind is shown at the bottom, as on a map.
    let direction = seen.toward.normalize_or(Vec2::Y);
    let at = middle + direction * reach(middle, direction, room);
    let to_arrow = reach(marker.center(), direction, marker.inflate(GAP + arrow_size * 0.5));
    Some(Held { at, arrow_at: at + marker.center() + direction * to_arrow, direction })
}
