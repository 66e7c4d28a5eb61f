//! The trait behind which a screen's selection lives.

use std::any::Any;

use glam::Vec2;

use super::{ScreenId, Subsystem};
use crate::{
    geometry::Direction,
    input::{Action, PlayerId},
    tree::{Message, Reply, Tree, WidgetId},
};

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
/// [`WidgetFocus`](super::WidgetFocus).
pub trait SelectionMode: Any + Send {
    /// Makes sure that something is selected, if anything can be. This is called after layout, when the screen has
    /// become active or its tree has changed.
    fn restore(&mut self, cx: &mut SelectionCx);

    /// Whether this player has something selected.
    fn has_selection(&self, player: PlayerId) -> bool;

    /// Where the selection is, in the screen's UI units.
    fn cursor_position(&self, player: PlayerId) -> Option<Vec2>;

    /// Follows what moves. This is called in each update while the screen is active.
    fn refresh(&mut self, _cx: &mut SelectionCx) {}

    /// The screen is no longer active. The selection should be kept, and no longer shown.
    fn suspend(&mut self, _cx: &mut SelectionCx) {}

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
}

/// Lent to a [`SelectionMode`].
pub struct SelectionCx<'a> {
    pub(super) tree: &'a mut Tree,
    pub(super) screen: ScreenId,
    pub(super) player: PlayerId,
    pub(super) wraps: bool,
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
    pub(super) fn select<T>(
        &mut self,
        screen: ScreenId,
        player: PlayerId,
        call: impl FnOnce(&mut dyn SelectionMode, &mut SelectionCx) -> T,
    ) -> Option<T> {
        let open = self.screens.iter_mut().find(|open| open.id == screen)?;
        let mut cx = SelectionCx { tree: &mut self.tree, screen, player, wraps: open.config.wraps };
        let result = call(&mut *open.selection, &mut cx);
        self.deliver_messages(screen);
        Some(result)
    }

    /// The widget that a player's keys go to.
    pub(super) fn focused(&self, player: PlayerId) -> Option<WidgetId> {
        let selected = self.active(player)?.selection.selected_widget(player);
        selected.filter(|&id| self.tree.is_usable(id))
    }
}
