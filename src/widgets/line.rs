//! A straight line between two points.

use glam::Vec2;

use crate::properties;
use crate::{
    geometry::{Corners, Rect},
    style::{Anchor, Look},
    tree::{AnyProperty, Edit, Element, PaintCx, Widget},
};

/// Puts a widget's middle at its `offset` from its parent's corner.
pub(super) const MIDDLE_AT_OFFSET: Anchor = Anchor { pivot: Vec2::splat(0.5), ..Anchor::TOP_LEFT };

/// A line with round ends, in its `color`. It is one turned box, so thousands are drawn together and none is rasterised.
#[derive(Debug)]
pub struct Line {
    from: Vec2,
    to: Vec2,
    thickness: f32,
}

/// A line between two points of its parent, such as the offsets of two nodes of a [`pan_zoom`](super::pan_zoom).
pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Element<Line> {
    Element::new(Line { from: Vec2::ZERO, to: Vec2::ZERO, thickness: 3.0 })
        .from(from)
        .to(to)
        .anchor(MIDDLE_AT_OFFSET)
}

properties!(Line {
    /// Where it starts, from its parent's corner.
    FROM, from(impl Into<Vec2>), set_from: Vec2 = from, Paint;
    /// Where it ends.
    TO, to(impl Into<Vec2>), set_to: Vec2 = to, Paint;
    /// How thick it is. The default is 3.
    THICKNESS, thickness(f32), set_thickness: f32 = thickness, Paint;
});

impl Line {
    /// The box around its two ends.
    pub(super) fn bounds(&self) -> Rect {
        Rect { min: self.from.min(self.to), max: self.from.max(self.to) }
    }
}

impl Widget for Line {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::LINE)
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let (span, thickness) = (self.to - self.from, self.thickness.max(0.0));
        let degrees =
            span.to_angle().to_degrees() * if this.view().style().is_mirrored() { -1.0 } else { 1.0 };
        this.set_offset(self.from.midpoint(self.to))
            .set_width(span.length() + thickness)
            .set_height(thickness)
            .set_rotation(degrees);
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        if !cx.style().background.is_visible() {
            cx.fill(Rect::from_size(cx.size()), Corners::ROUND, cx.style().color);
        }
    }
}
