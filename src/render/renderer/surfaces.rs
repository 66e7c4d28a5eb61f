//! The first half of an upload, which brings the layers up to date and draws the surfaces' textures.
//!
//! A game's scene shows those textures, and backdrop filters read that scene. So the scene can be drawn between the two halves.

use super::{Renderer, surface_state::SurfaceState};
use crate::{
    diagnostic::Code,
    render::{
        batch::{DrawResources, Painter},
        filter_passes::Recording,
        surface_quads::PreparedSurfaces,
        uploader::{RenderStats, Uploader},
    },
    ui::Ui,
};

/// Surfaces in the world.
impl Renderer {
    /// Does the part of [`prepare`](Self::prepare) that the [`surfaces`](Self::surfaces) need, for a game that draws its scene
    /// before it prepares the UI, as backdrop filters require. `prepare` then does the rest, in the same submission or a later one.
    pub fn prepare_surfaces(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        ui: &mut Ui,
    ) {
        ui.run_prepare_pass(|ui| {
            self.follow(ui);
            self.upload_surfaces(device, queue, encoder);
        });
    }

    /// Does for [`upload`](Self::upload) what [`prepare_surfaces`](Self::prepare_surfaces) does for `prepare`.
    pub fn upload_surfaces(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        // A game that shows only surfaces may never come to the second half.
        if self.surfaces.begun.take().is_some() {
            self.filters.end_upload();
        }
        self.begin_upload(device, queue, encoder);
    }

    /// The surfaces in the world, as they were last prepared or uploaded.
    pub fn surfaces(&self) -> &PreparedSurfaces {
        &self.surfaces.prepared
    }

    /// Draws the surfaces over a picture of the renderer's format, unless the game draws them itself.
    pub(in crate::render) fn draw_surfaces_over(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
    ) {
        self.surfaces.has_stood_in = true;
        self.surfaces.prepared.draw_over(encoder, view, self.target);
    }

    /// Does whatever is left of the first half of an upload. Returns what that has cost, or `None` if the upload has no work.
    pub(super) fn finish_surfaces(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Option<RenderStats> {
        if self.surfaces.begun.is_none() || self.surfaces.is_behind || self.has_new_settings() {
            self.begin_upload(device, queue, encoder);
        }
        self.surfaces.begun.take()
    }

    fn has_new_settings(&self) -> bool {
        self.has_new_budget || self.frame.is_none()
    }

    fn begin_upload(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        self.upload_number += 1;
        let diagnostics = &self.scene.feedback.diagnostics;
        if !self.surfaces.has_stood_in
            && self.surfaces.begun.is_none()
            && self.surfaces.prepared.are_left_undrawn()
        {
            let fault = "a surface is in view and does not show; call `Renderer::surfaces().draw` in the scene's pass";
            diagnostics.warn(Code::NotShown, fault);
        }
        if self.is_at_rest && !self.has_new_settings() {
            return;
        }
        let stats = self.surfaces.begun.take().unwrap_or_default();
        let mut uploader = Uploader { device, queue, stats, diagnostics: diagnostics.clone() };
        self.fit_into_atlases(&mut uploader);
        self.draw_surface_textures(Recording { uploader: &mut uploader, encoder });
        self.surfaces.begun = Some(uploader.stats);
        self.surfaces.is_behind = false;
    }

    fn draw_surface_textures(&mut self, recording: Recording) {
        let SurfaceState { textures, pipelines, instances, prepared, .. } = &mut self.surfaces;
        let outputs = &self.scene.outputs;
        textures.keep_only(&outputs.surfaces);
        if outputs.surfaces.is_empty() {
            *prepared = PreparedSurfaces::default();
            return;
        }
        let resources = DrawResources {
            pipelines: &self.pipelines,
            residency: &self.pictures.residency,
            bind_groups: &self.bind_groups,
        };
        let mut painter = Painter { resources, filters: &mut self.filters, recording };
        for output in &outputs.surfaces {
            textures.update(output, &mut self.batches, pipelines, &mut painter);
        }
        let uploader = painter.recording.uploader;
        *prepared = PreparedSurfaces::new(
            &outputs.cameras,
            textures,
            pipelines,
            instances,
            self.white_nits,
            uploader,
        );
    }
}
