//! A screen before it is opened.

use std::any::Any;

use super::{Controller, Layer, SelectionMode};
use crate::tree::{Element, IntoElement, Target, Widget, WidgetId};

/// Names an open screen. Where a widget is expected, it names the frame around the screen's tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScreenId(pub(super) WidgetId);

impl Target for ScreenId {
    type Widget = dyn Widget;

    fn id(self) -> WidgetId {
        self.0
    }
}

/// Whether the game gets input while a screen is active.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gameplay {
    /// It is allowed on [`Layer::GAME`] and blocked on the others.
    #[default]
    Automatic,
    /// The game gets what the screen does not take.
    Allow,
    /// The game gets nothing.
    Block,
}

/// A widget tree, and how it behaves once it is opened. Any tree converts into one with the defaults.
///
/// The tree is centred at its own size unless it has an `anchor`; a `stack()` fills the screen.
///
/// ```
/// # use proscenium::prelude::*;
/// let title = Screen::new(panel().child(button("Play"))).closes_on_cancel(false);
/// Ui::new().player(PlayerId::ONE).open(Layer::MENU, title);
/// ```
#[must_use = "a screen shows nothing until it is opened"]
pub struct Screen {
    pub(super) content: Element,
    pub(super) config: Config,
    pub(super) controller: Option<Box<dyn Controller>>,
    pub(super) selection: Option<Box<dyn SelectionMode>>,
    pub(super) context: Option<Box<dyn Any + Send>>,
}

#[derive(Clone, Debug)]
pub(super) struct Config {
    pub interactive: Option<bool>,
    pub gameplay: Gameplay,
    pub closes_on_cancel: bool,
    pub backdrop: Option<bool>,
    pub wraps: bool,
}

impl Config {
    pub fn is_interactive(&self, layer: Layer) -> bool {
        self.interactive.unwrap_or(layer != Layer::GAME)
    }

    pub fn allows_gameplay(&self, layer: Layer) -> bool {
        self.gameplay == Gameplay::Allow || (self.gameplay == Gameplay::Automatic && layer == Layer::GAME)
    }

    pub fn has_backdrop(&self, layer: Layer) -> bool {
        self.backdrop.unwrap_or(self.is_interactive(layer) && !self.allows_gameplay(layer))
    }
}

impl Screen {
    /// A screen that shows this tree.
    pub fn new(content: impl IntoElement) -> Self {
        let config = Config {
            interactive: None,
            gameplay: Gameplay::Automatic,
            closes_on_cancel: true,
            backdrop: None,
            wraps: false,
        };
        Self {
            content: content.into_element().erase(),
            config,
            controller: None,
            selection: None,
            context: None,
        }
    }

    /// Gives it hooks for its life cycle, Confirm and Cancel.
    pub fn controller(mut self, controller: impl Controller) -> Self {
        self.controller = Some(Box::new(controller));
        self
    }

    /// Hands its controller a value, which it reads with [`ScreenCx::context`](super::ScreenCx::context).
    pub fn context(mut self, context: impl Any + Send) -> Self {
        self.context = Some(Box::new(context));
        self
    }

    /// Whether it can become active and take focus. By default it can, except on [`Layer::GAME`].
    pub fn interactive(mut self, interactive: bool) -> Self {
        self.config.interactive = Some(interactive);
        self
    }

    /// Whether the game gets input while it is active.
    pub fn gameplay(mut self, gameplay: Gameplay) -> Self {
        self.config.gameplay = gameplay;
        self
    }

    /// Whether Cancel closes it. By default it does.
    pub fn closes_on_cancel(mut self, closes: bool) -> Self {
        self.config.closes_on_cancel = closes;
        self
    }

    /// Whether it dims what lies behind it. By default it does if it blocks the game.
    pub fn backdrop(mut self, backdrop: bool) -> Self {
        self.config.backdrop = Some(backdrop);
        self
    }

    /// Whether a direction that finds nothing comes in again from the other side. By default it does not.
    pub fn wrap_navigation(mut self, wraps: bool) -> Self {
        self.config.wraps = wraps;
        self
    }

    /// Replaces widget focus with another way to select.
    pub fn selection_mode(mut self, mode: impl SelectionMode) -> Self {
        self.selection = Some(Box::new(mode));
        self
    }
}

impl<E: IntoElement> From<E> for Screen {
    fn from(content: E) -> Self {
        Self::new(content)
    }
}
