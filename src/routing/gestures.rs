//! Double clicks and long presses.

use std::time::Duration;

use glam::Vec2;

use super::{RoutingCx, pointer::Pointers};
use crate::{
    input::{MouseButton, PlayerId},
    tree::{Event, EventOrigin, WidgetId},
};

const DOUBLE_CLICK: Duration = Duration::from_millis(400);
const LONG_PRESS: Duration = Duration::from_millis(500);
/// How far apart two taps may be, in drag thresholds.
const DOUBLE_CLICK_REACH: f32 = 3.0;

/// A click that a second one may follow.
#[derive(Clone, Copy)]
pub(super) struct FirstClick {
    widget: WidgetId,
    player: PlayerId,
    position: Vec2,
    time: Duration,
}

impl Pointers {
    /// Notes a click or a tap on a widget, and tells the widget if that is the second of two.
    pub(super) fn count_click(&mut self, cx: &mut RoutingCx, pointer: usize, widget: WidgetId) {
        let state = &self.all[pointer];
        let (event, player) = (state.event(Vec2::ZERO, Some(MouseButton::Left)), state.player);
        let click = FirstClick { widget, player, position: event.position, time: cx.tree.timers.clock.now };
        let reach = DOUBLE_CLICK_REACH * cx.settings.drag_threshold * cx.players.scale(player);
        let is_second = self.first_click.take().is_some_and(|first| {
            (first.widget, first.player) == (widget, player)
                && click.time <= first.time + DOUBLE_CLICK
                && first.position.distance(click.position) <= reach
        });
        if is_second {
            cx.dispatch(widget, Event::DoubleClick(event), player);
        } else {
            self.first_click = Some(click);
        }
    }

    /// Whether one of a player's presses may still become a long one.
    pub(super) fn awaits_long_press(&self, player: PlayerId) -> bool {
        let mut captures =
            self.all.iter().filter(|pointer| pointer.player == player).filter_map(|pointer| pointer.capture);
        captures.any(|capture| capture.is_resting() && capture.held < LONG_PRESS)
    }

    /// Lets time pass for a player's resting presses, and offers those that have become long. Returns the pointers whose
    /// presses a widget has taken.
    pub(super) fn advance_long_presses(
        &mut self,
        cx: &mut RoutingCx,
        dt: Duration,
        player: PlayerId,
    ) -> Vec<usize> {
        let mut taken = Vec::new();
        for pointer in 0..self.all.len() {
            let state = &mut self.all[pointer];
            let Some(capture) = state.capture.as_mut().filter(|capture| {
                state.player == player && capture.is_resting() && capture.held < LONG_PRESS
            }) else {
                continue;
            };
            capture.held += dt;
            let (widget, is_long) = (capture.widget, capture.held >= LONG_PRESS);
            let (event, origin) = (
                Event::LongPress(state.event(Vec2::ZERO, Some(MouseButton::Left))),
                EventOrigin::new(state.cause()),
            );
            if is_long && cx.with_origin(origin, |cx| cx.dispatch(widget, event, player)).is_some() {
                taken.push(pointer);
            }
        }
        taken
    }
}
