//! The recipes of the manual: each is audited, played with a pad, and drawn for its page.

use proscenium::{
    Assets,
    PadButton::{DPadDown, DPadRight, DPadUp, East, South},
    Routed,
    markup::Library,
    prelude::*,
    testing::{Audit, Harness, assert_snapshot},
};
use serde_json::{Value, json};

const PAGE: &str = include_str!("../../../docs/recipes.md");

/// Stands in for a game's scene.
const SCENE: &str = r#"
style Land { Anchor = Fill  ViewBox = (160, 90)  Fit = Stretch }
Stack {
    Background = "linear-gradient(180deg, #1A2346, #5A4670 40%, #E08A62 68%)"
    Path : Land { Fill = #6A4A6C  Path = "M0 52 L16 41 L27 48 L45 34 L63 50 L76 45 L98 57 L116 51 L126 54 L144 39 L160 49 V90 H0 Z" }
    Path : Land { Fill = #3A3254  Path = "M0 58 L14 63 L34 54 L58 65 L80 59 L104 67 L130 58 L142 57 L160 63 V90 H0 Z" }
    Path : Land { Fill = #3A3254  Path = "M133 59 L134 43 L133 42 V38 H134.5 V39.5 H135.8 V38 H137.2 V39.5 H138.5 V38 H140 V42 L139 43 L140 59 Z" }
    Path : Land { Fill = #1B1C33  Path = "M0 70 Q30 64 62 73 Q90 79 118 72 Q142 66 160 70 V90 H0 Z" }
}"#;

const SWORD: &str = "M21 3 L20 8 L11 16 L8 13 L16 4 Z M6 11 L13 18 M9.5 14.5 L4.5 19.5 M3 18.5 L5.5 21";
const BOW: &str = "M5 4 C15 3 21 9 20 19 Z M4 20 L21 3 M17 3 H21 V7 M3 17 H7 V21";
const AXE: &str = "M4 21 L17 5 M12.5 7 L15.5 9.5 L16 14.5 Q21 13 21.5 7.5 L17 7.5 L14 5 Z";
const STAFF: &str = "M4 21 L14 10 M14 10 L14.5 4.5 L20.5 3 L19.5 9 Z M8.5 13 L11.5 15.7";
const BOMB: &str =
    "M4 14 A7 7 0 1 0 18 14 A7 7 0 1 0 4 14 Z M16 9 L18.5 6.5 M20 3 V4 M21 6 H22 M7.5 14 Q7.5 11 10.5 10.5";
const SHIELD: &str = "M12 3 L20 6 V11 Q20 18 12 21 Q4 18 4 11 V6 Z M12 7 V17 M8 11 H16";
const POTION: &str = "M9 3 H15 M10 3 V9 L5 18.5 Q4 21 7 21 H17 Q20 21 19 18.5 L14 9 V3 M7 15 H17";
const GEM: &str = "M7 4 H17 L21 10 L12 21 L3 10 Z M3 10 H21 M10 4 L8.5 10 L12 21 L15.5 10 L14 4";
const KEY: &str = "M3 16 A4.5 4.5 0 1 0 12 16 A4.5 4.5 0 1 0 3 16 Z M11 13 L20 4 M18 6 L21 9 M15 9 L17 11";
const MAP: &str = "M3 6 L9 4 L15 6 L21 4 V18 L15 20 L9 18 L3 20 Z M9 4 V18 M15 6 V20";

/// The goods that the inventory, the shop and the wheel choose from.
fn items(ids: impl IntoIterator<Item = usize>) -> Value {
    let (common, rare, epic, healing) = ("#C5CDDE", "#5AD1FF", "#C79BFF", "#7BE87B");
    let all = [
        ("Iron sword", "Common weapon", SWORD, common, 1, 120),
        ("Ash bow", "Rare weapon", BOW, rare, 1, 260),
        ("Wood axe", "Common weapon", AXE, common, 1, 90),
        ("Storm staff", "Epic weapon", STAFF, epic, 1, 900),
        ("Fire bomb", "Thrown weapon", BOMB, common, 6, 45),
        ("Warden's shield", "Rare armour", SHIELD, rare, 1, 310),
        ("Healing draught", "Potion", POTION, healing, 4, 25),
        ("Dusk crystal", "Epic material", GEM, epic, 2, 640),
        ("Tower key", "Quest item", KEY, "#FFC04D", 1, 0),
        ("Valley map", "Quest item", MAP, "#FFC04D", 1, 0),
        ("Clear draught", "Potion", POTION, rare, 2, 40),
        ("Quartz", "Common material", GEM, common, 12, 10),
        ("Dusk blade", "Epic weapon", SWORD, epic, 1, 1200),
        ("Frost bomb", "Thrown weapon", BOMB, rare, 3, 70),
        ("Buckler", "Common armour", SHIELD, common, 1, 80),
    ];
    let item = |id: usize| {
        let (name, kind, icon, tint, count, price) = all[id];
        let description = "Carried by the last keeper of the beacon. Turns aside one blow in three.";
        json!({
            "id": id, "name": name, "kind": kind, "icon": icon, "tint": tint, "count": count, "price": price,
            "description": description,
        })
    };
    ids.into_iter().map(item).collect()
}

fn sources() -> impl Iterator<Item = (&'static str, &'static str)> {
    let blocks = PAGE.split("```dui").skip(1).map(|rest| rest.split("```").next().unwrap().trim_start());
    blocks.map(|block| (block.lines().next().unwrap().trim_start_matches("// "), block))
}

/// One recipe, open over the scene for a player with a pad.
struct Recipe {
    name: &'static str,
    game: Harness,
    screen: ScreenId,
}

impl Recipe {
    fn open(name: &'static str, layer: Layer, props: Value) -> Self {
        let mut library = Library::new(Assets::embedded(sources().chain([("scene.dui", SCENE)])));
        let mut game = Harness::new(960, 540);
        game.open(Layer::GAME, &library.load("scene.dui").unwrap());
        // Prompts follow the device that was used last.
        game.press(PadButton::LeftStick);
        let screen =
            game.ui.player(PlayerId::ONE).open(layer, &library.load(&format!("{name}.dui")).unwrap());
        let mut recipe = Self { name, game, screen };
        recipe.set(props);
        recipe
    }

    fn set(&mut self, props: Value) {
        for (name, value) in props.as_object().unwrap() {
            self.game.ui.edit(self.screen).unwrap().sync_data(name, value).unwrap();
        }
        self.game.finish_animations();
    }

    fn press(&mut self, buttons: &[PadButton]) {
        for &button in buttons {
            self.game.press(button);
            self.game.finish_animations();
        }
    }

    /// The routes that have reached the game, each with its first argument if that is an id.
    fn heard(&mut self) -> Vec<String> {
        let spell = |routed: Routed| match routed.argument(0).to::<u32>() {
            Ok(id) => format!("{}({id})", routed.name),
            Err(_) => routed.name.to_string(),
        };
        self.game.drain().into_iter().map(spell).collect()
    }

    fn is_open(&mut self) -> bool {
        self.game.ui.player(PlayerId::ONE).active_screen() == Some(self.screen)
    }

    fn shows(&self, label: &str) -> bool {
        self.game.labels().contains(&label)
    }

    fn assert_picture(&mut self) {
        assert_snapshot(&format!("recipe_{}", self.name), &self.game.render());
        Audit::new().sizes([(960, 540), (1280, 720)]).run(&mut self.game.ui).assert_clean();
        self.game.assert_no_diagnostics();
    }
}

#[test]
fn title() {
    let mut title =
        Recipe::open("title", Layer::MENU, json!({ "HasSave": true, "Version": "Version 1.0.4" }));
    title.assert_picture();
    title.press(&[East, South, DPadUp, South]);
    assert_eq!(title.heard(), ["Continue", "Quit"]);
    title.set(json!({ "HasSave": false }));
    title.press(&[DPadDown, South]);
    assert_eq!(title.heard(), ["NewGame"]);
}

#[test]
fn pause() {
    let props = json!({ "Place": "The Watchtower", "Objective": "Light the beacon before nightfall." });
    let mut pause = Recipe::open("pause", Layer::MENU, props);
    pause.assert_picture();
    pause.press(&[DPadUp, South]);
    assert!(pause.heard().is_empty());
    pause.game.hold(South);
    pause.game.wait(1.2);
    pause.game.release(South);
    assert_eq!(pause.heard(), ["Quit"]);
    pause.press(&[DPadDown, South]);
    assert!(!pause.is_open());
}

#[test]
fn hud() {
    let props =
        json!({ "Health": 72, "Weapon": "Repeater", "Loaded": 8, "Spare": 96, "Wait": 2.4, "Cooldown": 8 });
    let mut hud = Recipe::open("hud", Layer::GAME, props);
    // The picture is taken just after a hit, while the white bar trails.
    hud.game.ui.edit(hud.screen).unwrap().set_data("Health", 58).unwrap();
    hud.game.wait(0.1);
    hud.assert_picture();
    assert!(hud.shows("2.4"));
    hud.set(json!({ "Wait": 0 }));
    assert!(!hud.shows("0.0"));
    hud.game.game_input();
    hud.press(&[South]);
    assert!(!hud.game.game_input().is_empty());
}

#[test]
fn inventory() {
    let mut inventory = Recipe::open("inventory", Layer::GAME_MENU, json!({ "Items": items(0..15) }));
    inventory.press(&[DPadDown]);
    inventory.assert_picture();
    inventory.press(&[DPadRight, South]);
    assert!(inventory.shows("Healing draught"));
    assert_eq!(inventory.heard(), ["Use(6)"]);
}

#[test]
fn shop() {
    let props = json!({ "Name": "The Tin Lantern", "Gold": 340, "Wares": items([6, 4, 1, 3, 5]) });
    let mut shop = Recipe::open("shop", Layer::GAME_MENU, props);
    shop.press(&[DPadDown]);
    shop.assert_picture();
    shop.press(&[South, DPadDown, DPadDown, South]);
    assert_eq!(shop.heard(), ["Buy(4)"]);
    shop.set(json!({ "Gold": 900 }));
    shop.press(&[South]);
    assert_eq!(shop.heard(), ["Buy(3)"]);
}

#[test]
fn dialogue() {
    let choices = ["I will light it myself.", "What happened to the keeper?", "Not tonight."];
    let props = json!({
        "Speaker": "The ferryman",
        "Choices": (1..).zip(choices).map(|(id, words)| json!({ "id": id, "words": words })).collect::<Value>(),
    });
    let mut dialogue = Recipe::open("dialogue", Layer::GAME_MENU, props);
    let line = "Nobody has climbed to <color=#FFC04D>the Watchtower</color> since the beacon went out. \
                If you mean to go, go before the last of the light leaves the ridge.";
    dialogue.game.ui.edit(dialogue.screen).unwrap().set_data("Line", tr("warning").or(line)).unwrap();
    dialogue.game.wait(4.0);
    dialogue.assert_picture();
    dialogue.press(&[East, DPadDown, South]);
    assert_eq!(dialogue.heard(), ["Choose(2)"]);
    dialogue.set(json!({ "Choices": [{ "id": 4, "words": "Go on." }, { "id": 5, "words": "Enough." }] }));
    dialogue.press(&[South]);
    assert_eq!(dialogue.heard(), ["Choose(4)"]);
    dialogue.set(json!({ "Choices": [] }));
    dialogue.press(&[South]);
    assert_eq!(dialogue.heard(), ["Continue"]);
}

#[test]
fn scoreboard() {
    let (blue, red) = ("#5AD1FF", "#FF6B81");
    let players = [
        ("Wren", blue, 17, 8, 2140),
        ("Ironmoth", red, 21, 6, 2675),
        ("Juniper", blue, 12, 9, 1580),
        ("Halfpenny", red, 14, 11, 1725),
        ("Quill", blue, 6, 15, 760),
        ("Old Thistle", red, 8, 13, 1010),
    ];
    let players = (0..).zip(players).map(|(id, (name, team, kills, deaths, score))| {
        json!({ "id": id, "name": name, "team": team, "kills": kills, "deaths": deaths, "score": score })
    });
    let props =
        json!({ "Match": "Ridge Pass · Round 3 of 5", "Players": players.collect::<Value>(), "You": 3 });
    let mut scoreboard = Recipe::open("scoreboard", Layer::GAME_MENU, props);
    scoreboard.assert_picture();
    scoreboard.press(&[South, DPadUp, South]);
    assert_eq!(scoreboard.heard(), ["ShowProfile(3)", "ShowProfile(0)"]);
}

#[test]
fn wheel() {
    let mut wheel = Recipe::open("wheel", Layer::GAME_MENU, json!({ "Weapons": items(0..6) }));
    wheel.press(&[DPadRight]);
    wheel.assert_picture();
    wheel.press(&[South]);
    assert_eq!(wheel.heard(), ["Equip(1)"]);
    assert!(!wheel.is_open());
}
