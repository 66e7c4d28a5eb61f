//! The trait behind which a screen's selection lives.

mod cursor;
mod widget_focus;

use std::any::Any;

use glam::Vec2;

pub(crate) use cursor::Cursor;
pub use widget_focus::WidgetFocus;

use super::{ScreenId, Subsystem};
use crate::{
    geometry::Direction,
    input::{Action, CueKind, PlayerId},
    style::Changes,
    tree::{Handle, Message, Reply, Target, Tree, WidgetId, WidgetType, short_type_name},
};

/// Whether anything is selected on a screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SelectionPolicy {
    /// Its selection mode keeps something selected.
    #[default]
    Automatic,
    /// Nothing is selected and no cursor shows. Directions are swallowed, and only Confirm and Cancel act, as on a
    /// "press A to continue" screen.
    Logical,
}

/// Where a screen's selection starts. A name or a handle converts into one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PreferredTarget {
    /// This widget, or the first control inside it.
    Widget(WidgetId),
    /// The same, by name.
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

impl<W: WidgetType + ?Sized> From<Handle<W>> for PreferredTarget {
    fn from(widget: Handle<W>) -> Self {
        Self::Widget(widget.id())
    }
}

/// Why a selection is where restoring last put it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recovery {
    /// The screen resumed, and what it had selected was still there.
    Kept,
    /// What was selected went away, and this is in its place or nearest to it.
    Nearest,
    /// It is the preferred target.
    Preferred,
    /// It is the first that there is.
    First,
    /// There is nothing to select.
    Nothing,
}

/// A move of the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigation {
    /// Across the screen.
    Toward(Direction),
    /// To the next in order.
    Next,
    /// To the one before.
    Previous,
}

impl Navigation {
    pub(super) fn of(action: Action) -> Option<Self> {
        match action {
            Action::NEXT => Some(Self::Next),
            Action::PREVIOUS => Some(Self::Previous),
            _ => action.direction().map(Self::Toward),
        }
    }
}

/// What a screen's directions, pointer, Confirm and Cancel choose among. The default is
/// [`WidgetFocus`].
pub trait SelectionMode: Any + Send {
    /// Makes sure that something is selected, if anything can be. This is called after layout, when the screen has
    /// become active or its tree has changed.
    fn restore(&mut self, cx: &mut SelectionCx);

    /// Whether this player has something selected.
    fn has_selection(&self, player: PlayerId) -> bool;

    /// Where the cursor should point, in the screen's UI units. `None` hides it.
    fn cursor_position(&self, player: PlayerId) -> Option<Vec2>;

    /// Follows what moves. This is called in each update while the screen is active.
    fn refresh(&mut self, _cx: &mut SelectionCx) {}

    /// The screen is no longer active. The selection should be kept, and no longer shown.
    fn suspend(&mut self, _cx: &mut SelectionCx) {}

    /// The selection should be forgotten: the player left, or the screen's policy or preferred target changed.
    fn clear(&mut self, _cx: &mut SelectionCx) {}

    /// Moves the selection.
    fn navigate(&mut self, _cx: &mut SelectionCx, _navigation: Navigation) -> Reply {
        Reply::Pass
    }

    /// The pointer moved to `position`, in the screen's UI units, and is over this control if any.
    fn observe_pointer(&mut self, _cx: &mut SelectionCx, _position: Vec2, _control: Option<WidgetId>) {}

    /// Confirm was pressed, and the screen's controller passed it.
    fn confirm(&mut self, _cx: &mut SelectionCx) -> Reply {
        Reply::Pass
    }

    /// Cancel was pressed, and the screen's controller passed it.
    fn cancel(&mut self, _cx: &mut SelectionCx) -> Reply {
        Reply::Pass
    }

    /// The widget that hears this player's keys first, and that Confirm presses.
    fn selected_widget(&self, _player: PlayerId) -> Option<WidgetId> {
        None
    }

    /// The game or a widget asked for focus on a widget.
    fn select_widget(&mut self, _cx: &mut SelectionCx, _widget: WidgetId) {}

    /// The mode's name, for the inspector.
    fn name(&self) -> &'static str {
        short_type_name::<Self>()
    }

    /// What a player has selected, in words, for the inspector.
    fn describe(&self, _tree: &Tree, _player: PlayerId) -> Option<String> {
        None
    }
}

/// Lent to a [`SelectionMode`].
pub struct SelectionCx<'a> {
    tree: &'a mut Tree,
    screen: ScreenId,
    player: PlayerId,
    wraps: bool,
    preferred: Option<&'a PreferredTarget>,
    recovery: Option<Recovery>,
}

impl SelectionCx<'_> {
    /// The mode's screen.
    pub fn screen(&self) -> ScreenId {
        self.screen
    }

    /// Whose selection it is.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// Where the screen wants its selection to start.
    pub fn preferred_target(&self) -> Option<&PreferredTarget> {
        self.preferred
    }

    /// Whether the screen wants a direction that finds nothing to come in again from the other side.
    pub fn wraps(&self) -> bool {
        self.wraps
    }

    /// Gives the game a cue for a sound or a rumble.
    pub fn cue(&mut self, kind: CueKind) {
        self.send(kind);
    }

    /// Tells the inspector how restoring chose.
    pub fn recovered(&mut self, recovery: Recovery) {
        self.recovery = Some(recovery);
    }

    /// The widgets, to find, read and change.
    pub fn tree(&mut self) -> &mut Tree {
        self.tree
    }

    /// Sends a message to the screen's controller and on to the game.
    pub fn send(&mut self, message: impl Any + Send) {
        self.tree.outbox.push(Message::new(message, self.player, Some(self.screen.0)));
    }
}

impl Subsystem {
    /// Calls a screen's selection mode.
    pub fn select<T>(
        &mut self,
        screen: ScreenId,
        player: PlayerId,
        call: impl FnOnce(&mut dyn SelectionMode, &mut SelectionCx) -> T,
    ) -> Option<T> {
        let open = self.screens.iter_mut().find(|open| open.id == screen)?;
        let (wraps, preferred) = (open.config.wraps, open.config.preferred.as_ref());
        let mut cx = SelectionCx { tree: &mut self.tree, screen, player, wraps, preferred, recovery: None };
        let selection = |mode: &dyn SelectionMode| (mode.has_selection(player), mode.selected_widget(player));
        let before = selection(&*open.selection);
        let result = call(&mut *open.selection, &mut cx);

        // Which actions are live follows the selection.
        self.publisher.stale |= before != selection(&*open.selection);
        if let (Some(recovery), Some(state)) = (cx.recovery, self.state_mut(player)) {
            state.recovery = Some(recovery);
        }
        self.deliver_messages(screen);
        Some(result)
    }

    /// The screen on which a player should have something selected.
    pub fn selecting_on(&self, player: PlayerId) -> Option<ScreenId> {
        self.active(player).filter(|screen| !screen.is_logical()).map(|screen| screen.id)
    }

    /// The widget that a player's keys go to.
    pub fn focused(&self, player: PlayerId) -> Option<WidgetId> {
        let selected =
            self.active(player).filter(|screen| !screen.is_logical())?.selection.selected_widget(player);
        selected.filter(|&id| self.tree.is_usable(id))
    }

    /// Has a screen's selection restored before the next frame.
    pub fn select_again(&mut self, screen: ScreenId) {
        if self.screen(screen).is_some() {
            self.tree.invalidate(screen.0, Changes::CONTROLS);
        }
    }

    pub fn restart_selection(&mut self, screen: ScreenId) {
        for player in self.player_ids() {
            self.select(screen, player, |mode, cx| mode.clear(cx));
        }
        self.select_again(screen);
    }
}
