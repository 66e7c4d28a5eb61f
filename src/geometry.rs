//! Plain geometric values. Y points down, and the origin is at the top left.

use glam::{Affine2, Vec2};

/// The largest length or coordinate. Larger ones are clamped to it.
pub const MAX_LENGTH: f32 = 1.0e6;

/// Turns NaN into 0 and clamps the rest, so that one bad number cannot spread through a layout.
pub(crate) fn sanitize(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-MAX_LENGTH, MAX_LENGTH) }
}

/// Rounds to a whole pixel as `snap` in `quad.wgsl` does. The bias keeps the common exact halves off the tie,
/// where float error would part two touching boxes.
pub(crate) fn snap(point: Vec2) -> Vec2 {
    (point + 0.5 + 1.0 / 256.0).floor()
}

/// Whether a transform only moves and scales, so that what it places can snap to pixels.
#[inline]
pub(crate) fn is_upright(transform: &Affine2) -> bool {
    let (x, y) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
    x.y == 0.0 && y.x == 0.0 && x.x > 0.0 && y.y > 0.0
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// Contains nothing, and changes nothing in a [`union`](Self::union).
    pub(crate) const NOTHING: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// The rectangle with this top left corner and size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }

    /// The rectangle with this top left corner and size.
    pub fn at(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    /// The rectangle of this size at the origin.
    pub const fn from_size(size: Vec2) -> Self {
        Self { min: Vec2::ZERO, max: size }
    }

    /// Width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The extent along X.
    pub fn width(self) -> f32 {
        self.max.x - self.min.x
    }

    /// The extent along Y.
    pub fn height(self) -> f32 {
        self.max.y - self.min.y
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether it has no area.
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether a point is inside. The top and left edges count; the bottom and right ones do not.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether `other` lies wholly inside.
    pub fn encloses(self, other: Self) -> bool {
        other.min.cmpge(self.min).all() && other.max.cmple(self.max).all()
    }

    /// Whether the two share some area. Touching is not sharing.
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The part inside both, which may be [empty](Self::is_empty).
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The smallest rectangle around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Moved by `offset`.
    #[must_use]
    pub fn translate(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Grown on every side.
    #[must_use]
    pub fn inflate(self, amount: f32) -> Self {
        Self { min: self.min - amount, max: self.max + amount }
    }

    /// Shrunk by `edges`, down to no size at the least.
    #[must_use]
    pub fn inset(self, edges: Edges) -> Self {
        let min = self.min + edges.top_left();
        Self { min, max: (self.max - edges.bottom_right()).max(min) }
    }

    /// The smallest upright rectangle around this one after `transform`.
    #[must_use]
    #[inline]
    pub fn transform(self, transform: &Affine2) -> Self {
        if self.min.cmpgt(self.max).any() {
            return Self::NOTHING;
        }
        let corner = transform.transform_point2(self.min);
        let (x, y) = (transform.matrix2.x_axis * self.width(), transform.matrix2.y_axis * self.height());
        Self {
            min: corner + x.min(Vec2::ZERO) + y.min(Vec2::ZERO),
            max: corner + x.max(Vec2::ZERO) + y.max(Vec2::ZERO),
        }
    }

    pub(crate) fn snapped(self) -> Self {
        Self { min: snap(self.min), max: snap(self.max) }
    }

    /// The same box as far from the right end of a width as it was from the left.
    pub fn mirrored(self, width: f32) -> Self {
        Self { min: self.min.with_x(width - self.max.x), max: self.max.with_x(width - self.min.x) }
    }

    pub(crate) fn sanitized(self) -> Self {
        Self { min: self.min.map(sanitize), max: self.max.map(sanitize) }
    }
}

/// A length for each side of a box.
///
/// It converts from one number for all sides, `(horizontal, vertical)`, or `[left, top, right, bottom]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Edges {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Edges {
    /// Nothing on any side.
    pub const ZERO: Self = Self::all(0.0);

    /// Edges with one length on every side.
    pub const fn all(length: f32) -> Self {
        Self { left: length, top: length, right: length, bottom: length }
    }

    /// Left plus right, and top plus bottom.
    pub fn sum(self) -> Vec2 {
        self.top_left() + self.bottom_right()
    }

    /// With left and right swapped.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self { left: self.right, right: self.left, ..self }
    }

    /// The left and top lengths, as the offset from a box's corner to that of its content.
    pub fn top_left(self) -> Vec2 {
        Vec2::new(self.left, self.top)
    }

    /// The right and bottom lengths.
    pub fn bottom_right(self) -> Vec2 {
        Vec2::new(self.right, self.bottom)
    }

    /// The lengths as `[left, top, right, bottom]`.
    pub fn to_array(self) -> [f32; 4] {
        [self.left, self.top, self.right, self.bottom]
    }
}

impl From<f32> for Edges {
    fn from(length: f32) -> Self {
        Self::all(length)
    }
}

impl From<(f32, f32)> for Edges {
    fn from((horizontal, vertical): (f32, f32)) -> Self {
        [horizontal, vertical, horizontal, vertical].into()
    }
}

impl From<[f32; 4]> for Edges {
    fn from([left, top, right, bottom]: [f32; 4]) -> Self {
        Self { left, top, right, bottom }
    }
}

/// A radius for each corner of a box. A radius is drawn as at most half the box's shorter side.
///
/// It converts from one number for all corners, or four, clockwise from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Corners {
    pub top_left: f32,
    pub top_right: f32,
    pub bottom_right: f32,
    pub bottom_left: f32,
}

impl Corners {
    /// Square corners.
    pub const ZERO: Self = Self::all(0.0);
    /// As round as the box allows: a pill, or a circle.
    pub const ROUND: Self = Self::all(MAX_LENGTH);

    /// Corners that all have one radius.
    pub const fn all(radius: f32) -> Self {
        Self { top_left: radius, top_right: radius, bottom_right: radius, bottom_left: radius }
    }

    pub(crate) fn to_array(self) -> [f32; 4] {
        [self.top_left, self.top_right, self.bottom_right, self.bottom_left]
    }

    /// The radii as they are drawn on a box of this size.
    pub(crate) fn fitted(self, size: Vec2) -> Self {
        let most = (size.min_element() * 0.5).max(0.0);
        self.to_array().map(|radius| sanitize(radius).clamp(0.0, most)).into()
    }

    /// Whether a point is inside a box of this size at the origin, with these corners cut.
    pub(crate) fn contains(self, size: Vec2, point: Vec2) -> bool {
        let radii = self.fitted(size);
        let from_center = point - size * 0.5;
        let radius = match (from_center.x < 0.0, from_center.y < 0.0) {
            (true, true) => radii.top_left,
            (false, true) => radii.top_right,
            (false, false) => radii.bottom_right,
            (true, false) => radii.bottom_left,
        };
        let past_arc_center = (from_center.abs() - size * 0.5 + radius).max(Vec2::ZERO);
        Rect::from_size(size).contains(point) && past_arc_center.length() <= radius
    }
}

impl From<f32> for Corners {
    fn from(radius: f32) -> Self {
        Self::all(radius)
    }
}

impl From<[f32; 4]> for Corners {
    fn from([top_left, top_right, bottom_right, bottom_left]: [f32; 4]) -> Self {
        Self { top_left, top_right, bottom_right, bottom_left }
    }
}

/// One of the four directions on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// With left and right swapped.
    #[must_use]
    pub fn mirrored(self) -> Self {
        if self.is_vertical() { self } else { self.opposite() }
    }

    /// All four directions.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The direction that undoes this one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// Whether it is up or down.
    pub const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The unit vector that points this way.
    pub const fn vector(self) -> Vec2 {
        match self {
            Self::Up => Vec2::NEG_Y,
            Self::Down => Vec2::Y,
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
        }
    }
}

impl From<Edges> for [f32; 4] {
    fn from(edges: Edges) -> Self {
        edges.to_array()
    }
}
