//! A board that pans and zooms.
//!
//! Panning is scrolling, so focus, the sticks and the audit treat it as any scroller. Zooming scales the one child that holds
//! the content.

use glam::Vec2;

use super::{Line, line::MIDDLE_AT_OFFSET, scrolling::Scrolling};
use crate::{
    description::{Description, Role},
    geometry::Rect,
    input::{Action, Cause, CueKind, Modifiers},
    style::{Anchor, Level, Look, Scroll, Visibility},
    tree::{
        AnyProperty, Children, Edit, Element, Event, EventCx, Interaction, MeasureCx, Offer, PaintCx, Reply,
        Signal, View, Widget, WidgetId,
    },
};
use crate::{properties, signals};

/// What one press of a trigger zooms by.
const ZOOM_STEP: f32 = 1.25;
/// How many units of the wheel's travel zoom by as much.
const WHEEL_PER_STEP: f32 = 64.0;
/// The limits of its own limits.
const LEAST_ZOOM: f32 = 0.01;
const GREATEST_ZOOM: f32 = 64.0;
/// The room that each child is laid out in. Their places are not limited to it.
const ROOM: f32 = 4096.0;

/// Shows a part of a board that may be larger than itself, and keeps to what is on that.
///
/// A drag, a touchpad and the right stick pan it, and it follows focus. The wheel, a pinch and the triggers zoom it.
#[derive(Debug)]
pub struct PanZoom {
    zoom: f32,
    min_zoom: f32,
    max_zoom: f32,
    on_change: Signal<f32>,
    /// The point of the board that is to be in its middle. With none, that is the middle of the content.
    center: Option<Vec2>,
    /// While the picture catches up with `zoom`: the point of the view that holds still.
    zooming_about: Option<Vec2>,
    /// The focused node that a trigger zooms about, which is to be in view afterwards.
    zooming_on: Option<WidgetId>,
    shown: Placement,
    pointer: Option<Vec2>,
    scrolling: Scrolling,
}

/// How the board lies in the view.
#[derive(Clone, Copy, Debug)]
struct Placement {
    zoom: f32,
    /// Where the board's origin is in what scrolls, and how large that is.
    origin: Vec2,
    extent: Vec2,
    scroll: Vec2,
    size: Vec2,
}

impl Placement {
    /// The point of the board that shows at a point of the view.
    fn on_board(self, point: Vec2) -> Vec2 {
        (point + self.scroll - self.origin) / self.zoom
    }
}

/// A board. The `offset` of each child is where its middle lies, and may be negative.
///
/// ```
/// # use proscenium::prelude::*;
/// let (root, fire) = (Vec2::ZERO, Vec2::new(160.0, -90.0));
/// let skills = pan_zoom((line(root, fire), button("Spark").offset(root), button("Fire").offset(fire))).grow(1.0);
/// ```
pub fn pan_zoom(content: impl Children) -> Element<PanZoom> {
    let mut scrolling = Scrolling::default();
    scrolling.drags_with_mouse = true;
    scrolling.shows_bar = false;
    let pan_zoom = PanZoom {
        zoom: 1.0,
        min_zoom: 0.25,
        max_zoom: 2.0,
        on_change: Signal::default(),
        center: None,
        zooming_about: None,
        zooming_on: None,
        shown: Placement {
            zoom: 1.0,
            origin: Vec2::ZERO,
            extent: Vec2::ZERO,
            scroll: Vec2::ZERO,
            size: Vec2::ZERO,
        },
        pointer: None,
        scrolling,
    };
    let board = Element::new(Board::default()).anchor(Anchor::TOP_LEFT).size(ROOM, ROOM).pivot((0.0, 0.0));
    Element::new(pan_zoom).scroll(Scroll::Both).child(board.children(content))
}

properties!(PanZoom {
    /// How many times as large its content shows. Setting it sends no message.
    ZOOM, zoom(f32), set_zoom: f32 = zoom, Paint;
    /// The least zoom. The default is 0.25.
    MIN_ZOOM, min_zoom(f32), set_min_zoom: f32 = min_zoom, Paint;
    /// The greatest zoom. The default is 2.
    MAX_ZOOM, max_zoom(f32), set_max_zoom: f32 = max_zoom, Paint;
    /// Whether it has scrollbars. By default it has none.
    SHOWS_BAR, shows_bar(bool), set_shows_bar: bool = scrolling.shows_bar, Paint;
});

signals!(PanZoom {
    /// Sends what `make` returns each time that a player zooms it.
    on_change(f32);
});

impl Edit<'_, PanZoom> {
    /// Pans it so that a point of the board is in its middle, as far as it goes.
    pub fn look_at(&mut self, point: impl Into<Vec2>) -> &mut Self {
        let (point, scroll) = (point.into(), self.view().scroll_offset());
        self.update(Level::Paint, |it| {
            it.shown.scroll = scroll;
            it.center = Some(point).filter(|point| point.is_finite());
        })
    }

    /// The widget that holds its content, to add to and remove from.
    pub fn board(&mut self) -> crate::error::Result<Edit<'_>> {
        let board = self.view().children().next().map(|board| board.id());
        self.other(board.unwrap_or_default())
    }
}

impl PanZoom {
    /// Its zoom, within its limits.
    pub fn zoom(&self) -> f32 {
        self.limited(self.zoom)
    }

    /// The point of the board that is in its middle.
    pub fn center(&self) -> Vec2 {
        self.shown.on_board(self.shown.size * 0.5)
    }

    fn limited(&self, zoom: f32) -> f32 {
        zoom.min(self.max_zoom).max(self.min_zoom).clamp(LEAST_ZOOM, GREATEST_ZOOM)
    }

    /// Takes up where a player or focus has scrolled it to.
    fn follow_scrolling(&mut self, scroll: Vec2) {
        if !scroll.abs_diff_eq(self.shown.scroll, 0.1) {
            self.shown.scroll = scroll;
            self.center = Some(self.center());
        }
    }

    /// Shows the board at another zoom, while one point of the view holds still.
    fn show_zoom(&mut self, cx: &mut EventCx, zoom: f32, about: Vec2) {
        self.follow_scrolling(cx.scroll_offset());
        let (held, from_middle) = (self.shown.on_board(about), about - self.shown.size * 0.5);
        self.center = Some(held - from_middle / zoom);
        // A second step may come before it is arranged, and must find the same point there.
        self.shown.origin = about + self.shown.scroll - held * zoom;
        self.shown.zoom = zoom;
        cx.invalidate(Level::Paint);
    }

    /// Says whether there was further to zoom.
    fn zoom_by(&mut self, cx: &mut EventCx, factor: f32, about: Vec2, is_gradual: bool) -> bool {
        let (before, zoom) = (self.zoom(), self.limited(self.zoom() * factor));
        if zoom == before {
            return false;
        }
        self.zoom = zoom;
        cx.emit(&self.on_change, zoom);
        if is_gradual || cx.reduced_motion() || cx.style().scroll_transition <= 0.0 {
            self.show_zoom(cx, zoom, about);
        }
        self.zooming_about = Some(about);
        cx.request_tick();
        true
    }

    fn catch_up(&mut self, cx: &mut EventCx, seconds: f32) {
        let Some(about) = self.zooming_about else { return };
        let behind = (self.shown.zoom / self.zoom()).ln();
        if behind == 0.0 {
            self.zooming_about = None;
            if let Some(node) = self.zooming_on.take() {
                cx.defer(move |tree| _ = tree.edit(node).map(|mut it| _ = it.scroll_into_view()));
            }
            return cx.invalidate(Level::Paint);
        }
        // After its `scroll_transition`, a fiftieth of the way is left.
        let left = behind * (-4.0 * seconds / cx.style().scroll_transition.max(1e-3)).exp();
        self.show_zoom(cx, if left.abs() < 2e-3 { self.zoom() } else { self.zoom() * left.exp() }, about);
        cx.request_tick();
    }

    /// Where the event's target shows, or the middle of the view if that is the board itself.
    fn place_of_target(&self, cx: &EventCx) -> Vec2 {
        let place = cx.path_from_target().next().zip(cx.tree().get(cx.id())).map(|(target, this)| {
            let share = (target.rect().center() - this.rect().min) / this.rect().size();
            if cx.style().is_mirrored() { share.with_x(1.0 - share.x) } else { share }
        });
        cx.size()
            * place
                .filter(|share| share.is_finite())
                .map_or(Vec2::splat(0.5), |share| share.clamp(Vec2::ZERO, Vec2::ONE))
    }
}

impl Widget for PanZoom {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn look(&self) -> Option<Look> {
        Some(Look::PAN_ZOOM)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Area
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(Role::ScrollView);
    }

    fn measure(&mut self, cx: &mut MeasureCx, _offer: Offer) -> Vec2 {
        Vec2::new(2.0, 1.0) * cx.metrics().control_width
    }

    fn scroll_extent(&self) -> Option<Vec2> {
        Some(self.shown.extent)
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let view = this.view();
        let Some(board) = view.children().find_map(|child| child.downcast::<Board>()) else { return };
        let (bounds, board, size, padding) =
            (board.bounds.unwrap_or_default(), board.id(), view.size(), view.style().padding);
        if size == self.shown.size && size != Vec2::ZERO {
            self.follow_scrolling(view.scroll_offset());
        }
        let zoom = if self.zooming_about.is_some() { self.shown.zoom } else { self.zoom() };
        let content = bounds.size() * zoom + padding.sum();
        let extent = content.max(size);
        let origin = ((extent - content) * 0.5 + padding.top_left() - bounds.min * zoom).round();
        let scroll = (self.center.unwrap_or(bounds.center()) * zoom + origin - size * 0.5)
            .clamp(Vec2::ZERO, extent - size);
        if extent != self.shown.extent {
            this.invalidate(Level::Layout);
        }
        self.shown = Placement { zoom, origin, extent, scroll, size };
        if let Ok(mut board) = this.other(board) {
            board.set_scale(zoom).set_translation(origin).set_glide(self.zooming_about.is_some());
        }
        // Until it has been laid out, as on a hidden page, its offset is held at 0.
        if size != Vec2::ZERO {
            this.set_scroll_offset(scroll);
        }
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn paint_over(&mut self, cx: &mut PaintCx) {
        self.scrolling.paint_widget_bars(cx);
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match *event {
            // Two fingers on a touchpad pan, and its pinch comes as the wheel with Ctrl.
            Event::Wheel(by)
                if cx.cause() == Cause::Mouse
                    && by.y != 0.0
                    && (!cx.is_continuous() || cx.modifiers().contains(Modifiers::CTRL)) =>
            {
                let factor = ZOOM_STEP.powf((by.y / WHEEL_PER_STEP).clamp(-32.0, 32.0));
                self.zoom_by(cx, factor, self.pointer.unwrap_or(cx.size() * 0.5), cx.is_continuous());
                return Reply::Take;
            }
            Event::Pinch(between, factor) => {
                self.scrolling.stop();
                cx.set_scroll_offset(cx.scroll_offset() - between.moved);
                self.zoom_by(cx, factor, between.position, true);
                return Reply::Take;
            }
            Event::Action(action @ (Action::PAGE_UP | Action::PAGE_DOWN)) => {
                let factor = if action == Action::PAGE_DOWN { ZOOM_STEP } else { ZOOM_STEP.recip() };
                let has_zoomed = self.zoom_by(cx, factor, self.place_of_target(cx), false);
                self.zooming_on = has_zoomed.then(|| cx.target());
                cx.cue(if has_zoomed { CueKind::ValueChanged } else { CueKind::Blocked });
                return Reply::Take;
            }
            Event::PointerMoved(pointer) => self.pointer = Some(pointer.position),
            Event::Tick(dt) => self.catch_up(cx, dt.as_secs_f32()),
            _ => {}
        }
        self.scrolling.scroll_widget(cx, event)
    }
}

/// Holds the content, and knows how far that reaches.
#[derive(Default)]
struct Board {
    bounds: Option<Rect>,
}

impl Widget for Board {
    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let loose: Vec<_> = this
            .view()
            .children()
            .filter(|child| child.style().anchor.is_none())
            .map(|child| child.id())
            .collect();
        for &child in &loose {
            _ = this.other(child).map(|mut child| _ = child.set_anchor(MIDDLE_AT_OFFSET));
        }
        let boxes =
            this.view().children().filter(|child| child.style().visibility != Visibility::Collapsed).map(
                |child| match child.downcast::<Line>() {
                    Some(line) => line.bounds(),
                    None => Rect::at(child.corner(), child.size()),
                },
            );
        let bounds =
            boxes.reduce(|all, next| Rect { min: all.min.min(next.min), max: all.max.max(next.max) });
        if std::mem::replace(&mut self.bounds, bounds) != bounds
            && let Some(Ok(mut view)) =
                this.view().parent().map(|parent| parent.id()).map(|parent| this.other(parent))
        {
            view.invalidate(Level::Paint);
        }
    }
}
