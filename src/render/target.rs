//! The kinds of pass that the UI is drawn in.

use crate::paint::is_linear;
/// The host's render pass, as far as a pipeline must know it. A format alone converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// The format of its depth attachment, if it has one. Only [surfaces](super::PreparedSurfaces::draw) test depth, and nothing writes it.
    pub depth: Option<wgpu::TextureFormat>,
    /// What its values mean, if it goes to an HDR display.
    pub hdr: Option<Hdr>,
}

/// How an HDR target encodes light. The UI's white then has the brightness of
/// [`Renderer::set_white_level`](super::Renderer::set_white_level).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hdr {
    /// Linear light with sRGB's primaries, in which 1 is 80 nits. It takes a float format.
    ScRgb = 1,
    /// HDR10: the perceptual quantizer with BT.2020's primaries, in which 1 is 10,000 nits.
    Pq = 2,
}

impl RenderTarget {
    /// A pass with one sample and no depth.
    pub const fn new(format: wgpu::TextureFormat) -> Self {
        Self { format, samples: 1, depth: None, hdr: None }
    }

    /// Says that it goes to an HDR display.
    pub const fn hdr(self, encoding: Hdr) -> Self {
        Self { hdr: Some(encoding), ..self }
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
        is_linear(self.format)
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

/// The pass that groups are drawn in, for a host's pass. Blending in it is linear if the host's is.
pub(super) fn target_for(host: RenderTarget) -> RenderTarget {
    RenderTarget::new(if host.is_linear() {
        wgpu::TextureFormat::Rgba16Float
    } else {
        wgpu::TextureFormat::Rgba8Unorm
    })
}
