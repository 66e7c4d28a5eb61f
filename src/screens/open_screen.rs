//! One screen, from when it is opened until it has left.

use super::{ClassOfScreen, LayerConfig, ScreenConfig, SelectionPolicy, Sharing};
use crate::{
    input::PlayerId,
    tree::{RootId, Target, Tree, Widget, WidgetId},
};

/// Names an open screen. Where a widget is expected, it names the frame around the screen's tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScreenId(pub(crate) WidgetId);

impl Target for ScreenId {
    type Widget = dyn Widget;

    fn id(self) -> WidgetId {
        self.0
    }
}

/// Who decides when a screen goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScreenOwner {
    /// It was opened on a layer.
    Subsystem,
    /// The game put it on the viewport itself.
    Game {
        /// Its place among other such screens. A higher one is drawn later.
        z_order: i32,
    },
}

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

/// An open screen. Only [`Screens`](super::Screens) changes one.
pub(crate) struct OpenScreen {
    pub id: ScreenId,
    pub root: RootId,
    /// The inner part of its frame, which transitions move.
    pub mover: WidgetId,
    /// The player who opened it. On a surface, it is the player who last used that.
    pub player: PlayerId,
    pub owner: ScreenOwner,
    pub class: Option<ClassOfScreen>,
    pub layer_config: LayerConfig,
    pub config: ScreenConfig,
    pub stage: Stage,
    /// Whether it has been closed, even if its hooks have not been told yet.
    pub closing: bool,
    /// Whether another screen on its layer hides it.
    pub covered: bool,
    /// Whether it should be drawn, once any transition is over.
    pub showing: bool,
    /// How far its transition has brought it in, from 0 to 1.
    pub presence: f32,
    /// The player for whom it is active though it is passive, since they are typing in it or have a popover open on it.
    pub borrowed_by: Option<PlayerId>,
    /// Whether it is on a surface that no player has engaged. It then counts as passive.
    pub is_unattended: bool,
    /// Whether it is on a surface, behind another screen that would have the input there.
    pub is_behind: bool,
}

impl OpenScreen {
    /// The root of the game's tree. It names nothing while the game has left the screen empty.
    pub fn content(&self, tree: &Tree) -> WidgetId {
        tree.nodes[self.mover].children.first().copied().unwrap_or_default()
    }

    /// Whether it was opened on a layer, and not put on the viewport by the game.
    pub fn is_owned(&self) -> bool {
        self.owner == ScreenOwner::Subsystem
    }

    /// Whether it is drawn now, if only on its way out.
    pub fn is_drawn(&self) -> bool {
        self.showing || self.presence > 0.0
    }

    /// Whether it shows, is enabled and has not closed.
    pub fn is_usable(&self, tree: &Tree) -> bool {
        !(self.covered || self.closing) && tree.is_usable(self.content(tree))
    }

    /// Makes it another player's.
    pub(super) fn hand_to(&mut self, tree: &mut Tree, player: PlayerId) {
        self.player = player;
        tree.roots[self.root].player = Some(player);
    }

    /// Whether nothing is selected on it.
    pub fn is_logical(&self) -> bool {
        self.config.policy == SelectionPolicy::Logical
    }

    /// Whether it can become active now, without being borrowed.
    pub fn is_interactive(&self) -> bool {
        self.config.is_interactive() && !self.is_unattended
    }

    pub fn closes_on_cancel(&self) -> bool {
        self.config.closes_on_cancel && self.is_owned() && self.is_interactive()
    }

    /// Whether a player has opened it on their viewport, or on everyone's.
    pub fn is_opened_by(&self, player: PlayerId) -> bool {
        self.player == player && self.is_owned() && self.config.surface.is_none()
    }

    /// Whether it lies on a player's viewport, or on a surface that they are using.
    pub fn concerns(&self, player: PlayerId) -> bool {
        if self.is_unattended {
            return self.borrowed_by == Some(player);
        }
        self.player == player || self.config.sharing != Sharing::Private
    }

    /// Whether a player has a selection on it while it is their top screen.
    pub fn seats(&self, player: PlayerId) -> bool {
        self.player == player || self.config.sharing == Sharing::Everyone
    }
}
