//! A screen before it is opened.

use std::any::Any;

use super::{Controller, Layer, ScreenClass, Transition};
use crate::{
    opaque::opaque_debug,
    screen::{PreferredTarget, SelectionMode, SelectionPolicy},
    tree::{ActionBinding, Element, IntoElement, Target, Widget, WidgetId},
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

/// Whether the game gets input while a screen is active.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gameplay {
    /// It is allowed on [`Layer::GAME`] and blocked on the others.
    #[default]
    Automatic,
    /// The game gets what the screen does not take.
    Allow,
    /// The game gets nothing.
    Block,
}

/// When a screen that allows gameplay captures the mouse. One that blocks it never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MouseCapture {
    /// The cursor shows.
    #[default]
    Never,
    /// While the game holds a mouse button, as for turning the camera by dragging.
    WhileButtonDown,
    /// For as long as the screen is active.
    Always,
}

/// Whose a screen is, among several local players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sharing {
    /// It lies in the viewport of the player who opened it.
    #[default]
    Private,
    /// It covers all viewports and sets everyone's input policy, but only the player who opened it works it.
    /// While their pad is lost, everyone's devices work it in their name.
    Driver,
    /// It covers all viewports, and each player has a selection and a cursor on it.
    Everyone,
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
    pub(super) beside: Vec<Element>,
    pub(super) bindings: Vec<ActionBinding>,
    pub(super) class: Option<ScreenClass>,
    pub(crate) config: Config,
    pub(super) controller: Option<Box<dyn Controller>>,
    /// The controller that makes it what it is, as a dialog's does. The game's own goes beside it.
    pub(crate) built_in_controller: Option<Box<dyn Controller>>,
    pub(super) selection: Option<Box<dyn SelectionMode>>,
    pub(super) context: Option<Box<dyn Any + Send>>,
}

opaque_debug!(Screen);

/// What a class says about the screens that it is opened as.
pub(crate) struct ScreenOptions(pub Box<dyn Fn(Screen) -> Screen + Send + Sync>);

#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub layer: Layer,
    pub interactive: Option<bool>,
    pub gameplay: Gameplay,
    pub mouse_capture: MouseCapture,
    pub closes_on_cancel: bool,
    pub backdrop: Option<bool>,
    pub wraps: bool,
    pub selects_on_hover: bool,
    pub transition: Option<Transition>,
    pub sharing: Sharing,
    /// Whether it becomes `Driver` when it opens over a shared screen.
    pub follows_sharing: bool,
    pub cursor: Option<bool>,
    pub is_in_world: bool,
    pub policy: SelectionPolicy,
    pub preferred: Option<PreferredTarget>,
}

impl Config {
    pub fn is_interactive(&self) -> bool {
        self.interactive.unwrap_or(self.layer != Layer::GAME)
    }

    pub fn allows_gameplay(&self) -> bool {
        self.gameplay == Gameplay::Allow
            || (self.gameplay == Gameplay::Automatic && self.layer == Layer::GAME)
    }

    pub fn has_backdrop(&self) -> bool {
        self.backdrop.unwrap_or(self.is_interactive() && !self.allows_gameplay() && !self.is_in_world)
    }
}

impl Screen {
    /// A screen that shows this tree.
    pub fn new(content: impl IntoElement) -> Self {
        let config = Config {
            layer: Layer::MENU,
            interactive: None,
            gameplay: Gameplay::Automatic,
            mouse_capture: MouseCapture::Never,
            closes_on_cancel: true,
            backdrop: None,
            wraps: false,
            selects_on_hover: true,
            transition: None,
            sharing: Sharing::Private,
            follows_sharing: false,
            cursor: None,
            is_in_world: false,
            policy: SelectionPolicy::Automatic,
            preferred: None,
        };
        let mut content = content.into_element().erase();
        let setup = content.screen_setup();
        let screen = Self {
            content: match &setup {
                Some(setup) => content.with_defaults(|_| crate::style::Style::new().anchor(setup.anchor)),
                None => content,
            },
            beside: Vec::new(),
            bindings: Vec::new(),
            class: None,
            config,
            controller: None,
            built_in_controller: None,
            selection: None,
            context: None,
        };
        match setup.and_then(|it| it.options).as_deref().and_then(|it| it.downcast_ref()) {
            Some(ScreenOptions(apply)) => apply(screen),
            None => screen,
        }
    }

    /// Its layer, unless it is opened on another. The default is [`Layer::MENU`].
    pub fn layer(mut self, layer: Layer) -> Self {
        self.config.layer = layer;
        self
    }

    /// Adds a second tree, which its `anchor` places in the viewport.
    pub fn beside(mut self, tree: impl IntoElement) -> Self {
        self.beside.push(tree.into_element().erase());
        self
    }

    /// Binds an action for as long as the screen is open.
    pub fn bind_action(mut self, binding: ActionBinding) -> Self {
        self.bindings.push(binding);
        self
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

    /// Whether it dims what lies behind it. By default it does if it blocks the game, unless it selects in the world.
    pub fn backdrop(mut self, backdrop: bool) -> Self {
        self.config.backdrop = Some(backdrop);
        self
    }

    /// Whether a direction that finds nothing comes in again from the other side. By default it does not.
    pub fn wrap_navigation(mut self, wraps: bool) -> Self {
        self.config.wraps = wraps;
        self
    }

    /// Whether focus follows the mouse, as it does unless set. With `false` it takes a press, as in a desktop program.
    pub fn select_on_hover(mut self, selects: bool) -> Self {
        self.config.selects_on_hover = selects;
        self
    }

    /// When it captures the mouse, if it allows gameplay.
    pub fn mouse_capture(mut self, capture: MouseCapture) -> Self {
        self.config.mouse_capture = capture;
        self
    }

    /// How it comes and goes. By default its layer decides.
    pub fn transition(mut self, transition: Transition) -> Self {
        self.config.transition = Some(transition);
        self
    }

    /// Whether it covers every player's viewport, and who works it then.
    pub fn sharing(mut self, sharing: Sharing) -> Self {
        (self.config.sharing, self.config.follows_sharing) = (sharing, false);
        self
    }

    /// Whether a cursor glides to its selection. By default the settings decide, and in the world it does.
    pub fn cursor(mut self, shown: bool) -> Self {
        self.config.cursor = Some(shown);
        self
    }

    /// Whether anything is selected on it.
    pub fn selection_policy(mut self, policy: SelectionPolicy) -> Self {
        self.config.policy = policy;
        self
    }

    /// Where its selection starts.
    pub fn preferred_target(mut self, target: impl Into<PreferredTarget>) -> Self {
        self.config.preferred = Some(target.into());
        self
    }

    /// Replaces widget focus with another way to select.
    pub fn selection_mode(mut self, mode: impl SelectionMode) -> Self {
        self.config.is_in_world = mode.is_in_world();
        self.selection = Some(Box::new(mode));
        self
    }
}

impl<E: IntoElement> From<E> for Screen {
    fn from(content: E) -> Self {
        Self::new(content)
    }
}
