//! The strings of a project's `.dui` files, and keeping Fluent files in step with them.

mod fluent_file;
mod gather;
mod update;

#[cfg(feature = "lsp")]
pub use fluent_file::{FluentFile, MessageKey};
pub use gather::Strings;
pub use update::{FluentRole, FluentUpdate};
