//! Letting a frame's time pass.

use std::time::Duration;

use super::{Coordinator, surfaces, warm_up};
use crate::{
    animation,
    projection::WorldFrame,
    routing::stick_pointer,
    screens::ScreenId,
    tree::{Event, FreshInput},
};

impl Coordinator {
    /// Moves on all that takes time, and then runs the passes.
    pub fn update(&mut self, dt: Duration) {
        self.surviving_panics(|this| {
            let seconds = dt.as_secs_f32();
            let fresh = std::mem::take(&mut this.input.fresh);
            this.tree.timers.updates += 1;
            this.tree.advance_clock(dt, &fresh);
            this.messages.advance(dt);

            this.reconciler.cut_offs = 0;
            this.reconciler.is_pending |= this.screens.advance_transitions(&mut this.tree, seconds);
            this.poll_loads();
            surfaces::follow_users(this);
            warm_up::run_waiting(this);

            this.perform_requests();
            this.router.fade_mouse_travel(seconds);
            let held = fresh.held_time(dt);
            for player in this.players.ids() {
                this.repeat_held_action(held, player);
                this.route(|router, cx| router.advance(cx, held, player));
            }

            this.animate(dt);
            this.tick_widgets(dt, &fresh);
            this.refresh_selections();
            this.settle();
            this.conclude_input();
            this.move_cursors(seconds);
            this.settle();
        });
    }

    /// How long the host may sleep before something changes by itself.
    pub fn next_frame_in(&self) -> Option<Duration> {
        let is_waiting = !(self.loads.is_empty() && self.warm_ups.is_empty() && self.requests.is_empty());
        let is_moving = self.screens.has_transitions()
            || self.selections.has_moving_cursors()
            || self.players.ids().into_iter().any(|player| self.router.needs_frames(self.view(), player));
        if is_waiting || is_moving || self.reconciler.is_pending || self.has_work() {
            Some(Duration::ZERO)
        } else {
            self.tree.next_change_in()
        }
    }

    /// Shows the world to the surfaces and to each player's selection mode, and brings their cursors to it.
    pub fn observe_world(&mut self, frame: &WorldFrame) {
        surfaces::observe(self, frame);
        for player in self.players.ids() {
            let Some(screen) = self.screens.selecting_on(player) else { continue };
            let to_units = self.tree.roots[screen.root].transform().inverse();
            let mut view = frame.view(player, self.players.viewport(player).transform(&to_units));
            if screen.config.is_in_world {
                view.surfaces.extend(surfaces::near(self, player, &to_units));
            }
            self.select(screen.id, player, |mode, cx| mode.observe_world(cx, &view));
        }
        self.move_cursors(0.0);
    }

    /// Lets each player's selection follow what has moved.
    pub(super) fn refresh_selections(&mut self) {
        for player in self.players.ids() {
            if let Some(screen) = self.screens.selecting_on(player) {
                self.select(screen.id, player, |mode, cx| mode.refresh(cx));
            }
        }
    }

    pub(super) fn move_cursors(&mut self, seconds: f32) {
        self.selections.move_cursors(
            &mut self.tree,
            &self.screens,
            &self.players,
            |player| stick_pointer::position(&self.router, player),
            self.settings.cursor,
            seconds,
        );
    }

    /// Moves tweens, timelines and state transitions on, and delivers their messages.
    fn animate(&mut self, dt: Duration) {
        if self.tree.animations.eases_data {
            self.class_cx().advance_eased_values();
        }
        for (widget, payload) in animation::run(&mut self.tree, dt) {
            if let Some(player) = self.tree.player_of(widget) {
                self.deliver(self.tree.frame_of(widget).map(ScreenId), payload.sent_by(player, Some(widget)));
            }
        }
    }

    fn tick_widgets(&mut self, dt: Duration, fresh: &FreshInput) {
        for widget in std::mem::take(&mut self.tree.timers.ticking) {
            if let Some(player) = self.tree.player_of(widget) {
                let tick = Event::Tick(fresh.tick_time(&self.tree, widget, dt));
                self.route(|_, cx| cx.dispatch(widget, tick, player));
            }
        }
    }
}
