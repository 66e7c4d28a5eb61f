//! The save slots: their files, and what the title and `ui/slots.dui` show of them.

use proscenium::{Result, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    items::Pack,
    profile::Profile,
    ruins::nearest_place,
    skills::Skills,
    world::{Progress, SHARDS},
};

const SLOTS: usize = 3;
const LAST_PLAYED: &str = "last-played.json";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SaveSlot(pub usize);

/// The default is a new game.
#[derive(Default, Serialize, Deserialize)]
pub struct Save {
    pub progress: Progress,
    #[serde(default)]
    pub pack: Pack,
    #[serde(default)]
    pub skills: Skills,
}

impl SaveSlot {
    fn file(self) -> String {
        format!("slot-{}.json", self.0 + 1)
    }

    pub fn read(self, profile: &Profile) -> Result<Option<Save>> {
        profile.read(&self.file())
    }

    pub fn write(self, profile: &Profile, save: &Save) -> Result<()> {
        profile.write(&self.file(), save)?;
        profile.write(LAST_PLAYED, &self)
    }

    pub fn erase(self, profile: &Profile) -> Result<()> {
        profile.remove(&self.file())
    }

    /// The one to continue, if it still has a game.
    pub fn last_played(profile: &Profile) -> Option<Self> {
        let slot: Self = profile.read(LAST_PLAYED).ok()??;
        (slot.0 < SLOTS && matches!(slot.read(profile), Ok(Some(_)))).then_some(slot)
    }
}

#[derive(Default, Serialize)]
enum Condition {
    #[default]
    Empty,
    Saved,
    Damaged,
}

#[derive(Default, Serialize)]
struct Card {
    condition: Condition,
    place: Option<&'static str>,
    found: [bool; SHARDS],
    collected: usize,
    seconds: u32,
}

impl Card {
    fn of(save: Result<Option<Save>>) -> Self {
        match save {
            Ok(None) => Self::default(),
            Err(_) => Self { condition: Condition::Damaged, ..Self::default() },
            Ok(Some(Save { progress, .. })) => {
                let collected = progress.found.iter().filter(|&&found| found).count();
                Self {
                    condition: Condition::Saved,
                    place: Some(nearest_place(progress.position.into())),
                    found: std::array::from_fn(|index| index < collected),
                    collected,
                    seconds: progress.seconds as u32,
                }
            }
        }
    }
}

/// A global view model.
#[derive(Default, Serialize)]
pub struct Saves {
    cards: [Card; SLOTS],
    can_continue: bool,
}

impl Saves {
    pub fn show(ui: &mut Ui, profile: &Profile) -> Result<()> {
        let cards = std::array::from_fn(|index| Card::of(SaveSlot(index).read(profile)));
        ui.set_global(
            "Saves",
            Data::of(&Self { cards, can_continue: SaveSlot::last_played(profile).is_some() })?,
        )
    }
}
