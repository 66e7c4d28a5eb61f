//! The display list: what is on screen, in drawing order, with a log of what changed.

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
    /// Layers that never show. The next render frame takes them, so that a renderer has their glyphs and pictures ready.
    pub warming: Vec<DisplayLayer>,
}

/// The part of the display list that one screen fills. A change to one layer costs the others nothing.
#[derive(Default)]
pub(crate) struct DisplayLayer {
    /// The widgets that can be seen, in tree order.
    pub items: Vec<Item>,
    /// The widget behind each item.
    pub sources: Vec<ItemSource>,
    pub clips: Vec<RoundedClip>,
    /// How many of its items start a group.
    pub groups: usize,
    /// The latest changes to single items, oldest first. Each makes one revision of the layer.
    log: Vec<LoggedChange>,
    /// The revision that the layer had before the first change in `log`.
    log_start: u64,
}

/// How an item has changed in place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    /// It has the same shapes, in another place or under another clip or opacity.
    Placed,
    /// It has other shapes, and may have moved too.
    Redrawn,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only render frames read the log"))]
pub(crate) struct LoggedChange {
    pub index: u32,
    pub change: Change,
}

impl DisplayLayer {
    /// A number that goes up with every change.
    pub fn revision(&self) -> u64 {
        self.log_start + self.log.len() as u64
    }

    /// Notes that one item changed in place.
    #[inline]
    pub fn touch(&mut self, index: usize, change: Change) {
        // For a reader that is this far behind, the whole layer is cheaper than its changes.
        let longest = 4 * self.items.len();
        if self.log.len() >= longest {
            self.log.drain(..longest / 2);
            self.log_start += longest as u64 / 2;
        }
        self.log.reserve(longest.saturating_sub(self.log.len()));
        self.log.push(LoggedChange { index: index as u32, change });
    }

    /// Notes that items came, went or changed order.
    pub fn touch_all(&mut self) {
        self.log_start = self.revision() + 1;
        self.log.clear();
    }

    /// What has changed since a revision, or `None` if the log does not go back that far.
    #[cfg(feature = "render")]
    pub fn changes_since(&self, revision: u64) -> Option<&[LoggedChange]> {
        self.log.get(usize::try_from(revision.checked_sub(self.log_start)?).ok()?..)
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
    /// The index after the last item of the group.
    pub end: usize,
}

/// How a widget's own units reach the screen. Drawing and hit testing both read this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    /// From the widget's own units to device pixels.
    pub transform: Affine2,
    pub opacity: f32,
    /// The rectangle outside which nothing is drawn, in whole device pixels.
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
