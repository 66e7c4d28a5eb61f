//! The pages of an inventory, a skill tree and a journal. They are the files in `rpg/`, and this only gives them data.

use proscenium::{Assets, Result, Routed, markup::Library, prelude::*};

use crate::art::Item;

const CHAT: Action = Action::menu("Chat");
const QUALITIES: [&str; 7] = ["Worn", "Fine", "Elven", "Cursed", "Gilded", "Ancient", "Humble"];
const ORIGINS: [&str; 9] =
    ["Ash", "the Fen", "Dawn", "the Deep", "Thorns", "Frost", "the Road", "Embers", "Echoes"];
const TALK: [(&str, &str); 5] = [
    ("Ranger", "The north gate is open again."),
    ("Mage", "Give me a moment, I am out of herbs."),
    (
        "Knight",
        "Has anyone found the second key? I have been round the cellar twice, and behind every barrel.",
    ),
    ("Ranger", "Try the well."),
    ("Mage", "Ready."),
];

pub struct Rpg {
    library: Library,
}

impl Rpg {
    pub fn new(ui: &mut Ui) -> Self {
        ui.bind(CHAT, Key::KeyT).bind(CHAT, PadButton::Select);
        let mut library = Library::new(Assets::embedded([
            ("bag.dui", include_str!("rpg/bag.dui")),
            ("comparison.dui", include_str!("rpg/comparison.dui")),
            ("journal.dui", include_str!("rpg/journal.dui")),
            ("skills.dui", include_str!("rpg/skills.dui")),
            ("skills_page.dui", include_str!("rpg/skills_page.dui")),
        ]));
        library.add_actions([CHAT]);
        Self { library }
    }

    pub fn bag_page(&mut self) -> Result<Element<Panel>> {
        let bag = self.library.load("bag.dui")?.instance();
        let bag = bag.with_data("Items", items(500)).with_data("Belt", items(8)).with_data("Worn", item(16));
        Ok(page_of(bag))
    }

    pub fn skills_page(&mut self) -> Result<Element<Panel>> {
        let page = self.library.load("skills_page.dui")?.instance();
        Ok(page_of(page.with_data("Skills", skills())))
    }

    pub fn journal_page(&mut self) -> Result<Element<Panel>> {
        let lines: Data = TALK.iter().cycle().take(40).map(|(who, words)| chat_line(who, words)).collect();
        let journal = self.library.load("journal.dui")?.instance().name("Journal page");
        Ok(page_of(journal.with_data("Quests", quests()).with_data("Lines", lines)))
    }

    pub fn obey(&mut self, ui: &mut Ui, screen: ScreenId) -> Result<()> {
        for routed in ui.drain::<Routed>().collect::<Vec<_>>() {
            let words = routed.argument(0).as_str().unwrap_or_default();
            if routed.is("Say") {
                ui.player(PlayerId::ONE).toast(words);
            } else if routed.is("OpenSkills") {
                let board = self.library.load("skills.dui")?.instance().with_data("Skills", skills());
                ui.player(PlayerId::ONE).open(Layer::MENU, board);
            } else if routed.is("Post") && !words.is_empty() {
                let mut journal = ui.edit(ui.find::<dyn Widget>(screen, "Journal page")?)?;
                let end = journal.view().data("Lines").items().len();
                journal.insert_data("Lines", end, chat_line("You", words))?;
            }
        }
        Ok(())
    }
}

/// A page as high as the room that there is, however much its lists hold.
fn page_of(content: impl IntoElement) -> Element<Panel> {
    column().child(content.into_element().height(420.0).grow(1.0))
}

fn item(id: usize) -> Data {
    let kind = Item::ALL[id % Item::ALL.len()];
    let name = format!("{} {kind:?} of {}", QUALITIES[id % QUALITIES.len()], ORIGINS[id % ORIGINS.len()]);
    Data::record([
        ("Id", Data::from(id)),
        ("Name", name.into()),
        ("Kind", kind.name().into()),
        ("Icon", kind.icon().into()),
        ("Description", kind.description().into()),
        ("Power", (id * 37 % 120 + 1).into()),
        ("Weight", ((id * 53 % 90 + 1) as f32 / 10.0).into()),
    ])
}

fn items(count: usize) -> Data {
    (0..count).map(item).collect()
}

/// Six branches that fork once, around a skill in the middle.
fn skills() -> Data {
    let mut all = Vec::new();
    let mut add = |after: Vec2, place: Vec2, level: usize| {
        let id = all.len();
        all.push(Data::record([
            ("Id", Data::from(id)),
            ("Name", format!("Lore of {} {}", ORIGINS[id % ORIGINS.len()], level + 1).into()),
            ("Icon", Item::ALL[id % Item::ALL.len()].icon().into()),
            ("After", after.into()),
            ("Place", place.into()),
            ("Level", (level * 5).into()),
            ("IsOpen", (level < 2 + id % 2).into()),
        ]));
    };
    let at = |turns: f32, level: usize| {
        (Vec2::from_angle(turns * std::f32::consts::TAU) * Vec2::new(150.0, 110.0) * level as f32).round()
    };
    add(Vec2::ZERO, Vec2::ZERO, 0);
    for branch in (0..6).map(|branch| branch as f32 / 6.0) {
        add(Vec2::ZERO, at(branch, 1), 1);
        for twig in [branch - 1.0 / 24.0, branch + 1.0 / 24.0] {
            add(at(branch, 1), at(twig, 2), 2);
            for level in 3..6 {
                add(at(twig, level - 1), at(twig, level), level);
            }
        }
    }
    all.into()
}

fn quests() -> Data {
    let quest =
        |name: &str, steps: Vec<Data>| Data::record([("Name", Data::from(name)), ("Steps", steps.into())]);
    let steps = |names: &[&str]| names.iter().map(|name| quest(name, Vec::new())).collect();
    let keys = quest("Find the three keys", steps(&["In the cellar", "Down the well", "Under the bridge"]));
    Data::from(vec![
        quest("The sunken gate", vec![quest("Speak to the ferryman", Vec::new()), keys]),
        quest("Herbs for the healer", steps(&["Pick five by the fen", "Dry them"])),
        quest("A light in the tower", steps(&["Wait for night", "Climb the stairs", "Put it out"])),
    ])
}

fn chat_line(who: &str, words: &str) -> Data {
    Data::record([("Who", who), ("Words", words)])
}
