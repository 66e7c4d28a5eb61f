//! What is done to the picture of a widget with its descendants, beside filtering it.

use super::{Brush, Drawing, Filter, Path};
use crate::{color::Color, gradient::Gradient, image::Image};

/// How a widget's colours mix with what lies behind it, as in CSS's `mix-blend-mode`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlendMode {
    /// They cover it.
    #[default]
    Normal,
    /// They add their light to it, as CSS's `plus-lighter` does.
    Add,
    /// They darken it, and white leaves it as it is.
    Multiply,
    /// They lighten it, and black leaves it as it is.
    Screen,
}

/// What a widget and its descendants show through. It is stretched over the widget's box, and only its alpha counts.
///
/// ```
/// # use proscenium::{Gradient, Mask, Path, prelude::*};
/// let fading = scroller().mask(Mask::brush("linear-gradient(#000 80%, #0000)".parse::<Gradient>()?));
/// let diamond = Path::polygon([(1.0, 0.0), (2.0, 1.0), (1.0, 2.0), (0.0, 1.0)]);
/// let portrait = stack().size(96.0, 96.0).mask(Mask::path(diamond));
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Mask {
    pub(crate) brush: Brush,
    pub(crate) path: Option<Path>,
}

impl Mask {
    /// A gradient, an image or a material, as CSS's `mask-image` has it.
    pub fn brush(brush: impl Into<Brush>) -> Self {
        Self { brush: Brush::NONE, path: None }.fill(brush)
    }

    /// The inside of a path, whose bounds are stretched over the box. Like CSS's `clip-path`, it also keeps the pointer out.
    pub fn path(path: Path) -> Self {
        Self { brush: Color::BLACK.into(), path: Some(path) }
    }

    /// Sets what it is filled with.
    pub fn fill(self, brush: impl Into<Brush>) -> Self {
        let brush = match brush.into() {
            Brush::Solid(color) => color.sanitized().into(),
            other => other,
        };
        Self { brush, ..self }
    }

    pub(crate) fn mix(&self, other: &Self, amount: f32) -> Option<Self> {
        let brush = self.brush.mix(&other.brush, amount)?;
        (self.path == other.path).then(|| other.clone().fill(brush))
    }
}

macro_rules! masks_from {
    ($($make:ident: $($type:ty),*;)*) => {$($(
        impl From<$type> for Option<Mask> {
            fn from(value: $type) -> Self {
                Some(Mask::$make(value))
            }
        }
    )*)*};
}

masks_from! {
    brush: Brush, Gradient, Image, super::ImageBrush, super::Material;
    path: Path;
}

/// A widget's effects as the paint pass leaves them, with their colours and times worked out.
#[derive(Debug)]
pub(crate) struct PaintedEffects {
    pub filter: Filter,
    /// The shapes of its mask, in its own units.
    pub mask: Option<Drawing>,
    pub blend_mode: BlendMode,
}

impl PartialEq for PaintedEffects {
    fn eq(&self, other: &Self) -> bool {
        self.filter == other.filter
            && self.blend_mode == other.blend_mode
            && self.mask.as_ref().map(Drawing::shapes) == other.mask.as_ref().map(Drawing::shapes)
    }
}
