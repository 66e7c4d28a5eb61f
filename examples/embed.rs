//! The UI inside a game's own event loop, device and multisampled pass with depth, with one widget of its own.

use std::{error::Error, sync::Arc, time::Instant};

use proscenium::{
    Corners, FillRule, MouseButton, Path, RenderTarget, Renderer, WinitBridge,
    prelude::*,
    wgpu,
    widget::*,
    winit::{
        application::ApplicationHandler,
        event::WindowEvent,
        event_loop::{ActiveEventLoop, EventLoop},
        window::{Window, WindowId},
    },
};

const SAMPLES: u32 = 4;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

#[derive(Clone, Copy, Debug)]
enum Msg {
    Turn(f32),
    Quit,
}

/// A knob that is turned by dragging, or by Left and Right.
struct Dial {
    degrees: f32,
    on_turn: Signal<f32>,
}

impl Dial {
    const DEGREES: Property<Self, f32> =
        Property::new("degrees", Level::Paint, |it| &it.degrees, |it| &mut it.degrees);

    fn turn_to(&mut self, cx: &mut EventCx, degrees: f32) -> Reply {
        self.degrees = degrees.round().rem_euclid(360.0);
        cx.invalidate(Level::Paint);
        cx.emit(&self.on_turn, self.degrees);
        Reply::Take
    }
}

impl Widget for Dial {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        &[&Self::DEGREES]
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn measure(&mut self, _cx: &mut MeasureCx, _offer: Offer) -> Vec2 {
        Vec2::splat(120.0)
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let (rect, palette) = (cx.content_rect(), cx.palette());
        let ink = if cx.state().contains(State::FOCUSED) { palette.accent } else { palette.muted };
        let (center, radius) = (rect.center(), rect.width() / 2.0 - 4.0);
        let tip = center + Vec2::from_angle((self.degrees - 90.0).to_radians()) * (radius - 26.0);
        cx.border(rect, Corners::ROUND, 8.0, palette.control);
        cx.fill(rect.inflate(-16.0), Corners::ROUND, palette.control);
        cx.stroke_path(&Path::builder().arc(center, radius, 0.0, self.degrees).build(), 8.0, rect, rect, ink);
        cx.fill_path(&Path::builder().circle(tip, 6.0).build(), FillRule::NonZero, rect, rect, ink);
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match *event {
            Event::Action(Action::LEFT) => self.turn_to(cx, self.degrees - 15.0),
            Event::Action(Action::RIGHT) => self.turn_to(cx, self.degrees + 15.0),
            Event::PointerDown(pointer) | Event::PointerMoved(pointer)
                if pointer.button == Some(MouseButton::Left) =>
            {
                let from_center = pointer.position - cx.size() / 2.0;
                self.turn_to(cx, from_center.to_angle().to_degrees() + 90.0)
            }
            _ => Reply::Pass,
        }
    }
}

/// What the game has already, plus `ui`, `bridge` and `renderer`.
struct Host {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// Multisampled colour and depth. `None` when the surface must be configured again.
    attachments: Option<[wgpu::TextureView; 2]>,
    triangle: wgpu::RenderPipeline,
    degrees: f32,
    last_frame: Instant,
    ui: Ui,
    bridge: WinitBridge,
    renderer: Renderer,
}

impl Host {
    fn new(event_loop: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let window = Arc::new(event_loop.create_window(Window::default_attributes().with_title("Embedded"))?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone())?;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let mut config =
            surface.get_default_config(&adapter, 1, 1).ok_or("the adapter cannot draw to the window")?;
        config.present_mode = wgpu::PresentMode::Fifo;

        let mut ui = Ui::new();
        let bridge = WinitBridge::new(&mut ui, &window);
        let renderer =
            Renderer::new(&device, &queue, RenderTarget::new(config.format).samples(SAMPLES).depth(DEPTH))?;
        let degrees = 60.0;
        let menu = panel().anchor(Anchor::LEFT).margin(32.0).gap(20.0).children((
            text("Turn the triangle").font_weight(FontWeight::SEMIBOLD),
            Element::new(Dial { degrees, on_turn: Signal::new(Msg::Turn) }).align_self(Align::Center),
            button("Quit").on_click(Msg::Quit),
        ));
        ui.player(PlayerId::ONE).open(Layer::MENU, Screen::new(menu).closes_on_cancel(false).backdrop(false));

        let (triangle, last_frame) = (triangle_pipeline(&device, config.format), Instant::now());
        Ok(Self {
            window,
            surface,
            config,
            device,
            queue,
            attachments: None,
            triangle,
            degrees,
            last_frame,
            ui,
            bridge,
            renderer,
        })
    }

    fn update(&mut self, event_loop: &ActiveEventLoop) {
        self.ui.update(std::mem::replace(&mut self.last_frame, Instant::now()).elapsed());
        for message in self.ui.drain::<Msg>() {
            println!("{message:?}");
            match message {
                Msg::Turn(degrees) => self.degrees = degrees,
                Msg::Quit => event_loop.exit(),
            }
        }
    }

    fn draw(&mut self) {
        let [color, depth] = self.attachments.get_or_insert_with(|| {
            // The UI keeps its last size while the window is minimised.
            (self.config.width, self.config.height) = self.ui.size().into();
            self.surface.configure(&self.device, &self.config);
            [self.config.format, DEPTH].map(|format| attachment(&self.device, &self.config, format))
        });
        let (wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame)) =
            self.surface.get_current_texture()
        else {
            self.attachments = None;
            return;
        };

        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.renderer.prepare(&self.device, &self.queue, &mut encoder, &mut self.ui);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: color,
                depth_slice: None,
                resolve_target: Some(&frame.texture.create_view(&Default::default())),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Discard,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.triangle);
        pass.draw(0..3, self.degrees as u32..self.degrees as u32 + 1);
        self.renderer.draw(&mut pass);
        drop(pass);

        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
    }
}

#[derive(Default)]
struct Application {
    host: Option<Host>,
    error: Option<Box<dyn Error>>,
}

impl ApplicationHandler for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match Host::new(event_loop) {
            Ok(host) => self.host = Some(host),
            Err(error) => {
                self.error = Some(error);
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(host) = &mut self.host else { return };
        if host.bridge.on_window_event(&mut host.ui, &host.window, &event).consumed {
            return;
        }
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Resized(_) => host.attachments = None,
            WindowEvent::RedrawRequested => {
                host.update(event_loop);
                host.draw();
                host.window.request_redraw();
            }
            // The game's own input goes here.
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.host = None;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut application = Application::default();
    EventLoop::new()?.run_app(&mut application)?;
    application.error.map_or(Ok(()), Err)
}

fn attachment(
    device: &wgpu::Device,
    config: &wgpu::SurfaceConfiguration,
    format: wgpu::TextureFormat,
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: config.width, height: config.height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: SAMPLES,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

fn triangle_pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("../shaders/embed_triangle.wgsl"));
    let targets = &[Some(format.into())];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}
