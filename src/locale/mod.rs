//! Languages, and the words that follow them.

mod catalog;
mod finish;
mod language;
mod phrase;

pub use catalog::Translation;
pub(crate) use catalog::{Catalog, Lack};
pub(crate) use finish::{Syntax, has_right_to_left, is_isolate};
pub use language::{Language, ReadingDirection};
pub use phrase::{Argument, Phrase, Words, tr};
