//! The quad pipeline, and the pass that it is made for.

use super::quad::Quad;

/// The host's render pass, as far as a pipeline must know it. A format alone converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct RenderTarget {
    /// The format of its one colour attachment.
    ///
    /// On a plain 8- or 10-bit format, blending is in gamma space, as in design tools. On an sRGB or float format,
    /// opaque colours are the same and blending is linear.
    pub format: wgpu::TextureFormat,
    /// Its samples to a pixel.
    pub samples: u32,
    /// The format of its depth attachment, if it has one. The UI neither tests nor writes depth.
    pub depth: Option<wgpu::TextureFormat>,
}

impl RenderTarget {
    /// A pass with one sample and no depth.
    pub const fn new(format: wgpu::TextureFormat) -> Self {
        Self { format, samples: 1, depth: None }
    }

    /// Sets the samples to a pixel.
    pub const fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Sets the format of the depth attachment.
    pub const fn depth(self, format: wgpu::TextureFormat) -> Self {
        Self { depth: Some(format), ..self }
    }

    /// Whether what a shader writes to it is taken as linear light.
    pub(crate) fn is_linear(self) -> bool {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        self.format.is_srgb() || matches!(self.format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
    }

    pub(super) fn multisample(self) -> wgpu::MultisampleState {
        wgpu::MultisampleState { count: self.samples, ..Default::default() }
    }

    pub(super) fn depth_stencil(self) -> Option<wgpu::DepthStencilState> {
        self.depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: format.has_depth_aspect().then_some(false),
            depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
            stencil: wgpu::StencilState::default(),
            bias: wgpu::DepthBiasState::default(),
        })
    }
}

impl From<wgpu::TextureFormat> for RenderTarget {
    fn from(format: wgpu::TextureFormat) -> Self {
        Self::new(format)
    }
}

/// The layouts of the three bind groups, in the order of their numbers.
pub(super) struct Layouts {
    pub frame: wgpu::BindGroupLayout,
    pub sheet: wgpu::BindGroupLayout,
    pub texture: wgpu::BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        use wgpu::{BindingType, BufferBindingType, ShaderStages};
        let layout = |bindings: &[(ShaderStages, BindingType)]| {
            let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("proscenium"),
                entries: &entries,
            })
        };
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let storage = buffer(BufferBindingType::Storage { read_only: true });
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        Self {
            frame: layout(&[
                (ShaderStages::VERTEX, buffer(BufferBindingType::Uniform)),
                (ShaderStages::FRAGMENT, texture),
                (ShaderStages::FRAGMENT, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
            ]),
            sheet: layout(&[(ShaderStages::VERTEX, storage), (ShaderStages::FRAGMENT, storage)]),
            texture: layout(&[(ShaderStages::FRAGMENT, texture)]),
        }
    }

    pub fn pipeline(&self, device: &wgpu::Device, target: RenderTarget) -> wgpu::RenderPipeline {
        let module = device.create_shader_module(wgpu::include_wgsl!("../../shaders/quad.wgsl"));
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("proscenium"),
            bind_group_layouts: &[Some(&self.frame), Some(&self.sheet), Some(&self.texture)],
            immediate_size: 0,
        });
        let constants = [("LINEAR_TARGET", f64::from(target.is_linear()))];
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("proscenium quads"),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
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
                module: &module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format: target.format,
                    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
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
