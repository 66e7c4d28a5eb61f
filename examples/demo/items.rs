//! What a hero carries and wears. It knows nothing about the UI.

use serde::{Deserialize, Serialize};

use super::art::Item;

const STARTING_ITEMS: usize = 300;
const GREATEST_POWER: u32 = 40;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Its power adds to each blow.
    Weapon,
    /// Its power is how many percent less running tires.
    Charm,
    Curio,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Loot {
    pub id: usize,
    pub item: Item,
    pub power: u32,
}

impl Loot {
    pub fn kind(self) -> Kind {
        match self.item {
            Item::Sword | Item::Bomb => Kind::Weapon,
            Item::Shield | Item::Herb | Item::Gem | Item::Potion => Kind::Charm,
            Item::Key | Item::Scroll => Kind::Curio,
        }
    }

    /// From 0 for the most common to 3.
    pub fn rarity(self) -> usize {
        (self.power * 4 / (GREATEST_POWER + 1)).min(3) as usize
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pack {
    pub items: Vec<Loot>,
    pub weapon: Option<Loot>,
    pub charm: Option<Loot>,
}

impl Default for Pack {
    /// Every new game starts with the same items: one of each, and then a mix in which high powers are rare.
    fn default() -> Self {
        let mut dice = fastrand::Rng::with_seed(7);
        let loot = |id| Loot {
            id,
            item: Item::ALL[if id < Item::ALL.len() { id } else { dice.u8(..8).into() }],
            power: dice.u32(4..=GREATEST_POWER).min(dice.u32(4..=GREATEST_POWER)),
        };
        Self { items: (0..STARTING_ITEMS).map(loot).collect(), weapon: None, charm: None }
    }
}

impl Pack {
    /// What is worn in the place where an item would go.
    pub fn rival_of(&self, loot: Loot) -> Option<Loot> {
        match loot.kind() {
            Kind::Weapon => self.weapon,
            Kind::Charm => self.charm,
            Kind::Curio => None,
        }
    }

    /// Wears an item if it can be worn, and returns it. What was worn before takes its place in the pack.
    pub fn equip(&mut self, id: usize) -> Option<Loot> {
        let index = self.items.iter().position(|loot| loot.id == id)?;
        let loot = self.items[index];
        let taken_off = match loot.kind() {
            Kind::Weapon => self.weapon.replace(loot),
            Kind::Charm => self.charm.replace(loot),
            Kind::Curio => return None,
        };
        self.items.splice(index..=index, taken_off);
        Some(loot)
    }

    pub fn discard(&mut self, id: usize) -> Option<Loot> {
        self.items.extract_if(.., |loot| loot.id == id).next()
    }

    pub fn sort(&mut self) {
        self.items.sort_by_key(|loot| (loot.kind(), loot.item as u8, std::cmp::Reverse(loot.power)));
    }
}
