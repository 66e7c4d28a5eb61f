//! Calls the hooks that opening and closing have made due, one at a time.

use std::any::Any;

use super::{Controller, Coordinator, ScreenCx, feature::FeatureId};
use crate::{
    diagnostic::Code,
    input::PlayerId,
    screens::{LifeStep, ScreenId},
    style::Changes,
    unwind,
};

/// Hooks that keep opening and closing screens are cut off after this many steps more than the screens and players need.
const SPARE_STEPS: usize = 64;

/// The screens pass goes on with hooks that were cut off this often in one update, since most such runs do end.
const MOST_CUT_OFFS: u32 = 8;

/// The game's code and data for one screen.
pub(super) struct ScreenHooks {
    /// It is `None` also while one of its hooks runs.
    pub controller: Option<Box<dyn Controller>>,
    pub context: Option<Box<dyn Any + Send>>,
    /// The feature whose layout the screen is.
    pub feature: Option<FeatureId>,
}

#[derive(Default)]
pub(super) struct Reconciler {
    /// Whether screens have changed since their hooks were last brought up to date.
    pub is_pending: bool,
    /// Whether a hook is running, or reconciling is.
    pub is_busy: bool,
    /// How often the hooks have been cut off since the last update.
    pub cut_offs: u32,
    /// Whether controllers are not told of the steps in their screens' lives.
    skips_hooks: bool,
}

impl Reconciler {
    /// Whether the hooks have been cut off so often that the rest waits for the next update.
    pub fn is_stalled(&self) -> bool {
        self.cut_offs >= MOST_CUT_OFFS
    }
}

impl Coordinator {
    /// Runs work that calls the game's code. If that panics, the panic goes on, and what was under way starts again with
    /// the next update.
    pub(super) fn surviving_panics<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outcome = unwind::catch(|| work(self));
        if outcome.has_panicked() {
            self.reconciler = Reconciler { is_pending: true, ..Default::default() };
            self.is_muted = false;
            self.origin = Default::default();
            self.tree.start_passes_again();
        }
        outcome.resume()
    }

    /// Runs `work`, and only then reconciles what it has opened and closed.
    pub(super) fn before_reconciling<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_busy = std::mem::replace(&mut self.reconciler.is_busy, true);
        let result = self.surviving_panics(work);
        self.reconciler.is_busy = was_busy;
        if self.reconciler.is_pending {
            self.reconcile();
        }
        result
    }

    /// Runs `work` and keeps the controllers from hearing what it does to their screens, for a change that will be undone.
    pub fn without_hooks<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.reconciler.skips_hooks = true;
        let result = self.surviving_panics(work);
        self.reconciler.skips_hooks = false;
        result
    }

    /// Runs one of a screen's hooks, if it has a controller.
    pub(super) fn call_hook<T>(
        &mut self,
        screen: ScreenId,
        player: PlayerId,
        hook: impl FnOnce(&mut dyn Controller, &mut ScreenCx) -> T,
    ) -> Option<T> {
        let mut controller = self.hooks.get_mut(&screen)?.controller.take()?;
        Some(self.before_reconciling(|coordinator| {
            let result =
                unwind::catch(|| hook(&mut *controller, &mut ScreenCx::new(coordinator, screen, player)));
            if let Some(hooks) = coordinator.hooks.get_mut(&screen) {
                hooks.controller = Some(controller);
            }
            result.resume()
        }))
    }

    pub fn has_controller(&self, screen: ScreenId) -> bool {
        self.hooks.get(&screen).is_some_and(|hooks| hooks.controller.is_some())
    }

    /// Calls the hooks that are due, and then shows, hides and orders the screens. Inside a hook it only leaves a mark.
    pub(super) fn reconcile(&mut self) {
        self.reconciler.is_pending = true;
        if std::mem::replace(&mut self.reconciler.is_busy, true) {
            return;
        }
        self.surviving_panics(|this| {
            this.screens.note_borrowers(&mut this.tree, &this.input);
            this.extensions.follow_players(&this.tree);
            this.take_life_steps();
            this.screens.show_and_hide(&mut this.tree);
            this.selections.prune(&this.screens);
            this.order_roots();
            this.route(|router, cx| router.apply_policy(cx));
            this.input.is_stale = true;
        });
        self.reconciler.is_busy = false;
    }

    fn take_life_steps(&mut self) {
        let most_steps = SPARE_STEPS + 4 * (self.screens.all().len() + self.players.ids().len());
        let mut is_finished = false;
        for _ in 0..most_steps {
            let Some(step) = self.screens.next_step(&mut self.tree, &self.players) else {
                is_finished = true;
                break;
            };
            self.take_life_step(step);
        }
        if !is_finished {
            let fault = "screens' hooks keep opening and closing screens; the rest waits for the next update";
            self.tree.diagnostics.warn(Code::NotSettled, fault);
        }
        self.reconciler.is_pending = !is_finished;
        self.reconciler.cut_offs = if is_finished { 0 } else { self.reconciler.cut_offs.saturating_add(1) };
        self.tree.dirty.screens = false;
    }

    fn take_life_step(&mut self, step: LifeStep) {
        match step {
            LifeStep::Opened(screen) => self.tell_controller(screen, |controller, cx| controller.opened(cx)),
            LifeStep::Suspended(screen) => {
                self.tell_controller(screen, |controller, cx| controller.suspended(cx))
            }
            LifeStep::Activated { screen, is_resumed } => {
                self.tell_controller(screen, |controller, cx| controller.activated(cx, is_resumed));
            }
            LifeStep::Closed(screen) => {
                let outcome = unwind::catch(|| {
                    self.route(|router, cx| router.leave_screen(cx, screen));
                    self.tell_controller(screen, |controller, cx| controller.closed(cx));
                });
                self.hooks.remove(&screen);
                outcome.resume();
            }
            LifeStep::TopChanged { player, was_active } => {
                if let Some(old) = was_active {
                    self.route(|router, cx| router.release_screen(cx, old, |holder| holder == player));
                }
                // A field keeps its focus while a keyboard types into it.
                let typed_on = self.view().screen_under_keyboard(player);
                let was_typed_on = match typed_on {
                    Some(screen) => self.under_keyboards.insert(player, screen),
                    None => self.under_keyboards.remove(&player),
                };
                let top = self.screens.top(player).map(|top| top.id);
                for old in was_active.into_iter().chain(was_typed_on.filter(|&screen| Some(screen) != top)) {
                    if Some(old) != typed_on {
                        self.select(old, player, |mode, cx| mode.suspend(cx));
                    }
                }
                if let Some(new) = self.screens.top(player) {
                    self.select_again(new.id);
                }
            }
        }
    }

    /// Runs one of a screen's hooks in the name of the player who opened it.
    fn tell_controller(&mut self, screen: ScreenId, hook: impl FnOnce(&mut dyn Controller, &mut ScreenCx)) {
        if let Some(open) = self.screens.get(screen).filter(|_| !self.reconciler.skips_hooks) {
            self.call_hook(screen, open.player, hook);
        }
    }

    /// Has a screen's selection restored before the next frame.
    pub(super) fn select_again(&mut self, screen: ScreenId) {
        if self.screens.get(screen).is_some() {
            self.tree.invalidate(screen.0, Changes::CONTROLS);
        }
    }
}
