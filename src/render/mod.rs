//! Draws render frames with wgpu and glyphon.

mod allowance;
mod atlas;
mod backdrops;
mod bake;
mod batch;
mod buffer;
mod draws;
mod filter_passes;
mod filter_plan;
mod gpu;
mod groups;
mod labels;
mod layer_texture;
mod lettering;
mod offscreen;
mod overlap;
mod paths;
mod pictures;
mod pipeline;
mod quad;
mod quad_buffer;
mod raster;
mod recolor;
mod reduce;
mod renderer;
mod residency;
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
