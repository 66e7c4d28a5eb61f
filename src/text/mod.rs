//! Fonts, shaping and measuring.

mod block;
mod fonts;
mod layout;
mod shaped;
mod style;
mod words;

pub use block::TextBlock;
pub(crate) use fonts::Fonts;
pub use layout::TextLayout;
pub(crate) use shaped::Shaped;
pub use style::{Font, FontWeight, TextAlign, TextOverflow, TextStyle};
