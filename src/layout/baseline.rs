//! Finds the first baseline of a widget, for rows and grids that align by it.

use glam::Vec2;
use taffy::{LayoutInput, LayoutOutput};

use super::{Layout, size_of};
use crate::{
    style::{Align, Flow},
    text::TextBlock,
    tree::{Interaction, MeasureCx, Offer, Room, WidgetId},
};

impl Layout<'_> {
    pub(super) fn is_aligned_by_baseline(&self, id: WidgetId) -> bool {
        let node = &self.tree.nodes[id];
        let Some(parent) = node.parent.map(|parent| &self.tree.nodes[parent].style) else { return false };
        node.style.align_self.unwrap_or(parent.align) == Align::Baseline && parent.flow != Flow::Column
    }

    /// A final layout, with the baseline.
    pub(super) fn with_baseline(&mut self, id: WidgetId, input: LayoutInput) -> LayoutOutput {
        let placed = self.tree.nodes[id].layout_cache.as_ref().and_then(|cache| cache.placement);
        let mut output = self.compute(id, input);
        output.baselines.first = self.baseline(id, size_of(output.size));
        // taffy also asks while it only measures the parent, whose own final layout may then come from its cache.
        if let Some(placed) = placed
            && self.is_measuring
        {
            self.compute(id, placed.input);
        }
        output
    }

    /// How far below its top a widget's first line of text stands, if it has one.
    fn baseline(&mut self, id: WidgetId, size: Vec2) -> Option<f32> {
        self.tree.nodes[id].gives_baseline = true;
        let mut has_flow = false;
        for index in 0..self.tree.nodes[id].children.len() {
            let child = self.tree.nodes[id].children[index];
            let node = &self.tree.nodes[child];
            if node.is_in_flow() {
                has_flow = true;
                let top = node.position.y;
                if let Some(baseline) = self.baseline(child, node.size) {
                    return Some(top + baseline);
                }
            }
        }
        if has_flow { None } else { self.baseline_of_leaf(id, size) }
    }

    /// Text lies in the middle of its widget's height. So does that of a control which measures none, such as a dropdown.
    fn baseline_of_leaf(&mut self, id: WidgetId, size: Vec2) -> Option<f32> {
        let node = &mut self.tree.nodes[id];
        let room = (size - node.style.padding.sum()).max(Vec2::ZERO);
        let mut cx = MeasureCx::new(&node.style, &mut self.tree.resources);
        cx.baseline_within = Some(room.y);
        node.widget.measure(&mut cx, Offer { width: Room::Exactly(room.x), height: Room::Exactly(room.y) });
        if cx.baseline.is_none() && node.interaction == Interaction::Control && node.widget.label().is_some()
        {
            cx.measure_text(&mut TextBlock::new("x"), Room::Unlimited);
        }
        Some(node.style.padding.top + cx.baseline?)
    }
}
