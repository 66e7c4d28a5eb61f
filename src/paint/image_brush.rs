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
}

impl ImageBrush {
    /// The whole image, stretched over the box.
    pub fn new(image: Image) -> Self {
        let size = image.size().as_vec2();
        Self::of(ImageSource::Pixels(image), size)
    }

    pub(crate) fn of(source: ImageSource, whole: Vec2) -> Self {
        let region = Rect::from_size(whole);
        Self { source, whole, region, slice: Edges::ZERO, density: 1.0, tint: Color::WHITE, pixelated: false }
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

/// A picture that is cut into equal cells, which are counted row by row.
///
/// ```
/// # use proscenium::{Image, prelude::*, SpriteSheet};
/// # let art = Image::from_rgba(64, 32, vec![255; 64 * 32 * 4])?;
/// let coins = SpriteSheet::new(art, 4, 2);
/// let (still, spinning) = (image(coins.frame(5)), sprite(coins).frame_rate(12.0));
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteSheet {
    whole: ImageBrush,
    columns: u32,
    frames: u32,
    cell: Vec2,
}

impl SpriteSheet {
    /// Cuts a picture, or a brush's region, into this many columns and rows: at least one, and at most one to a pixel.
    pub fn new(picture: impl Into<ImageBrush>, columns: u32, rows: u32) -> Self {
        let whole = picture.into();
        let cells = glam::UVec2::new(columns, rows).clamp(glam::UVec2::ONE, whole.region.size().as_uvec2());
        let cell = (whole.region.size() / cells.as_vec2()).floor();
        Self { columns: cells.x, frames: cells.x.saturating_mul(cells.y), cell, whole }
    }

    /// Leaves out the cells after this many, for a sheet whose last row is not full.
    #[must_use]
    pub fn first(self, frames: u32) -> Self {
        Self { frames: frames.clamp(1, self.frames), ..self }
    }

    /// How many cells it has.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// One cell. After the last comes the first again.
    pub fn frame(&self, index: u32) -> ImageBrush {
        let index = index % self.frames;
        let cell = Vec2::new((index % self.columns) as f32, (index / self.columns) as f32);
        self.whole.clone().region(Rect::at(self.whole.region.min + cell * self.cell, self.cell))
    }
}
