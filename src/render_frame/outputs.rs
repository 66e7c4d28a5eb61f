//! What layers are drawn to: the window, and the surfaces in the world.

use glam::{UVec2, Vec2};
use smallvec::SmallVec;

use crate::{
    color::Color,
    geometry::Rect,
    input::PlayerId,
    projection::{ClipQuad, SurfaceId},
    surfaces::{SurfaceView, Surfaces},
    tree::{RootId, Tree},
};

/// They are small, so each frame has them whole.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Outputs {
    pub window: WindowOutput,
    /// The surfaces that have a texture.
    pub surfaces: Vec<SurfaceOutput>,
    /// The players who see a surface that the renderer draws.
    pub cameras: Vec<CameraOutput>,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct WindowOutput {
    /// Its size in pixels.
    pub size: UVec2,
    /// What it is cleared to, where the host has no scene of its own.
    pub background: Color,
    /// The layers that show in it, back to front.
    pub layers: SmallVec<[RootId; 8]>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct SurfaceOutput {
    pub id: SurfaceId,
    /// The size of its texture.
    pub size: UVec2,
    /// The layers that show on it, back to front. It has none while it is out of view, and its texture is left as it is.
    pub layers: Option<SmallVec<[RootId; 2]>>,
}

/// The surfaces in one player's view.
#[derive(Clone, PartialEq)]
pub(crate) struct CameraOutput {
    pub player: PlayerId,
    pub viewport: Rect,
    pub is_depth_reversed: bool,
    /// From far to near.
    pub quads: Vec<SurfaceQuad>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SurfaceQuad {
    pub surface: SurfaceId,
    pub clip: ClipQuad,
    /// The share of its width and of its height that a pixel covers, at most.
    pub pixel: Vec2,
    pub brightness: f32,
    depth: f32,
}

impl Outputs {
    pub fn new(window: WindowOutput, tree: &Tree, surfaces: &Surfaces) -> Self {
        let mut outputs = Self { window, ..Self::default() };
        for (id, surface) in surfaces.iter() {
            let Some(size) = surface.texture_size() else { continue };
            outputs.surfaces.push(SurfaceOutput { id, size, layers: surface.is_seen().then(SmallVec::new) });
            for view in surface.views().iter().filter(|_| !surface.config.is_drawn_by_game) {
                outputs.camera_of(view).quads.push(SurfaceQuad {
                    surface: id,
                    clip: view.clip,
                    pixel: view.largest_pixel(),
                    brightness: surface.config.brightness,
                    depth: view.viewer.lens.depth(view.quad.center),
                });
            }
        }
        for camera in &mut outputs.cameras {
            camera.quads.sort_by(|one, other| other.depth.total_cmp(&one.depth));
        }
        outputs.surfaces.sort_unstable_by_key(|surface| surface.id);
        for &root in &tree.roots.drawing_order {
            if let Some(id) = tree.roots[root].surface
                && let Ok(index) = outputs.surfaces.binary_search_by_key(&id, |surface| surface.id)
                && let Some(layers) = &mut outputs.surfaces[index].layers
            {
                layers.push(root);
            }
        }
        outputs
    }

    /// The layers that show on surfaces.
    pub fn surface_layers(&self) -> impl Iterator<Item = RootId> {
        self.surfaces.iter().flat_map(|surface| surface.layers.iter().flatten().copied())
    }

    fn camera_of(&mut self, view: &SurfaceView) -> &mut CameraOutput {
        let (player, viewport) = (view.viewer.player, view.viewer.viewport);
        let index = self.cameras.iter().position(|camera| camera.player == player).unwrap_or_else(|| {
            let is_depth_reversed = view.viewer.lens.is_depth_reversed();
            self.cameras.push(CameraOutput { player, viewport, is_depth_reversed, quads: Vec::new() });
            self.cameras.len() - 1
        });
        &mut self.cameras[index]
    }
}
