//! What each player has to themselves.

use proscenium::{Result, prelude::*};

use super::{
    bag::{Bag, Contents},
    combat::Combat,
    controls::Impulses,
    hero::Viewpoint,
    screens::Screens,
    travel::Travel,
    world::World,
};

pub struct Seat {
    pub player: PlayerId,
    pub impulses: Impulses,
    pub combat: Combat,
    pub travel: Travel,
    pub bag: Bag,
}

impl Seat {
    pub fn new(
        ui: &mut Ui,
        player: PlayerId,
        screens: &Screens,
        world: &World,
        bag: Contents,
    ) -> Result<Self> {
        Ok(Self {
            player,
            impulses: Impulses::default(),
            combat: Combat::start(ui, player, world)?,
            travel: Travel::start(ui, player, screens),
            bag: Bag::new(player, bag),
        })
    }

    pub fn update(&mut self, ui: &mut Ui, world: &mut World) -> Result<()> {
        self.bag.contents.equip(&mut world.heroes[self.player.index()]);
        self.combat.update(ui, world)?;
        self.travel.update(ui, world)
    }

    pub fn viewpoint(&self, world: &World, aspect: f32, field_of_view: f32) -> Viewpoint {
        match self.travel.is_on_map() {
            true => Viewpoint::map(aspect),
            false => world.heroes[self.player.index()].viewpoint(aspect, field_of_view),
        }
    }
}
