//! Draws the display list with wgpu and glyphon. Nothing below this module knows either.

mod atlas;
mod bake;
mod batch;
mod buffer;
mod foreign;
mod gpu;
mod groups;
mod lettering;
mod offscreen;
mod pictures;
mod pipeline;
mod quad;
mod raster;
mod shader;
mod shading;
mod slot;
mod still_text;

use std::sync::Arc;

use glam::UVec2;
use slotmap::SecondaryMap;

pub use gpu::{Canvas, Gpu};
pub use offscreen::Offscreen;
pub use pipeline::{Hdr, RenderTarget};

use crate::{
    diagnostic::{Code, Diagnostics},
    error::{Error, Result},
    opaque::opaque_debug,
    tree::{Pass, RootId},
    ui::Ui,
};
use atlas::Budget;
use batch::{Batch, Shared};
use pictures::Pictures;
use pipeline::{Bindings, Pipelines};
use still_text::StillText;

/// A resize leaves the atlases alone while no more than this is in use, which is a few screens' worth.
const TEXELS_KEPT_OVER_A_RESIZE: u32 = 1 << 19;

/// The level of graphics over HDR video, from ITU-R BT.2408.
const USUAL_WHITE_NITS: f32 = 203.0;

/// What the last [`Renderer::prepare`] did, and what [`Renderer::draw`] now draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderStats {
    /// Draw calls.
    pub draws: u32,
    /// Instances of our own pipeline: boxes, shadows, images, paths, and the glyphs of moving or covered text.
    pub quads: u32,
    /// Glyphs that glyphon draws.
    pub still_glyphs: u32,
    /// Writes to buffers and textures, apart from glyphon's new glyphs.
    pub uploads: u32,
    /// The size of those writes.
    pub uploaded_bytes: u64,
    /// Glyphs and paths that were rasterised, since no atlas had them. [`Player::warm_up`](crate::Player::warm_up) does that early.
    pub rasterized: u32,
    /// The size of the atlases, with an estimate for glyphon's. See [`Renderer::set_atlas_budget`].
    pub atlas_bytes: u64,
}

/// Draws a [`Ui`] into a render pass of the host's, which must be as large as [`Ui::size`].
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
    bindings: Bindings,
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
    /// Of the `Ui` that the caches are for.
    identity: Option<Arc<()>>,
    batches: SecondaryMap<RootId, Batch>,
    /// That of the last layer to go. The next takes its buffers, and whatever in them is the same, as in a pooled screen.
    spare: Option<Batch>,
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
        let bindings = Bindings::new(device, target);
        let pipelines = (bindings.pipelines(device, shader::NO_MATERIAL, &shading::Shading::ALL))
            .map_err(|error| Error::Device(format!("it cannot draw the UI to {target:?}: {error}")))?;
        let glyphon_cache = glyphon::Cache::new(device);
        Ok(Self {
            target,
            pipelines,
            pictures: Pictures::new(device, &bindings),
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
            bindings,
            glyphon_cache,
            frame: None,
            identity: None,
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
        if std::mem::replace(&mut self.budget, budget) != budget {
            // As for another `Ui`, it starts again.
            self.identity = Some(Arc::default());
        }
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
        ui.coordinator.settle();
        let timer = ui.coordinator.tree.stats.profile.start(Pass::Prepare, &[]);
        let diagnostics = ui.coordinator.tree.diagnostics.clone();
        let mut uploader = Uploader { device, queue, stats: RenderStats::default(), diagnostics };
        let identity = &ui.coordinator.composer.display.identity;
        let is_another =
            self.identity.replace(identity.clone()).is_some_and(|old| !Arc::ptr_eq(&old, identity));
        let is_stale = is_another || self.has_old_sizes_to_shed(ui.size());
        if is_stale {
            self.start_again(&uploader);
        }

        // A full atlas is emptied, then enlarged, and last given its largest glyphs smaller, until all on screen fits.
        let mut emptied = false;
        loop {
            self.catch_up(&mut uploader, ui);
            let must_shrink = emptied && !self.pictures.can_grow();
            let smaller = self.pictures.smaller_glyphs().filter(|_| must_shrink);
            if !(self.pictures.overflowed() || self.still_text.overflowed)
                || (must_shrink && smaller.is_none())
            {
                break;
            }
            self.start_again(&uploader);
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

        self.stats = RenderStats {
            atlas_bytes: self.pictures.atlas_bytes() + self.still_text.bytes(),
            rasterized: std::mem::take(&mut self.pictures.rasterizer.count),
            ..uploader.stats
        };
        for &layer in &self.order {
            let before = self.stats.draws;
            self.batches[layer].count(&mut self.stats);
            ui.coordinator.composer.display.layers[layer].draws = self.stats.draws - before;
            self.batches[layer].draw_groups(encoder, &self.pipelines, &self.pictures);
        }
        let display = &mut ui.coordinator.composer.display;
        (display.draws, display.uploads) = (self.stats.draws, self.stats.uploads);
        ui.coordinator.tree.stats.profile.stop(timer);
    }

    /// Draws what was prepared, over what the pass has drawn so far. It sets its own pipelines and bindings.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        for batch in self.order.iter().map(|&layer| &self.batches[layer]) {
            pass.set_bind_group(0, self.frame.as_ref().map(|(_, group)| group), &[]);
            batch.draw(pass, &self.pipelines, &self.pictures);
            batch.draw_text(pass, &self.still_text);
        }
    }

    /// Counts for the last `prepare`.
    pub fn stats(&self) -> RenderStats {
        self.stats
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
        (self.spare, self.frame) = (None, None);
    }

    fn catch_up(&mut self, uploader: &mut Uploader, ui: &mut Ui) {
        let size = ui.size();
        if self.frame.as_ref().is_none_or(|(known, _)| *known != size) {
            let (viewport, group) = self.bindings.frame(uploader.device, &self.pictures.mask_view());
            let values = [size.x as f32, size.y as f32, 0.0, 0.0, self.white_nits];
            uploader.write_buffer(&viewport, 0, bytemuck::bytes_of(&values));
            self.still_text.resize(uploader.queue, size);
            self.frame = Some((size, group));
        }

        let (tree, display) = (&ui.coordinator.tree, &mut ui.coordinator.composer.display);
        self.order.clone_from(&tree.roots.drawing_order);
        while let Some(gone) = self.batches.keys().find(|&layer| !display.layers.contains_key(layer)) {
            self.spare = self.batches.remove(gone).and_then(Batch::into_spare).or(self.spare.take());
        }
        let mut shared = Shared {
            uploader,
            pictures: &mut self.pictures,
            still_text: &mut self.still_text,
            fonts: &tree.resources.typesetter.fonts,
            bindings: &self.bindings,
        };
        for mut layer in display.warming.drain(..) {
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
            self.batches[layer].catch_up(&mut display.layers[layer], &mut shared);
            display.layers[layer].uploads = shared.uploader.stats.uploads - before;
        }
    }
}

/// The device and queue, with a count of what goes through them and a place to report what they refuse.
struct Uploader<'a> {
    device: &'a wgpu::Device,
    queue: &'a wgpu::Queue,
    stats: RenderStats,
    diagnostics: Diagnostics,
}

impl Uploader<'_> {
    fn count(&mut self, bytes: usize) {
        self.stats.uploads += 1;
        self.stats.uploaded_bytes += bytes as u64;
    }

    fn write_buffer(&mut self, buffer: &wgpu::Buffer, offset: usize, bytes: &[u8]) {
        self.count(bytes.len());
        self.queue.write_buffer(buffer, offset as u64, bytes);
    }

    fn write_texture(&mut self, texture: &wgpu::Texture, at: UVec2, size: UVec2, bytes: &[u8]) {
        self.count(bytes.len());
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: at.x, y: at.y, z: 0 },
                ..texture.as_image_copy()
            },
            bytes,
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(bytes.len() as u32 / size.y),
                rows_per_image: None,
            },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
    }
}
