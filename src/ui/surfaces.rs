//! The `Ui`'s surfaces in the world.

use super::Ui;
use crate::{
    coordinator::{Screen, surfaces},
    error::Result,
    projection::SurfaceId,
    screens::{Layer, ScreenId},
    surfaces::Surface,
};

/// Surfaces in the world.
impl Ui {
    /// Adds a surface. It shows from the next [`update_world`](Self::update_world), until it is removed, its entity goes or the
    /// level ends.
    pub fn add_surface(&mut self, surface: Surface) -> SurfaceId {
        surfaces::add(&mut self.coordinator, surface)
    }

    /// Opens a screen on a surface, on this layer or with `None` on its own. A surface has layers as a viewport does, and is
    /// the screen's whole viewport. On a surface that is gone, the screen closes at once.
    pub fn open_on(
        &mut self,
        surface: SurfaceId,
        layer: impl Into<Option<Layer>>,
        screen: impl Into<Screen>,
    ) -> ScreenId {
        surfaces::open_on(&mut self.coordinator, surface, layer.into(), screen.into())
    }

    /// Moves, turns or otherwise changes a surface, from the next [`update_world`](Self::update_world). An error if it is gone.
    ///
    /// ```
    /// # use proscenium::{Surface, glam::Vec3, prelude::*};
    /// let mut ui = Ui::new();
    /// let sign = ui.add_surface(Surface::new((300.0, 80.0), Vec3::ZERO));
    /// ui.change_surface(sign, |sign| sign.anchor(Vec3::Y * 3.0).width(2.0))?;
    /// # Ok::<(), proscenium::Error>(())
    /// ```
    pub fn change_surface(
        &mut self,
        surface: SurfaceId,
        change: impl FnOnce(Surface) -> Surface,
    ) -> Result<()> {
        surfaces::change(&mut self.coordinator, surface, change)
    }

    /// Removes a surface, if it is still there, and closes its screens.
    pub fn remove_surface(&mut self, surface: SurfaceId) {
        surfaces::remove(&mut self.coordinator, |id, _| id == surface);
    }

    /// The surfaces that are there.
    pub fn surfaces(&self) -> impl Iterator<Item = SurfaceId> {
        self.coordinator.screens.surfaces().iter().map(|(id, _)| id)
    }

    /// Limits the textures of all surfaces to this many texels together, not counting mipmaps. The default is 4096×4096. Those
    /// out of view give way first, and then all in view get softer. A [fixed resolution](Surface::fixed_resolution) never does.
    pub fn set_surface_budget(&mut self, texels: u64) {
        self.coordinator.screens.surfaces_mut().set_budget(texels);
    }
}
