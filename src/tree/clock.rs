//! The UI's time, and what waits for it.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use super::{PaintCx, Tree, WidgetId};
use crate::style::{Changes, Ease, State};

/// The most of an update's time that counts for what input has started since the last update.
///
/// Input has no time stamp, so it may have come at the very end of a sleep or a hitch. A frame of ordinary length counts whole.
pub(super) const LONGEST_FIRST_STEP: Duration = Duration::from_millis(34);

/// What input has started since the last update.
#[derive(Default)]
pub(crate) struct FreshInput {
    /// Whether there has been any input.
    pub has_event: bool,
    /// Whether a key, button or finger has gone down, or a stick has left its dead zone.
    pub has_press: bool,
    /// The widgets that have begun to wait for a tick in answer to it.
    pub timers: BTreeSet<WidgetId>,
}

impl FreshInput {
    /// Notes that a widget is about to ask for a tick, in case that is its answer to input.
    pub(super) fn note_timer(&mut self, tree: &Tree, id: WidgetId) {
        let is_waiting =
            || tree.timers.ticking.contains(&id) || tree.timers.alarms.contains_key(&(id, Alarm::Tick));
        if self.has_event && !is_waiting() {
            self.timers.insert(id);
        }
    }

    /// The part of an update's time that counts for held keys, buttons and sticks.
    pub fn held_time(&self, dt: Duration) -> Duration {
        if self.has_press { dt.min(LONGEST_FIRST_STEP) } else { dt }
    }

    /// The part of an update's time that a widget's tick tells of.
    pub fn tick_time(&self, tree: &Tree, widget: WidgetId, dt: Duration) -> Duration {
        if self.timers.contains(&widget) {
            dt.min(LONGEST_FIRST_STEP)
        } else if tree.nodes.get(widget).is_some_and(|node| node.state.contains(State::PRESSED)) {
            self.held_time(dt)
        } else {
            dt
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    pub now: Duration,
    pub reduced_motion: bool,
}

/// What a widget has asked for at some time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Alarm {
    Tick,
    /// This waits until the widget shows, so that a hidden one lets the host sleep.
    Repaint,
}

/// The UI's clock, and the widgets that wait for it.
#[derive(Default)]
pub(crate) struct Timers {
    pub clock: Clock,
    /// How many updates there have been.
    pub updates: u64,
    /// The widgets that get a tick in the next update.
    pub ticking: BTreeSet<WidgetId>,
    /// The time at which each widget wants a tick or a repaint.
    pub alarms: BTreeMap<(WidgetId, Alarm), Duration>,
}

impl Tree {
    /// Moves the clock on, and queues the ticks and repaints that are due.
    pub(crate) fn advance_clock(&mut self, dt: Duration, fresh: &FreshInput) {
        for &id in &fresh.timers {
            if let Some(time) =
                self.timers.alarms.get_mut(&(id, Alarm::Tick)).filter(|time| **time > self.timers.clock.now)
            {
                *time = time.saturating_add(dt.saturating_sub(LONGEST_FIRST_STEP));
            }
        }
        self.timers.clock.now = self.timers.clock.now.saturating_add(dt);
        let mut alarms = std::mem::take(&mut self.timers.alarms);
        alarms.retain(|&(id, alarm), &mut time| {
            let is_due = time <= self.timers.clock.now && self.is_awaited(id, alarm);
            match alarm {
                _ if !is_due => return self.nodes.contains_key(id),
                Alarm::Tick => _ = self.timers.ticking.insert(id),
                Alarm::Repaint => self.invalidate(id, Changes::PAINT),
            }
            false
        });
        self.timers.alarms = alarms;
    }

    /// How long it is until something in the tree changes by itself.
    pub(crate) fn next_change_in(&self) -> Option<Duration> {
        if !self.timers.ticking.is_empty() || self.animations.has_transitions() {
            return Some(Duration::ZERO);
        }
        let alarms = self.timers.alarms.iter().filter(|&(&(id, alarm), _)| self.is_awaited(id, alarm));
        let tweens =
            self.animations.tweens.values().filter(|it| !(it.is_endless() && self.holds_still(it.property)));
        let tweens = tweens.map(|it| (it.widget, it.clock, it.is_endless()));
        let timelines = self.animations.timelines.iter().flat_map(|(&widget, all)| {
            all.iter().map(move |playing| (widget, playing.clock, playing.timeline.is_endless()))
        });
        let animations =
            tweens.chain(timelines).filter(|&(id, _, is_endless)| !is_endless || self.is_drawn(id));
        (alarms.map(|(_, time)| time.saturating_sub(self.timers.clock.now)))
            .chain(animations.map(|(_, clock, _)| Duration::from_secs_f64((-clock).max(0.0))))
            .min()
    }

    /// Whether any tween or timeline will end, and whether any will not.
    pub(crate) fn has_animations(&self) -> (bool, bool) {
        let endless = || {
            self.animations
                .tweens
                .values()
                .map(|it| it.is_endless())
                .chain(self.animations.timelines.values().flatten().map(|it| it.timeline.is_endless()))
        };
        (self.animations.has_transitions() || endless().any(|it| !it), endless().any(|it| it))
    }

    fn is_awaited(&self, id: WidgetId, alarm: Alarm) -> bool {
        if alarm == Alarm::Repaint { self.is_drawn(id) } else { self.nodes.contains_key(id) }
    }

    fn is_drawn(&self, id: WidgetId) -> bool {
        self.is_shown(id) && self.roots.drawing_order.contains(&self.nodes[id].root)
    }
}

/// A number that a widget draws on its way to where it should be, such as the place of a switch's knob.
///
/// It starts there, and under reduced motion it is always there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Eased(Option<Way>);

#[derive(Clone, Copy, Debug)]
struct Way {
    from: f32,
    to: f32,
    start: Duration,
}

impl Eased {
    /// Where it is now. It has the widget painted again until it has arrived.
    pub fn toward(&mut self, cx: &mut PaintCx, to: f32, seconds: f32) -> f32 {
        let now = cx.now();
        let at = |way: Way| {
            let time = now.saturating_sub(way.start).as_secs_f32() / seconds;
            if time < 1.0 { way.from + (way.to - way.from) * Ease::OutCubic.at(time) } else { way.to }
        };
        let way = match self.0.filter(|_| !cx.reduced_motion() && !cx.skips_transitions) {
            Some(way) if way.to == to => way,
            Some(way) => Way { from: at(way), to, start: now },
            None => Way { from: to, to, start: now },
        };
        let value = at(way);
        self.0 = Some(if value == to { Way { from: to, ..way } } else { way });
        if value != to {
            cx.repaint_at(now);
        }
        value
    }

    /// Whether it has arrived at this value, which [`Widget::recycle`](super::Widget::recycle) wants to know.
    pub fn rests_at(&self, value: f32) -> bool {
        self.0.is_some_and(|way| way.from == value && way.to == value)
    }
}
