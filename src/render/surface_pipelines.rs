//! The pipelines that draw surfaces in a game's scene, with `surface.wgsl`.

use std::sync::{Mutex, PoisonError, atomic::AtomicBool};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use rustc_hash::FxHashMap;

use super::{
    pipeline::{FILTERED_TEXTURE, bind_group, catching_errors},
    target::{RenderTarget, target_for},
};
use crate::{
    diagnostic::{Code, Diagnostics},
    paint::shader,
};

/// One surface in one player's view. `surface.wgsl` says what the fields mean.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    pub corner: Vec4,
    pub across: Vec4,
    pub down: Vec4,
    pub margin: Vec2,
    pub brightness: f32,
    pub white_nits: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub target: RenderTarget,
    pub is_depth_reversed: bool,
}

/// Makes the pipeline for each kind of scene that surfaces are drawn in.
pub(super) struct SurfacePipelines {
    device: wgpu::Device,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// Whether the surfaces' textures hold linear light.
    is_linear: bool,
    /// A pipeline is `None` if the device has refused it.
    made: Mutex<FxHashMap<PipelineKey, Option<wgpu::RenderPipeline>>>,
    /// Whether the game has ever drawn surfaces itself.
    pub is_used_by_game: AtomicBool,
}

impl SurfacePipelines {
    /// `host` is the renderer's own target.
    pub fn new(device: &wgpu::Device, host: RenderTarget) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let entries = [
            entry(0, FILTERED_TEXTURE),
            entry(1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
        ];
        Self {
            device: device.clone(),
            layout: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("proscenium surfaces"),
                entries: &entries,
            }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            is_linear: target_for(host).is_linear(),
            made: Mutex::default(),
            is_used_by_game: AtomicBool::new(false),
        }
    }

    /// The pipeline that draws a mipmap from the one before. wgpu's own blitter takes the nearest texel when it shrinks.
    pub fn halver(&self, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let (device, label) = (&self.device, Some("proscenium mipmaps"));
        let module = &device.create_shader_module(wgpu::include_wgsl!("../../shaders/halve.wgsl"));
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&self.layout)],
            immediate_size: 0,
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    pub fn bind_group(&self, view: &wgpu::TextureView) -> wgpu::BindGroup {
        let resources =
            [wgpu::BindingResource::TextureView(view), wgpu::BindingResource::Sampler(&self.sampler)];
        bind_group(&self.device, &self.layout, resources)
    }

    pub fn get(&self, key: PipelineKey, diagnostics: &Diagnostics) -> Option<wgpu::RenderPipeline> {
        let report = |error: &wgpu::Error| {
            diagnostics.warn(Code::NotShown, format!("surfaces cannot be drawn to {:?}: {error}", key.target))
        };
        let create = || catching_errors(&self.device, || self.create(key)).inspect_err(report).ok();
        self.made.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(create).clone()
    }

    fn create(&self, PipelineKey { target, is_depth_reversed }: PipelineKey) -> wgpu::RenderPipeline {
        let (device, label) = (&self.device, Some("proscenium surfaces"));
        let source = wgpu::ShaderSource::Wgsl(shader::SURFACE.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&self.layout)],
            immediate_size: 0,
        });
        let constants = [
            ("0", f64::from(self.is_linear)),
            ("1", f64::from(target.is_linear())),
            ("2", f64::from(target.hdr.map_or(0, |encoding| encoding as u8))),
        ];
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let (compare, nearer) = match is_depth_reversed {
            true => (wgpu::CompareFunction::GreaterEqual, 1),
            false => (wgpu::CompareFunction::LessEqual, -1),
        };
        // The bias keeps a surface in front of a wall that it lies in.
        let test_depth = |state: wgpu::DepthStencilState| match state.depth_compare {
            Some(_) => wgpu::DepthStencilState {
                depth_compare: Some(compare),
                bias: wgpu::DepthBiasState { constant: 8 * nearer, slope_scale: nearer as f32, clamp: 0.0 },
                ..state
            },
            None => state,
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<Instance>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: &wgpu::vertex_attr_array![
                        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x2, 4 => Float32x2
                    ],
                })],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: target.depth_stencil().map(test_depth),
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
