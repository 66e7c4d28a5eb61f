//! The text of the quad shader, with or without a game's material, and the check of that material.

use std::sync::LazyLock;

use glam::Vec4;
use wgpu::naga;

use super::Material;
use crate::{
    color::Color,
    error::{Error, Result},
};

pub(crate) const NO_MATERIAL: &str = include_str!("../../shaders/no_material.wgsl");
const QUAD: &str = include_str!("../../shaders/quad.wgsl");
/// All that a material may know of.
const PUBLIC: [&str; 2] = ["MaterialInput", "material_image"];
/// What our other names get, so that none clashes with one of a material's, now or in a later version.
const PREFIX: &str = "proscenium_";

/// The material comes first, so that the compiler counts its lines from 1.
pub(crate) fn with_material(material: &str) -> String {
    static PREFIXED: LazyLock<String> = LazyLock::new(prefixed);
    format!("{material}\n{}", *PREFIXED)
}

fn prefixed() -> String {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    // A declaration starts its line, and its name is the last before the first of these.
    let declared: Vec<_> = (QUAD
        .lines()
        .filter(|line| line.starts_with(|it: char| it.is_alphabetic() || it == '@')))
    .filter_map(|line| line.split_once(if line.starts_with("fn ") { &['('][..] } else { &[':', '=', '{'] }))
    .filter_map(|(head, _)| head.split_whitespace().last().filter(|name| !PUBLIC.contains(name)))
    .collect();
    let mut before = ' ';
    let rename = |piece: &str| {
        let is_ours =
            declared.contains(&piece.trim_end_matches(|it| !is_in_name(it))) && !matches!(before, '@' | '.');
        before = piece.chars().last().unwrap_or(' ');
        [if is_ours { PREFIX } else { "" }, piece].concat()
    };
    QUAD.split_inclusive(|letter| !is_in_name(letter)).map(rename).collect()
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
        Ok(Self { source: wgsl.into(), params: Vec4::ZERO, color: Color::WHITE, image: None, time: None })
    }
}
