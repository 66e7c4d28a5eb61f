//! Draws render frames with wgpu and glyphon.

mod atlas;
mod bake;
mod batch;
mod buffer;
mod draws;
mod gpu;
mod groups;
mod lettering;
mod offscreen;
mod pictures;
mod pipeline;
mod quad;
mod raster;
mod renderer;
mod shading;
mod slot;
mod still_text;
mod target;
mod uploader;

pub use gpu::{Canvas, Gpu};
pub use offscreen::Offscreen;
pub use renderer::Renderer;
pub use target::{Hdr, RenderTarget};
pub use uploader::RenderStats;
