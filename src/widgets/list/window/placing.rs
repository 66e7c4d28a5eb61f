//! Giving the live rows and titles their boxes.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{WINDOW, Window};
use crate::{
    tree::{Edit, Target, WidgetId},
    widgets::list::{
        geometry::{Axis, Geometry},
        rows::Items,
    },
};

impl Window {
    pub(super) fn place(&self, this: &mut Edit, items: &dyn Items) {
        let Geometry { shape, line_height, corner, room, width, gap, .. } = self.geometry;
        // A row that is kept far away only needs to be on the right side.
        let in_window =
            |y: f64| (y - self.base).clamp(-WINDOW, 2.0 * f64::from(self.extent).max(WINDOW)) as f32;
        for row in &self.rows.live {
            let indent = items.indent(row.slot).min(width);
            let x = self.grid.column_of(row.slot) as f32 * (width + gap.x) + indent;
            let y = in_window(self.lines.top(self.grid.line_of(row.slot)));
            self.set_box(this, row.id, corner + Vec2::new(x, y), width - indent, line_height);
        }
        for title in &self.titles.live {
            let y = in_window(self.lines.start(self.grid.line_of(title.slot)));
            self.set_box(this, title.widget.id(), corner + Vec2::Y * y, room, Some(shape.section_size));
        }
    }

    fn set_box(&self, this: &mut Edit, id: WidgetId, corner: Vec2, across: f32, along: Option<f32>) {
        let Ok(mut child) = this.other(id) else { return };
        child.set_offset(self.axis().turn(corner));
        match (self.axis(), along) {
            (Axis::Vertical, None) => child.set_width(across),
            (Axis::Vertical, Some(along)) => child.set_width(across).set_height(along).set_min_height(0.0),
            (Axis::Horizontal, None) => child.set_height(across).set_min_height(0.0),
            (Axis::Horizontal, Some(along)) => {
                child.set_height(across).set_min_height(0.0).set_width(along).set_min_width(0.0)
            }
        };
    }

    /// Tab and screen readers go by the order of the children.
    pub(super) fn put_in_reading_order(&self, this: &mut Edit) {
        let titles = self.titles.live.iter().map(|title| (title.widget.id(), 2 * title.slot));
        let ranks: FxHashMap<_, _> =
            titles.chain(self.rows.live.iter().map(|row| (row.id, 2 * row.slot + 1))).collect();
        this.sort_children_by_key(|id| ranks.get(&id).copied());
    }
}
