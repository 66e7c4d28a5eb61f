//! Vector pictures.

use std::{fmt, path::Path, sync::Arc};

use glam::Vec2;
use resvg::usvg;

use super::Image;
use crate::{
    error::{Error, Result},
    text_file,
};

/// An SVG picture, which is drawn afresh for each size at which it shows. It goes wherever an [`Image`] does.
///
/// Text and raster images in it are left out, so turn text into outlines first. Clones are cheap.
#[derive(Clone)]
pub struct Svg(pub(crate) Arc<usvg::Tree>);

impl Svg {
    /// The most bytes that a file may have.
    pub const MAX_BYTES: usize = 16 << 20;

    /// Reads an SVG file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = text_file::read_bytes(path, Self::MAX_BYTES as u64 >> 20).map_err(Error::io(path))?;
        Self::decode(&bytes).map_err(|error| error.in_file(path))
    }

    /// Reads the bytes of an SVG file. It never opens the files that those name.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Error::Image(format!("the SVG is over the limit of {} MiB", Self::MAX_BYTES >> 20)));
        }
        let text = text_file::decode(bytes)
            .map_err(|error| Error::Image(format!("expected an SVG file ({error})")))?;
        let tree = usvg::Tree::from_data_nested(text.as_bytes(), &Default::default(), &Default::default())
            .map_err(|error| Error::Image(format!("expected a whole SVG file ({error})")))?;
        let svg = Self(Arc::new(tree));
        match svg.size() {
            size if size.max_element() <= Image::MAX_SIDE as f32 => Ok(svg),
            Vec2 { x, y } => {
                Err(Error::Image(format!("it is {x}×{y}, over the limit of {} a side", Image::MAX_SIDE)))
            }
        }
    }

    /// The width and height that the file gives, in whole pixels.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.0.size().width(), self.0.size().height()).round().max(Vec2::ONE)
    }

    /// Draws a part of it into premultiplied pixels.
    pub(crate) fn rasterize(&self, part: crate::geometry::Rect, size: glam::UVec2) -> Vec<u8> {
        use resvg::tiny_skia::{PixmapMut, Transform};
        let mut pixels = vec![0; size.element_product() as usize * 4];
        let enlargement = size.as_vec2() / part.size();
        let scale = enlargement * self.size() / Vec2::new(self.0.size().width(), self.0.size().height());
        let shift = -part.min * enlargement;
        if let Some(mut pixmap) = PixmapMut::from_bytes(&mut pixels, size.x, size.y) {
            resvg::render(
                &self.0,
                Transform::from_row(scale.x, 0.0, 0.0, scale.y, shift.x, shift.y),
                &mut pixmap,
            );
        }
        pixels
    }
}

impl PartialEq for Svg {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Svg({}×{})", self.size().x, self.size().y)
    }
}
