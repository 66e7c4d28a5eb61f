//! Smooth scrolling. A scroller's offset changes at once, and only its picture lags behind.

use std::{collections::BTreeMap, time::Duration};

use glam::Vec2;

use super::{Edit, EventCx, Tree, WidgetId, clock::LONGEST_FIRST_STEP};
use crate::{
    geometry::sanitize,
    style::{Changes, Ease},
};

pub(crate) type ScrollLags = BTreeMap<WidgetId, ScrollLag>;

pub(crate) struct ScrollLag {
    /// How far the picture was from the offset when that last changed.
    from: Vec2,
    elapsed: Duration,
}

impl Tree {
    /// Has a widget's picture follow smoothly, when its offset has just changed by `moved`.
    pub(crate) fn smooth_scroll(&mut self, id: WidgetId, moved: Vec2) {
        let node = &self.nodes[id];
        let is_instant =
            self.timers.clock.reduced_motion || node.skips_transitions || node.style.scroll_transition <= 0.0;
        if is_instant || moved == Vec2::ZERO || node.item.is_none() {
            return;
        }
        // From further than one view away, it would only flicker past.
        let from = (node.scroll_lag - moved.map(sanitize)).clamp(-node.size, node.size);
        self.animations.scroll_lags.insert(id, ScrollLag { from, elapsed: Duration::ZERO });
        self.set_scroll_lag(id, from);
    }

    /// Scrolls a widget as far as it goes towards an offset, smoothly.
    pub(crate) fn scroll_smoothly(&mut self, id: WidgetId, offset: Vec2) {
        let before = self.nodes[id].scroll;
        self.set_scroll(id, offset.min(self.nodes[id].max_scroll));
        self.smooth_scroll(id, self.nodes[id].scroll - before);
    }

    pub(crate) fn advance_scroll_lags(&mut self, dt: Duration) {
        for (id, mut lag) in std::mem::take(&mut self.animations.scroll_lags) {
            let Some(node) = self.nodes.get(id) else { continue };
            lag.elapsed += if lag.elapsed.is_zero() { dt.min(LONGEST_FIRST_STEP) } else { dt };
            let time = lag.elapsed.as_secs_f32() / node.style.scroll_transition;
            if (0.0..0.999).contains(&time) && !self.timers.clock.reduced_motion {
                self.set_scroll_lag(id, lag.from * (1.0 - Ease::OutCubic.at(time)));
                self.animations.scroll_lags.insert(id, lag);
            } else {
                self.set_scroll_lag(id, Vec2::ZERO);
            }
        }
    }

    /// Brings every picture to its offset.
    pub(crate) fn finish_scroll_lags(&mut self) {
        for id in std::mem::take(&mut self.animations.scroll_lags).into_keys() {
            self.set_scroll_lag(id, Vec2::ZERO);
        }
    }

    fn set_scroll_lag(&mut self, id: WidgetId, lag: Vec2) {
        if let Some(node) = self.nodes.get_mut(id) {
            node.scroll_lag = lag;
            self.invalidate(id, Changes::COMPOSE | Changes::PAINT);
        }
    }
}

impl EventCx<'_> {
    /// Says that the widget has just scrolled by this much, and has its picture follow over its `scroll_transition`.
    pub fn smooth_scroll(&mut self, moved: Vec2) {
        self.tree.smooth_scroll(self.id, moved);
    }
}

impl<W: ?Sized> Edit<'_, W> {
    /// Says that it has just been scrolled by this much, and has its picture follow over its `scroll_transition`.
    pub fn smooth_scroll(&mut self, moved: impl Into<Vec2>) -> &mut Self {
        self.tree.smooth_scroll(self.id, moved.into());
        self
    }
}
