//! The inventory. Items are dragged between slots, onto the hero's two, or into the bin.

use proscenium::{Result, Routed, prelude::*};

use super::{art::Item, world::World};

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

pub struct Bag {
    pub slots: [Option<Item>; POCKETS + 2],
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
    pub fn new() -> Self {
        Self { slots: std::array::from_fn(|slot| Item::ALL.get(slot).copied()), screen: None }
    }

    pub fn open(&mut self, ui: &mut Ui, class: &Class) -> Result<()> {
        let card =
            class.instance().with_data("WeaponKinds", kinds(WEAPON)).with_data("CharmKinds", kinds(CHARM));
        self.screen = Some(ui.player(PlayerId::ONE).open(Layer::GAME_MENU, Screen::new(card)));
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
        self.slots[slot].map(record).into()
    }

    fn show(&self, ui: &mut Ui) -> Result<()> {
        let Some(Ok(mut screen)) = self.screen.map(|screen| ui.edit(screen)) else { return Ok(()) };
        screen.set_data("Pockets", (0..POCKETS).map(|slot| self.content(slot)).collect::<Data>())?;
        screen.set_data("Weapon", self.content(WEAPON))?.set_data("Charm", self.content(CHARM))?;
        Ok(())
    }

    pub fn update(&mut self, ui: &mut Ui, world: &mut World) -> Result<()> {
        for change in ui.drain() {
            let mut player = ui.player(PlayerId::ONE);
            match change {
                Change::Move { from, to } => match self.slots[to].filter(|&other| !fits(other, from)) {
                    Some(other) => player.toast(tr("bag-misfit").arg("item", other.name())),
                    None => self.slots.swap(from, to),
                },
                Change::Discard(from) => {
                    let Some(item) = self.slots[from].take() else { continue };
                    let icon = image(item.icon()).size(28.0, 28.0);
                    player.toast(Toast::new((icon, tr("bag-discarded").arg("item", item.name()))));
                }
            }
            self.show(ui)?;
        }
        (world.is_armed, world.is_charmed) = (self.slots[WEAPON].is_some(), self.slots[CHARM].is_some());
        Ok(())
    }
}
