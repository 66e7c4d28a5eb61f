//! The intermediate form of a class: what the passes hand to each other.
//!
//! Styles, resources and imports are written out in it, and each value is an expression. Nothing in it has been checked
//! against the type of its node yet.

mod data_scope;
mod index;
mod messages;
mod report;
mod setting;
mod theme;
mod tree;

pub use data_scope::{DataScope, LoopItem, SAMPLE_THEME};
pub use index::{FoundWidget, NodeFacts, Reference, SourceIndex, find_named};
pub use messages::{Localiser, Translatable};
pub use report::{Report, Site, SourceFile};
pub use setting::{Attached, Link, Place, Setting, is_route};
pub use theme::{CompiledTheme, LookLine, LookRecipe, LookTree, ThemeRecipe, ThemeTree, Token};
pub use tree::{
    Addition, Child, ClassTree, Fill, Key, Leniency, Loop, Node, NodeKind, OtherNames, Timeline, Track,
    Wrapper,
};
