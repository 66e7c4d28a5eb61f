//! The geometry of directional navigation.

use std::cmp::Ordering;

use crate::geometry::{Direction, Rect};

/// A step along the direction counts this many times as much as one across it.
const GAP_WEIGHT: f32 = 13.0;
/// Boxes that touch may overlap by a rounding error.
const TOUCHING: f32 = 0.01;
/// The share of the shorter of two boxes by which they may overlap, as when focus has lifted or enlarged one of them.
const SLIGHT_OVERLAP: f32 = 0.2;

/// A box as it looks when moving in some direction: `near` is the edge that is met first.
#[derive(Clone, Copy)]
struct Oriented {
    near: f32,
    far: f32,
    left: f32,
    right: f32,
}

impl Oriented {
    fn new(Rect { min, max }: Rect, direction: Direction) -> Self {
        let (near, far, left, right) = match direction {
            Direction::Down => (min.y, max.y, min.x, max.x),
            Direction::Up => (-max.y, -min.y, min.x, max.x),
            Direction::Right => (min.x, max.x, min.y, max.y),
            Direction::Left => (-max.x, -min.x, min.y, max.y),
        };
        Self { near, far, left, right }
    }

    fn is_in_line_with(self, from: Self) -> bool {
        self.left < from.right - TOUCHING && self.right > from.left + TOUCHING
    }

    fn is_ahead_of(self, from: Self) -> bool {
        self.near >= from.far - TOUCHING
            || (self.is_in_line_with(from)
                && self.near > from.near + TOUCHING
                && self.far > from.far + TOUCHING)
    }

    /// Whether it would be wholly ahead but for a slight overlap along the direction.
    fn is_nearly_ahead_of(self, from: Self) -> bool {
        from.far - self.near < SLIGHT_OVERLAP * (self.far - self.near).min(from.far - from.near)
    }

    fn sideways_from(self, from: Self) -> f32 {
        ((self.left + self.right) - (from.left + from.right)).abs() * 0.5
    }

    /// Lower is better. What follows the score settles ties without regard to the candidates' order.
    fn rank(self, from: Self) -> [f32; 5] {
        let gap = (self.near - from.far).max(0.0);
        [
            GAP_WEIGHT * gap * gap + self.sideways_from(from).powi(2),
            self.near,
            self.left,
            self.far,
            self.right,
        ]
    }
}

fn compare<const N: usize>(a: [f32; N], b: [f32; N]) -> Ordering {
    a.iter().zip(&b).map(|(a, b)| a.total_cmp(b)).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

/// The index of the box that a direction leads to from `from`, if any. The order of the boxes does not matter.
///
/// A box is *in line* if it shares some of `from`'s extent across the direction. It is *ahead* if it starts at or
/// past `from`'s far edge, or is in line with both its edges further on. Among those ahead, the lowest
/// 13 × gap² + sideways offset² wins. A box is never chosen if one in line lies wholly before it. Boxes in line come first,
/// except that going up or down, a box that lies wholly
/// before the best of them competes too: a short row is not skipped. If no box is ahead, one that overlaps `from` along the
/// direction by less than a fifth will do.
///
/// ```
/// # use proscenium::{best_in_direction, Direction, Rect};
/// let boxes = [Rect::new(0.0, 40.0, 80.0, 30.0), Rect::new(100.0, 0.0, 80.0, 30.0)];
/// assert_eq!(best_in_direction(Rect::new(0.0, 0.0, 80.0, 30.0), Direction::Right, &boxes), Some(1));
/// ```
pub fn best_in_direction(from: Rect, direction: Direction, boxes: &[Rect]) -> Option<usize> {
    let from = Oriented::new(from, direction);
    let in_line = ahead(from, direction, boxes).filter(|(_, it)| it.is_in_line_with(from));
    let first_end = in_line.map(|(_, it)| it.far).fold(f32::INFINITY, f32::min);
    let is_behind_another = |it: Oriented| it.near >= first_end - TOUCHING && it.far > first_end + TOUCHING;
    let best = |competes: &dyn Fn(Oriented) -> bool| {
        let competing =
            ahead(from, direction, boxes).filter(|(_, it)| competes(*it) && !is_behind_another(*it));
        competing.min_by(|(_, a), (_, b)| compare(a.rank(from), b.rank(from)))
    };
    let winner = match best(&|it| it.is_in_line_with(from)) {
        None => best(&|_| true),
        Some((_, in_line)) if direction.is_vertical() => {
            best(&|it| it.is_in_line_with(from) || it.far <= in_line.near + TOUCHING)
        }
        in_line => in_line,
    };
    let nearly_ahead = || {
        let all = boxes.iter().map(|&rect| Oriented::new(rect, direction)).enumerate();
        all.filter(|(_, other)| other.is_nearly_ahead_of(from))
            .min_by(|(_, a), (_, b)| compare(a.rank(from), b.rank(from)))
    };
    winner.or_else(nearly_ahead).map(|(index, _)| index)
}

/// Whether a box is in line with `from`, and wholly past it.
pub(super) fn is_straight_ahead(from: Rect, direction: Direction, other: Rect) -> bool {
    let (from, other) = (Oriented::new(from, direction), Oriented::new(other, direction));
    other.is_in_line_with(from) && other.near >= from.far - TOUCHING
}

/// As [`best_in_direction`], for cells: sideways only within the row, and otherwise to the nearest cell of the very next row.
pub(super) fn next_in_grid(from: Rect, direction: Direction, boxes: &[Rect]) -> Option<usize> {
    let from = Oriented::new(from, direction);
    let cells =
        ahead(from, direction, boxes).filter(|(_, it)| direction.is_vertical() || it.is_in_line_with(from));
    let next_line_ends = cells.clone().map(|(_, it)| it.far).min_by(f32::total_cmp)?;
    let next_line = cells.filter(|(_, it)| it.near < next_line_ends - TOUCHING || it.far <= next_line_ends);
    let rank = |it: Oriented| [it.sideways_from(from), it.near, it.left];
    next_line.min_by(|(_, a), (_, b)| compare(rank(*a), rank(*b))).map(|(index, _)| index)
}

/// Where a box would be if it had left `boxes` at one edge and were about to come in at the other.
pub(super) fn wrapped(from: Rect, direction: Direction, boxes: &[Rect]) -> Rect {
    let start = boxes.iter().map(|&it| Oriented::new(it, direction).near).fold(f32::INFINITY, f32::min);
    from.translate(direction.vector() * (start - Oriented::new(from, direction).far))
}

fn ahead(
    from: Oriented,
    direction: Direction,
    boxes: &[Rect],
) -> impl Iterator<Item = (usize, Oriented)> + Clone {
    let oriented = boxes.iter().map(move |&it| Oriented::new(it, direction));
    oriented.enumerate().filter(move |(_, it)| it.is_ahead_of(from))
}
