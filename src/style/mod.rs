//! Typed properties, states and the theme.

mod check;
mod computed;
mod condition;
mod cursor;
mod ease;
mod layout;
mod list;
mod navigation;
mod rules;
mod template;
mod theme;
mod tracks;
mod value;

pub use check::Check;
pub use computed::Computed;
pub(crate) use computed::{Changes, Declaration, Key, Keys, STYLE_PROPERTIES};
pub use condition::State;
pub(crate) use condition::{AncestorState, Condition, Situation};
pub use cursor::CursorShape;
pub use ease::Ease;
pub use layout::{
    Align, AlignContent, Anchor, AutoMargin, Flow, GridSpan, HitTest, Justify, Length, Scale, Scroll, Skew,
    Visibility, percent,
};
pub(crate) use list::style_properties;
pub use navigation::{FocusEdge, FocusGroup, Neighbor};
pub(crate) use rules::Subject;
pub use rules::{OwnProperty, Style, StyleProperty};
pub use template::Template;
pub(crate) use template::TemplateTree;
pub use theme::{Look, Metrics, Palette, Theme};
pub use tracks::{Track, TrackLimit, Tracks};
pub use value::{Level, PropertyInfo, PropertyValue, Value, ValueKind};
