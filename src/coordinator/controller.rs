//! A screen's hooks, and what they are lent.

use std::any::Any;

use super::{Coordinator, Player, Screen, surfaces};
use crate::{
    error::Result,
    input::PlayerId,
    opaque::opaque_debug,
    projection::SurfaceId,
    screens::{Layer, PreferredTarget, ScreenId, SelectionPolicy},
    selection::{Navigation, SelectionMode},
    tree::{Edit, Handle, Message, Reply, Retention, Target, View, WidgetType},
};

/// What a screen does at the moments that cannot wait for the game's next frame. Every hook has a default.
///
/// When a screen opens over another, the order is: the new one's `opened`, the old one's `suspended`, the new one's
/// `activated`. Hooks may open and close screens; the hooks which that causes run after this one returns.
///
/// ```
/// # use proscenium::{prelude::*, testing::Harness};
/// /// Asks before it lets the player leave.
/// struct Unsaved;
///
/// impl Controller for Unsaved {
///     fn cancel(&mut self, cx: &mut ScreenCx) -> Reply {
///         cx.open(Layer::MODAL, Dialog::yes_no("Leave?", "Your changes will be lost."));
///         Reply::Take
///     }
/// }
///
/// let mut game = Harness::new(800, 600);
/// game.open(Layer::MENU, Screen::new(button("Apply")).controller(Unsaved));
/// game.press(Key::Escape);
/// assert_eq!(game.focused(), Some("No"));
/// ```
pub trait Controller: Send + 'static {
    /// The screen's tree exists, and has not been drawn yet.
    fn opened(&mut self, _cx: &mut ScreenCx) {}

    /// It became the active screen: for the first time, or `resumed` after it was suspended.
    fn activated(&mut self, _cx: &mut ScreenCx, _resumed: bool) {}

    /// It is still open, but no longer active. It keeps its focus and scrolling.
    fn suspended(&mut self, _cx: &mut ScreenCx) {}

    /// It is closing, and gets no `suspended` for that. Its tree is still there.
    fn closed(&mut self, _cx: &mut ScreenCx) {}

    /// Confirm was pressed. Taking it keeps it from the focused control, and so does closing or covering the screen.
    fn confirm(&mut self, _cx: &mut ScreenCx) -> Reply {
        Reply::Pass
    }

    /// Cancel was pressed. Taking it keeps it from closing the screen.
    fn cancel(&mut self, _cx: &mut ScreenCx) -> Reply {
        Reply::Pass
    }

    /// A direction, Next or Previous was pressed, and no widget took it. Taking it keeps the selection where it is, as for
    /// a player who has locked their choice in. An audit passes it by.
    fn navigate(&mut self, _cx: &mut ScreenCx, _navigation: Navigation) -> Reply {
        Reply::Pass
    }

    /// One of the screen's widgets sent a message. Taking it keeps it from the game.
    fn message(&mut self, _cx: &mut ScreenCx, _message: &Message) -> Reply {
        Reply::Pass
    }
}

/// A game's controller on a screen that has one of its own. The game's can take a press first, but not the messages that the
/// screen works by.
pub(super) struct Both {
    pub game: Box<dyn Controller>,
    pub base: Box<dyn Controller>,
}

impl Both {
    fn each(&mut self, mut hook: impl FnMut(&mut dyn Controller)) {
        hook(&mut *self.game);
        hook(&mut *self.base);
    }

    fn until_taken(&mut self, mut hook: impl FnMut(&mut dyn Controller) -> Reply) -> Reply {
        if hook(&mut *self.game) == Reply::Take { Reply::Take } else { hook(&mut *self.base) }
    }
}

impl Controller for Both {
    fn opened(&mut self, cx: &mut ScreenCx) {
        self.each(|controller| controller.opened(cx));
    }

    fn activated(&mut self, cx: &mut ScreenCx, resumed: bool) {
        self.each(|controller| controller.activated(cx, resumed));
    }

    fn suspended(&mut self, cx: &mut ScreenCx) {
        self.each(|controller| controller.suspended(cx));
    }

    fn closed(&mut self, cx: &mut ScreenCx) {
        self.each(|controller| controller.closed(cx));
    }

    fn confirm(&mut self, cx: &mut ScreenCx) -> Reply {
        self.until_taken(|controller| controller.confirm(cx))
    }

    fn cancel(&mut self, cx: &mut ScreenCx) -> Reply {
        self.until_taken(|controller| controller.cancel(cx))
    }

    fn navigate(&mut self, cx: &mut ScreenCx, navigation: Navigation) -> Reply {
        self.until_taken(|controller| controller.navigate(cx, navigation))
    }

    fn message(&mut self, cx: &mut ScreenCx, message: &Message) -> Reply {
        if self.base.message(cx, message) == Reply::Take {
            Reply::Take
        } else {
            self.game.message(cx, message)
        }
    }
}

/// An open screen. It is lent to a [`Controller`]'s hooks, and by [`Ui::screen`](crate::Ui::screen).
pub struct ScreenCx<'a> {
    coordinator: &'a mut Coordinator,
    screen: ScreenId,
    player: PlayerId,
}

opaque_debug!(ScreenCx<'_>);

impl<'a> ScreenCx<'a> {
    pub(super) fn new(coordinator: &'a mut Coordinator, screen: ScreenId, player: PlayerId) -> Self {
        Self { coordinator, screen, player }
    }

    /// Lends a screen in the name of the player who opened it, if it is still open.
    pub(crate) fn of_open(coordinator: &'a mut Coordinator, screen: ScreenId) -> Option<Self> {
        let player = coordinator.screens.get(screen).filter(|open| !open.closing)?.player;
        Some(Self::new(coordinator, screen, player))
    }

    /// Has every player's selection on it start afresh.
    fn restart_selection(&mut self) {
        for player in self.coordinator.players.ids() {
            self.coordinator.select(self.screen, player, |mode, cx| mode.clear(cx));
        }
        self.coordinator.select_again(self.screen);
    }

    /// The screen whose controller is being called.
    pub fn screen(&self) -> ScreenId {
        self.screen
    }

    /// Whose press or screen it is.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The value that the screen was opened with, if it is a `T`.
    pub fn context<T: Any>(&self) -> Option<&T> {
        self.coordinator.hooks.get(&self.screen)?.context.as_ref()?.downcast_ref()
    }

    /// The first widget on this screen with this name.
    pub fn find<W: WidgetType + ?Sized>(&self, name: &str) -> Result<Handle<W>> {
        self.coordinator.tree.find(self.screen, name)
    }

    /// Reads a widget. `None` if it is gone.
    pub fn get<T: Target>(&self, target: T) -> Option<View<'_, T::Widget>> {
        self.coordinator.tree.get(target)
    }

    /// Changes a widget. An error if it is gone.
    pub fn edit<T: Target>(&mut self, target: T) -> Result<Edit<'_, T::Widget>> {
        self.coordinator.tree.edit(target)
    }

    /// Sends the game a message. To close the screen call [`close`](Self::close), since the game would get a `CloseScreen` too.
    pub fn send(&mut self, message: impl Any + Send) {
        self.coordinator
            .messages
            .send(Message::new(message, self.player, Some(self.screen.id())), Retention::Required);
    }

    /// The screens, devices and input of the player that the hook is called for.
    pub fn player_mut(&mut self) -> Player<'_> {
        Player::new(self.coordinator, self.player)
    }

    /// The screen's selection mode, if it is an `M`.
    pub fn selection_mode<M: SelectionMode>(&self) -> Option<&M> {
        (self.coordinator.selections.mode(self.screen)? as &dyn Any).downcast_ref()
    }

    /// The screen's selection mode for changing, if it is an `M`. The selection is restored afterwards.
    pub fn selection_mode_mut<M: SelectionMode>(&mut self) -> Option<&mut M> {
        self.coordinator.select_again(self.screen);
        (self.coordinator.selections.mode_mut(self.screen)? as &mut dyn Any).downcast_mut()
    }

    /// Changes whether anything is selected. After `Logical`, the selection starts afresh.
    pub fn set_selection_policy(&mut self, policy: SelectionPolicy) {
        if self.coordinator.screens.set_policy(self.screen, policy) {
            self.restart_selection();
        }
    }

    /// Starts the selection afresh, on this target if it can be selected.
    pub fn set_preferred_target(&mut self, target: impl Into<PreferredTarget>) {
        self.coordinator.screens.set_preferred_target(self.screen, target.into());
        self.restart_selection();
    }

    /// Opens another screen for the same player, on this layer or with `None` on its own. From a screen on a surface, it opens
    /// on that surface.
    pub fn open(&mut self, layer: impl Into<Option<Layer>>, screen: impl Into<Screen>) -> ScreenId {
        match self.surface() {
            Some(surface) => surfaces::open_on(self.coordinator, surface, layer.into(), screen.into()),
            None => self.coordinator.open(self.player, layer.into(), screen.into()),
        }
    }

    /// The surface that the screen is on, if it is not on a viewport.
    pub fn surface(&self) -> Option<SurfaceId> {
        self.coordinator.screens.get(self.screen)?.config.surface
    }

    /// Closes a screen. `cx.close(cx.screen())` closes this one.
    pub fn close(&mut self, screen: ScreenId) {
        self.coordinator.close(screen);
    }
}
