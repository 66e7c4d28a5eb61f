//! How the window is divided among players, and how UI units map to its pixels.

use glam::{UVec2, Vec2};

use super::{Sharing, Subsystem};
use crate::{
    geometry::{Edges, Rect},
    input::PlayerId,
    style::Changes,
};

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
    fn share(self, index: usize, count: usize) -> Rect {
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

pub(crate) struct Window {
    /// The last size that was not empty, so that minimising loses no layout, focus or scrolling.
    pub size: UVec2,
    pub scale_factor: f32,
    pub scaling: Scaling,
    pub split: Split,
    /// What players have asked for, on top of the scaling.
    pub zoom: f32,
    /// In device pixels.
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
    pub fn area(&self) -> Rect {
        let all = Rect::from_size(self.size.as_vec2());
        self.area
            .map(|area| area.tamed().snapped())
            .filter(|area| area.overlaps(all) && !area.is_empty())
            .unwrap_or(all)
    }

    /// Device pixels to a UI unit, in a viewport of this size.
    fn scale(&self, viewport: Vec2, zoom: f32) -> f32 {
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

impl Subsystem {
    pub fn resize(&mut self, size: UVec2) {
        if size.min_element() > 0 {
            self.window.size = size.min(UVec2::splat(LONGEST_SIDE));
            self.place_screens();
        }
    }

    /// A player's part of the window, in whole device pixels.
    pub fn viewport(&self, player: PlayerId) -> Rect {
        let area = self.window.area();
        let Some(index) = self.players.iter().position(|it| it.id == player) else { return area };
        let share = self.players[index]
            .viewport
            .unwrap_or_else(|| self.window.split.share(index, self.players.len()));
        Rect { min: area.min + share.min * area.size(), max: area.min + share.max * area.size() }.snapped()
    }

    /// Device pixels to a UI unit, on a player's own screens.
    pub fn scale(&self, player: PlayerId) -> f32 {
        self.window.scale(self.viewport(player).size(), self.state(player).map_or(1.0, |state| state.scale))
    }

    /// A player's viewport in the UI units of their own screens.
    pub fn own_viewport(&self, player: PlayerId) -> Rect {
        Rect::from_size(self.viewport(player).size() / self.scale(player))
    }

    pub fn place_screens(&mut self) {
        let safe_area = Rect::from_size(self.window.size.as_vec2()).inset(self.window.safe_insets);
        if std::mem::replace(&mut self.tree.resources.safe_area, safe_area) != safe_area {
            self.tree.invalidate_all(Changes::ARRANGE);
        }
        (0..self.screens.len()).for_each(|index| self.place_screen(index));
        for plane in &self.planes {
            self.tree.set_viewport(plane.root, self.viewport(plane.key.player), self.scale(plane.key.player));
        }
    }

    /// Gives a screen its viewport and scale.
    pub(super) fn place_screen(&mut self, index: usize) {
        let screen = &self.screens[index];
        let (viewport, scale) = self.viewport_for(screen.player, screen.config.sharing);
        self.tree.set_viewport(screen.root, viewport, scale);
    }

    /// With its scale.
    pub(super) fn viewport_for(&self, player: PlayerId, sharing: Sharing) -> (Rect, f32) {
        let area = self.window.area();
        match sharing {
            Sharing::Private => (self.viewport(player), self.scale(player)),
            Sharing::Driver | Sharing::Everyone => (area, self.window.scale(area.size(), 1.0)),
        }
    }
}
