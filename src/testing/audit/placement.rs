//! Whether a control can be seen and named.

use glam::Vec2;

use super::Notes;
use crate::{
    description::Role,
    geometry::Rect,
    style::{Check, Scroll},
    tree::View,
};

/// How far a box may be off before that counts, in device pixels.
const SLACK: f32 = 1.0;

pub fn check(widget: View, notes: &mut Notes) {
    let (tree, id) = (widget.tree, widget.id());
    if !tree.nodes[id].is_control() {
        return;
    }
    let (mut rect, mut is_clipped) = (widget.device_rect(), false);
    for around in widget.ancestors().filter(|it| it.style().clips()) {
        let (clip, scrolls) = (around.device_rect(), around.style().scroll.axes());
        // It can be scrolled to, and is then somewhere in there.
        rect = Rect {
            min: Vec2::select(scrolls, rect.min.max(clip.min).min(clip.max), rect.min),
            max: Vec2::select(scrolls, rect.max.max(clip.min).min(clip.max), rect.max),
        };
        is_clipped |= around.style().scroll != Scroll::Both && !clip.inflate(SLACK).encloses(rect);
    }
    let root = &tree.roots[tree.nodes[id].root];
    if !root.viewport.inflate(SLACK).encloses(rect) {
        notes.add(id, Check::OutsideViewport, "it reaches past the viewport");
    } else if is_clipped {
        notes.add(id, Check::OutsideViewport, "a widget around it cuts it off");
    } else if !tree.safe_area_of(root).inflate(SLACK).encloses(rect) {
        notes.add(id, Check::OutsideSafeArea, "it reaches past the safe area");
    }

    let description = widget.description();
    let is_hidden = || {
        [widget].into_iter().chain(widget.ancestors()).any(|it| it.description().role == Some(Role::Hidden))
    };
    let is_read_through = matches!(
        description.role,
        Some(Role::ListItem | Role::TreeItem | Role::TableRow | Role::Group | Role::ScrollView)
    ) && !widget.spoken_text().is_empty();
    if description.name.trim().is_empty() && !(is_read_through || is_hidden()) {
        notes.add(
            id,
            Check::Unnamed,
            "a screen reader has no name for it: give it a label, a labelled row or an accessible name",
        );
    }
}
