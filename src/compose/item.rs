//! One thing to draw, and where it goes.

use std::{num::NonZeroU32, sync::Arc};

use glam::{Affine2, Vec2};

use crate::{
    geometry::{Corners, Rect, is_upright},
    paint::{BlendMode, Drawing, Filter},
    transform::Transform,
};

/// Names an item of one layer for as long as that is in view. Then it goes to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ItemId(NonZeroU32);

impl ItemId {
    /// The item that every layer starts with. It draws nothing.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// Its place in the tables that have a row for each item.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// One widget's drawing and where it goes.
#[derive(Clone, Default)]
pub(crate) struct Item {
    pub drawing: Drawing,
    pub placement: Placement,
    /// The clip that the widget makes for its children, if a rectangle will not do.
    pub clip: Option<Arc<RoundedClip>>,
    /// Whether it has lately changed from one frame to the next, and so is likely to again.
    pub changed_recently: bool,
    pub kind: ItemKind,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) enum ItemKind {
    /// Its shapes are drawn.
    #[default]
    Shapes,
    /// It stands for the items after it that name it as their group. They are drawn as one picture, at its opacity. Without
    /// effects they lie among the same pixels as the group does, and have been clipped already.
    Group(Option<Arc<Effects>>),
    /// Its shapes are the mask of its group.
    Mask,
}

/// What becomes of a group's picture on its way out. That picture has pixels of its own, in which the widget is upright.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effects {
    /// From the group's own pixels to those around it.
    pub to_outer: Transform,
    /// At least the pixels around it that it touches.
    pub bounds: Rect,
    /// At least those of its own pixels that can be seen, or that a filter spreads into view.
    pub wanted: Rect,
    /// The widget's box, in its own pixels.
    pub area: Rect,
    /// Its own pixels to one of the widget's units.
    pub scale: Vec2,
    pub filter: Filter,
    pub has_mask: bool,
    pub blend_mode: BlendMode,
}

impl Item {
    pub fn effects(&self) -> Option<&Arc<Effects>> {
        if let ItemKind::Group(effects) = &self.kind { effects.as_ref() } else { None }
    }
}

/// Which pixels a placement leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Space {
    #[default]
    Window,
    /// Those of a group with effects.
    Layer,
    /// The same, where they are finer than the window's since they will be turned.
    OversampledLayer,
}

/// How a widget's own units reach the screen. Drawing and hit testing both read this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placement {
    /// From the widget's own units to the pixels of its `space`.
    pub transform: Affine2,
    /// Its opacity within its group.
    pub opacity: f32,
    /// The rectangle outside which nothing is drawn, in whole device pixels.
    pub clip: Rect,
    /// The item that has the innermost clip which `clip` cannot express.
    pub rounded_clip: Option<ItemId>,
    /// The innermost group that it is in.
    pub group: Option<ItemId>,
    /// Whether it gives up snapping to pixels in order to move smoothly.
    pub gliding: bool,
    /// Whether neither it nor an ancestor has turned `group_opacity` off.
    pub fades_as_group: bool,
    pub space: Space,
}

impl Placement {
    /// Whether what is placed so lies on the pixel grid.
    #[inline]
    pub fn snaps(&self) -> bool {
        is_upright(&self.transform) && !self.gliding
    }

    /// The part of the item's own space that `clip` lets through.
    #[cfg(feature = "render")]
    pub fn unclipped_part(&self) -> Rect {
        self.clip.transform(&self.transform.inverse())
    }
}

/// A clip that is rounded or turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RoundedClip {
    /// From device pixels to a space of the same scale in which the box is upright and at the origin.
    pub from_device: Affine2,
    pub size: Vec2,
    pub radii: Corners,
    /// The item that has the next such clip outwards.
    pub parent: Option<ItemId>,
}
