//! Runs the passes in order until the display list shows every change.

use std::time::Duration;

use smallvec::SmallVec;

use super::{ScreenId, Subsystem, players::PlayerState};
use crate::{
    animation,
    diagnostic::Code,
    focus,
    input::PlayerId,
    layout,
    tree::{Attachment, Carrier, Edit, Event, FreshInput, Message, Pass, PendingAttachment, Retention},
};

/// Focus changes style, which may change layout, which may move focus. Widgets that keep that going are cut off.
const MOST_ROUNDS: u32 = 8;
/// Ending a drag or closing an overlay, which happens once places are final, may call a hook that changes everything again.
const MOST_RESTARTS: u32 = 3;

impl Subsystem {
    /// Lets time pass.
    pub fn advance(&mut self, dt: Duration) {
        let seconds = dt.as_secs_f32();
        self.tree.timers.updates += 1;
        self.messages.advance(dt);
        let fresh = self.tree.advance_clock(dt);
        let held = fresh.held_time(dt);
        self.run_transitions(seconds);
        self.poll_loads();
        self.run_warm_ups();
        self.perform_requests();
        self.fade_mouse_travel(seconds);
        for player in self.player_ids() {
            self.repeat_held_action(held, player);
            self.advance_holds(held.as_secs_f32(), player);
            self.advance_capture(held, player);
            self.scroll_by_stick(held.as_secs_f32(), player);
            self.scroll_under_drag(held.as_secs_f32(), player);
        }
        self.run_tweens(dt);
        self.tick_widgets(dt, &fresh);
        self.refresh_selections();
        self.settle();
        self.lend_devices();
        self.report_gameplay();
        self.move_cursors(seconds);
        self.settle();
    }

    pub fn next_frame_in(&self) -> Option<Duration> {
        let is_busy = |player: &PlayerState| {
            let is_dragging =
                self.tree.drags.get(&player.id).is_some_and(|it| matches!(it.carrier, Carrier::Pointer(_)));
            player.repeat.is_some()
                || player.capture.is_some()
                || !player.holds.is_empty()
                || player.cursor.is_moving
                || is_dragging
                || self.stick_scroll(player.id).is_some()
        };
        let is_moving = !(self.loads.is_empty()
            && self.warm_ups.is_empty()
            && self.is_settled()
            && self.actions.requests.is_empty()
            && self.actions.rebinds.is_empty())
            || self.has_transitions()
            || self.players.iter().any(is_busy);
        if is_moving { Some(Duration::ZERO) } else { self.tree.next_change_in() }
    }

    pub fn has_transitions(&self) -> bool {
        self.screens.iter().any(|screen| screen.is_in_transition())
    }

    fn is_settled(&self) -> bool {
        self.tree.is_settled()
            && self.classes.is_idle()
            && !(self.reconciler.pending || self.publisher.stale || self.extensions.is_stale())
    }

    /// With nothing changed, this is a few comparisons.
    pub fn settle(&mut self) {
        if !self.is_settled() {
            self.surviving_panics(Self::run_passes);
        }
    }

    fn run_passes(&mut self) {
        self.tree.nodes.drop_orphans();
        self.tree.dirty.revision += 1;
        for _ in 0..MOST_RESTARTS {
            self.lay_out_and_focus();
            self.compose_and_follow();
            if self.is_quiet()
                && self.tree.requests.reveal.is_empty()
                && !self.reconciler.pending
                && !self.tree.dirty.roots
            {
                break;
            }
        }
        self.report_restless_pass();
        self.tree.resume_transitions();
        for missing in self.tree.resources.typesetter.missing.drain(..) {
            let player = self.devices.desk().unwrap_or(PlayerId::ONE);
            self.messages.send(Message::new(missing, player, None), Retention::Lasting);
        }
    }

    /// Names the first pass that still has work after all its rounds, and the widget that it has to visit.
    fn report_restless_pass(&self) {
        let (dirty, instances, focus_requests) =
            (&self.tree.dirty, &self.tree.dirty.instances, &self.tree.requests.focus);
        let waiting = [
            (Pass::Bind, instances.stale.first()),
            (Pass::Style, dirty.style.first()),
            (Pass::Arrange, dirty.arrange.first()),
            (Pass::Layout, dirty.layout.first()),
            (Pass::Focus, focus_requests.first().map(|(widget, _)| widget)),
        ];
        if let Some((pass, &widget)) = waiting.into_iter().find_map(|(pass, widget)| Some((pass, widget?))) {
            let fault = format!(
                "the {pass:?} pass does not settle, since this keeps changing; the rest waits for the next update"
            );
            self.tree.warn(widget, Code::NotSettled, fault);
        }
    }

    /// Runs bindings, hooks, layout and focus until they stop changing each other.
    fn lay_out_and_focus(&mut self) {
        for _ in 0..MOST_ROUNDS {
            self.run_classes();
            self.sync_extensions();
            self.tree.restyle();
            if self.reconciler.pending || self.tree.roots.values().any(|root| root.controls_changed) {
                self.reconcile();
            }
            self.lay_out();
            if !self.classes.is_idle() {
                self.with_classes(|pass| pass.construct());
                self.deliver_for_classes();
            }
            self.repair_focus();
            self.publish_input();
            if self.is_quiet() {
                self.reveal();
            }
            if self.is_quiet() {
                break;
            }
        }
    }

    /// Paints, and then moves what follows the widgets' final places: cursors, ghosts and overlays.
    fn compose_and_follow(&mut self) {
        self.lay_out();
        self.reveal();
        self.lay_out();
        self.composer.run(&mut self.tree);
        // Painting has clamped the scrollers, so places are final only now.
        self.refresh_selections();
        self.move_cursors(0.0);
        self.tend_typing();
        self.tend_drags();
        self.lay_out();
        self.tend_overlays();
        // An overlay that has been given another scale or less room changes its size, and so its place.
        if !self.is_quiet() {
            self.lay_out();
            self.tend_overlays();
        }
        self.lay_out();
        self.composer.run(&mut self.tree);
        self.tree.dirty.roots = self.tree.roots.values().any(|root| root.controls_changed);
        if self.composer.take_has_moved() {
            self.follow_hover();
        }
    }

    /// Only the passes that the next move of focus depends on.
    pub fn settle_focus(&mut self) {
        self.lay_out();
        self.repair_focus();
        self.reveal();
        self.lay_out();
    }

    /// Runs the style, arrange and layout passes until widgets have their places.
    fn lay_out(&mut self) {
        for _ in 0..MOST_ROUNDS {
            self.tree.restyle();
            self.tree.arrange();
            self.run_classes();
            self.tree.restyle();
            layout::run(&mut self.tree);
            if self.tree.dirty.arrange.is_empty() {
                break;
            }
        }
    }

    fn is_quiet(&self) -> bool {
        let (dirty, attachments, focus_requests) =
            (&self.tree.dirty, &self.tree.requests.attachments, &self.tree.requests.focus);
        [&dirty.style, &dirty.layout, &dirty.arrange].iter().all(|queue| queue.is_empty())
            && focus_requests.is_empty()
            && attachments.is_empty()
            && self.tree.dirty.instances.is_empty()
            && self.classes.is_idle()
    }

    fn reveal(&mut self) {
        for id in std::mem::take(&mut self.tree.requests.reveal) {
            focus::reveal(&mut self.tree, id);
        }
    }

    /// Picks up what new widgets have brought.
    pub(super) fn adopt_attachments(&mut self) {
        for PendingAttachment { widget, attachment } in std::mem::take(&mut self.tree.requests.attachments) {
            match attachment {
                Attachment::WatchInput => self.publisher.watch(widget),
                Attachment::Play { timeline, stagger } => {
                    let play = |mut edit: Edit| match stagger {
                        Some(interval) => edit.stagger(&timeline, interval).err(),
                        None => edit.play(&timeline).err(),
                    };
                    if let Some(error) = self.tree.edit(widget).ok().and_then(play) {
                        self.tree.warn(
                            widget,
                            Code::NotShown,
                            format!("a timeline cannot be played: {error}"),
                        );
                    }
                }
                Attachment::Warn { code, message } => self.tree.warn(widget, code, message),
                Attachment::AddBinding(binding) => self.actions.add(widget, binding),
                Attachment::ReplaceBinding(binding) => self.actions.replace(widget, binding),
                Attachment::RemoveBindings(action) => self.actions.remove(widget, action),
                Attachment::RemoveAllBindings => self.actions.remove_all(widget),
                Attachment::ExtensionPoint(point) => self.add_point(widget, point),
            }
            self.publisher.stale = true;
        }
    }

    /// Keeps the promise that an active screen with a usable control has focus in every drawn frame.
    fn repair_focus(&mut self) {
        for (id, asker) in std::mem::take(&mut self.tree.requests.focus) {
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
        let timer = self.tree.stats.profile.start(Pass::Focus, changed.iter().map(|it| &it.0));
        self.actions.prune(&self.tree);
        self.prune_points();
        self.release_unusable_widgets();
        for player in self.player_ids() {
            if let Some(screen) = self.selecting_on(player).filter(|screen| changed.contains(screen)) {
                self.select(screen, player, |mode, cx| mode.restore(cx));
            }
        }
        self.tree.stats.profile.stop(timer);
    }

    fn refresh_selections(&mut self) {
        for player in self.player_ids() {
            if let Some(screen) = self.selecting_on(player) {
                self.select(screen, player, |mode, cx| mode.refresh(cx));
            }
        }
    }

    fn run_tweens(&mut self, dt: Duration) {
        let (animations, profile) = (&self.tree.animations, &mut self.tree.stats.profile);
        let (tweens, blends, timelines) = (&animations.tweens, &animations.blends, &animations.timelines);
        if tweens.is_empty() && blends.is_empty() && timelines.is_empty() {
            return;
        }
        let timer = if tweens.is_empty() {
            profile.start(Pass::Animate, blends.keys())
        } else {
            profile.start(Pass::Animate, tweens.keys().map(|it| &it.0))
        };
        let messages = animation::run(&mut self.tree, dt);
        self.tree.stats.profile.stop(timer);
        for (widget, value) in messages {
            if let (Some(frame), Some(player)) = (self.tree.frame_of(widget), self.player_around(widget)) {
                self.tree.outbox.push(value.sent_by(player, Some(widget)));
                self.deliver_messages(ScreenId(frame));
            }
        }
    }

    fn tick_widgets(&mut self, dt: Duration, fresh: &FreshInput) {
        let mut ticking = std::mem::take(&mut self.tree.timers.ticking);
        ticking.sort_unstable();
        ticking.dedup();
        for id in ticking {
            if let Some(player) = self.player_around(id) {
                self.dispatch(id, Event::Tick(fresh.tick_time(&self.tree, id, dt)), player);
            }
        }
    }
}
