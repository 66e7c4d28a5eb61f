//! Screens from their description to their end: layers, hooks, transitions, pools and loading.

mod arrange;
mod class;
mod controller;
mod layer;
mod loading;
mod open;
mod reconcile;
mod spec;
mod transition;
mod warm_up;

use std::any::Any;

pub(crate) use class::Pools;
pub use class::ScreenClass;
pub use controller::{Controller, ScreenCx};
pub(crate) use layer::Layers;
pub use layer::{Layer, LayerConfig};
pub(crate) use loading::Loads;
pub use loading::{LoadId, LoadStatus, Loading};
pub(crate) use open::{Frame, within_limits};
pub(crate) use reconcile::{Reconciler, Stage};
pub(crate) use spec::ScreenOptions;
pub use spec::{Gameplay, MouseCapture, Screen, ScreenId, Sharing};
pub use transition::Transition;

use super::{SelectionMode, SelectionPolicy, extension::FeatureId};
use crate::{
    input::PlayerId,
    tree::{RootId, Tree, WidgetId},
};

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

pub(crate) struct OpenScreen {
    pub id: ScreenId,
    pub root: RootId,
    /// The inner part of its frame, which transitions move.
    pub mover: WidgetId,
    pub player: PlayerId,
    pub owner: ScreenOwner,
    pub class: Option<ScreenClass>,
    /// The feature whose layout it is.
    pub feature: Option<FeatureId>,
    pub layer_config: LayerConfig,
    pub config: spec::Config,

    pub stage: Stage,
    pub closing: bool,
    /// Another on its layer hides it.
    pub covered: bool,
    /// Whether it should be drawn, once any transition is over.
    pub showing: bool,
    /// How far its transition has brought it in, from 0 to 1.
    pub presence: f32,

    /// `None` also while a hook runs.
    pub controller: Option<Box<dyn Controller>>,
    pub selection: Box<dyn SelectionMode>,
    pub context: Option<Box<dyn Any + Send>>,
}

impl OpenScreen {
    /// The root of the game's tree. It names nothing while the game has left the screen empty.
    pub fn content(&self, tree: &Tree) -> WidgetId {
        tree.nodes[self.mover].children.first().copied().unwrap_or_default()
    }

    pub fn is_owned(&self) -> bool {
        self.owner == ScreenOwner::Subsystem
    }

    pub fn is_logical(&self) -> bool {
        self.config.policy == SelectionPolicy::Logical
    }

    pub fn closes_on_cancel(&self) -> bool {
        self.config.closes_on_cancel && self.is_owned()
    }

    /// Whether it lies on a player's viewport.
    pub fn concerns(&self, player: PlayerId) -> bool {
        self.player == player || self.config.sharing != Sharing::Private
    }

    /// Whether a player has a selection on it while it is their top screen.
    pub fn seats(&self, player: PlayerId) -> bool {
        self.player == player || self.config.sharing == Sharing::Everyone
    }
}
