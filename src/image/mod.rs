//! Decoded pictures.

#[cfg(feature = "svg")]
mod svg;

use std::{fmt, io::Cursor, path::Path, sync::Arc};

use ::image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};
use glam::UVec2;

#[cfg(feature = "svg")]
pub use svg::Svg;

use crate::{
    error::{Error, Result},
    storage, text_file,
};

const LARGEST_FILE_IN_MIB: u64 = 256;

/// A picture in memory: 8-bit sRGB with straight alpha.
///
/// Clones are cheap and share the pixels, on the GPU too. Two images are equal if one is a clone of the other.
#[derive(Clone)]
pub struct Image(pub(crate) Arc<RgbaImage>);

impl Image {
    /// The most pixels along either side.
    pub const MAX_SIDE: u32 = 16_384;

    /// Reads a file of up to 256 MiB, as [`decode`](Self::decode) does with bytes.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = text_file::read_bytes(path, LARGEST_FILE_IN_MIB).map_err(Error::io(path))?;
        Self::decode(&bytes).map_err(|error| error.in_file(path))
    }

    /// Decodes the bytes of a PNG file, or with the features `jpeg` and `webp` those of such a file. A photograph is turned
    /// upright as its metadata says, and of an animation only the first frame is read.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let format = ::image::guess_format(bytes).unwrap_or(ImageFormat::Png);
        let name = format!("{format:?}").to_uppercase().replace("WEBP", "WebP");
        match format {
            ImageFormat::Png => {}
            ImageFormat::Jpeg if cfg!(feature = "jpeg") => {}
            ImageFormat::WebP if cfg!(feature = "webp") => {}
            ImageFormat::Jpeg | ImageFormat::WebP => {
                return Err(Error::Image(format!(
                    "it is a {name} file, which needs the feature `{}`",
                    name.to_lowercase()
                )));
            }
            _ => {
                return Err(Error::Image(format!(
                    "it is in the format {name}; save it as PNG, JPEG or WebP"
                )));
            }
        }
        match decode_upright(bytes, format) {
            Ok(decoded) => Ok(Self(Arc::new(decoded.into_rgba8()))),
            Err(ImageError::Limits(_)) => Err(Error::Image(format!(
                "it is over the limit of {} pixels a side or 512 MiB decoded",
                Self::MAX_SIDE
            ))),
            Err(error) => Err(Error::Image(format!("expected a whole {name} file ({error})"))),
        }
    }

    /// Takes rows of red, green, blue and alpha bytes, top row first.
    pub fn from_rgba(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self> {
        if [width, height].iter().any(|side| !(1..=Self::MAX_SIDE).contains(side)) {
            let most = Self::MAX_SIDE;
            return Err(Error::Image(format!("it is {width}×{height}, but each side must be 1 to {most}")));
        }
        let (given, needed) = (pixels.len(), width as usize * height as usize * 4);
        RgbaImage::from_raw(width, height, pixels)
            .filter(|_| given == needed)
            .map(|pixels| Self(Arc::new(pixels)))
            .ok_or_else(|| Error::Image(format!("{width}×{height} takes {needed} bytes, not {given}")))
    }

    /// One clear pixel.
    pub(crate) fn blank() -> Self {
        Self(Arc::new(RgbaImage::new(1, 1)))
    }

    /// A copy whose longer side has this many pixels.
    pub(crate) fn scaled_down(&self, longer_side: u32) -> Self {
        let size = (self.size() * longer_side / self.size().max_element()).max(UVec2::ONE);
        Self(Arc::new(::image::imageops::thumbnail(&*self.0, size.x, size.y)))
    }

    /// Writes a PNG file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut png = Cursor::new(Vec::new());
        self.0.write_to(&mut png, ImageFormat::Png).map_err(|error| Error::Image(error.to_string()))?;
        storage::replace(path.as_ref(), &png.into_inner()).map_err(Error::io(path.as_ref()))
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.0.dimensions().into()
    }

    /// The red, green, blue and alpha of one pixel, if it is inside.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        self.0.get_pixel_checked(x, y).map(|pixel| pixel.0)
    }

    /// Every pixel's four bytes, top row first.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_raw()
    }
}

fn decode_upright(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage, ImageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(Image::MAX_SIDE);
    limits.max_image_height = Some(Image::MAX_SIDE);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder()?;
    limits.reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut decoded = DynamicImage::from_decoder(decoder)?;
    decoded.apply_orientation(orientation);
    Ok(decoded)
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.0.width(), self.0.height())
    }
}
