//! Makes a material of a game's WGSL, after checking it with naga.

use wgpu::naga;

use super::{
    Material,
    shader::{PREFIX, with_material},
};
use crate::error::{Error, Result};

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
        let whole = with_material(wgsl);
        let module =
            naga::front::wgsl::parse_str(&whole).map_err(|it| Error::Material(it.emit_to_string(&whole)))?;
        naga::valid::Validator::new(
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::default(),
        )
        .validate(&module)
        .map_err(|it| Error::Material(it.emit_to_string(&whole)))?;
        let ours = |name: &Option<String>| name.as_ref().is_some_and(|name| name.starts_with(PREFIX));
        if module.entry_points.len() != 2
            || module.global_variables.iter().any(|(_, it)| it.binding.is_some() && !ours(&it.name))
        {
            return Err(Error::Material("it may have no entry points or bindings of its own".into()));
        }
        Ok(Self::unchecked(wgsl))
    }
}
