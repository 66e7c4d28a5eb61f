//! What a scroller and a list share: the wheel, the bars, and dragging with inertia.

use std::{collections::VecDeque, time::Duration};

use glam::{DVec2, Vec2};

use crate::{
    geometry::Rect,
    input::MouseButton,
    style::{Computed, Level, Look, Scroll, State},
    tree::{Event, EventCx, PaintCx, Reply},
};

/// A bar is easier to grab than to see.
const BAR_REACH: f32 = 4.0;
/// How far a direction scrolls when the scroller itself has focus.
const KEY_STEP: f32 = 48.0;
/// A flick has the speed that the finger had over this long.
const FLICK_MEMORY: Duration = Duration::from_millis(100);
/// How fast a flick dies away, in 1/s.
const FRICTION: f32 = 3.0;
/// In UI units a second: where a flick stops, where a touch on it is no tap, and the fastest.
const SLOWEST: f32 = 12.0;
const TOO_FAST_TO_TAP: f32 = 80.0;
const FASTEST: f32 = 8000.0;
/// Below this speed, a flick is as good as over.
const NEARLY_STILL: f32 = 300.0;

/// How far content is scrolled, and can be. A list may be too long for an `f32`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reach {
    pub offset: DVec2,
    pub max: DVec2,
}

impl Reach {
    pub fn new(offset: Vec2, max: Vec2) -> Self {
        Self { offset: offset.as_dvec2(), max: max.as_dvec2() }
    }

    /// Passes when it is already at its end, so that a scroller around it, or focus, can move instead.
    fn scroll_by(&mut self, amount: Vec2) -> Reply {
        let before = self.offset;
        self.offset = (before + amount.as_dvec2()).clamp(DVec2::ZERO, self.max);
        if self.offset == before { Reply::Pass } else { Reply::Take }
    }
}

#[derive(Debug)]
pub(super) struct Scrolling {
    pub drags_with_mouse: bool,
    pub shows_bar: bool,
    motion: Motion,
}

impl Default for Scrolling {
    fn default() -> Self {
        Self { drags_with_mouse: false, shows_bar: true, motion: Motion::None }
    }
}

#[derive(Debug, Default)]
enum Motion {
    #[default]
    None,
    /// It is dragged by the bar of an axis, which was taken hold of this far along its thumb.
    Bar { axis: usize, grab_offset: f32 },
    /// It is dragged by a pointer on the content, whose latest moves and their times these are.
    Dragged(VecDeque<(Duration, Vec2)>),
    /// It goes on by itself, at this speed.
    Flicked(Vec2),
}

/// The bar of one axis.
struct Bar {
    axis: usize,
    track: Rect,
    thumb: Rect,
}

impl Bar {
    /// One for each axis that has something to scroll to.
    fn all(
        size: Vec2,
        Reach { offset, max }: Reach,
        [track, thumb]: &[Computed; 2],
    ) -> impl Iterator<Item = Self> + use<> {
        let (thickness, inset, shortest) = (track.fixed_size().x, track.margin.left, thumb.fixed_size().y);
        (0..2).filter(move |&axis| max[axis] > 0.0 && thickness > 0.0).map(move |axis| {
            let across = 1 - axis;
            let mut track = Rect::from_size(size).inset(inset.into());
            track.min[across] = track.max[across] - thickness;
            if max[across] > 0.0 {
                track.max[axis] -= thickness + inset;
            }
            let length = track.size()[axis];
            let thumb_length =
                (length * size[axis] / (size[axis] + max[axis] as f32)).max(shortest).min(length);
            let mut thumb = track;
            // In steps of a quarter unit, so that a long list is not painted again for what cannot be seen.
            thumb.min[axis] +=
                ((length - thumb_length) * (offset[axis] / max[axis]) as f32 * 4.0).round() / 4.0;
            thumb.max[axis] = thumb.min[axis] + thumb_length;
            Self { axis, track, thumb }
        })
    }

    fn of(cx: &EventCx, reach: Reach) -> impl Iterator<Item = Self> + use<> {
        Self::all(cx.size(), reach, &[Look::SCROLL_TRACK, Look::SCROLL_THUMB].map(|look| cx.part(look)))
    }
}

impl Scrolling {
    pub fn is_still(&self) -> bool {
        matches!(self.motion, Motion::None)
    }

    /// Whether a pointer holds it, or a flick still carries it along.
    pub fn is_under_way(&self) -> bool {
        match self.motion {
            Motion::None => false,
            Motion::Flicked(speed) => speed.length() > NEARLY_STILL,
            Motion::Bar { .. } | Motion::Dragged(_) => true,
        }
    }

    pub fn stop(&mut self) {
        self.motion = Motion::None;
    }

    /// Answers an event for a widget that scrolls by its own offset.
    pub fn scroll_widget(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let before = Reach::new(cx.scroll_offset(), cx.max_scroll_offset());
        let mut reach = before;
        let reply = self.event(cx, event, &mut reach);
        if reach != before {
            cx.set_scroll_offset(reach.offset.as_vec2());
        }
        reply
    }

    /// Draws the bars of a widget that scrolls by its own offset.
    pub fn paint_widget_bars(&self, cx: &mut PaintCx) {
        self.paint_bars(cx, Reach::new(cx.scroll_offset(), cx.max_scroll_offset()));
    }

    pub fn paint_bars(&self, cx: &mut PaintCx, mut reach: Reach) {
        if reach.max != DVec2::ZERO && self.shows_bar {
            reach.offset = (reach.offset + cx.scroll_lag().as_dvec2()).clamp(DVec2::ZERO, reach.max);
            let state = (cx.state() - State::PRESSED)
                | State::PRESSED.only_if(matches!(self.motion, Motion::Bar { .. }));
            let parts = [Look::SCROLL_TRACK, Look::SCROLL_THUMB].map(|look| cx.part_in(look, state));
            for bar in Bar::all(cx.size(), reach, &parts) {
                cx.draw_box(&parts[0], bar.track);
                cx.draw_box(&parts[1], bar.thumb);
            }
        }
    }

    /// What moves in steps, as a wheel's notches do, is followed smoothly.
    pub fn event(&mut self, cx: &mut EventCx, event: &Event, reach: &mut Reach) -> Reply {
        let before = reach.offset;
        let reply = self.answer(cx, event, reach);
        if matches!(event, Event::Wheel(_) | Event::Action(_)) && !cx.is_continuous() {
            cx.smooth_scroll((reach.offset - before).as_vec2());
        }
        reply
    }

    fn answer(&mut self, cx: &mut EventCx, event: &Event, reach: &mut Reach) -> Reply {
        let is_interrupted =
            matches!(event, Event::Wheel(_) | Event::Action(_) | Event::PointerDownWithin(_));
        if let (Motion::Flicked(speed), true) = (&self.motion, is_interrupted) {
            let is_caught = speed.length() > TOO_FAST_TO_TAP && matches!(event, Event::PointerDownWithin(_));
            self.motion = Motion::None;
            if is_caught {
                return self.drag_by(cx, Vec2::ZERO, reach);
            }
        }
        match (*event, &self.motion) {
            // Most mice have one wheel, which must also move a scroller that only goes sideways.
            (Event::Wheel(by), _) if cx.style().scroll == Scroll::Horizontal => {
                reach.scroll_by(Vec2::X * -(by.x + by.y))
            }
            (Event::Wheel(by), _) => reach.scroll_by(-by),
            (Event::Action(action), _) if cx.target() == cx.id() => action
                .direction()
                .map_or(Reply::Pass, |direction| reach.scroll_by(direction.vector() * KEY_STEP)),
            (Event::PointerDown(it), _) if it.button == Some(MouseButton::Left) && self.shows_bar => {
                self.grab_bar(cx, it.position, reach)
            }
            // A swipe across the way that it scrolls is for a scroller further out.
            (Event::DragStarted(it), _)
                if (it.is_touch || self.drags_with_mouse)
                    && (reach.max[it.moved.abs().max_position()] > 0.0
                        || (cx.style().scroll == Scroll::Both && reach.max != DVec2::ZERO)) =>
            {
                reach.scroll_by(-it.moved);
                self.drag_by(cx, Vec2::ZERO, reach)
            }
            (Event::PointerMoved(it), Motion::Dragged(_)) if it.button.is_some() => {
                self.drag_by(cx, -it.moved, reach)
            }
            (Event::PointerMoved(it), &Motion::Bar { axis, grab_offset }) => {
                Self::drag_bar(cx, axis, it.position[axis] - grab_offset, reach)
            }
            (Event::PointerUp(_), Motion::Dragged(moves)) if !cx.reduced_motion() => {
                self.motion = Motion::Flicked(flick(moves, cx.now()));
                Reply::Take
            }
            (Event::PointerUp(_) | Event::PointerCancelled, _) => {
                self.motion = Motion::None;
                cx.invalidate(Level::Paint);
                Reply::Take
            }
            (Event::Tick(dt), &Motion::Flicked(speed)) => {
                let left = (-FRICTION * dt.as_secs_f32()).exp();
                let has_moved =
                    reach.scroll_by(speed * (1.0 - left) / FRICTION) == Reply::Take || dt.is_zero();
                self.motion = if has_moved && speed.length() * left > SLOWEST {
                    Motion::Flicked(speed * left)
                } else {
                    Motion::None
                };
                self.keep_ticking(cx)
            }
            (Event::Tick(_), _) => self.keep_ticking(cx),
            _ => Reply::Pass,
        }
    }

    /// During a drag too, so that the clock runs while the finger rests.
    fn keep_ticking(&self, cx: &mut EventCx) -> Reply {
        if matches!(self.motion, Motion::Dragged(_) | Motion::Flicked(_)) {
            cx.request_tick();
        }
        Reply::Take
    }

    fn drag_by(&mut self, cx: &mut EventCx, by: Vec2, reach: &mut Reach) -> Reply {
        let mut moves = if let Motion::Dragged(moves) = std::mem::take(&mut self.motion) {
            moves
        } else {
            VecDeque::new()
        };
        moves.retain(|(then, _)| *then + FLICK_MEMORY >= cx.now());
        match moves.back_mut() {
            Some((then, moved)) if *then == cx.now() => *moved += by,
            _ => moves.push_back((cx.now(), by)),
        }
        self.motion = Motion::Dragged(moves);
        reach.scroll_by(by);
        self.keep_ticking(cx)
    }

    fn grab_bar(&mut self, cx: &mut EventCx, position: Vec2, reach: &mut Reach) -> Reply {
        let Some(Bar { axis, thumb, .. }) =
            Bar::of(cx, *reach).find(|bar| bar.track.inflate(BAR_REACH).contains(position))
        else {
            return Reply::Pass;
        };
        let (along, length) = (position[axis] - thumb.min[axis], thumb.size()[axis]);
        let is_on_thumb = (0.0..=length).contains(&along);
        // A press beside the thumb brings its middle there.
        let grab_offset = if is_on_thumb { along } else { length * 0.5 };
        self.motion = Motion::Bar { axis, grab_offset };
        cx.invalidate(Level::Paint);
        if is_on_thumb { Reply::Take } else { Self::drag_bar(cx, axis, position[axis] - grab_offset, reach) }
    }

    fn drag_bar(cx: &EventCx, axis: usize, thumb_start: f32, reach: &mut Reach) -> Reply {
        if let Some(Bar { track, thumb, .. }) = Bar::of(cx, *reach).find(|bar| bar.axis == axis) {
            let travel = (track.size() - thumb.size())[axis].max(1.0);
            reach.offset[axis] =
                f64::from((thumb_start - track.min[axis]) / travel).clamp(0.0, 1.0) * reach.max[axis];
        }
        Reply::Take
    }
}

/// The speed at the end of some moves. The first only says when the others began.
fn flick(moves: &VecDeque<(Duration, Vec2)>, now: Duration) -> Vec2 {
    let mut recent = moves.iter().filter(|(then, _)| *then + FLICK_MEMORY >= now);
    let seconds = recent.next().map_or(0.0, |(start, _)| (now - *start).as_secs_f32());
    if seconds > 0.0 {
        (recent.map(|(_, by)| *by).sum::<Vec2>() / seconds).clamp_length_max(FASTEST)
    } else {
        Vec2::ZERO
    }
}
