//! Getting a device for a window. On a desktop that is done at once, and in a browser some time later.

use std::{cell::Cell, rc::Rc, sync::Arc};

use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::stand_in::StandIn;
use crate::{
    error::{Error, Result},
    render::{Gpu, Renderer},
};

/// All that belongs to one device.
pub(super) struct Connection {
    pub instance: wgpu::Instance,
    /// `None` once it is lost. A window takes one at a time, so the old one must go before the next is made.
    pub surface: Option<wgpu::Surface<'static>>,
    /// How the surface is configured. It has no size until that has been done.
    pub config: wgpu::SurfaceConfiguration,
    pub gpu: Gpu,
    pub renderer: Renderer,
    pub stand_in: Option<StandIn>,
    /// Whether the last frame had a backdrop filter, be it in a second UI that the game draws.
    pub had_backdrops: bool,
}

/// A connection that has been asked for. Its window is asked to redraw when it is there.
pub(super) struct Connecting(Rc<Cell<Option<Result<Connection>>>>);

impl Connecting {
    pub fn first(display: OwnedDisplayHandle, window: Arc<Window>) -> Self {
        Self::start(window.clone(), async move {
            let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
            // A canvas takes one kind of context for good, so WebGPU must be ruled out before a surface is made.
            connect(&wgpu::util::new_instance_with_webgpu_detection(descriptor).await, &window).await
        })
    }

    /// For after the loss of a device. A driver that has just been reset may take a moment before it gives a new one.
    pub fn again(instance: wgpu::Instance, window: Arc<Window>) -> Self {
        Self::start(window.clone(), async move {
            for milliseconds in [100, 400, 1000, 2000] {
                match connect(&instance, &window).await {
                    Ok(connection) => return Ok(connection),
                    Err(_) => pause(milliseconds).await,
                }
            }
            connect(&instance, &window).await
        })
    }

    fn start(window: Arc<Window>, connect: impl Future<Output = Result<Connection>> + 'static) -> Self {
        let outcome = Rc::new(Cell::new(None));
        let connecting = Self(outcome.clone());
        let task = async move {
            outcome.set(Some(connect.await));
            window.request_redraw();
        };
        cfg_select! {
            target_family = "wasm" => wasm_bindgen_futures::spawn_local(task),
            _ => pollster::block_on(task),
        }
        connecting
    }

    /// The outcome, once there is one.
    pub fn take(&self) -> Option<Result<Connection>> {
        self.0.take()
    }
}

async fn connect(instance: &wgpu::Instance, window: &Arc<Window>) -> Result<Connection> {
    let surface =
        instance.create_surface(window.clone()).map_err(|error| Error::NoAdapter(error.to_string()))?;
    let gpu = Gpu::request(instance, Some(&surface)).await?;
    let mut config = surface
        .get_default_config(&gpu.adapter, 0, 0)
        .ok_or_else(|| Error::Window("the adapter cannot draw to it".into()))?;
    let is_plain =
        |format: &_| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm);
    config.format =
        surface.get_capabilities(&gpu.adapter).formats.into_iter().find(is_plain).unwrap_or(config.format);
    let renderer = Renderer::new(&gpu.device, &gpu.queue, config.format)?;
    let instance = instance.clone();
    Ok(Connection {
        instance,
        surface: Some(surface),
        config,
        gpu,
        renderer,
        stand_in: None,
        had_backdrops: false,
    })
}

#[cfg(not(target_family = "wasm"))]
async fn pause(milliseconds: u16) {
    std::thread::sleep(std::time::Duration::from_millis(milliseconds.into()));
}

#[cfg(target_family = "wasm")]
async fn pause(milliseconds: u16) {
    let timer = web_sys::js_sys::Promise::new(&mut |resolve, _| {
        if let Some(browser) = web_sys::window() {
            _ = browser.set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds.into());
        }
    });
    _ = wasm_bindgen_futures::JsFuture::from(timer).await;
}
