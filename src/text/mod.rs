//! Fonts, shaping and line breaking.
//!
//! A text is shaped once, into paragraphs of glyphs in reading order. Fitting it to a box only breaks, cuts and scales
//! those.

mod block;
mod breaks;
mod face;
mod fallback;
mod fit;
mod font_file;
mod fonts;
mod itemize;
mod label_cache;
mod layout;
mod shaped;
mod shaper;
mod span;
mod style;
mod typesetter;

pub use block::TextBlock;
#[cfg(feature = "render")]
pub(crate) use face::{Face, FaceId, Faces};
pub(crate) use font_file::FontFile;
use fonts::Fonts;
pub use layout::TextLayout;
pub(crate) use shaped::Shaped;
#[cfg(feature = "render")]
pub(crate) use shaped::{Glyph, Line, Run};
pub use span::{Baseline, LetterMotion, SpanSize, SpanStyle};
pub use style::{Font, FontWeight, TextAlign, TextOverflow, TextStyle};
pub use typesetter::Missing;
pub(crate) use typesetter::Typesetter;
