//! Opening and closing screens, and working out which show and which is active.

use super::{Layer, OpenScreen, Screen, ScreenId, Subsystem, WidgetFocus};
use crate::{
    error::Error,
    input::PlayerId,
    style::{Anchor, Flow, Look, Style},
    text::TextBlock,
    tree::{Element, MAX_DEPTH, MeasureCx, Offer, PaintCx, Widget},
};

/// Hooks that keep opening and closing screens are cut off after this many rounds, until the next update.
const MOST_ROUNDS: u32 = 64;

/// Where a screen is in its life, as far as its hooks have been told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Life {
    pub stage: Stage,
    pub closing: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    New,
    /// Opened, and never yet active.
    Waiting,
    Active,
    Suspended,
}

#[derive(Default)]
pub(super) struct Reconciler {
    /// Screens have changed since the hooks were last brought up to date.
    pub pending: bool,
    /// A hook is running, or reconciling is.
    busy: bool,
}

/// The widget around each screen's tree. It covers the viewport.
struct Frame;

impl Widget for Frame {}

/// Stands in for a tree that cannot be opened, and says why.
struct Refusal(TextBlock);

impl Widget for Refusal {
    fn label(&self) -> Option<&str> {
        Some(self.0.as_str())
    }

    fn measure(&mut self, cx: &mut MeasureCx, offer: Offer) -> glam::Vec2 {
        cx.measure_text(&mut self.0, offer.width)
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        cx.text(&mut self.0, cx.content_rect(), cx.style().color);
    }
}

impl Subsystem {
    pub(super) fn open(&mut self, player: PlayerId, layer: Layer, screen: Screen) -> ScreenId {
        let Screen { mut content, config, controller, selection, context } = screen;
        if content.levels() > MAX_DEPTH {
            let error = format!("This screen cannot be shown: {}.", Error::TooDeep { limit: MAX_DEPTH });
            tracing::error!("{error}");
            content = Element::new(Refusal(error.into())).look(Look::PANEL).erase();
        }
        let content = content.with_defaults(|own| {
            Style::new().anchor(if own.flow == Flow::Stack { Anchor::FILL } else { Anchor::CENTER })
        });
        let look = if config.has_backdrop(layer) { Look::BACKDROP } else { Look::SCREEN };
        let frame = self.tree.add_root(Element::new(Frame).look(look).child(content).erase());

        let (id, node) = (ScreenId(frame), &self.tree.nodes[frame]);
        self.screens.push(OpenScreen {
            id,
            sheet: node.sheet,
            content: node.children[0],
            player,
            layer,
            config,
            life: Life::default(),
            controller,
            selection: selection.unwrap_or_else(|| Box::new(WidgetFocus::default())),
            context,
        });
        self.place_screens();
        self.reconcile();
        id
    }

    pub fn close(&mut self, id: ScreenId) {
        self.close_where(|screen| screen.id == id);
    }

    pub(super) fn close_where(&mut self, chosen: impl Fn(&OpenScreen) -> bool) {
        for screen in self.screens.iter_mut().filter(|screen| chosen(screen)) {
            screen.life.closing = true;
        }
        self.reconcile();
    }

    pub fn is_open(&self, id: ScreenId) -> bool {
        self.screen(id).is_some_and(|screen| !screen.life.closing)
    }

    /// Runs `work`, and only then reconciles what it opened and closed.
    pub(super) fn before_reconciling<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_busy = std::mem::replace(&mut self.reconciler.busy, true);
        let result = work(self);
        self.reconciler.busy = was_busy;
        if self.reconciler.pending {
            self.reconcile();
        }
        result
    }

    /// Calls the hooks that are due, one at a time, and then applies the outcome. It never nests.
    pub(super) fn reconcile(&mut self) {
        self.reconciler.pending = true;
        if std::mem::replace(&mut self.reconciler.busy, true) {
            return;
        }
        let most_steps = MOST_ROUNDS as usize + 4 * self.screens.len();
        let finished = (0..most_steps).any(|_| !self.step());
        if !finished {
            tracing::warn!(
                "screens' hooks keep opening and closing screens; the rest waits for the next update"
            );
        }
        self.order_sheets();
        self.apply_policy();
        self.reconciler = Reconciler { pending: !finished, busy: false };
    }

    /// Takes the most urgent step, and says whether there was one.
    fn step(&mut self) -> bool {
        // Whether a screen is visible and enabled is a matter of its style.
        self.tree.restyle();
        let find = |due: &dyn Fn(&OpenScreen) -> bool| {
            self.screens
                .iter()
                .position(due)
                .map(|index| (index, self.screens[index].id, self.screens[index].player))
        };
        let should_be_active = |screen: &OpenScreen| self.due_active(screen.player) == Some(screen.id);

        if let Some((index, id, player)) = find(&|it| it.life.stage == Stage::New) {
            self.screens[index].life.stage = Stage::Waiting;
            self.hook(id, player, |controller, cx| controller.opened(cx));
        } else if let Some(index) = self.screens.iter().rposition(|it| it.life.closing) {
            let OpenScreen { id, player, .. } = self.screens[index];
            self.release_screen(id);
            self.hook(id, player, |controller, cx| controller.closed(cx));
            self.screens.retain(|screen| screen.id != id);
            self.tree.remove_root(id.0);
        } else if let Some((index, id, player)) =
            find(&|it| it.life.stage == Stage::Active && !should_be_active(it))
        {
            self.screens[index].life.stage = Stage::Suspended;
            self.release_screen(id);
            self.select(id, player, |mode, cx| mode.suspend(cx));
            self.hook(id, player, |controller, cx| controller.suspended(cx));
        } else if let Some((index, id, player)) =
            find(&|it| it.life.stage != Stage::Active && should_be_active(it))
        {
            let resumed =
                std::mem::replace(&mut self.screens[index].life.stage, Stage::Active) == Stage::Suspended;
            self.tree.invalidate(id.0, crate::style::Changes::CONTROLS);
            self.hook(id, player, |controller, cx| controller.activated(cx, resumed));
        } else {
            return false;
        }
        true
    }

    /// Whether a screen is open, and no newer one on its layer hides it.
    fn is_showing(&self, screen: &OpenScreen) -> bool {
        let is_up = |it: &OpenScreen| !it.life.closing && self.tree.is_shown(it.content);
        let mut newer = self.screens.iter().rev().take_while(|it| it.id != screen.id);
        let covers = |it: &OpenScreen| (it.player, it.layer) == (screen.player, screen.layer) && is_up(it);
        !screen.life.closing && (screen.layer.draws_covered || !newer.any(covers))
    }

    /// The screen that should be a player's active one: the highest that can be, and of those the newest.
    fn due_active(&self, player: PlayerId) -> Option<ScreenId> {
        let able = self.screens.iter().filter(|screen| {
            screen.player == player
                && screen.config.is_interactive(screen.layer)
                && self.tree.is_usable(screen.content)
                && self.is_showing(screen)
        });
        able.max_by_key(|screen| screen.layer.height).map(|screen| screen.id)
    }

    /// A player's active screen, as its hooks have been told.
    pub(super) fn active(&self, player: PlayerId) -> Option<&OpenScreen> {
        self.screens
            .iter()
            .find(|it| it.player == player && it.life == Life { stage: Stage::Active, closing: false })
    }

    pub(super) fn active_id(&self, player: PlayerId) -> Option<ScreenId> {
        self.active(player).map(|screen| screen.id)
    }

    fn order_sheets(&mut self) {
        let is_drawn = |screen: &&OpenScreen| self.is_showing(screen) && self.tree.is_shown(screen.content);
        let mut drawn: Vec<_> = self.screens.iter().filter(is_drawn).collect();
        drawn.sort_by_key(|screen| screen.layer.height);
        let order: Vec<_> = drawn.iter().map(|screen| screen.sheet).collect();
        if self.tree.display.order != order {
            self.tree.display.order = order;
            self.tree.dirty.roots = true;
        }
    }
}
