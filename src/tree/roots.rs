//! The separate trees in the arena: one for each screen, overlay, cursor and world layer.

use std::ops::{Index, IndexMut};

use glam::{Affine2, Mat2, Vec2};
use slotmap::{SecondaryMap, SlotMap};

use super::{Tree, WidgetId};
use crate::{geometry::Rect, input::PlayerId, projection::SurfaceId, style::Changes, transform::Transform};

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
    /// The surface in the world that it shows on, if not in the window. That surface's UI units then count as its device
    /// pixels, whatever the resolution of the texture.
    pub surface: Option<SurfaceId>,
    /// The part of the window or the surface that it fills, in device pixels.
    pub viewport: Rect,
    /// Device pixels to a UI unit.
    pub scale: f32,

    /// Whether any of its widgets may ever have taken focus. A long log need not be searched for one.
    pub has_had_controls: bool,
    /// Focus may have lost or gained a place to rest.
    pub controls_changed: bool,
    /// Another screen lies over it and has its player's input, or it is on a surface that nobody is using.
    pub is_overlaid: bool,
}

impl Root {
    /// The transform from its UI units to device pixels.
    pub fn transform(&self) -> Affine2 {
        Affine2::from_mat2_translation(Mat2::from_diagonal(Vec2::splat(self.scale)), self.viewport.min)
    }
}

/// What the roots on one surface share.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SurfaceSpace {
    /// The texels of its texture to one of its UI units.
    pub resolution: f32,
    /// From its UI units to the window's device pixels, while it shows there as a rectangle.
    pub to_window: Option<Transform>,
}

/// Every root, and the order in which they are drawn.
#[derive(Default)]
pub(crate) struct Roots {
    all: SlotMap<RootId, Root>,
    /// The roots that show, back to front. The screens on surfaces come first.
    pub drawing_order: Vec<RootId>,
    pub surfaces: SecondaryMap<SurfaceId, SurfaceSpace>,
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

    /// The roots that show on a surface, or with `None` in the window, back to front.
    pub fn drawn_on(&self, surface: Option<SurfaceId>) -> impl DoubleEndedIterator<Item = RootId> {
        self.drawing_order.iter().copied().filter(move |&root| self[root].surface == surface)
    }

    /// How many pixels of a root's display layer make one of its device pixels. In the window that is 1.
    pub fn resolution_of(&self, root: RootId) -> f32 {
        self[root]
            .surface
            .and_then(|surface| self.surfaces.get(surface))
            .map_or(1.0, |space| space.resolution)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Root> {
        self.all.values_mut()
    }
}

impl Tree {
    /// The surface that a widget is on, unless it is in the window or gone.
    pub(crate) fn surface_of(&self, id: WidgetId) -> Option<SurfaceId> {
        self.roots[self.nodes.get(id)?.root].surface
    }

    /// Moves a root to a surface, or with `None` to the window.
    pub(crate) fn set_surface(&mut self, root: RootId, surface: Option<SurfaceId>) {
        if std::mem::replace(&mut self.roots[root].surface, surface) != surface {
            self.dirty.layers = true;
            self.invalidate(self.roots[root].frame, Changes::COMPOSE);
        }
    }

    /// Notes where a surface shows, and has its roots composed again if its resolution is a new one.
    pub(crate) fn set_surface_space(&mut self, surface: SurfaceId, space: SurfaceSpace) {
        let old = self.roots.surfaces.insert(surface, space);
        let is_rescaled = old.is_none_or(|old| old.resolution != space.resolution);
        // A screen reader knows where each widget is in the window.
        let has_moved_for_reader = old != Some(space) && self.dirty.undescribed.is_some();
        if !(is_rescaled || has_moved_for_reader) {
            return;
        }
        let on_it = self.roots.all.values().filter(|root| root.surface == Some(surface));
        for frame in on_it.map(|root| root.frame).collect::<Vec<_>>() {
            self.note_description(frame);
            if is_rescaled {
                self.invalidate(frame, Changes::COMPOSE);
            }
        }
    }

    /// The device pixels that no notch or overscan hides. A surface has neither.
    pub(crate) fn safe_area_of(&self, root: &Root) -> Rect {
        if root.surface.is_some() { root.viewport } else { self.resources.safe_area }
    }

    /// From a widget's own space to the window's device pixels. `None` on a surface that is out of view or is a mesh.
    pub(crate) fn transform_to_window(&self, id: WidgetId) -> Option<Transform> {
        let to_device = self.transform_to_device(id);
        let Some(surface) = self.surface_of(id) else { return Some(to_device) };
        Some(self.roots.surfaces.get(surface)?.to_window? * to_device)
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
