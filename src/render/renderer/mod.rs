//! The public renderer: takes frames, keeps the GPU's copy of each layer up to date, and draws.

mod batches;
mod surface_state;
mod surfaces;

use glam::UVec2;
use slotmap::SecondaryMap;
use smallvec::SmallVec;

use super::{
    atlas::Budget,
    backdrops::{SceneBelow, Window},
    batch::{Batch, DrawResources, Painter},
    filter_passes::{FilterPasses, Recording},
    pictures::Pictures,
    pipeline::{BindGroups, Blending, Pipelines, begin_pass},
    shading,
    still_text::StillText,
    target::RenderTarget,
    uploader::{RenderStats, Uploader},
};
use crate::{
    compose::Cost,
    diagnostic::{Code, Diagnostics},
    error::{Error, Result},
    geometry::Rect,
    opaque::opaque_debug,
    paint::shader,
    render_frame::{Feedback, RenderFeed, RenderFrame, Scene, WindowOutput},
    tree::RootId,
    ui::Ui,
};

/// The level of graphics over HDR video, from ITU-R BT.2408.
const USUAL_WHITE_NITS: f32 = 203.0;

/// Draws a [`Ui`] into a render pass of the host's, which must be as large as [`Ui::size`].
///
/// [`prepare`](Self::prepare) reads the `Ui` directly. A renderer on another thread calls [`receive`](Self::receive) and
/// [`upload`](Self::upload) instead.
///
/// It keeps nothing that the `Ui` cannot give it again, so it can be dropped and made anew on another device at any
/// time. `examples/embed.rs` shows it in a game's own loop.
///
/// ```
/// # use proscenium::{Renderer, Ui, wgpu};
/// fn draw_ui(renderer: &mut Renderer, ui: &mut Ui, device: &wgpu::Device, queue: &wgpu::Queue, pass: &wgpu::RenderPassDescriptor) {
///     let mut encoder = device.create_command_encoder(&Default::default());
///     renderer.prepare(device, queue, &mut encoder, ui);
///     renderer.draw(&mut encoder.begin_render_pass(pass));
///     queue.submit([encoder.finish()]);
/// }
/// ```
pub struct Renderer {
    target: RenderTarget,
    bind_groups: BindGroups,
    /// One for each shading.
    pipelines: Vec<Pipelines>,
    glyphon_cache: glyphon::Cache,
    pictures: Pictures,
    still_text: StillText,
    filters: FilterPasses,
    below: SceneBelow,
    /// Whether the host will lend a scene from the next frame on if one is wanted, so that lacking it now is no mistake.
    pub(super) expects_scene_next: bool,
    budget: Budget,
    white_nits: f32,
    /// The most bytes of new images in one frame.
    upload_limit: Option<u64>,
    upload_number: u64,
    /// Whether the last upload had nothing to do, and nothing has changed since.
    is_at_rest: bool,
    /// While large glyphs are drawn softer to fit the atlas: how many texels of masks were then on screen.
    texels_when_softened: Option<u64>,
    /// Bind group 0, and the size that it is for.
    frame: Option<(UVec2, wgpu::BindGroup)>,
    scene: Scene,
    /// The feed that `prepare` takes its frames from.
    feed: RenderFeed,
    /// Tells which `Ui` the caches were filled for. Another one's ids mean other things.
    cached_for: Option<Feedback>,
    /// Whether the atlases must be made again with another size.
    has_new_budget: bool,
    batches: SecondaryMap<RootId, Batch>,
    /// The batch of the last layer to go. The next layer takes its buffers, and whatever in them is the same, as in a pooled screen.
    spare: Option<Batch>,
    /// The layers that were last uploaded for the window, back to front.
    order: Vec<RootId>,
    surfaces: surface_state::SurfaceState,
    stats: RenderStats,
}

opaque_debug!(Renderer { target, stats });

impl Renderer {
    /// Makes all the pipelines for a pass, but those of materials, filters and blend modes.
    ///
    /// An error if the device cannot draw to that target. WebGL 2's limits are enough.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<RenderTarget>) -> Result<Self> {
        let target = target.into();
        let bind_groups = BindGroups::new(device, target);
        let pipelines =
            (bind_groups.pipelines(device, shader::NO_MATERIAL, &shading::Shading::ALL, Blending::Over))
                .map_err(|error| Error::Device(format!("it cannot draw the UI to {target:?}: {error}")))?;
        let glyphon_cache = glyphon::Cache::new(device);
        Ok(Self {
            target,
            pipelines,
            pictures: Pictures::new(device, &bind_groups, Budget::DEFAULT),
            still_text: StillText::new(
                &Uploader {
                    device,
                    queue,
                    stats: RenderStats::default(),
                    diagnostics: Diagnostics::default(),
                },
                &glyphon_cache,
                target,
                Budget::DEFAULT,
            ),
            filters: FilterPasses::new(device, &bind_groups),
            below: SceneBelow::default(),
            expects_scene_next: false,
            budget: Budget::DEFAULT,
            white_nits: USUAL_WHITE_NITS,
            upload_limit: None,
            upload_number: 1,
            is_at_rest: false,
            texels_when_softened: None,
            bind_groups,
            glyphon_cache,
            frame: None,
            scene: Scene::default(),
            feed: RenderFeed::new(),
            cached_for: None,
            has_new_budget: false,
            batches: SecondaryMap::new(),
            spare: None,
            order: Vec::new(),
            surfaces: surface_state::SurfaceState::new(device, target),
            stats: RenderStats::default(),
        })
    }

    /// Limits the atlases of glyphs, paths and small images to this many bytes together, at least 4 MiB. The default is
    /// 64 MiB. When one is full, what has been off the screen for longest makes room.
    pub fn set_atlas_budget(&mut self, bytes: u64) {
        let budget = Budget(bytes.clamp(Budget::LEAST.0, 1 << 40));
        self.has_new_budget |= budget != self.budget;
        self.budget = budget;
    }

    /// Limits the textures of large images, such as backdrops and sprite sheets, to this many bytes together. The default is
    /// 256 MiB. An image stays until its room is needed or the game drops it, and one that is on screen always stays.
    pub fn set_picture_budget(&mut self, bytes: u64) {
        self.pictures.residency.own_budget = bytes;
    }

    /// Spreads a burst of new images over several frames, by uploading no further one after this many bytes in a frame. An image
    /// is left out until its turn, and the `Ui` [asks for frames](Ui::next_frame_in) until then. By default there is no limit.
    pub fn set_upload_limit(&mut self, bytes: Option<u64>) {
        self.upload_limit = bytes;
    }

    /// Sets how many nits white has on an [HDR target](RenderTarget::hdr), from 1 to 10,000. The default is 203. It is cheap,
    /// so a brightness slider can call it in each frame.
    pub fn set_white_level(&mut self, nits: f32) {
        let nits = crate::geometry::sanitize(nits).clamp(1.0, 10_000.0);
        if std::mem::replace(&mut self.white_nits, nits) != nits {
            self.frame = None;
        }
    }

    /// Lends the texture that holds the game's scene to the next [`prepare`](Self::prepare) or [`upload`](Self::upload), for
    /// widgets with a `backdrop_filter`. The scene must have been drawn by then, earlier in the same encoder or in an earlier
    /// submission. It spans the whole target, at any resolution, and may be the target itself.
    ///
    /// This costs nothing while no such widget shows. Without it they show only their background, and a diagnostic says so.
    ///
    /// An error unless it is a single 2D texture with one sample, a filterable colour format, and `TEXTURE_BINDING` or `COPY_SRC`.
    pub fn lend_scene(&mut self, scene: &wgpu::Texture) -> Result<()> {
        SceneBelow::check(scene)?;
        self.below.lent = Some(scene.clone());
        Ok(())
    }

    /// Prepares the UI and draws it over what a texture holds, in a pass of its own, and under it the surfaces if the game has never
    /// [drawn](super::PreparedSurfaces::draw) any. That is the scene for backdrop filters too,
    /// unless another has been [lent](Self::lend_scene) or it cannot be read.
    ///
    /// An error unless the texture has the renderer's format, `RENDER_ATTACHMENT` and the UI's size, and the renderer is for one
    /// sample and no depth.
    pub fn render(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        ui: &mut Ui,
        target: &wgpu::Texture,
    ) -> Result<()> {
        let given = RenderTarget { hdr: self.target.hdr, ..RenderTarget::new(target.format()) };
        let is_drawable = target.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
            && target.sample_count() == 1
            && target.depth_or_array_layers() == 1;
        if given != self.target || !is_drawable || UVec2::new(target.width(), target.height()) != ui.size() {
            let UVec2 { x, y } = ui.size();
            return Err(Error::Device(format!(
                "`render` needs a plain {x}×{y} texture to draw on, and a renderer for just its format; this one is for {:?}",
                self.target
            )));
        }
        let view = target.create_view(&Default::default());
        if !self.surfaces.has_begun_upload() {
            self.prepare_surfaces(device, queue, encoder, ui);
        }
        self.draw_surfaces_over(encoder, &view);
        self.offer_scene(target);
        self.prepare(device, queue, encoder, ui);
        self.draw(&mut begin_pass(encoder, &view, wgpu::LoadOp::Load));
        Ok(())
    }

    /// Lends a target as the scene, unless the host has lent another or it cannot be read.
    pub(super) fn offer_scene(&mut self, target: &wgpu::Texture) {
        if self.below.lent.is_none() && SceneBelow::check(target).is_ok() {
            self.below.lent = Some(target.clone());
        }
    }

    /// Whether a widget with a backdrop filter showed in the last upload.
    pub(super) fn has_backdrops(&self) -> bool {
        self.order.iter().any(|&layer| self.batches[layer].has_backdrops())
    }

    /// Uploads what has changed, edits since the last `update` included. Call it before the pass begins, and submit
    /// the encoder even if the frame is then skipped: what fades as a group is drawn in it.
    ///
    /// Submit between two calls. The queue's writes come before a whole submission, so an earlier pass in it would show a
    /// mix of both states. For two views in one submission, use two renderers.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        ui: &mut Ui,
    ) {
        ui.run_prepare_pass(|ui| {
            self.follow(ui);
            self.upload(device, queue, encoder);
        });
    }

    /// Takes a UI's next frame, if anything has changed.
    fn follow(&mut self, ui: &mut Ui) {
        if !self.scene.is_in_step_with(&self.feed) {
            self.feed = RenderFeed::new();
        }
        if let Some(frame) = ui.changed_frame(&mut self.feed) {
            self.receive(frame).expect("the feed is new, or in step");
        }
    }

    /// Takes a frame from [`Ui::render_frame`], on any thread and without touching the GPU. Any number of frames can be
    /// received before one [`upload`](Self::upload).
    ///
    /// Each frame builds on the one before it. If that is missing, as it is for a renderer that replaces a lost one, the
    /// answer is [`Error::MissedFrame`]. The renderer then keeps its picture, and the feed's next frame is complete.
    pub fn receive(&mut self, frame: RenderFrame) -> Result<()> {
        self.is_at_rest &= !frame.has_changes();
        self.surfaces.is_behind |= frame.has_changes();
        self.scene.apply(frame)
    }

    /// Uploads what the frames received so far have changed. Call it before the pass begins, and submit the encoder as for
    /// [`prepare`](Self::prepare).
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder) {
        let Some(stats) = self.finish_surfaces(device, queue, encoder) else {
            self.below.lent = None;
            self.pictures.residency.trim();
            self.stats.picture_bytes = self.pictures.residency.own_bytes();
            return;
        };
        let diagnostics = self.scene.feedback.diagnostics.clone();
        let mut uploader = Uploader { device, queue, stats, diagnostics };
        let mut costs = self.draw_textures(Recording { uploader: &mut uploader, encoder });
        let residency = &self.pictures.residency;
        self.stats = RenderStats {
            atlas_bytes: residency.atlas_bytes() + self.still_text.bytes(),
            picture_bytes: residency.own_bytes(),
            layer_bytes: self.filters.end_upload() + self.below.bytes(),
            surface_bytes: self.surfaces.textures.bytes(),
            rasterized: std::mem::take(&mut self.pictures.rasterizer.count),
            ..uploader.stats
        };
        for (layer, cost) in &mut costs {
            let draws_before = self.stats.draws;
            self.batches[*layer].count(&mut self.stats);
            cost.draws += self.stats.draws - draws_before;
        }
        for layer in self.scene.outputs.surface_layers() {
            self.stats.layer_bytes += self.batches[layer].texture_bytes();
            costs.push((layer, Cost { draws: 0, uploads: self.batches[layer].uploads }));
        }
        let RenderStats { uploads, rasterized, waiting_pictures, passes, .. } = self.stats;
        self.is_at_rest = uploads + rasterized + waiting_pictures + passes == 0
            && !self.order.iter().any(|&layer| self.batches[layer].is_restless())
            && !self.has_backdrops()
            && self.texels_when_softened.is_none();
        let total = Cost { draws: self.stats.draws, uploads: self.stats.uploads };
        self.scene.feedback.costs.report(total, costs.into_iter(), self.stats.waiting_pictures > 0);
    }

    /// Draws what was prepared, over what the pass has drawn so far. It sets its own pipelines and bindings.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        let resources = DrawResources {
            pipelines: &self.pipelines,
            residency: &self.pictures.residency,
            bind_groups: &self.bind_groups,
        };
        for batch in self.order.iter().map(|&layer| &self.batches[layer]) {
            pass.set_bind_group(0, self.frame.as_ref().map(|(_, group)| group), &[]);
            batch.draw(pass, resources, &self.still_text);
        }
    }

    /// Counts for the last `prepare` or `upload`.
    pub fn stats(&self) -> RenderStats {
        self.stats
    }

    /// The window, as the last frame described it.
    pub(super) fn window(&self) -> &WindowOutput {
        &self.scene.outputs.window
    }

    /// Draws the groups and backdrops that are due into their textures. Returns what each layer has cost so far.
    fn draw_textures(&mut self, recording: Recording) -> SmallVec<[(RootId, Cost); 8]> {
        let (residency, size) = (&self.pictures.residency, self.scene.outputs.window.size.as_vec2());
        let has_scene = self.below.lent.is_some();
        if !has_scene && self.has_backdrops() && !self.expects_scene_next {
            let fault = "a backdrop filter shows only its background, since the renderer has no scene to read; call `Renderer::lend_scene` before `prepare`";
            recording.uploader.diagnostics.warn(Code::NotShown, fault);
        }
        let resources =
            DrawResources { pipelines: &self.pipelines, residency, bind_groups: &self.bind_groups };
        let mut painter = Painter { resources, filters: &mut self.filters, recording };
        let (mut costs, mut area, mut last) = (SmallVec::<[(RootId, Cost); 8]>::new(), Rect::NOTHING, 0);
        for (index, &layer) in self.order.iter().enumerate() {
            let (batch, draws_before) = (&mut self.batches[layer], painter.recording.uploader.stats.draws);
            let read = batch.find_backdrops(has_scene);
            if !read.is_empty() {
                area = area.union(read);
                last = index;
            }
            batch.draw_groups(&mut painter);
            costs.push((
                layer,
                Cost { draws: painter.recording.uploader.stats.draws - draws_before, uploads: batch.uploads },
            ));
        }
        let window = Window {
            size,
            white_nits: self.white_nits,
            bind_groups: &self.bind_groups,
            masks: residency.mask_texture(),
        };
        let Some(below) = self.below.start(area, window, painter.filters, &mut painter.recording) else {
            self.below.clear();
            return costs;
        };
        for (index, (layer, cost)) in costs[..=last].iter_mut().enumerate() {
            let draws_before = painter.recording.uploader.stats.draws;
            self.batches[*layer].draw_backdrops(below, index < last, &mut painter);
            cost.draws += painter.recording.uploader.stats.draws - draws_before;
        }
        costs
    }
}
