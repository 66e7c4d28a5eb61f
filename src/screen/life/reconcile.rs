//! Calls the hooks that opening and closing have made due, one at a time.

use super::OpenScreen;
use crate::{diagnostic::Code, input::PlayerId, screen::Subsystem, style::Changes, unwind};

/// Hooks that keep opening and closing screens are cut off after this many steps, until the next update.
const SPARE_STEPS: usize = 64;
/// New screens hear `opened` before old ones hear `closed`, until this many of those are waiting.
const MOST_WAITING_TO_CLOSE: usize = 16;

/// Where a screen is in its life, as far as its hooks have been told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    New,
    /// Opened, and never yet active.
    Waiting,
    Active,
    Suspended,
    /// Closed, and drawn until its transition ends.
    Leaving,
}

#[derive(Default)]
pub(crate) struct Reconciler {
    /// Screens have changed since the hooks were last brought up to date.
    pub pending: bool,
    /// A hook is running, or reconciling is.
    pub(super) busy: bool,
}

impl Subsystem {
    /// Runs work that calls the game's code. If that panics, the panic goes on, and what was under way starts again with
    /// the next update.
    pub fn surviving_panics<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outcome = unwind::catch(|| work(self));
        if outcome.has_panicked() {
            self.reconciler = Reconciler { pending: true, busy: false };
            self.withheld = None;
            self.tree.origin = Default::default();
            self.tree.start_passes_again();
        }
        outcome.resume()
    }

    /// Runs `work`, and only then reconciles what it opened and closed.
    pub fn before_reconciling<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_busy = std::mem::replace(&mut self.reconciler.busy, true);
        let result = self.surviving_panics(work);
        self.reconciler.busy = was_busy;
        if self.reconciler.pending {
            self.reconcile();
        }
        result
    }

    /// Calls the hooks that are due, and then applies the outcome. It never nests.
    pub fn reconcile(&mut self) {
        self.reconciler.pending = true;
        if std::mem::replace(&mut self.reconciler.busy, true) {
            return;
        }
        self.surviving_panics(Self::call_hooks);
        self.reconciler.busy = false;
    }

    fn call_hooks(&mut self) {
        let most_steps = SPARE_STEPS + 4 * (self.screens.len() + self.players.len());
        let finished = (0..most_steps).any(|_| !self.step());
        if !finished {
            self.tree.diagnostics.warn(
                Code::NotSettled,
                "screens' hooks keep opening and closing screens; the rest waits for the next update",
            );
        }
        self.reconciler.pending = !finished;
        self.arrange();
        self.apply_policy();
        self.publisher.stale = true;
    }

    /// Takes the most urgent step, and says whether there was one.
    fn step(&mut self) -> bool {
        let must_close = |screen: &OpenScreen| {
            screen.stage != Stage::Leaving && (screen.closing || self.state(screen.player).is_none())
        };
        let is_closing_overdue =
            self.screens.iter().filter(|it| it.stage != Stage::New && must_close(it)).count()
                > MOST_WAITING_TO_CLOSE;
        let to_close = self.screens.iter().rposition(|it| it.stage != Stage::New && must_close(it));
        if !is_closing_overdue
            && let Some(screen) = self.screens.iter_mut().find(|screen| screen.stage == Stage::New)
        {
            screen.stage = Stage::Waiting;
            let (id, player) = (screen.id, screen.player);
            self.hook(id, player, |controller, cx| controller.opened(cx));
            return true;
        }
        if let Some(index) = to_close {
            self.finish_closing(index);
            return true;
        }
        // Whether a screen is visible and enabled is a matter of its style.
        self.tree.restyle();
        self.mark_covered();
        if let Some(player) = self.players.iter().find(|it| it.top != self.due_top(it.id)) {
            self.change_top(player.id);
            return true;
        }
        let is_active = |screen: &OpenScreen| {
            self.players.iter().any(|it| it.top == Some(screen.id) && screen.seats(it.id))
        };
        let to_suspend = self.screens.iter().position(|it| it.stage == Stage::Active && !is_active(it));
        let to_activate = || self.screens.iter().position(|it| it.stage != Stage::Active && is_active(it));
        let Some(index) = to_suspend.or_else(to_activate) else { return false };

        let OpenScreen { id, player, stage, .. } = self.screens[index];
        self.screens[index].stage = if stage == Stage::Active { Stage::Suspended } else { Stage::Active };
        self.hook(id, player, |controller, cx| match stage {
            Stage::Active => controller.suspended(cx),
            _ => controller.activated(cx, stage == Stage::Suspended),
        });
        true
    }

    fn finish_closing(&mut self, index: usize) {
        self.screens[index].closing = true;
        let OpenScreen { id, player, .. } = self.screens[index];
        self.end_typing_on(id);
        self.release_screen(id, |_| true);
        self.cancel_rebinding_on(id);
        let outcome = unwind::catch(|| self.hook(id, player, |controller, cx| controller.closed(cx)));
        if let Some(screen) = self.screen_mut(id) {
            screen.stage = Stage::Leaving;
            screen.controller = None;
            screen.context = None;
        }
        outcome.resume();
    }

    fn change_top(&mut self, player: PlayerId) {
        let (was_active, top) = (self.active_id(player), self.due_top(player));
        self.state_mut(player).into_iter().for_each(|state| state.top = top);
        if let Some(old) = was_active {
            self.release_screen(old, |holder| holder == player);
            self.select(old, player, |mode, cx| mode.suspend(cx));
        }
        if let Some(new) = top {
            self.tree.invalidate(new.0, Changes::CONTROLS);
        }
    }
}
