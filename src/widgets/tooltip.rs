//! Tooltips.

use std::time::Duration;

use super::{column, text};
use crate::{
    geometry::Direction,
    input::{Cause, InputMethod},
    style::{HitTest, Look, State},
    tree::{Behavior, Children, Edit, Element, Event, EventCx, Overlay, Reply, Timeline, WidgetId},
};

const DELAY: Duration = Duration::from_millis(500);

type Build = Box<dyn Fn() -> Element + Send>;

struct Tooltip {
    build: Build,
    due: Option<Duration>,
    shown: Option<WidgetId>,
}

fn card<C: Children>(content: impl Fn() -> C + Send + 'static) -> Build {
    Box::new(move || column().look(Look::TOOLTIP).children(content()).play(&Timeline::fade_in(0.12)).erase())
}

impl<W: ?Sized> Element<W> {
    /// Shows these words beside it once it has been hovered, selected by keys or pad, or held by a finger for half a
    /// second. They go when it is pressed, left or scrolled.
    pub fn tooltip(self, words: impl Into<String>) -> Self {
        let words = words.into();
        self.tooltip_with(move || text(&words))
    }

    /// The same with any content, which is built each time that it shows.
    pub fn tooltip_with<C: Children>(self, content: impl Fn() -> C + Send + 'static) -> Self {
        self.hit_test(HitTest::Block).behavior(Tooltip { build: card(content), due: None, shown: None })
    }
}

impl<W: crate::tree::WidgetType + ?Sized> Edit<'_, W> {
    /// Gives it a tooltip, or another one. One that shows closes.
    pub fn set_tooltip(&mut self, words: impl Into<String>) -> &mut Self {
        let words = words.into();
        self.set_tooltip_with(move || text(&words))
    }

    /// The same with any content.
    pub fn set_tooltip_with<C: Children>(&mut self, content: impl Fn() -> C + Send + 'static) -> &mut Self {
        let due = self.behavior_mut::<Tooltip>().and_then(|old| old.due);
        self.remove_tooltip().set_hit_test(HitTest::Block).set_behavior(Tooltip {
            build: card(content),
            due,
            shown: None,
        })
    }

    /// Takes its tooltip away.
    pub fn remove_tooltip(&mut self) -> &mut Self {
        if let Some(shown) = self.behavior_mut::<Tooltip>().and_then(|old| old.shown) {
            // An overlay closes when its tree is removed.
            _ = self.other(shown).map(Edit::remove);
        }
        self.remove_behavior::<Tooltip>()
    }
}

impl Tooltip {
    fn hide(&mut self, cx: &mut EventCx) {
        self.due = None;
        self.shown.take().into_iter().for_each(|shown| cx.close_overlay(shown));
    }

    /// The tooltip that is nearest to the target has the say.
    fn arm(&mut self, cx: &mut EventCx) {
        if cx.path_from_target().any(|it| it.behavior::<Self>().is_some()) {
            self.hide(cx);
        } else if self.shown.is_none() {
            cx.request_tick_at(*self.due.insert(cx.now() + DELAY));
        }
    }
}

impl Behavior for Tooltip {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let is_selecting = |cx: &EventCx| match cx.cause() {
            Cause::Keyboard | Cause::Pad(_) => true,
            Cause::Code => cx.input(cx.player()).is_some_and(|it| matches!(it.method, InputMethod::Pad(_))),
            _ => false,
        };
        match *event {
            Event::HoverStarted => self.arm(cx),
            Event::FocusGained if is_selecting(cx) => self.arm(cx),
            Event::PointerDownWithin(pointer) if pointer.is_touch => self.arm(cx),
            Event::Tick(_) => match self.due {
                Some(due) if due > cx.now() => cx.request_tick_at(due),
                Some(_) if cx.state().intersects(State::EDITING | State::DRAGGED) => self.due = None,
                Some(_) => {
                    (self.due, self.shown) =
                        (None, Some(cx.show_overlay(Overlay::new((self.build)(), Direction::Down))))
                }
                None => {}
            },
            Event::OverlayClosed(overlay) if self.shown == Some(overlay) => {
                self.shown = None;
                return Reply::Take;
            }
            Event::HoverEnded
            | Event::FocusLost
            | Event::Action(_)
            | Event::Wheel(_)
            | Event::PointerDownWithin(_)
            | Event::PointerUp(_)
            | Event::PointerCancelled
            | Event::DragStarted(_) => self.hide(cx),
            _ => {}
        }
        Reply::Pass
    }
}
