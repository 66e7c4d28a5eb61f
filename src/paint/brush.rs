//! What shapes are filled with.

use std::sync::Arc;

use glam::Vec2;

use crate::{
    color::Color,
    geometry::{Edges, Rect, tame},
    image::Image,
};

/// A fill. A [`Color`], [`Gradient`], [`Image`] or [`ImageBrush`] converts into one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Brush {
    /// One colour.
    Solid(Color),
    /// Colours that run into each other.
    Gradient(Gradient),
    /// A picture. It fills boxes; a path takes only its tint.
    Image(Arc<ImageBrush>),
}

impl Brush {
    /// Draws nothing.
    pub const NONE: Self = Self::Solid(Color::TRANSPARENT);

    pub(crate) fn is_visible(&self) -> bool {
        !matches!(self, Self::Solid(color) if !color.is_visible())
    }
}

impl From<Color> for Brush {
    fn from(color: Color) -> Self {
        Self::Solid(color)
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

impl From<Image> for Brush {
    fn from(image: Image) -> Self {
        ImageBrush::new(image).into()
    }
}

/// Colours that run into each other across a box. They mix in premultiplied sRGB, as in CSS.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    /// Degrees clockwise from "towards the top".
    pub(crate) angle: f32,
    /// At least one, in order, within 0 to 1.
    pub(crate) stops: Arc<[(f32, Color)]>,
}

impl Gradient {
    /// From the top edge to the bottom one.
    pub fn vertical(top: Color, bottom: Color) -> Self {
        Self::linear(180.0, [(0.0, top), (1.0, bottom)])
    }

    /// From the left edge to the right one.
    pub fn horizontal(left: Color, right: Color) -> Self {
        Self::linear(90.0, [(0.0, left), (1.0, right)])
    }

    /// Runs at an angle in degrees, clockwise from "towards the top". Each stop is a position from 0 to 1
    /// and the colour there.
    pub fn linear(angle: f32, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        let mut stops: Vec<_> =
            stops.into_iter().map(|(at, color)| (tame(at).clamp(0.0, 1.0), color.tamed())).collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        if stops.is_empty() {
            stops.push((0.0, Color::TRANSPARENT));
        }
        Self { angle: tame(angle), stops: stops.into() }
    }

    /// The colour at a position from 0 to 1.
    pub fn color_at(&self, position: f32) -> Color {
        let next = self.stops.partition_point(|(at, _)| *at <= position);
        let (start, from) = self.stops[next.saturating_sub(1)];
        match self.stops.get(next) {
            Some(&(end, to)) if next > 0 => from.mix(to, (position - start) / (end - start)),
            _ => from,
        }
    }
}

/// A picture and how it covers a box.
///
/// ```
/// # use proscenium::{Image, ImageBrush};
/// # let art = Image::from_rgba(48, 48, vec![255; 48 * 48 * 4])?;
/// // The corners keep their 16 pixels at any size; the edges and the middle stretch.
/// let frame = ImageBrush::new(art).nine_slice(16.0);
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct ImageBrush {
    pub(crate) image: Image,
    /// In the image's pixels: whole, inside it, and never empty.
    pub(crate) region: Rect,
    pub(crate) slice: Edges,
    pub(crate) density: f32,
    pub(crate) tint: Color,
    pub(crate) pixelated: bool,
}

impl ImageBrush {
    /// The whole image, stretched over the box.
    pub fn new(image: Image) -> Self {
        let region = Rect::from_size(image.size().as_vec2());
        Self { image, region, slice: Edges::ZERO, density: 1.0, tint: Color::WHITE, pixelated: false }
    }

    /// Shows only this part of the image, in its pixels: one sprite of a sheet.
    pub fn region(mut self, region: Rect) -> Self {
        let (size, region) = (self.image.size().as_vec2(), region.tamed());
        let min = region.min.round().clamp(Vec2::ZERO, size - 1.0);
        self.region = Rect { min, max: region.max.round().clamp(min + 1.0, size) };
        self
    }

    /// Keeps this many pixels along each edge from stretching across it.
    pub fn nine_slice(mut self, edges: impl Into<Edges>) -> Self {
        self.slice = edges.into().to_array().map(|edge| tame(edge).max(0.0)).into();
        self
    }

    /// How many of the image's pixels make one UI unit: 2 for art drawn at twice its size. The default is 1.
    pub fn density(mut self, pixels_per_unit: f32) -> Self {
        self.density = tame(pixels_per_unit).max(1.0 / 1024.0);
        self
    }

    /// Multiplies every pixel by a colour.
    pub fn tint(mut self, tint: Color) -> Self {
        self.tint = tint.tamed();
        self
    }

    /// Keeps pixels square when the image is enlarged, for pixel art.
    pub fn pixelated(mut self, pixelated: bool) -> Self {
        self.pixelated = pixelated;
        self
    }

    /// The part of the image that shows, in its pixels.
    pub fn source_rect(&self) -> Rect {
        self.region
    }

    /// Whether it has nine slices.
    pub fn is_sliced(&self) -> bool {
        self.slice != Edges::ZERO
    }

    /// The size in UI units at which it is not stretched.
    pub fn size(&self) -> Vec2 {
        self.region.size() / self.density
    }
}

impl From<Image> for ImageBrush {
    fn from(image: Image) -> Self {
        Self::new(image)
    }
}

/// A soft shadow or glow around a box. It does not show through the box itself.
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

    /// Moves it.
    pub const fn offset(mut self, x: f32, y: f32) -> Self {
        self.offset = Vec2::new(x, y);
        self
    }

    /// Grows it, or shrinks it with a negative number.
    pub const fn spread(mut self, spread: f32) -> Self {
        self.spread = spread;
        self
    }

    pub(crate) fn tamed(self) -> Self {
        Self {
            color: self.color.tamed(),
            blur: tame(self.blur).max(0.0),
            offset: self.offset.map(tame),
            spread: tame(self.spread),
        }
    }
}
