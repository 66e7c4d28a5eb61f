//! The textures of the surfaces in the world. Each is drawn again, with its mipmaps, only when what shows on it has changed.

use glam::UVec2;
use slotmap::SecondaryMap;
use smallvec::SmallVec;

use super::{
    batch::{Batch, Painter},
    layer_texture::{LayerTexture, QuadTarget},
    pipeline::begin_pass,
    surface_pipelines::SurfacePipelines,
    target::target_for,
};
use crate::{projection::SurfaceId, render_frame::SurfaceOutput, tree::RootId};

#[derive(Default)]
pub(super) struct SurfaceTextures {
    all: SecondaryMap<SurfaceId, SurfaceTexture>,
    /// Draws each mipmap from the one before. It is made when it is first needed.
    halver: Option<wgpu::RenderPipeline>,
}

pub(super) struct SurfaceTexture {
    pub texture: wgpu::Texture,
    /// The bind group by which its quad reads it.
    pub bind_group: wgpu::BindGroup,
    /// The size that its layers were composed for. The texture is smaller if the device has none so large.
    size: UVec2,
    /// A view of each mipmap.
    levels: Vec<wgpu::TextureView>,
    /// What its layers are drawn into. It has none until they have been drawn with the present atlases.
    target: Option<QuadTarget>,
    /// The layers that it holds.
    layers: SmallVec<[RootId; 2]>,
}

impl SurfaceTextures {
    pub fn get(&self, id: SurfaceId) -> Option<&SurfaceTexture> {
        self.all.get(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (SurfaceId, &wgpu::Texture)> {
        self.all.iter().map(|(id, surface)| (id, &surface.texture))
    }

    pub fn bytes(&self) -> u64 {
        let bytes = |texture: &wgpu::Texture| {
            let texels = (0..texture.mip_level_count()).map(|level| {
                let size = texture.size().mip_level_size(level, texture.dimension());
                u64::from(size.width) * u64::from(size.height)
            });
            texels.sum::<u64>() * u64::from(texture.format().block_copy_size(None).unwrap_or(4))
        };
        self.iter().map(|(_, texture)| bytes(texture)).sum()
    }

    /// Has each surface drawn again when it is next in view, since the atlases are new. It keeps its texture.
    pub fn invalidate(&mut self) {
        for surface in self.all.values_mut() {
            surface.target = None;
        }
    }

    /// Frees the textures of the surfaces that are not among these, which are in the order of their ids.
    pub fn keep_only(&mut self, outputs: &[SurfaceOutput]) {
        self.all.retain(|id, _| outputs.binary_search_by_key(&id, |output| output.id).is_ok());
    }

    /// Draws a surface into its texture, if it is in view and has changed.
    pub fn update(
        &mut self,
        output: &SurfaceOutput,
        batches: &mut SecondaryMap<RootId, Batch>,
        pipelines: &SurfacePipelines,
        painter: &mut Painter,
    ) {
        let Some(layers) = &output.layers else { return };
        if self.get(output.id).is_none_or(|surface| surface.size != output.size) {
            self.all.insert(output.id, SurfaceTexture::new(output.size, pipelines, painter));
        }
        let surface = &mut self.all[output.id];
        let mut has_changed = surface.target.is_none() || surface.layers != *layers;
        for &layer in layers {
            has_changed |= batches[layer].take_has_changed();
        }
        if !has_changed {
            return;
        }
        surface.draw(layers, batches, painter);

        let (uploader, encoder) = (&mut painter.recording.uploader, &mut painter.recording.encoder);
        let halver = self.halver.get_or_insert_with(|| pipelines.halver(surface.texture.format()));
        for [larger, smaller] in surface.levels.array_windows() {
            let mut pass = begin_pass(encoder, smaller, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
            pass.set_pipeline(halver);
            pass.set_bind_group(0, &pipelines.bind_group(larger), &[]);
            pass.draw(0..3, 0..1);
            uploader.stats.passes += 1;
            uploader.stats.draws += 1;
        }
        uploader.stats.redrawn_surfaces += 1;
    }
}

impl SurfaceTexture {
    fn new(size: UVec2, pipelines: &SurfacePipelines, painter: &Painter) -> Self {
        let device = painter.recording.uploader.device;
        let [width, height] = size.min(UVec2::splat(device.limits().max_texture_dimension_2d)).into();
        let extent = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let format = target_for(painter.resources.bind_groups.target).format;
        // GL has no views in other formats.
        let has_views = device.adapter_info().backend != wgpu::Backend::Gl;
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("proscenium surface"),
            size: extent,
            mip_level_count: extent.max_mips(wgpu::TextureDimension::D2),
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::TEXTURE_BINDING
                | wgpu::TextureUsages::COPY_SRC,
            view_formats: has_views.then_some(format.add_srgb_suffix()).as_slice(),
        });
        let view_of = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        Self {
            bind_group: pipelines.bind_group(&texture.create_view(&Default::default())),
            levels: (0..texture.mip_level_count()).map(view_of).collect(),
            texture,
            size,
            target: None,
            layers: SmallVec::new(),
        }
    }

    fn draw(&mut self, layers: &[RootId], batches: &mut SecondaryMap<RootId, Batch>, painter: &mut Painter) {
        let target = self.target.get_or_insert_with(|| {
            let (uploader, resources) = (&mut painter.recording.uploader, painter.resources);
            let texture =
                LayerTexture::of_view(uploader.device, resources.bind_groups, self.levels[0].clone());
            QuadTarget::new(
                texture,
                self.size,
                uploader,
                resources.bind_groups,
                resources.residency.mask_texture(),
            )
        });
        begin_pass(
            painter.recording.encoder,
            &target.texture.view,
            wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
        );
        painter.recording.uploader.stats.passes += 1;
        for &layer in layers {
            // A backdrop filter reads what has been drawn on the surface so far.
            let batch = &mut batches[layer];
            batch.find_backdrops(true);
            batch.draw_groups(painter);
            batch.draw_backdrops(target, true, painter);
        }
        self.layers = layers.into();
    }
}
