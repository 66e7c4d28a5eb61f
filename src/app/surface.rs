//! A window with a swap chain that survives resizing, minimising and loss.

use std::sync::Arc;

use winit::{
    event_loop::ActiveEventLoop,
    window::{Window, WindowAttributes},
};

use crate::{
    diagnostic::{Code, Diagnostic},
    error::{Error, Result},
    render::{Canvas, Gpu, Renderer},
    ui::Ui,
};

pub(super) struct WindowSurface {
    pub window: Arc<Window>,
    #[cfg(feature = "screen-reader")]
    pub reader: crate::platform::ReaderBridge,
    instance: wgpu::Instance,
    /// `None` once it is lost. A window takes one at a time, so the old one must go before the next is made.
    surface: Option<wgpu::Surface<'static>>,
    /// With no size while the surface is still to be configured.
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    renderer: Renderer,
}

fn window_error(error: impl ToString) -> Error {
    Error::Window(error.to_string())
}

fn connect(
    instance: &wgpu::Instance,
    window: &Arc<Window>,
) -> Result<(wgpu::Surface<'static>, wgpu::SurfaceConfiguration, Gpu, Renderer)> {
    let surface =
        instance.create_surface(window.clone()).map_err(|error| Error::NoAdapter(error.to_string()))?;
    let gpu = Gpu::new(instance, Some(&surface))?;
    let mut config = surface
        .get_default_config(&gpu.adapter, 0, 0)
        .ok_or_else(|| window_error("the adapter cannot draw to it"))?;
    let is_plain =
        |format: &_| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm);
    config.format =
        surface.get_capabilities(&gpu.adapter).formats.into_iter().find(is_plain).unwrap_or(config.format);
    config.present_mode = wgpu::PresentMode::Fifo;
    let renderer = Renderer::new(&gpu.device, &gpu.queue, config.format)?;
    Ok((surface, config, gpu, renderer))
}

impl WindowSurface {
    pub fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
        let hidden = attributes.clone().with_visible(false);
        let window = Arc::new(event_loop.create_window(hidden).map_err(window_error)?);
        #[cfg(feature = "screen-reader")]
        let reader = crate::platform::ReaderBridge::new(event_loop, &window, &attributes.title)?;
        window.set_visible(attributes.visible);
        let display = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let (surface, config, gpu, renderer) = connect(&instance, &window)?;
        Ok(Self {
            window,
            #[cfg(feature = "screen-reader")]
            reader,
            instance,
            surface: Some(surface),
            config,
            gpu,
            renderer,
        })
    }

    /// Replaces the device if it is lost, and says whether it was.
    pub fn recover(&mut self, ui: &Ui) -> Result<bool> {
        let Err(error) = self.gpu.check() else { return Ok(false) };
        ui.report(Diagnostic::warning(Code::Platform, format!("{error}, and is replaced")));
        self.surface = None;
        let (surface, config, gpu, renderer) = connect(&self.instance, &self.window)?;
        (self.surface, self.config, self.gpu, self.renderer) = (Some(surface), config, gpu, renderer);
        Ok(true)
    }

    /// Draws and shows a frame. Returns whether it could not, and should be tried again at once.
    pub fn present(&mut self, ui: &mut Ui, scene: impl FnOnce(&mut Canvas)) -> Result<bool> {
        let size = self.window.inner_size();
        if size.width == 0 || size.height == 0 {
            return Ok(false);
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.instance.create_surface(self.window.clone()).map_err(window_error)?),
        };
        let longest = self.gpu.device.limits().max_texture_dimension_2d;
        let size = (size.width.min(longest), size.height.min(longest));
        if size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            surface.configure(&self.gpu.device, &self.config);
        }

        use wgpu::CurrentSurfaceTexture as Current;
        let frame = match surface.get_current_texture() {
            Current::Success(frame) => frame,
            Current::Suboptimal(frame) => {
                self.config.width = 0;
                frame
            }
            Current::Occluded => return Ok(false),
            Current::Timeout => return Ok(true),
            Current::Outdated => {
                self.config.width = 0;
                return Ok(true);
            }
            Current::Lost => {
                (self.surface, self.config.width) = (None, 0);
                return Ok(true);
            }
            Current::Validation if self.gpu.check().is_err() => return Ok(true),
            Current::Validation => return Err(Error::Device("the window's surface was refused".into())),
        };
        let encoder = self.gpu.record_frame(&frame.texture, &mut self.renderer, ui, scene);
        self.gpu.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        self.gpu.queue.present(frame);
        Ok(self.gpu.check().is_err())
    }
}
