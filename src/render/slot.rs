//! What a batch knows about each item of its layer.

use std::{ops::Range, sync::Arc};

use glam::Mat2;

use super::{
    pipeline::Pipelines,
    residency::{Leases, TextureId},
};
use crate::{
    compose::{Item, ItemId, Placement},
    geometry::Rect,
    paint::Drawing,
};

#[derive(Default)]
pub(super) struct Slot {
    /// What its quads were made from, unless they must be made again.
    pub recipe: Option<Recipe>,
    pub leases: Leases,
    /// What some of its quads need bound, in their order.
    pub bindings: Vec<Binding>,
    pub group: Option<ItemId>,
    pub is_mask: bool,
    pub has_rounded_clip: bool,
    /// Whether its one quad is an empty one, which only marks its place in the order.
    pub is_marker: bool,
    /// Whether one of its images has been left for a later frame.
    pub is_waiting: bool,
    /// The last upload in which it needed a path's mask that was not in the atlas, or 0.
    pub lacked_mask_in: u64,
}

/// What some quads need beside the mask atlas and our own shader.
pub(super) struct Binding {
    /// Counted from the item's first.
    pub quads: Range<u32>,
    pub texture: Option<Texture>,
    pub material: Option<Arc<Pipelines>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Texture {
    Pictures(TextureId),
    /// The texture of the group that this item stands for.
    Group(ItemId),
    /// What lies behind this item, filtered.
    Backdrop(ItemId),
}

/// All that an item's quads depend on. How opaque it is, and mostly where it is, are not among them.
pub(super) struct Recipe {
    pub drawing: Drawing,

    pub snaps: bool,
    pub with_last_shape: bool,
    pub scales: Scales,
    /// The part of the item's own space that has quads, where a long text has them only near the view.
    pub covers: Option<Rect>,
    /// The only placement for which they are right, where they show a backdrop.
    pub only_at: Option<Box<Placement>>,
}

/// The transforms under which some quads are right.
#[derive(Clone, Copy)]
pub(super) enum Scales {
    /// They point at pictures that were made for this one.
    Only(Mat2),
    /// Any whose longer axis is at least this long.
    AtLeast(f32),
}

impl Slot {
    #[inline]
    pub fn is_baked_for(&self, item: &Item, with_last_shape: bool) -> bool {
        let Some(recipe) = &self.recipe else { return false };
        let placement = &item.placement;
        let matrix = placement.transform.matrix2;
        recipe.drawing.is(&item.drawing)
            && recipe.only_at.as_deref().is_none_or(|known| known == placement)
            && recipe.snaps == placement.snaps()
            && recipe.with_last_shape == with_last_shape
            && recipe.covers.is_none_or(|covers| covers.encloses(placement.unclipped_part()))
            && match recipe.scales {
                Scales::Only(known) => known == matrix,
                Scales::AtLeast(least) => {
                    matrix.x_axis.length_squared().max(matrix.y_axis.length_squared()) >= least * least
                }
            }
    }

    /// What a quad needs bound, by its index among the item's.
    #[inline]
    pub fn binding_of(&self, quad: u32) -> Option<&Binding> {
        let index = self.bindings.partition_point(|binding| binding.quads.end <= quad);
        self.bindings.get(index).filter(|binding| binding.quads.start <= quad)
    }
}
