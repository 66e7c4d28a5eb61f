//! Keeping what is being read in its place, while items come and go and rows are measured.

use super::{Keep, Seek, Window};
use crate::{
    style::State,
    tree::Edit,
    widgets::list::{
        geometry::Geometry,
        grid::Grid,
        rows::{Items, Moved, Row},
    },
};

impl Window {
    /// Starts afresh, for other items or another shape. The focused item keeps its place in the view, or else the first in view
    /// that is still there does.
    pub(super) fn reset(&mut self, this: &mut Edit, geometry: Geometry, items: &dyn Items) -> bool {
        let has_focus = this.view().state().contains(State::FOCUS_WITHIN);
        let focused = self.rows.latest().filter(|_| has_focus);
        if geometry != self.geometry {
            self.rows.unbind_all();
        }
        let anchor = self.follow_items(this, items, focused);
        let past = self.position - self.lines.top(self.grid.line_of(anchor.from));
        let was_empty = self.lines.count() == 0;
        let keeps_heights = (geometry.axis, geometry.shape, geometry.columns)
            == (self.geometry.axis, self.geometry.shape, self.geometry.columns)
            && self.geometry.room > 0.0;

        let breaks = items.sections().iter().map(|section| section.first_slot);
        self.geometry = geometry;
        self.grid = Grid::new(items.len(), geometry.columns, breaks.clone());
        self.lines.reset(self.grid.lines(), geometry.gap.y, geometry.line_height);
        self.lines.set_titles(
            breaks.map(|slot| self.grid.line_of(slot)).collect(),
            geometry.shape.section_size.max(0.0),
        );
        if self.is_measured() && keeps_heights && geometry.axis.turn(this.view().size()).y > 0.0 {
            self.measure_rows(this);
        }

        let has_looped = std::mem::replace(&mut self.has_looped, items.middle().is_some());
        let has_lost_its_place = self.has_looped && self.rows.showing(anchor.to).is_none();
        if let Some(middle) = items.middle().filter(|_| !has_looped || has_lost_its_place) {
            self.position = self.lines.top(self.grid.line_of(middle)) - f64::from(self.lines.lead);
            self.steady = middle;
        } else if !was_empty {
            self.position = self.lines.top(self.grid.line_of(anchor.to)) + past;
            self.steady = anchor.to;
        }
        if let Some(gone) = focused.filter(|row| self.rows.with_id(row.id).is_none()) {
            let slot = if self.has_looped {
                self.grid.first_slot(self.lines.at(self.position + f64::from(self.lines.lead) + 0.5))
            } else {
                gone.slot
            };
            self.sought = self.sought.or(Some(self.refocus(slot)));
        }
        true
    }

    /// Takes the focus that was last in the list to a slot.
    fn refocus(&self, slot: usize) -> Seek {
        Seek {
            focuses: true,
            player: self.rows.current.last().map(|&(player, _)| player),
            ..Seek::showing(slot)
        }
    }

    /// Finds each row's item among new ones, and chooses the one that is to keep its place.
    fn follow_items(&mut self, this: &mut Edit, items: &dyn Items, focused: Option<Row>) -> Moved {
        let is_read =
            |row: &&Row| (self.steady.max(self.in_view.start)..self.in_view.end).contains(&row.slot);
        let seen: Vec<_> = self.rows.live.iter().filter(is_read).copied().collect();
        let last = self.rows.live.last().copied();
        let growth = items.len() as isize - self.grid.slots() as isize;
        let top = self.grid.first_slot(self.lines.at(self.position));
        let unmoved = Moved { from: top, to: top };
        let keep = std::mem::take(&mut self.keep);
        let kept = match keep {
            Keep::Row(id) => self.rows.with_id(id),
            _ if self.shape.centers => self.rows.selected(),
            _ => focused.filter(|row| self.in_view.contains(&row.slot)),
        };
        self.rows.follow(this, items, growth);
        if matches!(keep, Keep::Slots) {
            self.sought = self.sought.or(focused.map(|row| self.refocus(row.slot)));
            return unmoved;
        }

        // At the very top, new items push in, as in a feed.
        let reading =
            || self.rows.anchor_among(&seen, growth.max(0).unsigned_abs()).filter(|_| self.position > 0.0);
        // With all that was in view gone, the view keeps its distance from the last item, and so skips none that follow.
        let overtaken = || {
            let is_all_gone = !seen.is_empty() && seen.iter().all(|&row| self.rows.moved(row).is_none());
            let last = self.rows.moved(last.filter(|_| is_all_gone)?)?;
            Some(Moved { from: top, to: top.saturating_sub(last.from.saturating_sub(last.to)) })
        };
        kept.and_then(|row| self.rows.moved(row)).or_else(reading).or_else(overtaken).unwrap_or(unmoved)
    }

    /// Gives each line with live rows the height of its highest. Says whether any was news.
    fn measure_rows(&mut self, this: &mut Edit) -> bool {
        let (grid, axis, mut is_news) = (&self.grid, self.geometry.axis, false);
        for line in self.rows.live.chunk_by(|first, next| grid.line_of(first.slot) == grid.line_of(next.slot))
        {
            let heights =
                line.iter().filter_map(|row| Some(axis.turn(this.other(row.id).ok()?.view().size()).y));
            is_news |= self.lines.measure(grid.line_of(line[0].slot), heights.fold(0.0, f32::max));
        }
        is_news
    }

    /// Takes the heights that layout has found, so that what is in view does not move. Says whether any was news.
    pub(super) fn measure(&mut self, this: &mut Edit, height: f64) -> bool {
        if !self.is_measured() || height == 0.0 {
            return false;
        }
        let before = self.lines.total();
        // A line that was in view before stays put, whichever way it is being scrolled.
        let (first, last) = (self.lines.at(self.position), self.lines.at(self.position + height));
        let anchor = match self.grid.line_of(self.steady) {
            // If that is cut by the top edge, it grows or shrinks out of view, and what follows it holds still.
            line if line == first && last > first && self.lines.top(first) < self.position => first + 1,
            line if (first..=last).contains(&line) || self.has_looped && line.abs_diff(first) <= 1 => line,
            _ => first,
        };
        let past = self.position - self.lines.top(anchor);
        let is_at_end = self.position > 0.0 && self.position >= self.max_position;
        let is_news = self.measure_rows(this);
        match is_news {
            true if is_at_end => self.position += self.lines.total() - before,
            true if self.position > 0.0 => self.position = self.lines.top(anchor) + past,
            _ => {}
        }
        is_news
    }
}
