//! Tooltips: those that are built when they show, and the widget that waits in its parent.

use std::time::Duration;

use super::{column, text};
use crate::{
    description::{Description, Role},
    geometry::Direction,
    input::{Action, Cause, InputMethod},
    locale::Phrase,
    style::{Anchor, HitTest, Look, State},
    tree::{
        Behavior, Children, Edit, Element, Event, EventCx, Overlay, Reply, Timeline, View, Widget, WidgetId,
        WidgetType,
    },
};

const FADE_SECONDS: f32 = 0.12;
const LONGEST_DELAY: f32 = 3600.0;

/// When a tooltip comes and goes.
#[derive(Debug, Default)]
struct Timing {
    due: Option<Duration>,
    shown: Option<WidgetId>,
}

impl Timing {
    /// Follows an event of the widget that the tooltip is about. `overlay` makes the tooltip for a side.
    fn event(
        &mut self,
        cx: &mut EventCx,
        event: &Event,
        overlay: impl FnOnce(Direction) -> Overlay,
    ) -> Reply {
        match *event {
            Event::HoverStarted => self.arm(cx),
            Event::FocusGained if is_selecting(cx) => self.arm(cx),
            Event::PointerDownWithin(pointer) if pointer.is_touch => self.arm(cx),
            Event::Tick(_) => {}
            Event::OverlayClosed(overlay) if self.shown == Some(overlay) => {
                self.shown = None;
                return Reply::Take;
            }
            Event::HoverEnded | Event::FocusLost => {
                self.due = None;
                if let Some(shown) = self.shown.take() {
                    cx.hand_over_overlay(shown);
                }
            }
            Event::Action(Action::CONFIRM | Action::CANCEL)
            | Event::Wheel(_)
            | Event::PointerDownWithin(_)
            | Event::PointerUp(_)
            | Event::PointerCancelled
            | Event::DragStarted(_) => self.hide(cx),
            _ => return Reply::Pass,
        }
        match self.due {
            Some(due) if due > cx.now() => cx.request_tick_at(due),
            Some(_) => self.show(cx, overlay),
            None => {}
        }
        Reply::Pass
    }

    /// The tooltip that is nearest to the target has the say.
    fn arm(&mut self, cx: &mut EventCx) {
        let has_own = |widget: View| {
            widget.behavior::<BuiltTooltip>().is_some()
                || widget.floaters().any(|it| it.downcast::<Tooltip>().is_some())
        };
        // It would cover what the player is dragging.
        if cx.is_dragging() || cx.path_from_target().any(has_own) {
            self.hide(cx);
        } else if self.shown.is_none() {
            let delay =
                if cx.is_handed_overlay() { 0.0 } else { cx.style().tooltip_delay.clamp(0.0, LONGEST_DELAY) };
            self.due = Some(cx.now() + Duration::from_secs_f32(delay));
        }
    }

    fn show(&mut self, cx: &mut EventCx, overlay: impl FnOnce(Direction) -> Overlay) {
        self.due = None;
        let host = cx.tree().get(cx.id()).and_then(|this| this.host());
        if host.map_or(cx.state(), |host| host.state()).intersects(State::EDITING | State::DRAGGED) {
            return;
        }
        let side = cx.style().tooltip_side;
        let card = *self.shown.insert(cx.show_overlay(overlay(if cx.style().is_mirrored() {
            side.mirrored()
        } else {
            side
        })));
        if !cx.is_handed_overlay() {
            cx.defer(move |tree| {
                _ = tree.edit(card).map(|mut card| _ = card.play(&Timeline::fade_in(FADE_SECONDS)))
            });
        }
    }

    fn hide(&mut self, cx: &mut EventCx) {
        self.due = None;
        if let Some(shown) = self.shown.take() {
            cx.close_overlay(shown);
        }
    }
}

/// Whether focus has come by keys or a pad, which have no hover.
fn is_selecting(cx: &EventCx) -> bool {
    match cx.cause() {
        Cause::Keyboard | Cause::Pad(_) => true,
        Cause::Code => {
            cx.is_handed_overlay()
                || cx.input(cx.player()).is_some_and(|it| matches!(it.method, InputMethod::Pad(_)))
        }
        _ => false,
    }
}

/// A tooltip of any widgets, which are there all along, so that bindings and handles keep them up to date.
///
/// It comes and goes as [`Element::tooltip`] says, and takes no room in its parent.
#[derive(Debug, Default)]
pub struct Tooltip {
    timing: Timing,
}

/// A tooltip, to add as a child of the widget that it is about.
///
/// ```
/// # use proscenium::prelude::*;
/// let card = tooltip((text("Iron sword").look(Look::HEADING), text("Damage +4").name("Change")));
/// let sword = button("Sword").child(card.tooltip_side(Direction::Right).tooltip_delay(0.2));
/// ```
pub fn tooltip(content: impl Children) -> Element<Tooltip> {
    Element::new(Tooltip::default()).anchor(Anchor::TOP_LEFT).accessible_role(Role::Tooltip).children(content)
}

impl Widget for Tooltip {
    fn look(&self) -> Option<Look> {
        Some(Look::TOOLTIP)
    }

    fn floats(&self) -> bool {
        true
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        self.timing.event(cx, event, Overlay::floating)
    }
}

/// A tooltip whose widgets are built each time that it shows.
struct BuiltTooltip {
    build: Box<dyn Fn() -> Element + Send>,
    /// What it says, unless the game builds its content.
    words: Option<Phrase>,
    timing: Timing,
}

/// What a widget's plain tooltip says.
pub(crate) fn tooltip_of<'a>(widget: &View<'a>) -> Option<&'a Phrase> {
    widget.behavior::<BuiltTooltip>()?.words.as_ref()
}

impl BuiltTooltip {
    fn building<C: Children>(content: impl Fn() -> C + Send + 'static) -> Self {
        let card = move || column().look(Look::TOOLTIP).children(content()).erase();
        Self { build: Box::new(card), words: None, timing: Timing::default() }
    }

    fn saying(words: Phrase) -> Self {
        Self { words: Some(words.clone()), ..Self::building(move || text(&words)) }
    }

    fn replace<W: WidgetType + ?Sized>(mut self, on: &mut Edit<W>) {
        // One that shows is followed at once.
        self.timing.due = on
            .behavior_mut::<Self>()
            .and_then(|old| old.timing.due.or(old.timing.shown.map(|_| Duration::ZERO)));
        if self.timing.due.is_some() {
            on.request_tick();
        }
        on.remove_tooltip().set_hit_test(HitTest::Block).set_behavior(self);
    }
}

impl Behavior for BuiltTooltip {
    fn describe(&self, this: View, description: &mut Description) {
        if let Some(words) = &self.words {
            description.hint = this.translate(words);
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        self.timing.event(cx, event, |side| Overlay::new((self.build)(), side))
    }
}

impl<W: ?Sized> Element<W> {
    /// Shows these words on its `tooltip_side` once it has been hovered, selected by keys or pad, or held by a finger for its
    /// `tooltip_delay`. They go when it is pressed, left or scrolled.
    pub fn tooltip(self, words: impl Into<Phrase>) -> Self {
        self.hit_test(HitTest::Block).behavior(BuiltTooltip::saying(words.into()))
    }

    /// Gives it a tooltip with any content, which is built each time that the tooltip shows.
    pub fn tooltip_with<C: Children>(self, content: impl Fn() -> C + Send + 'static) -> Self {
        self.hit_test(HitTest::Block).behavior(BuiltTooltip::building(content))
    }
}

impl<W: WidgetType + ?Sized> Edit<'_, W> {
    /// Gives it a tooltip, or another one.
    pub fn set_tooltip(&mut self, words: impl Into<Phrase>) -> &mut Self {
        let words = words.into();
        if self.behavior_mut::<BuiltTooltip>().is_none_or(|old| old.words.as_ref() != Some(&words)) {
            BuiltTooltip::saying(words).replace(self);
        }
        self
    }

    /// Gives it a tooltip with any content, in place of any that it has.
    pub fn set_tooltip_with<C: Children>(&mut self, content: impl Fn() -> C + Send + 'static) -> &mut Self {
        BuiltTooltip::building(content).replace(self);
        self
    }

    /// Takes its tooltip away.
    pub fn remove_tooltip(&mut self) -> &mut Self {
        if let Some(shown) = self.behavior_mut::<BuiltTooltip>().and_then(|old| old.timing.shown) {
            // An overlay closes when its tree is removed.
            _ = self.other(shown).map(Edit::remove);
        }
        self.remove_behavior::<BuiltTooltip>()
    }
}
