//! The display list: what is on screen, in drawing order, with a log of what changed.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use slotmap::SecondaryMap;

use crate::{
    geometry::{Corners, Rect},
    paint::Drawing,
    tree::{RootId, WidgetId},
};

/// Everything that one `Ui` draws.
#[derive(Default)]
pub(crate) struct DisplayList {
    /// One for each root that has been drawn.
    pub layers: SecondaryMap<RootId, DisplayLayer>,
    /// Layers that never show. A renderer takes them, to have their glyphs and pictures ready.
    pub warming: Vec<DisplayLayer>,
    /// Tells a renderer that it has been handed another `Ui`, whose ids mean other things.
    #[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only the renderer reads it"))]
    pub identity: Arc<()>,
    /// The draw calls and uploads of the renderer that last read it.
    pub draws: u32,
    pub uploads: u32,
}

/// The side of the display list that one screen fills. A change to one layer costs the others nothing.
#[derive(Default)]
pub(crate) struct DisplayLayer {
    /// What it cost a renderer when it was last drawn.
    pub uploads: u32,
    pub draws: u32,
    /// The widgets that can be seen, in tree order.
    pub items: Vec<Item>,
    /// The widget behind each item.
    pub sources: Vec<ItemSource>,
    pub clips: Vec<RoundedClip>,
    /// How many of its items start a group.
    pub groups: usize,
    /// Goes up with every change.
    revision: u64,
    /// A reader that has seen this revision or a later one only needs `changed`.
    log_start: u64,
    changed: Vec<u32>,
}

impl DisplayLayer {
    /// Notes that one item changed in place.
    pub fn touch(&mut self, index: usize) {
        self.revision += 1;
        // With no renderer reading the log, it must not grow for ever.
        if self.changed.len() > 2 * self.items.len() {
            self.touch_all();
        }
        self.changed.push(index as u32);
    }

    /// Notes that items came, went or changed order.
    pub fn touch_all(&mut self) {
        self.revision += 1;
        self.log_start = self.revision;
        self.changed.clear();
    }

    /// Brings a reader that has `seen` some revision up to date. Returns whether `changed` now lists all that
    /// differs; if not, the reader must start from scratch.
    #[cfg(feature = "render")]
    pub fn catch_up(&mut self, seen: &mut Option<u64>, changed: &mut Vec<u32>) -> bool {
        let in_step = seen.is_some_and(|seen| seen >= self.log_start);
        changed.clear();
        changed.append(&mut self.changed);
        self.log_start = self.revision;
        *seen = Some(self.revision);
        in_step
    }
}

/// One widget's drawing and where it goes.
#[derive(Clone)]
pub(crate) struct Item {
    pub drawing: Drawing,
    pub placement: Placement,
    /// Whether it has lately changed from one frame to the next, and so is likely to again.
    pub changed_recently: bool,
    pub group: Option<GroupSpan>,
}

/// Makes an item and those that follow fade as one picture. Their own placements leave this opacity out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct GroupSpan {
    pub opacity: f32,
    /// The index after the last of them.
    pub end: usize,
}

/// How a widget's own units reach the screen. Drawing and hit testing both read this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    /// To device pixels.
    pub transform: Affine2,
    pub opacity: f32,
    /// In whole device pixels.
    pub clip: Rect,
    /// The innermost clip that `clip` cannot express, as an index into the layer's `clips`.
    pub rounded_clip: Option<u32>,
    /// Whether it gives up snapping to pixels in order to move smoothly.
    pub gliding: bool,
    /// Whether neither it nor an ancestor has turned `group_opacity` off.
    pub fades_as_group: bool,
}

/// A clip that is rounded or turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RoundedClip {
    /// From device pixels to a space of the same scale in which the box is upright and at the origin.
    pub from_device: Affine2,
    pub size: Vec2,
    pub radii: Corners,
    /// The next such clip outwards.
    pub parent: Option<u32>,
}

impl DisplayLayer {
    /// Whether a device pixel is inside every clip of a placement.
    pub fn is_unclipped(&self, placement: &Placement, point: Vec2) -> bool {
        let clip = |index: Option<u32>| index.map(|index| &self.clips[index as usize]);
        placement.clip.contains(point)
            && std::iter::successors(clip(placement.rounded_clip), |inner| clip(inner.parent))
                .all(|clip| clip.radii.contains(clip.size, clip.from_device.transform_point2(point)))
    }
}

/// The widget that an item draws.
#[derive(Clone, Copy)]
pub(crate) struct ItemSource {
    pub widget: WidgetId,
    pub side: Side,
    /// The rounded clip that the widget makes for its children.
    pub own_clip: Option<u32>,
    /// The update in which the item last changed.
    pub changed_at: Option<u64>,
}

/// Whether an item is drawn under its widget's children or over them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Under,
    Over,
}
