//! Which part of a list shows.
//!
//! The list's own scroll offset is an `f32`, and ranges only over a *window* of the whole. The window moves along when
//! the view nears its edge, so rows always have small, exact places, and all that scrolls a scroller works unchanged.

use std::ops::Range;

use glam::Vec2;

use super::{
    lines::Lines,
    rows::{Items, Moved, Row, Rows},
};
use crate::{
    style::{Level, State},
    tree::Edit,
};

/// At this height an `f32` still counts in 64ths of a unit.
const WINDOW: f64 = 131_072.0;
/// A list asks layout for no more height than this.
const TALLEST: f64 = 16_384.0;
const MOST_ROWS: usize = 4096;
/// How many lines that take no focus it can pass over.
const FAR: usize = 64;

/// How a list lays its items out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shape {
    /// 0 has each row measured.
    pub row_height: f32,
    /// 0 gives one item to a line.
    pub tile_width: f32,
}

/// All that rows' places depend on, but for their lines.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct RowGeometry {
    shape: Shape,
    columns: usize,
    corner: Vec2,
    width: f32,
    gap: Vec2,
}

#[derive(Debug)]
pub(super) struct Window {
    pub shape: Shape,
    pub rows: Rows,
    pub has_new_items: bool,
    /// Where it has been told to go.
    pub jump: Option<f64>,
    /// An item to bring into view, and whether to give it focus.
    pub sought: Option<(usize, bool)>,
    /// Whether focus is about to pass over the rows at the edge of the view.
    pub looks_far: bool,
    pub position: f64,
    pub max_position: f64,
    /// Where the window starts, and how high it is.
    base: f64,
    pub extent: f32,
    pub natural_height: f32,
    pub in_view: Range<usize>,
    /// An item of the first line in view when all rows last had their heights.
    steady: usize,
    item_count: usize,
    lines: Lines,
    geometry: RowGeometry,
    /// The items that rows were last found for, and the window's start at the time.
    covered: Option<(Range<usize>, f64)>,
}

impl Window {
    pub fn new() -> Self {
        Self {
            shape: Shape::default(),
            rows: Rows::default(),
            has_new_items: true,
            jump: None,
            sought: None,
            looks_far: false,
            position: 0.0,
            max_position: 0.0,
            base: 0.0,
            extent: 0.0,
            natural_height: 0.0,
            in_view: 0..0,
            steady: 0,
            item_count: 0,
            lines: Lines::EMPTY,
            geometry: RowGeometry::default(),
            covered: None,
        }
    }

    pub fn columns(&self) -> usize {
        self.geometry.columns.max(1)
    }

    /// Has the row of the item with this key bound again, if there is one.
    pub fn unbind(&mut self, key: u64) {
        for row in self.rows.live.iter_mut().filter(|row| row.key == key) {
            row.is_bound = false;
            self.covered = None;
        }
    }

    pub fn arrange(&mut self, this: &mut Edit, items: &dyn Items) {
        let (view, padding) = (this.view(), this.view().style().padding);
        let (height, has_focus) = (f64::from(view.size().y), view.state().contains(State::FOCUS_WITHIN));
        // Anything else may have scrolled it, as focus does. The rounding of an `f32` is no such move.
        let scrolled = Some(self.base + f64::from(view.scroll_offset().y))
            .filter(|it| (it - self.position).abs() > 0.02);
        let position = self.jump.take().or(scrolled).unwrap_or(self.position);
        if (std::mem::replace(&mut self.position, position) - position).abs() > height {
            // The reader has left these items behind.
            self.in_view = 0..0;
        }

        let geometry = self.frame_for(this);
        let is_reset = std::mem::take(&mut self.has_new_items) | (geometry != self.geometry);
        let is_remeasured =
            if is_reset { self.reset(this, geometry, items, has_focus) } else { self.measure(this, height) };
        let total = self.lines.total() + f64::from(padding.sum().y);
        if let Some((index, _)) = self.sought {
            let line = (index / self.columns()).min(self.lines.count().saturating_sub(1));
            let (top, row) = (self.lines.top(line), f64::from(self.lines.height(line) + padding.sum().y));
            self.position = self.position.max(top + row - height).min(top);
        }
        self.max_position = (total - height).max(0.0);
        self.position = self.position.clamp(0.0, self.max_position);
        self.move_window(this, total, height);

        let (top, columns) = (self.position - f64::from(padding.top), self.columns());
        let (first, last) = (self.lines.at(top), self.lines.at(top + height - 1e-3));
        let items_of = |lines: Range<usize>| {
            (lines.start * columns).min(items.len())..(lines.end * columns).min(items.len())
        };
        self.in_view = items_of(first..last + 1);
        // One more line at each end is there for focus to move to.
        let more = if self.looks_far { FAR.min(MOST_ROWS / columns / 4) } else { 1 };
        let start = first.saturating_sub(more);
        let wanted = items_of(start..(last + 1 + more).min(start + 1 + MOST_ROWS.div_ceil(columns)));
        let due = Some((wanted.clone(), self.base));
        let mut is_settling = is_remeasured || height == 0.0;
        if is_remeasured || self.covered != due {
            self.covered = due;
            is_settling |= self.rows.cover(this, items, wanted, 2 * columns);
            self.place_rows(this);
            if is_settling && self.shape.row_height <= 0.0 {
                // To come back once the rows have been laid out.
                this.invalidate(Level::Paint);
            }
        }
        let is_exact = height > 0.0 && (self.shape.row_height > 0.0 || !is_settling);
        // An item that still shares the first line stays, so that a grid does not creep back with each change of width.
        if is_exact && self.steady / columns != first {
            self.steady = self.in_view.start;
        }
        if let Some((index, true)) = self.sought.take_if(|_| is_exact) {
            let row = self.rows.showing(index.min(items.len().saturating_sub(1)));
            if let Some(row) = row {
                _ = this.other(row.id).map(|mut it| _ = it.focus());
            }
        }
    }

    fn frame_for(&self, this: &Edit) -> RowGeometry {
        let (size, style) = (this.view().size(), this.view().style());
        let gap = Vec2::new(style.gap, style.line_gap.unwrap_or(style.gap)).max(Vec2::ZERO);
        let (room, tile) = ((size.x - style.padding.sum().x).max(0.0), self.shape.tile_width);
        let columns = if tile > 0.0 {
            (((room + gap.x + 0.01) / (tile.max(1.0) + gap.x)) as usize).clamp(1, MOST_ROWS / 4)
        } else {
            1
        };
        let width = (room + gap.x) / columns as f32 - gap.x;
        RowGeometry { shape: self.shape, columns, corner: style.padding.top_left(), width, gap }
    }

    /// Starts afresh, for other items or another shape. The focused item keeps its place in the view, or else the first in view
    /// that is still there does.
    fn reset(&mut self, this: &mut Edit, geometry: RowGeometry, items: &dyn Items, has_focus: bool) -> bool {
        let is_read =
            |row: &&Row| (self.steady.max(self.in_view.start)..self.in_view.end).contains(&row.index);
        let seen: Vec<_> = self.rows.live.iter().filter(is_read).copied().collect();
        let focused = self.rows.latest().filter(|_| has_focus);
        let last = self.rows.live.last().copied();
        let growth = items.len().saturating_sub(self.item_count);
        if geometry != self.geometry {
            self.rows.unbind_all();
        }
        self.rows.follow(this, items, items.len() as isize - self.item_count as isize);

        let followed =
            focused.filter(|row| self.in_view.contains(&row.index)).and_then(|row| self.rows.moved(row));
        // At the very top, new items push in, as in a feed.
        let reading = || self.rows.anchor_among(&seen, growth).filter(|_| self.position > 0.0);
        let top = self.lines.at(self.position) * self.columns();
        // With all that was in view gone, the view keeps its distance from the last item, and so skips none that follow.
        let overtaken = || {
            let is_all_gone = !seen.is_empty() && seen.iter().all(|&row| self.rows.moved(row).is_none());
            let last = self.rows.moved(last.filter(|_| is_all_gone)?)?;
            Some(Moved { from: top, to: top.saturating_sub(last.from.saturating_sub(last.to)) })
        };
        let anchor = followed.or_else(reading).or_else(overtaken).unwrap_or(Moved { from: top, to: top });
        let past = self.position - self.lines.top(anchor.from / self.columns());

        let (was_empty, keeps_heights) = (
            self.lines.count() == 0,
            geometry.shape == self.geometry.shape && geometry.columns == self.geometry.columns,
        );
        let height = Some(self.shape.row_height.max(1.0)).filter(|_| self.shape.row_height > 0.0);
        self.geometry = geometry;
        self.item_count = items.len();
        self.lines.reset(items.len().div_ceil(geometry.columns), geometry.gap.y, height);
        if height.is_none() && keeps_heights && this.view().size().y > 0.0 {
            self.measure_rows(this);
        }
        if !was_empty {
            self.position = self.lines.top(anchor.to / geometry.columns) + past;
            self.steady = anchor.to;
        }
        if let Some(gone) = focused.filter(|row| self.rows.with_id(row.id).is_none()) {
            self.sought.get_or_insert((gone.index, true));
        }
        true
    }

    /// Gives each line with live rows the height of its highest. Says whether any was news.
    fn measure_rows(&mut self, this: &mut Edit) -> bool {
        let (columns, mut is_news) = (self.columns(), false);
        for line in self.rows.live.chunk_by(|a, b| a.index / columns == b.index / columns) {
            let heights = line.iter().filter_map(|row| Some(this.other(row.id).ok()?.view().size().y));
            is_news |= self.lines.measure(line[0].index / columns, heights.fold(0.0, f32::max));
        }
        is_news
    }

    /// Takes the heights that layout has found, so that what is in view does not move. Says whether any was news.
    fn measure(&mut self, this: &mut Edit, height: f64) -> bool {
        if self.shape.row_height > 0.0 || height == 0.0 {
            return false;
        }
        let (columns, before) = (self.columns(), self.lines.total());
        // A line that was in view before stays put, whichever way it is being scrolled.
        let (first, last) = (self.lines.at(self.position), self.lines.at(self.position + height));
        let anchor = match self.steady / columns {
            // If that is cut by the top edge, it grows or shrinks out of view, and what follows it holds still.
            line if line == first && last > first && self.lines.top(first) < self.position => first + 1,
            line if (first..=last).contains(&line) => line,
            _ => first,
        };
        let (past, is_at_end) = (
            self.position - self.lines.top(anchor),
            self.position > 0.0 && self.position >= self.max_position,
        );
        let is_news = self.measure_rows(this);
        match is_news {
            true if is_at_end => self.position += self.lines.total() - before,
            true if self.position > 0.0 => self.position = self.lines.top(anchor) + past,
            _ => {}
        }
        is_news
    }

    fn move_window(&mut self, this: &mut Edit, total: f64, height: f64) {
        let extent = total.min(WINDOW.max(4.0 * height));
        let within = self.position - self.base;
        if within < extent * 0.25 || within + height > extent * 0.75 || self.base > total - extent {
            self.base = (self.position + (height - extent) * 0.5).round().clamp(0.0, total - extent);
        }
        let sizes = (extent as f32, self.lines.total().min(TALLEST) as f32);
        if (self.extent, self.natural_height) != sizes {
            (self.extent, self.natural_height) = sizes;
            this.invalidate(Level::Layout);
        }
        this.set_scroll_offset((0.0, (self.position - self.base) as f32));
    }

    fn place_rows(&self, this: &mut Edit) {
        let RowGeometry { shape, columns, corner, width, gap } = self.geometry;
        self.rows.place(this, width, Some(shape.row_height).filter(|it| *it > 0.0), |index| {
            // A row that is kept far away only needs to be on the right side.
            let y = (self.lines.top(index / columns) - self.base)
                .clamp(-WINDOW, 2.0 * f64::from(self.extent).max(WINDOW));
            corner + Vec2::new((index % columns) as f32 * (width + gap.x), y as f32)
        });
    }
}
