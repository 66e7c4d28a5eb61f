//! The languages that the game speaks, with their messages and fonts.

use proscenium::{Result, prelude::*};

/// Each with its name in itself.
pub const LANGUAGES: [(&str, &str, &str); 4] = [
    ("en", "English", include_str!("languages/en.ftl")),
    ("de", "Deutsch", include_str!("languages/de.ftl")),
    ("ja", "日本語", include_str!("languages/ja.ftl")),
    ("ar", "العربية", include_str!("languages/ar.ftl")),
];

/// Only the letters that the messages use. `tests/fonts/subset` makes them.
const FONTS: [&[u8]; 4] = [
    include_bytes!("languages/japanese.otf"),
    include_bytes!("languages/japanese-bold.otf"),
    include_bytes!("languages/arabic.ttf"),
    include_bytes!("languages/arabic-bold.ttf"),
];

pub fn load(ui: &mut Ui) -> Result<()> {
    FONTS.into_iter().try_for_each(|font| ui.add_font(font).map(drop))?;
    LANGUAGES.into_iter().try_for_each(|(tag, _, messages)| ui.add_translations(tag.parse()?, messages))
}

/// A language is chosen by its index in `Ui::languages`.
pub fn chooser(ui: &Ui) -> Element<Picker> {
    let current = ui.languages().position(|it| it == ui.language());
    picker(LANGUAGES.map(|(_, name, _)| name), current.unwrap_or(0))
}
