//! What the game says about its world, and where that lies on screen.

mod camera;
mod quad;
mod source;
mod view;

pub use camera::Camera;
pub(crate) use camera::Lens;
pub(crate) use quad::{ClipQuad, WorldQuad};
pub use source::{Ray, Sight, SurfaceId, WorldAnchor, WorldId, WorldSource};
pub(crate) use view::{NearSurface, Projected};
pub use view::{WorldFrame, WorldView};
