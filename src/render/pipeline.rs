//! The quad pipeline, and its bind groups.

use super::{
    quad::Quad,
    shading::Shading,
    target::{RenderTarget, target_for},
};
use crate::paint::shader;

/// One for each kind of pass.
#[derive(Clone)]
pub(super) struct Pipelines {
    pub for_host: wgpu::RenderPipeline,
    pub for_groups: wgpu::RenderPipeline,
}

/// Makes the pipelines, and the three bind groups that they share.
#[derive(Clone)]
pub(super) struct BindGroups {
    frame: wgpu::BindGroupLayout,
    layer: wgpu::BindGroupLayout,
    texture: wgpu::BindGroupLayout,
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
        let storage = buffer(BufferBindingType::Storage { read_only: true });
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let texture_layout = layout(&[(ShaderStages::FRAGMENT, texture)]);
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
                (ShaderStages::FRAGMENT, texture),
                (ShaderStages::FRAGMENT, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
            ]),
            layer: layout(&[(ShaderStages::VERTEX, storage), (ShaderStages::FRAGMENT, storage)]),
            texture: texture_layout,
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
    pub fn layer(
        &self,
        device: &wgpu::Device,
        placements: &wgpu::Buffer,
        clips: &wgpu::Buffer,
    ) -> wgpu::BindGroup {
        bind_group(device, &self.layer, [placements.as_entire_binding(), clips.as_entire_binding()])
    }

    /// Bind group 2.
    pub fn texture(&self, device: &wgpu::Device, view: &wgpu::TextureView) -> wgpu::BindGroup {
        bind_group(device, &self.texture, [wgpu::BindingResource::TextureView(view)])
    }

    /// One for each shading.
    pub fn pipelines(
        &self,
        device: &wgpu::Device,
        material: &str,
        shadings: &[Shading],
    ) -> Result<Vec<Pipelines>, wgpu::Error> {
        // A backend's own shader compiler, such as FXC, fails with an internal error.
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [OutOfMemory, Validation, Internal].map(|kind| device.push_error_scope(kind));
        let source = wgpu::ShaderSource::Wgsl(shader::with_material(material).into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("proscenium"), source });
        let pair = |&shading: &Shading| {
            let for_host = self.pipeline(device, &module, self.target, shading);
            let for_groups = match target_for(self.target) {
                same if same == self.target => for_host.clone(),
                other => self.pipeline(device, &module, other, shading),
            };
            Pipelines { for_host, for_groups }
        };
        let all = shadings.iter().map(pair).collect();
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        errors.into_iter().next().map_or(Ok(all), Err)
    }

    fn pipeline(
        &self,
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        target: RenderTarget,
        shading: Shading,
    ) -> wgpu::RenderPipeline {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("proscenium"),
            bind_group_layouts: &[Some(&self.frame), Some(&self.layer), Some(&self.texture)],
            immediate_size: 0,
        });
        let constants = [
            ("0", f64::from(target.is_linear())),
            ("1", f64::from(shading as u8)),
            ("2", f64::from(target.hdr.map_or(0, |encoding| encoding as u8))),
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
fn bind_group<const N: usize>(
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
