//! The game's entities, as far as the UI knows them.

use std::fmt;

use glam::{Affine3A, Vec2, Vec3};
use slotmap::{Key, KeyData};

use crate::input::PlayerId;

/// The game's own name for an entity or a location, such as the bits of an ECS id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WorldId(pub u64);

impl fmt::Display for WorldId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

slotmap::new_key_type! {
    /// Names a [`Surface`](crate::Surface) that has been added to a `Ui`. It reaches nothing once that is gone.
    pub struct SurfaceId;
}

/// What a [selection among surfaces](crate::WorldSelection::surfaces) calls one.
impl From<SurfaceId> for WorldId {
    fn from(surface: SurfaceId) -> Self {
        Self(surface.data().as_ffi())
    }
}

/// The surface that a [selection among surfaces](crate::WorldSelection::surfaces) means.
impl From<WorldId> for SurfaceId {
    fn from(WorldId(bits): WorldId) -> Self {
        KeyData::from_ffi(bits).into()
    }
}

/// A line that starts at a camera and passes through a pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Which way it goes. Its length is 1.
    pub direction: Vec3,
}

/// Answers the UI's questions about the game's world, during [`Ui::update_world`](crate::Ui::update_world). A closure
/// from an id to a position is one.
pub trait WorldSource {
    /// Where an entity is now. `None` says that it is gone, which ends its popups, markers and surfaces.
    fn position(&self, entity: WorldId) -> Option<Vec3>;

    /// From an entity's own space to the world's, for the surfaces that turn with it. By default it only moves to the
    /// entity's position.
    fn transform(&self, entity: WorldId) -> Option<Affine3A> {
        self.position(entity).map(Affine3A::from_translation)
    }

    /// Whether something stands in a line of sight. By default nothing does.
    fn is_blocked(&self, _sight: Sight) -> bool {
        false
    }
}

impl<F: Fn(WorldId) -> Option<Vec3>> WorldSource for F {
    fn position(&self, entity: WorldId) -> Option<Vec3> {
        self(entity)
    }
}

/// The line from a player's camera to a popup, a marker, a target or a point of a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sight {
    /// The camera's eye. For a surface under an orthographic camera, it is the point beside the eye from which that is seen.
    pub from: Vec3,
    /// The point that is looked at.
    pub to: Vec3,
    /// The entity that the point follows. It should not block the line.
    pub entity: Option<WorldId>,
    /// Who is looking. Their own body should not block the line.
    pub player: PlayerId,
}

/// A fixed point, or an offset from an entity. A `Vec3` or a [`WorldId`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldAnchor {
    pub(crate) entity: Option<WorldId>,
    pub(crate) offset: Vec3,
}

impl WorldAnchor {
    /// A fixed point.
    pub const fn point(point: Vec3) -> Self {
        Self { entity: None, offset: point }
    }

    /// Follows an entity, at an offset along the world's axes. The offset of a surface turns with its entity.
    pub const fn entity(entity: WorldId, offset: Vec3) -> Self {
        Self { entity: Some(entity), offset }
    }
}

impl From<Vec3> for WorldAnchor {
    fn from(point: Vec3) -> Self {
        Self::point(point)
    }
}

/// A point of a 2D world.
impl From<Vec2> for WorldAnchor {
    fn from(point: Vec2) -> Self {
        Self::point(point.extend(0.0))
    }
}

impl From<WorldId> for WorldAnchor {
    fn from(entity: WorldId) -> Self {
        Self::entity(entity, Vec3::ZERO)
    }
}
