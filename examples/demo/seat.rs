//! What each player has to themselves.

use proscenium::{Result, prelude::*};

use super::{
    bag::Bag, combat::Combat, controls::Impulses, hero::Viewpoint, screens::Screens, travel::Travel,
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
    pub fn new(ui: &mut Ui, screens: &Screens, world: &World, bag: Bag) -> Self {
        let player = bag.player;
        Self {
            player,
            impulses: Impulses::default(),
            combat: Combat::start(ui, player, screens, world),
            travel: Travel::start(ui, player, screens),
            bag,
        }
    }

    pub fn update(&mut self, ui: &mut Ui, world: &mut World) -> Result<()> {
        world.heroes[self.player.index()].perks = self.bag.perks();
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
