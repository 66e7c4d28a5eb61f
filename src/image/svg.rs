//! Vector pictures.

use std::{fmt, path::Path, sync::Arc};

use glam::Vec2;
use resvg::usvg;

use super::Image;
use crate::{
    color::Color,
    error::{Error, Result},
    text_file,
};

/// An SVG picture, which is drawn afresh for each size at which it shows. It goes wherever an [`Image`] does.
///
/// Its `currentColor` is the `color` of the widget that shows it. Text and raster images in it are left out with a warning, so
/// turn text into outlines first. Clones are cheap.
#[derive(Clone)]
pub struct Svg(pub(crate) Arc<Trees>);

pub(crate) struct Trees {
    /// The picture with black as its `currentColor`.
    black: usvg::Tree,
    /// The same with white, if it uses that colour. Each pixel of any other lies between the two.
    white: Option<usvg::Tree>,
    /// What it has that is not drawn.
    left_out: Option<&'static str>,
}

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
        let text = text_file::decode_text(bytes)
            .map_err(|error| Error::Image(format!("expected an SVG file ({error})")))?;
        let wrong = |error: &dyn fmt::Display| Error::Image(format!("expected a whole SVG file ({error})"));
        let parse = |style_sheet: Option<&str>| {
            let options = usvg::Options { style_sheet: style_sheet.map(Into::into), ..Default::default() };
            #[allow(
                clippy::needless_update,
                reason = "it has another field if the game turns on the text of usvg"
            )]
            let resolvers = usvg::Resolvers {
                image_href: usvg::ImageHrefResolver {
                    resolve_string: Box::new(|_, _, _| None),
                    ..Default::default()
                },
                ..Default::default()
            };
            usvg::Tree::from_str(&text, &options, &resolvers).map_err(|error| wrong(&error))
        };
        let black = parse(None)?;
        let options = usvg::roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document =
            usvg::roxmltree::Document::parse_with_options(&text, options).map_err(|error| wrong(&error))?;
        let takes_color = text.contains("currentColor") && !document.root_element().has_attribute("color");
        let white = takes_color.then(|| parse(Some("svg { color: #FFF }"))).transpose()?;
        let left_out = document.descendants().find_map(|node| match node.tag_name().name() {
            "text" => Some("an SVG's text is not drawn; turn it into outlines"),
            "image" if !node.attributes().any(|link| link.value().starts_with("data:image/svg")) => {
                Some("the images inside an SVG are not drawn; save it as a PNG")
            }
            "foreignObject" => Some("an SVG's `foreignObject` is not drawn"),
            _ => None,
        });
        let svg = Self(Arc::new(Trees { black, white, left_out }));
        match svg.size() {
            size if size.max_element() <= Image::MAX_SIDE as f32 => Ok(svg),
            Vec2 { x, y } => {
                Err(Error::Image(format!("it is {x}×{y}, over the limit of {} a side", Image::MAX_SIDE)))
            }
        }
    }

    /// The width and height that the file gives, in whole pixels.
    pub fn size(&self) -> Vec2 {
        self.exact_size().round().max(Vec2::ONE)
    }

    /// Says what it has that is not drawn, if anything.
    pub(crate) fn left_out(&self) -> Option<&'static str> {
        self.0.left_out
    }

    pub(crate) fn takes_current_color(&self) -> bool {
        self.0.white.is_some()
    }

    /// Draws a part of it into premultiplied pixels. Only the red, green and blue of its `currentColor` count.
    pub(crate) fn rasterize(
        &self,
        part: crate::geometry::Rect,
        size: glam::UVec2,
        current: Color,
    ) -> Vec<u8> {
        use resvg::tiny_skia::{PixmapMut, Transform};
        let enlargement = size.as_vec2() / part.size();
        let (scale, shift) = (enlargement * self.size() / self.exact_size(), -part.min * enlargement);
        let draw = |tree: &usvg::Tree| {
            let mut pixels = vec![0; size.element_product() as usize * 4];
            if let Some(mut pixmap) = PixmapMut::from_bytes(&mut pixels, size.x, size.y) {
                resvg::render(
                    tree,
                    Transform::from_row(scale.x, 0.0, 0.0, scale.y, shift.x, shift.y),
                    &mut pixmap,
                );
            }
            pixels
        };
        let mut pixels = draw(&self.0.black);
        if let Some(white) = &self.0.white {
            let shares = [current.r, current.g, current.b, 0.0].into_iter().cycle();
            for ((byte, white), share) in pixels.iter_mut().zip(draw(white)).zip(shares) {
                *byte = (f32::from(*byte) + (f32::from(white) - f32::from(*byte)) * share).round() as u8;
            }
        }
        pixels
    }

    fn exact_size(&self) -> Vec2 {
        Vec2::new(self.0.black.size().width(), self.0.black.size().height())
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
