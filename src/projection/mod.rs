//! What the game says about its world, and where that lies on screen.

mod camera;
mod source;
mod view;

pub use camera::Camera;
pub use source::{Sight, WorldAnchor, WorldId, WorldSource};
pub(crate) use view::Projected;
pub use view::{WorldFrame, WorldView};
