//! Makes the glyphs, path masks, images and gradient ramps that quads point at, unless they are on the GPU already.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{
    allowance::Allowance,
    atlas::Budget,
    pipeline::{BindGroups, Blending, Pipelines},
    raster::{GlyphKey, Raster, Rasterizer},
    reduce::Excerpt,
    residency::{Leases, Location, PictureId, Residency, Source, TextureId},
    shading::Shading,
    uploader::Uploader,
};
use crate::{
    color::Color,
    diagnostic::Code,
    geometry::Rect,
    gradient::Gradient,
    paint::{GameTexture, ImageBrush, ImageSource, Mesh, coverage, shader::NO_MATERIAL},
    text::Faces,
};

/// The texels of a gradient's ramp. `quad.wgsl` has the same number.
const RAMP_WIDTH: u32 = 256;
/// An SVG that shows larger is enlarged from this size.
#[cfg(feature = "svg")]
const LONGEST_SVG_SIDE: u32 = 4096;
/// Materials are kept, since a pipeline is slow to make, until there are this many.
const MOST_MATERIALS: usize = 256;
/// The keys of evicted pictures and of glyphs with no ink are dropped once there are this many.
const MOST_IDLE_KEYS: usize = 4096;
pub(super) const LARGEST_GLYPH: f32 = 512.0;

/// A mask or colour glyph on the GPU.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    /// Left, top, right and bottom.
    pub texels: [u16; 4],
    /// From its anchor to its top left texel.
    pub offset: IVec2,
    /// The texture of a colour glyph.
    pub texture: Option<TextureId>,
    picture: PictureId,
}

impl Stamp {
    /// For a picture of this size, which lies inside its border.
    fn new(location: Location, size: UVec2, offset: IVec2) -> Self {
        let min = location.corner + 1;
        let texels = [min.x, min.y, min.x + size.x, min.y + size.y].map(|texel| texel as u16);
        Self { texels, offset, texture: location.texture, picture: location.picture }
    }

    /// The part inside a box, which is in texels from its anchor.
    pub fn cut_to(self, clip: Rect) -> Self {
        let [left, top, right, bottom] = self.texels.map(i32::from);
        let (corner, size) = (IVec2::new(left, top), IVec2::new(right - left, bottom - top));
        let min = (clip.min.as_ivec2() - self.offset).clamp(IVec2::ZERO, size);
        let max = (clip.max.as_ivec2() - self.offset).clamp(min, size);
        let texels = [min.x + corner.x, min.y + corner.y, max.x + corner.x, max.y + corner.y]
            .map(|texel| texel as u16);
        Self { texels, offset: self.offset + min, ..self }
    }
}

/// A region of an image on the GPU.
#[derive(Clone, Copy, Default)]
pub(super) struct Picture {
    pub texels: Rect,
    pub texture: Option<TextureId>,
    pub is_linear: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct MeshKey {
    fingerprint: u64,
    scale_bits: [u32; 2],
}

/// Images are known by the addresses of their sources.
#[derive(PartialEq, Eq, Hash)]
enum ColorsKey {
    Pixels {
        address: usize,
        excerpt: Excerpt,
    },
    #[cfg(feature = "svg")]
    Svg {
        address: usize,
        region: [UVec2; 2],
        size: UVec2,
        current_color: [u8; 4],
    },
    Texture {
        address: usize,
    },
    Ramp {
        stop_bits: Vec<(u32, [u8; 4])>,
    },
}

pub(super) struct Pictures {
    pub residency: Residency,
    pub rasterizer: Rasterizer,
    /// Larger glyphs are rasterised at this size, in pixels, and enlarged.
    pub largest_glyph: f32,
    /// Whether a mask has found no room.
    pub has_overflowed: bool,
    pub allowance: Allowance,
    bind_groups: BindGroups,
    /// A glyph with no ink has `None`.
    glyphs: FxHashMap<GlyphKey, Option<Stamp>>,
    meshes: FxHashMap<MeshKey, Stamp>,
    colors: FxHashMap<ColorsKey, Location>,
    /// The pipelines of each material, or `None` for one that the device refused.
    materials: FxHashMap<Arc<str>, Option<Arc<Pipelines>>>,
    /// The pipelines that draw layers in each way but the usual one.
    blendings: FxHashMap<Blending, Option<Arc<Pipelines>>>,
}

/// Adds an empty border of one texel, for filtering.
fn with_border(pixels: &[u8], size: UVec2) -> Vec<u8> {
    let row = pixels.len() / size.y as usize;
    let texel = row / size.x as usize;
    let mut bordered = vec![0; (row + 2 * texel) * (size.y as usize + 2)];
    for (to, from) in bordered.chunks_exact_mut(row + 2 * texel).skip(1).zip(pixels.chunks_exact(row)) {
        to[texel..][..row].copy_from_slice(from);
    }
    bordered
}

fn mesh_key(mesh: &Mesh, scale: Vec2) -> MeshKey {
    MeshKey { fingerprint: mesh.fingerprint, scale_bits: scale.to_array().map(f32::to_bits) }
}

impl Pictures {
    pub fn new(device: &wgpu::Device, bind_groups: &BindGroups, budget: Budget) -> Self {
        Self {
            residency: Residency::new(device, bind_groups, budget),
            rasterizer: Rasterizer::default(),
            largest_glyph: LARGEST_GLYPH,
            has_overflowed: false,
            allowance: Allowance::new(None),
            bind_groups: bind_groups.clone(),
            glyphs: FxHashMap::default(),
            meshes: FxHashMap::default(),
            colors: FxHashMap::default(),
            materials: FxHashMap::default(),
            blendings: FxHashMap::default(),
        }
    }

    /// Frees what is over the budget, and forgets the pictures that have gone.
    pub fn trim(&mut self) {
        let residency = &mut self.residency;
        residency.trim();
        if self.glyphs.len() + self.meshes.len() + self.colors.len() > 2 * residency.len() + MOST_IDLE_KEYS {
            self.glyphs.retain(|_, stamp| stamp.is_some_and(|stamp| residency.contains(stamp.picture)));
            self.meshes.retain(|_, stamp| residency.contains(stamp.picture));
            self.colors.retain(|_, location| residency.contains(location.picture));
        }
    }

    /// The longest side that a path's mask may have.
    pub fn longest_mask(&self) -> u32 {
        (self.residency.mask_texture().width() / 2).min(2048) - 8
    }

    #[inline]
    pub fn glyph(
        &mut self,
        uploader: &mut Uploader,
        faces: &Faces,
        key: GlyphKey,
        leases: &mut Leases,
    ) -> Option<Stamp> {
        if let Some(&known) = self.glyphs.get(&key)
            && known.is_none_or(|stamp| self.residency.lease(stamp.picture, leases))
        {
            return known;
        }
        self.new_glyph(uploader, faces, key, leases)
    }

    #[cold]
    fn new_glyph(
        &mut self,
        uploader: &mut Uploader,
        faces: &Faces,
        key: GlyphKey,
        leases: &mut Leases,
    ) -> Option<Stamp> {
        let Some(Raster { offset, size, bytes, is_color }) = self.rasterizer.draw(faces.face(key.face), key)
        else {
            self.glyphs.insert(key, None);
            return None;
        };
        let location = if is_color {
            self.residency.add_colors(uploader, size + 2, &with_border(&bytes, size), None)
        } else {
            self.add_mask(uploader, size, || bytes)?
        };
        let stamp = Stamp::new(location, size, offset);
        self.glyphs.insert(key, Some(stamp));
        self.residency.lease(stamp.picture, leases);
        Some(stamp)
    }

    pub fn has_mesh(&self, mesh: &Mesh, scale: Vec2) -> bool {
        self.meshes.get(&mesh_key(mesh, scale)).is_some_and(|stamp| self.residency.contains(stamp.picture))
    }

    /// The mask of a mesh at this many texels to one of its units.
    pub fn mesh(
        &mut self,
        uploader: &mut Uploader,
        mesh: &Mesh,
        scale: Vec2,
        leases: &mut Leases,
    ) -> Option<Stamp> {
        if !self.has_mesh(mesh, scale) {
            self.rasterizer.count += 1;
            let min = (mesh.bounds.min * scale).floor();
            let size = ((mesh.bounds.max * scale).ceil() - min).as_uvec2().max(UVec2::ONE);
            let location = self.add_mask(uploader, size, || coverage::rasterize(mesh, scale, -min, size))?;
            self.meshes.insert(mesh_key(mesh, scale), Stamp::new(location, size, min.as_ivec2()));
        }
        let stamp = self.meshes[&mesh_key(mesh, scale)];
        self.residency.lease(stamp.picture, leases);
        Some(stamp)
    }

    fn add_mask(
        &mut self,
        uploader: &mut Uploader,
        size: UVec2,
        pixels: impl FnOnce() -> Vec<u8>,
    ) -> Option<Location> {
        let location = self.residency.add_mask(uploader, size + 2, || with_border(&pixels(), size));
        self.has_overflowed |= location.is_none();
        location
    }

    pub fn material(&mut self, uploader: &Uploader, source: &Arc<str>) -> Option<Arc<Pipelines>> {
        if self.materials.len() > MOST_MATERIALS {
            self.materials.clear();
        }
        let make = || match self.bind_groups.pipelines(
            uploader.device,
            source,
            &[Shading::Everything],
            Blending::Over,
        ) {
            Ok(mut pipelines) => pipelines.pop().map(Arc::new),
            Err(error) => {
                uploader
                    .diagnostics
                    .warn(Code::NotShown, format!("a material is drawn as its plain colour: {error}"));
                None
            }
        };
        self.materials.entry(source.clone()).or_insert_with(make).clone()
    }

    /// The pipelines that draw a layer in some way, or `None` for the usual ones.
    pub fn blending(&mut self, uploader: &Uploader, blending: Blending) -> Option<Arc<Pipelines>> {
        if blending == Blending::Over {
            return None;
        }
        let make =
            || match self.bind_groups.pipelines(uploader.device, NO_MATERIAL, &[Shading::Layers], blending) {
                Ok(mut pipelines) => pipelines.pop().map(Arc::new),
                Err(error) => {
                    uploader
                        .diagnostics
                        .warn(Code::NotShown, format!("a blend mode is drawn as the normal one: {error}"));
                    None
                }
            };
        self.blendings.entry(blending).or_insert_with(make).clone()
    }

    /// A brush's region of its picture, for a box of this many pixels. `None` if it has to wait for a later frame.
    pub fn image(
        &mut self,
        uploader: &mut Uploader,
        brush: &ImageBrush,
        drawn: Vec2,
        leases: &mut Leases,
    ) -> Option<Picture> {
        let (region, longest) = (brush.region, uploader.device.limits().max_texture_dimension_2d);
        let (location, texels) = match &brush.source {
            ImageSource::Pixels(image) => {
                let excerpt = Excerpt::new(image.size(), region, drawn, longest);
                let key = ColorsKey::Pixels { address: Arc::as_ptr(&image.0).addr(), excerpt };
                let source = Arc::downgrade(&image.0);
                let location = self
                    .keep_image(uploader, key, source, excerpt.size(), leases, || excerpt.texels(&image.0))?;
                (location, excerpt.texels_of(region))
            }
            #[cfg(feature = "svg")]
            ImageSource::Svg(svg) => {
                let size =
                    drawn.round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(longest.min(LONGEST_SVG_SIDE)));
                let corners = [region.min.as_uvec2(), region.max.as_uvec2()];
                let key = ColorsKey::Svg {
                    address: Arc::as_ptr(&svg.0).addr(),
                    region: corners,
                    size,
                    current_color: brush.current_color.to_bytes(),
                };
                let source = Arc::downgrade(&svg.0);
                let location = self.keep_image(uploader, key, source, size, leases, || {
                    svg.rasterize(region, size, brush.current_color)
                })?;
                (location, Rect::from_size(size.as_vec2()))
            }
            ImageSource::Texture(texture) => {
                return Some(self.game_texture(uploader, texture, region, leases));
            }
        };
        Some(Picture {
            texels: texels.translate(location.corner.as_vec2()),
            texture: location.texture,
            is_linear: false,
        })
    }

    /// Uploads an image's premultiplied texels, unless they are there or this frame's allowance is spent.
    fn keep_image(
        &mut self,
        uploader: &mut Uploader,
        key: ColorsKey,
        source: Source,
        size: UVec2,
        leases: &mut Leases,
        texels: impl FnOnce() -> Vec<u8>,
    ) -> Option<Location> {
        if let Some(known) = self.lease_colors(&key, leases) {
            return Some(known);
        } else if !self.allowance.admits(&source, &self.residency) {
            uploader.stats.waiting_pictures += 1;
            return None;
        }
        let texels = texels();
        self.allowance.spend(texels.len());
        let location = self.residency.add_colors(uploader, size, &texels, Some(source));
        Some(self.remember(key, location, leases))
    }

    fn game_texture(
        &mut self,
        uploader: &mut Uploader,
        texture: &Arc<GameTexture>,
        region: Rect,
        leases: &mut Leases,
    ) -> Picture {
        let key = ColorsKey::Texture { address: Arc::as_ptr(texture).addr() };
        let location = self.lease_colors(&key, leases).or_else(|| {
            let errors = uploader.device.push_error_scope(wgpu::ErrorFilter::Validation);
            let bind_group = self.bind_groups.texture(uploader.device, &texture.view);
            // It may be from a device that has been lost.
            if let Some(error) = super::waiting::caught_by(errors) {
                uploader
                    .diagnostics
                    .warn(Code::NotShown, format!("a texture of the game's is not drawn: {error}"));
                return None;
            }
            let source = Arc::downgrade(texture);
            let location = self.residency.add_live(bind_group, source);
            Some(self.remember(key, location, leases))
        });
        Picture {
            texels: region,
            texture: location.and_then(|location| location.texture),
            is_linear: texture.is_linear,
        }
    }

    /// A row of texels with a gradient's colours, above one with what their bytes leave out.
    pub fn ramp(&mut self, uploader: &mut Uploader, gradient: &Gradient, leases: &mut Leases) -> Location {
        let stop_bits = gradient.stops().iter().map(|(at, color)| (at.to_bits(), color.to_bytes())).collect();
        let key = ColorsKey::Ramp { stop_bits };
        self.lease_colors(&key, leases).unwrap_or_else(|| {
            let color = |texel: u32| {
                let Color { r, g, b, a } = gradient.color_at(texel as f32 / (RAMP_WIDTH - 1) as f32);
                [r * a, g * a, b * a, a].map(|channel| channel * 255.0)
            };
            let channels: Vec<f32> = (0..RAMP_WIDTH).flat_map(color).collect();
            let fractions = channels.iter().map(|channel| (channel.fract() * 255.0).round() as u8);
            let rows: Vec<u8> = channels.iter().map(|&channel| channel as u8).chain(fractions).collect();
            let location = self.residency.add_colors(uploader, UVec2::new(RAMP_WIDTH, 2), &rows, None);
            self.remember(key, location, leases)
        })
    }

    fn lease_colors(&mut self, key: &ColorsKey, leases: &mut Leases) -> Option<Location> {
        self.colors.get(key).copied().filter(|known| self.residency.lease(known.picture, leases))
    }

    fn remember(&mut self, key: ColorsKey, location: Location, leases: &mut Leases) -> Location {
        self.colors.insert(key, location);
        self.residency.lease(location.picture, leases);
        location
    }
}
