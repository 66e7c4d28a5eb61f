//! What gets drawn, as plain data. Only a game's own textures and shaders, under the feature `render`, touch wgpu.

#[cfg(feature = "render")]
mod area;
mod brush;
#[cfg(feature = "render")]
pub(crate) mod coverage;
mod effects;
mod filter;
#[cfg(feature = "render")]
mod game_texture;
mod hit;
mod image_brush;
mod material;
#[cfg(feature = "render")]
mod material_check;
mod path;
#[cfg(feature = "render")]
pub(crate) mod shader;
mod shape;
mod sheet;
mod sheet_json;

pub use brush::{Brush, Shadow};
pub(crate) use effects::PaintedEffects;
pub use effects::{BlendMode, Mask};
pub use filter::Filter;
pub(crate) use filter::FilterFunction;
#[cfg(feature = "render")]
pub(crate) use filter::Recoloring;
#[cfg(feature = "render")]
pub(crate) use game_texture::{GameTexture, is_linear};
pub use image_brush::ImageBrush;
#[cfg(feature = "render")]
pub(crate) use image_brush::ImageSource;
pub use material::Material;
pub(crate) use path::Mesh;
pub use path::{FillRule, LineCap, LineJoin, Path, PathBuilder, Stroke};
pub(crate) use shape::{Drawing, Lettering, Shape, TextEffects, Wedge};
pub use sheet::SpriteSheet;
pub(crate) use sheet_json::SheetFile;
