//! The `Ui`'s size and scale, and its division among players.

use glam::UVec2;

use super::Ui;
use crate::{
    geometry::Rect,
    screen::{Scaling, Split},
};

/// The window.
impl Ui {
    /// The size of what is drawn to, in device pixels. The winit bridge keeps this up to date.
    ///
    /// An empty size, as of a minimised window, is passed over, so nothing is lost.
    pub fn resize(&mut self, width: u32, height: u32) {
        self.subsystem.resize(UVec2::new(width, height));
    }

    /// The size of what is drawn to, in device pixels.
    pub fn size(&self) -> UVec2 {
        self.subsystem.window.size
    }

    /// The display's device pixels to a logical one. The winit bridge keeps this up to date.
    pub fn set_scale_factor(&mut self, scale_factor: f32) {
        self.subsystem.window.scale_factor = scale_factor;
        self.subsystem.place_screens();
    }

    /// How large a UI unit is.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.subsystem.window.scaling = scaling;
        self.subsystem.place_screens();
    }

    /// How players share the game's area.
    pub fn set_split(&mut self, split: Split) {
        self.subsystem.window.split = split;
        self.subsystem.place_screens();
    }

    /// Keeps the UI to a part of the window, in device pixels, as inside an editor. A click outside it suspends input,
    /// and one inside resumes it. With `None`, or a part that is empty, it has the whole window.
    pub fn set_area(&mut self, area: impl Into<Option<Rect>>) {
        self.subsystem.window.area = area.into();
        self.subsystem.place_screens();
    }
}
