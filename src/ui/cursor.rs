//! What the mouse's cursor looks like.

use glam::UVec2;

use super::Ui;
use crate::{
    error::{Error, Result},
    image::Image,
    style::CursorShape,
};

/// A game's own art for the mouse's cursor. The system draws it, so it has no lag.
#[derive(Clone, Debug, PartialEq)]
pub struct CursorImage {
    image: Image,
    hotspot: UVec2,
}

impl CursorImage {
    /// The most pixels along either side.
    pub const MAX_SIDE: u32 = 256;

    /// A picture in device pixels, and the pixel of it that points. An error if it is too large, or that is outside it.
    pub fn new(image: Image, hotspot: impl Into<UVec2>) -> Result<Self> {
        let (hotspot, size) = (hotspot.into(), image.size());
        if size.max_element() > Self::MAX_SIDE {
            return Err(Error::Image(format!(
                "a cursor may be {} pixels a side, not {}×{}",
                Self::MAX_SIDE,
                size.x,
                size.y
            )));
        }
        if hotspot.cmpge(size).any() {
            return Err(Error::Image(format!(
                "the hotspot {hotspot} is outside the {}×{} cursor",
                size.x, size.y
            )));
        }
        Ok(Self { image, hotspot })
    }

    /// The cursor's picture.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The pixel that points.
    pub fn hotspot(&self) -> UVec2 {
        self.hotspot
    }
}

/// The mouse's cursor. The winit bridge applies all this.
impl Ui {
    /// The `mouse_cursor` of the widget under the pointer.
    pub fn cursor_shape(&self) -> CursorShape {
        self.coordinator.router.cursor_shape(&self.coordinator.tree)
    }

    /// Shows a picture for one shape, or with `None` the system's again. That for `Arrow` stands in for any other.
    pub fn set_cursor_image(&mut self, shape: CursorShape, image: impl Into<Option<CursorImage>>) {
        match image.into() {
            Some(image) => self.cursor_images.insert(shape, image),
            None => self.cursor_images.remove(&shape),
        };
    }

    /// The picture to show now, if the game has given one.
    pub fn cursor_image(&self) -> Option<&CursorImage> {
        self.cursor_images.get(&self.cursor_shape()).or_else(|| self.cursor_images.get(&CursorShape::Arrow))
    }

    #[cfg(feature = "winit")]
    pub(crate) fn cursor_images(&self) -> impl Iterator<Item = &CursorImage> + Clone {
        self.cursor_images.values()
    }
}
