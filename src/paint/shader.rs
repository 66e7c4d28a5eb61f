//! The text of the shaders, with or without a game's material.

use std::sync::LazyLock;

pub(crate) const NO_MATERIAL: &str = include_str!("../../shaders/no_material.wgsl");
const QUAD: &str = concat!(include_str!("../../shaders/quad.wgsl"), include_str!("../../shaders/color.wgsl"));
const FILTER: &str =
    concat!(include_str!("../../shaders/filter.wgsl"), include_str!("../../shaders/color.wgsl"));
/// The shader that draws surfaces in a game's scene.
pub(crate) const SURFACE: &str =
    concat!(include_str!("../../shaders/surface.wgsl"), include_str!("../../shaders/color.wgsl"));
/// All that a material may know of.
const PUBLIC: [&str; 2] = ["MaterialInput", "material_image"];
/// What our other names get, so that none clashes with one of a material's, now or in a later version.
pub(super) const PREFIX: &str = "proscenium_";

/// WebGPU would refuse a material that takes derivatives, since neighbouring pixels might not run it. Those of one quad do.
const DIRECTIVE: &str = "diagnostic(off, derivative_uniformity);";

/// A shader as a device is given it. Its lines keep their numbers.
pub(crate) fn for_device(shader: &str) -> String {
    format!("{DIRECTIVE} {shader}")
}

/// The quad shader. The material comes first, so that the compiler counts its lines from 1.
pub(crate) fn with_material(material: &str) -> String {
    static PREFIXED: LazyLock<String> = LazyLock::new(|| prefixed(QUAD));
    format!("{material}\n{}", *PREFIXED)
}

/// The shader of filters' passes.
pub(crate) fn filter_with_material(material: &str) -> String {
    static PREFIXED: LazyLock<String> = LazyLock::new(|| prefixed(FILTER));
    format!("{material}\n{}", *PREFIXED)
}

fn prefixed(shader: &str) -> String {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    // A declaration starts its line, and its name is the last before the first of these.
    let declared: Vec<_> = (shader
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
    shader.split_inclusive(|letter| !is_in_name(letter)).map(rename).collect()
}
