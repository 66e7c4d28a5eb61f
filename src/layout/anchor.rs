//! Placing the widgets that are tied to their parent's points and edges.

use glam::Vec2;
use taffy::{RunMode, Size};

use super::{Layout, final_layout, size_of};
use crate::{
    style::{Length, Visibility},
    tree::WidgetId,
};

/// A length in units, unless it is automatic or a share of what is not known.
pub(super) fn resolve(length: Length, parent: impl Into<Option<f32>>) -> Option<f32> {
    match length {
        Length::Auto => None,
        Length::Units(units) => Some(units),
        Length::Percent(share) => Some(parent.into()? * share / 100.0),
    }
}

impl Layout<'_> {
    /// Lays out and places a widget in a parent of this size, if it is anchored.
    pub(super) fn anchored(&mut self, id: WidgetId, parent: Vec2) {
        let (style, anchor) = (&self.tree.nodes[id].style, self.tree.nodes[id].anchor());
        let Some(anchor) = anchor.filter(|_| style.visibility != Visibility::Collapsed) else { return };
        let (margin, offset, ratio) = (style.margin, style.offset, style.aspect_ratio);
        let span = (anchor.max - anchor.min).max(Vec2::ZERO) * parent;
        let stretches = anchor.max.cmpgt(anchor.min);
        let room = (Vec2::select(stretches, span, parent) - margin.sum()).max(Vec2::ZERO);

        let bound = |width, height, otherwise| {
            Vec2::new(
                resolve(width, parent.x).unwrap_or(otherwise),
                resolve(height, parent.y).unwrap_or(otherwise),
            )
        };
        let least = bound(style.min_width, style.min_height, 0.0).max(style.padding.sum());
        let most = bound(style.max_width, style.max_height, f32::INFINITY).max(least);
        let width = resolve(style.width, parent.x).or(stretches.x.then_some(room.x));
        let height = resolve(style.height, parent.y).or(stretches.y.then_some(room.y));
        let (width, height) = match (width, height) {
            (Some(width), None) if ratio > 0.0 => (Some(width), Some(width / ratio)),
            (None, Some(height)) if ratio > 0.0 => (Some(height * ratio), Some(height)),
            other => other,
        };

        // As a dialog should: as wide as its content up to the room there is, and then as high as that makes it.
        let measure = |layout: &mut Self, known, space: Size<taffy::AvailableSpace>| {
            let input = final_layout(known, room, parent);
            size_of(
                layout
                    .compute(
                        id,
                        taffy::LayoutInput {
                            run_mode: RunMode::ComputeSize,
                            available_space: space,
                            ..input
                        },
                    )
                    .size,
            )
        };
        let width = width.unwrap_or_else(|| {
            let unlimited = Size { width: taffy::AvailableSpace::MaxContent, height: room.y.into() };
            let wanted = measure(self, Size { width: None, height }, unlimited).x;
            if wanted <= room.x {
                return wanted;
            }
            let least = Size { width: taffy::AvailableSpace::MinContent, ..unlimited };
            measure(self, Size { width: None, height }, least).x.max(room.x)
        });
        let width = width.clamp(least.x, most.x);
        let height = height.unwrap_or_else(|| {
            let space = Size { width: width.into(), height: taffy::AvailableSpace::MaxContent };
            let wanted = measure(self, Size { width: Some(width), height: None }, space).y;
            if self.gives_way(&self.tree.nodes[id]).y { wanted.min(room.y) } else { wanted }
        });
        let size = Vec2::new(width, height.clamp(least.y, most.y));

        self.compute(id, final_layout(Size { width: Some(size.x), height: Some(size.y) }, size, parent));
        let position =
            anchor.min * parent + offset + margin.top_left() + (span - size - margin.sum()) * anchor.pivot;
        self.tree.set_box(id, position, size);
    }
}
