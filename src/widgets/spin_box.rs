//! The spin box.

use std::{ops::RangeInclusive, time::Duration};

use glam::Vec2;

use super::action_words::Word;
use super::{
    field::{Outcome, Rules, TextEntry},
    marks::{Mark, ends_and_middle},
    range::{Format, Ranged},
};
use crate::{
    description::{Description, Role},
    geometry::Rect,
    input::ActionUse,
    input::{Action, ButtonState, Input, Key, KeyRepeat, MouseButton, TextKind},
    style::{Computed, Look, State},
    tree::{AnyProperty, Edit, Element, Event, EventCx, Interaction, PaintCx, Reply, Signal, View, Widget},
};
use crate::{properties, signals};

/// A number between a minus and a plus. Left and Right step it, as a press on either end does, again and again while
/// it is held.
///
/// Confirm or a click in the middle edits it as text, and Up and Down then step it too. What is typed is brought within
/// its range, and what is no number changes nothing.
#[derive(Debug)]
pub struct SpinBox {
    range: Ranged,
    format: Option<Format>,
    on_change: Signal<f32>,
    entry: TextEntry,
    /// The value that the entry was last filled from. If the game sets another during an edit, that replaces what is typed.
    entered: f32,
    /// While a pointer holds an end: the way that it steps, and when it next does.
    held: Option<(f32, Duration)>,
    /// Whether the click that may be coming was on an end.
    has_stepped: bool,
    /// Whether a finger holds an end that has not stepped yet.
    is_tap: bool,
}

/// A spin box that steps by 1. A range that is the wrong way round is turned, and NaN counts as 0.
///
/// ```
/// # use proscenium::prelude::*;
/// enum Shop { Amount(f32) }
///
/// let amount = spin_box(1.0..=99.0, 1.0).on_change(Shop::Amount);
/// ```
pub fn spin_box(range: RangeInclusive<f32>, value: f32) -> Element<SpinBox> {
    let entry =
        TextEntry::new(String::new(), Rules { kind: TextKind::Decimal, multiline: false, max_length: 24 });
    let (range, on_change) = (Ranged::new(range, value, 1.0), Signal::default());
    Element::new(SpinBox {
        range,
        format: None,
        on_change,
        entry,
        entered: 0.0,
        held: None,
        has_stepped: false,
        is_tap: false,
    })
}

properties!(SpinBox {
    /// Its value. Setting it sends no message.
    VALUE, value(f32), set_value: f32 = range.value, Paint;
    /// The start of its range.
    MIN, min(f32), set_min: f32 = range.min, Paint;
    /// The end of its range.
    MAX, max(f32), set_max: f32 = range.max, Paint;
    /// What a player's values are multiples of, from the start. At 0 any can be typed, and a press is a twentieth.
    STEP, step(f32), set_step: f32 = range.step, Paint;
});

signals!(SpinBox {
    /// Sends what `make` returns each time that a player steps it, or ends an edit on another value.
    on_change(f32);
});

impl Element<SpinBox> {
    /// Shows its value in these words, except while it is edited.
    pub fn format(self, format: impl Fn(f32) -> String + Send + 'static) -> Self {
        self.with(|spin_box| spin_box.format = Some(Format(Box::new(format))))
    }
}

/// The boxes of the minus, the plus and the number. It mirrors them itself, since its caret must not be mirrored.
fn zones(size: Vec2, stepper: &Computed) -> [Rect; 3] {
    ends_and_middle(size, stepper.fixed_size().x)
        .map(|zone| if stepper.is_mirrored() { zone.mirrored(size.x) } else { zone })
}

impl Edit<'_, SpinBox> {
    /// Changes how its number is written.
    pub fn set_format(&mut self, format: impl Fn(f32) -> String + Send + 'static) -> &mut Self {
        self.update(crate::style::Level::Layout, |it| it.format = Some(Format(Box::new(format))))
    }
}

impl SpinBox {
    /// Its value, within its range.
    pub fn value(&self) -> f32 {
        self.range.value()
    }

    /// Whether a player is editing it.
    pub fn is_editing(&self) -> bool {
        self.entry.is_editing()
    }

    fn follow_value(&mut self) {
        let value = self.value();
        if std::mem::replace(&mut self.entered, value) != value && self.is_editing() {
            self.entry.value = value.to_string();
        }
    }

    fn typed(&self) -> Ranged {
        let value = self.entry.value.parse().map_or(self.value(), |typed| self.range.snapped(typed));
        Ranged { value, ..self.range }
    }

    fn step(&mut self, cx: &mut EventCx, presses: f32) -> Reply {
        if self.is_editing() {
            self.entry.value = self.typed().after(presses).to_string();
            self.entry.sync();
            self.entry.finish(cx, Outcome::Taken);
        } else {
            self.range.press(cx, presses, &self.on_change);
        }
        Reply::Take
    }

    fn hold(&mut self, cx: &mut EventCx, presses: f32, wait: Duration) -> Reply {
        self.held = Some((presses, cx.now() + wait)).filter(|_| self.range.after(presses) != self.value());
        if let Some((_, due)) = self.held {
            cx.request_tick_at(due);
        }
        self.is_tap = false;
        self.step(cx, presses)
    }

    fn edit(&mut self, cx: &mut EventCx, event: &Event, rect: Rect) -> Reply {
        if !self.is_editing() {
            let is_whole =
                [self.range.min, self.range.step].iter().all(|it| it.fract() == 0.0) && self.range.step > 0.0;
            self.entry.rules.kind = if is_whole { TextKind::Integer } else { TextKind::Decimal };
            self.entry.value = self.value().to_string();
        }
        let outcome = self.entry.event(cx, event, rect);
        if matches!(outcome, Outcome::Submitted | Outcome::Left) {
            self.range.change(cx, self.typed().value, &self.on_change);
        }
        if matches!(outcome, Outcome::Passed | Outcome::Left) { Reply::Pass } else { Reply::Take }
    }
}

impl Widget for SpinBox {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::SPIN_BOX)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn state(&self) -> State {
        State::EDITING.only_if(self.is_editing())
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(Role::SpinBox);
        self.range.describe(self.format.as_ref(), description);
        if self.is_editing() {
            description.value.clone_from(&self.entry.value);
        }
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        self.follow_value();
        let [minus, plus, middle] = zones(cx.size(), &cx.part(Look::STEPPER));
        let (min, max) = self.range.limits();
        for (mark, rect, end) in [(Mark::Minus, minus, min), (Mark::Plus, plus, max)] {
            let state = cx.state() | State::DISABLED.only_if(self.value() == end);
            mark.paint(cx, rect.center(), 24.0, cx.part_in(Look::STEPPER, state).color);
        }
        if !self.is_editing() {
            self.entry.value = self
                .format
                .as_ref()
                .map_or_else(|| self.value().to_string(), |format| format.0(self.value()));
        }
        self.entry.paint(cx, middle);
    }

    fn action_use(&self, action: Action) -> ActionUse {
        Word::Edit.to_start(action, self.is_editing())
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        self.follow_value();
        let [minus, plus, middle] = zones(cx.size(), &cx.part(Look::STEPPER));
        let end_at = |point| {
            [(minus, -1.0), (plus, 1.0)].into_iter().find(|(rect, _)| rect.contains(point)).map(|it| it.1)
        };
        let (pace, is_editing) = (KeyRepeat::default(), self.is_editing());
        match *event {
            Event::Assist(assist) if !is_editing => self.range.assist(cx, assist, &self.on_change),
            Event::Action(action @ (Action::LEFT | Action::RIGHT)) if !is_editing => {
                self.step(cx, if (action == Action::LEFT) == cx.style().is_mirrored() { 1.0 } else { -1.0 })
            }
            Event::Action(Action::DOWN) | Event::Input(Input::Key(Key::ArrowDown), ButtonState::Pressed)
                if is_editing =>
            {
                self.step(cx, -1.0)
            }
            Event::Action(Action::UP) | Event::Input(Input::Key(Key::ArrowUp), ButtonState::Pressed)
                if is_editing =>
            {
                self.step(cx, 1.0)
            }
            Event::PointerDown(it) if it.button == Some(MouseButton::Left) => {
                self.has_stepped = end_at(it.position).is_some();
                match end_at(it.position) {
                    // A finger may be about to scroll the page, so it counts when it lifts or has rested.
                    Some(presses) if it.is_touch => {
                        self.held = Some((presses, cx.now() + pace.delay));
                        self.is_tap = true;
                        cx.request_tick_at(cx.now() + pace.delay);
                        Reply::Pass
                    }
                    Some(presses) => self.hold(cx, presses, pace.delay),
                    None => self.edit(cx, event, middle),
                }
            }
            Event::Tick(_) => match self.held {
                Some((presses, due)) if due <= cx.now() => self.hold(cx, presses, pace.interval),
                held => {
                    if let Some((_, due)) = held {
                        cx.request_tick_at(due);
                    }
                    Reply::Take
                }
            },
            Event::PointerUp(_) | Event::PointerCancelled if self.has_stepped => {
                let is_tap = std::mem::take(&mut self.is_tap) && *event != Event::PointerCancelled;
                self.held.take().filter(|_| is_tap).map_or(Reply::Take, |(presses, _)| self.step(cx, presses))
            }
            Event::Click if std::mem::take(&mut self.has_stepped) && cx.action().is_none() => {
                cx.silence();
                Reply::Take
            }
            _ => self.edit(cx, event, middle),
        }
    }
}
