//! What gets drawn, as plain data with no GPU in it.

mod brush;
#[cfg(feature = "render")]
pub(crate) mod coverage;
mod display;
#[cfg(feature = "render")]
pub(crate) mod overlap;
mod path;
mod shape;

pub use brush::{Brush, Gradient, ImageBrush, Shadow};
pub(crate) use display::{DisplayList, GroupSpan, Item, Placement, RoundedClip, Sheet, SheetId};
pub(crate) use path::Mesh;
pub use path::{FillRule, LineCap, LineJoin, Path, PathBuilder, Stroke};
pub(crate) use shape::{Drawing, Shape};
