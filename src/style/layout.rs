//! The values that layout properties take.

use glam::Vec2;

/// A width or height. A number converts into [`Length::Units`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// Left to the content and the parent.
    #[default]
    Auto,
    /// A length in UI units.
    Units(f32),
    /// A length in hundredths of the parent's inner size.
    Percent(f32),
}

/// A length in hundredths of the parent's inner size.
pub const fn percent(hundredths: f32) -> Length {
    Length::Percent(hundredths)
}

impl From<f32> for Length {
    fn from(units: f32) -> Self {
        Self::Units(units)
    }
}

/// How a widget arranges its children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// Top to bottom.
    #[default]
    Column,
    /// Left to right.
    Row,
    /// Children lie in the cells of its `columns` and `rows`.
    Grid,
    /// On top of each other, the last in front.
    Stack,
}

/// Where a child lies in the room that it is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// Fills it, unless it has a size of its own.
    #[default]
    Stretch,
    /// At the top or left.
    Start,
    /// In the middle.
    Center,
    /// At the bottom or right.
    End,
    /// In a row or a grid, with its first line of text on one line with those of the siblings that are aligned so. Elsewhere it
    /// is `Start`.
    Baseline,
}

/// Where the lines of a row or column that wraps, or the rows of a grid, lie if they leave room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AlignContent {
    /// They share the room.
    Stretch,
    /// Together at the top or left.
    Start,
    /// Together in the middle.
    Center,
    /// Together at the bottom or right.
    End,
    /// Spread out to both ends.
    SpaceBetween,
    /// Spread out, with half a space at each end.
    SpaceAround,
    /// Spread out, with a whole space at each end.
    SpaceEvenly,
}

/// The sides of a widget whose margins take the spare room. They are mirrored with the layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AutoMargin {
    /// No side.
    #[default]
    None,
    /// The left, which pushes it and the rest of its row to the right.
    Left,
    /// The top, which pushes it and the rest of its column down.
    Top,
    /// The right.
    Right,
    /// The bottom.
    Bottom,
    /// The left and the right, which centres it.
    Horizontal,
    /// The top and the bottom, which centres it.
    Vertical,
    /// All four.
    All,
}

/// Where children lie along a row or column that has room to spare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Justify {
    /// Together at the top or left.
    #[default]
    Start,
    /// Together in the middle.
    Center,
    /// Together at the bottom or right.
    End,
    /// Spread out to both ends.
    SpaceBetween,
    /// Spread out, with half a space at each end.
    SpaceAround,
    /// Spread out, with a whole space at each end.
    SpaceEvenly,
}

/// Whether a widget shows. Its descendants go with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Visibility {
    /// It shows.
    #[default]
    Visible,
    /// It keeps its room, but is not drawn and takes no input.
    Hidden,
    /// It is hidden and gives up its room.
    Collapsed,
}

/// The axes along which a widget's children may overflow it and be scrolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scroll {
    /// Neither.
    #[default]
    None,
    /// Up and down.
    Vertical,
    /// Left and right.
    Horizontal,
    /// Both.
    Both,
}

impl Scroll {
    pub(crate) fn axes(self) -> glam::BVec2 {
        glam::BVec2::new(
            matches!(self, Self::Horizontal | Self::Both),
            matches!(self, Self::Vertical | Self::Both),
        )
    }
}

/// Whether the pointer stops at a widget or goes through to what is behind, in the end the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum HitTest {
    /// It stops at controls, scrollers and boxes with a background.
    #[default]
    Auto,
    /// It stops here.
    Block,
    /// It goes through this widget, but may stop at its children.
    Pass,
    /// It goes through this widget and all its descendants.
    PassAll,
    /// It stops only where the widget's mask lets it show, or without a mask, where it or a descendant draws something that is
    /// at least half opaque. Shadows and outlines do not count.
    Shape,
}

/// Ties a widget to a point or an edge of its parent, and takes it out of the parent's flow.
///
/// Each field is a fraction from (0, 0) at the top left to (1, 1) at the bottom right. Along an axis where `min`
/// and `max` differ, the widget stretches between them. Its `margin` keeps it that far from the anchor, and its
/// `offset` moves it. The parent's padding does not count, and the parent does not grow to hold it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    /// Where in the parent it starts.
    pub min: Vec2,
    /// Where in the parent it ends.
    pub max: Vec2,
    /// The point of the widget that lies on the anchor.
    pub pivot: Vec2,
}

#[expect(missing_docs, reason = "the names say it all")]
impl Anchor {
    pub const TOP_LEFT: Self = Self::point(0.0, 0.0);
    pub const TOP: Self = Self::point(0.5, 0.0);
    pub const TOP_RIGHT: Self = Self::point(1.0, 0.0);
    pub const LEFT: Self = Self::point(0.0, 0.5);
    pub const CENTER: Self = Self::point(0.5, 0.5);
    pub const RIGHT: Self = Self::point(1.0, 0.5);
    pub const BOTTOM_LEFT: Self = Self::point(0.0, 1.0);
    pub const BOTTOM: Self = Self::point(0.5, 1.0);
    pub const BOTTOM_RIGHT: Self = Self::point(1.0, 1.0);
    /// Over the whole parent.
    pub const FILL: Self = Self::CENTER.stretch_x().stretch_y();

    /// Puts the same point of the widget and of its parent together.
    pub const fn point(x: f32, y: f32) -> Self {
        let point = Vec2::new(x, y);
        Self { min: point, max: point, pivot: point }
    }

    /// Stretches it over the parent's whole width: `Anchor::TOP.stretch_x()` is a bar along the top.
    #[must_use]
    pub const fn stretch_x(self) -> Self {
        Self { min: Vec2::new(0.0, self.min.y), max: Vec2::new(1.0, self.max.y), ..self }
    }

    /// Stretches it over the parent's whole height.
    #[must_use]
    pub const fn stretch_y(self) -> Self {
        Self { min: Vec2::new(self.min.x, 0.0), max: Vec2::new(self.max.x, 1.0), ..self }
    }
}

/// The columns or rows that a child of a grid takes, counted from 0. An index or a range converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridSpan {
    /// The first track, or `None` for the next free one.
    pub start: Option<u16>,
    /// How many tracks it takes.
    pub len: u16,
}

impl GridSpan {
    /// This many tracks, from the next free one.
    pub const fn next(len: u16) -> Self {
        Self { start: None, len }
    }
}

impl From<u16> for GridSpan {
    fn from(index: u16) -> Self {
        Self { start: Some(index), len: 1 }
    }
}

impl From<std::ops::Range<u16>> for GridSpan {
    fn from(range: std::ops::Range<u16>) -> Self {
        Self { start: Some(range.start), len: range.end.saturating_sub(range.start) }
    }
}

/// A factor for each axis. One number converts into the same on both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(pub Vec2);

impl From<f32> for Scale {
    fn from(factor: f32) -> Self {
        Self(Vec2::splat(factor))
    }
}

impl From<(f32, f32)> for Scale {
    fn from(factors: (f32, f32)) -> Self {
        Self(factors.into())
    }
}

impl From<Vec2> for Scale {
    fn from(factors: Vec2) -> Self {
        Self(factors)
    }
}

/// A slant in degrees along each axis, as CSS's `skew()` has it. One number converts into a slant along X, which leans to the
/// right when it is negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skew(pub Vec2);

impl From<f32> for Skew {
    fn from(along_x: f32) -> Self {
        Self(Vec2::new(along_x, 0.0))
    }
}

impl From<(f32, f32)> for Skew {
    fn from(angles: (f32, f32)) -> Self {
        Self(angles.into())
    }
}

impl From<Vec2> for Skew {
    fn from(angles: Vec2) -> Self {
        Self(angles)
    }
}
