//! The button that must be held.

use super::progress::filled;
use crate::{
    description::{Assist, Description},
    geometry::{Direction, Rect},
    input::CueKind,
    locale::tr,
    style::{Level, Look, State},
    tree::{
        AnyProperty, Children, Edit, Element, Event, EventCx, Interaction, PaintCx, Reply, Signal, View,
        Widget,
    },
};
use crate::{properties, signals};

/// How long a full one takes to empty when it is let go.
const DRAIN_SECONDS: f32 = 0.25;

/// Fills while Confirm, the mouse's button or a finger holds it down, and acts once when it is full.
#[derive(Debug)]
pub struct HoldButton {
    seconds: f32,
    progress: f32,
    /// It has acted, and waits to be let go.
    is_spent: bool,
    has_lost_focus: bool,
    on_confirm: Signal,
}

/// A button for what cannot be undone.
///
/// ```
/// # use proscenium::prelude::*;
/// #[derive(Clone)]
/// struct Erase;
///
/// let erase = hold_button("Hold to erase").seconds(1.5).on_confirm(Erase);
/// ```
pub fn hold_button(content: impl Children) -> Element<HoldButton> {
    Element::new(HoldButton {
        seconds: 1.0,
        progress: 0.0,
        is_spent: false,
        has_lost_focus: false,
        on_confirm: Signal::default(),
    })
    .children(content)
}

properties!(HoldButton {
    /// How long it must be held. The default is 1.
    SECONDS, seconds(f32), set_seconds: f32 = seconds, Paint;
});

signals!(HoldButton {
    /// Sends a clone of `message` each time that it has been held to the end.
    on_confirm;
});

impl HoldButton {
    /// How full it is, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress
    }
}

impl Widget for HoldButton {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::HOLD_BUTTON)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn describe(&self, this: View, description: &mut Description) {
        description.hint = this.translate(&tr("proscenium-hold").or("Hold to confirm"));
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let is_pressed = this.view().state().contains(State::PRESSED);
        if !is_pressed && std::mem::take(&mut self.is_spent) {
            self.progress = 0.0;
        }
        if !self.is_spent && (is_pressed || self.progress > 0.0) {
            this.request_tick();
        }
    }

    fn share(&self) -> f32 {
        self.progress
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        if cx.has_template() {
            return;
        }
        let rect = Rect::from_size(cx.size()).inset(cx.style().border_width.into());
        cx.draw_box(&cx.part(Look::HOLD_FILL), filled(rect, Direction::Right, 0.0, self.progress));
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match *event {
            Event::Tick(dt) if !self.is_spent => {
                let is_held = cx.state().contains(State::PRESSED) && !self.has_lost_focus;
                let change = dt.as_secs_f32()
                    / if is_held { (self.seconds * cx.hold_scale()).max(1e-3) } else { -DRAIN_SECONDS };
                self.progress = (self.progress + change).clamp(0.0, 1.0);
                // Frame times seldom add up to a round number.
                if is_held && self.progress > 0.9999 {
                    self.progress = 1.0;
                    self.is_spent = true;
                    cx.cue(CueKind::Confirmed);
                    cx.emit(&self.on_confirm, ());
                }
                cx.invalidate(Level::Paint);
            }
            // A screen reader cannot hold anything.
            Event::Assist(Assist::Activate) => {
                cx.cue(CueKind::Confirmed);
                cx.emit(&self.on_confirm, ());
            }
            Event::Click => cx.silence(),
            // Focus that moves on lets go of it, though Confirm is still down.
            Event::FocusLost | Event::FocusGained | Event::PointerDown(_) => {
                self.has_lost_focus = *event == Event::FocusLost;
                return Reply::Pass;
            }
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}
