//! What lies behind widgets with a backdrop filter.
//!
//! The host's pass cannot be read while it is drawn. So the game's scene and the UI below those widgets are first drawn once more
//! into a texture, as far as they are needed, and each backdrop is filtered from that when its turn comes.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{
    filter_passes::{Encoding, FilterPasses, Recording},
    filter_plan::FilterPlan,
    layer_texture::{LayerTexture, QuadTarget},
    pipeline::BindGroups,
    target::Hdr,
};
use crate::{
    compose::ItemId,
    error::{Error, Result},
    geometry::Rect,
    paint::is_linear,
};

/// Each takes several passes in every frame, so a screen may have no more than this many, with this many pixels together.
const MOST_BACKDROPS: usize = 256;
const MOST_PIXELS: f32 = 4.0 * 3840.0 * 2160.0;

/// The backdrop of one item.
pub(super) struct Backdrop {
    /// The pixels that it shows in.
    pub region: Rect,
    pub plan: FilterPlan,
    /// It has none while there is no scene.
    pub filtered: Option<LayerTexture>,
}

/// The backdrops of one layer.
#[derive(Default)]
pub(super) struct Backdrops {
    pub all: FxHashMap<ItemId, Backdrop>,
}

impl Backdrops {
    pub fn has_room_for(&self, id: ItemId, region: Rect) -> bool {
        let others =
            || self.all.iter().filter(|(other, _)| **other != id).map(|(_, backdrop)| backdrop.region);
        let pixels: f32 = others().chain([region]).map(|region| region.size().element_product()).sum();
        others().count() < MOST_BACKDROPS && pixels <= MOST_PIXELS
    }

    /// Gives an item another backdrop, or none.
    #[inline]
    pub fn set(&mut self, id: ItemId, backdrop: Option<Backdrop>) {
        let old = if self.all.is_empty() { None } else { self.all.remove(&id) };
        if let Some(backdrop) = backdrop {
            self.all.insert(id, Backdrop { filtered: old.and_then(|old| old.filtered), ..backdrop });
        }
    }

    pub fn bytes(&self) -> u64 {
        self.all.values().flat_map(|backdrop| &backdrop.filtered).map(|texture| texture.bytes).sum()
    }
}

/// The game's scene, and the texture in which the UI is drawn over a part of it.
#[derive(Default)]
pub(super) struct SceneBelow {
    /// What the host has lent for the next upload.
    pub lent: Option<wgpu::Texture>,
    /// For a scene that cannot be sampled.
    copy: Option<wgpu::Texture>,
    below: Option<QuadTarget>,
}

impl SceneBelow {
    /// An error unless a texture can be a scene.
    pub fn check(texture: &wgpu::Texture) -> Result<()> {
        use wgpu::TextureUsages as Usages;
        let needs = [
            (
                texture.usage().intersects(Usages::TEXTURE_BINDING | Usages::COPY_SRC),
                "the usage TEXTURE_BINDING or COPY_SRC",
            ),
            (
                texture.dimension() == wgpu::TextureDimension::D2 && texture.depth_or_array_layers() == 1,
                "to be one 2D layer",
            ),
            (texture.sample_count() == 1, "to have one sample; resolve it first"),
            (
                texture.format().sample_type(None, None)
                    == Some(wgpu::TextureSampleType::Float { filterable: true }),
                "a filterable colour format",
            ),
        ];
        match needs.iter().find(|(is_met, _)| !is_met) {
            Some((_, need)) => Err(Error::Image(format!("the scene's texture needs {need}"))),
            None => Ok(()),
        }
    }

    /// Frees its textures.
    pub fn clear(&mut self) {
        self.copy = None;
        self.below = None;
    }

    pub fn bytes(&self) -> u64 {
        self.below.as_ref().map_or(0, |below| below.texture.bytes)
    }

    /// Uses up the scene that was lent, and returns a target that holds some pixels of it.
    pub fn start(
        &mut self,
        area: Rect,
        window: Window,
        filters: &mut FilterPasses,
        recording: &mut Recording,
    ) -> Option<&QuadTarget> {
        let mut scene = self.lent.take()?;
        let Window { size, white_nits, bind_groups, masks } = window;
        self.below = QuadTarget::covering(self.below.take(), area, recording.uploader, bind_groups, masks);
        let below = self.below.as_ref()?;
        let device = recording.uploader.device;
        if !scene.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING) {
            self.copy.take_if(|copy| copy.size() != scene.size() || copy.format() != scene.format());
            let size = glam::UVec2::new(scene.width(), scene.height());
            let copy = self.copy.get_or_insert_with(|| {
                super::atlas::create_texture(device, scene.format(), size, wgpu::TextureUsages::COPY_DST)
            });
            recording.encoder.copy_texture_to_texture(
                scene.as_image_copy(),
                copy.as_image_copy(),
                scene.size(),
            );
            scene = copy.clone();
        }
        let encoding = match bind_groups.target.hdr {
            Some(Hdr::ScRgb) if scene.format() == bind_groups.target.format => Encoding::ScRgb,
            Some(Hdr::Pq) if scene.format() == bind_groups.target.format => Encoding::Pq,
            _ if is_linear(scene.format()) => Encoding::Linear,
            _ => Encoding::Srgb,
        };
        let bind_group = bind_groups.texture(device, &scene.create_view(&Default::default()));
        filters.copy_scene(below, &bind_group, Rect::from_size(size), encoding, white_nits, recording);
        Some(below)
    }
}

/// What a scene is drawn for.
pub(super) struct Window<'a> {
    pub size: Vec2,
    pub white_nits: f32,
    pub bind_groups: &'a BindGroups,
    pub masks: &'a wgpu::Texture,
}
