//! What a widget is lent while it measures, paints or hears an event.

use std::any::Any;

use glam::Vec2;

use super::{Event, Message, Node, Reply, Room, Signal, Tree, Widget, WidgetId};
use crate::{
    color::Color,
    geometry::{Corners, Rect, tame},
    input::PlayerId,
    paint::{Brush, FillRule, Path, Shadow, Shape, Stroke},
    style::{Computed, Level, Palette, PropertyValue, State},
    text::{Fonts, TextBlock},
};

/// Lent to [`Widget::measure`].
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

/// Lent to [`Widget::paint`]. Coordinates are the widget's own, from its top left corner.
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

    /// Asks for an [`Event::Tick`] in the next update.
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

/// Lent to [`Widget::event`].
pub struct EventCx<'a> {
    tree: &'a mut Tree,
    id: WidgetId,
    target: WidgetId,
    player: PlayerId,
}

impl EventCx<'_> {
    /// The widget that is hearing the event.
    pub fn id(&self) -> WidgetId {
        self.id
    }

    /// The widget that the event was meant for: this one, or a descendant that passed it.
    pub fn target(&self) -> WidgetId {
        self.target
    }

    /// Whose input or screen it is.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The widget's style.
    pub fn style(&self) -> &Computed {
        &self.node().style
    }

    /// The widget's state.
    pub fn state(&self) -> State {
        self.node().state
    }

    /// The widget's size, padding included.
    pub fn size(&self) -> Vec2 {
        self.node().size
    }

    /// How far its content is scrolled.
    pub fn scroll_offset(&self) -> Vec2 {
        self.node().scroll
    }

    /// How far its content can be scrolled.
    pub fn max_scroll_offset(&self) -> Vec2 {
        self.node().max_scroll
    }

    /// Scrolls its content to this offset, as far as it goes.
    pub fn set_scroll_offset(&mut self, offset: Vec2) {
        self.tree.set_scroll(self.id, offset.min(self.node().max_scroll));
    }

    /// Says that the widget has changed itself, and what that costs.
    pub fn invalidate(&mut self, level: Level) {
        self.tree.invalidate(self.id, level.into());
    }

    /// Sends the game the message that it connected to a signal, if any.
    pub fn emit<T>(&mut self, signal: &Signal<T>, value: T) {
        if let Some(value) = signal.make(value) {
            self.tree.outbox.push(Message { value, player: self.player, source: Some(self.id) });
        }
    }

    /// Sends the game a message.
    pub fn send(&mut self, message: impl Any + Send) {
        self.tree.outbox.push(Message::new(message, self.player, Some(self.id)));
    }

    /// Moves the screen's focus to this widget, by the next drawn frame.
    pub fn request_focus(&mut self) {
        self.tree.focus_requests.push(self.id);
    }

    /// Asks for an [`Event::Tick`] in the next update.
    pub fn request_tick(&mut self) {
        self.tree.ticking.push(self.id);
    }

    /// Changes the tree once the event has been dispatched. The widget may even remove itself.
    pub fn defer(&mut self, change: impl FnOnce(&mut Tree) + Send + 'static) {
        self.tree.deferred.push(Box::new(change));
    }

    fn node(&self) -> &Node {
        &self.tree.nodes[self.id]
    }
}

/// Stands in for a widget while it hears an event. It has no size, so boxing it allocates nothing.
struct Lent;

impl Widget for Lent {}

impl Tree {
    /// Sends an event to a widget and, while it is passed, on up. Returns the widget that took it.
    ///
    /// A pointer's position is given in device pixels, and each widget hears it in its own units.
    pub(crate) fn dispatch(&mut self, target: WidgetId, event: Event, player: PlayerId) -> Option<WidgetId> {
        let taker = self.bubble(target, event, player, |_| false);
        self.apply_deferred();
        taker
    }

    /// As `dispatch`, but a widget that `stops` counts as taking the event whatever it replies.
    pub(crate) fn bubble(
        &mut self,
        target: WidgetId,
        event: Event,
        player: PlayerId,
        stops: impl Fn(&Node) -> bool,
    ) -> Option<WidgetId> {
        let mut next = self.nodes.contains_key(target).then_some(target);
        while let Some(id) = next {
            // A disabled widget hears only what ends something, and time.
            let hears = !self.nodes[id].state.contains(State::DISABLED)
                || matches!(event, Event::PointerCancelled | Event::FocusLost | Event::Tick(_));
            if hears && (self.deliver(id, target, event, player) == Reply::Take || stops(&self.nodes[id])) {
                return Some(id);
            }
            next = self.nodes[id].parent.filter(|_| event.bubbles());
        }
        None
    }

    pub(crate) fn apply_deferred(&mut self) {
        std::mem::take(&mut self.deferred).into_iter().for_each(|change| change(self));
    }

    fn deliver(&mut self, id: WidgetId, target: WidgetId, mut event: Event, player: PlayerId) -> Reply {
        if let Some(pointer) = event.pointer_mut() {
            pointer.position =
                self.transform_to_device(id).inverse().transform_point2(pointer.position).map(tame);
        }
        let mut widget = std::mem::replace(&mut self.nodes[id].widget, Box::new(Lent));
        let reply = widget.event(&mut EventCx { tree: self, id, target, player }, &event);
        self.nodes[id].widget = widget;
        reply
    }
}
