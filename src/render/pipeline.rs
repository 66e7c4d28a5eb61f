//! The quad pipeline, and its bind groups.

use super::{
    buffer::Table,
    quad::Quad,
    shading::Shading,
    target::{RenderTarget, target_for},
    waiting::caught_by,
};
use crate::paint::{BlendMode, shader};

pub(super) const FILTERED_TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

/// One for each kind of pass.
#[derive(Clone)]
pub(super) struct Pipelines {
    pub for_host: wgpu::RenderPipeline,
    pub for_groups: wgpu::RenderPipeline,
}

/// How a draw's colours meet those of its target. A blend mode takes one or two of these.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Blending {
    Over,
    Add,
    /// Multiplies the target by the colours, as far as they are opaque.
    Darken,
    /// Multiplies the target by what the colours lack of white.
    DarkenByInverse,
    /// Shows only where the target is transparent.
    Under,
}

impl Blending {
    /// The draws that make up a blend mode. The host's target counts as opaque, and the texture of a group or a surface does not.
    pub fn of(mode: BlendMode, is_in_texture: bool) -> &'static [Self] {
        match mode {
            BlendMode::Normal => &[Self::Over],
            BlendMode::Add => &[Self::Add],
            BlendMode::Multiply if is_in_texture => &[Self::Darken, Self::Under],
            BlendMode::Multiply => &[Self::Darken],
            BlendMode::Screen => &[Self::DarkenByInverse, Self::Add],
        }
    }

    /// Whether its colours are factors, and not light that an HDR target must have in its own units.
    fn is_factor(self) -> bool {
        matches!(self, Self::Darken | Self::DarkenByInverse)
    }

    fn state(self) -> wgpu::BlendState {
        use wgpu::BlendFactor::{Dst, One, OneMinusDstAlpha, OneMinusSrc, OneMinusSrcAlpha, Zero};
        let sum = |src_factor, dst_factor| wgpu::BlendComponent {
            src_factor,
            dst_factor,
            operation: wgpu::BlendOperation::Add,
        };
        let color = match self {
            Self::Over => sum(One, OneMinusSrcAlpha),
            Self::Add => sum(One, One),
            Self::Darken => sum(Dst, OneMinusSrcAlpha),
            Self::DarkenByInverse => sum(Zero, OneMinusSrc),
            Self::Under => sum(OneMinusDstAlpha, One),
        };
        wgpu::BlendState {
            color,
            alpha: if self.is_factor() { sum(Zero, One) } else { sum(One, OneMinusSrcAlpha) },
        }
    }
}

/// Makes the pipelines, and the three bind groups that they share.
#[derive(Clone)]
pub(super) struct BindGroups {
    frame: wgpu::BindGroupLayout,
    layer: wgpu::BindGroupLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// Bind group 2 for draws that read no colours.
    pub no_texture: wgpu::BindGroup,
    pub target: RenderTarget,
}

impl BindGroups {
    pub fn new(device: &wgpu::Device, target: RenderTarget) -> Self {
        use wgpu::{BindingType, BufferBindingType, ShaderStages};
        let layout = |bind_groups: &[(ShaderStages, BindingType)]| {
            let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = (0..).zip(bind_groups).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("proscenium"),
                entries: &entries,
            })
        };
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };

        let texture_layout = layout(&[(ShaderStages::FRAGMENT, FILTERED_TEXTURE)]);
        let blank = super::atlas::create_texture(
            device,
            wgpu::TextureFormat::Rgba8Unorm,
            glam::UVec2::ONE,
            wgpu::TextureUsages::empty(),
        );
        let blank = blank.create_view(&Default::default());
        Self {
            no_texture: bind_group(device, &texture_layout, [wgpu::BindingResource::TextureView(&blank)]),
            frame: layout(&[
                (ShaderStages::VERTEX_FRAGMENT, buffer(BufferBindingType::Uniform)),
                (ShaderStages::FRAGMENT, FILTERED_TEXTURE),
                (ShaderStages::FRAGMENT, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
            ]),
            layer: layout(&[
                (ShaderStages::VERTEX, Table::BINDING),
                (ShaderStages::FRAGMENT, Table::BINDING),
            ]),
            texture_layout,
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            target,
        }
    }

    /// Bind group 0, with the buffer for its `Viewport`.
    pub fn frame(&self, device: &wgpu::Device, masks: &wgpu::Texture) -> (wgpu::Buffer, wgpu::BindGroup) {
        use wgpu::BindingResource::{Sampler, TextureView};
        let viewport = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("proscenium viewport"),
            size: size_of::<[f32; 8]>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let group = bind_group(
            device,
            &self.frame,
            [
                viewport.as_entire_binding(),
                TextureView(&masks.create_view(&Default::default())),
                Sampler(&self.sampler),
            ],
        );
        (viewport, group)
    }

    /// Bind group 1.
    pub fn layer(&self, device: &wgpu::Device, placements: &Table, clips: &Table) -> wgpu::BindGroup {
        let views = [placements, clips].map(|table| table.0.create_view(&Default::default()));
        bind_group(device, &self.layer, views.each_ref().map(wgpu::BindingResource::TextureView))
    }

    /// Bind group 2.
    pub fn texture(&self, device: &wgpu::Device, view: &wgpu::TextureView) -> wgpu::BindGroup {
        bind_group(device, &self.texture_layout, [wgpu::BindingResource::TextureView(view)])
    }

    /// One for each shading.
    pub fn pipelines(
        &self,
        device: &wgpu::Device,
        material: &str,
        shadings: &[Shading],
        blending: Blending,
    ) -> Result<Vec<Pipelines>, wgpu::Error> {
        catching_errors(device, || {
            let source =
                wgpu::ShaderSource::Wgsl(shader::for_device(&shader::with_material(material)).into());
            let module = device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("proscenium"), source });
            let pair = |&shading: &Shading| {
                let for_host = self.pipeline(device, &module, self.target, shading, blending);
                let for_groups = match target_for(self.target) {
                    same if same == self.target => for_host.clone(),
                    other => self.pipeline(device, &module, other, shading, blending),
                };
                Pipelines { for_host, for_groups }
            };
            shadings.iter().map(pair).collect()
        })
    }

    fn pipeline(
        &self,
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        target: RenderTarget,
        shading: Shading,
        blending: Blending,
    ) -> wgpu::RenderPipeline {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("proscenium"),
            bind_group_layouts: &[Some(&self.frame), Some(&self.layer), Some(&self.texture_layout)],
            immediate_size: 0,
        });
        let constants = [
            ("0", f64::from(target.is_linear())),
            ("1", f64::from(shading as u8)),
            (
                "2",
                f64::from(if blending.is_factor() {
                    0
                } else {
                    target.hdr.map_or(0, |encoding| encoding as u8)
                }),
            ),
        ];
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("proscenium quads"),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &[Some(Quad::LAYOUT)],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: target.depth_stencil(),
            multisample: target.multisample(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format: target.format,
                    blend: Some(blending.state()),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Makes pipelines, or returns the first reason why the device refuses them.
pub(super) fn catching_errors<T>(device: &wgpu::Device, make: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
    // A backend's own shader compiler, such as FXC, fails with an internal error.
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [OutOfMemory, Validation, Internal].map(|kind| device.push_error_scope(kind));
    let made = make();
    let errors: Vec<_> = scopes.into_iter().rev().filter_map(caught_by).collect();
    errors.into_iter().next().map_or(Ok(made), Err)
}

/// Binds resources to the numbers from 0 up.
pub(super) fn bind_group<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("proscenium"),
        layout,
        entries: &entries,
    })
}

/// A pass with one colour attachment and nothing else.
pub(super) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("proscenium"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    })
}
