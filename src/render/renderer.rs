//! The public renderer: takes frames, keeps the GPU's copy of each layer up to date, and draws.

use glam::UVec2;
use slotmap::SecondaryMap;
use smallvec::SmallVec;

use super::{
    atlas::Budget,
    batch::{Batch, Shared},
    pictures::Pictures,
    pipeline::{BindGroups, Pipelines},
    shading,
    still_text::StillText,
    target::RenderTarget,
    uploader::{RenderStats, Uploader},
};
use crate::paint::shader;
use crate::{
    compose::Cost,
    diagnostic::{Code, Diagnostics},
    error::{Error, Result},
    opaque::opaque_debug,
    render_frame::{Feedback, RenderFeed, RenderFrame, Scene, Surface},
    tree::RootId,
    ui::Ui,
};

/// A resize leaves the atlases alone while no more than this is in use, which is a few screens' worth.
const TEXELS_KEPT_OVER_A_RESIZE: u32 = 1 << 19;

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
    budget: Budget,
    white_nits: f32,
    /// What was in use just after the atlases last started again, and so was all on screen.
    fresh_texels: u32,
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
    stats: RenderStats,
}

opaque_debug!(Renderer { target, stats });

impl Renderer {
    /// Makes all the pipelines for a pass, but those of materials.
    ///
    /// An error if the device cannot draw to that target, or lacks storage buffers in vertex shaders, as WebGL 2 does.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<RenderTarget>) -> Result<Self> {
        let target = target.into();
        let bind_groups = BindGroups::new(device, target);
        let pipelines = (bind_groups.pipelines(device, shader::NO_MATERIAL, &shading::Shading::ALL))
            .map_err(|error| Error::Device(format!("it cannot draw the UI to {target:?}: {error}")))?;
        let glyphon_cache = glyphon::Cache::new(device);
        Ok(Self {
            target,
            pipelines,
            pictures: Pictures::new(device, &bind_groups),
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
            budget: Budget::DEFAULT,
            white_nits: USUAL_WHITE_NITS,
            fresh_texels: 0,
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
            stats: RenderStats::default(),
        })
    }

    /// Limits the atlases of glyphs, paths and small images to this many bytes together, at least 4 MiB. The default is
    /// 64 MiB. They start small, and a full one is emptied of all that is not on screen.
    pub fn set_atlas_budget(&mut self, bytes: u64) {
        let budget = Budget(bytes.clamp(Budget::LEAST.0, 1 << 40));
        self.has_new_budget |= budget != self.budget;
        self.budget = budget;
    }

    /// Sets how many nits white has on an [HDR target](RenderTarget::hdr), from 1 to 10,000. The default is 203. It is cheap,
    /// so a brightness slider can call it in each frame.
    pub fn set_white_level(&mut self, nits: f32) {
        let nits = crate::geometry::sanitize(nits).clamp(1.0, 10_000.0);
        if std::mem::replace(&mut self.white_nits, nits) != nits {
            self.frame = None;
        }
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
            if !self.scene.is_in_step_with(&self.feed) {
                self.feed = RenderFeed::new();
            }
            let frame = ui.render_frame(&mut self.feed);
            self.receive(frame).expect("the feed is new, or in step");
            self.upload(device, queue, encoder);
        });
    }

    /// Takes a frame from [`Ui::render_frame`], on any thread and without touching the GPU. Any number of frames can be
    /// received before one [`upload`](Self::upload).
    ///
    /// Each frame builds on the one before it. If that is missing, as it is for a renderer that replaces a lost one, the
    /// answer is [`Error::MissedFrame`]. The renderer then keeps its picture, and the feed's next frame is complete.
    pub fn receive(&mut self, frame: RenderFrame) -> Result<()> {
        self.scene.apply(frame)
    }

    /// Uploads what the frames received so far have changed. Call it before the pass begins, and submit the encoder as for
    /// [`prepare`](Self::prepare).
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder) {
        let diagnostics = self.scene.feedback.diagnostics.clone();
        let mut uploader = Uploader { device, queue, stats: RenderStats::default(), diagnostics };
        self.fit_into_atlases(&mut uploader);
        self.stats = RenderStats {
            atlas_bytes: self.pictures.atlas_bytes() + self.still_text.bytes(),
            rasterized: std::mem::take(&mut self.pictures.rasterizer.count),
            ..uploader.stats
        };
        let mut costs = SmallVec::<[_; 8]>::new();
        for &layer in &self.order {
            let batch = &mut self.batches[layer];
            let draws_before = self.stats.draws;
            batch.count(&mut self.stats);
            costs.push((layer, Cost { draws: self.stats.draws - draws_before, uploads: batch.uploads }));
            batch.draw_groups(encoder, &self.pipelines, &self.pictures);
        }
        let total = Cost { draws: self.stats.draws, uploads: self.stats.uploads };
        self.scene.feedback.costs.report(total, costs.into_iter());
    }

    /// Draws what was prepared, over what the pass has drawn so far. It sets its own pipelines and bindings.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        for batch in self.order.iter().map(|&layer| &self.batches[layer]) {
            pass.set_bind_group(0, self.frame.as_ref().map(|(_, group)| group), &[]);
            batch.draw(pass, &self.pipelines, &self.pictures);
            batch.draw_text(pass, &self.still_text);
        }
    }

    /// Counts for the last `prepare` or `upload`.
    pub fn stats(&self) -> RenderStats {
        self.stats
    }

    /// The window's surface, as the last frame described it.
    pub(super) fn window(&self) -> &Surface {
        &self.scene.surfaces.window
    }

    /// Brings every batch up to date, and makes room in the atlases if that needs it.
    fn fit_into_atlases(&mut self, uploader: &mut Uploader) {
        let feedback = &self.scene.feedback;
        let is_another_ui =
            self.cached_for.replace(feedback.clone()).is_some_and(|old| !old.is_of_same_ui(feedback));
        let is_stale = std::mem::take(&mut self.has_new_budget)
            || is_another_ui
            || self.has_old_sizes_to_shed(self.window().size);
        if is_stale {
            self.start_again(uploader);
        }

        // A full atlas is emptied, then enlarged, and last given its largest glyphs smaller, until all on screen fits.
        let mut emptied = false;
        loop {
            self.catch_up(uploader);
            let must_shrink = emptied && !self.pictures.can_grow();
            let smaller = self.pictures.smaller_glyphs().filter(|_| must_shrink);
            if !(self.pictures.overflowed() || self.still_text.overflowed)
                || (must_shrink && smaller.is_none())
            {
                break;
            }
            self.start_again(uploader);
            self.pictures.largest_glyph = smaller.unwrap_or(self.pictures.largest_glyph);
            emptied = true;
        }
        if is_stale || emptied {
            self.fresh_texels = self.used_texels();
        }
        if self.pictures.overflowed() {
            uploader.diagnostics.warn(
                Code::OverLimit,
                "more glyphs and paths are on screen than the atlas holds; some are not drawn",
            );
        }
        self.pictures.accept_overflow();
        self.still_text.overflowed = false;
        self.pictures.free_unused();
    }

    fn used_texels(&self) -> u32 {
        self.pictures.used_texels() + self.still_text.used_texels()
    }

    /// A UI that scales with its window needs new glyphs and paths at each size, and those of the sizes before would pile up.
    fn has_old_sizes_to_shed(&self, size: UVec2) -> bool {
        self.frame.as_ref().is_some_and(|(known, _)| *known != size)
            && self.used_texels() > TEXELS_KEPT_OVER_A_RESIZE.max(2 * self.fresh_texels)
    }

    fn start_again(&mut self, uploader: &Uploader) {
        self.pictures.start_again(uploader.device, self.budget);
        self.still_text = StillText::new(uploader, &self.glyphon_cache, self.target, self.budget);
        self.batches.clear();
        self.spare = None;
        self.frame = None;
    }

    fn catch_up(&mut self, uploader: &mut Uploader) {
        let size = self.window().size;
        if self.frame.as_ref().is_none_or(|(known, _)| *known != size) {
            let (viewport, group) = self.bind_groups.frame(uploader.device, &self.pictures.mask_view());
            let values = [size.x as f32, size.y as f32, 0.0, 0.0, self.white_nits];
            uploader.write_buffer(&viewport, 0, bytemuck::bytes_of(&values));
            self.still_text.resize(uploader.queue, size);
            self.frame = Some((size, group));
        }

        let scene = &mut self.scene;
        self.order.clear();
        self.order.extend(&scene.surfaces.window.layers);
        while let Some(gone) = self.batches.keys().find(|&layer| !scene.layers.contains_key(layer)) {
            self.spare = self.batches.remove(gone).and_then(Batch::into_spare).or(self.spare.take());
        }
        let mut shared = Shared {
            uploader,
            pictures: &mut self.pictures,
            still_text: &mut self.still_text,
            faces: &scene.faces,
            bind_groups: &self.bind_groups,
        };
        for mut layer in scene.warm_ups.drain(..) {
            let mut batch = Batch::new(shared.uploader.device);
            batch.warm_up(&mut layer, &mut shared);
            self.spare = batch.into_spare().or(self.spare.take());
        }
        for &layer in &self.order {
            if !self.batches.contains_key(layer) {
                self.batches
                    .insert(layer, self.spare.take().unwrap_or_else(|| Batch::new(shared.uploader.device)));
            }
            let before = shared.uploader.stats.uploads;
            self.batches[layer].catch_up(&mut scene.layers[layer], &mut shared);
            self.batches[layer].uploads = shared.uploader.stats.uploads - before;
        }
    }
}
