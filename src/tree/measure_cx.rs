//! What a widget is lent while it is measured.

use glam::Vec2;

use super::Room;
use crate::{
    geometry::sanitize,
    opaque::opaque_debug,
    style::{Computed, Look, Metrics, State, Theme},
    text::{TextBlock, Typesetter},
};

/// What a widget can read while it is measured, in [`Widget::measure`](super::Widget::measure).
pub struct MeasureCx<'a> {
    pub(crate) style: &'a Computed,
    pub(crate) theme: &'a Theme,
    /// Whether layout will pass over the height that it is told.
    pub(crate) is_for_width: bool,
    pub(crate) typesetter: &'a mut Typesetter,
}

opaque_debug!(MeasureCx<'_>);

impl MeasureCx<'_> {
    /// The widget's style.
    pub fn style(&self) -> &Computed {
        self.style
    }

    /// The measures of the widget's theme.
    pub fn metrics(&self) -> &Metrics {
        self.theme.unless_replaced(self.style).metrics()
    }

    /// The theme's style for one of the widget's parts, at rest.
    pub fn part(&self, look: Look) -> Computed {
        self.theme.part(look, self.style, State::empty())
    }

    /// The size of some text in the widget's style.
    pub fn measure_text(&mut self, text: &mut TextBlock, width: Room) -> Vec2 {
        let style = self.style.text_style();
        let width = match width {
            Room::Exactly(width) | Room::AtMost(width) => sanitize(width).max(0.0),
            Room::Least if self.is_for_width => return Vec2::X * text.narrowest(self.typesetter, &style),
            Room::Least => text.narrowest(self.typesetter, &style),
            Room::Unlimited => f32::INFINITY,
        };
        text.measure(self.typesetter, &style, width)
    }
}
