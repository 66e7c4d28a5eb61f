//! Changing a `.dui` file through its syntax tree.

pub(super) mod assets;
mod clipboard;
mod details;
mod history;
mod lines;
pub(super) mod literal;
mod open_file;
mod outline;
mod palette;
mod properties;
pub(super) mod property_table;
mod rename;
mod sections;
mod structure;
mod styles;
pub(super) mod suggestions;
mod target;
mod timelines;
mod tracks;
mod version;

pub use details::{EventDetail, RouteDetail};
pub use open_file::Editor;
pub use outline::{Node, NodeId, NodeRole};
pub use palette::NodeType;
pub use property_table::{Detail, Source};
pub use structure::Place;
pub use suggestions::{Suggestion, SuggestionKind};
pub use target::EditTarget;
pub use timelines::{KeyDetail, KeyId, TimelineDetail, TrackDetail};
#[cfg(feature = "lsp")]
pub(super) use version::Check;
pub(super) use version::Version;

use super::{disk, refusal};
