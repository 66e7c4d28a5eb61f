//! The compile pass: checks each lowered node against its type, and makes the plan of its class.
//!
//! It knows only our own names. It reads no file, and looks up no style, resource or import.

mod assign;
mod children;
mod class;
mod compiler;
mod loops;
mod names;
mod nodes;
mod routes;
mod theme;
mod timelines;

pub use assign::WEIGHTS;
pub use class::compile;
pub use names::style_property;
pub use theme::compile_theme;
