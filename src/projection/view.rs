//! One frame of the game's world, and one player's view of it.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::{Camera, Lens, Sight, SurfaceId, WorldAnchor, WorldId, WorldSource};
use crate::{
    geometry::{Rect, sanitize},
    input::PlayerId,
    opaque::opaque_debug,
};

/// What the game lends to [`Ui::update_world`](crate::Ui::update_world).
///
/// ```
/// # use proscenium::{Camera, WorldFrame, WorldId, glam::{Mat4, Vec3}, prelude::*};
/// # let (mut ui, view_projection, eye, enemies) = (Ui::new(), Mat4::IDENTITY, Vec3::Z, [Vec3::ZERO]);
/// let positions = |WorldId(index)| enemies.get(index as usize).copied();
/// let camera = Camera::new(view_projection, eye, Vec3::Y);
/// ui.update_world(WorldFrame::new(1.0 / 60.0).camera(PlayerId::ONE, camera).source(&positions));
/// ```
#[derive(Clone)]
#[must_use]
pub struct WorldFrame<'a> {
    pub(crate) seconds: f32,
    cameras: SmallVec<[(PlayerId, Camera); 4]>,
    pub(crate) source: &'a dyn WorldSource,
}

opaque_debug!(WorldFrame<'_>);

/// Stands in for a source that was not given. It hides every entity, and ends nothing.
struct Unknown;

impl WorldSource for Unknown {
    fn position(&self, _: WorldId) -> Option<Vec3> {
        Some(Vec3::NAN)
    }
}

impl<'a> WorldFrame<'a> {
    /// A frame in which this many seconds of game time passed: 0 during a pause. A negative or NaN time counts as 0.
    pub fn new(seconds: f32) -> Self {
        Self { seconds: sanitize(seconds).max(0.0), cameras: SmallVec::new(), source: &Unknown }
    }

    /// The camera that a player's viewport is about to be drawn with. A player without one sees nothing of the world.
    pub fn camera(mut self, player: PlayerId, camera: Camera) -> Self {
        self.cameras.push((player, camera));
        self
    }

    /// Where entities are and what blocks the view. Without it, all that follows an entity is hidden.
    pub fn source(self, source: &'a dyn WorldSource) -> Self {
        Self { source, ..self }
    }

    pub(crate) fn view(&self, player: PlayerId, viewport: Rect) -> WorldView<'a> {
        let lens = self.lens(player).filter(|_| !viewport.is_empty());
        WorldView { player, viewport, lens, source: self.source, surfaces: Vec::new() }
    }

    /// A player's camera, if they have a sound one.
    pub(crate) fn lens(&self, player: PlayerId) -> Option<Lens> {
        Lens::of(&self.cameras.iter().rfind(|(whose, _)| *whose == player)?.1)
    }
}

/// The world as one player sees it in this frame, lent to a [`SelectionMode`](crate::SelectionMode).
pub struct WorldView<'a> {
    player: PlayerId,
    viewport: Rect,
    lens: Option<Lens>,
    source: &'a dyn WorldSource,
    /// The surfaces that the player is near enough to, and could engage.
    pub(crate) surfaces: Vec<NearSurface>,
}

opaque_debug!(WorldView<'_>);

/// A surface in a player's view.
#[derive(Clone, Copy)]
pub(crate) struct NearSurface {
    pub id: SurfaceId,
    /// The box around the part that shows, in UI units.
    pub bounds: Rect,
    /// Whether something hides all of it.
    pub is_blocked: bool,
}

/// A point of the world in a player's view.
#[derive(Clone, Copy)]
pub(crate) struct Projected {
    /// Where the point shows, in UI units. It is `None` behind the camera.
    pub at: Option<Vec2>,
    /// Which way it lies from the middle of the viewport, at any length.
    pub toward: Vec2,
    pub distance: f32,
}

impl WorldView<'_> {
    /// The player's viewport, in the screen's UI units.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// Where a point shows, in the screen's UI units. That may be outside the viewport. `None` if it is behind the
    /// camera, on its plane or NaN.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        self.look_at(point)?.at
    }

    /// Whether the player has a sound camera and a viewport in this frame. Without them no point projects.
    pub fn can_see(&self) -> bool {
        self.lens.is_some()
    }

    /// What the game lent.
    pub fn source(&self) -> &dyn WorldSource {
        self.source
    }

    /// Whether the game says that something stands between the camera and a point, leaving out an entity.
    pub fn is_blocked(&self, point: Vec3, entity: Option<WorldId>) -> bool {
        let sight = |lens: &Lens| Sight { from: lens.eye, to: point, entity, player: self.player };
        self.lens.as_ref().is_none_or(|lens| self.source.is_blocked(sight(lens)))
    }

    /// Where an anchor is in the world, or `None` if its entity is gone.
    #[inline]
    pub(crate) fn locate(&self, anchor: WorldAnchor) -> Option<Vec3> {
        Some(anchor.entity.map_or(Some(Vec3::ZERO), |entity| self.source.position(entity))? + anchor.offset)
    }

    #[inline]
    pub(crate) fn look_at(&self, point: Vec3) -> Option<Projected> {
        let lens = self.lens.as_ref()?;
        let (seen, half) = (lens.see(point)?, self.viewport.size() * Vec2::new(0.5, -0.5));
        Some(Projected {
            at: seen.at.map(|at| (self.viewport.center() + at * half).map(sanitize)),
            toward: seen.toward * half,
            distance: lens.distance(point),
        })
    }

    pub(crate) fn up(&self) -> Vec3 {
        self.lens.as_ref().map_or(Vec3::ZERO, |lens| lens.up)
    }

    pub(crate) fn depth(&self, point: Vec3) -> f32 {
        self.lens.as_ref().map_or(0.0, |lens| lens.depth(point))
    }
}
