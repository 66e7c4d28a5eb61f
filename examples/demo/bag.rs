//! The inventory. Items are dragged between slots, onto the hero's two, or into the bin.

use proscenium::{Result, Routed, prelude::*};
use serde::{Deserialize, Serialize};

use super::{art::Item, hero::Hero};

const POCKETS: usize = 15;
const WEAPON: usize = POCKETS;
const CHARM: usize = POCKETS + 1;

pub enum Change {
    Move { from: usize, to: usize },
    Discard(usize),
}

impl Change {
    pub fn read(routed: &Routed) -> Option<Self> {
        let slot = |index| routed.argument(index).to().ok().filter(|&slot| slot <= CHARM);
        match &*routed.name {
            "Move" => Some(Self::Move { from: slot(0)?, to: slot(1)? }),
            "Discard" => slot(0).map(Self::Discard),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Contents([Option<Item>; POCKETS + 2]);

impl Default for Contents {
    fn default() -> Self {
        Self(std::array::from_fn(|slot| Item::ALL.get(slot).copied()))
    }
}

impl Contents {
    pub fn equip(&self, hero: &mut Hero) {
        (hero.is_armed, hero.is_charmed) = (self.0[WEAPON].is_some(), self.0[CHARM].is_some());
    }
}

pub struct Bag {
    pub contents: Contents,
    player: PlayerId,
    screen: Option<ScreenId>,
}

fn fits(item: Item, slot: usize) -> bool {
    match slot {
        WEAPON => matches!(item, Item::Sword | Item::Bomb),
        CHARM => matches!(item, Item::Herb | Item::Gem | Item::Potion),
        _ => true,
    }
}

fn kinds(slot: usize) -> Data {
    Item::ALL.into_iter().filter(|&item| fits(item, slot)).map(|item| item as u32).collect()
}

impl Bag {
    pub fn new(player: PlayerId, contents: Contents) -> Self {
        Self { contents, player, screen: None }
    }

    pub fn open(&mut self, ui: &mut Ui, class: &Class) -> Result<()> {
        if self.screen.is_some_and(|screen| ui.is_open(screen)) {
            return Ok(());
        }
        let card =
            class.instance().with_data("WeaponKinds", kinds(WEAPON)).with_data("CharmKinds", kinds(CHARM));
        self.screen = Some(ui.player(self.player).open(Layer::GAME_MENU, Screen::new(card)));
        self.show(ui)
    }

    /// What a slot shows, and what is dragged from it.
    fn content(&self, slot: usize) -> Data {
        let record = |item: Item| {
            Data::record([
                ("Kind", Data::from(item as u32)),
                ("From", slot.into()),
                ("Name", item.name().into()),
                ("Description", item.description().into()),
                ("Icon", item.icon().into()),
            ])
        };
        self.contents.0[slot].map(record).into()
    }

    fn show(&self, ui: &mut Ui) -> Result<()> {
        let Some(Ok(mut screen)) = self.screen.map(|screen| ui.edit(screen)) else { return Ok(()) };
        screen.set_data("Pockets", (0..POCKETS).map(|slot| self.content(slot)).collect::<Data>())?;
        screen.set_data("Weapon", self.content(WEAPON))?.set_data("Charm", self.content(CHARM))?;
        Ok(())
    }

    pub fn change(&mut self, ui: &mut Ui, change: Change) -> Result<()> {
        let (mut player, Contents(slots)) = (ui.player(self.player), &mut self.contents);
        match change {
            Change::Move { from, to } => match slots[to].filter(|&other| !fits(other, from)) {
                Some(other) => player.toast(tr("bag-misfit").arg("item", other.name())),
                None => slots.swap(from, to),
            },
            Change::Discard(from) => {
                let Some(item) = slots[from].take() else { return Ok(()) };
                let icon = image(item.icon()).size(28.0, 28.0);
                player.toast(Toast::new((icon, tr("bag-discarded").arg("item", item.name()))));
            }
        }
        self.show(ui)
    }
}
