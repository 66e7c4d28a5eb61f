//! The measures of a list.
//!
//! A list is worked out as if it ran downwards. For one that runs sideways, X and Y swap on the way in and out.

use glam::{Vec2, Vec2Swizzles};

use super::rows::MOST_ROWS;
use crate::{
    style::{Computed, Scroll},
    tree::View,
};

/// The room for a section's title, in a list that runs sideways and in one that runs down.
const TITLE_SIZE: Vec2 = Vec2::new(140.0, 36.0);

/// How a list is told to lay its items out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shape {
    pub row_height: f32,
    pub tile_width: f32,
    pub section_size: f32,
    pub indent: f32,
    pub snaps: bool,
    pub centers: bool,
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            row_height: 0.0,
            tile_width: 0.0,
            section_size: 0.0,
            indent: 24.0,
            snaps: false,
            centers: false,
        }
    }
}

impl Shape {
    /// Whether it only comes to rest at whole lines.
    pub fn has_stops(self) -> bool {
        self.snaps || self.centers
    }
}

/// The way that a list scrolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Axis {
    #[default]
    Vertical,
    Horizontal,
}

impl Axis {
    pub fn of(style: &Computed) -> Self {
        if style.scroll == Scroll::Horizontal { Self::Horizontal } else { Self::Vertical }
    }

    /// Turns a vector so that Y runs along the list, or back again.
    pub fn turn(self, vector: Vec2) -> Vec2 {
        if self == Self::Horizontal { vector.yx() } else { vector }
    }
}

/// All that rows' places depend on, but for their lines.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Geometry {
    pub axis: Axis,
    pub shape: Shape,
    /// The height of every line, unless each is measured.
    pub line_height: Option<f32>,
    pub columns: usize,
    pub corner: Vec2,
    /// The width inside the padding, and that of one column.
    pub room: f32,
    pub width: f32,
    pub gap: Vec2,
}

impl Geometry {
    pub fn of(list: View, mut shape: Shape) -> Self {
        let (style, axis) = (list.style(), Axis::of(list.style()));
        if shape.section_size <= 0.0 {
            shape.section_size = axis.turn(TITLE_SIZE).y;
        }
        let gap = Vec2::new(style.gap, style.line_gap.unwrap_or(style.gap)).max(Vec2::ZERO);
        let room = axis.turn(list.size() - style.padding.sum()).x.max(0.0);
        let tile = axis.turn(Vec2::new(shape.tile_width, shape.row_height));
        let is_grid = shape.tile_width > 0.0 && tile.x > 0.0 && !shape.centers;
        let fitting = ((room + gap.x + 0.01) / (tile.x.max(1.0) + gap.x)) as usize;
        let columns = if is_grid { fitting.clamp(1, MOST_ROWS / 4) } else { 1 };
        Self {
            axis,
            shape,
            line_height: (tile.y > 0.0).then_some(tile.y.max(1.0)),
            columns,
            corner: axis.turn(style.padding.top_left()),
            room,
            width: (room + gap.x) / columns as f32 - gap.x,
            gap,
        }
    }
}
