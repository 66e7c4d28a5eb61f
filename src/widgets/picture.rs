//! An image as a widget.

use glam::Vec2;

use super::properties::documented;
use crate::{
    geometry::Rect,
    paint::{Brush, ImageBrush},
    style::Level,
    tree::{AnyProperty, Edit, Element, MeasureCx, Offer, PaintCx, Property, Room, Widget},
};

/// How content meets a box of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// All of it shows, in its own shape, in the middle.
    #[default]
    Contain,
    /// It fills the box in its own shape, and the rest is cut off.
    Cover,
    /// It fills the box, and loses its shape.
    Stretch,
}

crate::word_values!(Fit: Contain Cover Stretch;);

impl Fit {
    /// Where content of this size goes.
    pub(super) fn place(self, content: Vec2, within: Rect) -> Rect {
        let ratios = within.size() / content;
        let size = match self {
            // `min` and `max` pass over the NaN of an axis along which both are flat.
            Self::Contain => content * ratios.x.min(ratios.y),
            Self::Cover => content * ratios.x.max(ratios.y),
            Self::Stretch => within.size(),
        };
        Rect::at(within.center() - size * 0.5, size)
    }
}

/// The size of content that keeps its shape when layout settles one side.
pub(super) fn measure_keeping_shape(natural: Vec2, offer: Offer) -> Vec2 {
    match (offer.width, offer.height) {
        (Room::Exactly(width), _) if natural.x > 0.0 => natural * (width / natural.x),
        (_, Room::Exactly(height)) if natural.y > 0.0 => natural * (height / natural.y),
        (Room::AtMost(width), _) if natural.x > width => natural * (width / natural.x),
        _ => natural,
    }
}

/// Shows an image at its own size, or at the size that it is given. Its `corner_radius` rounds the image.
#[derive(Debug)]
pub struct Picture {
    source: Brush,
    fit: Fit,
}

/// An [`Image`](crate::Image), or an [`ImageBrush`] for a part of one, a tint or nine slices.
///
/// ```no_run
/// # use proscenium::{Image, prelude::*};
/// let portrait = image(Image::open("art/wren.png")?).size(96.0, 96.0).accessible_name("Wren");
/// # Ok::<(), proscenium::Error>(())
/// ```
pub fn image(source: impl Into<ImageBrush>) -> Element<Picture> {
    blank_picture().with(|picture| picture.source = source.into().into())
}

pub(crate) fn blank_picture() -> Element<Picture> {
    Element::new(Picture { source: Brush::NONE, fit: Fit::default() })
}

impl Picture {
    documented! {
        /// The picture that it shows.
        pub const SOURCE: Property<Self, Brush> =
            Property::new("source", Level::Layout, |it| &it.source, |it| &mut it.source);
        /// How the image meets a box of another shape. One with nine slices always stretches.
        pub const FIT: Property<Self, Fit> = Property::new("fit", Level::Paint, |it| &it.fit, |it| &mut it.fit);
    }
}

impl Element<Picture> {
    /// How the image meets a box of another shape.
    pub fn fit(self, fit: Fit) -> Self {
        self.with(|picture| picture.fit = fit)
    }
}

impl Edit<'_, Picture> {
    /// Shows another image.
    pub fn set_source(&mut self, source: impl Into<ImageBrush>) -> &mut Self {
        self.set(Picture::SOURCE, source.into())
    }
}

impl Widget for Picture {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        &[&Self::SOURCE, &Self::FIT]
    }

    fn measure(&mut self, _cx: &mut MeasureCx, offer: Offer) -> Vec2 {
        match &self.source {
            Brush::Image(image) if image.is_sliced() => image.size(),
            Brush::Image(image) => measure_keeping_shape(image.size(), offer),
            _ => Vec2::ZERO,
        }
    }

    fn stretches(&self) -> bool {
        matches!(&self.source, Brush::Image(image) if image.is_sliced())
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let (rect, radii) = (cx.content_rect(), cx.style().corner_radius);
        match &self.source {
            Brush::Image(image) if self.fit == Fit::Cover && !image.is_sliced() => {
                let shown = Fit::Contain.place(rect.size(), image.source_rect());
                cx.fill(rect, radii, ImageBrush::clone(image).region(shown));
            }
            Brush::Image(image) if !image.is_sliced() => {
                cx.fill(self.fit.place(image.size(), rect), radii, self.source.clone());
            }
            _ => cx.fill(rect, radii, self.source.clone()),
        }
    }
}
