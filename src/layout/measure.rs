//! Measuring a container whose children's sizes only have to be added up.

use glam::Vec2;
use taffy::{LayoutInput, LayoutOutput, RequestedAxis, RunMode, Size, SizingMode};

use super::{Layout, anchor::resolve, size_of};
use crate::{
    style::{Align, AutoMargin, Computed, Flow, Length},
    tree::WidgetId,
};

fn padding_of(style: &Computed) -> Vec2 {
    style.padding.top_left().max(Vec2::ZERO) + style.padding.bottom_right().max(Vec2::ZERO)
}

/// The size of a container with its padding and limits. `content` is given the sides that are known and the padding, and is
/// only called if the answer depends on it.
pub(super) fn size_around(
    style: &Computed,
    input: &LayoutInput,
    content: impl FnOnce(Size<Option<f32>>, Vec2) -> Vec2,
) -> Vec2 {
    let (padding, parent) = (padding_of(style), input.parent_size);
    let lengths = |width: Length, height: Length| Size {
        width: resolve(width, parent.width),
        height: resolve(height, parent.height),
    };
    let or = |size: Size<Option<f32>>, otherwise: f32| size_of(size.map(|side| side.unwrap_or(otherwise)));
    let least = or(lengths(style.min_width, style.min_height), 0.0).max(padding);
    let most = or(lengths(style.max_width, style.max_height), f32::INFINITY).max(least);
    let own = if input.sizing_mode == SizingMode::InherentSize {
        lengths(style.width, style.height)
    } else {
        Size::NONE
    };
    let known = input.known_dimensions.or(Size {
        width: own.width.map(|width| width.clamp(least.x, most.x)),
        height: own.height.map(|height| height.clamp(least.y, most.y)),
    });
    let needs_content = match input.axis {
        RequestedAxis::Horizontal => known.width.is_none(),
        RequestedAxis::Vertical => known.height.is_none(),
        RequestedAxis::Both => known.width.is_none() || known.height.is_none(),
    };
    let natural =
        (if needs_content { content(known, padding) } else { Vec2::ZERO } + padding).clamp(least, most);
    Vec2::new(known.width.unwrap_or(natural.x), known.height.unwrap_or(natural.y))
}

/// The room that a child takes with its margins, if nothing can change that.
fn fixed_room(style: &Computed) -> Option<Vec2> {
    let (Length::Units(width), Length::Units(height), Length::Auto, Length::Auto) =
        (style.width, style.height, style.max_width, style.max_height)
    else {
        return None;
    };
    let least = |length| match length {
        Length::Auto => Some(0.0),
        Length::Units(units) => Some(units),
        Length::Percent(_) => None,
    };
    let size = Vec2::new(width.max(least(style.min_width)?), height.max(least(style.min_height)?))
        .max(padding_of(style));
    let is_rigid = style.grow <= 0.0
        && style.shrink.is_none()
        && style.aspect_ratio <= 0.0
        && style.basis == Length::Auto
        && style.auto_margin == AutoMargin::None
        && style.align_self != Some(Align::Baseline);
    (is_rigid && style.margin.top_left().min(style.margin.bottom_right()).min_element() >= 0.0)
        .then(|| size + style.margin.sum())
}

impl Layout<'_> {
    /// What flexbox would measure a row or column of fixed boxes as. `None` leaves it to flexbox.
    pub(super) fn measure_fixed_boxes(&self, id: WidgetId, input: &LayoutInput) -> Option<LayoutOutput> {
        let node = &self.tree.nodes[id];
        let style = &node.style;
        if input.run_mode != RunMode::ComputeSize
            || !matches!(style.flow, Flow::Row | Flow::Column)
            || style.wrap
            || style.align == Align::Baseline
            || style.aspect_ratio > 0.0
        {
            return None;
        }
        let (along, gap) = (usize::from(style.flow == Flow::Column), style.gap.max(0.0));
        let mut total = Vec2::ZERO;
        total[along] = -gap;
        for child in
            node.children.iter().map(|&child| &self.tree.nodes[child]).filter(|child| child.is_in_flow())
        {
            let room = fixed_room(&child.style)?;
            total[along] += gap + room[along];
            total[1 - along] = total[1 - along].max(room[1 - along]);
        }
        let size = size_around(style, input, |_, _| total);
        Some(LayoutOutput::from_outer_size(Size { width: size.x, height: size.y }))
    }
}
