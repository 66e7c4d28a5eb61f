//! Brings the renderer's batches up to date with its layers, within the room that the atlases have.

use super::Renderer;
use crate::{
    diagnostic::Code,
    render::{
        allowance::Allowance,
        batch::{Batch, Shared},
        pictures::{LARGEST_GLYPH, Pictures},
        residency::Residency,
        still_text::StillText,
        uploader::Uploader,
    },
};

/// Glyphs of up to this size are never blurred to make room.
const LARGEST_ORDINARY_GLYPH: f32 = 64.0;

impl Renderer {
    /// Brings every batch up to date, and makes room in the atlases if that needs it.
    pub(super) fn fit_into_atlases(&mut self, uploader: &mut Uploader) {
        let feedback = &self.scene.feedback;
        let is_another_ui =
            self.cached_for.replace(feedback.clone()).is_some_and(|old| !old.is_of_same_ui(feedback));
        if is_another_ui {
            self.surfaces.textures.keep_only(&[]);
        }
        if std::mem::take(&mut self.has_new_budget) || is_another_ui {
            self.bake_again(uploader);
            let own_budget = self.pictures.residency.own_budget;
            self.pictures = Pictures::new(uploader.device, &self.bind_groups, self.budget);
            self.pictures.residency.own_budget = own_budget;
        } else if self.has_room_to_win() {
            self.bake_again(uploader);
            self.pictures.largest_glyph = LARGEST_GLYPH;
        }
        self.pictures.allowance = Allowance::new(self.upload_limit);
        self.catch_up(uploader);
        if self.pictures.has_overflowed || self.still_text.overflowed {
            self.squeeze_in(uploader);
        }
        self.pictures.trim();
    }

    /// Whether baking everything again would make softened glyphs sharp, or after a resize free glyphon of the old sizes.
    fn has_room_to_win(&self) -> bool {
        let is_resized = self.frame.as_ref().is_some_and(|(known, _)| *known != self.window().size);
        (is_resized && self.still_text.is_full())
            || self
                .texels_when_softened
                .is_some_and(|then| self.pictures.residency.masks_in_use() < then / 4 * 3)
    }

    /// For when the masks on screen have found no room. They are packed afresh, and then with ever softer large glyphs.
    fn squeeze_in(&mut self, uploader: &mut Uploader) {
        loop {
            self.bake_again(uploader);
            self.catch_up(uploader);
            if !self.pictures.has_overflowed || self.pictures.largest_glyph <= LARGEST_ORDINARY_GLYPH {
                break;
            }
            self.pictures.largest_glyph *= 0.5;
        }
        if self.pictures.largest_glyph < LARGEST_GLYPH {
            self.texels_when_softened = Some(self.pictures.residency.masks_in_use());
            let outcome = if self.pictures.has_overflowed {
                "some are not drawn"
            } else {
                "large glyphs are drawn softer"
            };
            uploader.diagnostics.warn(
                Code::OverLimit,
                format!("more glyphs and paths are on screen than the atlas holds; {outcome}"),
            );
        }
        self.pictures.has_overflowed = false;
        self.still_text.overflowed = false;
    }

    /// Drops every batch, every mask and glyphon's atlas. Images stay.
    fn bake_again(&mut self, uploader: &Uploader) {
        let residency = &mut self.pictures.residency;
        for batch in self.batches.drain().map(|(_, batch)| batch).chain(self.spare.take()) {
            batch.release(residency);
        }
        residency.evict_masks();
        self.below.clear();
        self.surfaces.textures.invalidate();
        self.pictures.has_overflowed = false;
        self.texels_when_softened = None;
        self.still_text = StillText::new(uploader, &self.glyphon_cache, self.target, self.budget);
        self.frame = None;
    }

    fn catch_up(&mut self, uploader: &mut Uploader) {
        let size = self.window().size;
        if self.frame.as_ref().is_none_or(|(known, _)| *known != size) {
            let (viewport, group) =
                self.bind_groups.frame(uploader.device, self.pictures.residency.mask_texture());
            let values = [size.x as f32, size.y as f32, 0.0, 0.0, self.white_nits];
            uploader.write_buffer(&viewport, 0, bytemuck::bytes_of(&values));
            self.still_text.resize(uploader.queue, size);
            self.frame = Some((size, group));
        }

        let scene = &mut self.scene;
        self.order.clear();
        self.order.extend(&scene.outputs.window.layers);
        // What a spare batch holds would count as on screen, and keep softened glyphs from being made sharp.
        let keeps_spare = self.texels_when_softened.is_none();
        let retire = |batch: Batch, spare: &mut Option<Batch>, residency: &mut Residency| {
            let unwanted = if keeps_spare {
                batch.into_spare(residency).and_then(|batch| spare.replace(batch))
            } else {
                Some(batch)
            };
            if let Some(batch) = unwanted {
                batch.release(residency);
            }
        };
        while let Some(gone) = self.batches.keys().find(|&layer| !scene.layers.contains_key(layer)) {
            let batch = self.batches.remove(gone).expect("it was just found");
            retire(batch, &mut self.spare, &mut self.pictures.residency);
        }
        let mut shared = Shared {
            uploader,
            pictures: &mut self.pictures,
            still_text: &mut self.still_text,
            filters: &mut self.filters,
            faces: &scene.faces,
            bind_groups: &self.bind_groups,
            upload_number: self.upload_number,
            is_on_surface: false,
        };
        let on_surfaces = scene.outputs.surface_layers().map(|layer| (layer, true));
        for (layer, is_on_surface) in on_surfaces.chain(self.order.iter().map(|&layer| (layer, false))) {
            shared.is_on_surface = is_on_surface;
            if !self.batches.contains_key(layer) {
                self.batches
                    .insert(layer, self.spare.take().unwrap_or_else(|| Batch::new(shared.uploader.device)));
            }
            let before = shared.uploader.stats.uploads;
            self.batches[layer].catch_up(&mut scene.layers[layer], &mut shared);
            self.batches[layer].uploads = shared.uploader.stats.uploads - before;
        }
        shared.is_on_surface = false;
        let last_with_backdrops =
            self.order.iter().rposition(|&layer| self.batches[layer].has_backdrops()).unwrap_or(0);
        for (index, &layer) in self.order.iter().enumerate() {
            self.batches[layer].set_under_backdrop(
                index < last_with_backdrops,
                &mut scene.layers[layer],
                &mut shared,
            );
        }
        // These come last, since what shows now has the first claim on the frame's uploads.
        scene.warm_ups.retain_mut(|layer| {
            let mut batch = Batch::new(shared.uploader.device);
            let is_warm = batch.warm_up(layer, &mut shared);
            retire(batch, &mut self.spare, &mut shared.pictures.residency);
            !is_warm
        });
    }
}
