//! The events that any widget can be routed for.

use crate::{
    input::Action,
    tree::{Behavior, ClassEvent, Event, EventCx, Reply},
};

/// The events that any widget can be routed for, each with the manual's words.
pub(crate) const COMMON_EVENTS: [(&str, &str); 7] = [
    ("OnClick", "It was clicked, tapped or confirmed. It must be a control, or `Focusable`"),
    ("OnPressed", "A pointer or Confirm went down on it"),
    ("OnReleased", "That ended"),
    ("OnHovered", "The mouse came onto it"),
    ("OnUnhovered", "The mouse left it"),
    ("OnFocused", "It or something inside it got focus"),
    ("OnUnfocused", "It or something inside it lost focus"),
];

pub(super) struct Listener {
    /// Whether it raises `OnClick`, which it does unless the widget has a signal for clicks.
    pub hears_clicks: bool,
    is_pressed: bool,
}

impl Listener {
    pub fn new(hears_clicks: bool) -> Self {
        Self { hears_clicks, is_pressed: false }
    }
}

impl Behavior for Listener {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let mut raise = |name: &str| cx.send(ClassEvent::raised(name, []));
        let is_pressed = match event {
            Event::PointerDownWithin(_) | Event::Action(Action::CONFIRM) => true,
            Event::PointerUp(_)
            | Event::PointerCancelled
            | Event::Click
            | Event::ChildClicked
            | Event::HoverEnded
            | Event::FocusLost => false,
            _ => self.is_pressed,
        };
        if std::mem::replace(&mut self.is_pressed, is_pressed) != is_pressed {
            raise(if is_pressed { "OnPressed" } else { "OnReleased" });
        }
        match event {
            Event::Click if self.hears_clicks => raise("OnClick"),
            Event::HoverStarted => raise("OnHovered"),
            Event::HoverEnded => raise("OnUnhovered"),
            Event::FocusGained => raise("OnFocused"),
            Event::FocusLost => raise("OnUnfocused"),
            _ => {}
        }
        Reply::Pass
    }
}
