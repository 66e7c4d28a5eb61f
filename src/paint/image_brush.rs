//! Pictures as fills.

use glam::Vec2;

use crate::{
    color::Color,
    geometry::{Edges, Rect, sanitize},
    image::Image,
};

/// Where a picture's pixels come from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ImageSource {
    Pixels(Image),
    #[cfg(feature = "svg")]
    Svg(crate::image::Svg),
    #[cfg(feature = "render")]
    Texture(std::sync::Arc<super::GameTexture>),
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
    pub(crate) source: ImageSource,
    whole: Vec2,
    /// The part that shows, in the image's pixels. It is whole, inside the image, and never empty.
    pub(crate) region: Rect,
    pub(crate) slice: Edges,
    pub(crate) density: f32,
    pub(crate) tint: Color,
    pub(crate) pixelated: bool,
    pub(crate) flat: Option<Flat>,
    /// What an SVG's `currentColor` stands for. Painting fills it in.
    #[cfg(feature = "svg")]
    pub(crate) current_color: Color,
}

/// The one colour in which a picture's shape is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flat {
    /// That of the widget.
    Current,
    Color(Color),
}

impl ImageBrush {
    /// The whole image, stretched over the box.
    pub fn new(image: Image) -> Self {
        let size = image.size().as_vec2();
        Self::of(ImageSource::Pixels(image), size)
    }

    pub(crate) fn of(source: ImageSource, whole: Vec2) -> Self {
        let region = Rect::from_size(whole);
        Self {
            source,
            whole,
            region,
            slice: Edges::ZERO,
            density: 1.0,
            tint: Color::WHITE,
            pixelated: false,
            flat: None,
            #[cfg(feature = "svg")]
            current_color: Color::BLACK,
        }
    }

    /// The whole picture with at most this many pixels along a side, if it is made of pixels and has more.
    pub(crate) fn scaled_down(&self, most: u32) -> Self {
        match &self.source {
            ImageSource::Pixels(image) if image.size().max_element() > most => {
                Self::new(image.scaled_down(most))
            }
            _ => self.clone(),
        }
    }

    /// Shows only this part of the image, in its pixels: one sprite of a sheet.
    pub fn region(mut self, region: Rect) -> Self {
        let (size, region) = (self.whole, region.sanitized());
        let min = region.min.round().clamp(Vec2::ZERO, size - 1.0);
        self.region = Rect { min, max: region.max.round().clamp(min + 1.0, size) };
        self
    }

    /// Keeps this many pixels along each edge from stretching across it.
    pub fn nine_slice(mut self, edges: impl Into<Edges>) -> Self {
        self.slice = edges.into().to_array().map(|edge| sanitize(edge).max(0.0)).into();
        self
    }

    /// How many of the image's pixels make one UI unit: 2 for art drawn at twice its size. The default is 1.
    pub fn density(mut self, pixels_per_unit: f32) -> Self {
        self.density = sanitize(pixels_per_unit).max(1.0 / 1024.0);
        self
    }

    /// Multiplies every pixel by a colour.
    pub fn tint(mut self, tint: Color) -> Self {
        self.tint = tint.sanitized();
        self
    }

    /// Draws only its shape, in the `color` of the widget that shows it, as an icon of any colour should be.
    pub fn flat(self) -> Self {
        Self { flat: Some(Flat::Current), ..self }
    }

    /// Draws only its shape, in this colour.
    pub fn flat_color(self, color: Color) -> Self {
        Self { flat: Some(Flat::Color(color.sanitized())), ..self }
    }

    /// The brush for a widget of this colour, unless it is the same for any.
    #[inline]
    pub(crate) fn in_color(&self, color: Color) -> Option<Self> {
        match &self.source {
            _ if self.flat == Some(Flat::Current) => Some(self.clone().flat_color(color)),
            #[cfg(feature = "svg")]
            ImageSource::Svg(svg) if svg.takes_current_color() && self.flat.is_none() => Some(Self {
                current_color: color.with_alpha(1.0),
                tint: self.tint.with_alpha(self.tint.a * color.a),
                ..self.clone()
            }),
            _ => None,
        }
    }

    /// Says what its picture has that is not drawn, if anything.
    #[inline]
    pub(crate) fn left_out(&self) -> Option<&'static str> {
        match &self.source {
            #[cfg(feature = "svg")]
            ImageSource::Svg(svg) => svg.left_out(),
            _ => None,
        }
    }

    /// What its pixels are multiplied by, or what its shape is filled with if it is flat.
    #[cfg(feature = "render")]
    pub(crate) fn ink(&self) -> Color {
        let (Some(Flat::Color(flat)), tint) = (self.flat, self.tint) else { return self.tint };
        Color::rgba(flat.r * tint.r, flat.g * tint.g, flat.b * tint.b, flat.a * tint.a)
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

#[cfg(feature = "svg")]
impl From<crate::image::Svg> for ImageBrush {
    fn from(svg: crate::image::Svg) -> Self {
        let size = svg.size();
        Self::of(ImageSource::Svg(svg), size)
    }
}

#[cfg(feature = "svg")]
impl From<crate::image::Svg> for super::Brush {
    fn from(svg: crate::image::Svg) -> Self {
        ImageBrush::from(svg).into()
    }
}
