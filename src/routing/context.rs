//! What the router is lent, and the commands that it returns.

use super::{ActionEvent, ActionOffer, Conflict, presses::Owner};
use crate::{
    compose::DisplayList,
    input::{CueKind, Perform, PlayerId, Settings},
    notice::Notice,
    players::Players,
    screens::{OpenScreen, ScreenId, Screens},
    selection::{SelectionCx, SelectionMode, Selections},
    tree::{
        Dispatched, Dispatcher, Event, EventOrigin, InputContext, Node, Payload, Retention, Sent, Tree,
        WidgetId,
    },
};

/// Something that has to be done once the router has returned, since it reaches a controller or the game.
pub(crate) enum Command {
    /// Hands what a widget has sent to its class, its screen's controller or the game.
    Deliver { sent: Sent, screen: Option<ScreenId>, origin: EventOrigin },
    /// Sends the game a notice.
    Notify { notice: Notice, player: PlayerId, source: Option<WidgetId> },
    /// Tells the game that one of its own actions has gone down or come up.
    ReportAction { event: ActionEvent, player: PlayerId, retention: Retention },
    /// Gives the cue of a click, unless the click has asked for an action, which brings its own.
    CueClick { control: WidgetId, player: PlayerId },
    /// Offers the actions that a press stands for to the player's screens, and gives the press to whoever takes one.
    OfferActions(ActionOffer),
    /// Performs an action once the present event is over.
    Perform(Perform, PlayerId),
    /// Has a player asked what to do about a chord that another action has.
    AskAbout(Conflict),
    /// Closes a keyboard's screen.
    Close(ScreenId),
    /// Runs the passes.
    Settle,
}

/// The state that routing decides by, to read.
#[derive(Clone, Copy)]
pub(crate) struct RoutingView<'a> {
    pub tree: &'a Tree,
    pub input: &'a InputContext,
    pub players: &'a Players,
    pub screens: &'a Screens,
    pub selections: &'a Selections,
    pub display: &'a DisplayList,
    pub settings: &'a Settings,
}

impl<'a> RoutingView<'a> {
    /// The widget that a player's keys go to.
    pub fn focused(self, player: PlayerId) -> Option<WidgetId> {
        self.selections.focused(self.tree, self.screens, player)
    }

    /// Where key events start to bubble: the focused control, or with none the root of a popover's or the screen's tree.
    pub fn key_target(self, screen: &OpenScreen, player: PlayerId) -> WidgetId {
        let overlay = || Some(self.input.overlays.with_focus(self.tree, screen.id.0, player)?.content);
        self.focused(player).or_else(overlay).unwrap_or_else(|| screen.content(self.tree))
    }

    /// The screen that a widget is on, if that takes a player's input.
    pub fn screen_taking_input(self, widget: WidgetId, player: PlayerId) -> Option<&'a OpenScreen> {
        self.screens.around(self.tree, widget).filter(|screen| {
            self.screens.takes_input(screen, player)
                || super::surfaces::is_dragging_from(self, screen, player)
        })
    }

    /// The player in whose name a screen reader works a screen: one who has it active, or who could point at it on a surface.
    pub fn reading_player(self, screen: &OpenScreen) -> Option<PlayerId> {
        self.players.mouse_player().into_iter().chain(self.players.ids()).find(|&player| {
            self.screens.active_id(player) == Some(screen.id)
                || (screen.is_unattended && self.screens.takes_input(screen, player))
        })
    }

    /// The screen of the field that a player is typing in through a keyboard's screen, if they are.
    pub fn screen_under_keyboard(self, player: PlayerId) -> Option<ScreenId> {
        let field = self.input.typed_in(player).filter(|&field| self.tree.is_usable(field))?;
        self.screens.active(player).filter(|screen| screen.config.is_keyboard)?;
        self.screens
            .under_keyboard(self.tree, player)
            .filter(|screen| self.tree.frame_of(field) == Some(screen.0))
    }

    /// Whether the game may have a player's input.
    pub fn gameplay_allowed(self, player: PlayerId) -> bool {
        !self.screens.blocks_gameplay(player) && !self.players.is_suspended(player)
    }

    /// Whether a player's screens must not be worked now: their input is suspended, or a transition is running.
    pub fn is_held_back(self, player: PlayerId) -> bool {
        self.players.is_suspended(player) || self.screens.is_between_screens(player)
    }

    /// The owner of input that no widget or screen has taken.
    pub fn unclaimed(self, player: PlayerId) -> Owner {
        if self.gameplay_allowed(player) { Owner::Game } else { Owner::Ui }
    }
}

/// What the router may change. Screens are only read, so none opens or closes while it runs.
pub(crate) struct RoutingCx<'a> {
    pub tree: &'a mut Tree,
    pub input: &'a mut InputContext,
    pub players: &'a mut Players,
    pub screens: &'a Screens,
    pub selections: &'a mut Selections,
    pub display: &'a DisplayList,
    pub settings: &'a Settings,
    pub origin: EventOrigin,
    /// What is to be done afterwards, in order.
    pub commands: Vec<Command>,
}

impl RoutingCx<'_> {
    pub fn view(&self) -> RoutingView<'_> {
        RoutingView {
            tree: self.tree,
            input: self.input,
            players: self.players,
            screens: self.screens,
            selections: self.selections,
            display: self.display,
            settings: self.settings,
        }
    }

    /// Sends an event up from a widget, and returns the widget that took it.
    pub fn dispatch(&mut self, target: WidgetId, event: Event, player: PlayerId) -> Option<WidgetId> {
        self.bubble(target, event, player, |_| false).stopped_at
    }

    /// Sends an event up from a widget, until a widget takes it or is one that `stops` it.
    pub fn bubble(
        &mut self,
        target: WidgetId,
        event: Event,
        player: PlayerId,
        stops: impl Fn(&Node) -> bool,
    ) -> Dispatched {
        // The event may remove its target, so the screen is looked up first.
        let screen = self.tree.frame_of(target).map(ScreenId);
        let mut outbox = Vec::new();
        let mut dispatcher =
            Dispatcher { tree: self.tree, input: self.input, origin: self.origin, outbox: &mut outbox };
        let dispatched = dispatcher.bubble(target, event, player, stops);
        for sent in outbox {
            self.deliver(screen, sent);
        }
        dispatched
    }

    /// Clicks a control, and says whether a widget has seen to the cue for that.
    pub fn click_silently(&mut self, control: WidgetId, player: PlayerId) -> bool {
        // The action bar may now have another word for what the control does.
        self.input.is_stale = true;
        let click = self.bubble(control, Event::Click, player, |_| false);
        if click.is_taken {
            return click.is_silenced;
        }
        self.bubble(control, Event::ChildClicked, player, |_| false).is_silenced || click.is_silenced
    }

    /// Clicks a control, with a cue.
    pub fn click(&mut self, control: WidgetId, player: PlayerId) {
        if !self.click_silently(control, player) {
            self.commands.push(Command::CueClick { control, player });
        }
    }

    /// Calls a screen's selection mode in a player's name. `None` if the screen has gone.
    pub fn select<T>(
        &mut self,
        screen: ScreenId,
        player: PlayerId,
        call: impl FnOnce(&mut dyn SelectionMode, &mut SelectionCx) -> T,
    ) -> Option<T> {
        let mut outbox = Vec::new();
        let dispatcher =
            Dispatcher { tree: self.tree, input: self.input, origin: self.origin, outbox: &mut outbox };
        let result = self.selections.call(dispatcher, self.screens.get(screen)?, player, call);
        for sent in outbox {
            self.deliver(Some(screen), sent);
        }
        result
    }

    /// Hands on a message or a cue. The controller of `screen` sees a message before the game does.
    pub fn deliver(&mut self, screen: Option<ScreenId>, sent: Sent) {
        self.commands.push(Command::Deliver { sent, screen, origin: self.origin });
    }

    pub fn cue(&mut self, kind: CueKind, player: PlayerId, source: Option<WidgetId>) {
        self.deliver(None, Payload::Cue(kind).sent_by(player, source));
    }

    pub fn notify(&mut self, notice: Notice, player: PlayerId) {
        self.commands.push(Command::Notify { notice, player, source: None });
    }

    /// Runs `work` with another origin for its events and cues.
    pub fn with_origin<T>(&mut self, origin: EventOrigin, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.origin, origin);
        let result = work(self);
        self.origin = outer;
        result
    }
}
