//! Widgets that fade as one. Each is drawn opaque into a texture, which is then drawn at its opacity.

use glam::{Affine2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{
    draws::Draw,
    overlap::pixel_bounds,
    pipeline::BindGroups,
    quad::{GpuPlacement, Kind, Quad, corners},
    target::target_for,
    uploader::Uploader,
};
use crate::{
    compose::{ItemId, Placement},
    geometry::Rect,
    render_frame::SceneLayer,
};

/// Textures come in steps of this many pixels, so that a group that moves or grows keeps its own.
const SIZE_STEP: u32 = 32;

/// The groups of one layer, by the items that stand for them.
#[derive(Default)]
pub(super) struct Groups {
    pub all: FxHashMap<ItemId, Group>,
    /// The groups whose textures are out of date. A change of a group's own opacity alone does not make it so.
    pub stale: Vec<ItemId>,
}

pub(super) struct Group {
    /// What goes into its texture.
    pub draws: Vec<Draw>,
    /// The group that it is in.
    pub outer: Option<ItemId>,
    pub is_stale: bool,
    /// The part of the target that it covers, in whole device pixels.
    bounds: Rect,
    pub surface: Option<GroupTexture>,
}

pub(super) struct GroupTexture {
    size: UVec2,
    pub view: wgpu::TextureView,
    /// The bind group by which it is drawn from.
    pub texture: wgpu::BindGroup,
    viewport: wgpu::Buffer,
    /// Bind group 0 for drawing into it, in place of the window's.
    pub frame: wgpu::BindGroup,
}

impl Groups {
    /// Adds a group unless it is there, and notes which group it is in.
    pub fn keep(&mut self, id: ItemId, outer: Option<ItemId>) {
        let group = self.all.entry(id).or_insert_with(|| {
            self.stale.push(id);
            Group { draws: Vec::new(), outer, is_stale: true, bounds: Rect::NOTHING, surface: None }
        });
        group.outer = outer;
    }

    /// Marks a group as stale, if there is one.
    #[inline]
    pub fn invalidate(&mut self, id: Option<ItemId>) {
        if let Some(id) = id
            && let Some(group) = self.all.get_mut(&id)
            && !std::mem::replace(&mut group.is_stale, true)
        {
            self.stale.push(id);
        }
    }

    /// Marks the groups around the stale ones too, and puts them all in the order in which they are drawn: inner ones first.
    pub fn complete_stale(&mut self) {
        self.stale.retain(|id| self.all.contains_key(id));
        let mut next = 0;
        while let Some(&id) = self.stale.get(next) {
            self.invalidate(self.all[&id].outer);
            next += 1;
        }
        let depth = |id: ItemId| std::iter::successors(Some(id), |id| self.all[id].outer).count();
        self.stale.sort_by_cached_key(|&id| (std::cmp::Reverse(depth(id)), id));
        self.stale.dedup();
    }
}

/// The pixels that the items in a group touch.
pub(super) fn bounds_of_members(group: ItemId, layer: &SceneLayer) -> Rect {
    let outer = |id: &ItemId| layer.item(*id).placement.group;
    let members = layer
        .after(group)
        .take_while(|id| std::iter::successors(outer(id), outer).any(|around| around == group));
    members.map(|id| pixel_bounds(layer.item(id))).fold(Rect::NOTHING, Rect::union)
}

impl Group {
    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    /// Makes its texture cover these pixels.
    pub fn cover(
        &mut self,
        bounds: Rect,
        uploader: &mut Uploader,
        bind_groups: &BindGroups,
        masks: &wgpu::Texture,
    ) {
        self.bounds = Rect { min: bounds.min.floor(), max: bounds.max.ceil() };
        if self.is_empty() {
            return;
        }
        let longest = uploader.device.limits().max_texture_dimension_2d;
        let size = self.bounds.size().as_uvec2().map(|side| side.next_multiple_of(SIZE_STEP).min(longest));
        self.surface.take_if(|old| old.size.cmplt(size).any() || old.size.cmpgt(size * 2).any());
        let surface = self.surface.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            let view = super::atlas::create_texture(
                uploader.device,
                target_for(bind_groups.target).format,
                size,
                usage,
            )
            .create_view(&Default::default());
            let (viewport, frame) = bind_groups.frame(uploader.device, masks);
            GroupTexture { size, texture: bind_groups.texture(uploader.device, &view), view, viewport, frame }
        });
        uploader.write_buffer(
            &surface.viewport,
            0,
            bytemuck::cast_slice(&[surface.size.as_vec2(), self.bounds.min]),
        );
    }

    /// The quad that draws its texture, for the item that stands for it.
    pub fn quad(&self, id: ItemId) -> Quad {
        Quad {
            rect: corners(Rect::from_size(self.bounds.size().max(Vec2::ZERO))),
            radii: [0.0, 0.0, 1.0, 1.0],
            color: [255; 4],
            placement: id.index() as u32,
            kind: (Kind::COLOR_GLYPH | Kind::PIXEL_EXACT | Kind::IN_TARGET_SPACE).bits(),
            ..Quad::default()
        }
    }

    /// The placement that its quad needs. Its members have been clipped already.
    pub fn placement(&self, opacity: f32) -> GpuPlacement {
        let transform = Affine2::from_translation(self.bounds.min);
        (&Placement {
            transform,
            opacity,
            clip: Rect { min: Vec2::ZERO, ..self.bounds },
            ..Placement::default()
        })
            .into()
    }
}
