//! A screen's hooks, and what they are lent.

use std::any::Any;

use super::{Layer, Screen, ScreenId};
use crate::{
    class,
    error::Result,
    input::{Perform, PlayerId, Rebind},
    opaque::opaque_debug,
    screen::{Navigation, Player, PreferredTarget, SelectionMode, SelectionPolicy, Subsystem},
    tree::{
        CloseScreen, Edit, Event, Handle, Message, Payload, Reply, Retention, Sent, Target, View, WidgetId,
        WidgetType,
    },
    unwind,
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
    pub built_in: Box<dyn Controller>,
}

impl Both {
    fn each(&mut self, mut hook: impl FnMut(&mut dyn Controller)) {
        hook(&mut *self.game);
        hook(&mut *self.built_in);
    }

    fn until_taken(&mut self, mut hook: impl FnMut(&mut dyn Controller) -> Reply) -> Reply {
        if hook(&mut *self.game) == Reply::Take { Reply::Take } else { hook(&mut *self.built_in) }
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
        if self.built_in.message(cx, message) == Reply::Take {
            Reply::Take
        } else {
            self.game.message(cx, message)
        }
    }
}

/// An open screen. It is lent to a [`Controller`]'s hooks, and by [`Ui::screen`](crate::Ui::screen).
pub struct ScreenCx<'a> {
    subsystem: &'a mut Subsystem,
    screen: ScreenId,
    player: PlayerId,
}

opaque_debug!(ScreenCx<'_>);

impl ScreenCx<'_> {
    /// The screen.
    pub fn screen(&self) -> ScreenId {
        self.screen
    }

    /// Whose press or screen it is.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The value that the screen was opened with, if it is a `T`.
    pub fn context<T: Any>(&self) -> Option<&T> {
        self.subsystem.screen(self.screen)?.context.as_ref()?.downcast_ref()
    }

    /// The first widget on this screen with this name.
    pub fn find<W: WidgetType + ?Sized>(&self, name: &str) -> Result<Handle<W>> {
        self.subsystem.tree.find(self.screen, name)
    }

    /// Reads a widget. `None` if it is gone.
    pub fn get<T: Target>(&self, target: T) -> Option<View<'_, T::Widget>> {
        self.subsystem.tree.get(target)
    }

    /// Changes a widget. An error if it is gone.
    pub fn edit<T: Target>(&mut self, target: T) -> Result<Edit<'_, T::Widget>> {
        self.subsystem.tree.edit(target)
    }

    /// Sends the game a message.
    pub fn send(&mut self, message: impl Any + Send) {
        self.subsystem
            .messages
            .send(Message::new(message, self.player, Some(self.screen.id())), Retention::Required);
    }

    /// That player's screens, devices and input.
    pub fn player_mut(&mut self) -> Player<'_> {
        self.subsystem.player(self.player)
    }

    /// The screen's selection mode, if it is an `M`.
    pub fn selection_mode<M: SelectionMode>(&self) -> Option<&M> {
        (&*self.subsystem.screen(self.screen)?.selection as &dyn Any).downcast_ref()
    }

    /// The same, to change. The selection is restored afterwards.
    pub fn selection_mode_mut<M: SelectionMode>(&mut self) -> Option<&mut M> {
        self.subsystem.select_again(self.screen);
        (&mut *self.subsystem.screen_mut(self.screen)?.selection as &mut dyn Any).downcast_mut()
    }

    /// Changes whether anything is selected. After `Logical`, the selection starts afresh.
    pub fn set_selection_policy(&mut self, policy: SelectionPolicy) {
        let screen = self.subsystem.screen_mut(self.screen);
        if screen.is_some_and(|screen| std::mem::replace(&mut screen.config.policy, policy) != policy) {
            self.subsystem.restart_selection(self.screen);
        }
    }

    /// Starts the selection afresh, on this target if it can be selected.
    pub fn set_preferred_target(&mut self, target: impl Into<PreferredTarget>) {
        if let Some(screen) = self.subsystem.screen_mut(self.screen) {
            screen.config.preferred = Some(target.into());
        }
        self.subsystem.restart_selection(self.screen);
    }

    /// Opens another screen for the same player, on this layer or with `None` on its own.
    pub fn open(&mut self, layer: impl Into<Option<Layer>>, screen: impl Into<Screen>) -> ScreenId {
        self.subsystem.open(self.player, layer.into(), screen.into())
    }

    /// Closes a screen. `cx.close(cx.screen())` closes this one.
    pub fn close(&mut self, screen: ScreenId) {
        self.subsystem.close(screen);
    }
}

impl Subsystem {
    pub fn lend_screen(&mut self, screen: ScreenId) -> Option<ScreenCx<'_>> {
        let player = self.screen(screen).filter(|open| !open.closing)?.player;
        Some(ScreenCx { subsystem: self, screen, player })
    }

    /// Runs one of a screen's hooks, if it has a controller. What the hook opens and closes is reconciled afterwards.
    pub fn hook<T>(
        &mut self,
        screen: ScreenId,
        player: PlayerId,
        hook: impl FnOnce(&mut dyn Controller, &mut ScreenCx) -> T,
    ) -> Option<T> {
        let mut controller = self.screen_mut(screen)?.controller.take()?;
        Some(self.before_reconciling(|subsystem| {
            let result =
                unwind::catch(|| hook(&mut *controller, &mut ScreenCx { subsystem, screen, player }));
            if let Some(screen) = subsystem.screen_mut(screen) {
                screen.controller = Some(controller);
            }
            result.resume()
        }))
    }

    /// Sends an event up from a widget, and what that makes widgets say on to the game. Returns who took it.
    pub fn dispatch(&mut self, target: WidgetId, event: Event, player: PlayerId) -> Option<WidgetId> {
        let screen = ScreenId(self.tree.frame_of(target)?);
        let taker = self.tree.dispatch(target, event, player);
        self.deliver_messages(screen);
        taker
    }

    /// Offers what a screen's widgets have sent to its controller, and queues the rest for the game. A plane's
    /// frame stands for a screen without one.
    pub fn deliver_messages(&mut self, screen: ScreenId) {
        for message in std::mem::take(&mut self.tree.outbox) {
            self.deliver(screen, message);
        }
    }

    pub(in crate::screen) fn deliver(&mut self, screen: ScreenId, Sent { payload, player, source }: Sent) {
        if let Some(withheld) = &mut self.withheld {
            return *withheld += usize::from(!matches!(payload, Payload::Cue(_)));
        }
        let message = match payload {
            Payload::Cue(kind) => return self.cue(kind, player, source),
            Payload::Class(event) => {
                self.with_classes(|pass| pass.hear(event, player, source.unwrap_or_default()));
                return self.deliver_for_classes();
            }
            Payload::Message(value) => value.sent_by(player, source),
        };
        let reply = self.hook(screen, message.player, |controller, cx| controller.message(cx, &message));
        match message.get::<Perform>() {
            _ if reply == Some(Reply::Take) => {}
            Some(&request) => self.actions.requests.push((message.player, request)),
            None if let Some(&rebind) = message.get::<Rebind>() => {
                self.actions.rebinds.push((message.player, rebind))
            }
            None if message.get::<CloseScreen>().is_some() => self.close(screen),
            None if message.get::<class::Edited>().is_some() => {
                self.messages.send(message, Retention::Lasting)
            }
            None => self.messages.send(message, Retention::Required),
        }
    }
}
