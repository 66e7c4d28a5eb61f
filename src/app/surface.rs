//! A window with a swap chain that survives resizing, minimising and loss.

use std::sync::Arc;

use winit::{
    dpi::PhysicalSize,
    event_loop::ActiveEventLoop,
    window::{Window, WindowAttributes},
};

use super::{
    connection::{Connecting, Connection},
    stand_in::StandIn,
};
use crate::{
    diagnostic::{Code, Diagnostic},
    error::{Error, Result},
    render::{Canvas, Gpu},
    ui::Ui,
};

pub(super) struct WindowSurface {
    pub window: Arc<Window>,
    #[cfg(feature = "screen-reader")]
    pub reader: crate::platform::ReaderBridge,
    #[cfg(target_family = "wasm")]
    gl_context: crate::platform::web::GlContext,
    link: Link,
}

/// Where the window is with its device.
enum Link {
    Connecting(Connecting),
    Connected(Box<Connection>),
    /// The device is lost, and no other has been asked for yet.
    Lost(wgpu::Instance),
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

impl WindowSurface {
    pub fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
        let hidden = attributes.clone().with_visible(false);
        let window = Arc::new(event_loop.create_window(hidden).map_err(window_error)?);
        #[cfg(feature = "screen-reader")]
        let reader = crate::platform::ReaderBridge::new(event_loop, &window, &attributes.title)?;
        window.set_visible(attributes.visible);
        let link = Link::Connecting(Connecting::first(event_loop.owned_display_handle(), window.clone()));
        let mut surface = Self {
            #[cfg(target_family = "wasm")]
            gl_context: crate::platform::web::GlContext::watch(&window),
            window,
            #[cfg(feature = "screen-reader")]
            reader,
            link,
        };
        surface.gpu()?;
        Ok(surface)
    }

    /// Lets go of the device if it is lost, and says whether it was. Direct3D 12 gives no new one while any part of the old
    /// one lives, so the game must let go too before it asks for the [`gpu`](Self::gpu).
    pub fn drop_lost_device(&mut self, ui: &Ui) -> bool {
        let Link::Connected(connection) = &self.link else { return false };
        let state = connection.gpu.check();
        #[cfg(target_family = "wasm")]
        let state = if self.gl_context.take_has_been_lost() {
            Err(Error::Device("its WebGL context is lost".into()))
        } else {
            state
        };
        let Err(error) = state else { return false };
        ui.report(Diagnostic::warning(Code::Platform, format!("{error}, and is replaced")));
        self.link = Link::Lost(connection.instance.clone());
        true
    }

    pub fn live_gpu(&self) -> Option<&Gpu> {
        match &self.link {
            Link::Connected(connection) => Some(&connection.gpu),
            Link::Connecting(_) | Link::Lost(_) => None,
        }
    }

    /// The device, which is a new one after a loss. In a browser there is none while it is on its way.
    pub fn gpu(&mut self) -> Result<Option<&Gpu>> {
        #[cfg(target_family = "wasm")]
        if self.gl_context.is_lost() {
            return Ok(None);
        }
        if let Link::Lost(instance) = &self.link {
            self.link = Link::Connecting(Connecting::again(instance.clone(), self.window.clone()));
        }
        if let Link::Connecting(connecting) = &self.link
            && let Some(outcome) = connecting.take()
        {
            self.link = Link::Connected(Box::new(outcome?));
        }
        Ok(self.live_gpu())
    }

    /// Draws a frame of the window's size, and shows it.
    pub fn present(
        &mut self,
        ui: &mut Ui,
        size: PhysicalSize<u32>,
        vsync: bool,
        scene: impl FnOnce(&mut Canvas),
    ) -> Result<Presented> {
        let Link::Connected(connection) = &mut self.link else { return Ok(Presented::TryAgain) };
        let Connection { instance, surface: slot, config, gpu, renderer, stand_in, had_backdrops } =
            &mut **connection;
        if size.width == 0 || size.height == 0 {
            return Ok(Presented::Unseen);
        }
        let surface = match slot {
            Some(surface) => surface,
            None => slot.insert(instance.create_surface(self.window.clone()).map_err(window_error)?),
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
