//! The trait behind which a screen's selection lives.

use std::any::Any;

use glam::Vec2;

use crate::{
    geometry::Direction,
    input::{Action, CueKind, PlayerId},
    opaque::opaque_debug,
    projection::WorldView,
    screens::{PreferredTarget, ScreenId},
    tree::{
        Dispatcher, Event, EventOrigin, InputContext, Payload, Reply, Sent, Signal, Tree, WidgetId,
        short_type_name,
    },
};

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
    /// Moves to the next control in order.
    Next,
    /// Moves to the control before.
    Previous,
}

impl Navigation {
    /// The move that an action asks for.
    pub(crate) fn of(action: Action) -> Option<Self> {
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

    /// What narration should call a player's selection, if that is no widget. It is said whenever it or
    /// [`describe`](Self::describe) changes.
    fn spoken_name(&self, _player: PlayerId) -> Option<crate::locale::Phrase> {
        None
    }

    /// What a player has selected, in words, for the inspector.
    fn describe(&self, _tree: &Tree, _player: PlayerId) -> Option<String> {
        None
    }
}

/// Lent to the methods of a [`SelectionMode`].
pub struct SelectionCx<'a> {
    pub(super) tree: &'a mut Tree,
    pub(super) input: &'a mut InputContext,
    pub(super) outbox: &'a mut Vec<Sent>,
    pub(super) origin: EventOrigin,
    pub(super) screen: ScreenId,
    pub(super) player: PlayerId,
    pub(super) wraps: bool,
    /// Whether the screen is only active because the player is typing in it or has a popover open.
    pub(super) is_borrowed: bool,
    pub(super) preferred: Option<&'a PreferredTarget>,
    pub(super) recovery: Option<Recovery>,
    /// How far the selection itself has moved, which the cursor follows at once.
    pub(super) carried: Vec2,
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
        self.outbox.push(Payload::new(message).sent_by(self.player, Some(self.screen.0)));
    }

    /// Sends the message that the game connected to a signal, if any.
    pub fn emit<T>(&mut self, signal: &Signal<T>, value: T) {
        self.outbox
            .extend(signal.payloads(value).map(|payload| payload.sent_by(self.player, Some(self.screen.0))));
    }

    /// The topmost widget of what the player's focus must stay in: an overlay, or else the screen.
    pub(super) fn scope(&self) -> WidgetId {
        self.input
            .overlays
            .with_focus(self.tree, self.screen.0, self.player)
            .map_or(self.screen.0, |overlay| overlay.frame)
    }

    /// Sends an event up from a widget, in the player's name.
    pub(super) fn dispatch(&mut self, target: WidgetId, event: Event) {
        let mut dispatcher =
            Dispatcher { tree: self.tree, input: self.input, origin: self.origin, outbox: self.outbox };
        dispatcher.bubble(target, event, self.player, |_| false);
    }
}
