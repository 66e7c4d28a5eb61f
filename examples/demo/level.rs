//! A game in progress: its players, and whose each message is.

use proscenium::{
    ActionEvent, Message, PadId, Registration, Result, glam::Vec3, options::Options, prelude::*,
};
use serde::Serialize;

use super::{
    bag::{Change, Contents},
    combat::Aim,
    controls::JUMP,
    dialogue::Dialogue,
    hero::Hero,
    hud, menus,
    options::look_factor,
    saves::{Save, SaveSlot},
    screens::Screens,
    seat::Seat,
    terminal::Terminal,
    travel::Choice,
    world::World,
};

/// A longer frame would let a hero step through a wall.
const LONGEST_STEP: f32 = 0.08;
/// The seconds that the camera takes to the terminal and back.
const CAMERA_MOVE: f32 = 0.6;
/// Half the height would otherwise halve the UI, and its text would be too small for a Steam Deck.
const SPLIT_SCALE: f32 = 1.8;

/// What the HUD and the pause menu ask for.
#[derive(Clone, Copy)]
pub enum Request {
    Target,
    Map,
    Bag,
}

/// A global view model.
#[derive(Default, Serialize)]
pub struct Party {
    size: usize,
}

pub struct Level {
    pub slot: SaveSlot,
    /// In the order of the players, as the world's heroes are.
    pub seats: Vec<Seat>,
    dialogue: Option<Dialogue>,
    terminal: Terminal,
    is_won: bool,
    _hud: Registration,
}

impl Level {
    pub fn start(
        ui: &mut Ui,
        screens: &Screens,
        slot: SaveSlot,
        save: Option<Save>,
    ) -> Result<(Self, World)> {
        let (_hud, is_new) = (hud::open(ui, screens), save.is_none());
        let Save { progress, bag } = save.unwrap_or_default();
        let world = World::new(&progress);
        let seats = vec![Seat::new(ui, PlayerId::ONE, screens, &world, bag)?];
        let dialogue = is_new.then(|| Dialogue::open(ui, &screens.dialogue));
        let terminal = Terminal::put_up(ui, &screens.terminal);
        Ok((Self { slot, seats, dialogue, terminal, is_won: false, _hud }, world))
    }

    /// The second player is a guest, and is not saved.
    pub fn save(&self, world: &World) -> Save {
        Save { progress: world.progress(), bag: self.seats[0].bag.contents }
    }

    pub fn join(&mut self, ui: &mut Ui, screens: &Screens, world: &mut World, pad: PadId) -> Result<()> {
        if self.seats.len() == 1 {
            ui.player(PlayerId::ONE).set_scale(SPLIT_SCALE);
            ui.player(PlayerId::TWO).take_pad(pad).set_scale(SPLIT_SCALE).toast(tr("joined"));
            world.heroes.push(Hero::at(world.heroes[0].position + Vec3::X * 1.5));
            self.seats.push(Seat::new(ui, PlayerId::TWO, screens, world, Contents::default())?);
        }
        Ok(())
    }

    pub fn drop_out(&mut self, ui: &mut Ui, world: &mut World) {
        ui.leave(PlayerId::TWO);
        ui.player(PlayerId::ONE).set_scale(1.0);
        self.seats.truncate(1);
        world.heroes.truncate(1);
    }

    pub fn seat(&mut self, player: PlayerId) -> Option<&mut Seat> {
        self.seats.get_mut(player.index())
    }

    /// The menu covers both halves, and only the player who opened it works it.
    pub fn pause(&self, ui: &mut Ui, screens: &Screens, player: PlayerId) {
        let mut player = ui.player(player);
        if !self.is_won && player.find(&screens.pause).is_none() {
            player.open(Layer::MENU, &screens.pause);
        }
    }

    /// One player's bag or map does not stop the other.
    pub fn is_running(&self, ui: &mut Ui) -> bool {
        self.seats.iter().any(|seat| ui.player(seat.player).gameplay_allowed())
    }

    /// Returns the game time that passed.
    pub fn update(
        &mut self,
        ui: &mut Ui,
        screens: &Screens,
        world: &mut World,
        options: &Options,
        dt: f32,
    ) -> Result<f32> {
        self.deliver_messages(ui, screens, world)?;
        let is_running = self.is_running(ui);
        ui.set_subtitles_paused(!is_running);
        for (seat, hero) in self.seats.iter().zip(&mut world.heroes) {
            let way = if ui.player(seat.player).engaged_surface().is_some() { 1.0 } else { -1.0 };
            hero.at_terminal = (hero.at_terminal + way * dt / CAMERA_MOVE).clamp(0.0, 1.0);
        }
        let dt = if is_running { dt.min(LONGEST_STEP) } else { 0.0 };
        for (seat, hero) in self.seats.iter_mut().zip(&mut world.heroes) {
            let mut controls = std::mem::take(&mut seat.impulses).controls(&ui.player(seat.player), dt);
            controls.look *= look_factor(options);
            hero.step(controls, world.stones.iter().chain(world.gate.obstacle()), dt);
        }
        world.step(dt);
        if world.shards.is_empty() && !std::mem::replace(&mut self.is_won, true) {
            ui.player(PlayerId::ONE).open(Layer::MODAL, menus::victory(world.time, self.slot));
        }

        ui.set_global("Party", Data::of(&Party { size: self.seats.len() })?)?;
        self.dialogue.iter_mut().try_for_each(|dialogue| dialogue.update(ui))?;
        self.terminal.update(ui, world)?;
        for seat in &mut self.seats {
            seat.update(ui, world)?;
            hud::show(ui, screens, seat.player, world)?;
        }
        Ok(dt)
    }

    fn deliver_messages(&mut self, ui: &mut Ui, screens: &Screens, world: &mut World) -> Result<()> {
        for Message { value, player, .. } in ui.drain_messages::<ActionEvent>() {
            let Some(seat) = self.seat(player) else { continue };
            seat.impulses.jump |= value.is_press_of(JUMP);
        }
        for Message { value, player, .. } in ui.drain_messages::<Request>() {
            let Some(seat) = self.seats.get_mut(player.index()) else { continue };
            match value {
                Request::Target if self.terminal.offer_to(ui, player, world) => {}
                Request::Target => seat.combat.choose_target(ui, world),
                Request::Map => seat.travel.show_map(ui, screens, world),
                Request::Bag => seat.bag.open(ui, &screens.bag)?,
            }
        }
        for Message { value, player, .. } in ui.drain_messages::<Aim>() {
            let Some(seat) = self.seat(player) else { continue };
            seat.combat.aim(ui, world, value);
        }
        for Message { value, player, .. } in ui.drain_messages::<Choice>() {
            let Some(seat) = self.seat(player) else { continue };
            seat.travel.choose(ui, world, value);
        }
        for Message { value, player, .. } in ui.drain_messages::<Change>() {
            let Some(seat) = self.seat(player) else { continue };
            seat.bag.change(ui, value)?;
        }
        Ok(())
    }
}
