//! Tooltips.

use std::time::Duration;

use super::{column, text};
use crate::{
    description::Description,
    geometry::Direction,
    input::{Cause, InputMethod},
    locale::Phrase,
    style::{HitTest, Look, State},
    tree::{
        Behavior, Children, Edit, Element, Event, EventCx, Overlay, Reply, Timeline, View, WidgetId,
        WidgetType,
    },
};

const DELAY: Duration = Duration::from_millis(500);

type Build = Box<dyn Fn() -> Element + Send>;

struct Tooltip {
    build: Build,
    /// What it says, unless the game builds its content.
    words: Option<Phrase>,
    due: Option<Duration>,
    shown: Option<WidgetId>,
}

/// What a widget's plain tooltip says.
pub(crate) fn tooltip_of<'a>(widget: &View<'a>) -> Option<&'a Phrase> {
    widget.behavior::<Tooltip>()?.words.as_ref()
}

impl Tooltip {
    fn building<C: Children>(content: impl Fn() -> C + Send + 'static) -> Self {
        let card =
            move || column().look(Look::TOOLTIP).children(content()).play(&Timeline::fade_in(0.12)).erase();
        Self { build: Box::new(card), words: None, due: None, shown: None }
    }

    fn saying(words: Phrase) -> Self {
        Self { words: Some(words.clone()), ..Self::building(move || text(&words)) }
    }

    fn replace<W: WidgetType + ?Sized>(mut self, on: &mut Edit<W>) {
        // One that shows is followed at once.
        self.due = on.behavior_mut::<Self>().and_then(|old| old.due.or(old.shown.map(|_| Duration::ZERO)));
        if self.due.is_some() {
            on.request_tick();
        }
        on.remove_tooltip().set_hit_test(HitTest::Block).set_behavior(self);
    }

    fn hide(&mut self, cx: &mut EventCx) {
        self.due = None;
        if let Some(shown) = self.shown.take() {
            cx.close_overlay(shown);
        }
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

impl<W: ?Sized> Element<W> {
    /// Shows these words beside it once it has been hovered, selected by keys or pad, or held by a finger for half a
    /// second. They go when it is pressed, left or scrolled.
    pub fn tooltip(self, words: impl Into<Phrase>) -> Self {
        self.hit_test(HitTest::Block).behavior(Tooltip::saying(words.into()))
    }

    /// Gives it a tooltip with any content, which is built each time that the tooltip shows.
    pub fn tooltip_with<C: Children>(self, content: impl Fn() -> C + Send + 'static) -> Self {
        self.hit_test(HitTest::Block).behavior(Tooltip::building(content))
    }
}

impl<W: WidgetType + ?Sized> Edit<'_, W> {
    /// Gives it a tooltip, or another one.
    pub fn set_tooltip(&mut self, words: impl Into<Phrase>) -> &mut Self {
        let words = words.into();
        if self.behavior_mut::<Tooltip>().is_none_or(|old| old.words.as_ref() != Some(&words)) {
            Tooltip::saying(words).replace(self);
        }
        self
    }

    /// Gives it a tooltip with any content, in place of any that it has.
    pub fn set_tooltip_with<C: Children>(&mut self, content: impl Fn() -> C + Send + 'static) -> &mut Self {
        Tooltip::building(content).replace(self);
        self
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

impl Behavior for Tooltip {
    fn describe(&self, this: View, description: &mut Description) {
        if let Some(words) = &self.words {
            description.hint = this.translate(words);
        }
    }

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
