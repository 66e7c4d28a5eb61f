//! The pieces that several built-in looks share.

use super::{Metrics, Palette};
use crate::{
    color::Color,
    gradient::Gradient,
    paint::Shadow,
    style::{Align, Flow, State, Style},
};

#[derive(Clone, Copy)]
pub(super) struct Kit<'a> {
    pub palette: &'a Palette,
    pub metrics: &'a Metrics,
}

pub(super) fn style() -> Style {
    Style::new()
}

/// Children side by side, each in the middle of the height.
pub(super) fn line(gap: f32) -> Style {
    style().flow(Flow::Row).align(Align::Center).gap(gap)
}

impl Kit<'_> {
    /// A surface that seems lit from above.
    pub fn lit(self, color: Color, strength: f32) -> Gradient {
        Gradient::vertical(color.mix(Color::WHITE, strength * self.metrics.sheen), color)
    }

    /// The colour of borders, this many times as strong.
    pub fn edge(self, strength: f32) -> Color {
        self.palette.edge.with_alpha((self.palette.edge.a * strength).min(1.0))
    }

    /// Text of the size that this is when ordinary text is 18.
    pub fn text(self, size: f32) -> Style {
        style().font_size((size * self.metrics.font_size / 18.0).max(self.metrics.smallest_font_size))
    }

    /// The text of a disabled control.
    pub fn faded(self) -> Color {
        self.palette.muted.mix(self.palette.control, 0.45)
    }

    /// The unfilled part of a track.
    pub fn groove(self) -> Color {
        self.palette.text.with_alpha(0.16 + 0.2 * (1.0 - self.metrics.sheen).max(0.0).powi(2))
    }

    pub fn rounded(self) -> Style {
        style().corner_radius(self.metrics.corner_radius).state_transition(self.metrics.transition)
    }

    pub fn bordered(self) -> Style {
        self.rounded().border(self.metrics.border_width, self.edge(1.0))
    }

    pub fn ring(self) -> Style {
        let strength = (1.0 - 0.45 * self.metrics.sheen).max(0.55);
        style().outline(self.metrics.ring_width, self.palette.accent.with_alpha(strength)).outline_gap(2.0)
    }

    /// A box that holds a value: a text field, picker or dropdown.
    pub fn field(self) -> Style {
        let (Palette { well, accent, .. }, metrics) = (*self.palette, self.metrics);
        let disabled =
            style().background(well.with_alpha(0.4)).border_color(self.edge(0.4)).color(self.faded());
        self.bordered()
            .min_height(metrics.control_height)
            .background(well)
            .border_color(self.edge(1.5))
            .color(self.palette.text)
            .when(State::HOVERED, style().border_color(self.edge(3.5)))
            .when(State::FOCUSED, style().border(metrics.ring_width.max(metrics.border_width), accent))
            .when(State::DISABLED, disabled)
            .when(State::DISABLED | State::FOCUSED, style().border_color(accent.with_alpha(0.55)))
    }

    /// A row that has no box until it or its control is selected.
    pub fn quiet_row(self, selected: State) -> Style {
        let Palette { accent, text, .. } = *self.palette;
        let mut lit = style()
            .background(text.mix(accent, 0.25).with_alpha(0.09 + 0.08 * (1.0 - self.metrics.sheen).max(0.0)));
        if selected == State::FOCUSED {
            lit = lit.border(self.metrics.ring_width, accent);
        }
        self.rounded()
            .border(self.metrics.ring_width, Color::TRANSPARENT)
            .when(State::HOVERED, style().background(text.with_alpha(0.05)))
            .when(selected, lit)
            .when(State::DISABLED, style().color(self.faded()))
    }

    /// How a widget shows whether it would take what is dragged over it.
    pub fn drop_target(self) -> Style {
        let Palette { accent, danger, .. } = *self.palette;
        style()
            .when(State::DROP_TARGET, self.ring().outline_color(accent))
            .when(State::DROP_REFUSED, self.ring().outline_color(danger))
    }

    /// What floats over a screen.
    pub fn floating(self) -> Style {
        self.bordered()
            .background(self.palette.surface.mix(self.palette.control, 0.55))
            .border_color(self.edge(1.8))
            .shadow(Shadow::new(self.palette.shadow, 20.0).offset(0.0, 6.0))
    }
}
