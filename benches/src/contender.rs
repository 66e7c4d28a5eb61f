//! One toolkit showing one scene, and its times.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use proscenium::{Gpu, wgpu};

use crate::scene::{Model, Scene, VIEWPORT};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const WARM_UP_FRAMES: usize = 3;
const TURN: Duration = Duration::from_millis(40);
/// A software GPU takes far longer over a scene's layers than the CPU does over its frame.
const TURN_ON_THE_WALL: Duration = Duration::from_millis(300);
const FRAMES_IN_A_TURN: std::ops::RangeInclusive<usize> = 3..=200;

pub trait Contender {
    /// From the game's change to draw data that is ready. This is what is timed.
    fn frame(&mut self, model: &Model);

    /// Work before each turn that is not timed.
    fn begin_turn(&mut self) {}

    /// Work before each frame that is not timed.
    fn set_up(&mut self) {}

    /// Work after each frame that is not timed.
    fn finish(&mut self) {}

    /// How many glyphs the last frame's draw data holds, or in a scene without text how many icons or lines.
    fn glyphs_drawn(&mut self) -> usize;
}

/// One that has a renderer for wgpu here.
pub trait Drawn: Contender {
    fn draws(&self) -> u32;

    fn uploaded_bytes(&self) -> u64;

    /// Uploads the last frame, if that was not a part of it.
    fn upload(&mut self) {}

    fn draw(&self, pass: &mut wgpu::RenderPass<'static>);
}

#[derive(Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    pub fn add(&mut self, time: Duration) {
        self.0.push(time.as_secs_f64() * 1e6);
    }

    /// In microseconds.
    pub fn percentile(&mut self, share: f64) -> f64 {
        self.0.sort_by(f64::total_cmp);
        (self.0[((self.0.len() - 1) as f64 * share).round() as usize] * 100.0).round() / 100.0
    }
}

pub struct Run<C> {
    pub contender: C,
    pub model: Model,
    pub times: Samples,
    pub rasterizing: Samples,
    /// The slowest frame after the first, warm-ups included.
    pub slowest: Duration,
    has_begun: bool,
}

impl<C: Contender> Run<C> {
    pub fn new(scene: Scene, contender: C) -> Self {
        Self {
            contender,
            model: Model::new(scene),
            times: Samples::default(),
            rasterizing: Samples::default(),
            slowest: Duration::ZERO,
            has_begun: false,
        }
    }

    pub fn frame(&mut self) -> Duration {
        self.model.step();
        self.contender.set_up();
        let start = ThreadTime::now();
        self.contender.frame(&self.model);
        let time = start.elapsed();
        self.contender.finish();
        if std::mem::replace(&mut self.has_begun, true) {
            self.slowest = self.slowest.max(time);
        }
        time
    }

    pub fn take_turn(&mut self) -> Result<(), String> {
        self.contender.begin_turn();
        for _ in 0..WARM_UP_FRAMES {
            self.frame();
        }
        let (start, mut spent, mut frames) = (Instant::now(), Duration::ZERO, 0);
        let has_time = |spent| spent < TURN && start.elapsed() < TURN_ON_THE_WALL;
        while frames < *FRAMES_IN_A_TURN.start() || (has_time(spent) && frames < *FRAMES_IN_A_TURN.end()) {
            let time = self.frame();
            self.times.add(time);
            (spent, frames) = (spent + time, frames + 1);
        }
        let (drawn, wanted) = (self.contender.glyphs_drawn(), self.model.visible_glyphs().max(1));
        if drawn < wanted {
            return Err(format!("{} drew {drawn} of {wanted} glyphs", std::any::type_name::<C>()));
        }
        Ok(())
    }
}

impl<C: Drawn> Run<C> {
    /// Times the last frame on the wall, from recording its pass until the GPU has ended it.
    pub fn rasterize(&mut self, gpu: &Gpu, target: &wgpu::TextureView) {
        self.contender.upload();
        let start = Instant::now();
        draw_once(&self.contender, gpu, target);
        self.rasterizing.add(start.elapsed());
    }

    /// The mean of some frames, since a scrolled list uploads more in every sixth.
    pub fn uploaded_bytes(&mut self) -> u64 {
        const FRAMES: u64 = 12;
        let one = |_| {
            self.frame();
            self.contender.uploaded_bytes()
        };
        (0..FRAMES).map(one).sum::<u64>() / FRAMES
    }
}

/// Draws a contender's last frame, and waits for the GPU.
pub fn draw_once(contender: &impl Drawn, gpu: &Gpu, target: &wgpu::TextureView) {
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let attachment = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
    contender.draw(&mut encoder.begin_render_pass(&pass).forget_lifetime());
    submit(gpu, encoder);
}

pub fn submit(gpu: &Gpu, encoder: wgpu::CommandEncoder) {
    gpu.queue.submit([encoder.finish()]);
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device stays");
}

pub fn target(gpu: &Gpu) -> wgpu::TextureView {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: VIEWPORT[0] as u32,
            height: VIEWPORT[1] as u32,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}
