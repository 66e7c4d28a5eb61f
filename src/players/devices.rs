//! Whose each device is.

use rustc_hash::FxHashMap;

use super::{PlayerState, Players};
use crate::{
    diagnostic::{Code, Diagnostics},
    input::{Input, InputMethod, Key, PadAxes, PadId, PadInfo, PlayerId},
};

const MOST_PADS: usize = 64;

/// How pads find their players. In each case, one that is plugged in again goes back to the player who lost it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadAssignment {
    /// Each goes to the first player who has none. While there is only one player, all pads act for them.
    #[default]
    Automatic,
    /// A pad becomes a player's only through [`Player::take_pad`](crate::Player::take_pad), as on a "press Start to join"
    /// screen.
    Manual,
    /// While the first player has none, a free pad becomes theirs as soon as it is used. Only Start does not claim it, and
    /// gives [`Notice::UnownedPad`](crate::Notice::UnownedPad). So one person needs no joining, and others can drop in with Start. A player
    /// whose pad is lost gets the next free one that is used.
    DropIn,
}

/// A connected pad.
pub(crate) struct Pad {
    pub id: PadId,
    pub info: PadInfo,
    pub owner: Option<PlayerId>,
    pub axes: PadAxes,
}

/// The pad that a player had until it was unplugged or fell asleep.
#[derive(Clone, Copy)]
pub(super) struct LostPad {
    id: PadId,
    info: PadInfo,
}

#[derive(Default)]
pub(super) struct Devices {
    assignment: PadAssignment,
    /// Who has the mouse, and the keys that nobody has taken singly.
    keyboard_mouse: Option<PlayerId>,
    /// The driver of a shared screen who has lost their pad. Meanwhile everyone's devices act for them.
    borrower: Option<PlayerId>,
    /// The keys that players have taken singly.
    keys: FxHashMap<Key, PlayerId>,
    pads: Vec<Pad>,
}

impl Devices {
    /// Gives a new player the mouse and keyboard, if nobody has them.
    pub fn welcome(&mut self, player: PlayerId) {
        self.keyboard_mouse.get_or_insert(player);
    }

    /// Frees the devices of a player who leaves. The mouse and keyboard go to their successor.
    pub fn forget(&mut self, player: PlayerId, successor: Option<PlayerId>) {
        self.keys.retain(|_, owner| *owner != player);
        for pad in &mut self.pads {
            pad.owner.take_if(|owner| *owner == player);
        }
        self.borrower.take_if(|borrower| *borrower == player);
        if self.keyboard_mouse == Some(player) {
            self.keyboard_mouse = successor;
        }
    }

    fn has_keys(&self, player: PlayerId) -> bool {
        self.keyboard_mouse == Some(player) || self.keys.values().any(|&owner| owner == player)
    }

    fn pad_mut(&mut self, id: PadId) -> Option<&mut Pad> {
        self.pads.iter_mut().find(|pad| pad.id == id)
    }
}

/// The mouse and keyboard.
impl Players {
    /// The player that the mouse and keyboard act for.
    pub fn mouse_player(&self) -> Option<PlayerId> {
        self.devices.borrower.or(self.devices.keyboard_mouse)
    }

    /// The player that a key or mouse button acts for.
    pub fn key_player(&self, input: Input) -> Option<PlayerId> {
        let devices = &self.devices;
        match input {
            Input::Key(key) => {
                devices.borrower.or(devices.keys.get(&key).copied()).or(devices.keyboard_mouse)
            }
            _ => self.mouse_player(),
        }
    }

    pub fn owns_keyboard_mouse(&self, player: PlayerId) -> bool {
        self.devices.keyboard_mouse == Some(player)
    }

    pub fn assign_keyboard_mouse(&mut self, player: PlayerId) {
        self.devices.keyboard_mouse = Some(player);
        self.has_changed = true;
    }

    pub fn assign_key(&mut self, key: Key, player: PlayerId) {
        self.devices.keys.insert(key, player);
        self.has_changed = true;
    }

    /// Has everyone's devices act for one player, or with `None` for their owners again.
    pub fn lend_devices_to(&mut self, borrower: Option<PlayerId>) {
        self.has_changed |= self.devices.borrower != borrower;
        self.devices.borrower = borrower;
    }
}

/// Pads.
impl Players {
    pub fn set_pad_assignment(&mut self, assignment: PadAssignment) {
        self.devices.assignment = assignment;
    }

    pub fn pads(&self) -> &[Pad] {
        &self.devices.pads
    }

    pub fn pad(&self, id: PadId) -> Option<&Pad> {
        self.devices.pads.iter().find(|pad| pad.id == id)
    }

    pub fn pad_axes_mut(&mut self, id: PadId) -> Option<&mut PadAxes> {
        self.devices.pad_mut(id).map(|pad| &mut pad.axes)
    }

    /// The pads that a player owns.
    pub fn pads_of(&self, player: PlayerId) -> impl Iterator<Item = PadId> {
        self.devices.pads.iter().filter(move |pad| pad.owner == Some(player)).map(|pad| pad.id)
    }

    /// The pads that act for a player, which may be more than they own.
    pub fn pads_acting_for(&self, player: PlayerId) -> impl Iterator<Item = &Pad> {
        self.devices.pads.iter().filter(move |pad| self.pad_player(pad.id) == Some(player))
    }

    /// The player that a pad acts for.
    pub fn pad_player(&self, id: PadId) -> Option<PlayerId> {
        let owner = self.pad(id)?.owner;
        match (self.devices.assignment, self.joined.as_slice()) {
            (PadAssignment::Automatic, [only]) => Some(only.id),
            _ => owner.and(self.devices.borrower).or(owner),
        }
    }

    fn has_no_pad(&self, player: &PlayerState) -> bool {
        self.pads_of(player.id).next().is_none()
    }

    /// Whether a player's pad is lost, and they have not gone over to the keyboard.
    pub fn waits_for_pad(&self, id: PlayerId) -> bool {
        self.get(id).is_some_and(|player| {
            let uses_keys = self.devices.has_keys(id) && !matches!(player.method, InputMethod::Pad(_));
            player.lost_pad.is_some() && self.has_no_pad(player) && !uses_keys
        })
    }

    /// Adds a pad that is nobody's yet, and returns the player who should get it.
    pub fn connect_pad(&mut self, id: PadId, info: PadInfo, diagnostics: &Diagnostics) -> Option<PlayerId> {
        if let Some(known) = self.devices.pad_mut(id) {
            known.info = info;
            return None;
        }
        if self.devices.pads.len() == MOST_PADS {
            diagnostics
                .warn(Code::OverLimit, format!("{MOST_PADS} pads are connected, so {id:?} is passed over"));
            return None;
        }
        self.devices.pads.push(Pad { id, info, owner: None, axes: PadAxes::default() });
        // Pads of one model share their identity, and then the id tells them apart.
        let lost_alike =
            self.joined.iter().filter(|player| player.lost_pad.is_some_and(|lost| lost.info == info));
        if let Some(player) =
            lost_alike.min_by_key(|player| player.lost_pad.is_some_and(|lost| lost.id != id))
        {
            return Some(player.id);
        }
        if self.devices.assignment != PadAssignment::Automatic {
            return None;
        }
        let padless = self.joined.iter().filter(|player| self.has_no_pad(player));
        padless.min_by_key(|player| player.lost_pad.is_none()).map(|player| player.id)
    }

    /// Removes a pad, and returns the player who has lost it.
    pub fn disconnect_pad(&mut self, id: PadId) -> Option<PlayerId> {
        let Pad { owner, info, .. } = self.devices.pads.extract_if(.., |pad| pad.id == id).next()?;
        self.get_mut(owner?)?.lost_pad = Some(LostPad { id, info });
        owner
    }

    /// Under [`PadAssignment::DropIn`], the player who should get a free pad that has just been used.
    pub fn drop_in_player(&self, id: PadId, asks_to_join: bool) -> Option<PlayerId> {
        if self.devices.assignment != PadAssignment::DropIn || self.is_away || self.pad_player(id).is_some() {
            return None;
        }
        let waiting = self.joined.iter().find(|player| self.waits_for_pad(player.id));
        let first = self.joined.first().filter(|player| self.has_no_pad(player) && !asks_to_join);
        waiting.or(first).map(|player| player.id)
    }

    /// The free pad that a player who has just joined should get.
    pub fn spare_pad_for(&self, player: PlayerId) -> Option<PadId> {
        if self.devices.assignment != PadAssignment::Automatic || self.pads_of(player).next().is_some() {
            return None;
        }
        self.devices.pads.iter().find(|pad| pad.owner.is_none()).map(|pad| pad.id)
    }

    /// Makes a connected pad a player's. Returns whether it replaces one that they had lost.
    pub fn assign_pad(&mut self, id: PadId, player: PlayerId) -> bool {
        let Some(pad) = self.devices.pad_mut(id) else { return false };
        pad.owner = Some(player);
        let family = pad.info.family;
        if !self.devices.has_keys(player) {
            self.set_method(player, InputMethod::Pad(family));
        }
        self.get_mut(player).is_some_and(|state| state.lost_pad.take().is_some())
    }

    /// Makes a pad nobody's.
    pub fn free_pad(&mut self, id: PadId) {
        if let Some(pad) = self.devices.pad_mut(id) {
            pad.owner = None;
        }
        self.has_changed = true;
    }
}
