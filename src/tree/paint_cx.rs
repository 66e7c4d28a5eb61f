//! What a widget is lent while it paints.

use std::time::Duration;

use glam::Vec2;

use super::Clock;
use crate::{
    color::Color,
    diagnostic::Code,
    geometry::{Corners, Rect, sanitize},
    opaque::opaque_debug,
    paint::{Brush, FillRule, Lettering, Path, Shadow, Shape, Stroke, Wedge},
    style::{Computed, Look, Metrics, Palette, PropertyValue, State, Theme},
    text::{TextBlock, TextLayout, TextStyle, Typesetter},
};

/// Lent to [`Widget::paint`](super::Widget::paint). Coordinates are the widget's own, from its top left corner.
pub struct PaintCx<'a> {
    pub(crate) style: &'a Computed,
    pub(crate) theme: &'a Theme,
    pub(crate) state: State,
    pub(crate) size: Vec2,
    pub(crate) scroll: Vec2,
    pub(crate) scroll_lag: Vec2,
    pub(crate) max_scroll: Vec2,
    pub(crate) typesetter: &'a mut Typesetter,
    pub(crate) shapes: &'a mut Vec<Shape>,
    pub(crate) clock: Clock,
    /// The slice of each box that is drawn, or `None` if no box is.
    pub(crate) wedge: Option<Wedge>,
    pub(crate) skips_transitions: bool,
    pub(crate) wants_tick: bool,
    pub(crate) repaint_at: Option<Duration>,
    pub(crate) caret: Option<Rect>,
    pub(crate) is_mirrored: bool,
    pub(crate) has_template: bool,
}

opaque_debug!(PaintCx<'_>);

impl<'a> PaintCx<'a> {
    /// The widget's style.
    pub fn style(&self) -> &'a Computed {
        self.style
    }

    /// The theme's colours.
    pub fn palette(&self) -> &'a Palette {
        self.theme.unless_replaced(self.style).palette()
    }

    /// The theme's measures.
    pub fn metrics(&self) -> &'a Metrics {
        self.theme.unless_replaced(self.style).metrics()
    }

    /// The theme's style for one of the widget's parts, in the widget's state. [`draw_box`](Self::draw_box) draws it.
    pub fn part(&self, look: Look) -> Computed {
        self.part_in(look, self.state)
    }

    /// The theme's style for a part of the widget, such as a thumb, as it would be in this state.
    pub fn part_in(&self, look: Look, state: State) -> Computed {
        self.theme.part(look, self.style, state)
    }

    /// Whether the widget wears a [`Template`](crate::Template). It should then leave out the parts that an artist would draw,
    /// such as a track and a thumb. What it still draws, such as its text, lies over the template.
    pub fn has_template(&self) -> bool {
        self.has_template
    }

    /// The time on the UI's clock.
    pub fn now(&self) -> Duration {
        self.clock.now
    }

    /// Whether the player wants as little movement as can be.
    pub fn reduced_motion(&self) -> bool {
        self.clock.reduced_motion
    }

    /// Has it painted again at this time, or with `now()` in the next frame. That waits while it does not show.
    pub fn repaint_at(&mut self, time: Duration) {
        self.repaint_at = Some(self.repaint_at.map_or(time, |earlier| earlier.min(time)));
    }

    /// Says where the caret is while it is typed in, for an IME to put its window there.
    pub fn set_caret(&mut self, caret: Rect) {
        self.caret = Some(caret.sanitized());
    }

    /// Draws further boxes only over a share of a turn, from an angle in degrees clockwise from the top. It starts as
    /// the style's `radial_start` and `radial_fill`.
    pub fn set_radial_fill(&mut self, start: f32, share: f32) {
        self.wedge = Wedge::new(sanitize(start), sanitize(share));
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
        Rect::from_size(self.size).inset(if self.is_mirrored {
            self.style.padding
        } else {
            self.style.shown_padding()
        })
    }

    /// Whether what it draws is being [mirrored](super::Widget::mirrors), so that an arrow should point the other way.
    pub fn is_mirrored(&self) -> bool {
        self.is_mirrored
    }

    /// How far its content is scrolled.
    pub fn scroll_offset(&self) -> Vec2 {
        self.scroll
    }

    /// How far from its scroll offset its content is drawn, while it scrolls smoothly.
    pub fn scroll_lag(&self) -> Vec2 {
        self.scroll_lag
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
        self.bordered(rect.sanitized(), radii.into(), brush.into().sanitized(), 0.0, Color::TRANSPARENT);
    }

    /// Draws a line just inside the edge of a box.
    pub fn border(&mut self, rect: Rect, radii: impl Into<Corners>, width: f32, color: Color) {
        self.bordered(rect.sanitized(), radii.into(), Brush::NONE, sanitize(width), color.sanitized());
    }

    /// Draws the shadow of a box.
    pub fn shadow(&mut self, rect: Rect, radii: impl Into<Corners>, shadow: Shadow) {
        self.blurred(rect, radii.into(), shadow, false);
    }

    /// Draws a shadow inside a box.
    pub fn inner_shadow(&mut self, rect: Rect, radii: impl Into<Corners>, shadow: Shadow) {
        self.blurred(rect, radii.into(), shadow, true);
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
        self.text_in(&self.style.text_style(), text, rect, color);
    }

    /// Draws a text as [`text`](Self::text) does, but in another style than the widget's, such as a part's.
    pub fn text_in(&mut self, style: &TextStyle, text: &mut TextBlock, rect: Rect, color: Color) {
        let (layout, rect) = (text.place(self.typesetter, style, rect.size()), self.placed(rect));
        let clip = self.style.clip.then(|| Rect::from_size(self.size));
        self.draw_text(&layout, layout.origin_in(rect), color, clip);
    }

    /// Sets text in a box of this size, to learn where its letters are.
    pub fn lay_out_text(&mut self, style: &TextStyle, text: &mut TextBlock, size: Vec2) -> TextLayout {
        text.place(self.typesetter, style, size)
    }

    /// Draws text that has been set, with its box's top left corner at `origin`, and cuts it off outside `clip`. This is
    /// never mirrored.
    pub fn draw_text(&mut self, layout: &TextLayout, origin: Vec2, color: Color, clip: Option<Rect>) {
        let (shaped, origin) = (layout.shaped.clone(), (origin + layout.offset).map(sanitize));
        let effects = self.style.text_effects().map(std::sync::Arc::new);
        let clip = clip
            .map(Rect::sanitized)
            .filter(|clip| effects.is_some() || !clip.encloses(shaped.ink.translate(origin)));
        if (color.is_visible() || effects.is_some() || shaped.runs.len() > 1) && !shaped.ink.is_empty() {
            let moves = shaped.runs.iter().any(|run| run.motion.is_some()) && !self.reduced_motion();
            let time = moves.then(|| self.running_time());
            self.shapes.push(Shape::Text(Lettering {
                time,
                shaped,
                origin,
                color: color.sanitized(),
                clip,
                shown: layout.shown,
                effects,
            }));
        }
    }

    /// Draws what a style asks for: shadows, background, border and outline.
    pub fn draw_box(&mut self, style: &Computed, rect: Rect) {
        let rect = rect.sanitized();
        self.shadow(rect, style.corner_radius, style.shadow);
        self.bordered(
            rect,
            style.corner_radius,
            style.background.clone(),
            style.border_width,
            style.border_color,
        );
        let inner_radii =
            style.corner_radius.fitted(rect.size()).to_array().map(|radius| radius - style.border_width);
        self.inner_shadow(rect.inset(style.border_width.into()), inner_radii, style.inner_shadow);
        if style.outline_width > 0.0 && style.outline_color.is_visible() && !rect.is_empty() {
            let (gap, width, color) = (style.outline_gap, style.outline_width, style.outline_color);
            self.push_box(Shape::Outline {
                rect,
                radii: style.corner_radius.fitted(rect.size()),
                gap,
                width,
                color,
            });
        }
    }

    /// Reports a mistake that keeps something from being drawn, as a [`Diagnostic`](crate::Diagnostic).
    pub fn warn(&self, code: Code, message: &str) {
        self.typesetter.diagnostics.warn(code, message);
    }

    /// The time for what moves as it is drawn, which is then painted again in the next frame.
    fn running_time(&mut self) -> f32 {
        self.repaint_at(self.now());
        // Any longer, and an `f32` would count too coarsely.
        (self.now().as_secs_f64() % 3600.0) as f32
    }

    fn placed(&self, rect: Rect) -> Rect {
        if self.is_mirrored { rect.mirrored(self.size.x) } else { rect }
    }

    pub(super) fn push_box(&mut self, mut shape: Shape) {
        if self.is_mirrored {
            shape.mirror_box(self.size.x);
        }
        self.shapes.push(shape);
    }

    fn blurred(&mut self, rect: Rect, radii: Corners, shadow: Shadow, is_inner: bool) {
        if shadow.color.is_visible() && !rect.sanitized().is_empty() {
            let (rect, shadow) = (rect.sanitized(), shadow.sanitized());
            self.push_box(Shape::Shadow { rect, radii: radii.fitted(rect.size()), shadow, is_inner });
        }
    }

    /// Gives an icon its colour and an animated material its time, and reports what cannot be drawn.
    pub(super) fn prepared(&mut self, mut fill: Brush) -> Brush {
        if let Brush::Image(image) = &fill {
            if let Some(fault) = image.left_out() {
                self.warn(Code::NotShown, fault);
            }
            return image.in_color(self.style.color).map_or(fill, Brush::from);
        }
        if let Brush::Material(material) = &fill
            && material
                .image
                .as_ref()
                .is_some_and(|it| it.tint != Color::WHITE || it.is_sliced() || it.pixelated)
        {
            self.warn(
                Code::NotHonoured,
                "a material reads its image plainly, with no tint, slices or square pixels",
            );
        }
        if let Brush::Material(material) = &mut fill
            && material.time.is_some()
            && !self.reduced_motion()
        {
            std::sync::Arc::make_mut(material).time = Some(self.running_time());
        }
        fill
    }

    fn bordered(&mut self, rect: Rect, radii: Corners, fill: Brush, width: f32, border_color: Color) {
        let Some(wedge) = self.wedge else { return };
        let fill = self.prepared(fill);
        let border_width = if border_color.is_visible() { width.max(0.0) } else { 0.0 };
        if (fill.is_visible() || border_width > 0.0) && !rect.is_empty() {
            self.push_box(Shape::Box {
                rect,
                radii: radii.fitted(rect.size()),
                fill,
                border_width,
                border_color,
                wedge,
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
        let (from, to, fill) = (from.sanitized(), self.placed(to.sanitized()), fill.sanitized());
        // A straight line's box has no thickness, and needs no stretching across it.
        let scale =
            Vec2::select(from.size().cmpgt(Vec2::ZERO), to.size() / from.size(), Vec2::ONE).map(sanitize);
        if fill.is_visible() && scale.min_element() > 0.0 {
            let mesh = mesh();
            if mesh.has_failed {
                self.warn(Code::NotShown, "a path could not be tessellated, and is not drawn");
            } else if !mesh.bounds.is_empty() {
                let fill = self.prepared(fill);
                self.shapes.push(Shape::Mesh { mesh, origin: to.min - from.min * scale, scale, fill });
            }
        }
    }
}
