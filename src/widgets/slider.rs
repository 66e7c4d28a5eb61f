//! The slider.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::action_words::Word;
use super::{
    marks::around,
    progress::filled,
    range::{Format, Ranged},
};
use crate::{
    description::{Description, Role},
    geometry::{Direction, Rect},
    input::ActionUse,
    input::{Action, ButtonState, Input, Key, MouseButton},
    style::{Computed, Level, Look, State},
    text::TextBlock,
    tree::{
        AnyProperty, Edit, Element, Event, EventCx, Interaction, MeasureCx, Offer, PaintCx, Pointer, Reply,
        Signal, View, Widget,
    },
};
use crate::{properties, signals};

/// A number in a range. The two directions along it step it, Home and End go to its ends, and a pointer drags it.
#[derive(Debug)]
pub struct Slider {
    range: Ranged,
    direction: Direction,
    needs_confirm: bool,
    format: Option<Format>,
    shows_number: bool,
    on_change: Signal<f32>,
    on_release: Signal<f32>,
    /// Whether a player has changed it since it was last let go.
    is_changed: bool,
    /// Whether a direction that steps it is held.
    is_stepping: bool,
    number: TextBlock,
    /// While it is dragged: how far from the thumb's middle it was taken hold of.
    grab_offset: Option<f32>,
    /// While Confirm has taken hold of it: the value that Cancel goes back to.
    held_from: Option<f32>,
}

/// A slider. A range that is the wrong way round is turned, and NaN counts as 0.
///
/// ```
/// # use proscenium::prelude::*;
/// enum Audio { Music(f32) }
///
/// let music = slider(0.0..=100.0, 80.0).step(5.0).format(|it| format!("{it}%")).on_change(Audio::Music);
/// ```
pub fn slider(range: RangeInclusive<f32>, value: f32) -> Element<Slider> {
    Element::new(Slider {
        range: Ranged::new(range, value, 0.0),
        direction: Direction::Right,
        needs_confirm: false,
        format: None,
        shows_number: false,
        on_change: Signal::default(),
        on_release: Signal::default(),
        is_changed: false,
        is_stepping: false,
        number: TextBlock::default(),
        grab_offset: None,
        held_from: None,
    })
}

properties!(Slider {
    /// Its value. Setting it sends no message.
    VALUE, value(f32), set_value: f32 = range.value, Paint;
    /// The start of its range.
    MIN, min(f32), set_min: f32 = range.min, Paint;
    /// The end of its range.
    MAX, max(f32), set_max: f32 = range.max, Paint;
    /// What a player's values are multiples of, from the start. At 0 a drag gives any, and a press a twentieth.
    STEP, step(f32), set_step: f32 = range.step, Paint;
    /// The way that it grows.
    DIRECTION, direction(Direction), set_direction: Direction = direction, Layout;
    /// Whether its value shows beside it, or under an upright one. Giving it a format turns this on.
    SHOWS_NUMBER, shows_number(bool), set_shows_number: bool = shows_number, Layout;
    /// Whether directions pass it by until Confirm takes hold of it, for one with controls at its ends. Cancel then
    /// puts its value back.
    NEEDS_CONFIRM, needs_confirm(bool), set_needs_confirm: bool = needs_confirm, Paint;
});

signals!(Slider {
    /// Sends what `make` returns each time that a player changes it.
    on_change(f32);
    /// Sends what `make` returns when a player who has changed it lets go of the pointer, key or button.
    on_release(f32);
});

impl Element<Slider> {
    /// Shows its value beside it, or under an upright one, in these words.
    pub fn format(self, format: impl Fn(f32) -> String + Send + 'static) -> Self {
        self.with(|slider| slider.format = Some(Format(Box::new(format)))).shows_number(true)
    }
}

impl Edit<'_, Slider> {
    /// Changes how its number is written.
    pub fn set_format(&mut self, format: impl Fn(f32) -> String + Send + 'static) -> &mut Self {
        self.update(Level::Layout, |it| it.format = Some(Format(Box::new(format)))).set_shows_number(true)
    }
}

impl Slider {
    /// Its value, within its range.
    pub fn value(&self) -> f32 {
        self.range.value()
    }

    fn axis(&self) -> usize {
        self.direction.is_vertical().into()
    }

    fn number_size(&self, part: impl Fn(Look) -> Computed) -> Vec2 {
        let size = |part: Computed| Vec2::new(part.fixed_size().x, (part.font_size * 1.8).round());
        if self.shows_number { size(part(Look::SLIDER_VALUE)) } else { Vec2::ZERO }
    }

    fn words(&self) -> Option<String> {
        let value = self.value();
        self.shows_number
            .then(|| self.format.as_ref().map_or_else(|| value.to_string(), |format| format.0(value)))
    }

    /// The box of the track and thumb, and the line that the thumb's middle travels along.
    fn rail(&self, content: Rect, part: impl Fn(Look) -> Computed) -> (Rect, Vec2, Vec2) {
        let (axis, mut rail) = (self.axis(), content);
        rail.max[axis] -= self.number_size(&part)[axis];
        let half = self.direction.vector()
            * ((rail.size()[axis] - part(Look::SLIDER_THUMB).fixed_size().x) * 0.5).max(0.5);
        (rail, rail.center() - half, rail.center() + half)
    }

    fn paint_track(&self, cx: &mut PaintCx) {
        let (rail, start, end) = self.rail(cx.content_rect(), |look| cx.part_in(look, State::empty()));
        let state =
            cx.state() | State::PRESSED.only_if(self.grab_offset.is_some() || self.held_from.is_some());
        let [track, fill, thumb] =
            [Look::SLIDER_TRACK, Look::SLIDER_FILL, Look::SLIDER_THUMB].map(|look| cx.part_in(look, state));
        let (axis, center, mut size) = (self.axis(), start.lerp(end, self.range.share()), rail.size());
        size[1 - axis] = track.fixed_size().y;
        let groove = around(rail.center(), size);
        cx.draw_box(&track, groove);
        let share = 0.5 + (center - groove.center()).dot(self.direction.vector()) / size[axis];
        cx.draw_box(&fill, filled(groove, self.direction, 0.0, share));
        cx.draw_box(&thumb, around(center, thumb.fixed_size()));
    }

    /// If the thumb is not held yet, this takes hold of it.
    fn drag(&mut self, cx: &mut EventCx, pointer: Vec2) -> Reply {
        let (_, start, end) = self.rail(cx.content_rect(), |look| cx.part_in(look, State::empty()));
        let (axis, thumb) = (self.axis(), cx.part(Look::SLIDER_THUMB).fixed_size().x);
        let off_center = (pointer - start.lerp(end, self.range.share()))[axis];
        // Taking hold of the thumb does not move it.
        if self.grab_offset.is_none() && off_center.abs() <= thumb * 0.5 {
            self.grab_offset = Some(off_center);
        } else {
            let share =
                (pointer[axis] - *self.grab_offset.get_or_insert(0.0) - start[axis]) / (end - start)[axis];
            self.range.change(cx, self.range.at_share(share), &self.on_change);
        }
        cx.invalidate(Level::Paint);
        Reply::Take
    }

    fn answer(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match *event {
            Event::Assist(assist) => return self.range.assist(cx, assist, &self.on_change),
            Event::Action(action) => return self.act(cx, action),
            Event::Input(Input::Key(key @ (Key::Home | Key::End)), ButtonState::Pressed)
                if self.held_from.is_some() || !self.needs_confirm =>
            {
                self.range.change(cx, self.range.at_share((key == Key::End).into()), &self.on_change);
            }
            Event::PointerDown(Pointer {
                position,
                button: Some(MouseButton::Left),
                is_touch: false,
                ..
            }) => return self.drag(cx, position),
            // A finger may be about to scroll the page instead.
            Event::DragStarted(it) if it.moved.abs().max_position() == self.axis() && it.is_touch => {
                self.drag(cx, it.position - it.moved);
                return self.drag(cx, it.position);
            }
            Event::PointerMoved(it) if self.grab_offset.is_some() && it.button.is_some() => {
                return self.drag(cx, it.position);
            }
            Event::PointerUp(it)
                if it.is_touch
                    && self.grab_offset.is_none()
                    && Rect::from_size(cx.size()).contains(it.position) =>
            {
                self.drag(cx, it.position);
                self.grab_offset = None;
            }
            Event::PointerUp(_) | Event::PointerCancelled => self.grab_offset = None,
            Event::Click if self.needs_confirm && cx.action().is_some() => {
                self.held_from = self.held_from.xor(Some(self.value()));
            }
            Event::Click => cx.silence(),
            Event::FocusLost => {
                self.held_from = None;
                return Reply::Pass;
            }
            _ => return Reply::Pass,
        }
        cx.invalidate(Level::Paint);
        Reply::Take
    }

    fn act(&mut self, cx: &mut EventCx, action: Action) -> Reply {
        let presses = action.direction().map_or(0.0, |it| it.vector().dot(self.direction.vector()));
        match self.held_from {
            Some(from) if action == Action::CANCEL => {
                self.range.change(cx, from, &self.on_change);
                self.held_from = None;
            }
            held if presses != 0.0 && (held.is_some() || !self.needs_confirm) => {
                self.range.press(cx, presses, &self.on_change)
            }
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}

impl Widget for Slider {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::SLIDER)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn state(&self) -> State {
        State::EDITING.only_if(self.held_from.is_some())
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(Role::Slider);
        self.range.describe(self.format.as_ref(), description);
    }

    fn measure(&mut self, cx: &mut MeasureCx, _offer: Offer) -> Vec2 {
        let (length, thumb) =
            (cx.part(Look::SLIDER_TRACK).fixed_size().x, cx.part(Look::SLIDER_THUMB).fixed_size().y + 4.0);
        match self.direction.is_vertical() {
            true => Vec2::new(thumb.max(self.number_size(|look| cx.part(look)).x), length),
            false => Vec2::new(length, thumb),
        }
    }

    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        let looks = |it: &Self| (it.range, it.direction, it.grab_offset, it.words());
        let same = old.downcast_mut::<Self>().filter(|old| looks(old) == looks(self));
        same.map(|old| std::mem::swap(&mut self.number, &mut old.number)).is_some()
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn share(&self) -> f32 {
        self.range.share()
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let (rail, ..) = self.rail(cx.content_rect(), |look| cx.part_in(look, State::empty()));
        if !cx.has_template() {
            self.paint_track(cx);
        }
        let axis = self.axis();
        if let Some(words) = self.words() {
            let (part, mut rect) = (cx.part(Look::SLIDER_VALUE), cx.content_rect());
            let mut style = part.text_style();
            if self.direction.is_vertical() {
                style.align = crate::text::TextAlign::Center;
            }
            rect.min[axis] = rail.max[axis];
            self.number.set(words);
            cx.text_in(&style, &mut self.number, rect, part.color);
        }
    }

    fn action_use(&self, action: Action) -> ActionUse {
        match action {
            _ if self.needs_confirm => Word::Change.to_start(action, self.held_from.is_some()),
            Action::CONFIRM => ActionUse::Nothing,
            _ => ActionUse::Usual,
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let before = self.value();
        let reply = self.answer(cx, event);
        self.is_changed |= self.value() != before;
        match event {
            Event::Action(action) if action.direction().is_some() => self.is_stepping = reply == Reply::Take,
            Event::ActionReleased(_) | Event::FocusLost => self.is_stepping = false,
            _ => {}
        }
        let is_held = self.is_stepping || self.grab_offset.is_some() || self.held_from.is_some();
        if !is_held && std::mem::take(&mut self.is_changed) {
            cx.emit(&self.on_release, self.value());
        }
        reply
    }
}
