//! The screen subsystem: players, layers, life cycle, input routing and selection.

mod controller;
mod keys;
mod layer;
mod lifecycle;
mod player;
mod pointer;
mod policy;
mod presses;
mod router;
mod selection;
mod settle;
mod spec;
mod widget_focus;
mod window;

use std::any::Any;

pub use controller::{CloseScreen, Controller, ScreenCx};
pub use layer::Layer;
pub use player::Player;
pub use policy::{CursorMode, Notice};
pub use selection::{Navigation, SelectionCx, SelectionMode};
pub use spec::{Gameplay, Screen, ScreenId};
pub use widget_focus::WidgetFocus;
pub use window::Scaling;

use crate::{
    compose::Composer,
    input::{Bindings, KeyRepeat, PlayerId},
    paint::SheetId,
    tree::{MessageQueue, Tree, WidgetId},
};

/// Owns the tree and everything that decides what input does to it.
pub(crate) struct Subsystem {
    pub tree: Tree,
    pub messages: MessageQueue,
    pub bindings: Bindings,
    pub key_repeat: KeyRepeat,
    pub game_cursor: CursorMode,
    pub window: window::Window,
    composer: Composer,
    /// In the order in which they were opened.
    screens: Vec<OpenScreen>,
    players: Vec<player::PlayerState>,
    presses: presses::Presses,
    mouse: pointer::PointerState,
    /// Whether the window has lost the keyboard, and no click has come since.
    away: bool,
    reconciler: lifecycle::Reconciler,
}

struct OpenScreen {
    id: ScreenId,
    sheet: SheetId,
    /// The root of the tree that the game gave.
    content: WidgetId,
    player: PlayerId,
    layer: Layer,
    config: spec::Config,
    life: lifecycle::Life,
    /// `None` also while a hook runs.
    controller: Option<Box<dyn Controller>>,
    selection: Box<dyn SelectionMode>,
    context: Option<Box<dyn Any + Send>>,
}

impl Subsystem {
    pub fn new() -> Self {
        Self {
            tree: Tree::new(),
            messages: MessageQueue::default(),
            bindings: Bindings::default(),
            key_repeat: KeyRepeat::default(),
            game_cursor: CursorMode::default(),
            window: window::Window::default(),
            composer: Composer::default(),
            screens: Vec::new(),
            players: vec![player::PlayerState::new(PlayerId::ONE)],
            presses: presses::Presses::default(),
            mouse: pointer::PointerState::default(),
            away: false,
            reconciler: lifecycle::Reconciler::default(),
        }
    }

    fn screen(&self, id: ScreenId) -> Option<&OpenScreen> {
        self.screens.iter().find(|screen| screen.id == id)
    }

    fn screen_mut(&mut self, id: ScreenId) -> Option<&mut OpenScreen> {
        self.screens.iter_mut().find(|screen| screen.id == id)
    }

    /// The screen that a widget is on.
    pub fn screen_of(&self, widget: WidgetId) -> Option<ScreenId> {
        self.tree.frame_of(widget).map(ScreenId)
    }
}
