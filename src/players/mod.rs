//! The local players: who is there, which devices and bindings they have, and their parts of the window.

mod devices;
mod suspension;
mod window;

use std::sync::Weak;

use smallvec::SmallVec;

pub use devices::PadAssignment;
pub use suspension::Suspension;
pub(crate) use window::Window;
pub use window::{Scaling, Split};

use crate::{
    geometry::Rect,
    input::{Action, Bindings, InputMethod, Key, PadFamily, PlayerId},
};

struct PlayerState {
    id: PlayerId,
    /// How many times they have left before.
    departures: u32,
    /// Their part of the game's area, in fractions of it, if the game has set one.
    viewport: Option<Rect>,
    scale: f32,
    bindings: Bindings,
    method: InputMethod,
    /// Whose symbols they have chosen for their prompts, whatever pad they use.
    prompt_family: Option<PadFamily>,
    /// The pad that was unplugged, until they have another.
    lost_pad: Option<devices::LostPad>,
    /// The reason of each token that holds their input back.
    suspensions: Vec<Weak<str>>,
}

impl PlayerState {
    fn new(id: PlayerId, bindings: &Bindings) -> Self {
        Self {
            departures: 0,
            id,
            viewport: None,
            scale: 1.0,
            bindings: bindings.clone(),
            method: InputMethod::default(),
            prompt_family: None,
            lost_pad: None,
            suspensions: Vec::new(),
        }
    }
}

/// Keeps the players' state. It knows nothing of screens or widgets, and calls nobody.
#[derive(Default)]
pub(crate) struct Players {
    /// The players who have joined, in the order of their ids.
    joined: Vec<PlayerState>,
    /// The players who have left. What the game sets for one meanwhile holds when they come back.
    departed: Vec<PlayerState>,
    devices: devices::Devices,
    window: Window,
    is_away: bool,
    /// Whether anything that prompts show has changed since they were last told.
    has_changed: bool,
}

/// Coming and going.
impl Players {
    fn get(&self, id: PlayerId) -> Option<&PlayerState> {
        self.joined.iter().find(|player| player.id == id)
    }

    fn get_mut(&mut self, id: PlayerId) -> Option<&mut PlayerState> {
        self.joined.iter_mut().find(|player| player.id == id)
    }

    /// The state of a player who is there or has left.
    fn known_mut(&mut self, id: PlayerId) -> Option<&mut PlayerState> {
        self.joined.iter_mut().chain(&mut self.departed).find(|player| player.id == id)
    }

    /// The players who are there, in order. It is a copy, since hooks may make players join.
    pub fn ids(&self) -> SmallVec<[PlayerId; 16]> {
        self.joined.iter().map(|player| player.id).collect()
    }

    pub fn has_joined(&self, id: PlayerId) -> bool {
        self.get(id).is_some()
    }

    pub fn has_left(&self, id: PlayerId) -> bool {
        self.departed.iter().any(|player| player.id == id)
    }

    /// How many times a player who is there has left before. Each time they have lost their own bindings.
    pub fn departures(&self, id: PlayerId) -> u32 {
        self.get(id).map_or(0, |player| player.departures)
    }

    /// Adds a player who is not there. One who never was starts with these bindings.
    pub fn add(&mut self, id: PlayerId, bindings: &Bindings) {
        let returning = self.departed.extract_if(.., |player| player.id == id).next();
        let state = returning.unwrap_or_else(|| PlayerState::new(id, bindings));
        self.joined.insert(self.joined.partition_point(|player| player.id < id), state);
        self.devices.welcome(id);
        self.has_changed = true;
    }

    /// Removes a player, who would come back with these bindings. Returns the player who takes over from them.
    pub fn remove(&mut self, id: PlayerId, bindings: &Bindings) -> Option<PlayerId> {
        let departures = self.departures(id).wrapping_add(1);
        self.joined.retain(|player| player.id != id);
        self.departed.push(PlayerState { departures, ..PlayerState::new(id, bindings) });
        let successor = self.joined.first().map(|player| player.id);
        self.devices.forget(id, successor);
        self.has_changed = true;
        successor
    }
}

/// What prompts show.
impl Players {
    /// Whether bindings, devices or input methods have changed since [`clear_changed`](Self::clear_changed).
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    pub fn clear_changed(&mut self) {
        self.has_changed = false;
    }

    /// The bindings of a player who is there or has left.
    pub fn bindings(&self, id: PlayerId) -> Option<&Bindings> {
        self.joined.iter().chain(&self.departed).find(|player| player.id == id).map(|player| &player.bindings)
    }

    pub fn bindings_mut(&mut self, id: PlayerId) -> Option<&mut Bindings> {
        self.has_changed = true;
        self.known_mut(id).map(|player| &mut player.bindings)
    }

    /// The bindings of every player who is there or has left.
    pub fn all_bindings_mut(&mut self) -> impl Iterator<Item = &mut Bindings> {
        self.has_changed = true;
        self.joined.iter_mut().chain(&mut self.departed).map(|player| &mut player.bindings)
    }

    /// Every action that a player has bound or declared.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.joined.iter().flat_map(|player| player.bindings.all_actions())
    }

    /// Notes which letter a key types on this keyboard.
    pub fn learn_legend(&mut self, key: Key, letter: char) {
        for player in &mut self.joined {
            self.has_changed |= player.bindings.learn_legend(key, letter);
        }
    }

    /// The kind of device that a player last used.
    pub fn method(&self, id: PlayerId) -> InputMethod {
        self.get(id).map(|player| player.method).unwrap_or_default()
    }

    /// What they last used, with the family of pad that they have chosen to see.
    pub fn shown_method(&self, player: PlayerId) -> InputMethod {
        match self.method(player) {
            InputMethod::Pad(family) => InputMethod::Pad(self.prompt_family(player).unwrap_or(family)),
            other => other,
        }
    }

    pub fn prompt_family(&self, id: PlayerId) -> Option<PadFamily> {
        self.get(id)?.prompt_family
    }

    pub fn set_prompt_family(&mut self, id: PlayerId, family: Option<PadFamily>) {
        self.has_changed = true;
        if let Some(player) = self.known_mut(id) {
            player.prompt_family = family;
        }
    }

    pub fn set_method(&mut self, id: PlayerId, method: InputMethod) {
        if let Some(player) = self.get_mut(id)
            && player.method != method
        {
            player.method = method;
            self.has_changed = true;
        }
    }
}

/// Viewports.
impl Players {
    pub fn window(&self) -> &Window {
        &self.window
    }

    pub fn window_mut(&mut self) -> &mut Window {
        &mut self.window
    }

    /// A player's part of the window, in whole device pixels.
    pub fn viewport(&self, id: PlayerId) -> Rect {
        let area = self.window.area();
        let Some(index) = self.joined.iter().position(|player| player.id == id) else { return area };
        let share =
            self.joined[index].viewport.unwrap_or_else(|| self.window.split.share(index, self.joined.len()));
        Rect { min: area.min + share.min * area.size(), max: area.min + share.max * area.size() }.snapped()
    }

    /// Device pixels to a UI unit, on a player's own screens.
    pub fn scale(&self, id: PlayerId) -> f32 {
        self.window.scale(self.viewport(id).size(), self.get(id).map_or(1.0, |player| player.scale))
    }

    /// A player's viewport in the UI units of their own screens.
    pub fn viewport_in_units(&self, id: PlayerId) -> Rect {
        Rect::from_size(self.viewport(id).size() / self.scale(id))
    }

    /// Gives a player a part of the game's area, in fractions of it. With `None` the window's split decides.
    pub fn set_viewport(&mut self, id: PlayerId, share: Option<Rect>) {
        if let Some(player) = self.known_mut(id) {
            player.viewport = share;
        }
    }

    pub fn set_scale(&mut self, id: PlayerId, scale: f32) {
        if let Some(player) = self.known_mut(id) {
            player.scale = scale;
        }
    }
}
