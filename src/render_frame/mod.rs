//! The seam between a `Ui` and a renderer. No GPU is involved on either side of it.
//!
//! A [`RenderFeed`] makes each [`RenderFrame`] from the display list, and a [`Scene`] adds the frames up again.

mod feed;
mod frame;
mod outputs;
mod scene;
mod scene_layer;

pub(crate) use feed::FrameSource;
pub use feed::RenderFeed;
pub(crate) use frame::Feedback;
pub use frame::RenderFrame;
pub(crate) use outputs::{CameraOutput, Outputs, SurfaceOutput, WindowOutput};
pub(crate) use scene::Scene;
pub(crate) use scene_layer::{Edited, SceneLayer};
