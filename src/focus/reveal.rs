//! Scrolling a widget into view.

use glam::Vec2;

use crate::{
    geometry::Rect,
    style::Scroll,
    tree::{Tree, WidgetId},
};

/// The scrollers around a widget, from the innermost.
pub(super) fn scrollers_around(tree: &Tree, id: WidgetId) -> impl Iterator<Item = WidgetId> {
    tree.ancestry(id).skip(1).filter(|&it| tree.nodes[it].style.scroll != Scroll::None)
}

/// Where layout has put a widget in the scrollers around it, for telling a move of the widget from a player's scrolling.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ScrolledPlace {
    widget: WidgetId,
    /// Its box from the corner of the outermost scroller's content, with no transforms.
    in_content: Rect,
    /// The sizes of the scrollers, and their offsets, each added up.
    views: Vec2,
    offsets: Vec2,
    pub is_in_view: bool,
}

impl ScrolledPlace {
    pub fn of(tree: &Tree, id: WidgetId) -> Self {
        let size = tree.nodes[id].size;
        let mut place = Self {
            widget: id,
            in_content: Rect::from_size(size),
            views: Vec2::ZERO,
            offsets: Vec2::ZERO,
            is_in_view: true,
        };
        let mut corner = Vec2::ZERO;
        for (child, parent) in tree.ancestry(id).zip(tree.ancestry(id).skip(1)) {
            corner += tree.nodes[child].position;
            let parent = &tree.nodes[parent];
            if parent.style.scroll != Scroll::None {
                place.in_content = Rect::at(corner, size);
                place.views += parent.size;
                place.offsets += parent.scroll;
                let shown = Rect::at(corner - place.offsets, size);
                let is_cut = shown.min.cmplt(Vec2::splat(-0.5)) | shown.max.cmpgt(parent.size + 0.5);
                place.is_in_view &= !(is_cut & parent.style.scroll.axes()).any();
            }
        }
        place
    }

    /// Whether something other than scrolling has taken the widget out of view since `before`.
    pub fn is_pushed_out_since(&self, before: &Self) -> bool {
        let has_moved = (self.in_content, self.views) != (before.in_content, before.views);
        self.widget == before.widget
            && before.is_in_view
            && !self.is_in_view
            && has_moved
            && self.offsets == before.offsets
    }
}

/// Scrolls each scroller around a widget as little as will show it and its focus ring.
pub(crate) fn reveal(tree: &mut Tree, id: WidgetId) {
    let Some(node) = tree.nodes.get(id) else { return };
    let wanted = tree.settled_box(id);
    let reach = (wanted.max - node.size).max_element();
    for scroller in scrollers_around(tree, id).collect::<Vec<_>>() {
        let node = &tree.nodes[scroller];
        let rect = tree.transform_to(id, Some(scroller)).bounds(wanted);
        let view = Rect::from_size(node.size);
        // Once it has to move, it goes on to its padding, so that the first and last rows reach the very ends.
        let padded = view.inset(node.style.shown_padding()).inflate(reach).intersection(view);
        let shift = |axis: usize| {
            let (before, after) =
                (rect.min[axis] < view.min[axis] - 0.01, rect.max[axis] > view.max[axis] + 0.01);
            let (to_start, to_end) = (rect.min[axis] - padded.min[axis], rect.max[axis] - padded.max[axis]);
            match (before, after) {
                (true, false) => to_start,
                // The start of something too large to show whole matters more than its end.
                (false, true) => to_end.min(to_start),
                _ => 0.0,
            }
        };
        tree.scroll_smoothly(scroller, node.scroll + Vec2::new(shift(0), shift(1)) * node.scroll_axes());
    }
}
