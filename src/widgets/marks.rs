//! The small symbols that controls draw.

use std::sync::LazyLock;

use glam::Vec2;

use crate::{color::Color, geometry::Rect, paint::Path, tree::PaintCx};

#[derive(Clone, Copy)]
pub(super) enum Mark {
    Left,
    Right,
    Up,
    Down,
    Minus,
    Plus,
    Tick,
}

/// In the order of the marks. All controls share them, and so share their masks on the GPU.
static PATHS: LazyLock<[Path; 7]> = LazyLock::new(|| {
    let (left, right, top, bottom) = ((-5.0, 0.0), (5.0, 0.0), (0.0, -5.0), (0.0, 5.0));
    [
        Path::polyline([(2.0, -5.0), (-3.0, 0.0), (2.0, 5.0)]),
        Path::polyline([(-2.0, -5.0), (3.0, 0.0), (-2.0, 5.0)]),
        Path::polyline([(-5.0, 2.0), (0.0, -3.0), (5.0, 2.0)]),
        Path::polyline([(-5.0, -2.0), (0.0, 3.0), (5.0, -2.0)]),
        Path::polyline([left, right]),
        Path::builder().lines([left, right]).lines([top, bottom]).build(),
        Path::polyline([(-5.5, 0.5), (-1.75, 4.25), (5.5, -4.0)]),
    ]
});

impl Mark {
    /// Draws it in a square of this side, in which it takes about half.
    pub fn paint(self, cx: &mut PaintCx, center: Vec2, side: f32, color: Color) {
        let pen = if matches!(self, Self::Tick) { 2.6 } else { 2.0 };
        let mark = match self {
            Self::Left if cx.is_mirrored() => Self::Right,
            Self::Right if cx.is_mirrored() => Self::Left,
            other => other,
        };
        cx.stroke_path(
            &PATHS[mark as usize],
            pen,
            around(Vec2::ZERO, Vec2::splat(24.0)),
            around(center, Vec2::splat(side)),
            color,
        );
    }
}

/// The box of this size around a point.
pub(super) fn around(center: Vec2, size: Vec2) -> Rect {
    Rect::at(center - size * 0.5, size)
}

/// The boxes at both ends of a control, and the one between them.
pub(super) fn ends_and_middle(size: Vec2, end: f32) -> [Rect; 3] {
    let end = end.min(size.x * 0.5);
    [(0.0, end), (size.x - end, end), (end, size.x - 2.0 * end)]
        .map(|(x, width)| Rect::new(x, 0.0, width, size.y))
}
