//! Runs the passes in order until the display list shows every change.

use std::time::Duration;

use smallvec::SmallVec;

use super::{ActionBinding, ExtensionPoint, ScreenId, Subsystem, routing::Unbind};
use crate::{
    animation, focus, layout,
    tree::{Event, WatchInput},
};

/// Focus changes style, which may change layout, which may move focus. Widgets that keep that going are cut off.
const MOST_ROUNDS: u32 = 8;

impl Subsystem {
    /// Lets time pass.
    pub fn advance(&mut self, dt: Duration) {
        let seconds = dt.as_secs_f32();
        self.tree.frame += 1;
        self.messages.begin_update();
        self.run_transitions(seconds);
        self.poll_loads();
        self.perform_requests();
        self.fade_mouse_travel(seconds);
        for player in self.player_ids() {
            self.repeat_held_action(dt, player);
            self.advance_holds(seconds, player);
            self.advance_capture(dt, player);
        }
        self.run_tweens(dt);
        self.tick_widgets(dt);
        self.refresh_selections();
        self.settle();
        self.move_cursors(seconds);
        self.settle();
    }

    pub fn needs_frame(&self) -> bool {
        let is_waiting =
            !(self.tree.ticking.is_empty() && self.tree.tweens.is_empty() && self.loads.is_empty());
        is_waiting
            || !self.is_settled()
            || !self.actions.requests.is_empty()
            || self.screens.iter().any(|screen| screen.is_in_transition())
            || (self.players.iter()).any(|it| {
                it.repeat.is_some() || it.capture.is_some() || !it.holds.is_empty() || it.cursor.is_moving
            })
    }

    fn is_settled(&self) -> bool {
        self.tree.is_settled()
            && !(self.reconciler.pending || self.publisher.stale || self.extensions.is_stale())
    }

    /// With nothing changed, this is a few comparisons.
    pub fn settle(&mut self) {
        if self.is_settled() {
            return;
        }
        for _ in 0..MOST_ROUNDS {
            self.sync_extensions();
            self.tree.restyle();
            if self.reconciler.pending || self.tree.roots.values().any(|root| root.controls_changed) {
                self.reconcile();
            }
            layout::run(&mut self.tree);
            self.repair_focus();
            self.publish_input();
            let tree = &self.tree;
            let is_quiet =
                tree.dirty.style.is_empty() && tree.dirty.layout.is_empty() && tree.focus_requests.is_empty();
            if is_quiet && tree.attachments.is_empty() {
                break;
            }
        }
        self.tree.restyle();
        layout::run(&mut self.tree);
        for id in std::mem::take(&mut self.tree.reveal_requests) {
            focus::reveal(&mut self.tree, id);
        }
        self.composer.run(&mut self.tree);
        // Painting has clamped the scrollers, so places are final only now.
        self.refresh_selections();
        self.move_cursors(0.0);
        self.tree.restyle();
        layout::run(&mut self.tree);
        self.composer.run(&mut self.tree);
        self.tree.dirty.roots = self.tree.roots.values().any(|root| root.controls_changed);
    }

    /// Picks up what new widgets have brought.
    pub(super) fn adopt_attachments(&mut self) {
        for (widget, attachment) in std::mem::take(&mut self.tree.attachments) {
            if attachment.is::<WatchInput>() {
                self.publisher.watch(widget);
            } else if let Some(Unbind(action)) = attachment.downcast_ref() {
                self.actions.remove(widget, *action);
            } else {
                match attachment.downcast::<ActionBinding>() {
                    Ok(binding) => self.actions.add(widget, *binding),
                    Err(other) => other
                        .downcast::<ExtensionPoint>()
                        .into_iter()
                        .for_each(|it| self.add_point(widget, *it)),
                }
            }
            self.publisher.stale = true;
        }
    }

    /// Keeps the promise that an active screen with a usable control has focus in every drawn frame.
    fn repair_focus(&mut self) {
        for (id, asker) in std::mem::take(&mut self.tree.focus_requests) {
            if let Some(screen) = self.screen_around(id).filter(|screen| !screen.is_logical()) {
                let player = asker.filter(|&asker| screen.seats(asker)).unwrap_or(screen.player);
                self.select(screen.id, player, |mode, cx| mode.select_widget(cx, id));
            }
        }
        let mut changed = SmallVec::<[ScreenId; 4]>::new();
        for root in self.tree.roots.values_mut() {
            if std::mem::take(&mut root.controls_changed) {
                changed.push(ScreenId(root.frame));
            }
        }
        if changed.is_empty() {
            return;
        }
        self.actions.prune(&self.tree);
        self.prune_points();
        self.release_unusable_widgets();
        for player in self.player_ids() {
            if let Some(screen) = self.selecting_on(player).filter(|screen| changed.contains(screen)) {
                self.select(screen, player, |mode, cx| mode.restore(cx));
            }
        }
    }

    fn refresh_selections(&mut self) {
        for player in self.player_ids() {
            if let Some(screen) = self.selecting_on(player) {
                self.select(screen, player, |mode, cx| mode.refresh(cx));
            }
        }
    }

    fn run_tweens(&mut self, dt: Duration) {
        for (widget, on_finish) in animation::run(&mut self.tree, dt) {
            if let (Some(frame), Some(player)) = (self.tree.frame_of(widget), self.player_around(widget)) {
                self.tree.emit(&on_finish, (), player, widget);
                self.deliver_messages(ScreenId(frame));
            }
        }
    }

    fn tick_widgets(&mut self, dt: Duration) {
        let mut ticking = std::mem::take(&mut self.tree.ticking);
        ticking.sort_unstable();
        ticking.dedup();
        for id in ticking {
            if let Some(player) = self.player_around(id) {
                self.dispatch(id, Event::Tick(dt), player);
            }
        }
    }
}
