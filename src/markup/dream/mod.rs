//! DreamGUI's dialect. The lowering puts a class in our own terms before the compiler sees it.
//!
//! The resolve pass and the editor ask here how the dialect spells its types and paths. Nothing else knows its names.

mod algebra;
mod behaviour;
mod containers;
mod effects;
mod known;
mod lower;
mod names;
mod parts;
mod placement;
mod shapes;
mod types;
mod unhonoured;
mod visuals;

pub use lower::lower;
pub use names::is_property;
pub use types::{
    asset_paths, attachment_names, control, is_default_asset, is_default_bold_font, is_kindred_type, is_type,
    plugin_paths, takes_asset, type_names, without_prefix,
};
