//! The layers that screens are opened on.

use super::Transition;

/// Names the screens at one height. Screens on lower layers stay visible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer(&'static str);

impl Layer {
    /// The layer for the HUD, at height 100. Its screens are passive unless they say otherwise, and all of them are drawn.
    pub const GAME: Self = Self("UI.Layer.Game");
    /// For an inventory or a map, at height 200. Only its newest screen is drawn.
    pub const GAME_MENU: Self = Self("UI.Layer.GameMenu");
    /// For pause and settings, at height 300. Only its newest screen is drawn.
    pub const MENU: Self = Self("UI.Layer.Menu");
    /// For dialogs, at height 400. All of its screens are drawn.
    pub const MODAL: Self = Self("UI.Layer.Modal");
    /// For subtitles, at height 440. All of its screens are drawn.
    pub const SUBTITLES: Self = Self("UI.Layer.Subtitles");
    /// For on-screen keyboards, at height 450. All of its screens are drawn.
    pub const KEYBOARD: Self = Self("UI.Layer.Keyboard");
    /// For toasts, at height 500. All of its screens are drawn.
    pub const TOAST: Self = Self("UI.Layer.Toast");
    /// Over everything, for what a developer needs to see.
    pub const TOOLS: Self = Self("UI.Layer.Tools");

    /// A layer of the game's own. Until [`Ui::set_layer`](crate::Ui::set_layer) says otherwise, it is a stack at the
    /// height of [`MENU`](Self::MENU).
    pub const fn new(tag: &'static str) -> Self {
        Self(tag)
    }

    /// The layer's name, such as `UI.Layer.Menu`.
    pub const fn tag(self) -> &'static str {
        self.0
    }
}

/// How a layer treats its screens.
///
/// ```
/// # use proscenium::{prelude::*, LayerConfig};
/// const REWARDS: Layer = Layer::new("UI.Layer.Rewards");
///
/// let mut ui = Ui::new();
/// ui.set_layer(REWARDS, LayerConfig::queue(350));
/// ui.set_layer(Layer::MENU, ui.layer(Layer::MENU).transition(Transition::fade(0.2)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct LayerConfig {
    pub(crate) height: i32,
    pub(crate) shows: Shows,
    pub(crate) transition: Transition,
}

/// Which of a layer's screens are drawn, and so can be active.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shows {
    Newest,
    Oldest,
    All,
}

impl LayerConfig {
    /// The newest screen shows, and hides the others.
    pub const fn stack(height: i32) -> Self {
        Self { height, shows: Shows::Newest, transition: Transition::NONE }
    }

    /// A stack whose covered screens are still drawn.
    pub const fn overlay(height: i32) -> Self {
        Self { shows: Shows::All, ..Self::stack(height) }
    }

    /// The oldest screen shows, and the next takes its turn when that closes.
    pub const fn queue(height: i32) -> Self {
        Self { shows: Shows::Oldest, ..Self::stack(height) }
    }

    /// How its screens come and go, unless they say otherwise. By default they do so at once.
    pub const fn transition(self, transition: Transition) -> Self {
        Self { transition, ..self }
    }

    /// Higher layers are drawn later, and get input first.
    pub const fn height(self) -> i32 {
        self.height
    }
}

impl Layer {
    /// How it treats its screens until the game says otherwise.
    pub(super) fn default_config(self) -> LayerConfig {
        match self {
            Self::GAME => LayerConfig::overlay(100),
            Self::GAME_MENU => LayerConfig::stack(200),
            Self::MODAL => LayerConfig::overlay(400),
            Self::SUBTITLES => LayerConfig::overlay(440),
            Self::KEYBOARD => LayerConfig::overlay(450),
            Self::TOAST => LayerConfig::overlay(500),
            Self::TOOLS => LayerConfig::overlay(i32::MAX),
            _ => LayerConfig::stack(300),
        }
    }
}
