//! Writing to the GPU, and the counts of what a frame has cost.

use glam::UVec2;

use crate::diagnostic::Diagnostics;

/// What the last [`Renderer::prepare`](crate::Renderer::prepare) or `upload` did, and what `draw` now draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderStats {
    /// Draw calls, those of the passes below included.
    pub draws: u32,
    /// Render passes into textures, for groups, filters, backdrops and surfaces. A layer that has not changed needs none.
    pub passes: u32,
    /// The size of the textures that groups, filters and backdrops keep.
    pub layer_bytes: u64,
    /// Instances of our own pipeline: boxes, shadows, images, paths or their triangles, and the glyphs of moving or covered text.
    pub quads: u32,
    /// Glyphs that glyphon draws.
    pub still_glyphs: u32,
    /// Writes to buffers and textures, apart from glyphon's new glyphs.
    pub uploads: u32,
    /// The size of those writes.
    pub uploaded_bytes: u64,
    /// Glyphs and paths that were rasterised, since no atlas had them. [`Player::warm_up`](crate::Player::warm_up) does that early.
    pub rasterized: u32,
    /// The size of the atlases, with an estimate for glyphon's. See [`Renderer::set_atlas_budget`](crate::Renderer::set_atlas_budget).
    pub atlas_bytes: u64,
    /// The size of the pictures that have textures of their own. See [`Renderer::set_picture_budget`](crate::Renderer::set_picture_budget).
    pub picture_bytes: u64,
    /// Pictures that are left for a later frame. See [`Renderer::set_upload_limit`](crate::Renderer::set_upload_limit).
    pub waiting_pictures: u32,
    /// Surfaces whose textures were drawn again.
    pub redrawn_surfaces: u32,
    /// The size of the surfaces' textures with their mipmaps. See [`Ui::set_surface_budget`](crate::Ui::set_surface_budget).
    pub surface_bytes: u64,
}

/// The device and queue, with a count of what goes through them and a place to report what they refuse.
pub(super) struct Uploader<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub stats: RenderStats,
    pub diagnostics: Diagnostics,
}

impl Uploader<'_> {
    pub fn count(&mut self, bytes: usize) {
        self.stats.uploads += 1;
        self.stats.uploaded_bytes += bytes as u64;
    }

    pub fn write_buffer(&mut self, buffer: &wgpu::Buffer, offset: usize, bytes: &[u8]) {
        self.count(bytes.len());
        self.queue.write_buffer(buffer, offset as u64, bytes);
    }

    pub fn write_texture(&mut self, texture: &wgpu::Texture, at: UVec2, size: UVec2, bytes: &[u8]) {
        self.count(bytes.len());
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: at.x, y: at.y, z: 0 },
                ..texture.as_image_copy()
            },
            bytes,
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(bytes.len() as u32 / size.y),
                rows_per_image: None,
            },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
    }
}
