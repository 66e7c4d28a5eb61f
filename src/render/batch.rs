//! One layer on the GPU.
//!
//! Its quads lie in tree order in one buffer, so they take few draws whatever overlaps what. Catching up with the layer visits
//! only the items that have come, gone or changed.

use super::{
    bake::{Baker, Outcome},
    buffer::GpuVec,
    draws::{Draw, Plan},
    groups::{Groups, bounds_of_members},
    labels::Labels,
    pictures::Pictures,
    pipeline::{BindGroups, Pipelines, begin_pass},
    quad::{GpuClip, GpuPlacement, Quad},
    quad_buffer::QuadBuffer,
    residency::Residency,
    slot::{Recipe, Slot, Texture},
    still_text::StillText,
    uploader::{RenderStats, Uploader},
};
use crate::{
    compose::{Item, ItemId},
    diagnostic::Code,
    render_frame::{Edited, SceneLayer},
    text::Faces,
};

/// What a batch borrows from the renderer while it catches up.
pub(super) struct Shared<'a, 'gpu> {
    pub uploader: &'a mut Uploader<'gpu>,
    pub pictures: &'a mut Pictures,
    pub still_text: &'a mut StillText,
    pub faces: &'a Faces,
    pub bind_groups: &'a BindGroups,
    /// Counts the renderer's uploads, from 2.
    pub upload_number: u64,
}

/// What a batch borrows from the renderer while it draws.
#[derive(Clone, Copy)]
pub(super) struct DrawResources<'a> {
    /// One for each shading.
    pub pipelines: &'a [Pipelines],
    pub residency: &'a Residency,
    pub bind_groups: &'a BindGroups,
}

pub(super) struct Batch {
    /// Whether it holds a layer, so that only that layer's changes are due.
    is_filled: bool,
    /// The uploads that it took to catch up last.
    pub uploads: u32,
    slots: Vec<Slot>,
    /// The items that are to be baked again even if they do not change.
    provisional: Vec<ItemId>,
    quads: QuadBuffer,
    /// How many slots have only a marker.
    markers: usize,
    /// One for each item.
    placements: GpuVec<GpuPlacement>,
    /// One for each item, up to the last that has a rounded clip.
    clips: GpuVec<GpuClip>,
    bind_group: Option<wgpu::BindGroup>,
    labels: Labels,
    groups: Groups,
    /// The groups that show a texture of the game's, and so are drawn again in every frame.
    live_groups: Vec<ItemId>,
    plan: Plan,
    /// What is drawn in the host's pass.
    draws: Vec<Draw>,
    /// Kept for its capacity.
    baked: Vec<Quad>,
}

/// Catching up.
impl Batch {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            is_filled: false,
            uploads: 0,
            slots: Vec::new(),
            provisional: Vec::new(),
            quads: QuadBuffer::new(device),
            markers: 0,
            placements: GpuVec::new(device, wgpu::BufferUsages::STORAGE),
            clips: GpuVec::new(device, wgpu::BufferUsages::STORAGE),
            bind_group: None,
            labels: Labels::default(),
            groups: Groups::default(),
            live_groups: Vec::new(),
            plan: Plan::default(),
            draws: Vec::new(),
            baked: Vec::new(),
        }
    }

    /// Brings the GPU up to date with the layer.
    #[inline]
    pub fn catch_up(&mut self, layer: &mut SceneLayer, shared: &mut Shared) {
        if !self.is_filled || layer.is_new || !layer.edited().is_empty() || !self.provisional.is_empty() {
            self.apply_edits(layer, shared);
        }
    }

    /// Whether it has work in the next frame even if its layer does not change.
    pub fn is_restless(&self) -> bool {
        !(self.provisional.is_empty() && self.live_groups.is_empty())
    }

    /// Fills the atlases with what a layer needs while it glides, while it changes, and at rest. Returns whether it has all.
    pub fn warm_up(&mut self, layer: &mut SceneLayer, shared: &mut Shared) -> bool {
        let at_rest: Vec<_> =
            layer.after(ItemId::ROOT).map(|id| (id, layer.item(id).placement.gliding)).collect();
        let waiting = shared.uploader.stats.waiting_pictures;
        for (gliding, changed_recently) in [(true, true), (false, true), (false, false)] {
            for &(id, glides_at_rest) in &at_rest {
                let item = layer.change(id);
                item.placement.gliding = gliding || glides_at_rest;
                item.changed_recently = changed_recently;
            }
            // Each round finds the same pictures waiting.
            shared.uploader.stats.waiting_pictures = waiting;
            self.catch_up(layer, shared);
        }
        shared.uploader.stats.waiting_pictures == waiting
    }

    /// Gives back the pictures of a batch whose layer has gone. One that holds only masks is returned instead, for another
    /// layer to reuse.
    pub fn into_spare(self, residency: &mut Residency) -> Option<Self> {
        if self.provisional.is_empty() && self.slots.iter().all(|slot| slot.bindings.is_empty()) {
            return Some(Self { is_filled: false, ..self });
        }
        self.release(residency);
        None
    }

    /// Gives back all its pictures.
    pub fn release(mut self, residency: &mut Residency) {
        for slot in &mut self.slots {
            residency.release(&mut slot.leases);
        }
    }

    fn apply_edits(&mut self, layer: &mut SceneLayer, shared: &mut Shared) {
        if self.slots.len() < layer.row_count() {
            self.slots.resize_with(layer.row_count(), Slot::default);
            self.quads.grow_to(layer.row_count());
            self.labels.grow_to(layer.row_count());
            self.placements.grow_to(layer.row_count());
        }
        if !std::mem::replace(&mut self.is_filled, true) || layer.is_new {
            self.start_again(layer, shared);
        }
        for id in self.provisional.drain(..) {
            self.slots[id.index()].recipe = None;
            if layer.edit_of(id) == Edited::No {
                // It has come to rest.
                self.slots[id.index()].lacked_mask_in = 0;
                layer.change(id);
            }
        }

        // First all that has gone, so that its room and its pictures are free for what has come.
        for &id in layer.edited() {
            match layer.edit_of(id) {
                Edited::Removed => self.remove(id, &mut shared.pictures.residency),
                Edited::Inserted => {
                    self.quads.unplace(id);
                    self.labels.forget(id);
                    self.slots[id.index()].lacked_mask_in = 0;
                }
                Edited::Changed | Edited::No => {}
            }
        }
        for &id in layer.edited() {
            if layer.edit_of(id) != Edited::Removed {
                self.update(id, layer.item(id), shared);
            }
        }
        self.quads.place_waiting(layer);
        for id in self.labels.take_covered(layer, &self.quads) {
            self.bake(id, layer.item(id), shared);
        }
        self.cover_groups(layer, shared);
        self.quads.place_waiting(layer);
        layer.forget_edits();

        if self.plan.catch_up(&mut self.quads, &self.slots, layer) {
            self.deal_out_draws(&shared.pictures.residency);
        }
        self.upload(shared);
    }

    /// Prepares for a layer of which it knows nothing. An item that finds its own quads under its id keeps them, as those of a
    /// pooled screen do.
    fn start_again(&mut self, layer: &mut SceneLayer, shared: &mut Shared) {
        layer.insert_all_again();
        for id in self.provisional.drain(..) {
            self.slots[id.index()].recipe = None;
        }
        for id in (1..self.slots.len()).map(ItemId::from_index) {
            if id.index() >= layer.row_count() || layer.edit_of(id) == Edited::No {
                self.remove(id, &mut shared.pictures.residency);
            }
        }
        self.groups = Groups::default();
    }

    fn remove(&mut self, id: ItemId, residency: &mut Residency) {
        let mut slot = std::mem::take(&mut self.slots[id.index()]);
        residency.release(&mut slot.leases);
        self.markers -= usize::from(slot.is_marker);
        self.quads.remove(id);
        self.labels.forget(id);
        if !self.groups.all.is_empty() {
            self.groups.all.remove(&id);
            self.groups.invalidate(slot.group);
        }
    }

    #[inline]
    fn update(&mut self, id: ItemId, item: &Item, shared: &mut Shared) {
        let (slot, placement) = (&mut self.slots[id.index()], &item.placement);
        let old_group = std::mem::replace(&mut slot.group, placement.group);
        let has_rounded_clip = placement.rounded_clip.is_some();
        if std::mem::replace(&mut slot.has_rounded_clip, has_rounded_clip) != has_rounded_clip
            || old_group != placement.group
        {
            self.quads.replan(id);
            self.groups.invalidate(old_group);
        }
        self.groups.invalidate(placement.group);
        if item.is_group {
            self.groups.keep(id, placement.group);
            self.placements.set(id.index(), self.groups.all[&id].placement(placement.opacity));
        } else {
            if slot.recipe.as_ref().is_none_or(|recipe| recipe.is_group) {
                self.groups.all.remove(&id);
            }
            self.placements.set(id.index(), placement.into());
        }
        if let Some(clip) = &item.clip {
            self.clips.grow_to(id.index() + 1);
            self.clips.set(id.index(), clip.as_ref().into());
        }
        self.labels.route(id, item, shared.still_text, shared.faces, &mut shared.pictures.rasterizer);
        if !self.slots[id.index()].is_baked_for(item, !self.labels.has(id)) {
            self.bake(id, item, shared);
        }
    }

    /// Makes an item's quads.
    fn bake(&mut self, id: ItemId, item: &Item, shared: &mut Shared) {
        let Shared { uploader, pictures, faces, upload_number, .. } = shared;
        let (slot, with_last_shape) = (&mut self.slots[id.index()], !self.labels.has(id));
        pictures.allowance.turn_to(&slot.leases, std::mem::take(&mut slot.is_waiting));
        pictures.residency.release(&mut slot.leases);
        slot.bindings.clear();
        self.baked.clear();

        let is_restless = item.changed_recently && slot.lacked_mask_in == *upload_number - 1;
        let (placement, quads) = (&item.placement, &mut self.baked);
        let mut baker = Baker {
            uploader,
            pictures,
            faces,
            id,
            placement,
            is_restless,
            quads,
            slot,
            outcome: Outcome::default(),
        };
        let shapes = item.drawing.shapes();
        for shape in &shapes[..shapes.len() - usize::from(!with_last_shape)] {
            baker.shape(shape);
        }
        if item.is_group {
            baker.bind(Some(Texture::Group(id)), None);
            baker.quads.push(self.groups.all[&id].quad(id));
        }
        let Outcome { scales, covers, lacked_mask, is_provisional } = baker.outcome;

        if !self.quads.has_room_for(id, self.baked.len()) {
            uploader.diagnostics.warn(
                Code::OverLimit,
                "a screen has more glyphs and shapes than a buffer of this device holds; some are not drawn",
            );
            self.baked.clear();
        }
        // A text that glyphon draws has no quads, but must know what lies over it.
        let is_marker = self.baked.is_empty() && !with_last_shape;
        if is_marker {
            self.baked.push(Quad::default());
        }
        self.markers = self.markers + usize::from(is_marker)
            - usize::from(std::mem::replace(&mut slot.is_marker, is_marker));
        self.quads.write(id, &self.baked);
        let (drawing, is_group) = (item.drawing.clone(), item.is_group);
        slot.recipe =
            Some(Recipe { drawing, is_group, snaps: placement.snaps(), with_last_shape, scales, covers });
        if lacked_mask {
            slot.lacked_mask_in = *upload_number;
        }
        if is_provisional {
            self.provisional.push(id);
        }
    }

    /// Gives each stale group a texture for the pixels of its members.
    fn cover_groups(&mut self, layer: &SceneLayer, shared: &mut Shared) {
        self.groups.complete_stale();
        for &id in &self.groups.stale {
            let group = self.groups.all.get_mut(&id).expect("a stale group is there");
            let masks = shared.pictures.residency.mask_texture();
            group.cover(bounds_of_members(id, layer), shared.uploader, shared.bind_groups, masks);
            self.placements.set(id.index(), group.placement(layer.item(id).placement.opacity));
            self.quads.write(id, &[group.quad(id)]);
        }
    }

    /// Gives each of the plan's draws to its group, or to the host's pass.
    fn deal_out_draws(&mut self, residency: &Residency) {
        self.draws.clear();
        self.live_groups.clear();
        for group in self.groups.all.values_mut() {
            group.draws.clear();
        }
        for draw in &self.plan.draws {
            let Some(id) = draw.group else {
                self.draws.push(draw.clone());
                continue;
            };
            self.groups.all.get_mut(&id).expect("a group outlives its members").draws.push(draw.clone());
            if matches!(draw.texture, Some(Texture::Pictures(texture)) if residency.texture(texture).is_live)
            {
                self.live_groups.push(id);
            }
        }
    }

    fn upload(&mut self, shared: &mut Shared) {
        self.quads.upload(shared.uploader);
        if self.placements.upload(shared.uploader) | self.clips.upload(shared.uploader)
            || self.bind_group.is_none()
        {
            self.bind_group = Some(shared.bind_groups.layer(
                shared.uploader.device,
                self.placements.buffer(),
                self.clips.buffer(),
            ));
        }
        self.labels.upload(shared.still_text, shared.uploader, shared.faces, &mut shared.pictures.rasterizer);
    }
}

/// Drawing.
impl Batch {
    /// Brings the groups' textures up to date, and adds to the counts all that it draws in this frame.
    pub fn draw_groups(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        resources: DrawResources,
        stats: &mut RenderStats,
    ) {
        if !self.live_groups.is_empty() {
            for &id in &self.live_groups {
                self.groups.invalidate(Some(id));
            }
            self.groups.complete_stale();
        }
        for group in self.groups.stale.iter().map(|id| &self.groups.all[id]).filter(|group| !group.is_empty())
        {
            let Some(surface) = &group.surface else { continue };
            let mut pass = begin_pass(encoder, &surface.view, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
            pass.set_bind_group(0, &surface.frame, &[]);
            self.run(&group.draws, &mut pass, resources, |pipelines| &pipelines.for_groups);
            stats.draws += group.draws.len() as u32;
        }
        for id in self.groups.stale.drain(..) {
            self.groups.all.entry(id).and_modify(|group| group.is_stale = false);
        }

        stats.draws += self.draws.len() as u32;
        stats.quads += (self.quads.count() - self.markers) as u32;
        for chunk in self.labels.chunks() {
            stats.draws += 1;
            stats.still_glyphs += chunk.glyphs;
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, resources: DrawResources, still_text: &StillText) {
        self.run(&self.draws, pass, resources, |pipelines| &pipelines.for_host);
        for chunk in self.labels.chunks() {
            chunk.draw(still_text, pass);
        }
    }

    fn run(
        &self,
        draws: &[Draw],
        pass: &mut wgpu::RenderPass,
        resources: DrawResources,
        for_pass: fn(&Pipelines) -> &wgpu::RenderPipeline,
    ) {
        pass.set_bind_group(1, &self.bind_group, &[]);
        pass.set_vertex_buffer(0, self.quads.buffer().slice(..));
        for draw in draws {
            let texture = draw.texture.and_then(|texture| match texture {
                Texture::Pictures(id) => Some(&resources.residency.texture(id).bind_group),
                Texture::Group(id) => Some(&self.groups.all[&id].surface.as_ref()?.texture),
            });
            pass.set_pipeline(for_pass(
                draw.material.as_deref().unwrap_or(&resources.pipelines[draw.shading as usize]),
            ));
            pass.set_bind_group(2, texture.unwrap_or(&resources.bind_groups.no_texture), &[]);
            pass.draw(0..4, draw.quads.clone());
        }
    }
}
