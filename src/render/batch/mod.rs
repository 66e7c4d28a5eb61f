//! One layer on the GPU.
//!
//! Its quads lie in tree order in one buffer, so they take few draws whatever overlaps what. Catching up with the layer visits
//! only the items that have come, gone or changed.

mod drawing;

pub(super) use drawing::{DrawResources, Painter};

use super::{
    backdrops::Backdrops,
    bake::{Baker, Outcome},
    buffer::{GpuVec, Table},
    draws::{Draw, Plan},
    filter_passes::FilterPasses,
    groups::Groups,
    labels::Labels,
    pictures::Pictures,
    pipeline::{BindGroups, Blending},
    quad::{GpuClip, GpuPlacement, Quad},
    quad_buffer::QuadBuffer,
    residency::Residency,
    slot::{Binding, Recipe, Slot, Texture},
    still_text::StillText,
    uploader::Uploader,
};
use crate::{
    compose::{Item, ItemId, ItemKind},
    diagnostic::Code,
    paint::BlendMode,
    render_frame::{Edited, SceneLayer},
    text::Faces,
};

/// What a batch borrows from the renderer while it catches up.
pub(super) struct Shared<'a, 'gpu> {
    pub uploader: &'a mut Uploader<'gpu>,
    pub pictures: &'a mut Pictures,
    pub still_text: &'a mut StillText,
    pub filters: &'a mut FilterPasses,
    pub faces: &'a Faces,
    pub bind_groups: &'a BindGroups,
    /// Counts the renderer's uploads, from 2.
    pub upload_number: u64,
    /// Whether the layer is drawn into the texture of a surface, and not in the host's pass.
    pub is_on_surface: bool,
}

pub(super) struct Batch {
    /// Whether it holds a layer, so that only that layer's changes are due.
    is_filled: bool,
    /// Whether it has caught up with a change since a surface last asked.
    has_changed: bool,
    /// Whether it shows a texture of the game's outside any group.
    shows_game_texture: bool,
    /// The uploads that it took to catch up last.
    pub uploads: u32,
    slots: Vec<Slot>,
    /// The items that are to be baked again even if they do not change.
    provisional: Vec<ItemId>,
    quads: QuadBuffer,
    /// How many slots have only a marker.
    markers: usize,
    /// One for each item.
    placements: GpuVec<GpuPlacement, Table>,
    /// One for each item, up to the last that has a rounded clip.
    clips: GpuVec<GpuClip, Table>,
    bind_group: Option<wgpu::BindGroup>,
    labels: Labels,
    groups: Groups,
    backdrops: Backdrops,
    /// The groups that have held a backdrop in the last frame.
    groups_with_backdrops: Vec<ItemId>,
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
            has_changed: false,
            shows_game_texture: false,
            uploads: 0,
            slots: Vec::new(),
            provisional: Vec::new(),
            quads: QuadBuffer::new(device),
            markers: 0,
            placements: GpuVec::new(device),
            clips: GpuVec::new(device),
            bind_group: None,
            labels: Labels::default(),
            groups: Groups::default(),
            backdrops: Backdrops::default(),
            groups_with_backdrops: Vec::new(),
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
            self.has_changed = true;
        }
    }

    /// Whether it may draw another picture than at the last call.
    pub fn take_has_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_changed) || self.shows_game_texture || !self.live_groups.is_empty()
    }

    /// Whether it has work in the next frame even if its layer does not change.
    pub fn is_restless(&self) -> bool {
        !(self.provisional.is_empty() && self.live_groups.is_empty())
    }

    pub fn has_backdrops(&self) -> bool {
        !self.backdrops.all.is_empty()
    }

    /// Says whether a later layer filters its backdrop. If so, glyphon's labels become quads.
    pub fn set_under_backdrop(&mut self, is_under: bool, layer: &mut SceneLayer, shared: &mut Shared) {
        if !std::mem::replace(&mut self.labels.is_in_texture, is_under) && is_under {
            for id in layer.after(ItemId::ROOT).filter(|&id| self.labels.has(id)).collect::<Vec<_>>() {
                layer.change(id);
            }
            self.catch_up(layer, shared);
        }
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
        let plans = self.groups.all.values().map(|group| &group.plan);
        for plan in plans.chain(self.backdrops.all.values().map(|backdrop| &backdrop.plan)) {
            shared.filters.warm_up(plan, shared.uploader);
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
        self.labels.is_in_texture = shared.is_on_surface;
    }

    fn remove(&mut self, id: ItemId, residency: &mut Residency) {
        let mut slot = std::mem::take(&mut self.slots[id.index()]);
        residency.release(&mut slot.leases);
        self.markers -= usize::from(slot.is_marker);
        self.quads.remove(id);
        self.labels.forget(id);
        self.backdrops.set(id, None);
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
        let is_mask = matches!(item.kind, ItemKind::Mask);
        let was_mask = std::mem::replace(&mut slot.is_mask, is_mask);
        if std::mem::replace(&mut slot.has_rounded_clip, has_rounded_clip) != has_rounded_clip
            || old_group != placement.group
            || was_mask != is_mask
        {
            self.quads.replan(id);
            self.groups.invalidate(old_group);
        }
        self.groups.invalidate(placement.group);
        if matches!(item.kind, ItemKind::Group(_)) {
            return self.update_group(id, item, shared);
        }
        if slot.recipe.is_none() && !self.groups.all.is_empty() {
            self.groups.all.remove(&id);
        }
        self.placements.set(id.index(), placement.into());
        if let Some(clip) = &item.clip {
            self.clips.grow_to(id.index() + 1);
            self.clips.set(id.index(), clip.as_ref().into());
        }
        self.labels.route(id, item, shared.still_text, shared.faces, &mut shared.pictures.rasterizer);
        if !self.slots[id.index()].is_baked_for(item, !self.labels.has(id)) {
            self.bake(id, item, shared);
        }
    }

    fn update_group(&mut self, id: ItemId, item: &Item, shared: &mut Shared) {
        // Its id may have been that of an item with shapes.
        let slot = &mut self.slots[id.index()];
        shared.pictures.residency.release(&mut slot.leases);
        slot.recipe = None;
        self.markers -= usize::from(std::mem::take(&mut slot.is_marker));
        self.backdrops.set(id, None);
        self.labels.route(id, item, shared.still_text, shared.faces, &mut shared.pictures.rasterizer);
        self.groups.keep(id, item.placement.group, item.effects());
        self.placements.set(id.index(), self.groups.all[&id].placement(&item.placement));
        self.write_group(id, shared);
    }

    /// Gives a group's item the quads that draw its texture.
    fn write_group(&mut self, id: ItemId, shared: &mut Shared) {
        let group = &self.groups.all[&id];
        let mode = group.effects.as_ref().map_or(BlendMode::Normal, |effects| effects.blend_mode);
        let blendings = Blending::of(mode, group.outer.is_some() || shared.is_on_surface);
        self.baked.clear();
        // No shader reads the colour. It makes the quads of each blend mode differ, so that their draws are planned again.
        self.baked
            .extend(blendings.iter().map(|&blending| Quad { color: [blending as u8; 4], ..group.quad(id) }));
        if !self.quads.holds(id, &self.baked) {
            let binding = |(quad, &blending)| Binding {
                quads: quad..quad + 1,
                texture: Some(Texture::Group(id)),
                material: shared.pictures.blending(shared.uploader, blending),
            };
            let bindings = &mut self.slots[id.index()].bindings;
            bindings.clear();
            bindings.extend((0..).zip(blendings).map(binding));
            self.quads.write(id, &self.baked);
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
            backdrops: &self.backdrops,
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
        let Outcome { scales, covers, lacked_mask, is_provisional, has_backdrop, backdrop } = baker.outcome;
        self.backdrops.set(id, backdrop);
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
        let (drawing, only_at) = (item.drawing.clone(), has_backdrop.then(|| Box::new(*placement)));
        slot.recipe =
            Some(Recipe { drawing, only_at, snaps: placement.snaps(), with_last_shape, scales, covers });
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
        for index in 0..self.groups.stale.len() {
            let id = self.groups.stale[index];
            self.groups.cover(
                id,
                layer,
                shared.uploader,
                shared.bind_groups,
                shared.pictures.residency.mask_texture(),
            );
            self.write_group(id, shared);
        }
    }

    /// Gives each of the plan's draws to its group, or to the host's pass.
    fn deal_out_draws(&mut self, residency: &Residency) {
        self.draws.clear();
        self.live_groups.clear();
        self.shows_game_texture = false;
        for group in self.groups.all.values_mut() {
            group.draws.clear();
            group.mask_draws.clear();
        }
        for draw in &self.plan.draws {
            let is_live = matches!(draw.texture, Some(Texture::Pictures(texture)) if residency.texture(texture).is_live);
            let Some(id) = draw.group else {
                self.shows_game_texture |= is_live;
                self.draws.push(draw.clone());
                continue;
            };
            let group = self.groups.get_mut(id);
            if draw.is_mask { &mut group.mask_draws } else { &mut group.draws }.push(draw.clone());
            if is_live {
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
                self.placements.store(),
                self.clips.store(),
            ));
        }
        self.labels.upload(shared.still_text, shared.uploader, shared.faces, &mut shared.pictures.rasterizer);
    }
}
