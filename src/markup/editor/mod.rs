//! Changing a `.dui` file through its syntax tree.

mod details;
mod disk;
mod history;
mod literal;
mod open_file;
mod outline;
mod palette;
mod properties;
mod refusal;
mod rename;
mod sections;
mod structure;

pub use details::{Detail, EventDetail, RouteDetail, Source};
pub use open_file::Editor;
pub use outline::{Node, NodeId, NodeRole};
pub use palette::NodeType;
pub use structure::Place;
