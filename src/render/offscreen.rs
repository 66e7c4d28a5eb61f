//! Drawing a UI into an image.

use glam::UVec2;

use super::{gpu::Canvas, gpu::Gpu, renderer::Renderer, uploader::RenderStats};
use crate::{
    color::Color,
    error::{Error, Result},
    image::Image,
    opaque::opaque_debug,
    render_frame::RenderFrame,
    ui::Ui,
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Draws a [`Ui`] with no window.
///
/// ```no_run
/// # use proscenium::{prelude::*, Gpu, Offscreen};
/// let mut ui = Ui::new();
/// ui.player(PlayerId::ONE).open(Layer::MENU, button("Play"));
/// Offscreen::new(&Gpu::headless()?)?.render(&mut ui)?.save("menu.png")?;
/// # Ok::<(), proscenium::Error>(())
/// ```
pub struct Offscreen {
    gpu: Gpu,
    renderer: Renderer,
}

opaque_debug!(Offscreen);

impl Offscreen {
    /// A renderer of its own on this device.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { gpu: gpu.clone(), renderer: Renderer::new(&gpu.device, &gpu.queue, FORMAT)? })
    }

    /// Its renderer, as for setting the atlas budget.
    pub fn renderer_mut(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// The UI at its present size, over its theme's background.
    pub fn render(&mut self, ui: &mut Ui) -> Result<Image> {
        self.render_over(ui, |_| {})
    }

    /// The UI over a scene of the game's.
    pub fn render_over(&mut self, ui: &mut Ui, scene: impl FnOnce(&mut Canvas)) -> Result<Image> {
        self.picture(ui.size(), ui.theme().palette().background, |canvas, renderer| {
            canvas.draw_ui_over(renderer, ui, |canvas| scene(canvas))
        })
    }

    /// The UI as a frame from [`Ui::render_frame`] has it, over its theme's background. This needs no `Ui`, so it can run on
    /// another thread. It fails as [`Renderer::receive`] does.
    pub fn render_frame(&mut self, frame: RenderFrame) -> Result<Image> {
        self.renderer.receive(frame)?;
        let window = self.renderer.window();
        self.picture(window.size, window.background, |canvas, renderer| canvas.draw_received(renderer))
    }

    /// Lets `draw` draw on a new texture, and reads that back.
    fn picture(
        &mut self,
        size: UVec2,
        background: Color,
        draw: impl FnOnce(&mut Canvas, &mut Renderer),
    ) -> Result<Image> {
        self.gpu.check()?;
        let device = &self.gpu.device;
        let row = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let (bytes, limits) = (u64::from(row) * u64::from(size.y), device.limits());
        let longest = limits.max_texture_dimension_2d.min(Image::MAX_SIDE);
        if size.max_element() > longest || bytes > limits.max_buffer_size {
            return Err(Error::Device(format!(
                "{}×{} is too large a picture; a side may be {longest}",
                size.x, size.y
            )));
        }

        let errors = device.push_error_scope(wgpu::ErrorFilter::Validation);
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("proscenium offscreen"),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::TEXTURE_BINDING
                | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("proscenium readback"),
            size: bytes,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder =
            self.gpu.record_frame(&texture, background, |canvas| draw(canvas, &mut self.renderer)).encoder;
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        let waited = device.poll(wgpu::PollType::wait_indefinitely());
        if let Some(error) = super::waiting::caught_by(errors) {
            return Err(Error::Device(error.to_string()));
        }
        waited.map_err(|error| Error::Device(error.to_string()))?;

        let mapped = buffer.get_mapped_range(..).map_err(|error| Error::Device(error.to_string()))?;
        let rows: Vec<_> = mapped.chunks(row as usize).map(|row| &row[..size.x as usize * 4]).collect();
        let mut pixels = rows.concat();
        // The target holds premultiplied colours, and an image straight ones.
        for pixel in pixels.chunks_exact_mut(4).filter(|pixel| (1..255).contains(&pixel[3])) {
            let alpha = u32::from(pixel[3]);
            for it in pixel[..3].iter_mut() {
                *it = ((u32::from(*it) * 255 + alpha / 2) / alpha).min(255) as u8;
            }
        }
        Image::from_rgba(size.x, size.y, pixels)
    }

    /// Counts for the last picture.
    pub fn stats(&self) -> RenderStats {
        self.renderer.stats()
    }
}
