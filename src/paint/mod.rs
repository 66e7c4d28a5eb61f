//! What gets drawn, as plain data with no GPU in it.

mod brush;
#[cfg(feature = "render")]
pub(crate) mod coverage;
mod image_brush;
mod material;
#[cfg(feature = "render")]
pub(crate) mod overlap;
mod path;
mod shape;

pub use brush::{Brush, Shadow};
#[cfg(feature = "render")]
pub(crate) use image_brush::{GameTexture, ImageSource};
pub use image_brush::{ImageBrush, SpriteSheet};
pub use material::Material;
pub(crate) use path::Mesh;
pub use path::{FillRule, LineCap, LineJoin, Path, PathBuilder, Stroke};
pub(crate) use shape::{Drawing, Lettering, Shape, TextEffects, Wedge};
