//! A clipped box whose content scrolls.

use glam::Vec2;

use crate::{
    geometry::{Corners, Rect},
    input::MouseButton,
    style::{Level, Look, Scroll, State},
    tree::{Element, Event, EventCx, Interaction, PaintCx, Reply, Widget},
};

const BAR_THICKNESS: f32 = 5.0;
/// Between a bar and the scroller's edges.
const BAR_INSET: f32 = 3.0;
/// A bar is easier to grab than to see.
const BAR_REACH: f32 = 4.0;
const SHORTEST_THUMB: f32 = 28.0;
/// How far a direction scrolls when the scroller itself has focus.
const KEY_STEP: f32 = 48.0;

/// Scrolls by the wheel, by its bar and by a finger, and follows focus. The bar lies over the padding and takes no room, so its
/// coming and going never changes the layout.
#[derive(Debug, Default)]
pub struct Scroller {
    drag: Option<Drag>,
}

#[derive(Clone, Copy, Debug)]
enum Drag {
    /// By the bar of an axis, which was taken hold of this far along its thumb.
    Bar { axis: usize, grip: f32 },
    /// By a finger on the content.
    Content,
}

/// A column that scrolls up and down. For a row, add `.flow(Flow::Row).scroll(Scroll::Horizontal)`.
///
/// If it holds only text, make it `.focusable(true)`, and directions will scroll it.
pub fn scroller() -> Element<Scroller> {
    Element::new(Scroller::default()).scroll(Scroll::Vertical)
}

/// The bar of one axis.
struct Bar {
    axis: usize,
    track: Rect,
    thumb: Rect,
}

impl Bar {
    /// One for each axis that has something to scroll to.
    fn all(size: Vec2, offset: Vec2, max: Vec2) -> impl Iterator<Item = Self> {
        (0..2).filter(move |&axis| max[axis] > 0.0).map(move |axis| {
            let across = 1 - axis;
            let mut track = Rect::from_size(size).inset(BAR_INSET.into());
            track.min[across] = track.max[across] - BAR_THICKNESS;
            if max[across] > 0.0 {
                track.max[axis] -= BAR_THICKNESS + BAR_INSET;
            }
            let length = track.size()[axis];
            let thumb_length =
                (length * size[axis] / (size[axis] + max[axis])).max(SHORTEST_THUMB).min(length);
            let mut thumb = track;
            thumb.min[axis] += (length - thumb_length) * offset[axis] / max[axis];
            thumb.max[axis] = thumb.min[axis] + thumb_length;
            Self { axis, track, thumb }
        })
    }

    fn of(cx: &EventCx) -> impl Iterator<Item = Self> + use<> {
        Self::all(cx.size(), cx.scroll_offset(), cx.max_scroll_offset())
    }
}

impl Scroller {
    fn grab(&mut self, cx: &mut EventCx, position: Vec2) -> Reply {
        let Some(Bar { axis, thumb, .. }) =
            Bar::of(cx).find(|bar| bar.track.inflate(BAR_REACH).contains(position))
        else {
            return Reply::Pass;
        };
        let (along, length) = (position[axis] - thumb.min[axis], thumb.size()[axis]);
        // A press beside the thumb brings its middle there.
        self.drag = Some(Drag::Bar {
            axis,
            grip: if (0.0..=length).contains(&along) { along } else { length * 0.5 },
        });
        cx.invalidate(Level::Paint);
        self.drag_to(cx, position)
    }

    fn drag_to(&self, cx: &mut EventCx, position: Vec2) -> Reply {
        let Some(Drag::Bar { axis, grip }) = self.drag else { return Reply::Pass };
        if let Some(Bar { track, thumb, .. }) = Bar::of(cx).find(|bar| bar.axis == axis) {
            let travel = (track.size() - thumb.size())[axis].max(1.0);
            let mut offset = cx.scroll_offset();
            offset[axis] = (position[axis] - grip - track.min[axis]) / travel * cx.max_scroll_offset()[axis];
            cx.set_scroll_offset(offset);
        }
        Reply::Take
    }

    /// Passes when it is already at its end, so that a scroller around it, or focus, can move instead.
    fn scroll_by(cx: &mut EventCx, amount: Vec2) -> Reply {
        let before = cx.scroll_offset();
        cx.set_scroll_offset(before + amount);
        if cx.scroll_offset() == before { Reply::Pass } else { Reply::Take }
    }
}

impl Widget for Scroller {
    fn look(&self) -> Option<Look> {
        Some(Look::SCROLLER)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Area
    }

    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        old.downcast_mut::<Self>().is_some_and(|old| old.drag.is_none())
    }

    fn paint_over(&mut self, cx: &mut PaintCx) {
        let palette = cx.palette();
        let lit = self.drag.is_some() || cx.state().contains(State::FOCUSED);
        for bar in Bar::all(cx.size(), cx.scroll_offset(), cx.max_scroll_offset()) {
            cx.fill(bar.track, Corners::ROUND, palette.text.with_alpha(0.07));
            cx.fill(
                bar.thumb,
                Corners::ROUND,
                if lit { palette.accent } else { palette.text.with_alpha(0.36) },
            );
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match *event {
            // Most mice have one wheel, which must also move a scroller that only goes sideways.
            Event::Wheel(by) if cx.style().scroll == Scroll::Horizontal => {
                Self::scroll_by(cx, Vec2::X * -(by.x + by.y))
            }
            Event::Wheel(by) => Self::scroll_by(cx, -by),
            Event::Action(action) if cx.target() == cx.id() => action
                .direction()
                .map_or(Reply::Pass, |direction| Self::scroll_by(cx, direction.vector() * KEY_STEP)),
            Event::PointerDown(pointer) if pointer.button == Some(MouseButton::Left) => {
                self.grab(cx, pointer.position)
            }
            Event::DragStarted(pointer) if pointer.is_touch => {
                // A swipe across the way that it scrolls is for a scroller further out.
                if cx.max_scroll_offset()[pointer.moved.abs().max_position()] == 0.0 {
                    return Reply::Pass;
                }
                self.drag = Some(Drag::Content);
                Self::scroll_by(cx, -pointer.moved);
                Reply::Take
            }
            Event::PointerMoved(pointer) if matches!(self.drag, Some(Drag::Content)) => {
                Self::scroll_by(cx, -pointer.moved);
                Reply::Take
            }
            Event::PointerMoved(pointer) => self.drag_to(cx, pointer.position),
            Event::PointerUp(_) | Event::PointerCancelled => {
                self.drag = None;
                cx.invalidate(Level::Paint);
                Reply::Take
            }
            _ => Reply::Pass,
        }
    }
}
