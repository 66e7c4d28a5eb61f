//! A device, for those who have none of their own.

use std::sync::{Arc, OnceLock};

use glam::UVec2;

use super::{
    pipeline::begin_pass, renderer::Renderer, surface_quads::PreparedSurfaces, target::RenderTarget,
    waiting::wait_for,
};
use crate::{
    color::Color,
    error::{Error, Result},
    opaque::opaque_debug,
    ui::Ui,
};

/// An adapter with its device and queue. Clones share them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gpu {
    /// The graphics card, or a program that stands in for one.
    pub adapter: wgpu::Adapter,
    /// Its device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    loss: Arc<OnceLock<String>>,
}

fn limits_of(adapter: &wgpu::Adapter) -> Result<wgpu::Limits> {
    match std::env::var_os("PROSCENIUM_LIMITS") {
        None => Ok(adapter.limits()),
        Some(name) if name == "webgl2" => {
            Ok(wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()))
        }
        Some(name) => {
            Err(Error::Device(format!("PROSCENIUM_LIMITS is {name:?}, and can only be \"webgl2\"")))
        }
    }
}

impl Gpu {
    /// Any adapter, with no window. `WGPU_BACKEND=gl` or `vulkan` in the environment picks the backend.
    pub fn headless() -> Result<Self> {
        Self::new(&wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
    }

    /// An adapter of this instance that can draw to `surface`. Its device has all that the adapter offers, or with
    /// `PROSCENIUM_LIMITS=webgl2` in the environment only what WebGL 2 does.
    ///
    /// It waits for the device, which a browser does not allow. There, use [`request`](Self::request).
    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let cannot_wait = || Err(Error::Device("a browser cannot wait for one; use `Gpu::request`".into()));
        wait_for(Self::request(instance, surface)).unwrap_or_else(cannot_wait)
    }

    /// The same as [`new`](Self::new), without blocking.
    pub async fn request(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter =
            instance.request_adapter(&options).await.map_err(|it| Error::NoAdapter(it.to_string()))?;
        let descriptor =
            wgpu::DeviceDescriptor { required_limits: limits_of(&adapter)?, ..Default::default() };
        let (device, queue) =
            adapter.request_device(&descriptor).await.map_err(|it| Error::Device(it.to_string()))?;
        let loss = Arc::new(OnceLock::new());
        let told = loss.clone();
        device.set_device_lost_callback(move |reason, message| {
            _ = told.set(format!("{reason:?} {message}").trim().into())
        });
        Ok(Self { adapter, device, queue, loss })
    }

    /// An error once the device is lost, as after a driver's reset. Make another, and a new [`Renderer`] on it.
    pub fn check(&self) -> Result<()> {
        // wgpu only tells of a loss while it is polled.
        _ = self.device.poll(wgpu::PollType::Poll);
        self.loss.get().map_or(Ok(()), |cause| Err(Error::Device(format!("it is lost ({cause})"))))
    }

    /// Records one frame: the texture is cleared, and then `draw` draws on it.
    pub(crate) fn record_frame(
        &self,
        texture: &wgpu::Texture,
        background: Color,
        draw: impl FnOnce(&mut Canvas),
    ) -> RecordedFrame {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let view = texture.create_view(&Default::default());
        let size = UVec2::new(texture.width(), texture.height());
        let mut canvas = Canvas {
            gpu: self,
            encoder: &mut encoder,
            view: &view,
            format: texture.format(),
            size,
            surfaces: PreparedSurfaces::default(),
            texture,
            has_backdrops: false,
        };
        canvas.clear(background);
        draw(&mut canvas);
        let has_backdrops = canvas.has_backdrops;
        RecordedFrame { encoder, has_backdrops }
    }
}

pub(crate) struct RecordedFrame {
    pub encoder: wgpu::CommandEncoder,
    /// Whether a UI in it has a backdrop filter, for which the texture must be one that can be read.
    #[cfg_attr(
        not(feature = "winit"),
        expect(dead_code, reason = "only a window has a texture that cannot be read")
    )]
    pub has_backdrops: bool,
}

/// Where a game draws its own scene, under the UI. It starts out in the theme's background colour.
pub struct Canvas<'a> {
    /// The device and queue.
    pub gpu: &'a Gpu,
    /// The frame's commands.
    pub encoder: &'a mut wgpu::CommandEncoder,
    /// The picture, with one sample to a pixel.
    pub view: &'a wgpu::TextureView,
    /// Its format, which is not an sRGB one unless the window has no other.
    pub format: wgpu::TextureFormat,
    /// Its size in pixels.
    pub size: UVec2,
    /// The UI's surfaces, to draw in the scene's pass. If the game never does, they are drawn over its scene.
    pub surfaces: PreparedSurfaces,
    texture: &'a wgpu::Texture,
    has_backdrops: bool,
}

opaque_debug!(Canvas<'_> { format, size });

impl Canvas<'_> {
    /// Draws another UI of the canvas's size on it, with a renderer that was made for its device and format.
    pub fn draw_ui(&mut self, renderer: &mut Renderer, ui: &mut Ui) {
        self.draw_ui_over(renderer, ui, |_| {});
    }

    /// Lets `scene` draw with a UI's surfaces at hand, and draws that UI over it.
    pub(crate) fn draw_ui_over(
        &mut self,
        renderer: &mut Renderer,
        ui: &mut Ui,
        scene: impl FnOnce(&mut Self),
    ) {
        renderer.prepare_surfaces(&self.gpu.device, &self.gpu.queue, self.encoder, ui);
        let outer = std::mem::replace(&mut self.surfaces, renderer.surfaces().clone());
        scene(self);
        self.surfaces = outer;
        self.draw_after(renderer, |renderer, gpu, encoder| {
            renderer.prepare(&gpu.device, &gpu.queue, encoder, ui)
        });
    }

    /// Draws the frames that a renderer has [received](Renderer::receive), which must have the canvas's size.
    pub fn draw_received(&mut self, renderer: &mut Renderer) {
        renderer.upload_surfaces(&self.gpu.device, &self.gpu.queue, self.encoder);
        self.draw_after(renderer, |renderer, gpu, encoder| renderer.upload(&gpu.device, &gpu.queue, encoder));
    }

    fn draw_after(
        &mut self,
        renderer: &mut Renderer,
        upload: impl FnOnce(&mut Renderer, &Gpu, &mut wgpu::CommandEncoder),
    ) {
        renderer.draw_surfaces_over(self.encoder, self.view);
        renderer.offer_scene(self.texture);
        renderer.expects_scene_next = true;
        upload(renderer, self.gpu, self.encoder);
        renderer.expects_scene_next = false;
        self.has_backdrops |= renderer.has_backdrops();
        renderer.draw(&mut begin_pass(self.encoder, self.view, wgpu::LoadOp::Load));
    }

    /// Fills it with one colour.
    pub fn clear(&mut self, color: Color) {
        let is_linear = RenderTarget::new(self.format).is_linear();
        let channel = |srgb: f32| {
            let linear = if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) };
            f64::from(if is_linear { linear } else { srgb } * color.a)
        };
        let (r, g, b) = (channel(color.r), channel(color.g), channel(color.b));
        begin_pass(self.encoder, self.view, wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: color.a.into() }));
    }
}
