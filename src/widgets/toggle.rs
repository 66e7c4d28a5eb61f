//! The switch and the checkbox.

use glam::Vec2;

use super::action_words::Word;
use super::marks::{Mark, around};
use crate::{
    description::{Checked, Description, Role},
    input::CueKind,
    input::{Action, ActionUse},
    style::{Computed, Level, Look, State},
    tree::{
        AnyProperty, Children, Eased, Element, Event, EventCx, Interaction, MeasureCx, Offer, PaintCx, Reply,
        Signal, View, Widget,
    },
};
use crate::{properties, signals};

/// On or off. A click or Confirm flips it.
#[derive(Debug, Default)]
pub struct Toggle {
    is_checkbox: bool,
    is_on: bool,
    is_mixed: bool,
    on_change: Signal<bool>,
    shown: Eased,
}

/// A switch. [`labelled`](super::labelled) gives it a label.
///
/// ```
/// # use proscenium::prelude::*;
/// enum Video { VSync(bool) }
///
/// let row = labelled("V-Sync", toggle(true).on_change(Video::VSync));
/// ```
pub fn toggle(on: bool) -> Element<Toggle> {
    Element::new(Toggle { is_on: on, ..Toggle::default() })
}

/// A box with a tick, before a label.
pub fn checkbox(label: impl Children, on: bool) -> Element<Toggle> {
    Element::new(Toggle { is_on: on, is_checkbox: true, ..Toggle::default() }).children(label)
}

properties!(Toggle {
    /// Whether it is on. Setting it sends no message.
    ON, on(bool), set_on: bool = is_on, Paint;
    /// Whether it is neither on nor off, as for a group that is partly on. A click then turns it off.
    MIXED, mixed(bool), set_mixed: bool = is_mixed, Paint;
});

signals!(Toggle {
    /// Sends what `make` returns each time that a player flips it.
    on_change(bool);
});

impl Toggle {
    /// Whether it is on.
    pub fn is_on(&self) -> bool {
        self.is_on && !self.is_mixed
    }

    fn goal(&self) -> f32 {
        if self.is_mixed && !self.is_checkbox { 0.5 } else { f32::from(self.is_on || self.is_mixed) }
    }
}

/// A part's style, `amount` of the way from off to on.
pub(super) fn between(cx: &PaintCx, look: Look, amount: f32) -> Computed {
    let style = |on| cx.part_in(look, (cx.state() - State::CHECKED) | State::CHECKED.only_if(on));
    if amount.fract() == 0.0 { style(amount == 1.0) } else { style(false).mix(&style(true), amount) }
}

/// Draws the part that lies before a label, and returns its middle.
pub(super) fn draw_before_label(cx: &mut PaintCx, part: &Computed) -> Vec2 {
    let center = Vec2::new(part.margin.left + part.fixed_size().x * 0.5, cx.size().y * 0.5);
    cx.draw_box(part, around(center, part.fixed_size()));
    center
}

impl Widget for Toggle {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(if self.is_checkbox { Look::CHECKBOX } else { Look::TOGGLE })
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn state(&self) -> State {
        State::CHECKED.only_if(self.is_on())
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(if self.is_checkbox { Role::Checkbox } else { Role::Switch });
        description.checked = Some(if self.is_mixed { Checked::Mixed } else { self.is_on.into() });
    }

    fn measure(&mut self, cx: &mut MeasureCx, _offer: Offer) -> Vec2 {
        if self.is_checkbox { Vec2::ZERO } else { cx.part(Look::TOGGLE_TRACK).fixed_size() }
    }

    fn stretches(&self) -> bool {
        false
    }

    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        let looks = |it: &Self| (it.is_checkbox, it.is_on, it.is_mixed);
        let same = old
            .downcast_mut::<Self>()
            .filter(|old| looks(old) == looks(self) && old.shown.rests_at(self.goal()));
        same.map(|old| self.shown = old.shown).is_some()
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn share(&self) -> f32 {
        self.goal()
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        if cx.has_template() {
            return;
        }
        let amount = self.shown.toward(cx, self.goal(), 1.5 * cx.metrics().transition);
        if self.is_checkbox {
            let part = between(cx, Look::CHECKBOX_MARK, amount);
            let (center, color) =
                (draw_before_label(cx, &part), part.color.with_alpha(part.color.a * amount));
            let mark = if self.is_mixed { Mark::Minus } else { Mark::Tick };
            return mark.paint(cx, center, part.fixed_size().min_element(), color);
        }
        let (track, knob) = (between(cx, Look::TOGGLE_TRACK, amount), between(cx, Look::TOGGLE_KNOB, amount));
        let rect = around(cx.content_rect().center(), track.fixed_size());
        cx.draw_box(&track, rect);
        let center = rect.center() + Vec2::X * (rect.width() - rect.height()) * (amount - 0.5);
        cx.draw_box(&knob, around(center, knob.fixed_size()));
    }

    fn action_use(&self, action: Action) -> ActionUse {
        Word::Toggle.on_confirm(action)
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if *event != Event::Click {
            return Reply::Pass;
        }
        self.is_on = !self.is_on && !self.is_mixed;
        self.is_mixed = false;
        cx.invalidate(Level::Paint);
        cx.cue(CueKind::ValueChanged);
        cx.emit(&self.on_change, self.is_on);
        Reply::Take
    }
}
