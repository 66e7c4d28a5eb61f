//! Decides which of a layer's texts go to glyphon.
//!
//! glyphon draws after all the layer's quads, so it only gets text that no later item covers.

use super::{
    overlap::OverlapIndex,
    quad_buffer::QuadBuffer,
    raster::Rasterizer,
    still_text::{Chunk, LABELS_IN_A_CHUNK, Label, StillText},
    uploader::Uploader,
};
use crate::{
    compose::{Item, ItemId},
    geometry::Rect,
    render_frame::SceneLayer,
    text::Faces,
};

/// Each change to a label has its whole chunk prepared again. One that has changed more often, as a score does, stays with the quads.
const MOST_CHANGES: u8 = 1;

#[derive(Default)]
pub(super) struct Labels {
    chunks: Vec<Chunk>,
    /// For each item, the chunk that draws its last shape, if glyphon does.
    chunk_of: Vec<Option<u32>>,
    /// For each item, how often it has changed while glyphon drew it.
    changes: Vec<u8>,
    count: usize,
    /// Whether the layer is drawn into a texture, which glyphon cannot do: it is on a surface, or a later layer filters its backdrop.
    pub is_in_texture: bool,
    /// No chunk before this one has room.
    first_with_room: usize,
    bounds: OverlapIndex,
    /// The labels that are new or have changed since [`take_covered`](Self::take_covered), with their pixels.
    unchecked: Vec<(ItemId, Rect)>,
    /// Kept for its capacity.
    grown: Vec<ItemId>,
}

impl Labels {
    /// Makes sure that it knows of this many items.
    pub fn grow_to(&mut self, items: usize) {
        if self.chunk_of.len() < items {
            self.chunk_of.resize(items, None);
            self.changes.resize(items, 0);
            self.bounds.grow_to(items);
        }
    }

    /// Whether glyphon draws an item's last shape.
    #[inline]
    pub fn has(&self, id: ItemId) -> bool {
        self.chunk_of[id.index()].is_some()
    }

    /// Forgets an item whose id has been given up, or has gone to another item.
    #[inline]
    pub fn forget(&mut self, id: ItemId) {
        self.bounds.forget(id);
        self.changes[id.index()] = 0;
        self.remove(id);
    }

    /// Gives a new or changed item's text to glyphon if that can draw it, and otherwise takes it away.
    #[inline]
    pub fn route(
        &mut self,
        id: ItemId,
        item: &Item,
        still_text: &mut StillText,
        faces: &Faces,
        rasterizer: &mut Rasterizer,
    ) {
        self.bounds.invalidate(id);
        self.changes[id.index()] += u8::from(self.has(id));
        let is_allowed = self.changes[id.index()] <= MOST_CHANGES && !self.is_in_texture;
        let label = if is_allowed { Label::of(item) } else { None };
        let Some((label, bounds)) = label.filter(|(label, _)| still_text.admit(label, faces, rasterizer))
        else {
            return self.remove(id);
        };
        let chunk = match self.chunk_of[id.index()] {
            Some(chunk) => chunk as usize,
            None => {
                self.count += 1;
                self.chunk_with_room()
            }
        };
        self.chunks[chunk].set(id, label);
        self.chunk_of[id.index()] = Some(chunk as u32);
        self.unchecked.push((id, bounds));
    }

    /// Takes from glyphon the labels that a later item covers, and returns their items. All items must have their quads' room.
    pub fn take_covered(&mut self, layer: &SceneLayer, quads: &QuadBuffer) -> Vec<ItemId> {
        let mut covered = Vec::new();
        if self.count == 0 {
            return covered;
        }
        self.grown.clear();
        self.bounds.refresh(layer, &mut self.grown);
        for &(label, bounds) in &self.unchecked {
            let mut is_covered = false;
            self.bounds.overlapping(bounds, |other| {
                is_covered |= other != label && quads.start_of(other) >= quads.start_of(label)
            });
            if is_covered {
                covered.push(label);
            }
        }
        if self.count > self.unchecked.len() {
            for &item in &self.grown {
                let bounds = self.bounds.get(item);
                self.bounds.overlapping(bounds, |other| {
                    if self.has(other)
                        && quads.start_of(other) < quads.start_of(item)
                        && Label::bounds_of(layer.item(other)).overlaps(bounds)
                    {
                        covered.push(other);
                    }
                });
            }
        }
        self.unchecked.clear();
        for &id in &covered {
            self.remove(id);
        }
        covered
    }

    pub fn upload(
        &mut self,
        still_text: &mut StillText,
        uploader: &mut Uploader,
        faces: &Faces,
        rasterizer: &mut Rasterizer,
    ) {
        for chunk in &mut self.chunks {
            chunk.prepare(still_text, uploader, faces, rasterizer);
        }
        still_text.forget_promises();
    }

    /// The chunks that have something to draw.
    pub fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.chunks.iter().filter(|chunk| chunk.glyphs > 0)
    }

    #[inline]
    fn remove(&mut self, id: ItemId) {
        if let Some(chunk) = self.chunk_of[id.index()].take() {
            self.chunks[chunk as usize].remove(id);
            self.first_with_room = self.first_with_room.min(chunk as usize);
            self.count -= 1;
        }
    }

    fn chunk_with_room(&mut self) -> usize {
        while self.chunks.get(self.first_with_room).is_some_and(|chunk| chunk.len() == LABELS_IN_A_CHUNK) {
            self.first_with_room += 1;
        }
        if self.first_with_room == self.chunks.len() {
            self.chunks.push(Chunk::default());
        }
        self.first_with_room
    }
}
