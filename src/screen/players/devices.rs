//! Whose each device is.

use rustc_hash::FxHashMap;

use super::PlayerState;
use crate::{
    diagnostic::Code,
    input::{Input, InputMethod, Key, PadAxes, PadId, PadInfo, PlayerId},
    screen::{Notice, Sharing, Subsystem, life::OpenScreen, routing::Device},
};

const MOST_PADS: usize = 64;

/// How pads find their players. In each case, one that is plugged in again goes back to the player who lost it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadAssignment {
    /// Each goes to the first player who has none. While there is only one player, all pads act for them.
    #[default]
    Automatic,
    /// Only through [`Player::take_pad`](super::Player::take_pad), as on a "press Start to join" screen.
    Manual,
    /// While the first player has none, a free pad becomes theirs as soon as it is used. Only Start does not claim it, and
    /// gives [`Notice::UnownedPad`]. So one person needs no joining, and others can drop in with Start. A player
    /// whose pad is lost gets the next free one that is used.
    DropIn,
}

pub(crate) struct Pad {
    pub id: PadId,
    pub info: PadInfo,
    pub owner: Option<PlayerId>,
    pub axes: PadAxes,
}

/// The pad that a player had until it was unplugged or fell asleep.
#[derive(Clone, Copy)]
pub(crate) struct LostPad {
    id: PadId,
    info: PadInfo,
}

#[derive(Default)]
pub(crate) struct Devices {
    pub assignment: PadAssignment,
    /// Who has the mouse and keyboard.
    desk: Option<PlayerId>,
    /// The driver of a shared screen who has lost their pad. Meanwhile everyone's devices act for them.
    borrower: Option<PlayerId>,
    /// Single keys that are another player's.
    keys: FxHashMap<Key, PlayerId>,
    pub pads: Vec<Pad>,
}

impl Devices {
    pub fn pads_of(&self, player: PlayerId) -> impl Iterator<Item = PadId> {
        self.pads.iter().filter(move |pad| pad.owner == Some(player)).map(|pad| pad.id)
    }

    /// Who the mouse and keyboard act for.
    pub fn desk(&self) -> Option<PlayerId> {
        self.borrower.or(self.desk)
    }

    fn has_keys(&self, player: PlayerId) -> bool {
        self.desk == Some(player) || self.keys.values().any(|&owner| owner == player)
    }

    pub fn pad_mut(&mut self, id: PadId) -> Option<&mut Pad> {
        self.pads.iter_mut().find(|pad| pad.id == id)
    }

    /// Whose a key or mouse button is.
    pub fn desk_owner(&self, input: Input) -> Option<PlayerId> {
        match input {
            Input::Key(key) => self.borrower.or(self.keys.get(&key).copied()).or(self.desk),
            _ => self.desk(),
        }
    }

    /// Frees the devices of a player who leaves.
    pub(super) fn forget(&mut self, player: PlayerId, heir: Option<PlayerId>) {
        self.keys.retain(|_, owner| *owner != player);
        self.pads.iter_mut().for_each(|pad| _ = pad.owner.take_if(|owner| *owner == player));
        self.borrower.take_if(|borrower| *borrower == player);
        if self.desk == Some(player) {
            self.desk = heir;
        }
    }
}

impl Subsystem {
    /// The player that a pad acts for.
    pub fn pad_player(&self, id: PadId) -> Option<PlayerId> {
        let owner = self.devices.pads.iter().find(|pad| pad.id == id)?.owner;
        match (self.devices.assignment, self.players.as_slice()) {
            (PadAssignment::Automatic, [only]) => Some(only.id),
            _ => owner.and(self.devices.borrower).or(owner),
        }
    }

    pub fn connect_pad(&mut self, id: PadId, info: PadInfo) {
        if let Some(known) = self.devices.pad_mut(id) {
            known.info = info;
            return;
        }
        if self.devices.pads.len() == MOST_PADS {
            let message = format!("{MOST_PADS} pads are connected, so {id:?} is passed over");
            return self.tree.diagnostics.warn(Code::OverLimit, message);
        }
        self.devices.pads.push(Pad { id, info, owner: None, axes: PadAxes::default() });

        let padless =
            || self.players.iter().filter(|player| self.devices.pads_of(player.id).next().is_none());
        // Pads of one model share their identity, and then the id tells them apart.
        let lost_alike =
            self.players.iter().filter(|player| player.lost_pad.is_some_and(|lost| lost.info == info));
        let lost_this = lost_alike.min_by_key(|player| player.lost_pad.is_some_and(|lost| lost.id != id));
        let owner = lost_this.or_else(|| match self.devices.assignment {
            PadAssignment::Automatic => padless().min_by_key(|player| player.lost_pad.is_none()),
            PadAssignment::Manual | PadAssignment::DropIn => None,
        });
        if let Some(owner) = owner {
            self.give_pad(id, owner.id);
        }
    }

    pub fn disconnect_pad(&mut self, id: PadId) {
        self.release_device(Device::Pad(id), |_| true);
        self.presses.drop_device(Device::Pad(id));
        let gone = self.devices.pads.extract_if(.., |pad| pad.id == id).next();
        if let Some(Pad { owner: Some(owner), info, .. }) = gone {
            self.state_mut(owner).into_iter().for_each(|state| state.lost_pad = Some(LostPad { id, info }));
            self.notify(Notice::PadLost(id), owner);
        }
    }

    /// Under [`PadAssignment::DropIn`], finds a player for a free pad that has just been used.
    pub fn claim_pad(&mut self, id: PadId, asks_to_join: bool) {
        if self.devices.assignment != PadAssignment::DropIn || self.away || self.pad_player(id).is_some() {
            return;
        }
        let is_padless = |player: &&PlayerState| self.devices.pads_of(player.id).next().is_none();
        let waiting = self.players.iter().filter(is_padless).find(|player| self.waits_for_pad(player));
        let first = self.players.first().filter(is_padless).filter(|_| !asks_to_join);
        if let Some(player) = waiting.or(first) {
            self.give_pad(id, player.id);
            self.lend_devices();
        }
    }

    /// Whether their pad is lost, and they have not gone over to the keyboard.
    fn waits_for_pad(&self, player: &PlayerState) -> bool {
        player.lost_pad.is_some()
            && self.devices.pads_of(player.id).next().is_none()
            && (matches!(player.method, InputMethod::Pad(_)) || !self.devices.has_keys(player.id))
    }

    /// Keeps a shared screen whose driver has lost their pad from locking everyone out.
    pub fn lend_devices(&mut self) {
        let is_stuck = |player: &&PlayerState| {
            let is_driven =
                |it: &OpenScreen| it.config.sharing == Sharing::Driver && !it.config.allows_gameplay();
            self.players.len() > 1
                && self.waits_for_pad(player)
                && self.active(player.id).is_some_and(is_driven)
        };
        let borrower = self.players.iter().find(is_stuck).map(|player| player.id);
        if std::mem::replace(&mut self.devices.borrower, borrower) != borrower {
            self.publisher.stale = true;
        }
    }

    pub fn free_pad(&mut self, id: PadId) {
        self.release_device(Device::Pad(id), |_| true);
        self.devices.pad_mut(id).into_iter().for_each(|pad| pad.owner = None);
        self.publisher.stale = true;
    }

    /// Lets go of what the spare pads hold, for when they stop acting for a lone player.
    pub(super) fn release_spare_pads(&mut self) {
        for id in
            self.devices.pads.iter().filter(|pad| pad.owner.is_none()).map(|pad| pad.id).collect::<Vec<_>>()
        {
            self.release_device(Device::Pad(id), |_| true);
        }
    }

    /// Does nothing for a pad that is not connected.
    pub fn give_pad(&mut self, id: PadId, player: PlayerId) {
        if self.devices.pad_mut(id).is_none_or(|pad| pad.owner == Some(player)) {
            return;
        }
        self.release_device(Device::Pad(id), |_| true);
        let Some(pad) = self.devices.pad_mut(id) else { return };
        pad.owner = Some(player);
        let family = pad.info.family;
        if !self.devices.has_keys(player) {
            self.note_method(player, InputMethod::Pad(family));
        }
        if self.state_mut(player).and_then(|state| state.lost_pad.take()).is_some() {
            self.notify(Notice::PadReturned(id), player);
        }
    }

    pub fn give_keys(&mut self, keys: impl IntoIterator<Item = Key>, player: PlayerId) {
        for key in keys {
            self.release_device(Device::Desk, |input| input == key.into());
            self.devices.keys.insert(key, player);
        }
        self.publisher.stale = true;
    }

    pub fn give_desk(&mut self, player: PlayerId) {
        if self.devices.desk != Some(player) {
            self.release_device(Device::Desk, |_| true);
            self.release_mouse();
            self.devices.desk = Some(player);
            self.publisher.stale = true;
        }
    }

    /// Gives a new player the devices that nobody has.
    pub(super) fn equip(&mut self, player: PlayerId) {
        self.devices.desk.get_or_insert(player);
        let spare = self.devices.pads.iter().find(|pad| pad.owner.is_none()).map(|pad| pad.id);
        let wants_one = self.devices.assignment == PadAssignment::Automatic
            && self.devices.pads_of(player).next().is_none();
        if let Some(spare) = spare.filter(|_| wants_one) {
            self.give_pad(spare, player);
        }
    }
}
