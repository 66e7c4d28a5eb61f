//! What a renderer keeps for the surfaces in the world.

use std::sync::Arc;

use crate::render::{
    buffer::GpuVec,
    surface_pipelines::{Instance, SurfacePipelines},
    surface_quads::PreparedSurfaces,
    surface_textures::SurfaceTextures,
    target::RenderTarget,
    uploader::RenderStats,
};

pub(super) struct SurfaceState {
    pub textures: SurfaceTextures,
    pub pipelines: Arc<SurfacePipelines>,
    pub instances: GpuVec<Instance>,
    pub prepared: PreparedSurfaces,
    /// What the first half of an upload has cost, while the second is still to come.
    pub begun: Option<RenderStats>,
    /// Whether a frame with changes has come since the last first half.
    pub is_behind: bool,
    /// Whether the renderer itself has drawn the surfaces, for a game that does not.
    pub has_stood_in: bool,
}

impl SurfaceState {
    pub fn new(device: &wgpu::Device, target: RenderTarget) -> Self {
        Self {
            textures: SurfaceTextures::default(),
            pipelines: Arc::new(SurfacePipelines::new(device, target)),
            instances: GpuVec::new(device),
            prepared: PreparedSurfaces::default(),
            begun: None,
            is_behind: false,
            has_stood_in: false,
        }
    }

    pub fn has_begun_upload(&self) -> bool {
        self.begun.is_some()
    }
}
