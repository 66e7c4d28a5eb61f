//! A game's own textures and shaders, checked as they come in.

use std::sync::Arc;

use glam::{UVec2, Vec4};
use wgpu::naga;

use super::{shader, target::is_linear};
use crate::{
    color::Color,
    error::{Error, Result},
    paint::{GameTexture, ImageBrush, ImageSource, Material},
};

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

impl Material {
    /// Checks WGSL that defines `fn material(in: MaterialInput) -> vec4f`, which returns sRGB with straight alpha.
    ///
    /// `in` has `uv` (0 to 1 across the box), `size` (in pixels), `params`, `color` and `time`. The function may call
    /// `material_image(uv)`. An error names the line that is wrong.
    ///
    /// ```
    /// # use proscenium::{prelude::*, Material};
    /// let stripes = Material::new(
    ///     "fn material(in: MaterialInput) -> vec4f {
    ///         return in.color * step(0.5, fract(in.uv.x * in.params.x - in.time));
    ///     }",
    /// )?;
    /// let bar = column().size(200.0, 20.0).background(stripes.params([8.0, 0.0, 0.0, 0.0]).animated());
    /// # Ok::<(), proscenium::Error>(())
    /// ```
    pub fn new(wgsl: &str) -> Result<Self> {
        let wgsl = wgsl.trim_start_matches('\u{FEFF}');
        let whole = shader::with_material(wgsl);
        let module =
            naga::front::wgsl::parse_str(&whole).map_err(|it| Error::Material(it.emit_to_string(&whole)))?;
        naga::valid::Validator::new(
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::default(),
        )
        .validate(&module)
        .map_err(|it| Error::Material(it.emit_to_string(&whole)))?;
        let ours = |name: &Option<String>| name.as_ref().is_some_and(|name| name.starts_with(shader::PREFIX));
        if module.entry_points.len() != 2
            || module.global_variables.iter().any(|(_, it)| it.binding.is_some() && !ours(&it.name))
        {
            return Err(Error::Material("it may have no entry points or bindings of its own".into()));
        }
        Ok(Self { source: wgsl.into(), params: Vec4::ZERO, color: Color::WHITE, image: None, time: None })
    }
}
