//! One texture that many small pictures share.

use glam::UVec2;

use super::uploader::Uploader;

/// How many bytes the atlases may take together, and what that allows each.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Budget(pub u64);

impl Budget {
    pub const DEFAULT: Self = Self(64 << 20);
    pub const LEAST: Self = Self(4 << 20);

    pub fn mask_side(self, device: &wgpu::Device) -> u32 {
        Self::side(self.0 / 4, device)
    }

    pub fn color_side(self, device: &wgpu::Device) -> u32 {
        Self::side(self.0 * 5 / 8 / 4, device)
    }

    /// glyphon only doubles the side of its own.
    pub fn still_text_side(self, device: &wgpu::Device) -> u32 {
        1 << Self::side(self.0 / 16, device).ilog2()
    }

    fn side(texels: u64, device: &wgpu::Device) -> u32 {
        (texels.isqrt().min(16_384) as u32 / 256 * 256).min(device.limits().max_texture_dimension_2d)
    }
}

/// Left, top, right and bottom, in texels.
pub(super) type Texels = [u16; 4];

/// Nothing is freed from it. When it is full it is replaced, and what is still needed is put back.
pub(super) struct Atlas {
    allocator: etagere::AtlasAllocator,
    texture: wgpu::Texture,
    pub largest_side: u32,
    /// Something did not fit.
    pub overflowed: bool,
}

pub(super) fn create_texture(
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    size: UVec2,
    filled_by: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("proscenium pictures"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | filled_by,
        view_formats: &[],
    })
}

impl Atlas {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat, side: u32, largest_side: u32) -> Self {
        let side = side.min(largest_side);
        Self {
            allocator: etagere::AtlasAllocator::new(etagere::size2(side as i32, side as i32)),
            texture: create_texture(device, format, UVec2::splat(side), wgpu::TextureUsages::COPY_DST),
            largest_side,
            overflowed: false,
        }
    }

    pub fn view(&self) -> wgpu::TextureView {
        self.texture.create_view(&Default::default())
    }

    pub fn bytes(&self) -> u64 {
        u64::from(self.texture.width().pow(2) * self.texture.format().block_copy_size(None).unwrap_or(4))
    }

    pub fn used_texels(&self) -> u32 {
        self.allocator.allocated_space() as u32
    }

    pub fn can_grow(&self) -> bool {
        self.texture.width() < self.largest_side
    }

    /// An empty atlas, larger if this one overflowed.
    pub fn successor(&self, device: &wgpu::Device, largest_side: u32) -> Self {
        Self::new(
            device,
            self.texture.format(),
            self.texture.width() << u32::from(self.overflowed),
            largest_side,
        )
    }

    /// Finds room, with an empty border of one texel for filtering, and only then asks for the pixels.
    pub fn insert(
        &mut self,
        uploader: &mut Uploader,
        size: UVec2,
        pixels: impl FnOnce() -> Vec<u8>,
    ) -> Option<Texels> {
        let Some(room) = self.allocator.allocate(etagere::size2(size.x as i32 + 2, size.y as i32 + 2)) else {
            self.overflowed = true;
            return None;
        };
        let min = UVec2::new(room.rectangle.min.x as u32, room.rectangle.min.y as u32) + 1;
        uploader.write_texture(&self.texture, min, size, &pixels());
        Some([min.x, min.y, min.x + size.x, min.y + size.y].map(|texel| texel as u16))
    }
}
