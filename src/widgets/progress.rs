//! Progress bars, straight and round.

use glam::Vec2;

use super::marks::around;
use crate::properties;
use crate::{
    description::{Amount, Description, Role},
    geometry::{Corners, Direction, Rect},
    style::{Ease, Look},
    tree::{AnyProperty, Element, PaintCx, View, Widget},
};

/// How much of the track a marquee covers, and the seconds that it takes to cross it.
const MARQUEE_SHARE: f32 = 0.3;
const MARQUEE_SECONDS: f64 = 1.5;

/// Shows how far something has come. Tween its `value` for a bar that drains.
#[derive(Debug, PartialEq)]
pub struct Progress {
    is_ring: bool,
    value: f32,
    direction: Direction,
    is_marquee: bool,
    /// Where the fill ended when it was last painted.
    front: f32,
}

/// A straight bar, filled from 0 to 1 in its `color`.
///
/// ```
/// # use proscenium::prelude::*;
/// let health = progress_bar(0.75).width(240.0).color(Color::hex(0xE23D56));
/// let waiting = progress_bar(0.0).marquee(true);
/// ```
pub fn progress_bar(value: f32) -> Element<Progress> {
    Element::new(Progress {
        is_ring: false,
        value: 0.0,
        direction: Direction::Right,
        is_marquee: false,
        front: 0.0,
    })
    .value(value)
}

/// A ring, filled clockwise from the top. Its children lie in its middle.
pub fn progress_ring(value: f32) -> Element<Progress> {
    progress_bar(value).with(|progress| progress.is_ring = true).look(Look::PROGRESS_RING)
}

properties!(Progress {
    /// How full it is, from 0 to 1.
    VALUE, value(f32), set_value: f32 = value, Paint;
    /// The way that it fills. A ring goes anticlockwise for left and up.
    DIRECTION, direction(Direction), set_direction: Direction = direction, Paint;
    /// Whether it runs round and round, for a wait of unknown length. Under reduced motion it pulses in place.
    MARQUEE, marquee(bool), set_marquee: bool = is_marquee, Paint;
});

/// The part of a box between two shares of the way across it.
pub(super) fn filled(mut rect: Rect, direction: Direction, from: f32, to: f32) -> Rect {
    let (axis, from, to) = (usize::from(direction.is_vertical()), from.clamp(0.0, 1.0), to.clamp(0.0, 1.0));
    let (from, to) = if direction.vector()[axis] > 0.0 { (from, to) } else { (1.0 - to, 1.0 - from) };
    let (start, length) = (rect.min[axis], rect.size()[axis]);
    rect.min[axis] = start + length * from;
    rect.max[axis] = start + length * to;
    rect
}

impl Progress {
    /// How full it is, from 0 to 1.
    pub fn value(&self) -> f32 {
        self.value.clamp(0.0, 1.0)
    }

    /// Where its fill starts and ends, and how strong that is.
    fn span(&self, cx: &mut PaintCx) -> (f32, f32, f32) {
        if !self.is_marquee {
            return (0.0, self.value(), 1.0);
        }
        cx.repaint_at(cx.now());
        let phase = (cx.now().as_secs_f64() / MARQUEE_SECONDS).fract() as f32;
        match Ease::InOutSine.at(phase) * (1.0 + MARQUEE_SHARE) {
            _ if cx.reduced_motion() => (0.0, 1.0, 0.3 + (phase - 0.5).abs()),
            _ if self.is_ring => (phase, phase + MARQUEE_SHARE, 1.0),
            end => (end - MARQUEE_SHARE, end, 1.0),
        }
    }

    fn paint_ring(&self, cx: &mut PaintCx, from: f32, to: f32, strength: f32) {
        let (part, content) = (cx.part(Look::PROGRESS_ARC), cx.content_rect());
        let (rect, width) =
            (around(content.center(), Vec2::splat(content.size().min_element())), part.border_width);
        let (turn, color) =
            (self.direction.vector().element_sum(), part.color.with_alpha(part.color.a * strength));
        cx.border(rect, Corners::ROUND, width, part.border_color);
        cx.set_radial_fill(turn * from * 360.0, turn * (to - from));
        cx.border(rect, Corners::ROUND, width, color);
    }
}

impl Widget for Progress {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::PROGRESS_BAR)
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(Role::Progress);
        if !self.is_marquee {
            description.value = format!("{:.0}%", self.value() * 100.0);
            description.amount = Some(Amount { value: self.value(), min: 0.0, max: 1.0, step: 0.0 });
        }
    }

    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        old.downcast_mut::<Self>().is_some_and(|old| old == self && !self.is_marquee)
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn share(&self) -> f32 {
        if self.is_marquee { self.front } else { self.value() }
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let (from, to, strength) = self.span(cx);
        if cx.has_template() {
            self.front = to.clamp(0.0, 1.0);
            return;
        }
        if self.is_ring {
            return self.paint_ring(cx, from, to, strength);
        }
        let mut fill = cx.part(Look::PROGRESS_FILL);
        if fill.background == crate::paint::Brush::NONE {
            fill.background = fill.color.with_alpha(fill.color.a * strength).into();
        }
        // The fill lies inside the bar's border, and is no rounder than the bar.
        let (border, bar) = (cx.style().border_width, cx.style().corner_radius);
        let inner = |own: f32, of_bar: f32| own.min((of_bar - border).max(0.0));
        fill.corner_radius = Corners {
            top_left: inner(fill.corner_radius.top_left, bar.top_left),
            top_right: inner(fill.corner_radius.top_right, bar.top_right),
            bottom_right: inner(fill.corner_radius.bottom_right, bar.bottom_right),
            bottom_left: inner(fill.corner_radius.bottom_left, bar.bottom_left),
        };
        let room = cx.content_rect().intersection(Rect::from_size(cx.size()).inflate(-border));
        cx.draw_box(&fill, filled(room, self.direction, from, to));
    }
}
