//! From a point in the world to a point in the view, for any kind of projection.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::Ray;
use crate::geometry::Rect;

/// Axes that span less than this share of a full volume have collapsed.
const SINGULAR: f32 = 1.0e-6;
/// A point this close to a perspective camera's plane, in world units, lies on it.
const ON_THE_PLANE: f32 = 1.0e-5;
/// Forgives the float error in the depth of a sprite that is level with an orthographic camera.
const DEPTH_TOLERANCE: f32 = 1.0e-4;

/// The camera that a player's viewport is drawn with. It may be perspective or orthographic, of either handedness,
/// with reversed or infinite depth. With a singular or NaN matrix, or a NaN eye, it sees nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    view_projection: Mat4,
    eye: Vec3,
    up: Vec3,
    is_flat: bool,
}

impl Camera {
    /// `view_projection` is the matrix that the game's shader has, for wgpu's clip space: Y up, and depth from 0 to 1.
    /// Distances and lines of sight start at `eye`, and popups rise along `up`. An orthographic camera with reversed depth
    /// needs its eye on or before its near plane, which is how that is told from the far one.
    pub fn new(view_projection: Mat4, eye: Vec3, up: Vec3) -> Self {
        Self { view_projection, eye, up: up.normalize_or_zero(), is_flat: false }
    }

    /// Has nothing count as too far away to show or to reach, for a 2D game with a matrix of its own.
    #[must_use]
    pub fn ignoring_distance(self) -> Self {
        Self { is_flat: true, ..self }
    }

    /// A 2D camera that shows this part of a world whose Y runs down. Z is ignored, and nothing is too far away to show.
    ///
    /// ```
    /// # use proscenium::{Camera, Rect, glam::Vec2};
    /// let camera = Camera::flat(Rect::at(Vec2::new(2000.0, 400.0), Vec2::new(640.0, 360.0)));
    /// ```
    pub fn flat(view: Rect) -> Self {
        let scale = Vec2::new(2.0, -2.0) / view.size();
        let shift = Mat4::from_translation((-view.center() * scale).extend(0.5));
        let view_projection = shift * Mat4::from_diagonal(Vec4::new(scale.x, scale.y, 0.0, 1.0));
        Self { view_projection, eye: view.center().extend(0.0), up: Vec3::NEG_Y, is_flat: true }
    }
}

/// A camera that is known to be sound.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lens {
    pub matrix: Mat4,
    pub eye: Vec3,
    pub up: Vec3,
    kind: Kind,
    is_flat: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Perspective { least_w: f32 },
    Orthographic { forward: Vec3, least_z: f32, most_z: f32 },
}

/// A point after the camera's matrix.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    /// From -1 to 1 across the view, with Y up. `None` behind the camera.
    pub at: Option<Vec2>,
    /// Which way it lies from the middle of the view. It is not divided by W, and so is not mirrored from behind.
    pub toward: Vec2,
}

impl Lens {
    pub fn of(camera: &Camera) -> Option<Self> {
        let Camera { view_projection: matrix, eye, up, is_flat } = *camera;
        let unit = |row: usize| matrix.row(row).xyz().normalize_or_zero();
        let (axis, w) = (unit(0).cross(unit(1)), matrix.row(3));
        let (volume, kind) = if w.xyz() == Vec3::ZERO {
            // The eye's own depth tells which end of the range is the near one. A 2D camera in the midst of its range
            // has nothing behind it.
            let z = matrix.row(2).dot(eye.extend(1.0)) / w.w;
            let least_z = if z < DEPTH_TOLERANCE { z - DEPTH_TOLERANCE } else { f32::NEG_INFINITY };
            let is_reversed = z > 1.0 - DEPTH_TOLERANCE;
            let most_z = if is_reversed { z + DEPTH_TOLERANCE } else { f32::INFINITY };
            let volume = if w.w > 0.0 { axis.length() } else { 0.0 };
            let forward = if is_reversed { -unit(2) } else { unit(2) };
            (volume, Kind::Orthographic { forward, least_z, most_z })
        } else {
            (axis.dot(unit(3)).abs(), Kind::Perspective { least_w: ON_THE_PLANE * w.xyz().length() })
        };
        (matrix.is_finite() && eye.is_finite() && volume > SINGULAR).then_some(Self {
            matrix,
            eye,
            up,
            kind,
            is_flat,
        })
    }

    /// `None` for a point that is NaN or too far off to work with.
    #[inline]
    pub(super) fn see(&self, point: Vec3) -> Option<Seen> {
        let clip: Vec4 = self.matrix * point.extend(1.0);
        let is_in_front = match self.kind {
            Kind::Perspective { least_w } => clip.w > least_w,
            Kind::Orthographic { least_z, most_z, .. } => (least_z..=most_z).contains(&(clip.z / clip.w)),
        };
        clip.is_finite().then(|| Seen { at: is_in_front.then(|| clip.xy() / clip.w), toward: clip.xy() })
    }

    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        if self.is_flat { 0.0 } else { point.distance(self.eye) }
    }

    /// What puts points in order from near to far. It stays the same as a perspective camera turns, and as an
    /// orthographic one pans, so that neither shuffles them.
    pub fn depth(&self, point: Vec3) -> f32 {
        match self.kind {
            Kind::Perspective { .. } => point.distance(self.eye),
            Kind::Orthographic { forward, .. } => point.dot(forward),
        }
    }

    pub fn is_perspective(&self) -> bool {
        matches!(self.kind, Kind::Perspective { .. })
    }

    /// Whether nearer points have greater values in the depth buffer.
    #[cfg(feature = "render")]
    pub fn is_depth_reversed(&self) -> bool {
        let (z, w) = (self.matrix.row(2), self.matrix.row(3));
        match self.kind {
            // The depth is a constant plus this over W.
            Kind::Perspective { .. } => z.dot(self.ray(Vec2::ZERO).origin.extend(1.0)) > 0.0,
            Kind::Orthographic { forward, .. } => z.xyz().dot(forward) * w.w < 0.0,
        }
    }

    /// The ray of the points that show at a place, which goes from -1 to 1 across the view with Y up.
    pub fn ray(&self, at: Vec2) -> Ray {
        let (to_world, shift) = (self.view_axes(), self.matrix.w_axis);
        match self.kind {
            Kind::Perspective { .. } => {
                Ray { origin: to_world * -shift.xyw(), direction: (to_world * at.extend(1.0)).normalize() }
            }
            Kind::Orthographic { .. } => {
                let origin = to_world * (at * shift.w - shift.xy()).extend(self.forward().dot(self.eye));
                Ray { origin, direction: to_world.z_axis.normalize() }
            }
        }
    }

    /// Where the ray that passes through a point starts.
    pub fn origin_for(&self, point: Vec3) -> Vec3 {
        let clip = self.matrix * point.extend(1.0);
        self.ray(if self.is_perspective() { Vec2::ZERO } else { clip.xy() / clip.w }).origin
    }

    /// The directions in the world that go right in the view, up in it, and into it. They may have any length.
    pub fn view_axes(&self) -> Mat3 {
        Mat3::from_cols(self.matrix.row(0).xyz(), self.matrix.row(1).xyz(), self.forward())
            .transpose()
            .inverse()
    }

    fn forward(&self) -> Vec3 {
        match self.kind {
            Kind::Perspective { .. } => self.matrix.row(3).xyz(),
            // A matrix may give everything one depth, as a flat camera's does.
            Kind::Orthographic { forward: Vec3::ZERO, .. } => {
                self.matrix.row(1).xyz().cross(self.matrix.row(0).xyz()).normalize()
            }
            Kind::Orthographic { forward, .. } => forward,
        }
    }
}
