//! A clipped box whose content scrolls.

use super::scrolling::Scrolling;
use crate::properties;
use crate::{
    description::{Description, Role},
    style::{Look, Scroll},
    tree::{AnyProperty, Element, Event, EventCx, Interaction, PaintCx, Reply, View, Widget},
};

/// Scrolls by the wheel, the right stick, its bar and a finger, and follows focus. The bar lies over the padding and
/// takes no room, so its coming and going never changes the layout.
#[derive(Debug, Default)]
pub struct Scroller {
    scrolling: Scrolling,
}

/// A column that scrolls up and down. For a row, add `.flow(Flow::Row).scroll(Scroll::Horizontal)`.
///
/// Directions scroll it to what lies before, between and after its controls. If it holds only text, a direction that leads
/// to no control scrolls it; make it `.focusable(true)` to give it a place of its own among the controls.
///
/// ```
/// # use proscenium::prelude::*;
/// let levels = scroller().max_height(400.0).extend((1..=40).map(|level| button(format!("Level {level}"))));
/// ```
pub fn scroller() -> Element<Scroller> {
    Element::new(Scroller::default()).scroll(Scroll::Vertical)
}

properties!(Scroller {
    /// Whether the mouse drags and flicks its content as a finger does, as on a map.
    DRAGS_WITH_MOUSE, drags_with_mouse(bool), set_drags_with_mouse: bool = scrolling.drags_with_mouse, Paint;
    /// Whether it has a bar while there is more than it shows, as by default.
    SHOWS_BAR, shows_bar(bool), set_shows_bar: bool = scrolling.shows_bar, Paint;
});

impl Widget for Scroller {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::SCROLLER)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Area
    }

    fn describe(&self, this: View, description: &mut Description) {
        description.role = (this.max_scroll_offset() != glam::Vec2::ZERO).then_some(Role::ScrollView);
        // With focus, it is there to be read.
        if this.takes_focus() {
            description.value = this.children().map(|it| it.spoken_text()).collect::<Vec<_>>().join(" ");
        }
    }

    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        old.downcast_mut::<Self>().is_some_and(|old| old.scrolling.is_still())
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn paint_over(&mut self, cx: &mut PaintCx) {
        self.scrolling.paint_widget_bars(cx);
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        self.scrolling.scroll_widget(cx, event)
    }
}
