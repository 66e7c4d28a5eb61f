//! Languages, and the words that follow them.

mod bundle;
mod catalog;
mod finish;
mod function;
mod language;
mod number;
mod phrase;
mod resolver;

pub use catalog::Translation;
pub(crate) use catalog::{Catalog, Lack, check_fluent};
pub(crate) use finish::{Syntax, has_right_to_left, is_isolate};
pub use function::FunctionCall;
pub use language::{Language, ReadingDirection};
pub use phrase::{Argument, Phrase, Words, tr};
