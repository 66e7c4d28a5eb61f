//! The trait behind which a screen's selection lives.

mod cursor;
mod pointers;
mod widget_focus;

use std::any::Any;

use glam::Vec2;

pub(crate) use cursor::Cursor;
pub(crate) use pointers::chevron;
pub use widget_focus::WidgetFocus;

use super::{ScreenId, Subsystem};
use crate::{
    geometry::Direction,
    input::{Action, CueKind, PlayerId},
    opaque::opaque_debug,
    projection::{WorldFrame, WorldId, WorldView},
    style::Changes,
    tree::{Handle, Payload, Reply, Signal, Target, Tree, WidgetId, WidgetType, short_type_name},
};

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
#[non_exhaustive]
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

    /// The left button or a finger came down at `position`, on none of the widgets. Taking it keeps it from the game.
    fn click(&mut self, _cx: &mut SelectionCx, _position: Vec2) -> Reply {
        Reply::Pass
    }

    /// Whether it selects in the game's world. Its screen then has no backdrop and a reticle for a cursor, and the
    /// pointer does not reach it through a widget. This is asked once.
    fn is_in_world(&self) -> bool {
        false
    }

    /// The game is about to draw its world like this. It is called in each
    /// [`Ui::update_world`](crate::Ui::update_world) while the screen is active.
    fn observe_world(&mut self, _cx: &mut SelectionCx, _view: &WorldView) {}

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
    carried: Vec2,
}

opaque_debug!(SelectionCx<'_>);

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

    /// What is selected has itself moved this far. The cursor goes along at once, where it would otherwise trail.
    pub fn carry_cursor(&mut self, by: Vec2) {
        self.carried += by;
    }

    /// The widgets, to find, read and change.
    pub fn tree(&mut self) -> &mut Tree {
        self.tree
    }

    /// Sends a message to the screen's controller and on to the game.
    pub fn send(&mut self, message: impl Any + Send) {
        self.tree.outbox.push(Payload::new(message).sent_by(self.player, Some(self.screen.0)));
    }

    /// Sends the message that the game connected to a signal, if any.
    pub fn emit<T>(&mut self, signal: &Signal<T>, value: T) {
        self.tree.emit(signal, value, self.player, self.screen.0);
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
        let mut cx = SelectionCx {
            tree: &mut self.tree,
            screen,
            player,
            wraps,
            preferred,
            recovery: None,
            carried: Vec2::ZERO,
        };
        let selection = |mode: &dyn SelectionMode| (mode.has_selection(player), mode.selected_widget(player));
        let before = selection(&*open.selection);
        let result = call(&mut *open.selection, &mut cx);

        // Which actions are live follows the selection.
        self.publisher.stale |= before != selection(&*open.selection);
        let SelectionCx { recovery, carried, .. } = cx;
        if let Some(state) = self.state_mut(player) {
            state.recovery = recovery.or(state.recovery);
            state.cursor.carry(carried);
        }
        self.deliver_messages(screen);
        Some(result)
    }

    /// Shows each player's selection mode the world, and brings their cursors to it.
    pub fn observe_world(&mut self, frame: &WorldFrame) {
        for player in self.player_ids() {
            let Some(screen) = self.selecting_on(player) else { continue };
            let to_units = self.tree.roots[self.tree.nodes[screen.0].root].transform().inverse();
            let view = frame.view(player, self.viewport(player).transform(&to_units));
            self.select(screen, player, |mode, cx| mode.observe_world(cx, &view));
        }
        self.move_cursors(0.0);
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
