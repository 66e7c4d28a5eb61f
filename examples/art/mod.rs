//! The pictures that the gallery and the demo share.

use std::sync::LazyLock;

use proscenium::{CursorImage, Image, ImageBrush, SpriteSheet, prelude::*};
use serde::{Deserialize, Serialize};

/// Eight items over the eight frames of a coin, drawn at twice their size.
pub static SHEET: LazyLock<ImageBrush> =
    LazyLock::new(|| ImageBrush::new(decode(include_bytes!("items.png"))).density(2.0));

pub fn decode(png: &[u8]) -> Image {
    Image::decode(png).expect("the examples' own art is sound")
}

pub fn cursor() -> CursorImage {
    CursorImage::new(decode(include_bytes!("cursor.png")), (2, 2)).expect("it is small, and points at itself")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Item {
    Sword,
    Shield,
    Potion,
    Key,
    Gem,
    Scroll,
    Herb,
    Bomb,
}

impl Item {
    pub const ALL: [Self; 8] =
        [Self::Sword, Self::Shield, Self::Potion, Self::Key, Self::Gem, Self::Scroll, Self::Herb, Self::Bomb];

    pub fn icon(self) -> ImageBrush {
        SpriteSheet::new(SHEET.clone(), 8, 2).frame(self as u32)
    }

    fn key(self) -> String {
        format!("item-{self:?}").to_lowercase()
    }

    pub fn name(self) -> Phrase {
        tr(self.key()).or(format!("{self:?}"))
    }

    pub fn description(self) -> Phrase {
        tr(self.key() + ".description").or(match self {
            Self::Sword => "Plain steel, and well kept.",
            Self::Shield => "It has turned more blows than it shows.",
            Self::Potion => "Tastes of cherries and regret.",
            Self::Key => "The door that it opens has long since fallen.",
            Self::Gem => "Cold to the touch, even at noon.",
            Self::Scroll => "A map of the ruins, from before they were.",
            Self::Herb => "Chew it, and your feet forget the road.",
            Self::Bomb => "Keep it away from the lantern.",
        })
    }
}
