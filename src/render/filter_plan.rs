//! Works out the passes that a filter and a mask take. No GPU is involved.
//!
//! A blur is done on a copy that is small enough for a few samples to span it, and is left that small. So a wider blur takes
//! one more pass for each fourfold radius, over ever fewer pixels.

use std::sync::Arc;

use glam::{BVec2, Mat4, UVec2, Vec2};

use super::{layer_texture::Grid, recolor};
use crate::{
    color::Color,
    geometry::Rect,
    paint::{Filter, FilterFunction, Material},
};

/// The widest blur that one pass does, as a standard deviation in texels.
const WIDEST_SIGMA: f32 = 4.0;
/// A narrower one changes no pixel.
const NARROWEST_SIGMA: f32 = 0.25;
/// Textures come in steps of this many texels, so that a filter that is animated mostly finds its own again.
const SIZE_STEP: f32 = 16.0;

/// A texture that a pass reads.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Input {
    /// What is filtered.
    Content,
    Mask,
    /// The output of the pass with this index.
    Pass(usize),
}

#[derive(Clone, PartialEq)]
pub(super) enum Operation {
    /// Copies the source. Its samples lie this many of the output's texels from their middle.
    Resample {
        spread: Vec2,
    },
    /// Its sigma is in the output's texels.
    Blur {
        axis: Vec2,
        sigma: f32,
    },
    Recolor(Mat4),
    /// Puts the shape of the second input behind the source, this many pixels away.
    Shadow {
        offset: Vec2,
        color: Color,
    },
    /// Multiplies the source by the alpha of the second input.
    Mask,
    /// The material spans these pixels.
    Material {
        material: Arc<Material>,
        area: Rect,
    },
}

#[derive(Clone, PartialEq)]
pub(super) struct Pass {
    pub operation: Operation,
    pub source: Input,
    pub second: Option<Input>,
    pub output: Grid,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct FilterPlan {
    pub passes: Vec<Pass>,
    /// Whether pictures are mirrored beyond their edges, as a backdrop is. Otherwise they are transparent there.
    pub is_mirrored: bool,
}

/// The picture that the next pass starts from.
#[derive(Clone, Copy)]
struct Picture {
    input: Input,
    /// The pixels that are not transparent.
    ink: Rect,
    /// About how many pixels one of its texels spans.
    texel: Vec2,
}

/// Builds a [`FilterPlan`].
pub(super) struct Planner {
    plan: FilterPlan,
    latest: Picture,
    /// No picture reaches past these pixels.
    limit: Rect,
    longest_side: u32,
}

impl Planner {
    /// For a layer's content, which a filter may spread as far as `limit`.
    pub fn for_layer(ink: Rect, limit: Rect, longest_side: u32) -> Self {
        let latest = Picture { input: Input::Content, ink, texel: Vec2::ONE };
        Self { plan: FilterPlan::default(), latest, limit, longest_side }
    }

    /// For a part of a backdrop. Every picture spans just those pixels.
    pub fn for_backdrop(region: Rect, longest_side: u32) -> Self {
        let mut planner = Self::for_layer(region, region, longest_side);
        planner.plan.is_mirrored = true;
        planner
    }

    /// `scale` is the pixels to a unit, and `area` the widget's box.
    pub fn filter(&mut self, filter: &Filter, scale: Vec2, area: Rect) {
        for function in filter.functions() {
            let before = self.latest;
            match function {
                &FilterFunction::Blur(sigma) => self.blur(sigma * scale),
                &FilterFunction::Recolor(kind, amount) => self.add(
                    Operation::Recolor(recolor::matrix(kind, amount)),
                    None,
                    before.ink,
                    before.texel,
                ),
                &FilterFunction::DropShadow { offset, sigma, color } => {
                    self.blur(sigma * scale);
                    let (shadow, offset) = (std::mem::replace(&mut self.latest, before), offset * scale);
                    let operation = Operation::Shadow { offset, color: color.unwrap_or(Color::BLACK) };
                    self.add(
                        operation,
                        Some(shadow.input),
                        before.ink.union(shadow.ink.translate(offset)),
                        Vec2::ONE,
                    );
                }
                FilterFunction::Material(material) => {
                    let operation = Operation::Material { material: material.clone(), area };
                    self.add(operation, None, before.ink.union(area), Vec2::ONE);
                }
            }
        }
    }

    /// Cuts the picture to a mask that touches these pixels.
    pub fn mask(&mut self, ink: Rect) {
        self.add(Operation::Mask, Some(Input::Mask), self.latest.ink.intersection(ink), Vec2::ONE);
    }

    /// The pixels that the result touches.
    pub fn ink(&self) -> Rect {
        self.latest.ink
    }

    pub fn finish(mut self) -> FilterPlan {
        if self.plan.is_mirrored && self.plan.passes.is_empty() {
            self.resample(self.latest.ink, Vec2::ONE);
        }
        self.plan
    }

    fn blur(&mut self, sigma: Vec2) {
        if (sigma / self.latest.texel).max_element() < NARROWEST_SIGMA {
            return;
        }
        let ink = Rect { min: self.latest.ink.min - 3.0 * sigma, max: self.latest.ink.max + 3.0 * sigma };
        let mut variance = sigma * sigma;
        let reduction = |sigma: f32| (sigma / WIDEST_SIGMA).log2().ceil().clamp(0.0, 2.0).exp2();
        while (sigma / self.latest.texel).max_element() > WIDEST_SIGMA {
            self.resample(self.latest.ink, (sigma / self.latest.texel).map(reduction));
        }
        // A backdrop is mirrored at the edges of its own region, and not at those of the texture that holds it.
        if self.plan.is_mirrored && self.latest.input == Input::Content {
            self.resample(ink, Vec2::ONE);
        }
        // Reducing a picture and enlarging it again has blurred it too.
        let texel = self.latest.texel;
        variance -= (texel * texel - 1.0) / 4.0;
        for axis in [Vec2::X, Vec2::Y] {
            let in_texels = variance.max(Vec2::ZERO).map(f32::sqrt)
                / self.grid(ink.intersection(self.limit), texel).texel();
            let sigma = in_texels.dot(axis).clamp(0.01, 1.5 * WIDEST_SIGMA);
            self.add(Operation::Blur { axis, sigma }, None, ink, texel);
        }
    }

    /// Reduces the picture by 1, 2 or 4 along each axis.
    fn resample(&mut self, ink: Rect, reduction: Vec2) {
        let is_reduced: BVec2 = reduction.cmpgt(Vec2::ONE);
        let spread = Vec2::select(is_reduced, Vec2::splat(0.25), Vec2::ZERO);
        self.add(Operation::Resample { spread }, None, ink, self.latest.texel * reduction);
    }

    fn add(&mut self, operation: Operation, second: Option<Input>, ink: Rect, texel: Vec2) {
        let ink = ink.intersection(self.limit);
        self.plan.passes.push(Pass {
            operation,
            source: self.latest.input,
            second,
            output: self.grid(ink, texel),
        });
        self.latest = Picture { input: Input::Pass(self.plan.passes.len() - 1), ink, texel };
    }

    fn grid(&self, ink: Rect, texel: Vec2) -> Grid {
        let within_limits = |size: Vec2| size.as_uvec2().clamp(UVec2::ONE, UVec2::splat(self.longest_side));
        if self.plan.is_mirrored {
            return Grid { rect: self.limit, size: within_limits((self.limit.size() / texel).ceil()) };
        }
        let ink = if ink.is_empty() { Rect::at(self.limit.min, Vec2::ONE) } else { ink };
        let corner = (ink.min / texel).floor() * texel;
        let size = within_limits(((ink.max - corner) / texel / SIZE_STEP).ceil() * SIZE_STEP);
        Grid { rect: Rect::at(corner, size.as_vec2() * texel), size }
    }
}
