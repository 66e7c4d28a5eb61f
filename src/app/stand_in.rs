//! A texture that is drawn on in place of the window's, since a backdrop filter must read it.

/// It is only there while a UI has such a filter, as copying it to the window takes a pass.
pub(super) struct StandIn {
    pub texture: wgpu::Texture,
    blitter: wgpu::util::TextureBlitter,
}

impl StandIn {
    /// One that is like the window's texture, which is the old one if that is.
    pub fn like(window: &wgpu::Texture, old: Option<Self>, device: &wgpu::Device) -> Self {
        let create = || {
            device.create_texture(&wgpu::TextureDescriptor {
                label: Some("proscenium window"),
                size: window.size(),
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: window.format(),
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            })
        };
        match old {
            Some(old) if old.texture.size() == window.size() => old,
            Some(old) => Self { texture: create(), ..old },
            None => {
                Self { texture: create(), blitter: wgpu::util::TextureBlitter::new(device, window.format()) }
            }
        }
    }

    pub fn copy_to(&self, window: &wgpu::Texture, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) {
        let [from, to] = [&self.texture, window].map(|texture| texture.create_view(&Default::default()));
        self.blitter.copy(device, encoder, &from, &to);
    }
}
