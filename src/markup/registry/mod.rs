//! Everything that a file can name beside what files declare.

mod attachments;
mod extras;
mod interface;
mod kind;
mod names;
mod reference;
mod schema;
mod screen;
mod widgets;

pub use attachments::{AttachmentType, event_of_copy};
pub use extras::{Extra, timeline_name};
pub use interface::{Interface, Named, Prop, ResolvedType, SlotInfo};
pub use kind::{Label, OwnProperty, WidgetKind};
pub use names::{Registry, built_in, pascal_case, state_names};
pub use screen::{SCREEN_FIELDS, apply_screen_fields};
pub use widgets::{fill_list, operation};
