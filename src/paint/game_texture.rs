//! A game's own textures as fills, checked as they come in.

use std::sync::Arc;

use glam::UVec2;

use super::image_brush::{ImageBrush, ImageSource};
use crate::error::{Error, Result};

/// A texture of the game's. It is the one thing of wgpu's that the core carries, and only the renderer looks into it.
#[derive(Debug, PartialEq)]
pub(crate) struct GameTexture {
    pub view: wgpu::TextureView,
    /// Whether sampling it gives linear light.
    pub is_linear: bool,
}

impl ImageBrush {
    /// Shows whatever a texture of the game's holds when the UI is drawn, such as a minimap or a portrait. Its alpha
    /// counts as premultiplied. It shows only on its own device, so make a new brush if that is replaced.
    ///
    /// An error unless it is a single 2D texture with one sample, `TEXTURE_BINDING` and a filterable colour format.
    pub fn from_texture(texture: &wgpu::Texture) -> Result<Self> {
        let (format, size) = (texture.format(), UVec2::new(texture.width(), texture.height()));
        let needs = [
            (texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING), "the usage TEXTURE_BINDING"),
            (
                texture.dimension() == wgpu::TextureDimension::D2 && texture.depth_or_array_layers() == 1,
                "to be one 2D layer",
            ),
            (texture.sample_count() == 1, "to have one sample; resolve it first"),
            (
                format.sample_type(None, None) == Some(wgpu::TextureSampleType::Float { filterable: true }),
                "a filterable colour format",
            ),
        ];
        if let Some((_, need)) = needs.iter().find(|(is_met, _)| !is_met) {
            return Err(Error::Image(format!("the texture needs {need}")));
        }
        let texture =
            GameTexture { view: texture.create_view(&Default::default()), is_linear: is_linear(format) };
        Ok(Self::of(ImageSource::Texture(Arc::new(texture)), size.as_vec2()))
    }
}

/// Whether shaders read and write a format as linear light.
pub(crate) fn is_linear(format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.is_srgb() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}
