//! The events that any widget can be routed for.

use crate::{
    input::Action,
    name::Name,
    tree::{Behavior, ClassEvent, Edit, Event, EventCx, Gesture, Reply},
};

/// The events that any widget can be routed for, each with the manual's words.
pub(crate) const COMMON_EVENTS: [(&str, &str); 10] = [
    ("OnClick", "It was clicked, tapped or confirmed. It must be a control, or `Focusable`"),
    (
        "OnRightClick",
        "The right button went down on it, or the action ContextMenu was pressed with focus in it",
    ),
    ("OnDoubleClick", "It was clicked or tapped twice in quick succession"),
    ("OnLongPress", "A pointer has rested on it for half a second, and now does not click it"),
    ("OnPressed", "A pointer or Confirm went down on it"),
    ("OnReleased", "That ended"),
    ("OnHovered", "The mouse came onto it"),
    ("OnUnhovered", "The mouse left it"),
    ("OnFocused", "It or something inside it got focus"),
    ("OnUnfocused", "It or something inside it lost focus"),
];

#[derive(Default)]
pub(super) struct Listener {
    /// The events that are routed. It takes a gesture only if that is.
    routed: Vec<Name>,
    is_pressed: bool,
}

impl Listener {
    /// Has a widget raise one of the common events.
    pub fn add(widget: &mut Edit, event: &Name) {
        if widget.behavior_mut::<Self>().is_none() {
            widget.set_behavior(Self::default());
        }
        if let Some(listener) =
            widget.behavior_mut::<Self>().filter(|listener| !listener.routed.contains(event))
        {
            listener.routed.push(event.clone());
        }
    }

    fn hears(&self, event: &str) -> bool {
        self.routed.iter().any(|routed| routed.is(event))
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
            Event::Click if self.hears("OnClick") => raise("OnClick"),
            _ if let Some(gesture) = Gesture::of(event)
                && self.hears(event_of(gesture)) =>
            {
                raise(event_of(gesture));
                return Reply::Take;
            }
            Event::HoverStarted => raise("OnHovered"),
            Event::HoverEnded => raise("OnUnhovered"),
            Event::FocusGained => raise("OnFocused"),
            Event::FocusLost => raise("OnUnfocused"),
            _ => {}
        }
        Reply::Pass
    }
}

fn event_of(gesture: Gesture) -> &'static str {
    match gesture {
        Gesture::RightClick => "OnRightClick",
        Gesture::DoubleClick => "OnDoubleClick",
        Gesture::LongPress => "OnLongPress",
    }
}
