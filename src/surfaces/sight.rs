//! Which parts of a surface a wall hides from a player.
//!
//! The game's world can only be asked during `update_world`, and a press must be answered at once. So each frame asks about a
//! grid of points and about the point under each pointer, and a press goes by the nearest of those.

use glam::Vec2;
use smallvec::SmallVec;

use super::{
    Surface,
    view::{RayHit, SurfaceView},
};
use crate::projection::{Sight, WorldSource};

/// The sides of the first grid, and of the one for a surface that is partly hidden.
const COARSE: u32 = 3;
const FINE: u32 = 9;
/// A line of sight stops short of a surface by this share of its length, so that the wall which that hangs on is not in the way.
const STOPS_SHORT: f32 = 0.005;

#[derive(Clone, Copy)]
struct Sample {
    uv: Vec2,
    is_clear: bool,
}

/// What the game has said about the lines of sight to some points of a surface. There are none while that is out of reach.
#[derive(Default)]
pub(super) struct SightSamples(SmallVec<[Sample; 12]>);

impl SightSamples {
    pub fn is_any_clear(&self) -> bool {
        self.0.iter().any(|sample| sample.is_clear)
    }

    pub fn is_clear_at(&self, uv: Vec2) -> bool {
        let nearest =
            self.0.iter().min_by(|one, other| one.uv.distance(uv).total_cmp(&other.uv.distance(uv)));
        nearest.is_some_and(|sample| sample.is_clear)
    }

    /// Asks the game about a surface. `pointers` are the device pixels that the player points at.
    pub fn take(
        surface: &Surface,
        view: &SurfaceView,
        pointers: impl Iterator<Item = Vec2>,
        source: &dyn WorldSource,
    ) -> Self {
        let ask = |RayHit { uv, point }| {
            let from = view.viewer.lens.origin_for(point);
            let (to, entity) = (point.lerp(from, STOPS_SHORT), surface.anchor.entity);
            Sample {
                uv,
                is_clear: !source.is_blocked(Sight { from, to, entity, player: view.viewer.player }),
            }
        };
        let on_grid = |uv: Vec2| match surface.mesh {
            Some(_) => view.cast(surface, view.to_pixels().point(uv)),
            None => Some(RayHit { uv, point: view.quad.point(uv) }),
        };
        let mut samples = Self(grid(COARSE).filter_map(on_grid).map(ask).collect());
        let under_pointers = pointers.filter_map(|pixel| view.cast(surface, pixel));
        samples.0.extend(under_pointers.filter(|hit| super::is_on_surface(hit.uv)).map(ask));
        let clear = samples.0.iter().filter(|sample| sample.is_clear).count();
        if samples.0.is_empty() || (1..samples.0.len()).contains(&clear) {
            samples.0.extend(grid(FINE).filter_map(on_grid).map(ask));
        }
        samples
    }
}

/// The middles of the cells of a grid with this many along each side, as UVs.
pub(super) fn grid(side: u32) -> impl Iterator<Item = Vec2> {
    (0..side * side)
        .map(move |cell| (Vec2::new((cell % side) as f32, (cell / side) as f32) + 0.5) / side as f32)
}
