//! The languages that the game speaks, with their messages and fonts.

use proscenium::{Result, prelude::*};

/// In the order in which the settings list them.
pub const LANGUAGES: [(&str, &str); 4] = [
    ("en", include_str!("languages/en.ftl")),
    ("de", include_str!("languages/de.ftl")),
    ("ja", include_str!("languages/ja.ftl")),
    ("ar", include_str!("languages/ar.ftl")),
];

/// Only the letters that the messages and the on-screen keyboard use. `tests/fonts/subset` makes them.
const FONTS: [&[u8]; 4] = [
    include_bytes!("languages/japanese.otf"),
    include_bytes!("languages/japanese-bold.otf"),
    include_bytes!("languages/arabic.ttf"),
    include_bytes!("languages/arabic-bold.ttf"),
];

pub fn load(ui: &mut Ui) -> Result<()> {
    FONTS.into_iter().try_for_each(|font| ui.add_font(font).map(drop))?;
    LANGUAGES.into_iter().try_for_each(|(tag, messages)| ui.add_translations(tag.parse()?, messages))
}
