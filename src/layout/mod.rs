//! The layout pass: runs taffy's algorithms on our arena, and only where something has changed.

mod anchor;
mod baseline;
mod column;
mod ignored;
mod label;
mod measure;
mod overflow;
mod queue;
mod style;

use glam::Vec2;

use taffy::{AvailableSpace, LayoutInput, LayoutOutput, NodeId, RequestedAxis, RunMode, Size, SizingMode};

use crate::{
    diagnostic::Code,
    style::{Changes, Computed, Flow, Length},
    tree::{Answer, MeasureCx, Node, Offer, Room, Tree, WidgetId},
};
use style::{BoxStyle, Item};

pub(crate) use queue::run;

/// In a debug build taffy takes some 20 KB of stack for each level, and a main thread may have only 1 MB. So with less than
/// this left, layout goes on in a stack from the heap.
const LEAST_STACK: usize = 128 << 10;
const FURTHER_STACK: usize = 4 << 20;

struct Layout<'a> {
    tree: &'a mut Tree,
    lone_child: Option<column::LoneChild>,
    /// Whether a container around the present one is only being measured.
    is_measuring: bool,
}

fn is_share(lengths: [Length; 3]) -> bool {
    lengths.iter().any(|length| matches!(length, Length::Percent(_)))
}

/// Leaves out of an input what makes no difference to a widget with this style, so that more inputs are equal.
fn essential(mut input: LayoutInput, style: &Computed) -> LayoutInput {
    if !is_share([style.width, style.min_width, style.max_width]) {
        input.parent_size.width = None;
    }
    if !is_share([style.height, style.min_height, style.max_height]) {
        input.parent_size.height = None;
    }
    let known = input.known_dimensions;
    input.available_space = input.available_space.maybe_set(known);
    input.known_dimensions_are_definite =
        input.known_dimensions_are_definite.zip_map(known, |is_definite, side| is_definite || side.is_none());
    input
}

fn to_taffy(id: WidgetId) -> NodeId {
    id.to_bits().into()
}

fn from_taffy(id: NodeId) -> WidgetId {
    WidgetId::from_bits(id.into())
}

fn size_of(size: Size<f32>) -> Vec2 {
    Vec2::new(size.width, size.height)
}

/// Asks for the final layout of a widget inside `room`, at the size that is `known` so far.
fn final_layout(known: Size<Option<f32>>, room: Vec2, parent: Vec2) -> LayoutInput {
    LayoutInput {
        run_mode: RunMode::PerformLayout,
        sizing_mode: SizingMode::InherentSize,
        axis: RequestedAxis::Both,
        known_dimensions: known,
        known_dimensions_are_definite: Size { width: true, height: true },
        parent_size: Size { width: Some(parent.x), height: Some(parent.y) },
        available_space: Size { width: room.x.into(), height: room.y.into() },
        vertical_margins_are_collapsible: taffy::Line::FALSE,
    }
}

impl Layout<'_> {
    fn node(&self, id: NodeId) -> &Node {
        &self.tree.nodes[from_taffy(id)]
    }

    /// Lays out the inside of a widget without asking its parent.
    fn boundary(&mut self, id: WidgetId) {
        let node = &self.tree.nodes[id];
        let size = match node.parent {
            None => {
                let root = &self.tree.roots[node.root];
                let size = root.viewport.size() / root.scale;
                self.tree.set_box(id, Vec2::ZERO, size);
                size
            }
            Some(parent) if node.scope_info.decoration.is_some() => {
                return self.finish_child(parent, id, self.tree.nodes[parent].size);
            }
            Some(parent) if node.anchor().is_some() => {
                return self.anchored(id, self.tree.nodes[parent].size);
            }
            Some(_) => node.size,
        };
        let node = &self.tree.nodes[id];
        let parent = node.parent.map_or(size, |parent| {
            let parent = &self.tree.nodes[parent];
            (parent.size - parent.style.padding.sum()).max(Vec2::ZERO)
        });
        self.compute(id, final_layout(Size { width: Some(size.x), height: Some(size.y) }, size, parent));
    }

    fn compute(&mut self, id: WidgetId, input: LayoutInput) -> LayoutOutput {
        let (node, pass) = (&mut self.tree.nodes[id], self.tree.dirty.layout_passes);
        if node.children.is_empty() {
            return self.compute_afresh(id, input);
        }
        let input = essential(input, &node.style);
        if let Some(size) = node.layout_cache.get_or_insert_default().get(&input, pass) {
            return LayoutOutput::from_outer_size(size);
        }
        let was_measuring = self.is_measuring;
        self.is_measuring |= input.run_mode == RunMode::ComputeSize;
        let mut size =
            stacker::maybe_grow(LEAST_STACK, FURTHER_STACK, || self.compute_afresh(id, input).size);
        self.is_measuring = was_measuring;
        // The side that was not asked for means nothing, and must not count as a change.
        match (input.run_mode, input.axis) {
            (RunMode::ComputeSize, RequestedAxis::Horizontal) => size.height = 0.0,
            (RunMode::ComputeSize, RequestedAxis::Vertical) => size.width = 0.0,
            _ => {}
        }
        self.tree.nodes[id].layout_cache.get_or_insert_default().store(Answer { input, size, pass });
        LayoutOutput::from_outer_size(size)
    }

    /// The width of a container that is as wide as its content, if that is more than its `max_width` allows. taffy would find
    /// its height at the greater width, and only then narrow it.
    fn capped_width(&mut self, id: WidgetId, input: LayoutInput) -> Option<f32> {
        let style = &self.tree.nodes[id].style;
        let is_free = input.known_dimensions.width.is_none() && style.width == Length::Auto;
        if !is_free
            || input.axis == RequestedAxis::Horizontal
            || input.sizing_mode != SizingMode::InherentSize
        {
            return None;
        }
        let most = match style.max_width {
            Length::Auto => return None,
            Length::Units(units) => units,
            Length::Percent(share) => input.parent_size.width? * share / 100.0,
        };
        let for_width =
            LayoutInput { run_mode: RunMode::ComputeSize, axis: RequestedAxis::Horizontal, ..input };
        Some(self.compute(id, for_width).size.width).filter(|&width| width >= most - 0.01)
    }

    fn compute_afresh(&mut self, id: WidgetId, mut input: LayoutInput) -> LayoutOutput {
        self.tree.stats.counts.layouts += 1;
        let nodes = &self.tree.nodes;
        let has_flow = nodes[id].children.iter().any(|&child| nodes[child].is_in_flow());
        let flow = nodes[id].style.flow;
        if has_flow && let Some(width) = self.capped_width(id, input) {
            input.known_dimensions.width = Some(width);
        }
        if input.run_mode == RunMode::PerformLayout {
            self.tree.nodes[id].dirty -= Changes::LAYOUT;
        }
        if has_flow && let Some(output) = self.long_column(id, &input) {
            return output;
        }
        let output = match flow {
            _ if !has_flow => self.leaf(id, input),
            _ if let Some(output) = self.lone_label(id, &input) => output,
            _ if let Some(output) = self.measure_fixed_boxes(id, &input) => output,
            Flow::Column | Flow::Row => taffy::compute_flexbox_layout(self, to_taffy(id), input),
            Flow::Grid | Flow::Stack => taffy::compute_grid_layout(self, to_taffy(id), input),
        };
        if input.run_mode == RunMode::PerformLayout {
            let size = size_of(output.size);
            for index in 0..self.tree.nodes[id].children.len() {
                self.finish_child(id, self.tree.nodes[id].children[index], size);
            }
            self.end_content_at(id, self.end_of_children(id), size);
        }
        output
    }

    /// Does for a child what taffy does not: places it if it is anchored, mirrors it, and reports what has no effect.
    fn finish_child(&mut self, parent: WidgetId, child: WidgetId, parent_size: Vec2) {
        self.anchored(child, parent_size);
        if let Some(mistake) = ignored::ignored_property(&self.tree.nodes[child], &self.tree.nodes[parent]) {
            self.tree.warn(child, Code::NotHonoured, mistake);
        }
        let is_mirrored = self.tree.nodes[parent].style.is_mirrored();
        let node = &mut self.tree.nodes[child];
        let mirrored_in =
            (is_mirrored && node.pin.is_none()).then_some(crate::geometry::sanitize(parent_size.x));
        if std::mem::replace(&mut node.mirrored_in, mirrored_in) != mirrored_in {
            self.tree.invalidate(child, Changes::COMPOSE);
        }
    }

    fn leaf(&mut self, id: WidgetId, mut input: LayoutInput) -> LayoutOutput {
        let parent = self.tree.nodes[id].parent.map(|parent| &self.tree.nodes[parent]);
        // A picture that can be scrolled across need not shrink to fit.
        if parent.is_some_and(|parent| parent.style.scroll.axes().x)
            && !self.tree.nodes[id].widget.stretches()
        {
            input.available_space.width = AvailableSpace::MaxContent;
        }
        let node = &mut self.tree.nodes[id];
        let is_for_width = input.run_mode == RunMode::ComputeSize
            && input.axis == RequestedAxis::Horizontal
            && node.style.aspect_ratio == 0.0;
        let mut cx = MeasureCx::new(&node.style, &mut self.tree.resources);
        cx.is_for_width = is_for_width;
        let room = |known: Option<f32>, length: Length, space: AvailableSpace| match space {
            AvailableSpace::Definite(room) if known.is_some() || length != Length::Auto => {
                Room::Exactly(room.max(0.0))
            }
            AvailableSpace::Definite(room) => Room::AtMost(room.max(0.0)),
            AvailableSpace::MinContent => Room::Least,
            AvailableSpace::MaxContent => Room::Unlimited,
        };
        let style = BoxStyle::alone(&node.style);
        taffy::compute_leaf_layout(
            input,
            &style,
            |_, _| 0.0,
            |_, space| {
                let offer = Offer {
                    width: room(input.known_dimensions.width, node.style.width, space.width),
                    height: room(input.known_dimensions.height, node.style.height, space.height),
                };
                let size = node.widget.measure(&mut cx, offer).map(crate::geometry::sanitize).max(Vec2::ZERO);
                Size { width: size.x, height: size.y }
            },
        )
    }

    /// The children that taffy is shown.
    fn children(&self, parent: NodeId) -> &[WidgetId] {
        match &self.lone_child {
            Some(lone) if lone.column == from_taffy(parent) => std::slice::from_ref(&lone.child),
            _ => &self.node(parent).children,
        }
    }

    fn container_style(&self, id: NodeId) -> BoxStyle<'_> {
        let style = &self.node(id).style;
        match self.lone_child {
            Some(lone) if lone.column == from_taffy(id) => BoxStyle::around_lone_child(style),
            _ => BoxStyle::alone(style),
        }
    }

    fn item_style(&self, id: NodeId) -> BoxStyle<'_> {
        let node = self.node(id);
        let item = node.parent.map(|parent| Item {
            parent: &self.tree.nodes[parent].style,
            gives_way: self.gives_way(node),
            is_leaf: node.children.is_empty(),
            stretches: node.widget.stretches(),
        });
        BoxStyle::within(&node.style, item)
    }
}

impl taffy::TraversePartialTree for Layout<'_> {
    type ChildIter<'a>
        = std::iter::Map<std::slice::Iter<'a, WidgetId>, fn(&WidgetId) -> NodeId>
    where
        Self: 'a;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        self.children(parent).iter().map(|&child| to_taffy(child))
    }

    fn child_count(&self, parent: NodeId) -> usize {
        self.children(parent).len()
    }

    fn get_child_id(&self, parent: NodeId, index: usize) -> NodeId {
        to_taffy(self.children(parent)[index])
    }
}

/// taffy is told that anchored children are not there, and what it then says about them is ignored.
impl taffy::LayoutPartialTree for Layout<'_> {
    type CoreContainerStyle<'a>
        = BoxStyle<'a>
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, id: NodeId) -> BoxStyle<'_> {
        BoxStyle::alone(&self.node(id).style)
    }

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &taffy::Layout) {
        let node = self.node(id);
        if !node.is_in_flow() {
            return;
        }
        let (mut position, mut size) =
            (Vec2::new(layout.location.x, layout.location.y), size_of(layout.size));
        // Shares of a line that wraps were made a hair smaller.
        if node.parent.is_some_and(|parent| self.tree.nodes[parent].style.wrap) {
            let snapped = |exact: f32| {
                Some((exact * 16.0).round() / 16.0)
                    .filter(|near| (near - exact).abs() < 0.01)
                    .unwrap_or(exact)
            };
            position = position.map(snapped);
            size = size.map(snapped);
        }
        self.tree.set_box(from_taffy(id), position, size);
    }

    fn compute_child_layout(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        let id = from_taffy(id);
        if !self.tree.nodes[id].is_in_flow() {
            LayoutOutput::HIDDEN
        } else if input.run_mode == RunMode::PerformLayout && self.is_aligned_by_baseline(id) {
            self.with_baseline(id, input)
        } else {
            self.compute(id, input)
        }
    }
}

impl taffy::LayoutFlexboxContainer for Layout<'_> {
    type FlexboxContainerStyle<'a>
        = BoxStyle<'a>
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = BoxStyle<'a>
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, id: NodeId) -> BoxStyle<'_> {
        self.container_style(id)
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> BoxStyle<'_> {
        self.item_style(id)
    }
}

impl taffy::LayoutGridContainer for Layout<'_> {
    type GridContainerStyle<'a>
        = taffy::Style
    where
        Self: 'a;
    type GridItemStyle<'a>
        = BoxStyle<'a>
    where
        Self: 'a;

    fn get_grid_container_style(&self, id: NodeId) -> taffy::Style {
        BoxStyle::alone(&self.node(id).style).to_grid()
    }

    fn get_grid_child_style(&self, id: NodeId) -> BoxStyle<'_> {
        self.item_style(id)
    }
}
