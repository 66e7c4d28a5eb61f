//! Runs the passes in order until the display list shows every change.

use std::time::Duration;

use super::{ScreenId, Subsystem};
use crate::{focus, layout, tree::Event};

/// Focus changes style, which may change layout, which may move focus. Widgets that keep that going are cut off.
const MOST_ROUNDS: u32 = 8;

impl Subsystem {
    /// Lets time pass.
    pub fn advance(&mut self, dt: Duration) {
        self.tree.frame += 1;
        self.messages.begin_update();
        self.repeat_held_actions(dt);
        self.tick_widgets(dt);
        self.refresh_selections();
        self.settle();
    }

    pub fn needs_frame(&self) -> bool {
        !self.tree.is_settled()
            || self.reconciler.pending
            || !self.tree.ticking.is_empty()
            || self.players.iter().any(|player| player.repeat.is_some())
    }

    /// With nothing changed, this is one comparison.
    pub fn settle(&mut self) {
        if self.tree.is_settled() && !self.reconciler.pending {
            return;
        }
        for _ in 0..MOST_ROUNDS {
            self.tree.restyle();
            if self.reconciler.pending || self.tree.roots.values().any(|root| root.controls_changed) {
                self.reconcile();
            }
            layout::run(&mut self.tree);
            self.repair_focus();
            if self.tree.dirty.style.is_empty()
                && self.tree.dirty.layout.is_empty()
                && self.tree.focus_requests.is_empty()
            {
                break;
            }
        }
        self.tree.restyle();
        layout::run(&mut self.tree);
        for id in std::mem::take(&mut self.tree.reveal_requests) {
            focus::reveal(&mut self.tree, id);
        }
        self.composer.run(&mut self.tree);
        self.tree.dirty.roots = self.tree.roots.values().any(|root| root.controls_changed);
        self.refresh_selections();
    }

    /// Keeps the promise that an active screen with a usable control has focus in every drawn frame.
    fn repair_focus(&mut self) {
        for id in std::mem::take(&mut self.tree.focus_requests) {
            if let Some(screen) = self.screen_of(id).and_then(|screen| self.screen(screen)) {
                self.select(screen.id, screen.player, |mode, cx| mode.select_widget(cx, id));
            }
        }
        let mut changed = smallvec::SmallVec::<[ScreenId; 4]>::new();
        for root in self.tree.roots.values_mut() {
            if std::mem::take(&mut root.controls_changed) {
                changed.push(ScreenId(root.frame));
            }
        }
        if changed.is_empty() {
            return;
        }
        self.release_unusable_widgets();
        for index in 0..self.players.len() {
            let player = self.players[index].id;
            if let Some(screen) = self.active_id(player).filter(|screen| changed.contains(screen)) {
                self.select(screen, player, |mode, cx| mode.restore(cx));
            }
        }
    }

    fn refresh_selections(&mut self) {
        for index in 0..self.players.len() {
            let player = self.players[index].id;
            if let Some(screen) = self.active_id(player) {
                self.select(screen, player, |mode, cx| mode.refresh(cx));
            }
        }
    }

    fn tick_widgets(&mut self, dt: Duration) {
        let mut ticking = std::mem::take(&mut self.tree.ticking);
        ticking.sort_unstable();
        ticking.dedup();
        for id in ticking {
            if let Some(screen) = self.screen_of(id).and_then(|screen| self.screen(screen)) {
                self.dispatch(id, Event::Tick(dt), screen.player);
            }
        }
    }
}
