//! A shortcut for the commonest container: a row of known size around one leaf that fits, as a button has its label.

use glam::Vec2;
use taffy::{LayoutInput, LayoutOutput, RunMode, Size};

use super::Layout;
use crate::{
    geometry::{Edges, sanitize},
    style::{Align, AutoMargin, Changes, Computed, Flow, Justify, Length, Scroll},
    tree::{MeasureCx, Offer, Room, WidgetId},
};

/// Whether its size is what it measures, and its place is its parent's to say.
fn is_natural(style: &Computed) -> bool {
    [style.width, style.height, style.min_width, style.min_height, style.max_width, style.max_height]
        == [Length::Auto; 6]
        && [style.margin, style.padding] == [Edges::ZERO; 2]
        && [style.grow, style.aspect_ratio] == [0.0; 2]
        && style.basis == Length::Auto
        && style.auto_margin == AutoMargin::None
        && style.align_self.is_none()
        && style.scroll == Scroll::None
}

/// How much of the spare room goes before an only child.
fn share_before(style: &Computed) -> Option<Vec2> {
    let x = match style.justify {
        Justify::Start => 0.0,
        Justify::Center => 0.5,
        Justify::End => 1.0,
        _ => return None,
    };
    let y = match style.align {
        Align::Start => 0.0,
        Align::Center => 0.5,
        Align::End => 1.0,
        Align::Stretch | Align::Baseline => return None,
    };
    (style.flow == Flow::Row && !style.wrap && !style.reverse && style.scroll == Scroll::None)
        .then_some(Vec2::new(x, y))
}

impl Layout<'_> {
    /// What flexbox would come to, with one measurement in place of four. `None` leaves it to flexbox.
    pub(super) fn lone_label(&mut self, id: WidgetId, input: &LayoutInput) -> Option<LayoutOutput> {
        let (tree, known) = (&mut *self.tree, input.known_dimensions);
        let (node, size) = (&tree.nodes[id], Size { width: known.width?, height: known.height? });
        let (&[child], RunMode::PerformLayout) = (&node.children[..], input.run_mode) else { return None };
        let (share, padding) =
            (share_before(&node.style)?, Edges::from(node.style.padding.to_array().map(|it| it.max(0.0))));
        let (room, label) = (super::size_of(size) - padding.sum(), &mut tree.nodes[child]);
        if !(label.children.is_empty() && is_natural(&label.style) && room.min_element() >= 0.0) {
            return None;
        }

        tree.stats.counts.layouts += 1;
        let mut cx = MeasureCx::new(&label.style, &mut tree.resources);
        let natural = label
            .widget
            .measure(&mut cx, Offer { width: Room::Unlimited, height: Room::AtMost(room.y) })
            .map(sanitize)
            .max(Vec2::ZERO);
        if natural.cmpgt(room).any() {
            return None;
        }
        label.dirty -= Changes::LAYOUT;
        tree.set_box(child, padding.top_left() + (room - natural) * share, natural);
        self.end_content_at(child, Vec2::ZERO, natural);
        Some(LayoutOutput::from_outer_size(size))
    }
}
