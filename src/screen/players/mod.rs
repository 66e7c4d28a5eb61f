//! Local players: their coming and going, their devices, and what widgets know of their input.

mod devices;
mod handle;
mod publish;
mod suspension;

use std::sync::Weak;

use smallvec::SmallVec;

pub(crate) use devices::Devices;
pub use devices::PadAssignment;
pub use handle::Player;
pub(crate) use publish::Publisher;
pub use suspension::Suspension;

use super::{
    Recovery, ScreenId, Sharing, Subsystem,
    routing::{Capture, HeldAction, Hold, Repeat, StickListener},
    selection::Cursor,
};
use crate::{
    geometry::Rect,
    input::{Action, Bindings, InputMethod, PadId, PlayerId},
    settings::Settings,
    tree::WidgetId,
};

pub(crate) struct PlayerState {
    pub id: PlayerId,
    /// In fractions of the game's area, if the game has set it.
    pub viewport: Option<Rect>,
    pub scale: f32,
    pub bindings: Bindings,
    pub method: InputMethod,
    /// The pad that was unplugged, until they have another.
    pub lost_pad: Option<devices::LostPad>,
    /// The reason of each token.
    pub suspensions: Vec<Weak<str>>,

    /// The screen that sets their input policy, as far as reconciling has come.
    pub top: Option<ScreenId>,
    pub repeat: Option<Repeat>,
    pub holds: Vec<Hold>,
    /// The gameplay actions that the game has been told are down.
    pub playing: SmallVec<[HeldAction; 4]>,
    /// Those that a widget or the game holds for them.
    pub performed: Vec<Action>,
    pub capture: Option<Capture>,
    /// The widget that the host has been asked for a keyboard for.
    pub keyboard_for: Option<WidgetId>,
    /// The pad whose right stick last moved, unless a widget took that.
    pub scrolling_pad: Option<PadId>,
    pub stick_listeners: Vec<StickListener>,
    pub recovery: Option<Recovery>,
    pub cursor: Cursor,
}

impl PlayerState {
    fn new(id: PlayerId, settings: &Settings) -> Self {
        Self {
            id,
            viewport: None,
            scale: 1.0,
            bindings: settings.bindings.clone(),
            method: InputMethod::default(),
            lost_pad: None,
            suspensions: Vec::new(),
            top: None,
            repeat: None,
            holds: Vec::new(),
            capture: None,
            keyboard_for: None,
            playing: SmallVec::new(),
            performed: Vec::new(),
            scrolling_pad: None,
            stick_listeners: Vec::new(),
            recovery: None,
            cursor: Cursor::default(),
        }
    }
}

impl Subsystem {
    pub fn state(&self, id: PlayerId) -> Option<&PlayerState> {
        self.players.iter().find(|player| player.id == id)
    }

    pub fn state_mut(&mut self, id: PlayerId) -> Option<&mut PlayerState> {
        self.players.iter_mut().find(|player| player.id == id)
    }

    /// A copy, since hooks may make players join.
    pub fn player_ids(&self) -> SmallVec<[PlayerId; 16]> {
        self.players.iter().map(|player| player.id).collect()
    }

    /// The state of a player who is there or has left. One who has never been there joins.
    pub fn state_or_join(&mut self, id: PlayerId) -> &mut PlayerState {
        match self.departed.iter().position(|player| player.id == id) {
            Some(index) => &mut self.departed[index],
            None => self.join(id),
        }
    }

    /// Adds a player, unless they are there.
    pub fn join(&mut self, id: PlayerId) -> &mut PlayerState {
        if self.state(id).is_none() {
            self.release_spare_pads();
            let returning = self.departed.extract_if(.., |player| player.id == id).next();
            let state = returning.unwrap_or_else(|| PlayerState::new(id, &self.settings));
            self.players.insert(self.players.partition_point(|player| player.id < id), state);
            self.equip(id);
            self.place_screens();
            self.open_layouts(id, None);
            self.reconcile();
        }
        self.state_mut(id).expect("no hook can make a player leave")
    }

    pub fn leave(&mut self, id: PlayerId) {
        if self.state(id).is_none() {
            return;
        }
        self.before_reconciling(|subsystem| {
            subsystem.cancel_loads(|load| load.player == id);
            subsystem.cancel_rebinding(id);
            subsystem.release_player(id);
            subsystem.take_from_game(id);
            subsystem.report_gameplay();
            for screen in subsystem.screens.iter().map(|screen| screen.id).collect::<Vec<_>>() {
                subsystem.select(screen, id, |mode, cx| mode.clear(cx));
            }
            for player in subsystem.players.extract_if(.., |player| player.id == id) {
                player.cursor.remove(&mut subsystem.tree);
            }
            subsystem.departed.push(PlayerState::new(id, &subsystem.settings));
            subsystem.remove_planes(|plane| plane.player == id);
            subsystem.tree.inputs.remove(&id);

            let heir = subsystem.players.first().map(|player| player.id);
            subsystem.devices.forget(id, heir);
            for screen in subsystem.screens.iter_mut().filter(|screen| screen.player == id) {
                match heir.filter(|_| screen.config.sharing == Sharing::Everyone) {
                    Some(heir) => screen.player = heir,
                    None => (screen.closing, screen.presence) = (true, 0.0),
                }
            }
            subsystem.reconcile();
        });
        self.place_screens();
    }

    pub fn set_settings(&mut self, settings: Settings) {
        // A change to something else must not undo what players have rebound.
        if settings.bindings != self.settings.bindings {
            self.change_bindings(|bindings| {
                *bindings =
                    Bindings { legends: std::mem::take(&mut bindings.legends), ..settings.bindings.clone() };
            });
        }
        self.settings = settings;
        self.publisher.stale = true;
    }

    /// Changes every player's bindings, and those that later players start with.
    pub fn change_bindings(&mut self, change: impl Fn(&mut Bindings)) {
        self.players
            .iter_mut()
            .chain(&mut self.departed)
            .map(|player| &mut player.bindings)
            .chain([&mut self.settings.bindings])
            .for_each(change);
        self.publisher.stale = true;
    }

    pub fn note_method(&mut self, player: PlayerId, method: InputMethod) {
        if self.state_mut(player).is_some_and(|state| std::mem::replace(&mut state.method, method) != method)
        {
            self.publisher.stale = true;
        }
    }
}
