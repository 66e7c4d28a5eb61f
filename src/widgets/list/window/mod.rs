//! Which part of a list shows.
//!
//! The list's own scroll offset is an `f32`, and ranges only over a *window* of the whole. The window moves along when
//! the view nears its edge, so rows always have small, exact places, and all that scrolls a scroller works unchanged.

mod keeping;
mod placing;

use std::ops::Range;

use glam::Vec2;

use super::{
    geometry::{Axis, Geometry, Shape},
    grid::Grid,
    lines::Lines,
    rows::{Items, MOST_ROWS, Rows},
    titles::Titles,
};
use crate::{
    input::PlayerId,
    style::Level,
    tree::{Edit, View, WidgetId},
};

/// At this height an `f32` still counts in 64ths of a unit.
const WINDOW: f64 = 131_072.0;
/// A list asks layout for no more height than this.
const TALLEST: f64 = 16_384.0;
/// How many lines that take no focus it can pass over.
const FAR: usize = 64;

/// A slot to bring into view.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seek {
    pub slot: usize,
    pub focuses: bool,
    /// Whose focus it takes. With none, that is its screen's player's.
    pub player: Option<PlayerId>,
    /// Whether the picture may lag. It could not keep up with a direction that has sped up.
    pub is_smooth: bool,
}

impl Seek {
    pub fn showing(slot: usize) -> Self {
        Self { slot, focuses: false, player: None, is_smooth: true }
    }
}

/// What keeps its place in the view when the items next change.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Keep {
    #[default]
    Focus,
    Row(WidgetId),
    /// The view stays where it is, and focus stays in its slot.
    Slots,
}

#[derive(Debug)]
pub(super) struct Window {
    pub shape: Shape,
    pub rows: Rows,
    titles: Titles,
    pub grid: Grid,
    pub has_new_items: bool,
    pub keep: Keep,
    /// Where it has been told to go.
    pub jump: Option<f64>,
    pub sought: Option<Seek>,
    /// Whether focus is about to pass over the rows at the edge of the view.
    pub looks_far: bool,
    /// Whether a player is scrolling it, so that it must not snap yet.
    pub is_moving: bool,
    pub position: f64,
    pub max_position: f64,
    /// Where the window starts, and how high it is.
    base: f64,
    pub extent: f32,
    pub natural_height: f32,
    pub in_view: Range<usize>,
    /// A slot of the first line in view when all rows last had their heights.
    steady: usize,
    has_looped: bool,
    /// Whether it had a size when it was last arranged.
    had_room: bool,
    lines: Lines,
    geometry: Geometry,
    /// The slots that rows were last found for, and the window's start at the time.
    covered: Option<(Range<usize>, f64)>,
    /// The most rows that it has needed beside those in view, while its picture lagged. It keeps that many for the next time.
    lagging_rows: usize,
}

impl Window {
    pub fn new() -> Self {
        Self {
            shape: Shape::default(),
            rows: Rows::default(),
            titles: Titles::default(),
            grid: Grid::new(0, 1, None),
            has_new_items: true,
            keep: Keep::Focus,
            jump: None,
            sought: None,
            looks_far: false,
            is_moving: false,
            position: 0.0,
            max_position: 0.0,
            base: 0.0,
            extent: 0.0,
            natural_height: 0.0,
            in_view: 0..0,
            steady: 0,
            has_looped: false,
            had_room: false,
            lines: Lines::EMPTY,
            geometry: Geometry::default(),
            covered: None,
            lagging_rows: 0,
        }
    }

    pub fn axis(&self) -> Axis {
        self.geometry.axis
    }

    pub fn is_measured(&self) -> bool {
        self.geometry.line_height.is_none()
    }

    pub fn lines_in_view(&self) -> usize {
        self.in_view
            .clone()
            .last()
            .map_or(0, |last| self.grid.line_of(last) + 1 - self.grid.line_of(self.in_view.start))
    }

    /// Has the row of the item with this key bound again, if there is one.
    pub fn unbind(&mut self, key: u64) {
        for row in self.rows.live.iter_mut().filter(|row| row.key == key) {
            row.is_bound = false;
            self.covered = None;
        }
    }

    pub fn unbind_all(&mut self) {
        self.rows.unbind_all();
        self.covered = None;
    }

    /// The position at which it rests on a line: with that at its start, or in its middle.
    pub fn stop_at(&self, line: usize) -> f64 {
        let beyond_usual = self.lines.height(line) - self.lines.usual_height();
        let centered = self.lines.top(line) + f64::from(beyond_usual * 0.5 - self.lines.lead);
        (if self.shape.centers { centered } else { self.lines.start(line) }).clamp(0.0, self.max_position)
    }

    /// The line whose stop is nearest to a position.
    pub fn nearest_stop(&self, position: f64) -> usize {
        let line = self.lines.at(position + f64::from(self.lines.lead));
        let distance = |line| (self.stop_at(line) - position).abs();
        if line + 1 < self.lines.count() && distance(line + 1) < distance(line) { line + 1 } else { line }
    }

    pub fn arrange(&mut self, this: &mut Edit, items: &dyn Items) {
        let (view, geometry) = (this.view(), Geometry::of(this.view(), self.shape));
        let height = f64::from(geometry.axis.turn(view.size()).y);
        let padding = f64::from(geometry.axis.turn(view.style().padding.sum()).y);
        let is_stuck = self.follow_scrolling(view, height) && view.style().stick_to_end;

        let is_reset = std::mem::take(&mut self.has_new_items) | (geometry != self.geometry);
        let was_seen = !self.in_view.is_empty();
        let mut has_moved_lines =
            if is_reset { self.reset(this, geometry, items) } else { self.measure(this, height) };
        let spare = (height - padding) as f32 - self.lines.usual_height();
        let lead = if self.shape.centers { spare.max(0.0) * 0.5 } else { 0.0 };
        has_moved_lines |= std::mem::replace(&mut self.lines.lead, lead) != lead;

        let total = self.lines.total() + padding;
        self.max_position = (total - height).max(0.0);
        self.position = self.position.clamp(0.0, self.max_position);
        if has_moved_lines && self.shape.has_stops() && !self.is_moving {
            self.position = self.stop_at(self.nearest_stop(self.position));
        }
        let goal = match self.sought {
            Some(Seek { slot, .. }) => self.position_showing(slot, height - padding),
            None if is_stuck => self.max_position,
            None => self.position,
        };
        let moved = goal - std::mem::replace(&mut self.position, goal);
        if was_seen && self.sought.is_none_or(|sought| sought.is_smooth) {
            this.smooth_scroll(geometry.axis.turn(Vec2::Y * moved as f32));
        }
        self.move_window(this, total, height);

        let has_bound = self.cover(this, items, height, has_moved_lines);
        if height > 0.0 && !(self.is_measured() && (has_bound || has_moved_lines)) {
            self.come_to_rest(this);
        } else if self.is_measured() && (has_bound || has_moved_lines) {
            // To come back once the rows have been laid out.
            this.invalidate(Level::Paint);
        }
    }

    /// Takes up where it has been scrolled to, and says whether that is its end.
    fn follow_scrolling(&mut self, list: View, height: f64) -> bool {
        let [offset, most] =
            [list.scroll_offset(), list.max_scroll_offset()].map(|it| self.axis().turn(it).y);
        // Anything else may have scrolled it, as focus does. The rounding of an `f32` is no such move.
        let mut scrolled = Some(self.base + f64::from(offset)).filter(|it| (it - self.position).abs() > 0.02);
        // Until it has been laid out, as on a hidden page, its offset is held at 0.
        if !std::mem::replace(&mut self.had_room, height > 0.0) && offset == 0.0 {
            scrolled = None;
        }
        // A list that has grown taller is pushed back by its end, and has not been scrolled away from that.
        let is_pushed_back = self.jump.is_none() && scrolled.is_some() && offset >= most - 0.5;
        let position = self.jump.take().or(scrolled).unwrap_or(self.position);
        if (std::mem::replace(&mut self.position, position) - position).abs() > height {
            // The reader has left these items behind.
            self.in_view = 0..0;
        }
        is_pushed_back || position >= self.max_position - 0.5
    }

    /// The position nearest to the present one that shows a slot, in a view with this much room inside its padding.
    fn position_showing(&self, slot: usize, room: f64) -> f64 {
        let line = self.grid.line_of(slot).min(self.lines.count().saturating_sub(1));
        if self.shape.centers {
            return self.stop_at(line);
        }
        let least = self.lines.top(line) + f64::from(self.lines.height(line)) - room;
        let mut position = self.position.max(least);
        if self.shape.snaps {
            let stop = self.nearest_stop(position);
            position = self.stop_at(if self.stop_at(stop) < least - 0.01 { stop + 1 } else { stop });
        }
        position.min(self.lines.start(line)).clamp(0.0, self.max_position)
    }

    fn move_window(&mut self, this: &mut Edit, total: f64, height: f64) {
        let extent = total.min(WINDOW.max(4.0 * height));
        let within = self.position - self.base;
        if within < extent * 0.25 || within + height > extent * 0.75 || self.base > total - extent {
            self.base = (self.position + (height - extent) * 0.5).round().clamp(0.0, total - extent);
        }
        let natural_height = (self.lines.total() - 2.0 * f64::from(self.lines.lead)).min(TALLEST) as f32;
        if (self.extent, self.natural_height) != (extent as f32, natural_height) {
            self.extent = extent as f32;
            self.natural_height = natural_height;
            this.invalidate(Level::Layout);
        }
        if height > 0.0 {
            this.set_scroll_offset(self.axis().turn(Vec2::Y * (self.position - self.base) as f32));
        }
    }

    /// Has rows for what is in view, and for what the picture still shows while it lags. Says whether it bound any.
    fn cover(&mut self, this: &mut Edit, items: &dyn Items, height: f64, has_moved_lines: bool) -> bool {
        let (top, columns) = (self.position - f64::from(self.geometry.corner.y), self.geometry.columns);
        let lag = f64::from(self.axis().turn(this.view().scroll_lag()).y);
        let lines_between = |from: f64, to: f64| self.lines.at(from)..self.lines.at(to - 1e-3) + 1;
        let slots_of =
            |lines: Range<usize>| self.grid.first_slot(lines.start)..self.grid.first_slot(lines.end);
        let (in_view, drawn) = (
            lines_between(top, top + height),
            lines_between(top + lag.min(0.0), top + height + lag.max(0.0)),
        );
        // One more line at each end is there for focus to move to.
        let more = if self.looks_far { FAR.min(MOST_ROWS / columns / 4) } else { 1 };
        let start = in_view.start.saturating_sub(more).min(drawn.start);
        let wanted =
            slots_of(start..(in_view.end + more).max(drawn.end).min(start + 1 + MOST_ROWS.div_ceil(columns)));
        self.lagging_rows =
            self.lagging_rows.max(drawn.len().saturating_sub(in_view.len()) * columns).min(MOST_ROWS);
        self.in_view = slots_of(in_view);

        let due = Some((wanted.clone(), self.base));
        if !has_moved_lines && self.covered == due {
            return false;
        }
        self.covered = due;
        let has_bound = self.rows.cover(this, items, wanted.clone(), 2 * columns + self.lagging_rows);
        if self.titles.cover(this, items.sections(), wanted) || has_bound {
            self.put_in_reading_order(this);
        }
        self.place(this, items);
        has_bound
    }

    /// Finishes what had to wait until all rows in view had their heights.
    fn come_to_rest(&mut self, this: &mut Edit) {
        // A slot that still shares the first line stays, so that a grid does not creep back with each change of width.
        if self.grid.line_of(self.steady) != self.grid.line_of(self.in_view.start) {
            self.steady = self.in_view.start;
        }
        let sought = self.sought.take();
        let row =
            sought.and_then(|sought| self.rows.showing(sought.slot.min(self.grid.slots().saturating_sub(1))));
        if self.shape.centers && !self.is_moving {
            let in_the_middle = row.or_else(|| self.rows.showing(self.nearest_stop(self.position)));
            self.rows.selected = in_the_middle.map(|row| row.id);
        }
        if let Some(row) = row.filter(|_| sought.is_some_and(|sought| sought.focuses)) {
            let Ok(mut row) = this.other(row.id) else { return };
            match sought.and_then(|sought| sought.player) {
                Some(player) => row.focus_for(player),
                None => row.focus(),
            };
        }
    }
}
