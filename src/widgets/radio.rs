//! The radio group.

use super::choice::{Kind, announce, choice, index_of_target, single_out};
use crate::{
    description::{Description, Role},
    style::{Look, State},
    tree::{AnyProperty, Children, Edit, Element, Event, EventCx, Reply, Signal, View, Widget},
};
use crate::{properties, signals};

/// Options that all show, of which one is chosen. Each takes focus, and a click or Confirm chooses it.
#[derive(Debug)]
pub struct RadioGroup {
    selected: Option<usize>,
    on_change: Signal<usize>,
}

/// A column of radio buttons. For a row, add `.flow(Flow::Row).gap(24.0)`.
///
/// ```
/// # use proscenium::prelude::*;
/// struct Difficulty(usize);
///
/// let difficulty = radio_group(["Story", "Normal", "Hard"], 1).on_change(Difficulty);
/// ```
pub fn radio_group(
    options: impl IntoIterator<Item = impl Children>,
    selected: impl Into<Option<usize>>,
) -> Element<RadioGroup> {
    let selected = selected.into();
    let option = |(index, label)| choice(Kind::Radio, State::CHECKED.only_if(selected == Some(index)), label);
    Element::new(RadioGroup { selected, on_change: Signal::default() })
        .extend(options.into_iter().enumerate().map(option))
}

properties!(RadioGroup {
    /// The chosen option, counted from 0. Setting it sends no message.
    SELECTED, selected(impl Into<Option<usize>>), set_selected: Option<usize> = selected, Paint;
});

signals!(RadioGroup {
    /// Sends what `make` returns each time that a player chooses another option.
    on_change(usize);
});

impl RadioGroup {
    /// The chosen option.
    pub fn selected(&self) -> Option<usize> {
        self.selected
    }
}

impl Widget for RadioGroup {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::RADIO_GROUP)
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(Role::RadioGroup);
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        single_out(this, &this.children(), self.selected, State::CHECKED);
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let Some(index) = (*event == Event::ChildClicked).then(|| index_of_target(cx, cx.id(), 1)).flatten()
        else {
            return Reply::Pass;
        };
        if self.selected.replace(index) != Some(index) {
            announce(cx, &self.on_change, index);
        }
        Reply::Take
    }
}

pub(crate) fn radio_button() -> Element {
    choice(Kind::Radio, State::empty(), None::<Element>).erase()
}
