//! One layer on the GPU.
//!
//! Its quads lie in tree order in one buffer, so they are one draw whatever overlaps what. Text that no later item
//! covers may be drawn after them all with no change to the picture, and that text goes to glyphon.

use std::ops::Range;

use super::{
    bake::Baker,
    buffer::GpuVec,
    draws::{Draw, Plan},
    groups::Group,
    pictures::Pictures,
    pipeline::{BindGroups, Pipelines, begin_pass},
    quad::{GpuClip, GpuPlacement, Quad},
    shading::{Needs, Shading},
    slot::{EarlierSlots, Recipe, Slot},
    still_text::{Chunk, LABELS_IN_A_CHUNK, Label, StillText},
    uploader::RenderStats,
    uploader::Uploader,
};
use crate::{
    compose::Item, geometry::Rect, paint::overlap::OverlapIndex, render_frame::SceneLayer, text::Faces,
};

/// What a batch borrows from the renderer while it catches up.
pub(super) struct Shared<'a, 'gpu> {
    pub uploader: &'a mut Uploader<'gpu>,
    pub pictures: &'a mut Pictures,
    pub still_text: &'a mut StillText,
    pub faces: &'a Faces,
    pub bind_groups: &'a BindGroups,
}

pub(super) struct Batch {
    /// Whether it holds a layer, so that only that layer's changes are due.
    is_filled: bool,
    /// The uploads that it took to catch up last.
    pub uploads: u32,
    slots: Vec<Slot>,
    bounds: OverlapIndex,
    chunks: Vec<Chunk>,
    draws: Vec<Draw>,
    /// In the order of their first items.
    groups: Vec<Group>,
    /// One for each group.
    group_quads: GpuVec<Quad>,
    quads: GpuVec<Quad>,
    /// One for each item, and then one for each group.
    placements: GpuVec<GpuPlacement>,
    clips: GpuVec<GpuClip>,
    bind_group: Option<wgpu::BindGroup>,
    // Kept only for their capacity.
    earlier: EarlierSlots,
    baked: Vec<Quad>,
    /// Items that have outgrown their room, with where their quads are in `baked`.
    outgrown: Vec<(usize, Range<usize>)>,
}

impl Batch {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            is_filled: false,
            uploads: 0,
            slots: Vec::new(),
            bounds: OverlapIndex::default(),
            chunks: Vec::new(),
            draws: Vec::new(),
            groups: Vec::new(),
            group_quads: GpuVec::new(device, wgpu::BufferUsages::VERTEX),
            quads: GpuVec::new(device, wgpu::BufferUsages::VERTEX),
            placements: GpuVec::new(device, wgpu::BufferUsages::STORAGE),
            clips: GpuVec::new(device, wgpu::BufferUsages::STORAGE),
            bind_group: None,
            earlier: EarlierSlots::default(),
            baked: Vec::new(),
            outgrown: Vec::new(),
        }
    }

    /// Brings the GPU up to date with the layer.
    pub fn catch_up(&mut self, layer: &mut SceneLayer, shared: &mut Shared) {
        let in_step = self.is_filled && !layer.is_rebuilt;
        if in_step && layer.changed.is_empty() {
            return;
        }
        self.is_filled = true;
        layer.is_rebuilt = false;
        let mut changed = std::mem::take(&mut layer.changed);
        if !in_step {
            changed.clear();
            changed.extend(0..layer.items.len() as u32);
            self.start_again(&layer.items, shared);
        } else {
            self.reroute_text(&layer.items, &mut changed, shared);
            changed.sort_unstable();
            changed.dedup();
        }

        self.clips.resize(layer.clips.len());
        let clips_changed = (layer.clips.iter().enumerate())
            .fold(false, |any, (at, clip)| self.clips.set(at, clip.into()) | any);
        let mut draws_changed = !in_step;
        for index in changed.iter().map(|&index| index as usize) {
            let (item, slot) = (&layer.items[index], &mut self.slots[index]);
            let (had_solos, needs, has_rounded_clip) =
                (!slot.solos.is_empty(), slot.needs, item.placement.rounded_clip.is_some());
            draws_changed |=
                std::mem::replace(&mut slot.has_rounded_clip, has_rounded_clip) != has_rounded_clip;
            let (moved, baked) =
                (self.placements.set(index, (&item.placement).into()), self.bake(index, item, shared));
            draws_changed |= baked
                && (had_solos || !self.slots[index].solos.is_empty() || self.slots[index].needs != needs);
            for group in self.groups.iter_mut().filter(|group| group.items.contains(&index)) {
                group.stale |= moved || baked || clips_changed || index != group.items.start;
            }
        }
        changed.clear();
        layer.changed = changed;
        self.earlier.clear();
        if !in_step || !self.outgrown.is_empty() {
            self.make_room();
            draws_changed = true;
        }
        if draws_changed {
            self.draws = self.plan_draws(0..self.slots.len(), 0);
            for index in 0..self.groups.len() {
                self.groups[index].draws = self.plan_draws(self.groups[index].items.clone(), index + 1);
            }
        }
        self.place_groups(&layer.items, shared);
        self.upload(shared);
    }

    /// Fills the atlases with what a layer needs while it glides, while it changes, and at rest.
    pub fn warm_up(&mut self, layer: &mut SceneLayer, shared: &mut Shared) {
        let at_rest = layer.items.clone();
        for (gliding, changed_recently) in [(true, true), (false, true), (false, false)] {
            for (item, own) in layer.items.iter_mut().zip(&at_rest) {
                item.placement.gliding = gliding || own.placement.gliding;
                item.changed_recently = changed_recently;
            }
            layer.is_rebuilt = true;
            self.catch_up(layer, shared);
        }
    }

    /// Brings the groups' textures up to date, inner ones first.
    pub fn draw_groups(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        usual: &[Pipelines],
        pictures: &Pictures,
    ) {
        let any_is_live = self.groups.iter().any(Group::is_live);
        for group in
            self.groups.iter().rev().filter(|group| (group.stale || any_is_live) && !group.is_empty())
        {
            let Some(surface) = &group.surface else { continue };
            let mut pass = begin_pass(encoder, &surface.view, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
            pass.set_bind_group(0, &surface.frame, &[]);
            self.run(&group.draws, &mut pass, pictures, usual, |it| &it.for_groups);
        }
        for group in &mut self.groups {
            group.stale = false;
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, usual: &[Pipelines], pictures: &Pictures) {
        self.run(&self.draws, pass, pictures, usual, |it| &it.for_host);
    }

    fn run(
        &self,
        draws: &[Draw],
        pass: &mut wgpu::RenderPass,
        pictures: &Pictures,
        usual: &[Pipelines],
        for_pass: fn(&Pipelines) -> &wgpu::RenderPipeline,
    ) {
        pass.set_bind_group(1, &self.bind_group, &[]);
        for draw in draws {
            let (buffer, quads, texture, pipelines) = match draw {
                Draw::Quads(quads, shading) => {
                    (&self.quads, quads.clone(), None, Some(&usual[*shading as usize]))
                }
                Draw::Solo(quad, solo) => {
                    (&self.quads, *quad..quad + 1, solo.texture.as_deref(), solo.pipelines.as_ref())
                }
                &Draw::Group(index) => {
                    let texture = self.groups[index].surface.as_ref().map(|surface| &surface.texture);
                    (&self.group_quads, index as u32..index as u32 + 1, texture, None)
                }
            };
            pass.set_pipeline(for_pass(pipelines.unwrap_or(&usual[Shading::Everything as usize])));
            pass.set_vertex_buffer(0, buffer.buffer().slice(..));
            pass.set_bind_group(2, texture.unwrap_or(&pictures.color_atlas), &[]);
            pass.draw(0..4, quads);
        }
    }

    /// Returns the batch for another layer to reuse, unless that would keep a texture alive.
    pub fn into_spare(self) -> Option<Self> {
        let holds_textures = !self.groups.is_empty() || self.slots.iter().any(|slot| !slot.solos.is_empty());
        (!holds_textures).then_some(Self { is_filled: false, ..self })
    }

    pub fn draw_text(&self, pass: &mut wgpu::RenderPass, still_text: &StillText) {
        for chunk in &self.chunks {
            chunk.draw(still_text, pass);
        }
    }

    pub fn count(&self, stats: &mut RenderStats) {
        stats.draws +=
            (self.draws.len() + self.chunks.iter().filter(|chunk| chunk.glyphs > 0).count()) as u32;
        stats.draws +=
            self.groups.iter().filter(|group| group.stale).map(|group| group.draws.len() as u32).sum::<u32>();
        stats.quads += self.quads.as_slice().len() as u32;
        stats.still_glyphs += self.chunks.iter().map(|chunk| chunk.glyphs).sum::<u32>();
    }

    /// Forgets every item, and deals out the text afresh. Chunks that come out the same are not prepared again.
    fn start_again(&mut self, items: &[Item], shared: &mut Shared) {
        self.earlier.keep(self.slots.drain(..));
        self.slots.resize_with(items.len(), Slot::default);
        let mut earlier = std::mem::take(&mut self.groups).into_iter();
        let spans = items.iter().enumerate().filter_map(|(index, item)| Some(index..item.group?.end));
        self.groups.extend(spans.map(|span| Group::new(span, earlier.next())));
        self.group_quads.resize(self.groups.len());
        self.placements.resize(items.len() + self.groups.len());
        self.bounds.reset(items.len());
        for (index, item) in items.iter().enumerate() {
            self.bounds.set(index, pixel_bounds(item));
        }

        for chunk in &mut self.chunks {
            chunk.labels.clear();
        }
        let mut dealt = 0;
        for index in 0..items.len() {
            let Some(label) = self.still_label(items, index, shared) else { continue };
            let chunk = dealt / LABELS_IN_A_CHUNK;
            if chunk == self.chunks.len() {
                self.chunks.push(Chunk::default());
            }
            self.chunks[chunk].labels.push((index, label));
            self.chunks[chunk].touched = true;
            self.slots[index].chunk = Some(chunk);
            dealt += 1;
        }
        self.chunks.truncate(dealt.div_ceil(LABELS_IN_A_CHUNK));
    }

    /// Updates the changed labels that glyphon can go on drawing, and takes from it those that it cannot, or that a
    /// changed item now covers. Those are added to `changed`. None goes back until the layer is built again.
    fn reroute_text(&mut self, items: &[Item], changed: &mut Vec<u32>, shared: &mut Shared) {
        if self.chunks.iter().all(|chunk| chunk.labels.is_empty()) {
            return;
        }
        let mut covered = Vec::new();
        for index in changed.iter().map(|&index| index as usize) {
            let bounds = pixel_bounds(&items[index]);
            if !self.bounds.get(index).encloses(bounds) {
                covered.extend(
                    self.bounds.overlapping(0..index, bounds).filter(|&it| self.slots[it].chunk.is_some()),
                );
            }
            self.bounds.set(index, bounds);
        }
        changed.extend(covered.into_iter().map(|index| index as u32));
        for index in changed.iter().map(|&index| index as usize) {
            let Some(chunk) = self.slots[index].chunk else { continue };
            let label = self.still_label(items, index, shared);
            let chunk = &mut self.chunks[chunk];
            let position = chunk.labels.partition_point(|(item, _)| *item < index);
            chunk.touched = true;
            match label {
                Some(label) => chunk.labels[position].1 = label,
                None => {
                    chunk.labels.remove(position);
                    self.slots[index].chunk = None;
                }
            }
        }
    }

    fn still_label(&self, items: &[Item], index: usize, shared: &mut Shared) -> Option<Label> {
        let (label, bounds) = Label::of(&items[index])?;
        let uncovered = self.bounds.overlapping(index + 1..items.len(), bounds).next().is_none();
        let is_grouped = self.groups.iter().any(|group| group.items.contains(&index));
        (uncovered
            && !is_grouped
            && shared.still_text.admit(&label, shared.faces, &mut shared.pictures.rasterizer))
        .then_some(label)
    }

    /// Makes an item's quads again if they depend on what changed. Returns whether it did.
    #[inline]
    fn bake(&mut self, index: usize, item: &Item, shared: &mut Shared) -> bool {
        let slot = &mut self.slots[index];
        let (start, with_last_shape) = (self.baked.len(), slot.chunk.is_none());
        if slot.is_baked_for(item, with_last_shape) {
            return false;
        }
        // No slot has room yet in a layer that was built again, so the earlier quads are still in place.
        if let Some(earlier) = self.earlier.take(item, with_last_shape) {
            let quads = &self.quads.as_slice()[earlier.room][..earlier.used];
            self.baked.extend(quads.iter().map(|&quad| Quad { placement: index as u32, ..quad }));
            slot.baked_from = earlier.baked_from;
            slot.solos = earlier.solos;
            slot.needs = earlier.needs;
        } else {
            slot.baked_from = Some(Recipe::of(item, with_last_shape));
            slot.solos.clear();
            let Shared { uploader, pictures, faces, .. } = shared;
            let (quads, solos, placement) = (&mut self.baked, &mut slot.solos, &item.placement);
            let mut baker = Baker { uploader, pictures, faces, quads, solos, index: index as u32, placement };
            let shapes = item.drawing.shapes();
            for shape in shapes[..shapes.len() - usize::from(!with_last_shape)].iter() {
                baker.shape(shape);
            }
            let snaps = baker.snaps();
            slot.needs = Needs::of(&self.baked[start..], snaps);
            for (quad, _) in slot.solos.iter_mut() {
                *quad -= start as u32;
            }
        }
        slot.used = self.baked.len() - start;

        if slot.used > slot.room.len() {
            self.outgrown.push((index, start..self.baked.len()));
        } else {
            let padded = self.baked.drain(start..).chain(std::iter::repeat(Quad::default()));
            for (at, quad) in slot.room.clone().zip(padded) {
                _ = self.quads.set(at, quad);
            }
        }
        true
    }

    /// Gives the outgrown items their room, moving later quads along. It works backwards, so nothing is overwritten.
    fn make_room(&mut self) {
        let growth: usize =
            self.outgrown.iter().map(|(index, quads)| quads.len() - self.slots[*index].room.len()).sum();
        let mut end = self.slots.last().map_or(0, |slot| slot.room.end) + growth;
        self.quads.resize(end);
        for (index, slot) in self.slots.iter_mut().enumerate().rev() {
            if self.outgrown.is_empty() {
                break;
            }
            let fresh = self.outgrown.pop_if(|(outgrown, _)| *outgrown == index).map(|(_, quads)| quads);
            let source = fresh.clone().unwrap_or(slot.room.clone());
            slot.room = end - source.len()..end;
            end = slot.room.start;
            for (to, from) in slot.room.clone().zip(source).rev() {
                self.quads
                    .set(to, if fresh.is_some() { self.baked[from] } else { self.quads.as_slice()[from] });
            }
        }
        self.baked.clear();
    }

    /// The draws for some items, among which the groups from `next_group` on are drawn from their textures.
    fn plan_draws(&self, mut items: Range<usize>, mut next_group: usize) -> Vec<Draw> {
        let mut plan = Plan::default();
        while let Some(index) = items.next() {
            if let Some(group) = self.groups.get(next_group).filter(|group| group.items.start == index) {
                plan.add(Draw::Group(next_group), 0.0);
                items.start = group.items.end;
                next_group = self.groups.partition_point(|later| later.items.start < items.start);
                continue;
            }
            let Slot { room, solos, needs, has_rounded_clip, .. } = &self.slots[index];
            let needs = if *has_rounded_clip { Needs::EVERYTHING } else { *needs };
            let (first, pixels) =
                (room.start as u32, self.bounds.get(index).size().max(glam::Vec2::ZERO).element_product());
            let mut drawn = first;
            for (quad, solo) in solos {
                plan.add_part(drawn..first + quad, first, needs, 0.0);
                plan.add(Draw::Solo(first + quad, solo.clone()), 0.0);
                drawn = first + quad + 1;
            }
            plan.add_part(drawn..room.end as u32, first, needs, pixels);
        }
        plan.finish()
    }

    fn place_groups(&mut self, items: &[Item], shared: &mut Shared) {
        for (index, group) in self.groups.iter_mut().enumerate() {
            if group.stale {
                let bounds =
                    items[group.items.clone()].iter().map(pixel_bounds).fold(Rect::NOTHING, Rect::union);
                group.cover(bounds, shared.uploader, shared.bind_groups, &shared.pictures.mask_view());
            }
            let opacity = items[group.items.start].group.map_or(1.0, |span| span.opacity);
            let (quad, placement) = group.quad(opacity, items.len() + index);
            self.group_quads.set(index, quad);
            self.placements.set(items.len() + index, placement);
        }
    }

    fn upload(&mut self, shared: &mut Shared) {
        self.quads.upload(shared.uploader);
        self.group_quads.upload(shared.uploader);
        if self.placements.upload(shared.uploader) | self.clips.upload(shared.uploader)
            || self.bind_group.is_none()
        {
            self.bind_group = Some(shared.bind_groups.layer(
                shared.uploader.device,
                self.placements.buffer(),
                self.clips.buffer(),
            ));
        }
        for chunk in &mut self.chunks {
            chunk.prepare(shared.still_text, shared.uploader);
        }
    }
}

/// Holds every pixel that an item touches.
fn pixel_bounds(item: &Item) -> Rect {
    let placement = &item.placement;
    let bounds = item.drawing.ink().transform(&placement.transform).inflate(1.0).intersection(placement.clip);
    if bounds.is_empty() || placement.opacity == 0.0 { Rect::NOTHING } else { bounds }
}
