//! Still copies of what widgets have drawn, for the ghost of a drag and for a widget that is leaving.

use glam::Vec2;

use super::{Element, PaintCx, Tree, Widget, WidgetId};
use crate::{paint::Drawing, style::Anchor};

/// What a widget drew, without the widget.
#[derive(Default)]
pub(super) struct Likeness {
    under: Drawing,
    over: Drawing,
}

impl Widget for Likeness {
    fn paint(&mut self, cx: &mut PaintCx) {
        cx.shapes.extend_from_slice(self.under.shapes());
    }

    fn paint_over(&mut self, cx: &mut PaintCx) {
        cx.shapes.extend_from_slice(self.over.shapes());
    }
}

/// Whether the copies have the names of their widgets.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Names {
    /// For a timeline to find them by.
    Kept,
    /// For where `find` would take a copy for its widget.
    Dropped,
}

impl Tree {
    /// A copy of a widget and its descendants, without the widget's own transform.
    pub(super) fn likeness(&self, id: WidgetId, names: Names) -> Element<Likeness> {
        let node = &self.nodes[id];
        let template = self
            .template_of(id)
            .map(|template| self.placed_likeness(template, Vec2::ZERO, Names::Dropped).z_order(i32::MIN));
        let shown = node.children.iter().filter(|&&child| self.nodes[child].is_visible());
        let mut copy = Element::new(Likeness { under: node.under.clone(), over: node.over.clone() });
        copy.parts.name = node.name.clone().filter(|_| names == Names::Kept);
        copy.size(node.size.x, node.size.y)
            .reading_direction(node.style.reading_direction)
            .clip(node.style.clips())
            .corner_radius(node.style.corner_radius)
            .perspective(node.style.perspective)
            .filter(node.style.filter.clone())
            .mask(node.style.mask.clone())
            .blend_mode(node.style.blend_mode)
            .children(template)
            .extend(shown.map(|&child| self.placed_likeness(child, node.scroll, names)))
    }

    /// A copy that lies where the widget does in a parent that is scrolled this far.
    pub(super) fn placed_likeness(&self, id: WidgetId, scroll: Vec2, names: Names) -> Element<Likeness> {
        let (position, style) = (self.nodes[id].position - scroll, &self.nodes[id].style);
        (self.likeness(id, names).anchor(Anchor::TOP_LEFT).offset(position))
            .translation(style.translation)
            .rotation(style.rotation)
            .scale(style.scale)
            .pivot(style.pivot)
            .opacity(style.opacity)
            .skew(style.skew)
            .rotation_x(style.rotation_x)
            .rotation_y(style.rotation_y)
            .backface_visibility(style.backface_visibility)
            .z_order(style.z_order)
    }
}
