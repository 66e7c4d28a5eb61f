//! The resolve pass: finds what each name in a file stands for, and makes the intermediate form of its class.

mod class;
mod declarations;
mod files;
mod imports;
mod loader;
mod media;
mod nodes;
mod resolver;
mod scope;
mod store;
mod styles;
mod theme;
mod types;
mod values;

pub use class::{check_library, resolve_class};
pub use files::{Draft, Files};
pub use loader::{Loader, Sought, candidates};
#[cfg(feature = "lsp")]
pub use media::EXTENSIONS;
pub use resolver::{TypeName, Types};
pub use scope::{Alias, Scope};
pub use store::{Forgotten, Store};
pub use theme::{resolve_template, resolve_theme};
pub use types::FoundType;
