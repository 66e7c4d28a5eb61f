//! The `.dui` language: classes as text, checked when they are loaded or built in, and reloaded as the game runs.
//!
//! ```
//! use proscenium::{Assets, markup::Library, prelude::*};
//!
//! let pause = r#"
//!     Panel Menu {
//!         Width = 320
//!         Button Resume { Text = "Resume"  OnClick -> Screen.Close }
//!     }"#;
//! let mut library = Library::new(Assets::embedded([("pause.dui", pause)]));
//! Ui::new().player(PlayerId::ONE).open(Layer::MENU, &library.load("pause.dui")?);
//! # Ok::<(), proscenium::Error>(())
//! ```

#[cfg(feature = "lsp")]
pub(crate) mod analysis;
mod build;
mod compile;
mod disk;
mod dream;
mod editor;
mod error_panel;
mod format;
mod ir;
mod library;
mod pipeline;
mod refusal;
mod registry;
mod resolve;
mod strings;
mod syntax;

pub use build::Build;
pub use editor::{
    Detail, EditTarget, Editor, EventDetail, KeyDetail, KeyId, Node, NodeId, NodeRole, NodeType, Place,
    RouteDetail, Source, Suggestion, SuggestionKind, TimelineDetail, TrackDetail,
};
pub(crate) use error_panel::error_panel;
pub use format::format_file;
pub use library::Library;
pub use strings::{FluentRole, FluentUpdate, Strings};
pub use syntax::Document;

pub use crate::{
    class::Origin,
    diagnostic::{Code, Diagnostic, Severity},
};
