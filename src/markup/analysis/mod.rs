//! What a text editor asks about a file: completions, what a name means, and where else it is used.
//!
//! Places are bytes of a file's text. The language server turns them into lines and columns.

mod checked;
mod completion;
mod cursor;
mod fixes;
mod hover;
mod mentions;
mod outline;
mod rename;
mod symbols;
mod translations;

pub use checked::{Checked, Workspace};
pub use completion::{Completion, CompletionKind, complete};
pub use fixes::{colors, quick_fix};
pub use hover::{Destination, definition, hover};
pub use outline::{Heading, HeadingKind, outline};
pub use rename::{references, renamable, rename};

pub use super::{editor::literal::color as color_source, ir::Site, resolve::Draft, syntax::ast::Span};
