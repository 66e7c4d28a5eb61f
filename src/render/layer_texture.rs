//! Textures that the renderer draws into, and then reads.

use glam::{Affine2, UVec2, Vec2};

use super::{atlas::create_texture, pipeline::BindGroups, target::target_for, uploader::Uploader};
use crate::geometry::Rect;

/// Textures for quads come in steps of this many pixels, so that a group that moves or grows keeps its own.
const SIZE_STEP: u32 = 32;

/// How a texture lies over the pixels of a layer or the window.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Grid {
    /// The pixels that the whole texture spans.
    pub rect: Rect,
    pub size: UVec2,
}

impl Grid {
    /// The pixels to one of its texels.
    pub fn texel(self) -> Vec2 {
        self.rect.size() / self.size.as_vec2()
    }

    pub fn texels_to_pixels(self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.texel(), 0.0, self.rect.min)
    }
}

/// From pixels to coordinates that go from 0 to 1 across some of them.
pub(super) fn to_fractions(rect: Rect) -> Affine2 {
    Affine2::from_scale(rect.size().recip()) * Affine2::from_translation(-rect.min)
}

#[derive(Clone)]
pub(super) struct LayerTexture {
    pub size: UVec2,
    pub view: wgpu::TextureView,
    /// The bind group by which it is read.
    pub bind_group: wgpu::BindGroup,
    pub bytes: u64,
}

impl LayerTexture {
    pub fn new(device: &wgpu::Device, bind_groups: &BindGroups, size: UVec2) -> Self {
        let format = target_for(bind_groups.target).format;
        let view = create_texture(device, format, size, wgpu::TextureUsages::RENDER_ATTACHMENT)
            .create_view(&Default::default());
        Self::of_view(device, bind_groups, view)
    }

    /// `view` shows the largest mipmap of its texture.
    pub fn of_view(device: &wgpu::Device, bind_groups: &BindGroups, view: wgpu::TextureView) -> Self {
        let (size, format) =
            (UVec2::new(view.texture().width(), view.texture().height()), view.texture().format());
        let bytes =
            size.as_u64vec2().element_product() * u64::from(format.block_copy_size(None).unwrap_or(4));
        Self { size, bind_group: bind_groups.texture(device, &view), view, bytes }
    }
}

/// A texture that quads are drawn into, with one texel to a pixel.
pub(super) struct QuadTarget {
    pub texture: LayerTexture,
    pub grid: Grid,
    viewport: wgpu::Buffer,
    /// Bind group 0 for drawing into it, in place of the window's.
    pub frame: wgpu::BindGroup,
}

impl QuadTarget {
    /// Makes a texture stand for this many pixels from the origin.
    pub fn new(
        texture: LayerTexture,
        pixels: UVec2,
        uploader: &mut Uploader,
        bind_groups: &BindGroups,
        masks: &wgpu::Texture,
    ) -> Self {
        let (viewport, frame) = bind_groups.frame(uploader.device, masks);
        uploader.write_buffer(&viewport, 0, bytemuck::bytes_of(&pixels.as_vec2()));
        Self {
            grid: Grid { rect: Rect::from_size(pixels.as_vec2()), size: texture.size },
            texture,
            viewport,
            frame,
        }
    }

    /// One that covers some pixels, which is the old one if that is about large enough. `None` if there are no pixels.
    pub fn covering(
        old: Option<Self>,
        pixels: Rect,
        uploader: &mut Uploader,
        bind_groups: &BindGroups,
        masks: &wgpu::Texture,
    ) -> Option<Self> {
        if pixels.is_empty() {
            return None;
        }
        let (corner, longest) = (pixels.min.floor(), uploader.device.limits().max_texture_dimension_2d);
        let size = (pixels.max.ceil() - corner)
            .as_uvec2()
            .map(|side| side.min(longest).next_multiple_of(SIZE_STEP).min(longest));
        let kept = old.filter(|old| old.grid.size.cmpge(size).all() && old.grid.size.cmple(size * 2).all());
        let mut target = kept.unwrap_or_else(|| {
            let (viewport, frame) = bind_groups.frame(uploader.device, masks);
            let texture = LayerTexture::new(uploader.device, bind_groups, size);
            Self { texture, grid: Grid { rect: Rect::NOTHING, size }, viewport, frame }
        });
        let rect = Rect::at(corner, target.grid.size.as_vec2());
        if std::mem::replace(&mut target.grid.rect, rect) != rect {
            uploader.write_buffer(
                &target.viewport,
                0,
                bytemuck::cast_slice(&[target.grid.size.as_vec2(), corner]),
            );
        }
        Some(target)
    }
}
