//! Text: plain and rich, in each script and language.

mod fonts;
mod languages;
mod mirroring;
mod numbers;
mod plain;
mod rich;
mod scripts;

use proscenium::{Language, testing::Harness, widget::TextLayout};

pub const ARABIC: &str = "افتح الباب ثم ادخل القلعة القديمة.";
pub const HEBREW: &str = "שָׁלוֹם, פתח את השער הישן.";
pub const HINDI: &str = "पुराने क़िले का द्वार खोलिए, क्षत्रिय।";
pub const THAI: &str = "น้ำแข็งที่ปราสาทเก่าละลายแล้ว (ผู้กล้า) รีบเข้าไปข้างในเถอะ!";
pub const JAPANESE: &str = "「扉を開けて！」と、彼女は言った。ちょっと待って（まだ早い）。";
pub const CHINESE: &str = "打开城门，一直走进古老的城堡。";
pub const KOREAN: &str = "오래된 성의 문을 여세요.";
pub const FAMILY: &str = "👨‍👩‍👧";
pub const EMOJI: &str = "🔥 👍🏽 👨‍👩‍👧 🇯🇵 ❤️ 1️⃣";

pub fn language(tag: &str) -> Language {
    tag.parse().unwrap()
}

pub fn load_font(game: &mut Harness, name: &str) -> proscenium::Font {
    game.ui.load_font(format!("{}/tests/fonts/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn with_fonts(mut game: Harness) -> Harness {
    let fonts = [
        "arabic.ttf",
        "arabic-bold.ttf",
        "hebrew.ttf",
        "devanagari.ttf",
        "thai.ttf",
        "japanese.otf",
        "chinese.otf",
        "korean.otf",
        "emoji.ttf",
    ];
    fonts.into_iter().for_each(|name| _ = load_font(&mut game, name));
    game
}

/// The first text that a widget or its descendants drew.
pub fn layout(game: &mut Harness, name: &str) -> TextLayout {
    game.frame();
    game.widget(name).subtree().find_map(|it| it.texts().next()).unwrap()
}

/// What a text or rich text says, without the marks that keep an argument's direction to itself.
pub fn words(game: &mut Harness, name: &str) -> String {
    game.frame();
    game.widget(name).label().unwrap().replace(['\u{2068}', '\u{2069}'], "")
}
