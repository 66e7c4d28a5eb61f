//! A game's own shader as a fill.

use std::sync::Arc;

use glam::Vec4;

use super::ImageBrush;
use crate::{color::Color, geometry::sanitize};

/// A WGSL function that colours each pixel of a box, with the values that it is given. `Material::new` makes one.
///
/// Clones share the pipeline. The box's corners, border, clip and opacity apply as to any fill. A tween between two
/// clones animates `params` and `color`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Material {
    pub(crate) source: Arc<str>,
    pub(crate) params: Vec4,
    pub(crate) color: Color,
    pub(crate) image: Option<ImageBrush>,
    /// The seconds that it is painted at, if it is animated.
    pub(crate) time: Option<f32>,
}

impl Material {
    pub(super) fn unchecked(wgsl: &str) -> Self {
        Self { source: wgsl.into(), params: Vec4::ZERO, color: Color::WHITE, image: None, time: None }
    }

    /// The material in a file. Without the renderer, as in a build script, its WGSL cannot be checked.
    pub(crate) fn from_file(wgsl: &str) -> crate::error::Result<Self> {
        #[cfg(feature = "render")]
        return Self::new(wgsl);
        #[cfg(not(feature = "render"))]
        Ok(Self::unchecked(wgsl))
    }

    /// Four numbers for `in.params`. They are 0 by default.
    pub fn params(self, params: impl Into<Vec4>) -> Self {
        Self { params: params.into().map(sanitize), ..self }
    }

    /// The colour for `in.color`. It is white by default.
    pub fn color(self, color: Color) -> Self {
        Self { color: color.sanitized(), ..self }
    }

    /// The picture that `material_image(uv)` reads.
    pub fn image(self, image: impl Into<ImageBrush>) -> Self {
        Self { image: Some(image.into()), ..self }
    }

    /// Makes `in.time` run, in seconds that start again each hour. The UI then needs every frame while it shows.
    pub fn animated(self) -> Self {
        Self { time: Some(0.0), ..self }
    }

    pub(crate) fn mix(&self, other: &Self, amount: f32) -> Option<Self> {
        let (params, color) = (self.params.lerp(other.params, amount), self.color.mix(other.color, amount));
        (self.source == other.source).then(|| other.clone().params(params).color(color))
    }
}
