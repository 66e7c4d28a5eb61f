//! The project file, by which the tools show and check `.dui` files as the game does.

mod file;
mod settings;

pub use settings::{Project, ProjectFile};
#[cfg(feature = "lsp")]
pub(crate) use settings::{path_under, whole_path};
