//! Maps from one widget's space to another's, with or without perspective.

use std::ops::Mul;

use glam::{Affine2, Mat2, Mat3, Vec2, Vec3, Vec3Swizzles};

use crate::geometry::Rect;

/// A point with a smaller homogeneous coordinate counts as behind the viewer.
const NEAREST: f32 = 1.0 / 256.0;

/// A map of the plane. Nearly all are affine, and those are kept apart, since they are cheaper and exact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Transform {
    Affine(Affine2),
    /// A matrix on homogeneous coordinates, whose third is positive in front of the viewer.
    Projective(Mat3),
}

impl Transform {
    pub const IDENTITY: Self = Self::Affine(Affine2::IDENTITY);

    #[inline]
    pub fn translation(offset: Vec2) -> Self {
        Self::Affine(Affine2::from_translation(offset))
    }

    pub fn matrix(self) -> Mat3 {
        match self {
            Self::Affine(affine) => affine.into(),
            Self::Projective(matrix) => matrix,
        }
    }

    #[inline]
    pub fn inverse(self) -> Self {
        match self {
            Self::Affine(affine) => Self::Affine(affine.inverse()),
            Self::Projective(matrix) => Self::Projective(matrix.inverse()),
        }
    }

    /// Where a point goes. One that is behind the viewer goes far away.
    #[inline]
    pub fn point(self, point: Vec2) -> Vec2 {
        match self {
            Self::Affine(affine) => affine.transform_point2(point),
            Self::Projective(matrix) => {
                let mapped = matrix * point.extend(1.0);
                mapped.xy() / mapped.z.max(NEAREST * NEAREST)
            }
        }
    }

    /// The smallest upright rectangle around what can be seen of one.
    #[inline]
    pub fn bounds(self, rect: Rect) -> Rect {
        match self {
            Self::Affine(affine) => rect.transform(&affine),
            Self::Projective(matrix) => projected_bounds(matrix, rect),
        }
    }

    /// The affine map that agrees with it around a point.
    #[inline]
    pub fn around(self, point: Vec2) -> Affine2 {
        let matrix = match self {
            Self::Affine(affine) => return affine,
            Self::Projective(matrix) => matrix,
        };
        let (mapped, depth) = (self.point(point), (matrix * point.extend(1.0)).z.max(NEAREST));
        let slope = |column: Vec3| (column.xy() - mapped * column.z) / depth;
        let linear = Mat2::from_cols(slope(matrix.x_axis), slope(matrix.y_axis));
        Affine2::from_mat2_translation(linear, mapped - linear * point)
    }
}

/// Cuts the rectangle where it passes the viewer, and projects the corners of what is left.
fn projected_bounds(matrix: Mat3, rect: Rect) -> Rect {
    if rect.min.cmpgt(rect.max).any() {
        return Rect::NOTHING;
    }
    let corners = [rect.min, rect.min.with_x(rect.max.x), rect.max, rect.min.with_y(rect.max.y)]
        .map(|corner| matrix * corner.extend(1.0));
    let mut bounds = Rect::NOTHING;
    let mut include =
        |point: Vec3| bounds = bounds.union(Rect::at(point.xy() / point.z, Vec2::ZERO).sanitized());
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % corners.len()];
        if from.z >= NEAREST {
            include(from);
        }
        if (from.z >= NEAREST) != (to.z >= NEAREST) {
            include(from.lerp(to, (NEAREST - from.z) / (to.z - from.z)).with_z(NEAREST));
        }
    }
    bounds
}

impl From<Affine2> for Transform {
    #[inline]
    fn from(affine: Affine2) -> Self {
        Self::Affine(affine)
    }
}

impl Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, first: Self) -> Self {
        match (self, first) {
            (Self::Affine(second), Self::Affine(first)) => Self::Affine(second * first),
            _ => Self::Projective(self.matrix() * first.matrix()),
        }
    }
}
