//! Widgets that fade as one. Each is drawn opaque into a texture, which is then drawn at its opacity.

use std::ops::Range;

use glam::{Affine2, UVec2, Vec2};

use super::{
    draws::Draw,
    pipeline::BindGroups,
    quad::{GpuPlacement, Kind, Quad, corners},
    target::target_for,
    uploader::Uploader,
};
use crate::{compose::Placement, geometry::Rect};

/// Textures come in steps of this many pixels, so that a group that moves or grows keeps its own.
const SIZE_STEP: u32 = 128;

pub(super) struct Group {
    pub items: Range<usize>,
    /// What goes into its texture.
    pub draws: Vec<Draw>,
    /// Its texture is out of date. A change of its own opacity alone does not make it so.
    pub stale: bool,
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

impl Group {
    /// It takes over the texture of an earlier group, if there is one.
    pub fn new(items: Range<usize>, earlier: Option<Group>) -> Self {
        Self {
            items,
            draws: Vec::new(),
            stale: true,
            bounds: Rect::NOTHING,
            surface: earlier.and_then(|it| it.surface),
        }
    }

    pub fn is_live(&self) -> bool {
        self.draws.iter().any(|draw| matches!(draw, Draw::Solo(_, solo) if solo.is_live))
    }

    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    /// Makes its texture cover these pixels.
    pub fn cover(
        &mut self,
        bounds: Rect,
        uploader: &mut Uploader,
        bind_groups: &BindGroups,
        masks: &wgpu::TextureView,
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

    /// The quad that draws its texture, and the placement that the quad needs at index `placement`.
    pub fn quad(&self, opacity: f32, placement: usize) -> (Quad, GpuPlacement) {
        if self.is_empty() {
            return Default::default();
        }
        let quad = Quad {
            rect: corners(Rect::from_size(self.bounds.size())),
            radii: [0.0, 0.0, 1.0, 1.0],
            color: [255; 4],
            placement: placement as u32,
            kind: (Kind::COLOR_GLYPH | Kind::PIXEL_EXACT | Kind::IN_TARGET_SPACE).bits(),
            ..Quad::default()
        };
        let transform = Affine2::from_translation(self.bounds.min);
        let clip = Rect { min: Vec2::ZERO, ..self.bounds };
        (
            quad,
            (&Placement {
                transform,
                opacity,
                clip,
                rounded_clip: None,
                gliding: false,
                fades_as_group: false,
            })
                .into(),
        )
    }
}
