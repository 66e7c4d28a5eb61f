//! What a widget is lent while it measures or paints.

use glam::Vec2;

use super::Room;
use crate::{
    color::Color,
    geometry::{Corners, Rect, tame},
    paint::{Brush, FillRule, Path, Shadow, Shape, Stroke},
    style::{Computed, Palette, PropertyValue, State},
    text::{Fonts, TextBlock},
};

/// Lent to [`Widget::measure`](super::Widget::measure).
pub struct MeasureCx<'a> {
    pub(crate) style: &'a Computed,
    pub(crate) fonts: &'a mut Fonts,
}

impl MeasureCx<'_> {
    /// The widget's style.
    pub fn style(&self) -> &Computed {
        self.style
    }

    /// The size of some text in the widget's style.
    pub fn measure_text(&mut self, text: &mut TextBlock, width: Room) -> Vec2 {
        let style = self.style.text_style();
        let width = match width {
            Room::Exactly(width) | Room::AtMost(width) => tame(width).max(0.0),
            Room::Least => text.narrowest(self.fonts, &style),
            Room::Unlimited => f32::INFINITY,
        };
        text.measure(self.fonts, &style, width)
    }
}

/// Lent to [`Widget::paint`](super::Widget::paint). Coordinates are the widget's own, from its top left corner.
pub struct PaintCx<'a> {
    pub(crate) style: &'a Computed,
    pub(crate) palette: &'a Palette,
    pub(crate) state: State,
    pub(crate) size: Vec2,
    pub(crate) scroll: Vec2,
    pub(crate) max_scroll: Vec2,
    pub(crate) fonts: &'a mut Fonts,
    pub(crate) shapes: &'a mut Vec<Shape>,
    pub(crate) wants_tick: bool,
}

impl<'a> PaintCx<'a> {
    /// The widget's style.
    pub fn style(&self) -> &'a Computed {
        self.style
    }

    /// The theme's colours.
    pub fn palette(&self) -> &'a Palette {
        self.palette
    }

    /// The widget's state. It is painted again whenever this changes.
    pub fn state(&self) -> State {
        self.state
    }

    /// The widget's size, padding included.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The widget's box without its padding.
    pub fn content_rect(&self) -> Rect {
        Rect::from_size(self.size).inset(self.style.padding)
    }

    /// How far its content is scrolled.
    pub fn scroll_offset(&self) -> Vec2 {
        self.scroll
    }

    /// How far its content can be scrolled.
    pub fn max_scroll_offset(&self) -> Vec2 {
        self.max_scroll
    }

    /// Asks for an [`Event::Tick`](super::Event::Tick) in the next update.
    pub fn request_tick(&mut self) {
        self.wants_tick = true;
    }

    /// Fills a box.
    pub fn fill(&mut self, rect: Rect, radii: impl Into<Corners>, brush: impl Into<Brush>) {
        self.bordered(rect.tamed(), radii.into(), brush.into().sanitized(), 0.0, Color::TRANSPARENT);
    }

    /// Draws a line just inside the edge of a box.
    pub fn border(&mut self, rect: Rect, radii: impl Into<Corners>, width: f32, color: Color) {
        self.bordered(rect.tamed(), radii.into(), Brush::NONE, tame(width), color.tamed());
    }

    /// Draws the shadow of a box.
    pub fn shadow(&mut self, rect: Rect, radii: impl Into<Corners>, shadow: Shadow) {
        let (rect, shadow) = (rect.tamed(), shadow.tamed());
        if shadow.color.is_visible() && !rect.is_empty() {
            self.shapes.push(Shape::Shadow { rect, radii: radii.into().fitted(rect.size()), shadow });
        }
    }

    /// Fills a path, with its own box `from` stretched onto `to`. Pass the same box twice to draw it as it is.
    pub fn fill_path(&mut self, path: &Path, rule: FillRule, from: Rect, to: Rect, brush: impl Into<Brush>) {
        self.mesh(|| path.filled(rule), from, to, brush.into());
    }

    /// Strokes a path, placed as in [`fill_path`](Self::fill_path). The pen is stretched with it.
    pub fn stroke_path(
        &mut self,
        path: &Path,
        pen: impl Into<Stroke>,
        from: Rect,
        to: Rect,
        brush: impl Into<Brush>,
    ) {
        self.mesh(|| path.stroked(pen.into()), from, to, brush.into());
    }

    /// Draws text in the widget's style: aligned across `rect`, and in the middle of its height if there is room.
    pub fn text(&mut self, text: &mut TextBlock, rect: Rect, color: Color) {
        let (shaped, indent) = text.place(self.fonts, &self.style.text_style(), tame(rect.width()).max(0.0));
        let origin =
            (rect.min + Vec2::new(indent, ((rect.height() - shaped.size.y) * 0.5).max(0.0))).map(tame);
        if color.is_visible() && !shaped.ink.is_empty() {
            self.shapes.push(Shape::Text { shaped, origin, color: color.tamed() });
        }
    }

    /// Draws what the style asks for: shadow, background, border and outline.
    pub(crate) fn decoration(&mut self) {
        let (style, rect) = (self.style, Rect::from_size(self.size));
        self.shadow(rect, style.corner_radius, style.shadow);
        self.bordered(
            rect,
            style.corner_radius,
            style.background.clone(),
            style.border_width,
            style.border_color,
        );
        if style.outline_width > 0.0 && style.outline_color.is_visible() && !rect.is_empty() {
            let (gap, width, color) = (style.outline_gap, style.outline_width, style.outline_color);
            self.shapes.push(Shape::Outline {
                rect,
                radii: style.corner_radius.fitted(self.size),
                gap,
                width,
                color,
            });
        }
    }

    fn bordered(&mut self, rect: Rect, radii: Corners, fill: Brush, width: f32, border_color: Color) {
        let border_width = if border_color.is_visible() { width.max(0.0) } else { 0.0 };
        if (fill.is_visible() || border_width > 0.0) && !rect.is_empty() {
            self.shapes.push(Shape::Box {
                rect,
                radii: radii.fitted(rect.size()),
                fill,
                border_width,
                border_color,
            });
        }
    }

    fn mesh(
        &mut self,
        mesh: impl FnOnce() -> std::sync::Arc<crate::paint::Mesh>,
        from: Rect,
        to: Rect,
        fill: Brush,
    ) {
        let (from, to, fill) = (from.tamed(), to.tamed(), fill.sanitized());
        // A straight line's box has no thickness, and needs no stretching across it.
        let scale = Vec2::select(from.size().cmpgt(Vec2::ZERO), to.size() / from.size(), Vec2::ONE).map(tame);
        if fill.is_visible() && scale.min_element() > 0.0 {
            let mesh = mesh();
            if !mesh.bounds.is_empty() {
                self.shapes.push(Shape::Mesh { mesh, origin: to.min - from.min * scale, scale, fill });
            }
        }
    }
}
