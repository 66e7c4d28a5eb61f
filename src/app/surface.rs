//! A window with a swap chain that survives resizing, minimising and loss.

use std::{sync::Arc, time::Duration};

use winit::{
    dpi::PhysicalSize,
    event_loop::ActiveEventLoop,
    window::{Window, WindowAttributes},
};

use super::stand_in::StandIn;
use crate::{
    diagnostic::{Code, Diagnostic},
    error::{Error, Result},
    render::{Canvas, Gpu, Renderer},
    ui::Ui,
};

/// A driver that has just been reset may take a moment before it gives a new device.
const RECONNECTION_PAUSES: [Duration; 4] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_secs(1), Duration::from_secs(2)];

pub(super) struct WindowSurface {
    pub window: Arc<Window>,
    #[cfg(feature = "screen-reader")]
    pub reader: crate::platform::ReaderBridge,
    instance: wgpu::Instance,
    /// The device and what belongs to it. It is `None` between the loss of one device and the next.
    connection: Option<Connection>,
}

/// All that belongs to one device.
struct Connection {
    /// `None` once it is lost. A window takes one at a time, so the old one must go before the next is made.
    surface: Option<wgpu::Surface<'static>>,
    /// How the surface is configured. It has no size until that has been done.
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    renderer: Renderer,
    stand_in: Option<StandIn>,
    /// Whether the last frame had a backdrop filter, be it in a second UI that the game draws.
    had_backdrops: bool,
}

/// What became of a frame.
#[derive(Clone, Copy)]
pub(super) enum Presented {
    Shown,
    /// The window is minimised or covered.
    Unseen,
    /// The swap chain or the device must be made anew.
    TryAgain,
}

fn window_error(error: impl ToString) -> Error {
    Error::Window(error.to_string())
}

fn connect(instance: &wgpu::Instance, window: &Arc<Window>) -> Result<Connection> {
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
    let renderer = Renderer::new(&gpu.device, &gpu.queue, config.format)?;
    Ok(Connection { surface: Some(surface), config, gpu, renderer, stand_in: None, had_backdrops: false })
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
        let connection = Some(connect(&instance, &window)?);
        Ok(Self {
            window,
            #[cfg(feature = "screen-reader")]
            reader,
            instance,
            connection,
        })
    }

    /// Lets go of the device if it is lost, and says whether it was. Direct3D 12 gives no new one while any part of the old
    /// one lives, so the game must let go too before it asks for the [`gpu`](Self::gpu).
    pub fn drop_lost_device(&mut self, ui: &Ui) -> bool {
        let Some(Err(error)) = self.connection.as_ref().map(|it| it.gpu.check()) else { return false };
        ui.report(Diagnostic::warning(Code::Platform, format!("{error}, and is replaced")));
        self.connection = None;
        true
    }

    pub fn live_gpu(&self) -> Option<&Gpu> {
        self.connection.as_ref().map(|connection| &connection.gpu)
    }

    /// The device, which is a new one after a loss.
    pub fn gpu(&mut self) -> Result<&Gpu> {
        let mut outcome = self.connection.take().map_or_else(|| connect(&self.instance, &self.window), Ok);
        for pause in RECONNECTION_PAUSES {
            outcome = outcome.or_else(|_| {
                std::thread::sleep(pause);
                connect(&self.instance, &self.window)
            });
        }
        Ok(&self.connection.insert(outcome?).gpu)
    }

    /// Draws a frame of the window's size, and shows it.
    pub fn present(
        &mut self,
        ui: &mut Ui,
        size: PhysicalSize<u32>,
        vsync: bool,
        scene: impl FnOnce(&mut Canvas),
    ) -> Result<Presented> {
        let Some(Connection { surface: slot, config, gpu, renderer, stand_in, had_backdrops }) =
            &mut self.connection
        else {
            return Ok(Presented::TryAgain);
        };
        if size.width == 0 || size.height == 0 {
            return Ok(Presented::Unseen);
        }
        let surface = match slot {
            Some(surface) => surface,
            None => slot.insert(self.instance.create_surface(self.window.clone()).map_err(window_error)?),
        };
        let longest = gpu.device.limits().max_texture_dimension_2d;
        let wanted = wgpu::SurfaceConfiguration {
            width: size.width.min(longest),
            height: size.height.min(longest),
            present_mode: if vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync },
            ..config.clone()
        };
        if wanted != *config {
            *config = wanted;
            surface.configure(&gpu.device, config);
        }

        use wgpu::CurrentSurfaceTexture as Current;
        let frame = match surface.get_current_texture() {
            Current::Success(frame) => frame,
            Current::Suboptimal(frame) => {
                config.width = 0;
                frame
            }
            Current::Occluded => return Ok(Presented::Unseen),
            Current::Timeout => return Ok(Presented::TryAgain),
            Current::Outdated => {
                config.width = 0;
                return Ok(Presented::TryAgain);
            }
            Current::Lost => {
                *slot = None;
                config.width = 0;
                return Ok(Presented::TryAgain);
            }
            Current::Validation if gpu.check().is_err() => return Ok(Presented::TryAgain),
            Current::Validation => return Err(Error::Device("the window's surface was refused".into())),
        };
        let is_read = *had_backdrops || ui.has_backdrop_filter();
        *stand_in = is_read.then(|| StandIn::like(&frame.texture, stand_in.take(), &gpu.device));
        let target = stand_in.as_ref().map_or(&frame.texture, |stand_in| &stand_in.texture);
        let mut recorded = gpu.record_frame(target, ui.theme().palette().background, |canvas| {
            canvas.draw_ui_over(renderer, ui, |canvas| scene(canvas));
        });
        if let Some(stand_in) = stand_in {
            stand_in.copy_to(&frame.texture, &gpu.device, &mut recorded.encoder);
        } else if recorded.has_backdrops {
            self.window.request_redraw();
        }
        *had_backdrops = recorded.has_backdrops;
        gpu.queue.submit([recorded.encoder.finish()]);
        // On Wayland this holds the next redraw back until the compositor wants a frame. Nothing else stops a hidden
        // window there, and a hidden window has no focus.
        if vsync || !self.window.has_focus() {
            self.window.pre_present_notify();
        }
        gpu.queue.present(frame);
        Ok(if gpu.check().is_err() { Presented::TryAgain } else { Presented::Shown })
    }
}
