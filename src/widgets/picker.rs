//! The left and right picker.

use glam::Vec2;

use super::action_words::Word;
use super::{
    choice::announce,
    marks::{Mark, around, ends_and_middle},
    properties::{documented, phrases},
};
use crate::{
    description::{Assist, Description, Role},
    geometry::Rect,
    input::ActionUse,
    input::{Action, CueKind},
    locale::Phrase,
    style::{Level, Look, State},
    text::TextBlock,
    tree::{
        AnyProperty, Edit, Element, Event, EventCx, Interaction, PaintCx, Property, Reply, Signal, View,
        Widget,
    },
};
use crate::{properties, signals};

const PIP_GAP: f32 = 3.0;

/// Shows one of its options between two arrows. Left and Right step it, as a click on either half does, and Confirm
/// goes on to the next.
#[derive(Debug)]
pub struct Picker {
    options: Vec<Phrase>,
    selected: usize,
    loops: bool,
    on_change: Signal<usize>,
    shown: TextBlock,
    /// The way that the pointer's click, if one is coming, will step it.
    clicked_side: Option<isize>,
}

/// A picker. With no options it is empty, and does nothing.
///
/// ```
/// # use proscenium::prelude::*;
/// enum Video { Shadows(usize) }
///
/// let shadows = labelled("Shadows", picker(["Off", "Low", "High"], 2).on_change(Video::Shadows));
/// ```
pub fn picker(options: impl IntoIterator<Item = impl Into<Phrase>>, selected: usize) -> Element<Picker> {
    let (on_change, shown) = Default::default();
    Element::new(Picker {
        options: phrases(options),
        selected,
        loops: false,
        on_change,
        shown,
        clicked_side: None,
    })
}

properties!(Picker, also OPTIONS {
    /// The option that shows, counted from 0, or its last if there are not that many. Setting it sends no message.
    SELECTED, selected(usize), set_selected: usize = selected, Paint;
    /// Whether a step past either end comes in at the other. A held direction stops there all the same.
    LOOPS, loops(bool), set_loops: bool = loops, Paint;
});

signals!(Picker {
    /// Sends what `make` returns each time that a player picks another option.
    on_change(usize);
});

impl Edit<'_, Picker> {
    /// Replaces its options.
    pub fn set_options(&mut self, options: impl IntoIterator<Item = impl Into<Phrase>>) -> &mut Self {
        self.set(Picker::OPTIONS, phrases(options))
    }
}

impl Picker {
    documented! {
        /// The options to step through.
        pub const OPTIONS: Property<Self, Vec<Phrase>> =
            Property::new("options", Level::Paint, |it| &it.options, |it| &mut it.options);
    }

    /// The option that shows, if it has any.
    pub fn selected(&self) -> Option<usize> {
        self.options.len().checked_sub(1).map(|last| self.selected.min(last))
    }

    fn after(&self, steps: isize, loops: bool) -> Option<usize> {
        let (from, count) = (self.selected()?, self.options.len() as isize);
        let to = from as isize + steps;
        Some(to.rem_euclid(count) as usize)
            .filter(|&next| next != from && (loops || (0..count).contains(&to)))
    }

    fn step(&mut self, cx: &mut EventCx, steps: isize, loops: bool) -> Reply {
        match self.after(steps, loops) {
            Some(next) => {
                self.selected = next;
                announce(cx, &self.on_change, next);
            }
            None => cx.cue(CueKind::Blocked),
        }
        Reply::Take
    }

    /// One under the text for each option, if they fit.
    fn paint_pips(&self, cx: &mut PaintCx, within: Rect) {
        let pips =
            [false, true].map(|on| cx.part_in(Look::PICKER_PIP, cx.state() | State::CHECKED.only_if(on)));
        let (size, count) = (pips[0].fixed_size(), self.options.len());
        let pitch = size.x + PIP_GAP;
        for index in (0..count).take_while(|_| count > 1 && pitch * count as f32 <= within.width()) {
            let center = Vec2::new(
                within.center().x + pitch * (index as f32 - (count - 1) as f32 * 0.5),
                within.max.y - 6.0,
            );
            cx.draw_box(&pips[usize::from(Some(index) == self.selected())], around(center, size));
        }
    }
}

impl Widget for Picker {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::PICKER)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn label(&self) -> Option<&str> {
        self.selected().map(|_| self.shown.as_str())
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(Role::Picker);
        description.value = self.shown.as_str().to_owned();
        description.position = self.selected().map(|index| (index, self.options.len()));
    }

    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        let same = old.downcast_mut::<Self>().filter(|old| {
            (&old.options, old.selected, old.loops) == (&self.options, self.selected, self.loops)
        });
        same.map(|old| std::mem::swap(&mut self.shown, &mut old.shown)).is_some()
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let [left, right, middle] = ends_and_middle(cx.size(), cx.part(Look::STEPPER).fixed_size().x);
        for (mark, rect, steps) in [(Mark::Left, left, -1), (Mark::Right, right, 1)] {
            let state = cx.state() | State::DISABLED.only_if(self.after(steps, self.loops).is_none());
            mark.paint(cx, rect.center(), 24.0, cx.part_in(Look::STEPPER, state).color);
        }
        self.paint_pips(cx, middle);
        self.shown.set(self.selected().map_or(&Phrase::default(), |index| &self.options[index]));
        cx.text(&mut self.shown, middle.translate(Vec2::NEG_Y * 2.0), cx.style().color);
    }

    fn action_use(&self, action: Action) -> ActionUse {
        Word::Change.on_confirm(action)
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let loops = self.loops && !cx.is_repeat();
        match *event {
            Event::Assist(Assist::Step(steps)) => self.step(cx, steps.into(), loops),
            Event::Action(Action::LEFT) => self.step(cx, -1, loops),
            Event::Action(Action::RIGHT) => self.step(cx, 1, loops),
            Event::PointerUp(it) => {
                let side = if it.position.x < cx.size().x * 0.5 { -1 } else { 1 };
                self.clicked_side = Rect::from_size(cx.size()).contains(it.position).then_some(side);
                Reply::Take
            }
            Event::Click => match self.clicked_side.take().filter(|_| cx.action().is_none()) {
                Some(side) => self.step(cx, side, loops),
                None => self.step(cx, 1, true),
            },
            _ => Reply::Pass,
        }
    }
}
