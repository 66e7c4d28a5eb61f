//! A widget's box on the canvas, which may be turned, slanted or tilted.

use proscenium::{Rect, View, glam::Mat2, prelude::*};

/// A box whose sides differ from level by less than this many pixels counts as upright.
const UPRIGHT: f32 = 0.01;

/// The device pixels of a box's corners: its own top left, top right, bottom right and bottom left.
#[derive(Clone, Copy, PartialEq)]
pub struct Quad(pub [Vec2; 4]);

impl Quad {
    pub fn of(widget: View) -> Self {
        let size = widget.size();
        Self(
            [Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]
                .map(|corner| widget.pixel_at(corner).unwrap_or_default()),
        )
    }

    /// The point at some shares of its width and height.
    pub fn at(self, share: Vec2) -> Vec2 {
        let [top_left, top_right, bottom_right, bottom_left] = self.0;
        top_left.lerp(top_right, share.x).lerp(bottom_left.lerp(bottom_right, share.x), share.y)
    }

    /// The lengths of its top and its left side.
    pub fn size(self) -> Vec2 {
        Vec2::new(self.0[0].distance(self.0[1]), self.0[0].distance(self.0[3]))
    }

    pub fn bounds(self) -> Rect {
        Rect {
            min: self.0.into_iter().fold(Vec2::MAX, Vec2::min),
            max: self.0.into_iter().fold(Vec2::MIN, Vec2::max),
        }
    }

    /// Whether it is neither turned nor flipped.
    pub fn is_upright(self) -> bool {
        let Rect { min, max } = self.bounds();
        let upright = [min, max.with_y(min.y), max, min.with_y(max.y)];
        self.0.into_iter().zip(upright).all(|(corner, upright)| corner.abs_diff_eq(upright, UPRIGHT))
    }

    pub fn contains(self, pixel: Vec2) -> bool {
        let sides = [0, 1, 2, 3]
            .map(|index| (self.0[(index + 1) % 4] - self.0[index]).perp_dot(pixel - self.0[index]));
        sides.iter().all(|side| *side > 0.0) || sides.iter().all(|side| *side < 0.0)
    }

    /// The direction of its own top, as a unit vector.
    pub fn up(self) -> Vec2 {
        (self.at(Vec2::new(0.5, 0.0)) - self.at(Vec2::splat(0.5))).normalize_or(Vec2::NEG_Y)
    }
}

/// The device pixels that a step of one unit along each of a widget's axes comes to. Its X runs from the right if
/// `is_mirrored`, as offsets do in such a layout.
pub fn pixels_per_step(widget: View, is_mirrored: bool) -> Mat2 {
    let (middle, along_x) = (widget.size() * 0.5, if is_mirrored { Vec2::NEG_X } else { Vec2::X });
    // Long steps keep the rounding of large coordinates small.
    let step = |way: Vec2| {
        Some((widget.pixel_at(middle + way * 8.0)? - widget.pixel_at(middle - way * 8.0)?) / 16.0)
    };
    let matrix = step(along_x).zip(step(Vec2::Y)).map(|(x, y)| Mat2::from_cols(x, y));
    matrix.filter(|matrix| matrix.determinant().is_normal()).unwrap_or(Mat2::IDENTITY)
}
