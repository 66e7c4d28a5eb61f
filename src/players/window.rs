//! How the window is divided among players, and how UI units map to its pixels.

use glam::{UVec2, Vec2};

use crate::geometry::{Edges, Rect};

const SCALES: std::ops::RangeInclusive<f32> = 1.0 / 64.0..=64.0;
/// No GPU draws to anything larger.
const LONGEST_SIDE: u32 = 32_768;

/// How large a UI unit is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Scaling {
    /// A unit is one of the system's logical pixels, as in a desktop program. A larger window has more room.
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

/// How the game's area is divided among players who have no viewport of their own. Three or more get a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// Two players are side by side.
    #[default]
    Columns,
    /// One is above the other.
    Rows,
    /// Everyone has all of it, as in a game with one camera.
    Off,
}

impl Split {
    /// One of `count` players' shares of a unit square.
    pub(super) fn share(self, index: usize, count: usize) -> Rect {
        let long = (count as f32).sqrt().ceil() as usize;
        let (columns, rows) = match self {
            Self::Columns => (long, count.div_ceil(long)),
            Self::Rows => (count.div_ceil(long), long),
            Self::Off => return Rect::from_size(Vec2::ONE),
        };
        let (corner, cells) = (
            Vec2::new((index % columns) as f32, (index / columns) as f32),
            Vec2::new(columns as f32, rows as f32),
        );
        Rect { min: corner / cells, max: (corner + 1.0) / cells }
    }
}

/// The surface that the UI is drawn to.
pub(crate) struct Window {
    /// The last size that was not empty, so that minimising loses no layout, focus or scrolling.
    pub size: UVec2,
    pub scale_factor: f32,
    pub scaling: Scaling,
    pub split: Split,
    /// What players have asked for, on top of the scaling.
    pub zoom: f32,
    /// What the display may cut off at each edge, in device pixels.
    pub safe_insets: Edges,
    /// The game's part of it, in device pixels, if not all.
    pub area: Option<Rect>,
}

impl Default for Window {
    fn default() -> Self {
        Self {
            size: UVec2::new(1280, 720),
            scale_factor: 1.0,
            scaling: Scaling::System,
            split: Split::Columns,
            zoom: 1.0,
            safe_insets: Edges::ZERO,
            area: None,
        }
    }
}

impl Window {
    /// Takes a new size, unless it is empty.
    pub fn resize(&mut self, size: UVec2) {
        if size.min_element() > 0 {
            self.size = size.min(UVec2::splat(LONGEST_SIDE));
        }
    }

    /// The part that no notch or overscan hides, in device pixels.
    pub fn safe_area(&self) -> Rect {
        Rect::from_size(self.size.as_vec2()).inset(self.safe_insets)
    }

    /// Device pixels to a UI unit, on a screen that covers every viewport.
    pub fn shared_scale(&self) -> f32 {
        self.scale(self.area().size(), 1.0)
    }

    /// The game's part, in device pixels.
    pub fn area(&self) -> Rect {
        let all = Rect::from_size(self.size.as_vec2());
        self.area
            .map(|area| area.sanitized().snapped())
            .filter(|area| area.overlaps(all) && !area.is_empty())
            .unwrap_or(all)
    }

    /// Device pixels to a UI unit, in a viewport of this size.
    pub(super) fn scale(&self, viewport: Vec2, zoom: f32) -> f32 {
        let scale = zoom
            * self.zoom
            * match self.scaling {
                Scaling::System => self.scale_factor,
                Scaling::Fit(reference) => (viewport / reference).min_element(),
                Scaling::Height(height) => viewport.y / height,
                Scaling::Width(width) => viewport.x / width,
                Scaling::Fixed(scale) => scale,
            };
        if scale.is_finite() && scale > 0.0 { scale.clamp(*SCALES.start(), *SCALES.end()) } else { 1.0 }
    }
}
