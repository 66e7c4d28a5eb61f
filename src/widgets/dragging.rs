//! Dragging from any widget, and dropping on any.

use std::{any::Any, time::Duration};

use crate::{
    input::{Action, MouseButton},
    style::State,
    tree::{Behavior, Drag, Edit, Element, Event, EventCx, IntoElement, Pointer, Reply, Signal},
};

/// A finger that has rested this long drags, where it would otherwise scroll.
const LONG_PRESS: Duration = Duration::from_millis(300);

type Finish<T> = Box<dyn Fn(Drag, &T) -> Drag + Send>;

/// Lets a player pick a value up from a widget, and put it down on one that has [`on_drop`](Element::on_drop) for its
/// type. Each drag ends in exactly one drop or cancel.
///
/// A pointer drags it; in something that scrolls that way, a finger must first rest on it. With keys or a pad, Confirm
/// picks it up, it goes along with focus, Confirm puts it down and Cancel puts it back.
///
/// ```
/// # use proscenium::prelude::*;
/// #[derive(Clone)]
/// struct FromSlot(usize);
/// enum Bag { Move { from: usize, to: usize } }
///
/// let slot = |to| button("Rope").draggable(Draggable::new(FromSlot(to))).on_drop(move |FromSlot(from)| Bag::Move { from, to });
/// let bag = grid(4).extend((0..8).map(slot));
/// ```
#[must_use]
pub struct Draggable<T> {
    payload: T,
    action: Action,
    extras: Vec<Finish<T>>,
}

impl<T> std::fmt::Debug for Draggable<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Draggable").field("action", &self.action).finish_non_exhaustive()
    }
}

impl<T: Any + Clone + Send> Draggable<T> {
    /// Each drag carries a clone of `payload`.
    pub fn new(payload: T) -> Self {
        Self { payload, action: Action::CONFIRM, extras: Vec::new() }
    }

    /// The action that picks it up in place of Confirm, which then clicks the widget as usual.
    pub fn action(self, action: Action) -> Self {
        Self { action, ..self }
    }

    /// Builds what shows during the drag. By default that is a picture of the widget.
    pub fn ghost<E: IntoElement>(mut self, build: impl Fn(&T) -> E + Send + 'static) -> Self {
        self.extras.push(Box::new(move |drag, payload| drag.ghost(build(payload))));
        self
    }

    /// Sends what `make` returns when a drag ends with no drop, also because its widget or screen has gone.
    pub fn on_cancel<M: Any + Send>(mut self, make: impl Fn(T) -> M + Send + 'static) -> Self {
        self.extras.push(Box::new(move |drag, payload| drag.on_cancel(make(payload.clone()))));
        self
    }

    fn into_behavior(self) -> DragSource {
        let Self { payload, action, extras } = self;
        let make =
            move || extras.iter().fold(Drag::new(payload.clone()), |drag, finish| finish(drag, &payload));
        DragSource { make: Box::new(make), action, pressed_at: Duration::ZERO }
    }
}

struct DragSource {
    make: Box<dyn Fn() -> Drag + Send>,
    action: Action,
    pressed_at: Duration,
}

impl DragSource {
    fn would_rather_scroll(&self, cx: &EventCx, pointer: Pointer) -> bool {
        let axis = pointer.moved.abs().max_position();
        let scrolls = || {
            cx.tree()
                .get(cx.id())
                .is_some_and(|it| it.ancestors().any(|it| it.max_scroll_offset()[axis] > 0.0))
        };
        pointer.is_touch && cx.now() < self.pressed_at + LONG_PRESS && scrolls()
    }
}

impl Behavior for DragSource {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let lifts = match *event {
            Event::PointerDownWithin(_) => {
                self.pressed_at = cx.now();
                // The host must not sleep through the wait, or the clock would miss it.
                cx.request_tick_at(cx.now() + LONG_PRESS);
                false
            }
            Event::DragStarted(it) => {
                it.button == Some(MouseButton::Left) && !self.would_rather_scroll(cx, it)
            }
            // A control inside it keeps Confirm, and a list around it has Ctrl+Enter to mark it.
            Event::Action(action) => {
                let is_plain = cx.target() == cx.id() && !cx.key_style().is_shortcut(cx.modifiers());
                action == self.action && (action != Action::CONFIRM || is_plain)
            }
            _ => false,
        };
        if lifts && cx.start_drag((self.make)()) { Reply::Take } else { Reply::Pass }
    }
}

struct DropTarget<T> {
    accepts: Box<dyn Fn(&T) -> bool + Send>,
    on_drop: Signal<T>,
}

impl<T: Any> Behavior for DropTarget<T> {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match event {
            Event::DragOver if cx.state().contains(State::DRAGGED) => return Reply::Pass,
            Event::DragOver if cx.dragged().is_some_and(&self.accepts) => {}
            Event::DragOver => {
                cx.refuse_drop();
                return Reply::Pass;
            }
            Event::Drop if let Some(payload) = cx.take_dragged() => cx.emit(&self.on_drop, payload),
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}

impl<W: ?Sized> Element<W> {
    /// Lets players pick something up from it. That makes it `focusable`.
    pub fn draggable<T: Any + Clone + Send>(self, draggable: Draggable<T>) -> Self {
        self.focusable(true).behavior(draggable.into_behavior())
    }

    /// Takes drops of one type on it or its descendants, and sends what `make` returns for each. For a pad to get
    /// there, one of them must take focus.
    pub fn on_drop<T: Any, M: Any + Send>(self, make: impl Fn(T) -> M + Send + 'static) -> Self {
        self.on_drop_if(|_| true, make)
    }

    /// Makes it a target for drags as [`on_drop`](Self::on_drop) does, but only for the payloads that it `accepts`.
    pub fn on_drop_if<T: Any, M: Any + Send>(
        self,
        accepts: impl Fn(&T) -> bool + Send + 'static,
        make: impl Fn(T) -> M + Send + 'static,
    ) -> Self {
        self.hit_test(crate::style::HitTest::Block)
            .behavior(DropTarget { accepts: Box::new(accepts), on_drop: Signal::new(make) })
    }
}

impl<W: crate::tree::WidgetType + ?Sized> Edit<'_, W> {
    /// Changes what players pick up from it. With `None` they pick up nothing.
    pub fn set_draggable<T: Any + Clone + Send>(&mut self, draggable: Option<Draggable<T>>) -> &mut Self {
        match draggable {
            Some(draggable) => self.set_focusable(true).set_behavior(draggable.into_behavior()),
            None => self.remove_behavior::<DragSource>(),
        }
    }

    /// Changes what it sends for drops of one type, as a list's row must for each item.
    pub fn set_on_drop<T: Any, M: Any + Send>(
        &mut self,
        make: impl Fn(T) -> M + Send + 'static,
    ) -> &mut Self {
        self.set_on_drop_if(|_| true, make)
    }

    /// Makes it a target for drags, but only for the payloads that it `accepts`.
    pub fn set_on_drop_if<T: Any, M: Any + Send>(
        &mut self,
        accepts: impl Fn(&T) -> bool + Send + 'static,
        make: impl Fn(T) -> M + Send + 'static,
    ) -> &mut Self {
        self.set_behavior(DropTarget { accepts: Box::new(accepts), on_drop: Signal::new(make) })
    }
}
