//! DreamGUI's dialect. The lowering puts a class in our own terms before the compiler sees it.
//!
//! The resolve pass and the editor ask here how the dialect spells its types and paths. Nothing else knows its names.

mod algebra;
mod containers;
mod known;
mod lower;
mod names;
mod placement;
mod types;
mod visuals;

pub use lower::lower;
pub use names::is_property;
pub use types::{
    asset_paths, attachment_names, control, is_default_asset, is_type, type_names, without_prefix,
};
