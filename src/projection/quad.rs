//! A rectangle in the world, and where it shows.
//!
//! A point on one is given as a *UV*, which goes from 0 to 1 across it, starting at the top left.

use glam::{Mat3, Vec2, Vec3, Vec4, Vec4Swizzles};
use smallvec::SmallVec;

use super::Lens;
use crate::{geometry::Rect, transform::Transform};

/// A rectangle in the world. An entity's transform may have sheared it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct WorldQuad {
    pub center: Vec3,
    /// From its left edge to its right one.
    pub across: Vec3,
    /// From its top edge to its bottom one.
    pub down: Vec3,
}

impl WorldQuad {
    pub fn point(self, uv: Vec2) -> Vec3 {
        self.center + self.across * (uv.x - 0.5) + self.down * (uv.y - 0.5)
    }

    /// Its point that is nearest to another.
    pub fn nearest(self, to: Vec3) -> Vec3 {
        let along = |edge: Vec3| (to - self.center).dot(edge) / edge.length_squared() + 0.5;
        self.point(Vec2::new(along(self.across), along(self.down)).clamp(Vec2::ZERO, Vec2::ONE))
    }

    pub fn project(self, lens: &Lens) -> ClipQuad {
        ClipQuad {
            corner: lens.matrix * self.point(Vec2::ZERO).extend(1.0),
            across: lens.matrix * self.across.extend(0.0),
            down: lens.matrix * self.down.extend(0.0),
        }
    }
}

/// A [`WorldQuad`] in a camera's clip space. Drawing and pointing both read this.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ClipQuad {
    /// Its top left corner.
    pub corner: Vec4,
    pub across: Vec4,
    pub down: Vec4,
}

impl ClipQuad {
    fn point(self, uv: Vec2) -> Vec4 {
        self.corner + self.across * uv.x + self.down * uv.y
    }

    /// From a UV to homogeneous coordinates that go from -1 to 1 across the view, with Y up.
    fn matrix(self) -> Mat3 {
        Mat3::from_cols(self.across.xyw(), self.down.xyw(), self.corner.xyw())
    }

    /// Whether it has an area in the view. It has none edge-on, or if it has collapsed or is NaN.
    pub fn has_area(self) -> bool {
        self.matrix().determinant().is_normal()
    }

    /// Whether text on it would read backwards.
    pub fn is_mirrored(self) -> bool {
        self.matrix().determinant() > 0.0
    }

    /// From a UV to the window's device pixels.
    pub fn to_pixels(self, viewport: Rect) -> Transform {
        let to_pixels = Mat3::from_scale_angle_translation(
            viewport.size() * Vec2::new(0.5, -0.5),
            0.0,
            viewport.center(),
        );
        // The unit of W is the game's own, and a transform takes a small one to be behind the viewer.
        let w = self.across.w.abs() + self.down.w.abs() + self.corner.w.abs();
        Transform::Projective(to_pixels * self.matrix() / w)
    }

    /// The UV at which a place in the view meets its plane, even beyond its edges. `None` if that is behind the camera.
    pub fn uv_at(self, at: Vec2) -> Option<Vec2> {
        let point = self.matrix().inverse() * at.extend(1.0);
        Some(point.truncate() / point.z).filter(|uv| point.z > 0.0 && uv.is_finite())
    }

    /// Whether a UV lies between the near and the far plane.
    pub fn is_within_depth(self, uv: Vec2) -> bool {
        let point = self.point(uv);
        (0.0..=point.w).contains(&point.z)
    }

    /// The corners of the part that lies in the view, as UVs. There are none if it is out of view.
    pub fn visible_part(self) -> SmallVec<[Vec2; 10]> {
        let sides = [Vec4::X, Vec4::NEG_X, Vec4::Y, Vec4::NEG_Y, Vec4::NEG_Z].map(|side| side + Vec4::W);
        let mut polygon = SmallVec::from_slice(&[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]);
        // This is Sutherland and Hodgman's clipping, against each plane of the frustum in turn.
        for plane in sides.into_iter().chain([Vec4::Z]) {
            let mut inside = SmallVec::new();
            for (index, &from) in polygon.iter().enumerate() {
                let to = polygon[(index + 1) % polygon.len()];
                let [start, end] = [from, to].map(|uv| plane.dot(self.point(uv)));
                if start >= 0.0 {
                    inside.push(from);
                }
                if (start >= 0.0) != (end >= 0.0) {
                    inside.push(from.lerp(to, start / (start - end)));
                }
            }
            polygon = inside;
        }
        polygon
    }
}
