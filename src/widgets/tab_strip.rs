//! The part of a bar of tabs that scrolls when they do not fit.

use glam::Vec2;

use super::scrolling::Scrolling;
use crate::{
    description::Role,
    geometry::Rect,
    style::{Flow, Level, Scroll},
    tree::{Edit, Element, Event, EventCx, Interaction, Reply, Widget},
};

/// The room around the tabs, in which their focus rings are not cut off.
const RING_ROOM: f32 = 4.0;
/// How much of the next tab shows beside the selected one, so that it is plain that there are more.
const GLIMPSE: f32 = 48.0;

/// It arranges the tabs as the bar around it would.
#[derive(Debug, Default)]
pub(super) struct Strip {
    selected: usize,
    /// The box of the tab that was last scrolled to, and its own size at the time.
    revealed: Option<(Rect, Vec2)>,
    scrolling: Scrolling,
}

pub(super) fn strip() -> Element<Strip> {
    let mut strip = Strip::default();
    strip.scrolling.shows_bar = false;
    Element::new(strip)
        .flow(Flow::Row)
        .scroll(Scroll::Horizontal)
        .padding(RING_ROOM)
        .margin(-RING_ROOM)
        .accessible_role(Role::TabList)
}

impl Strip {
    pub fn show(this: &mut Edit<Self>, selected: usize) {
        this.update(Level::Arrange, |strip| strip.selected = selected);
    }

    fn reveal(&mut self, this: &mut Edit) {
        let view = this.view();
        let Some(tab) = view.children().nth(self.selected).map(|tab| Rect::at(tab.corner(), tab.size()))
        else {
            return;
        };
        let before = self.revealed.replace((tab, view.size()));
        if before == self.revealed {
            return;
        }
        let glimpse = ((view.size() - tab.size()) * 0.5).clamp(Vec2::ZERO, Vec2::splat(GLIMPSE));
        let from = view.scroll_offset();
        let to = from
            .max(tab.max + glimpse - view.size())
            .min(tab.min - glimpse)
            .clamp(Vec2::ZERO, view.max_scroll_offset());
        this.set_scroll_offset(to).smooth_scroll(to - from);
    }
}

impl Widget for Strip {
    fn type_name(&self) -> &'static str {
        "TabStrip"
    }

    fn interaction(&self) -> Interaction {
        Interaction::Area
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let Some(bar) = this.view().parent().map(|bar| bar.style()) else { return };
        let (flow, gap, align, wraps) = (bar.flow, bar.gap, bar.align, bar.wrap);
        let growth = this.view().children().map(|tab| tab.style().grow).sum();
        this.set_flow(flow).set_gap(gap).set_align(align).set_wrap(wraps).set_grow(growth);
        this.set_scroll(if flow == Flow::Row && !wraps { Scroll::Horizontal } else { Scroll::Vertical });
        self.reveal(this);
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        self.scrolling.scroll_widget(cx, event)
    }
}
