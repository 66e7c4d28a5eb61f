//! What a widget is lent while it is measured.

use glam::Vec2;

use super::{Room, resources::Resources};
use crate::{
    geometry::{Rect, sanitize},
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
    /// The height of the widget's content, if layout wants to know where its first text would stand in that.
    pub(crate) baseline_within: Option<f32>,
    pub(crate) baseline: Option<f32>,
}

opaque_debug!(MeasureCx<'_>);

impl<'a> MeasureCx<'a> {
    #[inline]
    pub(crate) fn new(style: &'a Computed, resources: &'a mut Resources) -> Self {
        let Resources { theme, typesetter, .. } = resources;
        Self { style, theme, is_for_width: false, typesetter, baseline_within: None, baseline: None }
    }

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
        if let Some(height) = self.baseline_within.take() {
            let room = Vec2::new(width, height);
            let layout = text.place(self.typesetter, &style, room);
            self.baseline = Some(layout.origin_in(Rect::from_size(room)).y + layout.shaped.lines[0].baseline);
        }
        text.measure(self.typesetter, &style, width)
    }
}
