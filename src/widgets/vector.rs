//! A path as a widget.

use glam::Vec2;

use super::{Fit, picture::measure_keeping_shape, properties::documented};
use crate::{
    diagnostic::Code,
    geometry::Rect,
    paint::{Brush, FillRule, LineCap, LineJoin, Path, Stroke},
    style::Level,
    tree::{AnyProperty, Edit, Element, MeasureCx, Offer, PaintCx, Property, Widget},
};

/// Shows a [`Path`], scaled to its box and sharp at any size.
#[derive(Debug)]
pub struct Vector {
    path: Path,
    view_box: Option<Vec2>,
    fit: Fit,
    fill: Option<Brush>,
    fill_rule: FillRule,
    stroke: Option<Brush>,
    pen: Stroke,
}

/// A path in the colour of text, so that an icon follows its button's state. It is filled, or if it is given a
/// `pen`, stroked.
///
/// ```
/// # use proscenium::{Path, prelude::*};
/// let tick = path(Path::polyline([(4.0, 13.0), (9.0, 18.0), (20.0, 6.0)])).view_box(24.0, 24.0).pen(2.5);
/// ```
pub fn path(path: Path) -> Element<Vector> {
    let (fit, fill_rule, pen) = Default::default();
    Element::new(Vector { path, view_box: None, fit, fill: None, fill_rule, stroke: None, pen })
}

impl Vector {
    documented! {
        /// The path that it draws.
        pub const PATH: Property<Self, Path> =
            Property::new("path", Level::Layout, |it| &it.path, |it| &mut it.path);
        /// The size of the path's own canvas. Unless set, it is the box around the path and its stroke.
        pub const VIEW_BOX: Property<Self, Option<Vec2>> =
            Property::new("view_box", Level::Layout, |it| &it.view_box, |it| &mut it.view_box);
        /// How the canvas meets a box of another shape.
        pub const FIT: Property<Self, Fit> = Property::new("fit", Level::Paint, |it| &it.fit, |it| &mut it.fit);
        /// What it is filled with. Unless set, that is the colour of text, or nothing if it has a pen.
        pub const FILL: Property<Self, Option<Brush>> =
            Property::new("fill", Level::Paint, |it| &it.fill, |it| &mut it.fill);
        /// Which parts are inside.
        pub const FILL_RULE: Property<Self, FillRule> =
            Property::new("fill_rule", Level::Paint, |it| &it.fill_rule, |it| &mut it.fill_rule);
        /// What it is stroked with. Unless set, that is the colour of text.
        pub const STROKE: Property<Self, Option<Brush>> =
            Property::new("stroke", Level::Paint, |it| &it.stroke, |it| &mut it.stroke);
        /// The pen's width, in the path's units. At 0 there is no stroke.
        pub const PEN_WIDTH: Property<Self, f32> =
            Property::new("pen_width", Level::Layout, |it| &it.pen.width, |it| &mut it.pen.width);
        /// The shape of the ends of its stroke.
        pub const PEN_CAP: Property<Self, LineCap> =
            Property::new("pen_cap", Level::Paint, |it| &it.pen.cap, |it| &mut it.pen.cap);
        /// The shape of the corners of its stroke.
        pub const PEN_JOIN: Property<Self, LineJoin> =
            Property::new("pen_join", Level::Paint, |it| &it.pen.join, |it| &mut it.pen.join);
    }

    fn canvas(&self) -> Rect {
        self.view_box
            .map_or_else(|| self.path.bounds().inflate(self.pen.width.max(0.0) * 0.5), Rect::from_size)
    }
}

impl Element<Vector> {
    /// The size of the path's own canvas, which is also the size that the widget asks for.
    pub fn view_box(self, width: f32, height: f32) -> Self {
        self.with(|vector| vector.view_box = Some(Vec2::new(width, height)))
    }

    /// How the canvas meets a box of another shape.
    pub fn fit(self, fit: Fit) -> Self {
        self.with(|vector| vector.fit = fit)
    }

    /// What it is filled with.
    pub fn fill(self, brush: impl Into<Brush>) -> Self {
        self.with(|vector| vector.fill = Some(brush.into()))
    }

    /// Which parts are inside.
    pub fn fill_rule(self, rule: FillRule) -> Self {
        self.with(|vector| vector.fill_rule = rule)
    }

    /// Strokes it with a pen, or with a round one of this width.
    pub fn pen(self, pen: impl Into<Stroke>) -> Self {
        self.with(|vector| vector.pen = pen.into())
    }

    /// What the pen draws with.
    pub fn stroke(self, brush: impl Into<Brush>) -> Self {
        self.with(|vector| vector.stroke = Some(brush.into()))
    }
}

impl Edit<'_, Vector> {
    /// Shows another shape.
    pub fn set_path(&mut self, path: Path) -> &mut Self {
        self.set(Vector::PATH, path)
    }
}

impl Widget for Vector {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        &[
            &Self::PATH,
            &Self::VIEW_BOX,
            &Self::FIT,
            &Self::FILL,
            &Self::FILL_RULE,
            &Self::STROKE,
            &Self::PEN_WIDTH,
            &Self::PEN_CAP,
            &Self::PEN_JOIN,
        ]
    }

    fn measure(&mut self, _cx: &mut MeasureCx, offer: Offer) -> Vec2 {
        measure_keeping_shape(self.canvas().size(), offer)
    }

    fn stretches(&self) -> bool {
        false
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let (from, ink, has_pen) = (self.canvas(), Brush::from(cx.style().color), self.pen.width > 0.0);
        let to = self.fit.place(from.size(), cx.content_rect());
        if cx.style().radial_fill.abs() < 1.0 && !cx.style().background.is_visible() {
            cx.warn(
                Code::NotHonoured,
                "`radial_fill` does not cut a path; fill it with a conic gradient instead",
            );
        }
        if let Some(fill) = self.fill.as_ref().or((!has_pen).then_some(&ink)) {
            cx.fill_path(&self.path, self.fill_rule, from, to, fill.clone());
        }
        if has_pen {
            cx.stroke_path(&self.path, self.pen, from, to, self.stroke.clone().unwrap_or(ink));
        }
    }
}
