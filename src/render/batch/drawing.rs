//! Draws a batch: its groups and backdrops into their textures, and then all of it into the host's pass.

use super::Batch;
use crate::{
    compose::ItemId,
    geometry::Rect,
    render::{
        draws::Draw,
        filter_passes::{FilterPasses, Recording},
        groups::Stale,
        layer_texture::QuadTarget,
        pipeline::{BindGroups, Pipelines, begin_pass},
        residency::Residency,
        slot::Texture,
        still_text::StillText,
        uploader::RenderStats,
    },
};

const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);

/// What a batch borrows from the renderer while it draws.
#[derive(Clone, Copy)]
pub(in crate::render) struct DrawResources<'a> {
    /// One for each shading.
    pub pipelines: &'a [Pipelines],
    pub residency: &'a Residency,
    pub bind_groups: &'a BindGroups,
}

/// What a batch borrows from the renderer while it draws into textures.
pub(in crate::render) struct Painter<'a, 'gpu> {
    pub resources: DrawResources<'a>,
    pub filters: &'a mut FilterPasses,
    pub recording: Recording<'a, 'gpu>,
}

impl Batch {
    /// Finds out which groups hold a backdrop, and returns the pixels of the window that any backdrop reads. Without a scene
    /// none does, and none is drawn.
    pub fn find_backdrops(&mut self, has_scene: bool) -> Rect {
        let before = std::mem::take(&mut self.groups_with_backdrops);
        for id in &before {
            self.groups.all.entry(*id).and_modify(|group| group.backdrop_area = Rect::NOTHING);
        }
        let mut in_window = Rect::NOTHING;
        for (id, backdrop) in &mut self.backdrops.all {
            let (mut area, mut around) = (backdrop.region, self.slots[id.index()].group);
            if has_scene || backdrop.filtered.take().is_some() {
                self.groups.invalidate(around);
            }
            while has_scene
                && !area.is_empty()
                && let Some(id) = around
            {
                let group = self.groups.get_mut(id);
                if group.backdrop_area.is_empty() {
                    self.groups_with_backdrops.push(id);
                }
                group.backdrop_area = group.backdrop_area.union(area);
                area = group.to_outer().bounds(area).inflate(1.0).intersection(group.bounds);
                // Even if that part is cut off, the groups around must wait for this one.
                if area.is_empty() && !group.bounds.is_empty() {
                    area = Rect::at(group.bounds.min, glam::Vec2::ONE);
                }
                around = group.outer;
            }
            if has_scene && !area.is_empty() {
                in_window = in_window.union(area);
            }
        }
        for id in before {
            if let Some(group) = self.groups.all.get_mut(&id).filter(|group| group.backdrop_area.is_empty()) {
                group.below = None;
            }
        }
        in_window
    }

    /// Brings the textures of the groups up to date, but for those that wait for a backdrop.
    pub fn draw_groups(&mut self, painter: &mut Painter) {
        for &id in &self.live_groups {
            self.groups.invalidate(Some(id));
        }
        self.groups.complete_stale();
        let mut stale = std::mem::take(&mut self.groups.stale);
        for id in stale.drain(..) {
            let group = self.groups.get_mut(id);
            let stale = std::mem::replace(&mut group.stale, Stale::No);
            if group.backdrop_area.is_empty() {
                self.draw_group(id, stale, painter);
            }
        }
        self.groups.stale = stale;
    }

    /// Filters each backdrop from `below`, on which it draws all that comes before that backdrop. With `draws_all`, it also
    /// draws what comes after the last.
    pub fn draw_backdrops(&mut self, below: &QuadTarget, draws_all: bool, painter: &mut Painter) {
        self.draw_backdrops_among(&self.draws.clone(), below, draws_all, painter);
    }

    /// Adds to the counts what it draws in the host's pass, and what its textures take.
    pub fn count(&self, stats: &mut RenderStats) {
        stats.draws += self.draws.len() as u32;
        stats.quads += (self.quads.count() - self.markers) as u32;
        stats.layer_bytes += self.texture_bytes();
        for chunk in self.labels.chunks() {
            stats.draws += 1;
            stats.still_glyphs += chunk.glyphs;
        }
    }

    /// The size of the textures of its groups and backdrops.
    pub fn texture_bytes(&self) -> u64 {
        self.groups.bytes() + self.backdrops.bytes()
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, resources: DrawResources, still_text: &StillText) {
        self.run(&self.draws, pass, resources, |pipelines| &pipelines.for_host);
        for chunk in self.labels.chunks() {
            chunk.draw(still_text, pass);
        }
    }

    fn draw_backdrops_among(
        &mut self,
        draws: &[Draw],
        below: &QuadTarget,
        draws_all: bool,
        painter: &mut Painter,
    ) {
        let mut drawn = 0;
        for (index, draw) in draws.iter().enumerate() {
            // A blend mode may take two draws of one texture.
            let is_first = index == 0 || draws[index - 1].texture != draw.texture;
            let waits = match draw.texture {
                Some(Texture::Backdrop(_)) => true,
                Some(Texture::Group(id)) => is_first && !self.groups.all[&id].backdrop_area.is_empty(),
                _ => false,
            };
            if waits {
                self.draw_into(below, &draws[drawn..index], wgpu::LoadOp::Load, painter);
                drawn = index;
                match draw.texture {
                    Some(Texture::Group(id)) => self.draw_group_with_backdrops(id, below, painter),
                    Some(Texture::Backdrop(id)) if let Some(backdrop) = self.backdrops.all.get_mut(&id) => {
                        painter.filters.run(
                            &backdrop.plan,
                            below,
                            None,
                            &mut backdrop.filtered,
                            &mut painter.recording,
                        )
                    }
                    _ => {}
                }
            }
        }
        if draws_all {
            self.draw_into(below, &draws[drawn..], wgpu::LoadOp::Load, painter);
        }
    }

    /// The backdrops in a group read a copy of what lies below it, in its own pixels.
    fn draw_group_with_backdrops(&mut self, id: ItemId, outside: &QuadTarget, painter: &mut Painter) {
        let DrawResources { bind_groups, residency, .. } = painter.resources;
        let group = self.groups.get_mut(id);
        let below = QuadTarget::covering(
            group.below.take(),
            group.backdrop_area,
            painter.recording.uploader,
            bind_groups,
            residency.mask_texture(),
        );
        if let Some(below) = &below {
            painter.filters.copy(below, outside, group.to_outer().matrix(), &mut painter.recording);
            let draws = group.draws.clone();
            self.draw_backdrops_among(&draws, below, false, painter);
        }
        self.groups.get_mut(id).below = below;
        self.draw_group(id, Stale::Content, painter);
    }

    fn draw_group(&mut self, id: ItemId, stale: Stale, painter: &mut Painter) {
        let group = &self.groups.all[&id];
        if stale == Stale::Content {
            for (target, draws) in [(&group.content, &group.draws), (&group.mask, &group.mask_draws)] {
                if let Some(target) = target {
                    self.draw_into(target, draws, CLEAR, painter);
                }
            }
        }
        let group = self.groups.get_mut(id);
        if let Some(content) = &group.content
            && stale >= Stale::Filter
            && !group.plan.passes.is_empty()
        {
            painter.filters.run(
                &group.plan,
                content,
                group.mask.as_ref(),
                &mut group.filtered,
                &mut painter.recording,
            );
        }
    }

    fn draw_into(
        &self,
        target: &QuadTarget,
        draws: &[Draw],
        load: wgpu::LoadOp<wgpu::Color>,
        painter: &mut Painter,
    ) {
        if draws.is_empty() && load == wgpu::LoadOp::Load {
            return;
        }
        let Recording { uploader, encoder } = &mut painter.recording;
        let mut pass = begin_pass(encoder, &target.texture.view, load);
        pass.set_bind_group(0, &target.frame, &[]);
        self.run(draws, &mut pass, painter.resources, |pipelines| &pipelines.for_groups);
        uploader.stats.passes += 1;
        uploader.stats.draws += draws.len() as u32;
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
            let texture = match draw.texture {
                None => Some(&resources.bind_groups.no_texture),
                Some(Texture::Pictures(id)) => Some(&resources.residency.texture(id).bind_group),
                Some(Texture::Group(id)) => self.groups.all[&id].picture().map(|picture| &picture.bind_group),
                Some(Texture::Backdrop(id)) => {
                    let filtered =
                        self.backdrops.all.get(&id).and_then(|backdrop| backdrop.filtered.as_ref());
                    filtered.map(|filtered| &filtered.bind_group)
                }
            };
            let Some(texture) = texture else { continue };
            pass.set_pipeline(for_pass(
                draw.material.as_deref().unwrap_or(&resources.pipelines[draw.shading as usize]),
            ));
            pass.set_bind_group(2, texture, &[]);
            pass.draw(0..4, draw.quads.clone());
        }
    }
}
