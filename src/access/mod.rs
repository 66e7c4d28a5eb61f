//! The UI for those who cannot see it: a tree for screen readers, and narration for a game's own speech.

mod narration;
mod outline;
mod reader;

pub(crate) use narration::Narrator;
pub use narration::{Narration, Occasion};
pub(crate) use outline::Outline;
pub(crate) use reader::ReaderTree;
