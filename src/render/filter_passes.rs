//! Runs the passes of filters on the GPU, with `filter.wgsl`.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat3, Mat4, Vec4};
use rustc_hash::FxHashMap;

use super::{
    filter_plan::{FilterPlan, Input, Operation},
    layer_texture::{Grid, LayerTexture, QuadTarget, to_fractions},
    pipeline::{BindGroups, begin_pass, bind_group, catching_errors},
    target::target_for,
    uploader::Uploader,
};
use crate::{
    color::Color,
    diagnostic::Code,
    geometry::Rect,
    paint::shader::{self, NO_MATERIAL},
};

/// The settings of this many passes share a buffer.
const PASSES_IN_A_BUFFER: usize = 64;
/// No device wants the offset of a uniform to be a multiple of more.
const STRIDE: usize = 256;
/// Materials' pipelines are kept until there are this many.
const MOST_PIPELINES: usize = 256;

/// How a scene's texture encodes light. `filter.wgsl` has the same numbers.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Srgb,
    Linear,
    ScRgb,
    Pq,
}

/// What one pass tells the shader.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Settings {
    to_source: [Vec4; 3],
    to_second: Vec4,
    values: Mat4,
    operation: u32,
    is_mirrored: u32,
    encoding: u32,
    padding: u32,
}

impl Settings {
    const SCENE: u32 = 6;

    /// For a copy, given the map from the target's texels to fractions of the source.
    fn copying(to_source: Mat3, is_mirrored: bool) -> Self {
        let to_source =
            [to_source.x_axis, to_source.y_axis, to_source.z_axis].map(|column| column.extend(0.0));
        Self { to_source, is_mirrored: is_mirrored.into(), ..Self::zeroed() }
    }

    /// `source` and `second` are the pixels that those textures span.
    fn of(operation: &Operation, output: Grid, source: Rect, second: Rect, is_mirrored: bool) -> Self {
        let vector = |color: Color| Vec4::new(color.r, color.g, color.b, color.a);
        let only = |first: Vec4| Mat4 { x_axis: first, ..Mat4::ZERO };
        let (code, values, second) = match operation {
            Operation::Resample { spread } => (0, only(spread.extend(0.0).extend(0.0)), second),
            Operation::Blur { axis, sigma } => (1, only(axis.extend(*sigma).extend(0.0)), second),
            Operation::Recolor(matrix) => (2, *matrix, second),
            Operation::Shadow { offset, color } => (3, only(vector(*color)), second.translate(*offset)),
            Operation::Mask => (4, Mat4::ZERO, second),
            Operation::Material { material, area } => {
                let size_and_time = area.size().extend(material.time.unwrap_or(0.0)).extend(0.0);
                (
                    5,
                    Mat4::from_cols(material.params, vector(material.color), size_and_time, Vec4::ZERO),
                    *area,
                )
            }
        };
        let Affine2 { matrix2, translation } = to_fractions(second) * output.texels_to_pixels();
        Self {
            to_second: Vec4::new(matrix2.x_axis.x, matrix2.y_axis.y, translation.x, translation.y),
            values,
            operation: code,
            ..Self::copying((to_fractions(source) * output.texels_to_pixels()).into(), is_mirrored)
        }
    }
}

/// Holds the settings of some passes, and remembers them so that the same are not uploaded again.
struct SettingsBuffer {
    buffer: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
    known: Vec<Settings>,
}

/// A texture that is read, and the pixels that it spans.
#[derive(Clone, Copy)]
struct Source<'a> {
    bind_group: &'a wgpu::BindGroup,
    rect: Rect,
}

/// What passes are recorded with.
pub(super) struct Recording<'a, 'gpu> {
    pub uploader: &'a mut Uploader<'gpu>,
    pub encoder: &'a mut wgpu::CommandEncoder,
}

pub(super) struct FilterPasses {
    bind_groups: BindGroups,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// The pipeline for each material's source, or `None` if the device refused it. Each is made when it is first needed.
    pipelines: FxHashMap<Arc<str>, Option<wgpu::RenderPipeline>>,
    buffers: Vec<SettingsBuffer>,
    /// How many passes this upload has had.
    count: usize,
    /// The textures between passes that this upload has finished with, and those of the last that it has yet to use.
    spare: Vec<LayerTexture>,
    unused: Vec<LayerTexture>,
}

impl FilterPasses {
    pub fn new(device: &wgpu::Device, bind_groups: &BindGroups) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let entries =
            [entry(0, uniform), entry(1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering))];
        Self {
            bind_groups: bind_groups.clone(),
            layout: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("proscenium filters"),
                entries: &entries,
            }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::MirrorRepeat,
                address_mode_v: wgpu::AddressMode::MirrorRepeat,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            pipelines: FxHashMap::default(),
            buffers: Vec::new(),
            count: 0,
            spare: Vec::new(),
            unused: Vec::new(),
        }
    }

    /// Frees the textures that this upload has not needed. Returns the size of the others.
    pub fn end_upload(&mut self) -> u64 {
        self.count = 0;
        self.unused = std::mem::take(&mut self.spare);
        self.unused.iter().map(|texture| texture.bytes).sum()
    }

    /// Makes the pipelines of a plan, so that its first run has no hitch.
    pub fn warm_up(&mut self, plan: &FilterPlan, uploader: &Uploader) {
        for pass in &plan.passes {
            self.pipeline(material_of(&pass.operation), uploader);
        }
    }

    /// Runs a plan, and leaves the output of its last pass in `result`.
    pub fn run(
        &mut self,
        plan: &FilterPlan,
        content: &QuadTarget,
        mask: Option<&QuadTarget>,
        result: &mut Option<LayerTexture>,
        recording: &mut Recording,
    ) {
        self.spare.extend(result.take());
        let mut outputs: Vec<Option<LayerTexture>> = Vec::with_capacity(plan.passes.len());
        let blank = self.bind_groups.no_texture.clone();
        for (index, pass) in plan.passes.iter().enumerate() {
            let source = |input: Option<Input>| {
                let found = match input {
                    Some(Input::Content) => Some((&content.texture, content.grid)),
                    Some(Input::Mask) => mask.map(|mask| (&mask.texture, mask.grid)),
                    Some(Input::Pass(earlier)) => {
                        outputs[earlier].as_ref().zip(Some(plan.passes[earlier].output))
                    }
                    None => None,
                };
                found.map_or(Source { bind_group: &blank, rect: pass.output.rect }, |(texture, grid)| {
                    Source { bind_group: &texture.bind_group, rect: grid.rect }
                })
            };
            let (first, second) = (source(Some(pass.source)), source(pass.second));
            let settings =
                Settings::of(&pass.operation, pass.output, first.rect, second.rect, plan.is_mirrored);
            let output = self.take_texture(pass.output.size, recording.uploader.device);
            self.draw(
                material_of(&pass.operation),
                settings,
                [first.bind_group, second.bind_group],
                &output,
                recording,
            );
            outputs.push(Some(output));
            for (earlier, output) in outputs[..index].iter_mut().enumerate() {
                let input = Input::Pass(earlier);
                let is_read_later = plan.passes[index + 1..]
                    .iter()
                    .any(|later| later.source == input || later.second == Some(input));
                self.spare.extend(output.take_if(|_| !is_read_later));
            }
        }
        *result = outputs.pop().flatten();
    }

    /// Fills a target with a part of another. The matrix takes the pixels of the first to those of the second.
    pub fn copy(
        &mut self,
        target: &QuadTarget,
        source: &QuadTarget,
        to_source: Mat3,
        recording: &mut Recording,
    ) {
        let to_fractions = Mat3::from(to_fractions(source.grid.rect))
            * to_source
            * Mat3::from(target.grid.texels_to_pixels());
        let bind_group = &source.texture.bind_group;
        self.draw(
            NO_MATERIAL,
            Settings::copying(to_fractions, true),
            [bind_group; 2],
            &target.texture,
            recording,
        );
    }

    /// Fills a target with its part of a game's scene, which spans the window.
    pub fn copy_scene(
        &mut self,
        target: &QuadTarget,
        scene: &wgpu::BindGroup,
        window: Rect,
        encoding: Encoding,
        white_nits: f32,
        recording: &mut Recording,
    ) {
        let settings = Settings {
            operation: Settings::SCENE,
            encoding: encoding as u32,
            values: Mat4 { x_axis: Vec4::splat(white_nits), ..Mat4::ZERO },
            ..Settings::copying((to_fractions(window) * target.grid.texels_to_pixels()).into(), true)
        };
        self.draw(NO_MATERIAL, settings, [scene; 2], &target.texture, recording);
    }

    fn take_texture(&mut self, size: glam::UVec2, device: &wgpu::Device) -> LayerTexture {
        for pool in [&mut self.spare, &mut self.unused] {
            if let Some(index) = pool.iter().rposition(|texture| texture.size == size) {
                return pool.swap_remove(index);
            }
        }
        LayerTexture::new(device, &self.bind_groups, size)
    }

    fn draw(
        &mut self,
        material: &str,
        mut settings: Settings,
        inputs: [&wgpu::BindGroup; 2],
        output: &LayerTexture,
        recording: &mut Recording,
    ) {
        let Recording { uploader, encoder } = recording;
        let mut pipeline = self.pipeline(material, uploader);
        if pipeline.is_none() {
            settings = Settings { operation: 0, values: Mat4::ZERO, ..settings };
            pipeline = self.pipeline(NO_MATERIAL, uploader);
        }
        let mut pass = begin_pass(encoder, &output.view, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
        let Some(pipeline) = pipeline else { return };
        let (buffer, offset) = self.store(settings, uploader);
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, buffer, &[offset as u32]);
        pass.set_bind_group(1, inputs[0], &[]);
        pass.set_bind_group(2, inputs[1], &[]);
        pass.draw(0..3, 0..1);
        uploader.stats.passes += 1;
        uploader.stats.draws += 1;
    }

    /// Gives the next pass's settings a place of their own, since all writes come before all passes.
    fn store(&mut self, settings: Settings, uploader: &mut Uploader) -> (&wgpu::BindGroup, usize) {
        let (index, place) = (self.count / PASSES_IN_A_BUFFER, self.count % PASSES_IN_A_BUFFER);
        self.count += 1;
        if index == self.buffers.len() {
            let buffer = uploader.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("proscenium filters"),
                size: (PASSES_IN_A_BUFFER * STRIDE) as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            let one = wgpu::BufferBinding {
                buffer: &buffer,
                offset: 0,
                size: wgpu::BufferSize::new(size_of::<Settings>() as u64),
            };
            let resources =
                [wgpu::BindingResource::Buffer(one), wgpu::BindingResource::Sampler(&self.sampler)];
            let bind_group = bind_group(uploader.device, &self.layout, resources);
            self.buffers.push(SettingsBuffer {
                buffer,
                bind_group,
                known: vec![Settings::zeroed(); PASSES_IN_A_BUFFER],
            });
        }
        let buffer = &mut self.buffers[index];
        if std::mem::replace(&mut buffer.known[place], settings) != settings {
            uploader.write_buffer(&buffer.buffer, place * STRIDE, bytemuck::bytes_of(&settings));
        }
        (&buffer.bind_group, place * STRIDE)
    }

    fn pipeline(&mut self, material: &str, uploader: &Uploader) -> Option<wgpu::RenderPipeline> {
        if let Some(known) = self.pipelines.get(material) {
            return known.clone();
        }
        if self.pipelines.len() > MOST_PIPELINES {
            self.pipelines.clear();
        }
        let made = catching_errors(uploader.device, || self.create_pipeline(material, uploader.device));
        if let Err(error) = &made {
            uploader.diagnostics.warn(Code::NotShown, format!("a filter is not drawn: {error}"));
        }
        self.pipelines.entry(material.into()).or_insert(made.ok()).clone()
    }

    fn create_pipeline(&self, material: &str, device: &wgpu::Device) -> wgpu::RenderPipeline {
        let (label, target) = (Some("proscenium filters"), target_for(self.bind_groups.target));
        let source =
            wgpu::ShaderSource::Wgsl(shader::for_device(&shader::filter_with_material(material)).into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let texture = Some(&self.bind_groups.texture_layout);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&self.layout), texture, texture],
            immediate_size: 0,
        });
        let constants = [("0", f64::from(target.is_linear()))];
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(target.format.into())],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn material_of(operation: &Operation) -> &str {
    if let Operation::Material { material, .. } = operation { &material.source } else { NO_MATERIAL }
}
