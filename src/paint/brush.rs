//! What shapes are filled with.

use std::sync::Arc;

use glam::Vec2;

use super::{ImageBrush, Material};
use crate::{color::Color, geometry::sanitize, gradient::Gradient, image::Image};

/// A fill. A [`Color`], [`Gradient`], [`Image`], [`ImageBrush`] or [`Material`] converts into one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Brush {
    /// One colour.
    Solid(Color),
    /// Colours that run into each other.
    Gradient(Gradient),
    /// A picture.
    Image(Arc<ImageBrush>),
    /// A shader of the game's own.
    Material(Arc<Material>),
}

impl Brush {
    /// Draws nothing.
    pub const NONE: Self = Self::Solid(Color::TRANSPARENT);

    /// The fill `amount` of the way to `other`, or `None` if there is nothing between the two.
    pub fn mix(&self, other: &Self, amount: f32) -> Option<Self> {
        Some(match (self, other) {
            (Self::Solid(from), Self::Solid(to)) => from.mix(*to, amount).into(),
            (Self::Gradient(from), Self::Gradient(to)) => from.mix(to, amount)?.into(),
            (Self::Solid(from), Self::Gradient(to)) => to.flattened(*from).mix(to, amount)?.into(),
            (Self::Gradient(from), Self::Solid(to)) => from.mix(&from.flattened(*to), amount)?.into(),
            (Self::Image(from), Self::Image(to))
                if (&from.source, from.region) == (&to.source, to.region) =>
            {
                ImageBrush::clone(to).tint(from.tint.mix(to.tint, amount)).into()
            }
            (Self::Material(from), Self::Material(to)) => from.mix(to, amount)?.into(),
            _ => return None,
        })
    }

    /// Whether it draws anything, which all but a transparent colour do.
    pub fn is_visible(&self) -> bool {
        !matches!(self, Self::Solid(color) if !color.is_visible())
    }
}

impl From<Color> for Brush {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl From<Color> for Option<Brush> {
    fn from(color: Color) -> Self {
        Some(color.into())
    }
}

impl From<Gradient> for Brush {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(gradient)
    }
}

impl From<ImageBrush> for Brush {
    fn from(image: ImageBrush) -> Self {
        Self::Image(Arc::new(image))
    }
}

impl From<Material> for Brush {
    fn from(material: Material) -> Self {
        Self::Material(Arc::new(material))
    }
}

impl From<Image> for Brush {
    fn from(image: Image) -> Self {
        ImageBrush::new(image).into()
    }
}

/// A soft shadow or glow: around a box, which it does not show through, or as `inner_shadow` inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Shadow {
    /// Its colour where it is densest.
    pub color: Color,
    /// How far it fades on each side of its edge, as in CSS.
    pub blur: f32,
    /// How far it is moved from the box.
    pub offset: Vec2,
    /// How much larger it is than the box, on each side.
    pub spread: f32,
}

impl Shadow {
    /// Draws nothing.
    pub const NONE: Self = Self::new(Color::TRANSPARENT, 0.0);

    /// A shadow straight behind the box.
    pub const fn new(color: Color, blur: f32) -> Self {
        Self { color, blur, offset: Vec2::ZERO, spread: 0.0 }
    }

    /// Moves the shadow by this many units.
    pub const fn offset(mut self, x: f32, y: f32) -> Self {
        self.offset = Vec2::new(x, y);
        self
    }

    /// Grows it, or shrinks it with a negative number.
    pub const fn spread(mut self, spread: f32) -> Self {
        self.spread = spread;
        self
    }

    pub(crate) fn sanitized(self) -> Self {
        Self {
            color: self.color.sanitized(),
            blur: sanitize(self.blur).max(0.0),
            offset: self.offset.map(sanitize),
            spread: sanitize(self.spread),
        }
    }
}
