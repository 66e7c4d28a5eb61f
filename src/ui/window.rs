//! The `Ui`'s size and scale, and its division among players.

use glam::UVec2;

use super::Ui;
use crate::{
    geometry::{Edges, Rect},
    players::{Scaling, Split},
    script::Step,
    style::PropertyValue,
};

/// The window.
impl Ui {
    /// The size of what is drawn to, in device pixels. The winit bridge keeps this up to date.
    ///
    /// An empty size, as of a minimised window, is passed over, so nothing is lost.
    pub fn resize(&mut self, width: u32, height: u32) {
        self.record(|| Step::Resize(UVec2::new(width, height)));
        self.coordinator.change_window(|window| window.resize(UVec2::new(width, height)));
    }

    /// The size of what is drawn to, in device pixels.
    pub fn size(&self) -> UVec2 {
        self.coordinator.players.window().size
    }

    /// The display's device pixels to a logical one. The winit bridge keeps this up to date.
    pub fn set_scale_factor(&mut self, scale_factor: f32) {
        self.record(|| Step::ScaleFactor(scale_factor));
        self.coordinator.change_window(|window| window.scale_factor = scale_factor);
    }

    /// What [`set_scaling`](Self::set_scaling) has set.
    pub fn scaling(&self) -> Scaling {
        self.coordinator.players.window().scaling
    }

    /// How large a UI unit is.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.coordinator.change_window(|window| window.scaling = scaling);
    }

    /// How much larger than the scaling says everything is.
    pub fn ui_scale(&self) -> f32 {
        self.coordinator.players.window().zoom
    }

    /// Makes everything this many times as large as the scaling says, from 0.25 to 4, as a player's setting.
    pub fn set_ui_scale(&mut self, scale: f32) {
        self.coordinator
            .change_window(|window| window.zoom = if scale.is_nan() { 1.0 } else { scale.clamp(0.25, 4.0) });
    }

    /// How many device pixels along each edge a notch or a television's overscan hides. Safe zones, toasts and overlays
    /// keep clear of them.
    pub fn set_safe_insets(&mut self, insets: impl Into<Edges>) {
        self.coordinator.change_window(|window| window.safe_insets = insets.into().sanitized());
    }

    /// How players share the game's area.
    pub fn set_split(&mut self, split: Split) {
        self.coordinator.change_window(|window| window.split = split);
    }

    /// Keeps the UI to a part of the window, in device pixels, as inside an editor. A click outside it suspends input,
    /// and one inside resumes it. It may reach past the window's edges, as on a canvas that is zoomed in. With `None`, or a
    /// part that has nothing of the window, it has all of that.
    pub fn set_area(&mut self, area: impl Into<Option<Rect>>) {
        self.coordinator.change_window(|window| window.area = area.into());
    }
}
