//! Who owns each press until its release.

use smallvec::SmallVec;

use crate::{
    input::{Action, Bindings, Cause, Chord, Input, Modifiers, PadId, PlayerId, Response},
    tree::WidgetId,
};

/// Who has a press, and so gets its release.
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
pub(super) enum Device {
    KeyboardMouse,
    Pad(PadId),
}

/// One key or button on one device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PressId {
    pub(super) device: Device,
    pub input: Input,
}

impl PressId {
    pub fn keyboard_mouse(input: impl Into<Input>) -> Self {
        Self { device: Device::KeyboardMouse, input: input.into() }
    }

    pub fn cause(self) -> Cause {
        match (self.device, self.input) {
            (Device::Pad(pad), _) => Cause::Pad(pad),
            (Device::KeyboardMouse, Input::Mouse(_)) => Cause::Mouse,
            (Device::KeyboardMouse, _) => Cause::Keyboard,
        }
    }
}

#[derive(Clone)]
pub(super) struct Press {
    pub id: PressId,
    pub player: PlayerId,
    pub owner: Owner,
    /// The input, with the modifiers that were down before it.
    chord: Chord,
    /// What it stood for when it went down, if it is the game's.
    actions: SmallVec<[Action; 2]>,
}

/// Everything that is down.
#[derive(Default)]
pub(super) struct Presses {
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

    /// The modifier keys that count for a player.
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

    /// An input with the modifiers that are down for it: a player's keys, and the other buttons of the same pad.
    pub fn chord(&self, id: PressId, player: PlayerId) -> Chord {
        let beside = self.down.iter().filter(|press| {
            press.id.device == id.device && press.id != id && press.owner != Owner::Forgotten
        });
        let on_pad: Modifiers = beside.map(|press| Modifiers::of_pad(press.id.input)).collect();
        Chord::new(self.modifiers(player) | on_pad, id.input)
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

    /// Notes a press and its owner. One that is the game's keeps the actions that `bindings` give it now.
    pub fn begin(&mut self, id: PressId, player: PlayerId, owner: Owner, bindings: Option<&Bindings>) {
        self.down.retain(|press| press.id != id);
        let chord = self.chord(id, player);
        let actions = match bindings {
            Some(bindings) if owner == Owner::Game => bindings.actions(chord).collect(),
            _ => SmallVec::new(),
        };
        self.down.push(Press { id, player, owner, chord, actions });
        self.follow_modifier_key(id.input);
    }

    /// The actions that a player holds for the game.
    ///
    /// A press gains no action from a change of bindings, or the key that enters a car would also leave it.
    pub fn held_for_game(&self, player: PlayerId, bindings: &Bindings) -> impl Iterator<Item = Action> {
        let held = self.down.iter().filter(move |press| press.player == player && press.owner == Owner::Game);
        held.flat_map(|press| {
            let actions = bindings.actions(press.chord);
            actions.filter(|action| press.actions.contains(action))
        })
    }

    /// Whether the game holds a mouse button, and so is dragging or aiming.
    pub fn game_holds_mouse(&self) -> bool {
        self.down.iter().any(|press| press.owner == Owner::Game && matches!(press.id.input, Input::Mouse(_)))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Press> {
        self.down.iter()
    }

    /// Forgets a press that has been released, and returns it.
    pub fn end(&mut self, id: PressId) -> Option<Press> {
        let press = self.down.extract_if(.., |press| press.id == id).next()?;
        self.follow_modifier_key(id.input);
        Some(press)
    }

    /// Takes the first chosen press from the game or widget that holds it, and returns it as it was.
    pub fn revoke(&mut self, is_chosen: impl Fn(&Press) -> bool) -> Option<Press> {
        let is_held = |press: &Press| !matches!(press.owner, Owner::Ui | Owner::Forgotten);
        let press = self.down.iter_mut().find(|press| is_held(press) && is_chosen(press))?;
        let before = press.clone();
        press.owner = Owner::Ui;
        Some(before)
    }

    /// Notes that the releases of all that is down may go to another window.
    pub fn forget_all(&mut self) {
        for press in &mut self.down {
            press.owner = Owner::Forgotten;
        }
        self.reported = None;
    }

    pub fn drop_device(&mut self, device: Device) {
        self.down.retain(|press| press.id.device != device);
    }
}
