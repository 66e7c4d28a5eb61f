//! One of the options of a radio group, a row of tabs, a dropdown or a radial menu.

use glam::Vec2;

use super::{
    marks::{Mark, around},
    toggle::{between, draw_before_label},
};
use crate::{
    description::{Description, Role},
    geometry::{Corners, Rect},
    input::CueKind,
    style::{Level, Look, State},
    tree::{Children, Eased, Edit, Element, EventCx, Interaction, PaintCx, Signal, View, Widget, WidgetId},
};

const MOST_COUNTED: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Radio,
    Tab,
    Option,
    Sector,
}

/// It passes its clicks, which the control around it then hears.
#[derive(Debug)]
pub(super) struct Choice {
    kind: Kind,
    state: State,
    shown: Eased,
    /// The index of the option that it shows, if it is a row of a virtual list.
    row: Option<usize>,
}

pub(super) fn choice(kind: Kind, state: State, content: impl Children) -> Element<Choice> {
    Element::new(Choice { kind, state, shown: Eased::default(), row: None }).children(content)
}

impl Choice {
    pub fn row(&self) -> Option<usize> {
        self.row
    }

    /// Makes a row of a virtual list stand for an option.
    pub fn show_row(this: &mut Edit<Self>, row: usize, state: State) {
        this.update(Level::Paint, |choice| {
            choice.row = Some(row);
            choice.state = state;
        });
    }
}

/// Puts one of some choices in a state, and takes the others out of it.
pub(super) fn single_out(this: &mut Edit, choices: &[WidgetId], chosen: Option<usize>, state: State) {
    let handles =
        choices.iter().filter_map(|&id| Some(this.other(id).ok()?.view().downcast::<Choice>()?.handle()));
    for (index, handle) in handles.collect::<Vec<_>>().into_iter().enumerate() {
        let is_due = Some(index) == chosen;
        if let Some(mut choice) =
            this.other(handle).ok().filter(|it| it.view().state.contains(state) != is_due)
        {
            choice.update(Level::Paint, |it| it.state.set(state, is_due));
        }
    }
}

/// Which of its siblings the event's target is, if it is a choice that lies this many levels below `owner`.
pub(super) fn index_of_target(cx: &EventCx, owner: WidgetId, levels: usize) -> Option<usize> {
    let target = cx.tree().get(cx.target())?.downcast::<Choice>()?;
    target.ancestors().nth(levels - 1).filter(|it| it.id() == owner)?;
    target
        .parent()?
        .children()
        .filter(|it| it.downcast::<Choice>().is_some())
        .position(|it| it.id() == target.id())
}

/// Tells of a player's new choice.
pub(super) fn announce(cx: &mut EventCx, signal: &Signal<usize>, index: usize) {
    cx.invalidate(Level::Paint);
    cx.cue(CueKind::ValueChanged);
    cx.emit(signal, index);
}

impl Widget for Choice {
    fn look(&self) -> Option<Look> {
        Some(match self.kind {
            Kind::Radio => Look::RADIO,
            Kind::Tab => Look::TAB,
            Kind::Option => Look::DROPDOWN_OPTION,
            Kind::Sector => Look::RADIAL_ITEM,
        })
    }

    fn interaction(&self) -> Interaction {
        if self.kind == Kind::Sector { Interaction::None } else { Interaction::Control }
    }

    fn state(&self) -> State {
        self.state
    }

    fn describe(&self, this: View, description: &mut Description) {
        let is_checked = self.state.contains(State::CHECKED);
        match self.kind {
            Kind::Radio => {
                (description.role, description.checked) = (Some(Role::RadioButton), Some(is_checked.into()))
            }
            Kind::Tab => (description.role, description.is_selected) = (Some(Role::Tab), Some(is_checked)),
            Kind::Option => {
                (description.role, description.is_selected) = (Some(Role::Option), Some(is_checked))
            }
            Kind::Sector => return,
        }
        let all = || {
            this.parent()
                .into_iter()
                .flat_map(|it| it.children())
                .filter(|it| it.downcast::<Self>().is_some())
        };
        // Counting for each of thousands would take too long.
        if all().nth(MOST_COUNTED).is_none() {
            description.position =
                all().position(|it| it.id() == this.id()).map(|index| (index, all().count()));
        }
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        if cx.has_template() {
            return;
        }
        let amount =
            self.shown.toward(cx, self.state.contains(State::CHECKED).into(), 1.5 * cx.metrics().transition);
        match self.kind {
            Kind::Radio => {
                let part = between(cx, Look::RADIO_MARK, amount);
                let center = draw_before_label(cx, &part);
                cx.fill(
                    around(center, part.fixed_size() * (10.0 / 24.0) * amount),
                    Corners::ROUND,
                    part.color,
                );
            }
            Kind::Tab => {
                let (part, size) = (between(cx, Look::TAB_MARK, amount), cx.size());
                let line =
                    Rect { min: Vec2::Y * (size.y - part.fixed_size().y), max: size }.inset(part.margin);
                cx.draw_box(&part, around(line.center(), line.size() * Vec2::new(0.5 + 0.5 * amount, 1.0)));
            }
            Kind::Option if amount > 0.0 => {
                let center = Vec2::new(cx.size().x - 18.0, cx.size().y * 0.5);
                Mark::Tick.paint(cx, center, 20.0, cx.style().color);
            }
            Kind::Option | Kind::Sector => {}
        }
    }
}
