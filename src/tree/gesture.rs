//! Messages for the presses that any widget can hear beside a click.

use std::any::Any;

use super::{Behavior, Edit, Element, Event, EventCx, Reply, Signal, WidgetType};
use crate::{
    input::{Action, MouseButton},
    style::HitTest,
};

/// A way to press a widget beside a click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gesture {
    /// The right button, or [`Action::CONTEXT_MENU`] while focus is in it.
    RightClick,
    /// Two clicks or taps in quick succession. Each is a click as well.
    DoubleClick,
    /// A press that rests for half a second, and then does not click.
    LongPress,
}

impl Gesture {
    /// The gesture that an event is, if any.
    pub fn of(event: &Event) -> Option<Self> {
        match event {
            Event::PointerDown(pointer) if pointer.button == Some(MouseButton::Right) => {
                Some(Self::RightClick)
            }
            Event::Action(Action::CONTEXT_MENU) => Some(Self::RightClick),
            Event::DoubleClick(_) => Some(Self::DoubleClick),
            Event::LongPress(_) => Some(Self::LongPress),
            _ => None,
        }
    }
}

/// The message for each gesture, in the order of those.
#[derive(Default)]
struct Gestures([Signal; 3]);

impl Behavior for Gestures {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let Some(signal) = Gesture::of(event)
            .map(|gesture| &self.0[gesture as usize])
            .filter(|signal| signal.is_connected())
        else {
            return Reply::Pass;
        };
        cx.emit(signal, ());
        Reply::Take
    }
}

impl<W: ?Sized> Element<W> {
    /// Sends a clone of `message` for each such gesture on it, or inside it where nothing else takes that.
    ///
    /// ```
    /// # use proscenium::{Gesture, prelude::*};
    /// #[derive(Clone)]
    /// enum Bag { Inspect, Equip }
    ///
    /// let sword = button("Sword").on_gesture(Gesture::RightClick, Bag::Inspect).on_gesture(Gesture::DoubleClick, Bag::Equip);
    /// ```
    pub fn on_gesture(mut self, gesture: Gesture, message: impl Any + Clone + Send) -> Self {
        let known = self
            .parts
            .behaviors
            .iter_mut()
            .find_map(|it| (&mut **it as &mut dyn Any).downcast_mut::<Gestures>());
        let mut gestures = known.map(std::mem::take).unwrap_or_default();
        gestures.0[gesture as usize] = Signal::message(message);
        self.hit_test(HitTest::Block).behavior(gestures)
    }
}

impl<W: WidgetType + ?Sized> Edit<'_, W> {
    /// Changes what it sends for a gesture, as a list's row must for each item.
    pub fn set_on_gesture(&mut self, gesture: Gesture, message: impl Any + Clone + Send) -> &mut Self {
        let mut gestures = self.behavior_mut::<Gestures>().map(std::mem::take).unwrap_or_default();
        gestures.0[gesture as usize] = Signal::message(message);
        self.set_hit_test(HitTest::Block).set_behavior(gestures)
    }
}
