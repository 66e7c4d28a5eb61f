//! Gives each stretch of quads the cheapest variant of the shader that can draw it.

use super::quad::{Kind, Quad};

/// The variants of the shader, from the cheapest. `quad.wgsl` has the same numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shading {
    /// On the pixel grid, with one colour or two along a line.
    #[default]
    Boxes,
    /// `Boxes`, and masks of one colour on the pixel grid.
    Letters,
    /// `Letters`, and shadows on that grid.
    Shadows,
    /// `Letters`, masks that are filtered, and paths of one colour.
    GlidingLetters,
    /// Any quad but a layer's.
    Everything,
    /// The quads of layers, and no others.
    Layers,
}

impl Shading {
    pub const ALL: [Self; 6] =
        [Self::Boxes, Self::Letters, Self::Shadows, Self::GlidingLetters, Self::Everything, Self::Layers];

    /// The cheapest that draws what both do.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            (Self::Shadows, Self::GlidingLetters) => Self::Everything,
            (_, dearer) => dearer,
        }
    }

    /// How many pixels must be spared this shading to be worth a draw of their own.
    pub fn worth_a_draw(self) -> f32 {
        if self == Self::Letters { 512.0 * 512.0 } else { 256.0 * 256.0 }
    }

    #[inline]
    pub fn of(quad: &Quad, snaps: bool, has_rounded_clip: bool) -> Self {
        let kind = Kind::from_bits_retain(quad.kind);
        if kind.contains(Kind::LAYER) {
            Self::Layers
        } else if has_rounded_clip {
            Self::Everything
        } else if kind == Kind::MASK | Kind::PIXEL_EXACT {
            Self::Letters
        } else if [Kind::MASK, Kind::TRIANGLE, Kind::FRINGE].contains(&kind) {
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
