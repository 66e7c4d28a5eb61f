//! The hero's screen, `ui/hero/hero.dui`: the data that it shows of the pack and the skills, and the changes that it asks for.

use proscenium::{Result, prelude::*};

use super::{
    art::Item,
    feed::Feed,
    hero::Perks,
    items::{Kind, Loot, Pack},
    skills::{Branch, Skills, TREE},
};

/// Each rarity's message and colour.
const RARITIES: [(&str, Color); 4] = [
    ("rarity.common", Color::hex(0xB4BDB9)),
    ("rarity.fine", Color::hex(0x8FE3A0)),
    ("rarity.rare", Color::hex(0x7CC7FF)),
    ("rarity.relic", Color::hex(0xFFB454)),
];

/// What the screen sends. Each number is an item's id or a skill's index.
#[derive(Clone)]
pub enum Change {
    Equip(usize),
    Discard(usize),
    Sort,
    Learn(usize),
}

pub struct Bag {
    pub pack: Pack,
    pub skills: Skills,
    pub player: PlayerId,
    screen: Option<ScreenId>,
}

impl Bag {
    pub fn new(player: PlayerId, pack: Pack, skills: Skills) -> Self {
        Self { pack, skills, player, screen: None }
    }

    pub fn perks(&self) -> Perks {
        let power = |worn: Option<Loot>| worn.map_or(0, |loot| loot.power);
        Perks {
            damage: power(self.pack.weapon) + self.skills.bonus(Branch::Might),
            endurance: power(self.pack.charm) + self.skills.bonus(Branch::Breath),
            speed: self.skills.bonus(Branch::Haste),
        }
    }

    pub fn open(&mut self, ui: &mut Ui, class: &Class, shards: usize) -> Result<()> {
        if !self.screen.is_some_and(|screen| ui.is_open(screen)) {
            self.screen = Some(ui.player(self.player).open(Layer::GAME_MENU, class));
        }
        self.show(ui, shards)
    }

    pub fn change(&mut self, ui: &mut Ui, feed: &mut Feed, change: Change, shards: usize) -> Result<()> {
        let news = match change {
            Change::Equip(id) => {
                self.pack.equip(id).map(|loot| tr("news.equipped").arg("name", loot.item.name()))
            }
            Change::Discard(id) => {
                self.pack.discard(id).map(|loot| tr("news.discarded").arg("name", loot.item.name()))
            }
            Change::Learn(index) => {
                self.skills.learn(index, shards).then(|| tr("news.learnt").arg("name", skill_name(index)))
            }
            Change::Sort => {
                self.pack.sort();
                None
            }
        };
        if let Some(news) = news {
            feed.post(news);
        }
        self.show(ui, shards)
    }

    /// It hands over all of the data. Only the widgets whose part has changed do any work.
    pub fn show(&self, ui: &mut Ui, shards: usize) -> Result<()> {
        let Some(Ok(mut screen)) = self.screen.map(|screen| ui.edit(screen)) else { return Ok(()) };
        let points = self.skills.points(shards);
        screen
            .set_data("Items", self.pack.items.iter().map(|&loot| self.item(loot)).collect::<Data>())?
            .set_data("Weapon", self.pack.weapon.map(|loot| self.item(loot)))?
            .set_data("Charm", self.pack.charm.map(|loot| self.item(loot)))?
            .set_data("Skills", (0..TREE.len()).map(|index| self.skill(index, points)).collect::<Data>())?
            .set_data("Points", points)?;
        Ok(())
    }

    fn item(&self, loot: Loot) -> Data {
        let (rarity, color) = RARITIES[loot.rarity()];
        let kind = match loot.kind() {
            Kind::Weapon => "weapon",
            Kind::Charm => "charm",
            Kind::Curio => "curio",
        };
        let gain = self.pack.rival_of(loot).map_or(0, |rival| i64::from(loot.power) - i64::from(rival.power));
        Data::record([
            ("Id", Data::from(loot.id)),
            ("Kind", kind.into()),
            ("CanBeWorn", (loot.kind() != Kind::Curio).into()),
            ("Name", loot.item.name().into()),
            ("Description", loot.item.description().into()),
            ("Icon", loot.item.icon().into()),
            ("Rarity", tr(rarity).into()),
            ("Color", color.into()),
            ("Power", loot.power.into()),
            ("Gain", gain.into()),
        ])
    }

    fn skill(&self, index: usize, points: usize) -> Data {
        let (skill, is_known, is_open) = (&TREE[index], self.skills.knows(index), self.skills.is_open(index));
        let (key, icon) = look_of(skill.branch);
        let standing = match (is_known, is_open) {
            (true, _) => "skill.known",
            (false, false) => "skill.locked",
            (false, true) if points == 0 => "skill.no-points",
            (false, true) => "skill.open",
        };
        Data::record([
            ("Name", Data::from(skill_name(index))),
            ("Effect", tr(format!("{key}.effect")).arg("amount", skill.branch.step()).into()),
            ("Standing", tr(standing).into()),
            ("Icon", icon.icon().into()),
            ("Place", skill.place.into()),
            ("From", skill.after.map_or(Vec2::ZERO, |after| TREE[after].place).into()),
            ("IsKnown", is_known.into()),
            ("CanBeLearnt", (is_open && points > 0).into()),
        ])
    }
}

/// A branch's message, and the item whose picture stands for it.
fn look_of(branch: Branch) -> (&'static str, Item) {
    match branch {
        Branch::Might => ("might", Item::Sword),
        Branch::Haste => ("haste", Item::Herb),
        Branch::Breath => ("breath", Item::Potion),
    }
}

/// Its branch and its number in that, as in "Might 2".
fn skill_name(index: usize) -> Phrase {
    let branch = TREE[index].branch;
    tr(look_of(branch).0).arg("rank", TREE[..=index].iter().filter(|skill| skill.branch == branch).count())
}
