//! The separate trees in the arena: one for each screen, overlay, cursor and world layer.

use std::ops::{Index, IndexMut};

use glam::{Affine2, Mat2, Vec2};
use slotmap::SlotMap;

use super::WidgetId;
use crate::{geometry::Rect, input::PlayerId};

slotmap::new_key_type! {
    /// Names a [`Root`], and the display layer that draws it.
    pub(crate) struct RootId;
}

/// One tree of widgets, and where it shows.
pub(crate) struct Root {
    /// Its topmost widget.
    pub frame: WidgetId,
    /// The widget whose overlay it is. It then counts as a part of that widget's screen.
    pub owner: Option<WidgetId>,
    /// Whose screen or world layer it is.
    pub player: Option<PlayerId>,
    /// The part of the window that it fills, in device pixels.
    pub viewport: Rect,
    /// Device pixels to a UI unit.
    pub scale: f32,

    /// Whether any of its widgets may ever have taken focus. A long log need not be searched for one.
    pub has_had_controls: bool,
    /// Focus may have lost or gained a place to rest.
    pub controls_changed: bool,
    /// Another screen lies over it and has its player's input.
    pub is_overlaid: bool,
}

impl Root {
    /// The transform from its UI units to device pixels.
    pub fn transform(&self) -> Affine2 {
        Affine2::from_mat2_translation(Mat2::from_diagonal(Vec2::splat(self.scale)), self.viewport.min)
    }
}

/// Every root, and the order in which they are drawn.
#[derive(Default)]
pub(crate) struct Roots {
    all: SlotMap<RootId, Root>,
    /// The roots that show, back to front.
    pub drawing_order: Vec<RootId>,
}

impl Roots {
    pub fn insert(&mut self, root: Root) -> RootId {
        self.all.insert(root)
    }

    pub fn remove(&mut self, id: RootId) {
        self.all.remove(id);
        self.drawing_order.retain(|shown| *shown != id);
    }

    pub fn contains(&self, id: RootId) -> bool {
        self.all.contains_key(id)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Root> {
        self.all.values_mut()
    }
}

impl Index<RootId> for Roots {
    type Output = Root;

    #[inline]
    fn index(&self, id: RootId) -> &Root {
        &self.all[id]
    }
}

impl IndexMut<RootId> for Roots {
    #[inline]
    fn index_mut(&mut self, id: RootId) -> &mut Root {
        &mut self.all[id]
    }
}
