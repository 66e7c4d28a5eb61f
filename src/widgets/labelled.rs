//! The row of a settings page.

use crate::{
    style::Look,
    tree::{Children, Element, Interaction, IntoElement, Widget},
};

/// A label with a control at its far end. It lights up while that has focus, and for the pointer it is a part of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Labelled;

/// A row with a label and a control.
///
/// ```
/// # use proscenium::prelude::*;
/// struct Subtitles(bool);
///
/// let row = labelled("Subtitles", toggle(true).on_change(Subtitles));
/// ```
pub fn labelled(label: impl IntoElement, control: impl Children) -> Element<Labelled> {
    Element::new(Labelled).child(label.into_element().grow(1.0)).children(control)
}

/// Its first child must be a label.
pub(crate) fn unlabelled_row() -> Element<Labelled> {
    Element::new(Labelled)
}

impl Widget for Labelled {
    fn look(&self) -> Option<Look> {
        Some(Look::LABELLED)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Label
    }

    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        old.downcast_mut::<Self>().is_some()
    }
}
