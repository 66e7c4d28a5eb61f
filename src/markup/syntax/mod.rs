//! From bytes to a syntax tree, with no byte lost.

pub(super) mod ast;
mod declarations;
mod document;
pub(super) mod lexer;
mod members;
mod parser;
mod patch;
mod printer;
mod values;

pub use document::Document;
pub(super) use document::MOST_MEBIBYTES;
pub(super) use parser::is_name;
pub(super) use patch::{Patch, Snippet};
