//! One texture that many small pictures share.

use glam::UVec2;

/// How many bytes the atlases may take together, and what that allows each kind.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Budget(pub u64);

impl Budget {
    pub const DEFAULT: Self = Self(64 << 20);
    pub const LEAST: Self = Self(4 << 20);

    pub fn mask_side(self, device: &wgpu::Device) -> u32 {
        Self::side(self.0 / 4, device).min(8192)
    }

    /// Colours are kept on several pages of this size.
    pub fn page_side(self) -> u32 {
        if self.0 < Self::DEFAULT.0 / 4 { 512 } else { 1024 }
    }

    pub fn page_count(self) -> usize {
        (self.0 * 5 / 8 / 4 / u64::from(self.page_side().pow(2))) as usize
    }

    /// glyphon only doubles the side of its own.
    pub fn still_text_side(self, device: &wgpu::Device) -> u32 {
        1 << Self::side(self.0 / 16, device).ilog2()
    }

    fn side(texels: u64, device: &wgpu::Device) -> u32 {
        (texels.isqrt().min(16_384) as u32 / 256 * 256).min(device.limits().max_texture_dimension_2d)
    }
}

/// etagere counts its pictures and the gaps between them in 16 bits.
const MOST_PICTURES: u32 = 30_000;

/// Hands out the room in a texture, and takes it back.
pub(super) struct Atlas {
    allocator: etagere::AtlasAllocator,
    pictures: u32,
}

/// The place of one picture in an atlas.
#[derive(Clone, Copy)]
pub(super) struct Allocation {
    id: etagere::AllocId,
    pub corner: UVec2,
}

impl Atlas {
    pub fn new(side: u32) -> Self {
        Self {
            allocator: etagere::AtlasAllocator::new(etagere::size2(side as i32, side as i32)),
            pictures: 0,
        }
    }

    pub fn allocate(&mut self, size: UVec2) -> Option<Allocation> {
        if self.pictures == MOST_PICTURES {
            return None;
        }
        let room = self.allocator.allocate(etagere::size2(size.x as i32, size.y as i32))?;
        self.pictures += 1;
        Some(Allocation {
            id: room.id,
            corner: UVec2::new(room.rectangle.min.x as u32, room.rectangle.min.y as u32),
        })
    }

    pub fn free(&mut self, allocation: Allocation) {
        self.allocator.deallocate(allocation.id);
        self.pictures -= 1;
    }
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
