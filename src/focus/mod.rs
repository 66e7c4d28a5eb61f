//! Where focus goes: pure geometry, and the walks over the tree that feed it.

mod candidates;
mod navigate;
mod reading;
mod reveal;
mod search;

pub(crate) use candidates::{can_focus, controls, first_control_in, nearest_control};
pub(crate) use navigate::{History, in_direction, in_tab_order};
pub(crate) use reading::{has_more_to_read, is_scrolled_away, read_elsewhere, read_on, text_panes};
pub(crate) use reveal::{ScrolledPlace, reveal};
pub use search::best_in_direction;
