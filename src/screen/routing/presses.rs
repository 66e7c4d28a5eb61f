//! Who owns each press until its release.

use smallvec::SmallVec;

use crate::{
    input::{Action, Bindings, ButtonState, Cause, Chord, Input, Modifiers, PadId, PlayerId, Response},
    screen::{Notice, ScreenId, Subsystem},
    style::State,
    tree::{Event, WidgetId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Game,
    /// The UI, or nobody: either way the game hears no more of it.
    Ui,
    /// A control that shows as pressed until the release.
    Control(WidgetId),
    /// A widget that took the raw press, and hears the release.
    Listener(WidgetId),
    /// It was down when input went elsewhere. Its release may never come.
    Forgotten,
}

impl Owner {
    pub fn response(self) -> Response {
        if self == Self::Game { Response::IGNORED } else { Response::CONSUMED }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    /// The mouse and keyboard.
    Desk,
    Pad(PadId),
}

/// One key or button on one device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PressId {
    pub device: Device,
    pub input: Input,
}

impl PressId {
    pub fn desk(input: impl Into<Input>) -> Self {
        Self { device: Device::Desk, input: input.into() }
    }

    pub fn cause(self) -> Cause {
        match (self.device, self.input) {
            (Device::Pad(pad), _) => Cause::Pad(pad),
            (Device::Desk, Input::Mouse(_)) => Cause::Mouse,
            (Device::Desk, _) => Cause::Keyboard,
        }
    }
}

#[derive(Clone)]
struct Press {
    id: PressId,
    player: PlayerId,
    owner: Owner,
    /// Those that were down before it.
    modifiers: Modifiers,
    /// What it stood for when it went down, if it is the game's.
    actions: SmallVec<[Action; 2]>,
}

/// Everything that is down.
#[derive(Default)]
pub(crate) struct Presses {
    down: Vec<Press>,
    reported: Option<ReportedModifiers>,
}

/// What the system says is in force. It knows of Sticky Keys, of Caps Lock as Ctrl, and of releases that never came.
struct ReportedModifiers {
    modifiers: Modifiers,
    /// The keyboard's player, who gets those that no key stands for.
    player: PlayerId,
}

impl Presses {
    pub fn owner(&self, id: PressId) -> Option<Owner> {
        self.down.iter().find(|press| press.id == id).map(|press| press.owner)
    }

    pub fn modifiers(&self, player: PlayerId) -> Modifiers {
        let own = self.modifier_keys(|holder| holder == player);
        match &self.reported {
            None => own,
            Some(reported) if reported.player == player => {
                reported.modifiers - (self.modifier_keys(|holder| holder != player) - own)
            }
            Some(reported) => reported.modifiers & own,
        }
    }

    fn modifier_keys(&self, is_chosen: impl Fn(PlayerId) -> bool) -> Modifiers {
        let down =
            self.down.iter().filter(|press| is_chosen(press.player) && press.owner != Owner::Forgotten);
        down.map(|press| Modifiers::of(press.id.input)).collect()
    }

    pub fn report_modifiers(&mut self, modifiers: Modifiers, player: PlayerId) {
        self.reported = Some(ReportedModifiers { modifiers, player });
    }

    /// Lets a modifier key that has just moved count, until the system says otherwise.
    fn follow_modifier_key(&mut self, input: Input) {
        let (moved, down) = (Modifiers::of(input), self.modifier_keys(|_| true));
        if let Some(reported) = &mut self.reported {
            reported.modifiers = (reported.modifiers - moved) | (moved & down);
        }
    }

    pub fn begin(&mut self, id: PressId, player: PlayerId, owner: Owner, bindings: Option<&Bindings>) {
        self.down.retain(|press| press.id != id);
        let modifiers = self.modifiers(player);
        let bindings = bindings.into_iter().filter(|_| owner == Owner::Game);
        let actions = bindings.flat_map(|it| it.actions(Chord::new(modifiers, id.input))).collect();
        self.down.push(Press { id, player, owner, modifiers, actions });
        self.follow_modifier_key(id.input);
    }

    /// A press gains no action from a change of bindings, or the key that enters a car would also leave it.
    pub fn held_for_game(&self, player: PlayerId, bindings: &Bindings) -> impl Iterator<Item = Action> {
        let held = self.down.iter().filter(move |press| press.player == player && press.owner == Owner::Game);
        held.flat_map(|press| {
            let actions = bindings.actions(Chord::new(press.modifiers, press.id.input));
            actions.filter(|action| press.actions.contains(action))
        })
    }

    /// Whether the game holds a mouse button, and so is dragging or aiming.
    pub fn game_holds_mouse(&self) -> bool {
        self.down.iter().any(|press| press.owner == Owner::Game && matches!(press.id.input, Input::Mouse(_)))
    }

    pub fn drop_device(&mut self, device: Device) {
        self.down.retain(|press| press.id.device != device);
    }
}

impl Subsystem {
    /// Notes the owner that routing found for a press.
    pub(super) fn begin_press(&mut self, id: PressId, player: PlayerId, owner: Owner) -> Response {
        self.tree.fresh_input.has_press = true;
        let bindings = self.players.iter().find(|state| state.id == player).map(|state| &state.bindings);
        self.presses.begin(id, player, owner, bindings);
        // The press may have closed or covered the very widget that holds it.
        self.release_unusable_widgets();
        owner.response()
    }

    /// Whether a key is down, and is not the game's.
    #[cfg(feature = "winit")]
    pub fn ui_holds(&self, key: crate::input::Key) -> bool {
        self.presses
            .owner(PressId::desk(key))
            .is_some_and(|owner| !matches!(owner, Owner::Game | Owner::Forgotten))
    }

    /// Ends a press. One that began before the UI was listening is the game's.
    pub(super) fn end_press(&mut self, id: PressId) -> Response {
        let Some(press) = self.presses.down.extract_if(.., |press| press.id == id).next() else {
            return Response::IGNORED;
        };
        self.presses.follow_modifier_key(id.input);
        self.stop_repeat(&press);
        self.let_go_of_widget(&press);
        self.capture_release(id.input, press.player);
        self.release_holds(press.player, |hold| hold.press == Some(id));
        press.owner.response()
    }

    /// Takes presses from their owners, who are told. Their releases will be consumed.
    fn seize(&mut self, chosen: impl Fn(&Self, &Press) -> bool) {
        let is_held = |press: &Press| !matches!(press.owner, Owner::Ui | Owner::Forgotten);
        while let Some(index) =
            self.presses.down.iter().position(|press| is_held(press) && chosen(self, press))
        {
            let press = self.presses.down[index].clone();
            self.presses.down[index].owner = Owner::Ui;
            match press.owner {
                Owner::Game => self.notify(Notice::LetGo(press.id.input), press.player),
                _ => self.let_go_of_widget(&press),
            }
        }
    }

    /// Tells the game to let go of all that it holds for a player.
    pub fn take_from_game(&mut self, player: PlayerId) {
        self.seize(|_, press| press.player == player && press.owner == Owner::Game);
        self.take_fingers_from_game(player);
        self.state_mut(player).into_iter().for_each(|state| state.performed.clear());
        self.center_axes(|subsystem, pad| subsystem.pad_player(pad) == Some(player));
    }

    /// Ends what some of a device's inputs hold, for when it is lost or changes hands.
    pub fn release_device(&mut self, device: Device, chosen: impl Fn(Input) -> bool) {
        let is_chosen = |id: PressId| id.device == device && chosen(id.input);
        for press in self.presses.down.iter().filter(|press| is_chosen(press.id)).cloned().collect::<Vec<_>>()
        {
            self.stop_repeat(&press);
            self.drop_holds(press.player, |hold| hold.press == Some(press.id));
        }
        self.seize(|_, press| is_chosen(press.id));
        self.center_axes(|_, pad| device == Device::Pad(pad));
        for player in self.player_ids() {
            self.center_sticks(player, |_, listener| device == Device::Pad(listener.pad));
        }
    }

    /// Ends all that a player holds in the UI, with no click.
    pub fn release_player(&mut self, player: PlayerId) {
        self.state_mut(player).into_iter().for_each(|state| state.repeat = None);
        self.drop_holds(player, |_| true);
        self.release_widgets(|_, _, holder| holder == player);
    }

    /// Lets go of everything, for when the releases will go elsewhere.
    pub(super) fn forget_presses(&mut self) {
        for player in self.player_ids() {
            self.cancel_rebinding(player);
            self.release_player(player);
            self.take_from_game(player);
        }
        self.presses.down.iter_mut().for_each(|press| press.owner = Owner::Forgotten);
        self.presses.reported = None;
    }

    /// Ends what some players hold on a screen that is closing or being covered, so that no press acts on two screens.
    pub fn release_screen(&mut self, screen: ScreenId, chosen: impl Fn(PlayerId) -> bool) {
        for player in self.players.iter_mut().filter(|player| chosen(player.id)) {
            player.repeat.take_if(|repeat| repeat.screen == screen);
        }
        self.release_widgets(|subsystem, widget, player| {
            chosen(player) && subsystem.screen_of(widget) == Some(screen)
        });
    }

    /// Ends the presses and hovers of widgets that have been removed, hidden, disabled or blocked.
    pub fn release_unusable_widgets(&mut self) {
        self.release_widgets(|subsystem, widget, player| {
            let (screen, tree) = (subsystem.screen_around(widget), &subsystem.tree);
            !(tree.is_usable(widget)
                || (tree.is_shown(widget) && subsystem.pointers.rests_on_disabled(widget)))
                || !screen.is_some_and(|screen| subsystem.takes_input(screen, player))
        });
    }

    fn release_widgets(&mut self, chosen: impl Fn(&Self, WidgetId, PlayerId) -> bool) {
        self.seize(|subsystem, press| {
            matches!(press.owner, Owner::Control(widget) | Owner::Listener(widget) if chosen(subsystem, widget, press.player))
        });
        for player in self.player_ids() {
            self.center_sticks(player, |subsystem, listener| chosen(subsystem, listener.widget, player));
        }
        (0..self.pointers.all.len()).for_each(|pointer| self.release_pointer(pointer, &chosen));
    }

    fn stop_repeat(&mut self, press: &Press) {
        self.state_mut(press.player)
            .and_then(|state| state.repeat.take_if(|repeat| repeat.press == press.id));
    }

    fn let_go_of_widget(&mut self, &Press { id, player, owner, .. }: &Press) {
        match owner {
            Owner::Control(control) => self.tree.set_state(control, State::PRESSED, false),
            Owner::Listener(widget) => {
                _ = self.dispatch(widget, Event::Input(id.input, ButtonState::Released), player)
            }
            Owner::Game | Owner::Ui | Owner::Forgotten => {}
        }
    }
}
