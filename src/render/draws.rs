//! The draw calls of a layer, and how stretches of quads are joined into them.

use std::{ops::Range, sync::Arc};

use super::{
    pipeline::Pipelines,
    shading::{Needs, Shading},
};

/// A run of quads that share the colour atlas and our own shader, one quad that does not, or one group's texture.
pub(super) enum Draw {
    Quads(Range<u32>, Shading),
    Solo(u32, Solo),
    Group(usize),
}

/// What a quad needs that it cannot share with its neighbours.
#[derive(Clone, Default)]
pub(super) struct Solo {
    pub texture: Option<Arc<wgpu::BindGroup>>,
    pub pipelines: Option<Pipelines>,
    /// The texture is the game's, and may differ in any frame.
    pub is_live: bool,
}

/// Draws in the making, each with about how many pixels it shades.
#[derive(Default)]
pub(super) struct Plan(Vec<(Draw, f32)>);

impl Plan {
    pub fn add(&mut self, draw: Draw, pixels: f32) {
        match (self.0.last_mut(), draw) {
            (_, Draw::Quads(quads, _)) if quads.is_empty() => {}
            (Some((Draw::Quads(last, known), sum)), Draw::Quads(quads, shading)) if *known == shading => {
                last.end = quads.end;
                *sum += pixels;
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
