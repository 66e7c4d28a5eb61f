//! What layout remembers about a container, and marking widgets for layout.

use glam::Vec2;
use taffy::{LayoutInput, RequestedAxis, RunMode, Size};

use super::{Tree, WidgetId};
use crate::style::{Changes, Visibility};

/// A container that is measured in more ways than this starts again. One inside five unsized rows and columns takes about ten.
const MOST_MEASUREMENTS: usize = 32;

/// The answers that a container has given to its parent.
///
/// taffy's own cache has nine slots and is emptied whenever the sizing mode changes, so nested flexboxes miss it every time.
#[derive(Default)]
pub(crate) struct LayoutCache {
    pub measurements: Vec<Answer>,
    /// Its last final layout, which gave its children their boxes.
    pub placement: Option<Answer>,
    /// Whether measurements have been dropped that the parent's layout may rest on.
    pub is_partial: bool,
    /// How far its flow reached in its last final layout, padding included.
    pub content_end: Vec2,
    pub column: Option<Box<ColumnCache>>,
}

/// The size that a container came to for one input.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub input: LayoutInput,
    pub size: Size<f32>,
    /// The number of the layout pass that last asked for it.
    pub pass: u32,
}

/// What a long column remembers about each child, so that it can add them up without visiting them.
#[derive(Default)]
pub(crate) struct ColumnCache {
    /// One for each child that it had when it was last laid out or measured.
    pub lines: Vec<Line>,
    pub measurements: Vec<LineSizes>,
    /// The input that the lines' boxes are for.
    pub placed_for: Option<LayoutInput>,
    /// The children that have changed since.
    pub changed: Vec<WidgetId>,
    /// Whether children have come, gone or changed order since.
    pub is_reordered: bool,
}

/// The room that each line takes for one input, as far as that is known.
pub(crate) struct LineSizes {
    pub input: LayoutInput,
    pub sizes: Vec<Option<Vec2>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub widget: WidgetId,
    pub kind: LineKind,
    pub placed: Option<LineBox>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// Its size depends on neither its siblings nor the column's height.
    Independent,
    Collapsed,
    /// It grows, shrinks or the like, so the column needs the whole flexbox algorithm.
    Flexible,
}

/// A child's box, from the top of its line.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineBox {
    pub offset: Vec2,
    /// The line's height, margins included.
    pub height: f32,
    /// How far the child reaches with what spills from it.
    pub end: Vec2,
    /// Where in the column the line starts. It is `None` from when the child is laid out until it is moved there.
    pub top: Option<f32>,
}

impl LayoutCache {
    #[inline]
    pub fn get(&mut self, input: &LayoutInput, pass: u32) -> Option<Size<f32>> {
        if input.run_mode == RunMode::PerformLayout {
            return self.placement.as_ref().filter(|known| known.input == *input).map(|known| known.size);
        }
        let both_axes = LayoutInput { axis: RequestedAxis::Both, ..*input };
        let known = self
            .measurements
            .iter_mut()
            .find(|known| known.input == if known.input.axis == input.axis { *input } else { both_axes })?;
        known.pass = pass;
        Some(known.size)
    }

    pub fn store(&mut self, answer: Answer) {
        let count = self.measurements.len();
        if answer.input.run_mode == RunMode::PerformLayout {
            // It has been resized, and what it was asked at the old size will not be asked again.
            if self.placement.replace(answer).is_some() {
                self.measurements.retain(|known| known.pass == answer.pass);
                self.is_partial |= self.measurements.len() < count;
            }
            return;
        }
        if count == MOST_MEASUREMENTS {
            self.measurements.clear();
            self.is_partial = true;
        }
        self.measurements.push(answer);
    }

    /// Forgets the container's own answers. What it knows of its children stays.
    pub fn forget_answers(&mut self) {
        self.measurements.clear();
        self.placement = None;
        self.is_partial = false;
    }
}

impl Tree {
    /// Marks a widget whose own style or fields have changed. Unless `box_changed`, a fixed size keeps that from its parent.
    pub(super) fn invalidate_layout(&mut self, id: WidgetId, box_changed: bool) {
        let node = &mut self.nodes[id];
        if let Some(cache) = &mut node.layout_cache {
            cache.forget_answers();
            cache.column = None;
        }
        node.gives_way.set(None);
        if node.is_layout_boundary() && !(box_changed && node.anchor().is_none()) {
            self.queue_layout(id);
        } else {
            self.invalidate_place(id);
        }
    }

    /// Marks the parent of a widget that may now need other room in it.
    pub(super) fn invalidate_place(&mut self, id: WidgetId) {
        match self.note_in_parent(id) {
            Some(parent) => self.invalidate_content(parent),
            None => self.queue_layout(id),
        }
    }

    /// Marks a widget whose children have come, gone or changed order.
    pub(super) fn invalidate_child_order(&mut self, id: WidgetId) {
        if let Some(column) = self.nodes[id].column_cache() {
            column.is_reordered = true;
        }
        self.invalidate_content(id);
    }

    /// Tells a widget's parent that the widget has changed, and returns that parent.
    pub(crate) fn note_in_parent(&mut self, id: WidgetId) -> Option<WidgetId> {
        let parent = self.nodes[id].parent?;
        if let Some(cache) = &mut self.nodes[parent].layout_cache
            && let Some(column) = &mut cache.column
        {
            column.changed.push(id);
            if column.changed.len() > 4 * column.lines.len() {
                cache.column = None;
            }
        }
        Some(parent)
    }

    /// Queues the nearest container that can tell whether a change inside it concerns its parent.
    fn invalidate_content(&mut self, mut id: WidgetId) {
        loop {
            let node = &mut self.nodes[id];
            let is_placed = node.layout_cache.as_ref().is_some_and(|cache| cache.placement.is_some());
            if is_placed || node.dirty.contains(Changes::LAYOUT) || node.is_layout_boundary() {
                return self.queue_layout(id);
            }
            node.forget_layout();
            if node.style.visibility == Visibility::Collapsed {
                return;
            }
            id = self.note_in_parent(id).expect("a root is a boundary");
        }
    }

    fn queue_layout(&mut self, id: WidgetId) {
        let node = &mut self.nodes[id];
        if !node.dirty.contains(Changes::LAYOUT) {
            node.dirty |= Changes::LAYOUT;
            self.dirty.layout.push(id);
        }
    }
}
