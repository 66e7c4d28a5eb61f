//! A game in progress: its players, and whose each message is.

use proscenium::{
    ActionEvent, Message, PadId, Registration, Result, glam::Vec3, options::Options, prelude::*,
};
use serde::Serialize;

use super::{
    bag::{Bag, Change},
    combat::Aim,
    controls::JUMP,
    dialogue::Dialogue,
    feed::Feed,
    hero::Hero,
    hud, menus,
    options::look_factor,
    ruins::nearest_place,
    saves::{Save, SaveSlot},
    screens::Screens,
    seat::Seat,
    terminal::Terminal,
    travel::Choice,
    world::{SHARDS, World},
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
    /// The message of the place where the first player is.
    place: &'static str,
    found: [bool; SHARDS],
}

pub struct Level {
    pub slot: SaveSlot,
    /// In the order of the players, as the world's heroes are.
    pub seats: Vec<Seat>,
    pub feed: Feed,
    dialogue: Option<Dialogue>,
    terminal: Terminal,
    is_won: bool,
    _hud: Registration,
}

impl Level {
    pub fn start(ui: &mut Ui, screens: &Screens, slot: SaveSlot, save: Option<Save>) -> (Self, World) {
        let (_hud, is_new) = (hud::open(ui, screens), save.is_none());
        let Save { progress, pack, skills } = save.unwrap_or_default();
        let world = World::new(&progress);
        let seats = vec![Seat::new(ui, screens, &world, Bag::new(PlayerId::ONE, pack, skills))];
        let dialogue = is_new.then(|| Dialogue::open(ui, &screens.dialogue));
        let terminal = Terminal::put_up(ui, &screens.terminal);
        (Self { slot, seats, feed: Feed::default(), dialogue, terminal, is_won: false, _hud }, world)
    }

    /// The second player is a guest, and is not saved.
    pub fn save(&self, world: &World) -> Save {
        let Bag { pack, skills, .. } = &self.seats[0].bag;
        Save { progress: world.progress(), pack: pack.clone(), skills: skills.clone() }
    }

    pub fn join(&mut self, ui: &mut Ui, screens: &Screens, world: &mut World, pad: PadId) {
        if self.seats.len() == 1 {
            ui.player(PlayerId::ONE).set_scale(SPLIT_SCALE);
            ui.player(PlayerId::TWO).take_pad(pad).set_scale(SPLIT_SCALE);
            world.heroes.push(Hero::at(world.heroes[0].position + Vec3::X * 1.5));
            let bag = Bag::new(PlayerId::TWO, Default::default(), Default::default());
            self.seats.push(Seat::new(ui, screens, world, bag));
            self.feed.post(tr("joined"));
        }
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
        let collected = world.collected();
        world.step(dt);
        if world.collected() > collected {
            self.feed.post(tr("news.shard"));
            // The other player may be looking at their skill points.
            self.seats.iter().try_for_each(|seat| seat.bag.show(ui, world.collected()))?;
        }
        if world.shards.is_empty() && !std::mem::replace(&mut self.is_won, true) {
            ui.player(PlayerId::ONE).open(Layer::MODAL, menus::victory(world.time, self.slot));
        }

        let place = nearest_place(world.heroes[0].position);
        ui.sync_global("Party", &Party { size: self.seats.len(), place, found: world.tally() })?;
        self.feed.update(ui, dt)?;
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
                Request::Bag => seat.bag.open(ui, &screens.hero, world.collected())?,
            }
        }
        for Message { value, player, .. } in ui.drain_messages::<Aim>() {
            let Some(seat) = self.seats.get_mut(player.index()) else { continue };
            seat.combat.aim(ui, world, &mut self.feed, value);
        }
        for Message { value, player, .. } in ui.drain_messages::<Choice>() {
            let Some(seat) = self.seat(player) else { continue };
            seat.travel.choose(ui, world, value);
        }
        for Message { value, player, .. } in ui.drain_messages::<Change>() {
            let Some(seat) = self.seats.get_mut(player.index()) else { continue };
            seat.bag.change(ui, &mut self.feed, value, world.collected())?;
        }
        Ok(())
    }
}
