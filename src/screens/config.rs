//! How a screen behaves once it is open.

use super::{Layer, Transition};
use crate::{
    projection::{SurfaceId, WorldId},
    tree::{Handle, Target, WidgetId, WidgetType},
};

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

/// Whether anything is selected on a screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SelectionPolicy {
    /// Its selection mode keeps something selected.
    #[default]
    Automatic,
    /// Nothing is selected and no cursor shows. Directions are swallowed, and only Confirm and Cancel act, as on a
    /// "press A to continue" screen.
    Logical,
}

/// Where a screen's selection starts. A name, a handle or a [`WorldId`] converts into one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PreferredTarget {
    /// This widget, or the first control inside it.
    Widget(WidgetId),
    /// The widget with this name, or the first control inside it.
    Name(String),
    /// Whatever the selection mode knows by this number, such as an entity.
    Key(u64),
}

impl From<&str> for PreferredTarget {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<WidgetId> for PreferredTarget {
    fn from(widget: WidgetId) -> Self {
        Self::Widget(widget)
    }
}

impl From<WorldId> for PreferredTarget {
    fn from(id: WorldId) -> Self {
        Self::Key(id.0)
    }
}

impl<W: WidgetType + ?Sized> From<Handle<W>> for PreferredTarget {
    fn from(widget: Handle<W>) -> Self {
        Self::Widget(widget.id())
    }
}

/// What the builders of a `Screen`, or `+ Screen { }` in a file, have set.
#[derive(Clone, Debug)]
pub(crate) struct ScreenConfig {
    pub layer: Layer,
    /// The surface that it is opened on, if not on a viewport.
    pub surface: Option<SurfaceId>,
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
    pub has_stick_cursor: bool,
    /// Whether it types into the field that its player is editing on the screen below.
    pub is_keyboard: bool,
    pub is_in_world: bool,
    pub policy: SelectionPolicy,
    pub preferred: Option<PreferredTarget>,
}

impl ScreenConfig {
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

impl Default for ScreenConfig {
    fn default() -> Self {
        Self {
            layer: Layer::MENU,
            surface: None,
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
            has_stick_cursor: false,
            is_keyboard: false,
            is_in_world: false,
            policy: SelectionPolicy::Automatic,
            preferred: None,
        }
    }
}
