//! The screen subsystem: players, layers, life cycle, input routing, selection and extensions.

mod classes;
mod extension;
mod inspect;
mod life;
mod notice;
mod overlays;
mod plane;
mod players;
mod routing;
mod selection;
mod settle;
mod window;

pub use extension::{Extension, ExtensionChange, ExtensionEvent, ExtensionId, Feature, Registration};
pub use inspect::{Inspection, PlayerReport, ScreenReport, ScreenState, WidgetReport};
pub(crate) use life::ScreenOptions;
pub use life::{
    Controller, Gameplay, Layer, LayerConfig, LoadId, LoadStatus, Loading, MouseCapture, Screen, ScreenClass,
    ScreenCx, ScreenId, ScreenOwner, Sharing, Transition,
};
pub use notice::Notice;
pub(crate) use plane::{Holds, PlaneKey};
pub use players::{PadAssignment, Player, Suspension};
pub use routing::{ActionEvent, CursorMode, TextInput};
pub(crate) use selection::chevron;
pub use selection::{
    Navigation, PreferredTarget, Recovery, SelectionCx, SelectionMode, SelectionPolicy, WidgetFocus,
};
pub use window::{Scaling, Split};

use crate::{
    compose::Composer,
    input::PlayerId,
    settings::Settings,
    tree::{MessageQueue, Tree, WidgetId},
};
use life::OpenScreen;

/// Owns the tree and everything that decides what input does to it.
pub(crate) struct Subsystem {
    pub tree: Tree,
    pub classes: crate::class::Runtime,
    pub messages: MessageQueue,
    pub settings: Settings,
    pub window: window::Window,
    pub game_cursor: CursorMode,
    /// How many level clean-ups there have been. The window's cursor is set again after each.
    pub clean_ups: u64,
    /// While an audit or a warm-up runs no message is delivered, and this counts them.
    pub withheld: Option<usize>,
    pub composer: Composer,

    /// In the order in which they were opened.
    screens: Vec<OpenScreen>,
    /// In the order of their keys.
    planes: Vec<plane::Plane>,
    layers: life::Layers,
    pools: life::Pools,
    loads: life::Loads,
    /// The screens that hooks have asked to warm up.
    warm_ups: Vec<(PlayerId, Screen)>,
    reconciler: life::Reconciler,
    extensions: extension::Registry,

    /// In the order of their ids.
    players: Vec<players::PlayerState>,
    /// Those who have left. What the game sets for one meanwhile holds when they come back.
    departed: Vec<players::PlayerState>,
    pub devices: players::Devices,
    publisher: players::Publisher,

    presses: routing::Presses,
    pointers: routing::Pointers,
    actions: routing::BoundActions,
    /// Whether input is elsewhere: in another window, or outside the game's area of this one.
    away: bool,
    /// Whether the text that comes next was typed by a press that did something else.
    text_is_spent: bool,
    composition: Option<routing::Composition>,
}

impl Subsystem {
    pub fn new() -> Self {
        let tree = Tree::new();
        let mut subsystem = Self {
            messages: MessageQueue::new(tree.diagnostics.clone()),
            tree,
            classes: Default::default(),
            settings: Settings::default(),
            window: window::Window::default(),
            game_cursor: CursorMode::default(),
            clean_ups: 0,
            withheld: None,
            composer: Composer::default(),
            screens: Vec::new(),
            planes: Vec::new(),
            layers: life::Layers::default(),
            pools: life::Pools::default(),
            loads: life::Loads::default(),
            warm_ups: Vec::new(),
            reconciler: life::Reconciler::default(),
            extensions: extension::Registry::default(),
            players: Vec::new(),
            departed: Vec::new(),
            devices: players::Devices::default(),
            publisher: players::Publisher::default(),
            presses: routing::Presses::default(),
            pointers: routing::Pointers::default(),
            actions: routing::BoundActions::default(),
            away: false,
            text_is_spent: false,
            composition: None,
        };
        subsystem.join(PlayerId::ONE);
        subsystem
    }

    fn screen(&self, id: ScreenId) -> Option<&OpenScreen> {
        self.screens.iter().find(|screen| screen.id == id)
    }

    fn screen_mut(&mut self, id: ScreenId) -> Option<&mut OpenScreen> {
        self.screens.iter_mut().find(|screen| screen.id == id)
    }

    fn screen_around(&self, widget: WidgetId) -> Option<&OpenScreen> {
        self.screen(ScreenId(self.tree.frame_of(widget)?))
    }

    /// The root of the game's tree on a player's active screen.
    pub fn active_content(&self, player: PlayerId) -> Option<WidgetId> {
        self.active(player).map(|screen| screen.content(&self.tree))
    }

    /// The frames of the screens that show, back to front, each with its player.
    pub fn shown_screens(&self) -> impl Iterator<Item = (WidgetId, PlayerId)> {
        let on_sheet = |&root_id| self.screens.iter().find(|it| it.root == root_id && !it.closing);
        self.tree.roots.drawing_order.iter().filter_map(on_sheet).map(|screen| (screen.id.0, screen.player))
    }

    /// The screen that a widget is on.
    pub fn screen_of(&self, widget: WidgetId) -> Option<ScreenId> {
        self.screen_around(widget).map(|screen| screen.id)
    }
}
