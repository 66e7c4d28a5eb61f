//! A screen before it is opened.

use std::any::Any;

use super::Controller;
use crate::{
    opaque::opaque_debug,
    screens::{
        ClassOfScreen, Gameplay, Layer, MouseCapture, PreferredTarget, ScreenConfig, SelectionPolicy,
        Sharing, Transition,
    },
    selection::SelectionMode,
    style::Style,
    tree::{ActionBinding, Element, IntoElement},
};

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
    /// Its own tree, and then those beside it.
    pub(super) trees: Vec<Element>,
    pub(super) bindings: Vec<ActionBinding>,
    pub(super) class: Option<ClassOfScreen>,
    pub(super) config: ScreenConfig,
    pub(super) controller: Option<Box<dyn Controller>>,
    pub(super) base_controller: Option<Box<dyn Controller>>,
    pub(super) selection: Option<Box<dyn SelectionMode>>,
    pub(super) context: Option<Box<dyn Any + Send>>,
}

opaque_debug!(Screen);

impl Screen {
    /// A screen that shows this tree. An instance of a class from a file brings what its `+ Screen { }` says.
    pub fn new(content: impl IntoElement) -> Self {
        let mut content = content.into_element().erase();
        let mut config = ScreenConfig::default();
        let mut beside = None;
        if let Some(setup) = content.screen_setup() {
            content = content.with_defaults(|_| Style::new().anchor(setup.anchor));
            config = setup.config;
            beside = setup.beside.map(|build| build());
        }
        Self {
            trees: [content].into_iter().chain(beside).collect(),
            bindings: Vec::new(),
            class: None,
            config,
            controller: None,
            base_controller: None,
            selection: None,
            context: None,
        }
    }

    /// Its layer, unless it is opened on another. The default is [`Layer::MENU`].
    pub fn layer(mut self, layer: Layer) -> Self {
        self.config.layer = layer;
        self
    }

    /// Adds a second tree, which its `anchor` places in the viewport.
    pub fn beside(mut self, tree: impl IntoElement) -> Self {
        self.trees.push(tree.into_element().erase());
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

    /// Gives it the controller that a kind of screen works by, as a dialog does, and leaves
    /// [`controller`](Self::controller) free for whoever opens it. That one hears presses first, and this one messages.
    pub fn base_controller(mut self, controller: impl Controller) -> Self {
        self.base_controller = Some(Box::new(controller));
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
        self.config.sharing = sharing;
        self.config.follows_sharing = false;
        self
    }

    /// Makes it [`Sharing::Driver`] if it opens over a shared screen, as a dialog is, and private if not.
    pub fn sharing_as_below(mut self) -> Self {
        self.config.sharing = Sharing::Private;
        self.config.follows_sharing = true;
        self
    }

    /// Whether a cursor glides to its selection. By default the settings decide, and in the world it does.
    pub fn cursor(mut self, shown: bool) -> Self {
        self.config.cursor = Some(shown);
        self
    }

    /// Whether the left stick moves a free cursor on it, which hovers, clicks and drags as the mouse does, with Confirm for its
    /// button. The D-pad still moves focus. A screen that allows gameplay leaves the stick to the game.
    pub fn stick_cursor(mut self, has_one: bool) -> Self {
        self.config.has_stick_cursor = has_one;
        self
    }

    /// Makes it an on-screen keyboard. Opened during an edit, it lets that go on, and its widgets type by sending
    /// [`Keystroke`](crate::Keystroke)s. Cancel puts the old text back. It closes when the edit ends or a real key is pressed. If it closes first, the edit ends
    /// with the text kept. Open it on [`Layer::KEYBOARD`], where it hides no other screen.
    pub fn keyboard(mut self, is_keyboard: bool) -> Self {
        self.config.is_keyboard = is_keyboard;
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
