//! Gives each stretch of quads the cheapest variant of the shader that can draw it.

use std::ops::Range;

use super::{
    groups::Draw,
    quad::{Kind, Quad},
};

/// From the cheapest. `quad.wgsl` has the same numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shading {
    /// On the pixel grid, with one colour or two along a line.
    #[default]
    Boxes,
    /// Also masks of one colour on that grid.
    Letters,
    /// `Letters`, and shadows on that grid.
    Shadows,
    /// `Letters`, and masks that are filtered.
    GlidingLetters,
    Everything,
}

impl Shading {
    pub const ALL: [Self; 5] =
        [Self::Boxes, Self::Letters, Self::Shadows, Self::GlidingLetters, Self::Everything];

    /// The cheapest that draws what both do.
    fn with(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            (Self::Shadows, Self::GlidingLetters) => Self::Everything,
            (_, dearer) => dearer,
        }
    }

    /// How many pixels must be spared this shading to be worth a draw of their own.
    fn worth_a_draw(self) -> f32 {
        if self == Self::Letters { 512.0 * 512.0 } else { 256.0 * 256.0 }
    }

    fn of(quad: &Quad, snaps: bool) -> Self {
        let kind = Kind::from_bits_retain(quad.kind);
        if kind == Kind::MASK | Kind::PIXEL_EXACT {
            Self::Letters
        } else if kind == Kind::MASK {
            Self::GlidingLetters
        } else if kind - (Kind::RING_SIDE | Kind::INNER) == Kind::SHADOW && snaps {
            Self::Shadows
        } else if [Kind::BOX, Kind::OUTLINE, Kind::TWO_STOPS].contains(&(kind - Kind::RING_SIDE))
            && snaps
            && quad.wedge[1] == 0
        {
            Self::Boxes
        } else {
            Self::Everything
        }
    }
}

/// What one item's quads need.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Needs {
    /// How many of the first are dear, as a shadow under a box is.
    pub dear: u32,
    pub first: Shading,
    pub rest: Shading,
}

impl Needs {
    pub const EVERYTHING: Self = Self { dear: 0, first: Shading::Everything, rest: Shading::Everything };

    pub fn of(quads: &[Quad], snaps: bool) -> Self {
        (1..).zip(quads).fold(Self::default(), |needs, (count, quad)| match Shading::of(quad, snaps) {
            dear @ (Shading::Shadows | Shading::Everything) => {
                Self { dear: count, first: dear.with(needs.first).with(needs.rest), rest: Shading::Boxes }
            }
            other => Self { rest: needs.rest.with(other), ..needs },
        })
    }
}

/// Draws in the making, each with about how many pixels it shades.
#[derive(Default)]
pub(super) struct Plan(Vec<(Draw, f32)>);

impl Plan {
    pub fn add(&mut self, draw: Draw, pixels: f32) {
        match (self.0.last_mut(), draw) {
            (_, Draw::Quads(quads, _)) if quads.is_empty() => {}
            (Some((Draw::Quads(last, known), sum)), Draw::Quads(quads, shading)) if *known == shading => {
                (last.end, *sum) = (quads.end, *sum + pixels);
            }
            (_, draw) => self.0.push((draw, pixels)),
        }
    }

    /// Adds some of the quads of an item whose first is `first`.
    pub fn add_part(&mut self, quads: Range<u32>, first: u32, needs: Needs, pixels: f32) {
        let split = (first + needs.dear).clamp(quads.start, quads.end);
        self.add(Draw::Quads(quads.start..split, needs.first), pixels);
        self.add(Draw::Quads(split..quads.end, needs.rest), pixels);
    }

    /// Small stretches join a dearer neighbour, and the cheapest of those first.
    pub fn finish(mut self) -> Vec<Draw> {
        for level in &Shading::ALL[1..] {
            let is_level = |it: Option<&(Draw, f32)>| matches!(it, Some((Draw::Quads(_, shading), _)) if shading == level);
            let mut earlier = std::mem::take(&mut self.0).into_iter().peekable();
            while let Some((mut draw, pixels)) = earlier.next() {
                if let Draw::Quads(_, shading) = &mut draw
                    && pixels < level.worth_a_draw()
                    && (is_level(self.0.last()) || is_level(earlier.peek()))
                {
                    *shading = level.with(*shading);
                }
                self.add(draw, pixels);
            }
        }
        self.0.into_iter().map(|it| it.0).collect()
    }
}
