//! What a batch knows about each item of its layer.

use std::ops::Range;

use glam::Mat2;
use rustc_hash::FxHashMap;

use super::{draws::Solo, shading::Needs};
use crate::{compose::Item, paint::Drawing};

#[derive(Default)]
pub(super) struct Slot {
    /// Its place among the quads. What it does not need is filled with empty ones.
    pub room: Range<usize>,
    /// How many it needs.
    pub used: usize,
    pub baked_from: Option<Recipe>,
    pub needs: Needs,
    pub has_rounded_clip: bool,
    /// The chunk that draws its last shape, if glyphon does.
    pub chunk: Option<usize>,
    /// Its quads, counted from its first, that need a draw of their own.
    pub solos: Vec<(u32, Solo)>,
}

/// All that an item's quads depend on. Where it is and how opaque are not among them.
pub(super) struct Recipe {
    drawing: Drawing,
    matrix: Mat2,
    gliding: bool,
    with_last_shape: bool,
}

impl Recipe {
    pub fn of(item: &Item, with_last_shape: bool) -> Self {
        let (matrix, gliding) = (item.placement.transform.matrix2, item.placement.gliding);
        Self { drawing: item.drawing.clone(), matrix, gliding, with_last_shape }
    }
}

impl Slot {
    #[inline]
    pub fn is_baked_for(&self, item: &Item, with_last_shape: bool) -> bool {
        let (matrix, gliding) = (item.placement.transform.matrix2, item.placement.gliding);
        self.baked_from.as_ref().is_some_and(|old| {
            old.drawing.is(&item.drawing)
                && (old.matrix, old.gliding, old.with_last_shape) == (matrix, gliding, with_last_shape)
        })
    }
}

/// The slots from before a layer was built again, by the address of their shapes. Most of its items are the same.
#[derive(Default)]
pub(super) struct EarlierSlots(FxHashMap<usize, Slot>);

impl EarlierSlots {
    pub fn keep(&mut self, slots: impl Iterator<Item = Slot>) {
        self.0.extend(slots.filter_map(|slot| Some((address(&slot.baked_from.as_ref()?.drawing), slot))));
    }

    pub fn take(&mut self, item: &Item, with_last_shape: bool) -> Option<Slot> {
        self.0.remove(&address(&item.drawing)).filter(|slot| slot.is_baked_for(item, with_last_shape))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

fn address(drawing: &Drawing) -> usize {
    drawing.shapes().as_ptr() as usize
}
