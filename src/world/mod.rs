//! UI that follows the game's world: selection, popups and markers.

mod candidates;
mod edge;
mod marker;
mod markers;
mod popup;
mod popups;
mod selection;
mod sight;

pub use candidates::Candidates;
pub use marker::{Marker, MarkerId};
pub(crate) use markers::Markers;
pub use popup::{Clock, Popup, PopupClass, PopupId, PopupStart};
pub(crate) use popups::Popups;
pub use selection::{WorldEvent, WorldSelection};

/// The z-order that lies under every layer.
const UNDER_ALL: i32 = i32::MIN;
