//! Opening and closing screens, and the hooks that this makes due.

use smallvec::SmallVec;

use super::{
    ClassOfScreen, Layer, OpenScreen, ScreenConfig, ScreenId, ScreenOwner, Screens, Sharing, Stage,
    layer::Shows, remove_frame,
};
use crate::{
    input::PlayerId,
    players::Players,
    projection::SurfaceId,
    tree::{InputContext, Tree, WidgetId},
};

/// New screens hear `opened` before old ones hear `closed`, until this many of those are waiting.
const MOST_WAITING_TO_CLOSE: usize = 16;

/// One change in the life of the screens, which their controllers and the router have to hear of.
pub(crate) enum LifeStep {
    Opened(ScreenId),
    Closed(ScreenId),
    /// Another screen, or none, now sets a player's input policy.
    TopChanged {
        player: PlayerId,
        was_active: Option<ScreenId>,
    },
    Suspended(ScreenId),
    Activated {
        screen: ScreenId,
        is_resumed: bool,
    },
}

impl Screens {
    /// Makes a screen of a frame that has just been added to the tree.
    pub fn add(
        &mut self,
        tree: &mut Tree,
        players: &Players,
        frame: WidgetId,
        player: PlayerId,
        owner: ScreenOwner,
        config: ScreenConfig,
    ) -> ScreenId {
        let root = tree.nodes[frame].root;
        tree.roots[root].player = Some(player);
        let is_unattended = config.surface.is_some_and(|surface| self.user_of(surface).is_none());
        let screen = OpenScreen {
            id: ScreenId(frame),
            root,
            mover: tree.nodes[frame].children[0],
            player,
            owner,
            class: None,
            layer_config: self.layer(config.layer),
            config,
            stage: Stage::New,
            closing: false,
            covered: false,
            showing: false,
            presence: 0.0,
            borrowed_by: None,
            is_unattended,
            is_behind: false,
        };
        self.place_one(tree, players, &screen);
        self.open.push(screen);
        ScreenId(frame)
    }

    pub fn set_class(&mut self, id: ScreenId, class: Option<ClassOfScreen>) {
        if let Some(screen) = self.get_mut(id) {
            screen.class = class;
        }
    }

    /// Marks screens as closed.
    pub fn close(&mut self, is_chosen: impl Fn(&OpenScreen) -> bool) {
        for screen in self.open.iter_mut().filter(|screen| is_chosen(screen)) {
            screen.closing = true;
        }
    }

    /// Marks screens as closed, and cuts their transitions short.
    pub fn close_at_once(&mut self, is_chosen: impl Fn(&OpenScreen) -> bool) {
        for screen in self.open.iter_mut().filter(|screen| is_chosen(screen)) {
            screen.closing = true;
            screen.presence = 0.0;
        }
    }

    /// Closes the screens of a player who leaves. Those that everyone shares, and those on surfaces, go to their successor.
    pub fn forget_player(&mut self, tree: &mut Tree, player: PlayerId, successor: Option<PlayerId>) {
        self.tops.remove(&player);
        if let Some(successor) = successor {
            let is_passed_on = |screen: &OpenScreen| {
                screen.player == player
                    && (screen.config.sharing == Sharing::Everyone || screen.config.surface.is_some())
            };
            for screen in self.open.iter_mut().filter(|screen| is_passed_on(screen)) {
                screen.hand_to(tree, successor);
            }
        }
        self.close_at_once(|screen| screen.player == player && screen.config.surface.is_none());
    }

    /// Where each screen is in its life.
    pub fn stages(&self) -> Vec<(ScreenId, Stage)> {
        self.open.iter().map(|screen| (screen.id, screen.stage)).collect()
    }

    /// Puts screens back in the stages that they had, after a change that has been undone and that their hooks did not hear of.
    pub fn restore_stages(&mut self, stages: &[(ScreenId, Stage)]) {
        for &(id, stage) in stages {
            if let Some(screen) = self.get_mut(id).filter(|screen| !screen.closing) {
                screen.stage = stage;
            }
        }
    }

    /// Notes which passive screens players are typing in, or have popovers open on.
    pub fn note_borrowers(&mut self, tree: &mut Tree, input: &InputContext) {
        for screen in self.open.iter_mut().filter(|screen| !screen.is_interactive()) {
            let typing = input.typing.iter().map(|(&player, typing)| (player, typing.widget));
            let mut users = typing
                .chain(input.overlays.focus_takers(tree).map(|overlay| (overlay.player, overlay.owner)));
            screen.borrowed_by = users
                .find(|&(_, widget)| tree.frame_of(widget) == Some(screen.id.0))
                .map(|(player, _)| player);
            drop(users);
            if let Some(borrower) = screen.borrowed_by.filter(|_| screen.is_unattended) {
                screen.hand_to(tree, borrower);
            }
        }
    }

    /// Takes the most urgent step towards every screen being in the stage that it should be in.
    pub fn next_step(&mut self, tree: &mut Tree, players: &Players) -> Option<LifeStep> {
        if let Some(step) = self.next_to_open_or_close() {
            return Some(step);
        }
        // Whether a screen is visible and enabled is a matter of its style.
        tree.restyle();
        self.mark_covered(tree);
        self.mark_behind(tree);
        self.next_top(tree, players).or_else(|| self.next_to_suspend_or_activate())
    }

    fn next_to_open_or_close(&mut self) -> Option<LifeStep> {
        let must_close =
            |screen: &OpenScreen| screen.closing && !matches!(screen.stage, Stage::New | Stage::Leaving);
        let is_closing_overdue =
            self.open.iter().filter(|screen| must_close(screen)).count() > MOST_WAITING_TO_CLOSE;
        if !is_closing_overdue
            && let Some(screen) = self.open.iter_mut().find(|screen| screen.stage == Stage::New)
        {
            screen.stage = Stage::Waiting;
            return Some(LifeStep::Opened(screen.id));
        }
        let screen = self.open.iter_mut().rfind(|screen| must_close(screen))?;
        screen.stage = Stage::Leaving;
        Some(LifeStep::Closed(screen.id))
    }

    fn next_top(&mut self, tree: &Tree, players: &Players) -> Option<LifeStep> {
        for player in players.ids() {
            let top = self.highest_usable(tree, player, |_| true);
            if top != self.tops.get(&player).copied() {
                let was_active = self.active_id(player);
                match top {
                    Some(top) => self.tops.insert(player, top),
                    None => self.tops.remove(&player),
                };
                return Some(LifeStep::TopChanged { player, was_active });
            }
        }
        None
    }

    fn next_to_suspend_or_activate(&mut self) -> Option<LifeStep> {
        let has_input = |screen: &OpenScreen| {
            self.tops.iter().any(|(&player, &top)| top == screen.id && screen.seats(player))
        };
        if let Some(screen) =
            self.open.iter_mut().find(|screen| screen.stage == Stage::Active && !has_input(screen))
        {
            screen.stage = Stage::Suspended;
            return Some(LifeStep::Suspended(screen.id));
        }
        let screen =
            self.open.iter_mut().find(|screen| screen.stage != Stage::Active && has_input(screen))?;
        let is_resumed = screen.stage == Stage::Suspended;
        screen.stage = Stage::Active;
        Some(LifeStep::Activated { screen: screen.id, is_resumed })
    }

    /// The screen that would set a player's input policy if no keyboard were open.
    pub fn under_keyboard(&self, tree: &Tree, player: PlayerId) -> Option<ScreenId> {
        self.highest_usable(tree, player, |screen| !screen.config.is_keyboard)
    }

    /// The screen that should set a player's input policy: the highest that can, and of those the newest.
    fn highest_usable(
        &self,
        tree: &Tree,
        player: PlayerId,
        counts: fn(&OpenScreen) -> bool,
    ) -> Option<ScreenId> {
        let usable = self.open.iter().filter(|screen| {
            counts(screen) && screen.concerns(player) && screen.is_interactive() && screen.is_usable(tree)
        });
        let highest_where = |is_on_surface: bool| {
            let there = usable.clone().filter(|screen| screen.config.surface.is_some() == is_on_surface);
            there.max_by_key(|screen| screen.layer_config.height)
        };
        // A surface lies in the world, so any menu comes before it, but for the one that it was picked with.
        let highest = match highest_where(false) {
            Some(menu) if !(menu.config.is_in_world || menu.config.allows_gameplay()) => Some(menu),
            in_viewport => highest_where(true).or(in_viewport),
        };
        let borrowed = || {
            self.open
                .iter()
                .find(|screen| screen.borrowed_by == Some(player) && screen.showing && !screen.closing)
        };
        highest
            .filter(|screen| !screen.config.allows_gameplay())
            .or_else(borrowed)
            .or(highest)
            .map(|screen| screen.id)
    }

    /// Marks the screens that another on their layer hides. A player's own screen never hides a shared one.
    fn mark_covered(&mut self, tree: &Tree) {
        /// A layer that a screen has taken: on a surface, in one player's viewport, or in all.
        #[derive(Clone, Copy, PartialEq)]
        struct Cover {
            layer: Layer,
            surface: Option<SurfaceId>,
            player: Option<PlayerId>,
        }

        for screen in &mut self.open {
            screen.covered = false;
        }
        let mut covers = SmallVec::<[Cover; 8]>::new();
        let mut visit = |screen: &mut OpenScreen, shows: Shows| {
            if screen.layer_config.shows != shows || !screen.is_owned() || screen.closing {
                return;
            }
            let ScreenConfig { layer, surface, sharing, .. } = screen.config;
            let player = (sharing == Sharing::Private && surface.is_none()).then_some(screen.player);
            let cover = Cover { layer, surface, player };
            screen.covered = covers.contains(&cover) || covers.contains(&Cover { player: None, ..cover });
            if !screen.covered && tree.is_shown(screen.content(tree)) {
                covers.push(cover);
            }
        };
        for screen in self.open.iter_mut().rev() {
            visit(screen, Shows::Newest);
        }
        for screen in &mut self.open {
            visit(screen, Shows::Oldest);
        }
    }

    /// Starts the transitions that are due, and removes the screens that have left.
    pub fn show_and_hide(&mut self, tree: &mut Tree) {
        for screen in &mut self.open {
            screen.showing = !(screen.closing || screen.covered) && tree.is_shown(screen.content(tree));
            screen.move_presence(tree, 0.0);
        }
        for gone in
            self.open.extract_if(.., |screen| screen.stage == Stage::Leaving && screen.presence == 0.0)
        {
            remove_frame(tree, gone.id.0, gone.class);
        }
    }

    /// Moves the transitions on. Returns whether any has ended.
    pub fn advance_transitions(&mut self, tree: &mut Tree, seconds: f32) -> bool {
        let mut has_ended = false;
        for screen in self.open.iter_mut().filter(|screen| screen.is_in_transition()) {
            screen.move_presence(tree, seconds);
            has_ended |= !screen.is_in_transition();
        }
        has_ended
    }
}
