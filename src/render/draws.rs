//! The draw calls of a layer, and how its quads are joined into them.

use std::{ops::Range, sync::Arc};

use super::{
    pipeline::Pipelines,
    quad::Quad,
    quad_buffer::{BLOCK, QuadBuffer},
    shading::Shading,
    slot::{Slot, Texture},
};
use crate::{compose::ItemId, render_frame::SceneLayer};

/// Some quads that one call draws.
#[derive(Clone)]
pub(super) struct Draw {
    pub quads: Range<u32>,
    pub shading: Shading,
    /// `None` if any will do.
    pub texture: Option<Texture>,
    pub material: Option<Arc<Pipelines>>,
    /// The group into whose texture it goes.
    pub group: Option<ItemId>,
    /// Whether it goes into that group's mask instead.
    pub is_mask: bool,
    /// About how many pixels it shades.
    pixels: f32,
}

impl Draw {
    /// Whether one call could draw both.
    #[inline]
    fn can_join(&self, next: &Self) -> bool {
        let is_made_first =
            |draw: &Self| matches!(draw.texture, Some(Texture::Group(_) | Texture::Backdrop(_)));
        self.group == next.group
            && self.is_mask == next.is_mask
            && !(is_made_first(self) || is_made_first(next))
            && self.material.as_ref().map(Arc::as_ptr) == next.material.as_ref().map(Arc::as_ptr)
            && self.texture.zip(next.texture).is_none_or(|(own, other)| own == other)
    }

    /// Whether one call is cheaper than two, though it shades the pixels of one or both in a dearer way.
    #[inline]
    fn is_worth_joining(&self, next: &Self) -> bool {
        let shading = self.shading.with(next.shading);
        self.can_join(next)
            && [self, next].iter().all(|part| part.shading == shading || part.pixels < shading.worth_a_draw())
    }

    #[inline]
    fn join(&mut self, next: Self) {
        self.quads.end = next.quads.end;
        self.shading = self.shading.with(next.shading);
        self.texture = self.texture.or(next.texture);
        self.pixels += next.pixels;
    }
}

/// Adds quads to a list of draws. A stretch with one shading is only joined to those before it once it is complete.
#[inline]
fn push(draws: &mut Vec<Draw>, draw: Draw) {
    match draws.last_mut() {
        Some(last) if last.shading == draw.shading && last.can_join(&draw) => last.join(draw),
        _ => {
            complete_last(draws);
            draws.push(draw);
        }
    }
}

#[inline]
fn complete_last(draws: &mut Vec<Draw>) {
    while let [.., earlier, last] = draws.as_slice()
        && earlier.is_worth_joining(last)
    {
        let last = draws.pop().expect("there are two");
        draws.last_mut().expect("there were two").join(last);
    }
}

/// The draws of each block of a layer's quads, so that a change plans only its own block again.
#[derive(Default)]
pub(super) struct Plan {
    blocks: Vec<Vec<Draw>>,
    /// The draws of all blocks, joined.
    pub draws: Vec<Draw>,
}

impl Plan {
    /// Returns whether any quads had changed.
    pub fn catch_up(&mut self, buffer: &mut QuadBuffer, slots: &[Slot], layer: &SceneLayer) -> bool {
        if buffer.changed_blocks.is_empty() {
            return false;
        }
        buffer.changed_blocks.sort_unstable();
        buffer.changed_blocks.dedup();
        self.blocks.resize_with(buffer.as_slice().len().div_ceil(BLOCK), Vec::new);
        for &block in &buffer.changed_blocks {
            plan_block(&mut self.blocks[block], block, buffer, slots, layer);
        }
        buffer.changed_blocks.clear();

        self.draws.clear();
        for draw in self.blocks.iter().flatten() {
            push(&mut self.draws, draw.clone());
        }
        complete_last(&mut self.draws);
        true
    }
}

fn plan_block(draws: &mut Vec<Draw>, block: usize, buffer: &QuadBuffer, slots: &[Slot], layer: &SceneLayer) {
    draws.clear();
    let all = buffer.as_slice();
    let mut next = (block * BLOCK) as u32;
    for quads in all[block * BLOCK..all.len().min((block + 1) * BLOCK)]
        .chunk_by(|one, other| one.placement == other.placement)
    {
        if quads[0].placement == Quad::NO_ITEM {
            next += quads.len() as u32;
            continue;
        }
        let id = ItemId::from_index(quads[0].placement as usize);
        let (slot, placement, first) = (&slots[id.index()], &layer.item(id).placement, buffer.start_of(id));
        let (snaps, pixels_per_square) = (placement.snaps(), placement.transform.matrix2.determinant().abs());
        // The letters of a label are all drawn alike.
        let is_alike = |one: &Quad, other: &Quad| {
            one.kind == other.kind && one.wedge[1] == other.wedge[1] && slot.bindings.is_empty()
        };
        for stretch in quads.chunk_by(is_alike) {
            let binding = slot.binding_of(next - first);
            let draw = Draw {
                quads: next..next + stretch.len() as u32,
                shading: Shading::of(&stretch[0], snaps, slot.has_rounded_clip),
                texture: binding.and_then(|binding| binding.texture),
                material: binding.and_then(|binding| binding.material.clone()),
                group: slot.group,
                is_mask: slot.is_mask,
                pixels: stretch.iter().map(|quad| quad.pixels(pixels_per_square)).sum(),
            };
            next = draw.quads.end;
            push(draws, draw);
        }
    }
    complete_last(draws);
}
