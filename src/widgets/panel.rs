//! Boxes that arrange other widgets.

use crate::{
    style::{Flow, Look, Tracks},
    tree::{Element, ExtensionPoint, Widget},
};

/// A box with nothing of its own: its style says how it looks and how it arranges its children.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Panel;

impl Widget for Panel {
    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        old.downcast_mut::<Self>().is_some()
    }
}

/// Children from top to bottom.
pub fn column() -> Element<Panel> {
    Element::new(Panel)
}

/// Children from left to right.
pub fn row() -> Element<Panel> {
    column().flow(Flow::Row)
}

/// Children in cells, row by row: `grid(4)` for equal columns, or `grid([Track::Auto, Track::Share(1.0)])`.
///
/// ```
/// # use proscenium::{Track, prelude::*};
/// let keypad = grid(3).gap(8.0).extend((1..=9).map(|digit| button(digit.to_string())));
/// let sheet = grid([Track::Auto, Track::Share(1.0)]).children(("Strength", progress_bar(0.7)));
/// ```
pub fn grid(columns: impl Into<Tracks>) -> Element<Panel> {
    column().flow(Flow::Grid).columns(columns)
}

/// Children on top of each other. As the root of a screen it fills the viewport, which suits a HUD of anchored parts.
pub fn stack() -> Element<Panel> {
    column().flow(Flow::Stack)
}

/// A column on the theme's card, for a menu or a dialog.
///
/// ```
/// # use proscenium::prelude::*;
/// let card = panel().width(360.0).children((text("Paused").look(Look::TITLE), button("Resume")));
/// ```
pub fn panel() -> Element<Panel> {
    column().look(Look::PANEL)
}

/// Takes up the spare room in a row or column.
pub fn spacer() -> Element<Panel> {
    column().grow(1.0)
}

/// A column that holds a widget for each [`Extension`](crate::Extension) that the point takes.
pub fn extension_point(point: impl Into<ExtensionPoint>) -> Element<Panel> {
    column().extended_by(point)
}
