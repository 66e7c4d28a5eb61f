//! How UI units map to the window's pixels.

use glam::{UVec2, Vec2};

use super::Subsystem;
use crate::geometry::Rect;

const SCALES: std::ops::RangeInclusive<f32> = 1.0 / 64.0..=64.0;
/// No GPU draws to anything larger.
const LONGEST_SIDE: u32 = 32_768;

/// How large a UI unit is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Scaling {
    /// One of the system's logical pixels, as in a desktop program. A larger window has more room.
    #[default]
    System,
    /// As large as lets this reference resolution fit. A window of another shape has spare room along one axis.
    Fit(Vec2),
    /// The viewport is always this many units high.
    Height(f32),
    /// The viewport is always this many units wide.
    Width(f32),
    /// This many device pixels.
    Fixed(f32),
}

pub(crate) struct Window {
    /// The last size that was not empty, so that minimising loses no layout, focus or scrolling.
    pub size: UVec2,
    pub scale_factor: f32,
    pub scaling: Scaling,
}

impl Default for Window {
    fn default() -> Self {
        Self { size: UVec2::new(1280, 720), scale_factor: 1.0, scaling: Scaling::System }
    }
}

impl Window {
    /// Device pixels to a UI unit, in a viewport of this size.
    fn scale(&self, viewport: Vec2) -> f32 {
        let scale = match self.scaling {
            Scaling::System => self.scale_factor,
            Scaling::Fit(reference) => (viewport / reference).min_element(),
            Scaling::Height(height) => viewport.y / height,
            Scaling::Width(width) => viewport.x / width,
            Scaling::Fixed(scale) => scale,
        };
        if scale.is_finite() && scale > 0.0 { scale.clamp(*SCALES.start(), *SCALES.end()) } else { 1.0 }
    }
}

impl Subsystem {
    pub fn resize(&mut self, size: UVec2) {
        if size.min_element() > 0 {
            self.window.size = size.min(UVec2::splat(LONGEST_SIDE));
            self.place_screens();
        }
    }

    /// Gives each screen its player's viewport and scale.
    pub fn place_screens(&mut self) {
        let viewport = Rect::from_size(self.window.size.as_vec2());
        for screen in &self.screens {
            self.tree.set_viewport(screen.sheet, viewport, self.window.scale(viewport.size()));
        }
    }
}
