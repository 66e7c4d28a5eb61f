//! Draws surfaces as quads in a game's scene.

use std::sync::{Arc, atomic::Ordering};

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{
    buffer::GpuVec,
    pipeline::begin_pass,
    surface_pipelines::{Instance, PipelineKey, SurfacePipelines},
    surface_textures::SurfaceTextures,
    target::RenderTarget,
    uploader::Uploader,
};
use crate::{
    diagnostic::Diagnostics, geometry::Rect, input::PlayerId, opaque::opaque_debug, projection::SurfaceId,
    render_frame::CameraOutput,
};

/// A quad that is nearly edge-on reaches no further past its edges, as a share of its size.
const WIDEST_MARGIN: f32 = 0.25;

/// The surfaces of one frame, ready for the game's scene. Get them from [`Renderer::surfaces`](super::Renderer::surfaces) or
/// [`Canvas::surfaces`](super::Canvas::surfaces).
///
/// ```
/// # use proscenium::{PlayerId, PreparedSurfaces, RenderTarget, wgpu};
/// fn end_scene(pass: &mut wgpu::RenderPass, surfaces: &PreparedSurfaces) {
///     let scene = RenderTarget::new(wgpu::TextureFormat::Rgba16Float).depth(wgpu::TextureFormat::Depth32Float);
///     surfaces.draw(pass, scene, PlayerId::ONE);
/// }
/// ```
#[derive(Clone, Default)]
pub struct PreparedSurfaces(Option<Arc<Prepared>>);

opaque_debug!(PreparedSurfaces);

struct Prepared {
    pipelines: Arc<SurfacePipelines>,
    instances: wgpu::Buffer,
    cameras: Vec<CameraDraws>,
    textures: FxHashMap<SurfaceId, wgpu::Texture>,
    diagnostics: Diagnostics,
}

/// The quads in one player's view.
struct CameraDraws {
    player: PlayerId,
    viewport: Rect,
    is_depth_reversed: bool,
    first_instance: u32,
    /// The texture of each quad.
    bind_groups: Vec<wgpu::BindGroup>,
}

impl PreparedSurfaces {
    /// Draws the surfaces that a player sees, from far to near, with the camera that the last
    /// [`update_world`](crate::Ui::update_world) had for them. Call it after the scene's opaque parts, while the pass has that
    /// player's viewport. It sets its own pipeline and bindings.
    ///
    /// `target` describes the pass. If that has a depth attachment, surfaces are tested against it and do not write to it.
    /// The first call for a target makes its pipeline, and a diagnostic says so if the device refuses that.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, target: impl Into<RenderTarget>, player: PlayerId) {
        let Some(prepared) = &self.0 else { return };
        prepared.pipelines.is_used_by_game.store(true, Ordering::Relaxed);
        if let Some(camera) = prepared.cameras.iter().find(|camera| camera.player == player) {
            prepared.draw(pass, target.into(), camera);
        }
    }

    /// Whether [`draw`](Self::draw) has anything to draw for a player, for an engine that would begin a pass just for that.
    pub fn are_seen_by(&self, player: PlayerId) -> bool {
        self.0
            .iter()
            .flat_map(|prepared| &prepared.cameras)
            .any(|camera| camera.player == player && !camera.bind_groups.is_empty())
    }

    /// A surface's texture with all its mipmaps, for a mesh of the game's. It has none until the surface has been in view, or
    /// after it has given way to others.
    ///
    /// It is another texture whenever the surface's resolution changes, so compare it with the last one in each frame. Its
    /// alpha is premultiplied. It is `Rgba16Float` with linear light if the renderer's target has an sRGB or float format, and
    /// otherwise `Rgba8Unorm` with sRGB's values. Except on GL, an `Rgba8UnormSrgb` view of that gives linear light.
    pub fn texture(&self, surface: SurfaceId) -> Option<&wgpu::Texture> {
        self.0.as_ref()?.textures.get(&surface)
    }

    /// `instances` is the buffer to use, which is brought up to date.
    pub(super) fn new(
        cameras: &[CameraOutput],
        textures: &SurfaceTextures,
        pipelines: &Arc<SurfacePipelines>,
        instances: &mut GpuVec<Instance>,
        white_nits: f32,
        uploader: &mut Uploader,
    ) -> Self {
        let (mut count, mut draws) = (0, Vec::new());
        for &CameraOutput { player, viewport, is_depth_reversed, ref quads } in cameras {
            let (first_instance, mut bind_groups) = (count as u32, Vec::with_capacity(quads.len()));
            for quad in quads {
                let Some(texture) = textures.get(quad.surface) else { continue };
                let (clip, margin) = (quad.clip, quad.pixel.min(Vec2::splat(WIDEST_MARGIN)));
                let instance = Instance {
                    corner: clip.corner,
                    across: clip.across,
                    down: clip.down,
                    margin,
                    brightness: quad.brightness,
                    white_nits,
                };
                instances.grow_to(count + 1);
                instances.set(count, instance);
                bind_groups.push(texture.bind_group.clone());
                count += 1;
            }
            draws.push(CameraDraws { player, viewport, is_depth_reversed, first_instance, bind_groups });
        }
        instances.upload(uploader);
        uploader.stats.draws += count as u32;
        Self(Some(Arc::new(Prepared {
            pipelines: pipelines.clone(),
            instances: instances.store().clone(),
            cameras: draws,
            textures: textures.iter().map(|(id, texture)| (id, texture.clone())).collect(),
            diagnostics: uploader.diagnostics.clone(),
        })))
    }

    /// Whether a player sees a surface that is ours to draw, and the game has never drawn any.
    pub(super) fn are_left_undrawn(&self) -> bool {
        self.0.as_ref().is_some_and(|it| {
            !(it.cameras.is_empty() || it.pipelines.is_used_by_game.load(Ordering::Relaxed))
        })
    }

    /// For a game that has no depth to test them against: draws each player's surfaces over what a texture holds.
    pub(super) fn draw_over(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        target: RenderTarget,
    ) {
        let Some(prepared) = self.0.as_ref().filter(|_| self.are_left_undrawn()) else { return };
        let mut pass = begin_pass(encoder, view, wgpu::LoadOp::Load);
        for (index, camera) in prepared.cameras.iter().enumerate() {
            // Players who share a viewport see one picture.
            if prepared.cameras[..index].iter().any(|earlier| earlier.viewport == camera.viewport) {
                continue;
            }
            let (corner, size) = (camera.viewport.min, camera.viewport.size());
            pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
            prepared.draw(&mut pass, target, camera);
        }
    }
}

impl Prepared {
    fn draw(&self, pass: &mut wgpu::RenderPass, target: RenderTarget, camera: &CameraDraws) {
        let key = PipelineKey { target, is_depth_reversed: camera.is_depth_reversed };
        let Some(pipeline) = self.pipelines.get(key, &self.diagnostics) else { return };
        pass.set_pipeline(&pipeline);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        for (instance, bind_group) in (camera.first_instance..).zip(&camera.bind_groups) {
            pass.set_bind_group(0, bind_group, &[]);
            pass.draw(0..4, instance..instance + 1);
        }
    }
}
