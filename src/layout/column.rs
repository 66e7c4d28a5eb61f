//! A shortcut for long columns, such as a chat or a scoreboard in a scroller.
//!
//! While no child grows or shrinks, each has the size that it would have as the column's only child. So taffy is shown the
//! children one at a time, only those that have changed, and their sizes are added up.

use crate::style::{AutoMargin, Length};
use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};
use taffy::{AvailableSpace, LayoutInput, LayoutOutput, RunMode, Size, SizingMode};

use super::{Layout, is_share, measure::size_around, size_of, to_taffy};
use crate::{
    geometry::Rect,
    style::{Changes, Computed, Flow, Justify, Visibility},
    tree::{ColumnCache, Line, LineBox, LineKind, LineSizes, WidgetId},
};

/// With fewer children, flexbox is as quick.
const FEWEST_CHILDREN: usize = 32;
const MOST_MEASUREMENTS: usize = 12;
/// The height that a column is given while a child is laid out alone in it, which nothing can fill.
const AMPLE_HEIGHT: f32 = 1e9;

/// The one child of a column that taffy is being shown.
#[derive(Clone, Copy)]
pub(super) struct LoneChild {
    pub column: WidgetId,
    pub child: WidgetId,
}

/// How much of the spare height goes before the first child, if the style is that of a plain column.
fn share_before(style: &Computed) -> Option<f32> {
    if style.flow != Flow::Column || style.wrap || style.reverse || style.aspect_ratio > 0.0 {
        return None;
    }
    match style.justify {
        Justify::Start => Some(0.0),
        Justify::Center => Some(0.5),
        Justify::End => Some(1.0),
        _ => None,
    }
}

/// The input under which a child is laid out alone. It is the same for any height of the column.
fn for_lone_child(input: &LayoutInput, known: Size<Option<f32>>) -> LayoutInput {
    let is_limited = known.height.is_some() || input.available_space.height.is_definite();
    let height =
        if is_limited { AvailableSpace::Definite(AMPLE_HEIGHT) } else { input.available_space.height };
    let is_final = input.run_mode == RunMode::PerformLayout;
    LayoutInput {
        sizing_mode: SizingMode::ContentSize,
        known_dimensions: Size { width: known.width, height: is_final.then_some(AMPLE_HEIGHT) },
        available_space: Size { width: input.available_space.width, height },
        parent_size: Size::NONE,
        ..*input
    }
}

impl Layout<'_> {
    /// What flexbox would come to. `None` leaves it to flexbox.
    pub(super) fn long_column(&mut self, id: WidgetId, input: &LayoutInput) -> Option<LayoutOutput> {
        let node = &mut self.tree.nodes[id];
        if node.children.len() < FEWEST_CHILDREN || share_before(&node.style).is_none() {
            // Whatever places the children now, the cache will not know of it.
            if let Some(cache) = &mut node.layout_cache {
                cache.column = None;
            }
            return None;
        }
        let known = node.layout_cache.get_or_insert_default().column.take();
        let mut column =
            known.unwrap_or_else(|| Box::new(ColumnCache { is_reordered: true, ..Default::default() }));
        self.bring_up_to_date(id, &mut column);
        let size = match input.run_mode {
            _ if column.lines.iter().any(|line| line.kind == LineKind::Flexible) => None,
            RunMode::PerformLayout => self.place_lines(id, &mut column, input),
            _ => Some(self.measure_lines(id, &mut column, input)),
        };
        if size.is_none() && input.run_mode == RunMode::PerformLayout {
            column.placed_for = None;
        }
        self.tree.nodes[id].layout_cache.get_or_insert_default().column = Some(column);
        size.map(|size| LayoutOutput::from_outer_size(Size { width: size.x, height: size.y }))
    }

    /// Gives the cache a line for each child, and forgets what it knows of those that have changed.
    fn bring_up_to_date(&self, id: WidgetId, column: &mut ColumnCache) {
        if std::mem::take(&mut column.is_reordered) {
            let old_indices = self.old_indices(id, &column.lines);
            let line = |(&widget, old): (&WidgetId, &Option<usize>)| {
                old.map_or_else(|| self.new_line(widget), |old| column.lines[old])
            };
            column.lines = self.tree.nodes[id].children.iter().zip(&old_indices).map(line).collect();
            for known in &mut column.measurements {
                known.sizes = old_indices.iter().map(|&old| known.sizes[old?]).collect();
            }
        }
        if column.changed.is_empty() {
            return;
        }
        let changed: FxHashSet<_> = column.changed.drain(..).collect();
        for (index, line) in
            column.lines.iter_mut().enumerate().filter(|(_, line)| changed.contains(&line.widget))
        {
            *line = self.new_line(line.widget);
            for known in &mut column.measurements {
                known.sizes[index] = None;
            }
        }
    }

    /// For each child, the index of the line that it had.
    fn old_indices(&self, id: WidgetId, lines: &[Line]) -> Vec<Option<usize>> {
        let has_left =
            |line: &Line| self.tree.nodes.get(line.widget).is_none_or(|node| node.parent != Some(id));
        let mut by_widget = None::<FxHashMap<_, _>>;
        let mut next = 0;
        let find = |&child: &WidgetId| {
            while lines.get(next).is_some_and(|line| line.widget != child && has_left(line)) {
                next += 1;
            }
            // Mostly the order is as it was, and new children come last.
            if lines.get(next)?.widget == child {
                next += 1;
                return Some(next - 1);
            }
            by_widget
                .get_or_insert_with(|| lines.iter().map(|line| line.widget).zip(0..).collect())
                .get(&child)
                .copied()
        };
        self.tree.nodes[id].children.iter().map(find).collect()
    }

    fn new_line(&self, widget: WidgetId) -> Line {
        let node = &self.tree.nodes[widget];
        let style = &node.style;
        let is_flexible = style.grow > 0.0
            || style.shrink.is_some_and(|shrink| shrink > 0.0)
            || style.basis != Length::Auto
            || style.auto_margin != AutoMargin::None
            || is_share([style.height, style.min_height, style.max_height])
            || style.margin.to_array().iter().any(|&margin| margin < 0.0)
            || self.gives_way(node).y;
        let kind = match style.visibility {
            _ if node.anchor().is_some() => LineKind::Flexible,
            Visibility::Collapsed => LineKind::Collapsed,
            _ if is_flexible => LineKind::Flexible,
            _ => LineKind::Independent,
        };
        Line { widget, kind, placed: None }
    }

    /// Runs flexbox on a column as if it had only this child, and no size or limits of its own.
    fn lay_out_alone(&mut self, column: WidgetId, child: WidgetId, input: LayoutInput) -> Vec2 {
        let outer = self.lone_child.replace(LoneChild { column, child });
        let output = taffy::compute_flexbox_layout(self, to_taffy(column), input);
        self.lone_child = outer;
        size_of(output.size)
    }

    fn measure_lines(&mut self, id: WidgetId, column: &mut ColumnCache, input: &LayoutInput) -> Vec2 {
        let style = self.tree.nodes[id].style.clone();
        size_around(&style, input, |known, padding| {
            self.add_up(id, column, for_lone_child(input, known), padding)
        })
    }

    /// The width of the widest line, and the height of them all.
    fn add_up(&mut self, id: WidgetId, column: &mut ColumnCache, input: LayoutInput, padding: Vec2) -> Vec2 {
        let ColumnCache { lines, measurements, .. } = column;
        let index = measurements.iter().position(|known| known.input == input).unwrap_or_else(|| {
            measurements.truncate(MOST_MEASUREMENTS - 1);
            measurements.insert(0, LineSizes { input, sizes: vec![None; lines.len()] });
            0
        });
        let gap = self.tree.nodes[id].style.gap.max(0.0);
        let mut total = Vec2::new(0.0, -gap);
        for (line, size) in lines.iter().zip(&mut measurements[index].sizes) {
            if line.kind != LineKind::Collapsed {
                let size = size.get_or_insert_with(|| self.lay_out_alone(id, line.widget, input) - padding);
                total = Vec2::new(total.x.max(size.x), total.y + gap + size.y);
            }
        }
        total.max(Vec2::ZERO)
    }

    /// The final layout. `None` if the children would have to shrink.
    fn place_lines(&mut self, id: WidgetId, column: &mut ColumnCache, input: &LayoutInput) -> Option<Vec2> {
        let size = Vec2::new(input.known_dimensions.width?, input.known_dimensions.height?);
        let style = self.tree.nodes[id].style.clone();
        let (gap, start, end) =
            (style.gap.max(0.0), style.padding.top.max(0.0), style.padding.bottom.max(0.0));
        let alone = for_lone_child(input, input.known_dimensions);
        let is_all_new = column.placed_for.replace(alone) != Some(alone);

        let mut height = -gap;
        for line in &mut column.lines {
            if is_all_new || line.placed.is_none() {
                line.placed = Some(self.box_of_line(id, *line, alone, size));
            }
            if let (LineKind::Independent, Some(placed)) = (line.kind, &line.placed) {
                height += gap + placed.height;
            }
        }
        let spare = size.y - start - end - height;
        // A sum of thousands of heights has a rounding error, by which nothing should shrink.
        if spare < -0.01 - size.y * 1e-5 && !style.scroll.axes().y {
            return None;
        }

        let mut top = start + spare.max(0.0) * share_before(&style)?;
        let (mut content_end, mut moved) = (Vec2::ZERO, None::<Rect>);
        for line in &mut column.lines {
            let (LineKind::Independent, Some(placed)) = (line.kind, &mut line.placed) else { continue };
            let position = placed.offset + Vec2::Y * top;
            match placed.top.replace(top) {
                None => self.tree.set_box(line.widget, position, self.tree.nodes[line.widget].size),
                Some(old) if old != top => {
                    self.tree.nodes[line.widget].position = position;
                    let extent = self.tree.extent_in_parent(&self.tree.nodes[line.widget]);
                    moved = Some(moved.unwrap_or(Rect::NOTHING).union(extent));
                }
                Some(_) => {}
            }
            content_end = content_end.max(placed.end + Vec2::Y * top);
            top += placed.height + gap;
        }
        // One walk over all the children is far cheaper than marking each.
        if let Some(moved) = moved {
            self.tree.nodes[id].extent = self.tree.nodes[id].extent.union(moved);
            self.tree.invalidate(id, Changes::COMPOSE);
        }
        self.end_content_at(id, content_end, size);
        Some(size)
    }

    /// Lays a child out as the first line of a column of this size.
    fn box_of_line(&mut self, id: WidgetId, line: Line, alone: LayoutInput, size: Vec2) -> LineBox {
        if line.kind == LineKind::Collapsed {
            return LineBox::default();
        }
        self.lay_out_alone(id, line.widget, alone);
        self.finish_child(id, line.widget, size);
        let (top, child) = (self.tree.nodes[id].style.padding.top.max(0.0), &self.tree.nodes[line.widget]);
        LineBox {
            offset: child.position - Vec2::Y * top,
            height: child.size.y + child.style.margin.sum().y,
            end: super::overflow::end_of(child) - Vec2::Y * top,
            top: None,
        }
    }
}
