//! The glyphs, path masks, images and gradient ramps that are on the GPU.

use std::{
    collections::hash_map::Entry,
    sync::{Arc, Weak},
};

use ::image::imageops;
use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{
    atlas::{Atlas, Budget, Texels, create_texture},
    draws::Solo,
    pipeline::{BindGroups, Pipelines},
    raster::{GlyphKey, Raster, Rasterizer},
    shading::Shading,
    uploader::Uploader,
};
use crate::{
    diagnostic::Code,
    geometry::Rect,
    gradient::Gradient,
    paint::{GameTexture, ImageBrush, ImageSource, Mesh, coverage},
    text::Faces,
};

/// The texels of a gradient's ramp. `quad.wgsl` has the same number.
const RAMP_WIDTH: u32 = 256;
/// An image with more pixels than this, or a longer side than the next, gets a texture of its own.
const MOST_SHARED_PIXELS: u32 = 512 * 512;
const LONGEST_SHARED_SIDE: u32 = 1022;
/// An SVG that shows larger is enlarged from this size.
#[cfg(feature = "svg")]
const LONGEST_SVG_SIDE: u32 = 4096;
/// Materials are kept, since a pipeline is slow to make, until there are this many.
const MOST_MATERIALS: usize = 256;
/// Glyphs with no ink take no room in an atlas, and so would never fill it.
const MOST_GLYPHS: usize = 1 << 17;

const LARGEST_GLYPH: f32 = 512.0;
/// Glyphs of up to this size are never blurred to make room.
const LARGEST_ORDINARY_GLYPH: f32 = 64.0;

/// A mask or colour glyph in an atlas.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub texels: Texels,
    /// From its anchor to its top left texel.
    pub offset: IVec2,
    pub is_color: bool,
}

impl Stamp {
    /// The part inside a box, which is in texels from its anchor.
    pub fn cut_to(self, clip: Rect) -> Self {
        let [left, top, right, bottom] = self.texels.map(i32::from);
        let (corner, size) = (IVec2::new(left, top), IVec2::new(right - left, bottom - top));
        let min = (clip.min.as_ivec2() - self.offset).clamp(IVec2::ZERO, size);
        let max = (clip.max.as_ivec2() - self.offset).clamp(min, size);
        let texels =
            [min.x + corner.x, min.y + corner.y, max.x + corner.x, max.y + corner.y].map(|it| it as u16);
        Self { texels, offset: self.offset + min, ..self }
    }
}

#[derive(Clone, Default)]
pub(super) struct Picture {
    pub texels: Texels,
    /// It has no texture in the colour atlas.
    pub solo: Solo,
    pub is_linear: bool,
}

/// What a cached picture was made from. It keeps that address from being used again, but not the pixels alive.
#[derive(Clone)]
enum Origin {
    Pixels(Weak<::image::RgbaImage>),
    #[cfg(feature = "svg")]
    Svg(Weak<resvg::usvg::Tree>),
    Texture(Weak<GameTexture>),
}

impl Origin {
    fn address(&self) -> usize {
        match self {
            Self::Pixels(pixels) => pixels.as_ptr().addr(),
            #[cfg(feature = "svg")]
            Self::Svg(tree) => tree.as_ptr().addr(),
            Self::Texture(texture) => texture.as_ptr().addr(),
        }
    }
}

/// The atlases and what is in them. Images are known by the addresses of their origins.
pub(super) struct Pictures {
    masks: Atlas,
    colors: Atlas,
    pub color_atlas: wgpu::BindGroup,
    bind_groups: BindGroups,
    pub rasterizer: Rasterizer,
    /// Larger glyphs are rasterised at this size, in pixels, and enlarged.
    pub largest_glyph: f32,
    glyphs: FxHashMap<GlyphKey, Option<Stamp>>,
    meshes: FxHashMap<(u64, [u32; 2]), Stamp>,
    images: FxHashMap<ImageKey, (Origin, Texels)>,
    large_images: FxHashMap<ImageKey, (Origin, Arc<wgpu::BindGroup>)>,
    /// The pipelines of each material, or `None` for one that the device refused.
    materials: FxHashMap<Arc<str>, Option<Pipelines>>,
    ramps: FxHashMap<Vec<(u32, [u8; 4])>, Texels>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ImageKey {
    address: usize,
    origin: UVec2,
    source_size: UVec2,
    size: UVec2,
}

fn premultiply(pixels: &mut [u8]) {
    for pixel in pixels.chunks_exact_mut(4) {
        let alpha = u16::from(pixel[3]);
        for channel in &mut pixel[..3] {
            *channel = ((u16::from(*channel) * alpha + 127) / 255) as u8;
        }
    }
}

impl Pictures {
    pub fn new(device: &wgpu::Device, bind_groups: &BindGroups) -> Self {
        let masks = Atlas::new(device, wgpu::TextureFormat::R8Unorm, 1024, Budget::DEFAULT.mask_side(device));
        let colors =
            Atlas::new(device, wgpu::TextureFormat::Rgba8Unorm, 512, Budget::DEFAULT.color_side(device));
        Self::with_atlases(device, bind_groups, masks, colors)
    }

    fn with_atlases(device: &wgpu::Device, bind_groups: &BindGroups, masks: Atlas, colors: Atlas) -> Self {
        Self {
            color_atlas: bind_groups.texture(device, &colors.view()),
            masks,
            colors,
            bind_groups: bind_groups.clone(),
            rasterizer: Rasterizer::default(),
            largest_glyph: LARGEST_GLYPH,
            glyphs: FxHashMap::default(),
            meshes: FxHashMap::default(),
            images: FxHashMap::default(),
            large_images: FxHashMap::default(),
            materials: FxHashMap::default(),
            ramps: FxHashMap::default(),
        }
    }

    pub fn mask_view(&self) -> wgpu::TextureView {
        self.masks.view()
    }

    pub fn atlas_bytes(&self) -> u64 {
        self.masks.bytes() + self.colors.bytes()
    }

    pub fn used_texels(&self) -> u32 {
        self.masks.used_texels() + self.colors.used_texels()
    }

    pub fn overflowed(&self) -> bool {
        self.masks.overflowed || self.colors.overflowed || self.glyphs.len() > MOST_GLYPHS
    }

    /// Whether starting again would give more room than there is now.
    pub fn can_grow(&self) -> bool {
        [&self.masks, &self.colors].iter().any(|atlas| atlas.overflowed && atlas.can_grow())
    }

    /// A smaller limit for glyphs, if they have one to spare.
    pub fn smaller_glyphs(&self) -> Option<f32> {
        Some(self.largest_glyph * 0.5).filter(|it| *it >= LARGEST_ORDINARY_GLYPH)
    }

    pub fn longest_mask(&self) -> u32 {
        self.masks.largest_side - 8
    }

    pub fn accept_overflow(&mut self) {
        self.masks.overflowed = false;
        self.colors.overflowed = false;
    }

    /// Empties both atlases. Every quad that pointed into them must be made again.
    pub fn start_again(&mut self, device: &wgpu::Device, budget: Budget) {
        let (large_images, materials) =
            (std::mem::take(&mut self.large_images), std::mem::take(&mut self.materials));
        let emptied = Self::with_atlases(
            device,
            &self.bind_groups,
            self.masks.successor(device, budget.mask_side(device)),
            self.colors.successor(device, budget.color_side(device)),
        );
        *self = Self { large_images, materials, rasterizer: std::mem::take(&mut self.rasterizer), ..emptied };
    }

    /// Frees the large images that no layer shows.
    pub fn free_unused(&mut self) {
        self.large_images.retain(|_, (_, texture)| Arc::strong_count(texture) > 1);
    }

    #[inline]
    pub fn glyph(&mut self, uploader: &mut Uploader, faces: &Faces, key: GlyphKey) -> Option<Stamp> {
        *self.glyphs.entry(key).or_insert_with(|| {
            let Raster { offset, size, mut bytes, is_color } =
                self.rasterizer.draw(faces.face(key.face), key)?;
            if is_color {
                premultiply(&mut bytes);
            }
            let atlas = if is_color { &mut self.colors } else { &mut self.masks };
            Some(Stamp { texels: atlas.insert(uploader, size, || bytes)?, offset, is_color })
        })
    }

    /// The mask of a mesh at this many texels to one of its units.
    pub fn mesh(&mut self, uploader: &mut Uploader, mesh: &Mesh, scale: Vec2) -> Option<Stamp> {
        let key = (mesh.fingerprint, scale.to_array().map(f32::to_bits));
        if let Some(stamp) = self.meshes.get(&key) {
            return Some(*stamp);
        }
        self.rasterizer.count += 1;
        let min = (mesh.bounds.min * scale).floor();
        let size = ((mesh.bounds.max * scale).ceil() - min).as_uvec2().max(UVec2::ONE);
        let texels = self.masks.insert(uploader, size, || coverage::rasterize(mesh, scale, -min, size))?;
        let stamp = Stamp { texels, offset: min.as_ivec2(), is_color: false };
        self.meshes.insert(key, stamp);
        Some(stamp)
    }

    pub fn material(&mut self, uploader: &Uploader, source: &Arc<str>) -> Option<Pipelines> {
        if self.materials.len() > MOST_MATERIALS {
            self.materials.clear();
        }
        let make = || {
            let pipelines = self.bind_groups.pipelines(uploader.device, source, &[Shading::Everything]);
            pipelines
                .inspect_err(|error| {
                    uploader
                        .diagnostics
                        .warn(Code::NotShown, format!("a material is drawn as its plain colour: {error}"))
                })
                .ok()?
                .pop()
        };
        self.materials.entry(source.clone()).or_insert_with(make).clone()
    }

    /// A brush's part of its picture, for a box of this many pixels.
    pub fn image(&mut self, uploader: &mut Uploader, brush: &ImageBrush, drawn: Vec2) -> Picture {
        let (origin, source_size) = (brush.region.min.as_uvec2(), brush.region.size().as_uvec2());
        let longest = uploader.device.limits().max_texture_dimension_2d;
        match &brush.source {
            // It is halved until it has under two texels to a pixel, so that it does not sparkle.
            ImageSource::Pixels(image) => {
                let texels_per_pixel = (brush.region.size() / drawn).min_element() as u32;
                let divisor = (1 << texels_per_pixel.clamp(1, 1 << 14).ilog2())
                    .max(source_size.max_element().div_ceil(longest));
                let size = source_size.map(|side| side.div_ceil(divisor));
                self.keep(uploader, Origin::Pixels(Arc::downgrade(&image.0)), brush.region, size, || {
                    let mut part =
                        imageops::crop_imm(&*image.0, origin.x, origin.y, source_size.x, source_size.y)
                            .to_image();
                    // Before filtering, or the colour of transparent pixels would bleed into a fringe.
                    premultiply(&mut part);
                    if size == source_size { part } else { imageops::thumbnail(&part, size.x, size.y) }
                        .into_raw()
                })
            }
            #[cfg(feature = "svg")]
            ImageSource::Svg(svg) => {
                let size =
                    drawn.round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(longest.min(LONGEST_SVG_SIDE)));
                self.keep(uploader, Origin::Svg(Arc::downgrade(&svg.0)), brush.region, size, || {
                    svg.rasterize(brush.region, size)
                })
            }
            ImageSource::Texture(texture) => {
                let owner = Origin::Texture(Arc::downgrade(texture));
                let key = ImageKey { address: owner.address(), origin, source_size, size: source_size };
                let bound = match self.large_images.entry(key) {
                    Entry::Occupied(known) => known.get().1.clone(),
                    Entry::Vacant(new) => {
                        let errors = uploader.device.push_error_scope(wgpu::ErrorFilter::Validation);
                        let group = Arc::new(self.bind_groups.texture(uploader.device, &texture.view));
                        // It may be from a device that has been lost.
                        if let Some(error) = pollster::block_on(errors.pop()) {
                            uploader.diagnostics.warn(
                                Code::NotShown,
                                format!("a texture of the game's is not drawn: {error}"),
                            );
                            return self.keep(uploader, owner, brush.region, UVec2::ONE, || vec![0; 4]);
                        }
                        new.insert((owner, group)).1.clone()
                    }
                };
                Picture {
                    texels: super::quad::corners(brush.region).map(|texel| texel as u16),
                    solo: Solo { texture: Some(bound), pipelines: None, is_live: true },
                    is_linear: texture.is_linear,
                }
            }
        }
    }

    /// Uploads premultiplied pixels that show a region of a picture, unless they are there.
    fn keep(
        &mut self,
        uploader: &mut Uploader,
        image: Origin,
        region: Rect,
        size: UVec2,
        pixels: impl Fn() -> Vec<u8> + Copy,
    ) -> Picture {
        let (origin, source_size) = (region.min.as_uvec2(), region.size().as_uvec2());
        let key = ImageKey { address: image.address(), origin, source_size, size };
        if size.element_product() <= MOST_SHARED_PIXELS && size.max_element() <= LONGEST_SHARED_SIDE {
            let known = self.images.get(&key).map(|(_, texels)| *texels);
            if let Some(texels) = known.or_else(|| self.colors.insert(uploader, size, pixels)) {
                self.images.insert(key, (image, texels));
                return Picture { texels, ..Picture::default() };
            }
        }
        let (_, texture) = self.large_images.entry(key).or_insert_with(|| {
            let texture = create_texture(
                uploader.device,
                wgpu::TextureFormat::Rgba8Unorm,
                size,
                wgpu::TextureUsages::COPY_DST,
            );
            uploader.write_texture(&texture, UVec2::ZERO, size, &pixels());
            let texture =
                self.bind_groups.texture(uploader.device, &texture.create_view(&Default::default()));
            (image, Arc::new(texture))
        });
        let solo = Solo { texture: Some(texture.clone()), ..Solo::default() };
        Picture { texels: [0, 0, size.x as u16, size.y as u16], solo, is_linear: false }
    }

    /// A row of the colour atlas with a gradient's colours.
    pub fn ramp(&mut self, uploader: &mut Uploader, gradient: &Gradient) -> Option<Texels> {
        let key: Vec<_> =
            gradient.stops().iter().map(|(at, color)| (at.to_bits(), color.to_bytes())).collect();
        if let Some(texels) = self.ramps.get(&key) {
            return Some(*texels);
        }
        let texels = self.colors.insert(uploader, UVec2::new(RAMP_WIDTH, 1), || {
            let color = |texel| gradient.color_at(texel as f32 / (RAMP_WIDTH - 1) as f32).to_bytes();
            let mut row: Vec<u8> = (0..RAMP_WIDTH).flat_map(color).collect();
            premultiply(&mut row);
            row
        })?;
        self.ramps.insert(key, texels);
        Some(texels)
    }
}
