//! The classes in the folder `ui`. With the feature `reload`, saving one of their files changes the running game.

use std::path::PathBuf;

use proscenium::{Assets, GameCx, Result, ScreenClass, markup::Library, prelude::*};

use super::{
    bag::Change,
    controls::{ERASE, PLAY_ACTIONS},
    dialogue::Next,
    hud::Status,
    level::{Party, Request},
    menus::Command,
    saves::Saves,
    terminal::OpenGate,
};

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_bytes!(concat!("ui/", $name)))),*]
    };
}

/// The files as they were built in, for a browser or another computer. A game's build script can embed them and check them too,
/// as `docs/classes.md` shows. An example cannot have one.
pub const EMBEDDED: [(&str, &[u8]); 28] = files!(
    "art/cinzel.ttf",
    "art/ornaments.png",
    "contrast.dui",
    "dialogue.dui",
    "dusk.dui",
    "hero/bag.dui",
    "hero/card.dui",
    "hero/hero.dui",
    "hero/skills.dui",
    "hero/slot.dui",
    "hud/clock.dui",
    "hud/feed.dui",
    "hud/hints.dui",
    "hud/layout.dui",
    "hud/shards.dui",
    "hud/stamina.dui",
    "loading.dui",
    "map.dui",
    "nameplate.dui",
    "pause.dui",
    "ready.dui",
    "rule.dui",
    "shard.dui",
    "shared.dui",
    "slots.dui",
    "tag.dui",
    "terminal.dui",
    "title.dui"
);

pub fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(file!()).with_file_name("ui")
}

pub struct Screens {
    library: Library,
    is_watched: bool,
    pub dusk: Theme,
    pub contrast: Theme,
    pub title: Class,
    pub slots: Class,
    pub loading: Class,
    pub ready: Class,
    pub pause: ScreenClass,
    pub hero: Class,
    pub dialogue: Class,
    pub map: Class,
    pub tag: Class,
    pub nameplate: Class,
    pub terminal: Class,
    pub hud: ScreenClass,
    /// Each with the tag of its place in that.
    pub hud_parts: Vec<(Class, &'static str)>,
}

impl Screens {
    pub fn load() -> Result<Self> {
        let mut library = Library::new(Assets::folder(folder()).or(Assets::embedded(EMBEDDED)));
        library.add_actions(PLAY_ACTIONS.map(|(action, ..)| action).into_iter().chain([ERASE]));
        library
            .add_view_model("Saves", &Saves::default())?
            .add_view_model("Party", &Party::default())?
            .add_view_model("Status", &Status::default())?
            .add_view_model("Feed", &Data::default())?;

        let (dusk, contrast) = (library.load_theme("dusk.dui")?, library.load_theme("contrast.dui")?);
        let mut load = |name: &str| library.load(&format!("{name}.dui"));
        let hud_parts = [
            ("hud/shards", "HUD.Objective"),
            ("hud/clock", "HUD.Time"),
            ("hud/feed", "HUD.Feed"),
            ("hud/stamina", "HUD.Status"),
            ("hud/hints", "HUD.Hints"),
        ];
        let menu = |class: Class| {
            class.on("ShowSettings", Command::ShowSettings).on("AskToQuit", Command::AskToQuit)
        };
        let in_level = |class: Class| class.on("Map", Request::Map).on("Bag", Request::Bag);
        let pause = in_level(menu(load("pause")?))
            .on("DropOut", Command::DropOut)
            .on("ShowTitle", Command::ShowTitle);
        Ok(Self {
            dusk,
            contrast,
            title: menu(load("title")?).on("Continue", Command::Continue).on("ShowSlots", Command::ShowSlots),
            slots: load("slots")?.on_with("Play", Command::Play).on_with("AskToErase", Command::AskToErase),
            loading: load("loading")?,
            ready: load("ready")?.on("Enter", Command::Enter),
            pause: pause.into(),
            hero: load("hero/hero")?
                .on_with("Equip", Change::Equip)
                .on_with("Discard", Change::Discard)
                .on_with("Learn", Change::Learn)
                .on("Sort", Change::Sort),
            dialogue: load("dialogue")?.on("Next", Next),
            map: load("map")?,
            tag: load("tag")?,
            nameplate: load("nameplate")?,
            terminal: load("terminal")?.on("OpenGate", OpenGate),
            hud: in_level(load("hud/layout")?).on("Target", Request::Target).into(),
            hud_parts: hud_parts
                .into_iter()
                .map(|(name, tag)| Ok((load(name)?, tag)))
                .collect::<Result<_>>()?,
            library,
            is_watched: false,
        })
    }

    /// The names that the files use, for the tools that `proscenium.toml` sets up.
    #[cfg(test)]
    pub fn schema(&self) -> String {
        self.library.schema()
    }

    pub fn reload(&mut self, ui: &mut Ui, #[cfg_attr(not(feature = "reload"), expect(unused))] cx: &GameCx) {
        #[cfg(feature = "reload")]
        if !self.is_watched && cx.window().is_some() {
            self.is_watched = self.library.watch(cx.waker()).is_ok();
        }
        // The error shows over the game too.
        if self.is_watched
            && let Err(error) = ui.reload(&mut self.library)
        {
            eprintln!("{error}");
        }
    }
}
