//! Hands events to the router, and applies the commands that it returns. No other place does.

use super::{Coordinator, surfaces};
use crate::{
    class::Edited,
    input::{
        ButtonState, Cause, Cue, CueKind, InputEvent, Keystroke, Modifiers, Perform, PlayerId, Rebind,
        Response, TouchPhase,
    },
    notice::Notice,
    routing::{ActionEvent, Command, InputRouter, RoutingCx},
    screens::ScreenId,
    selection::{SelectionCx, SelectionMode},
    surfaces::Engage,
    tree::{CloseScreen, EventOrigin, Message, Payload, Reply, Retention, Sent, WidgetId},
};

/// What an event's cues and messages name as their cause.
fn cause_of(event: &InputEvent) -> Cause {
    match *event {
        InputEvent::Key(..) | InputEvent::Text(_) | InputEvent::Composition(..) => Cause::Keyboard,
        InputEvent::Mouse(..) | InputEvent::PointerMoved(_) | InputEvent::Wheel(_) => Cause::Mouse,
        InputEvent::PadButton(pad, ..) | InputEvent::PadAxis(pad, ..) => Cause::Pad(pad),
        InputEvent::Touch(..) => Cause::Touch,
        InputEvent::Reader(_) => Cause::Reader,
        _ => Cause::Code,
    }
}

/// Whether it is one of the events that come in streams.
fn is_motion(event: &InputEvent) -> bool {
    matches!(
        event,
        InputEvent::PointerMoved(_) | InputEvent::Wheel(_) | InputEvent::Touch(_, TouchPhase::Moved, _)
    )
}

impl Coordinator {
    /// Routes one of the host's events, and says whether the game may have it.
    pub fn handle(&mut self, event: &InputEvent) -> Response {
        if matches!(
            event,
            InputEvent::Mouse(_, ButtonState::Pressed) | InputEvent::Touch(_, TouchPhase::Started, _)
        ) {
            self.settle();
            self.tree.finish_scroll_lags();
        }
        if matches!(event, InputEvent::Key(_, ButtonState::Pressed))
            && let Some(player) = self.router.player_of(self.view(), event)
        {
            self.put_keyboard_away(player);
        }
        if self.must_settle_before(event) {
            self.settle();
        }
        let response = self.surviving_panics(|this| {
            this.with_origin(EventOrigin::new(cause_of(event)), |this| {
                let outcome = this.route(|router, cx| router.route(cx, event));
                let response = this.route(|router, cx| router.respond(cx, outcome));
                this.perform_requests();
                this.conclude_input();
                super::surfaces::follow_users(this);
                response
            })
        });
        if !matches!(event, InputEvent::MouseMotion(_)) {
            self.marks_after_motion = is_motion(event).then_some(self.tree.dirty.marks);
        }
        response
    }

    /// Closes the keyboard's screen that a player types through, if there is one, and lets their edit go on without it.
    pub fn put_keyboard_away(&mut self, player: PlayerId) {
        let Some(keyboard) = self.view().screen_under_keyboard(player).and(self.screens.active_id(player))
        else {
            return;
        };
        if let Some(typing) = self.input.typing.get_mut(&player) {
            typing.wants_keyboard = false;
        }
        self.close(keyboard);
    }

    /// Whether an event must find the passes at rest. A screen that opened since the last update has no places and no focus yet.
    ///
    /// A mouse may report a hundred moves in a frame. What one has set off need not be drawn for the next, which points at the
    /// same picture. But anything else that has happened in between must be.
    fn must_settle_before(&self, event: &InputEvent) -> bool {
        let dirty = &self.tree.dirty;
        if matches!(event, InputEvent::MouseMotion(_)) {
            return false;
        } else if !is_motion(event) || self.marks_after_motion != Some(dirty.marks) {
            return true;
        }
        let has_new_screens = dirty.layers || dirty.drawing_order || self.reconciler.is_pending;
        // A widget that is dragged hears of the pointer from its own corner, which its last answer may have moved.
        let may_have_moved = !(dirty.style.is_empty() && dirty.layout.is_empty());
        has_new_screens || !dirty.instances.is_empty() || (may_have_moved && self.router.has_any_capture())
    }

    /// The answer to input of a player's that `InputEvent` has no name for.
    #[cfg(any(feature = "winit", feature = "gamepad"))]
    pub fn unnamed_input(&self, player: Option<PlayerId>) -> Response {
        player.map_or(Response::CONSUMED, |player| self.view().unclaimed(player).response())
    }

    /// Lends the router the state that it needs, and returns its result with its commands.
    pub fn run_router<T>(
        &mut self,
        work: impl FnOnce(&mut InputRouter, &mut RoutingCx) -> T,
    ) -> (T, Vec<Command>) {
        let mut cx = RoutingCx {
            tree: &mut self.tree,
            input: &mut self.input,
            players: &mut self.players,
            screens: &self.screens,
            selections: &mut self.selections,
            display: &self.composer.display,
            settings: &self.settings,
            origin: self.origin,
            commands: Vec::new(),
        };
        let result = work(&mut self.router, &mut cx);
        (result, cx.commands)
    }

    /// Runs the router, and then applies its commands.
    pub fn route<T>(&mut self, work: impl FnOnce(&mut InputRouter, &mut RoutingCx) -> T) -> T {
        let (result, commands) = self.run_router(work);
        if !commands.is_empty() {
            self.apply(commands);
        }
        result
    }

    /// Calls a screen's selection mode in a player's name, and delivers what it sends.
    pub fn select<T>(
        &mut self,
        screen: ScreenId,
        player: PlayerId,
        call: impl FnOnce(&mut dyn SelectionMode, &mut SelectionCx) -> T,
    ) -> Option<T> {
        self.route(|_, cx| cx.select(screen, player, call))
    }

    /// Runs `work` with another origin for the events and cues that it causes.
    pub fn with_origin<T>(&mut self, origin: EventOrigin, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.origin, origin);
        let result = work(self);
        self.origin = outer;
        result
    }

    /// Ends an event or an update, by telling the game which of its actions are down now.
    pub(super) fn conclude_input(&mut self) {
        let drains = self.messages.drain_count::<ActionEvent>();
        self.route(|router, cx| router.conclude(cx, drains));
    }

    fn apply(&mut self, commands: Vec<Command>) {
        let requests_before = self.requests.actions.len();
        for command in commands {
            match command {
                Command::Deliver { sent, screen, origin } => {
                    self.with_origin(origin, |this| this.deliver(screen, sent))
                }
                Command::Notify { notice, player, source } => self.notify(notice, player, source),
                Command::ReportAction { event, player, retention } => {
                    self.messages.send(Message::new(event, player, None), retention);
                }
                Command::CueClick { control, player } => {
                    if self.requests.actions.len() == requests_before {
                        self.cue(CueKind::Confirmed, player, Some(control));
                    }
                }
                Command::OfferActions(offer) => {
                    let owner = self.offer_actions(&offer.actions, Some(offer.press.id), offer.press.player);
                    self.route(|router, cx| router.begin_press(cx, offer.press, owner));
                }
                Command::Perform(request, player) => self.requests.actions.push((player, request)),
                Command::Settle => self.settle(),
                Command::AskAbout(conflict) => self.requests.conflicts.push(conflict),
                Command::Close(screen) => self.close(screen),
            }
        }
    }

    /// Hands on what a widget, a selection mode or a class has sent.
    pub(super) fn deliver(&mut self, screen: Option<ScreenId>, Sent { payload, player, source }: Sent) {
        if self.is_muted {
            return;
        }
        match payload {
            Payload::Cue(kind) => self.cue(kind, player, source),
            Payload::Class(event) => {
                let modifiers = self.held_modifiers();
                self.class_cx().hear(event, player, source.unwrap_or_default(), modifiers);
                self.deliver_for_classes();
            }
            Payload::Message(value) => self.deliver_message(
                screen,
                Message { modifiers: self.held_modifiers(), ..value.sent_by(player, source) },
            ),
        }
    }

    /// The modifier keys that were down for the input that is being handled.
    fn held_modifiers(&self) -> Modifiers {
        if self.origin.cause == Cause::Code { Modifiers::empty() } else { self.input.modifiers }
    }

    /// Hands on what the routes and controllers of classes have sent.
    pub(super) fn deliver_for_classes(&mut self) {
        for sent in self.classes.take_sent() {
            let screen = sent.source.and_then(|source| self.tree.frame_of(source)).map(ScreenId);
            self.deliver(screen, sent);
        }
    }

    /// Offers a message to its screen's controller. If that passes, the UI acts on its own kinds, and queues the rest.
    fn deliver_message(&mut self, screen: Option<ScreenId>, message: Message) {
        let player = message.player;
        if let Some(screen) = screen
            && self.call_hook(screen, player, |controller, cx| controller.message(cx, &message))
                == Some(Reply::Take)
        {
            return;
        }
        // These are public types, which a game sends like its own and a controller may take like those.
        if let Some(&request) = message.get::<Perform>() {
            self.requests.actions.push((player, request));
        } else if let Some(&rebind) = message.get::<Rebind>() {
            self.requests.rebinds.push((player, rebind));
        } else if let Some(keystroke) = message.get::<Keystroke>() {
            self.requests.keystrokes.push((player, keystroke.clone()));
        } else if message.get::<CloseScreen>().is_some() {
            if let Some(screen) = screen {
                surfaces::back_out_of(self, screen);
            }
        } else if let Some(&Engage(surface)) = message.get::<Engage>() {
            if !surfaces::engage(self, surface, player) {
                self.cue(CueKind::Blocked, player, message.source);
            }
        } else {
            let retention =
                if message.get::<Edited>().is_some() { Retention::Lasting } else { Retention::Required };
            self.messages.send(message, retention);
        }
    }

    pub fn notify(&mut self, notice: Notice, player: PlayerId, source: Option<WidgetId>) {
        let retention = notice.retention();
        self.messages.send(Message::new(notice, player, source), retention);
    }

    pub(super) fn cue(&mut self, kind: CueKind, player: PlayerId, source: Option<WidgetId>) {
        // A direction that is held against an edge would rattle.
        if !(self.origin.is_repeat && kind == CueKind::Blocked) {
            self.messages.send(
                Message::new(Cue { kind, cause: self.origin.cause }, player, source),
                Retention::Momentary,
            );
        }
    }
}
