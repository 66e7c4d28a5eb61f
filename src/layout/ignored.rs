//! Layout properties that are set where they can have no effect.

use glam::Vec2;

use crate::{
    style::{AutoMargin, Flow, GridSpan, Length},
    tree::Node,
};

/// Says which of a child's properties its place in this parent ignores, if any.
pub(super) fn ignored_property(child: &Node, parent: &Node) -> Option<&'static str> {
    let style = &child.style;
    let is_line = |flow| matches!(flow, Flow::Row | Flow::Column);
    let has_cell = style.grid_column != GridSpan::next(1) || style.grid_row != GridSpan::next(1);
    let has_tracks = !(style.columns.as_slice().is_empty() && style.rows.as_slice().is_empty());
    if style.offset != Vec2::ZERO && child.anchor().is_none() {
        Some("`offset` has no effect without an `anchor`; `translation` moves a widget that is in a flow")
    } else if has_cell && parent.style.flow != Flow::Grid {
        Some("`grid_column` and `grid_row` have no effect outside a grid")
    } else if has_tracks && style.flow != Flow::Grid {
        Some("`columns` and `rows` have no effect unless its `flow` is a grid")
    } else if style.align_content.is_some() && !(style.wrap || style.flow == Flow::Grid) {
        Some("`align_content` has no effect unless it wraps or is a grid")
    } else if style.reverse && !is_line(style.flow) {
        Some("`reverse` has no effect unless its `flow` is a row or a column")
    } else if style.basis != Length::Auto && !(is_line(parent.style.flow) && child.anchor().is_none()) {
        Some("`basis` has no effect outside a row or a column")
    } else if style.auto_margin != AutoMargin::None && child.anchor().is_some() {
        Some("`auto_margin` has no effect beside an `anchor`")
    } else {
        style.columns.fault().or(style.rows.fault())
    }
}
