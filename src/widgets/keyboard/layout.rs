//! Which letters an on-screen keyboard has.

use crate::{input::TextKind, locale::Language};

/// The letters of an on-screen keyboard, page by page.
///
/// ```
/// # use proscenium::prelude::*;
/// let runes = KeyboardLayout::new().page(["ᚠᚢᚦᚨᚱᚲᚷᚹ", "ᚺᚾᛁᛃᛇᛈᛉᛊ", "ᛏᛒᛖᛗᛚᛜᛞᛟ"]).page(["12345", "67890"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct KeyboardLayout {
    pub(super) pages: Vec<Vec<String>>,
}

const DIGITS: &str = "1234567890";
const QWERTY: [&str; 4] = [DIGITS, "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"];
const SYMBOLS: [&str; 4] = ["!?@#$%&*()", "+=_/\\|~^`\"", ":;<>[]{}«»", "€£¥¿¡§°·–…"];
const ACCENTS: [&str; 4] = ["àáâãäåæçćč", "èéêëęěìíîï", "łñńòóôõöøœ", "śšßùúûüýżž"];

impl KeyboardLayout {
    /// With no pages.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a page, with a key for each character of each row. Shift gives the capitals, and for hiragana the katakana.
    pub fn page(mut self, rows: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.pages.push(rows.into_iter().map(Into::into).collect());
        self
    }

    /// The built-in one for a language and a kind of text. A language that it does not know has QWERTY.
    pub fn built_in(language: Language, kind: TextKind) -> Self {
        let tag = language.as_str().split('-').next().unwrap_or_default();
        let latin = Self::new().page(latin_rows(tag));
        match (kind, own_script(tag)) {
            (TextKind::Integer, _) => Self::new().page(["12345", "67890", "-"]),
            (TextKind::Decimal, _) => Self::new().page(["12345", "67890", "-."]),
            (TextKind::Email, _) => {
                Self::new().page([DIGITS, QWERTY[1], "asdfghjkl@", "zxcvbnm_.-"]).page(SYMBOLS)
            }
            (TextKind::Password, Some(script)) => latin.page(SYMBOLS).page(script.iter().copied()),
            (_, Some(script)) => Self::new().page(script.iter().copied()).page(QWERTY).page(SYMBOLS),
            (_, None) => latin.page(SYMBOLS).page(ACCENTS),
        }
    }

    /// Only the pages for which `keep` is true, given all their letters.
    pub fn retain_pages(mut self, mut keep: impl FnMut(&str) -> bool) -> Self {
        self.pages.retain(|rows| keep(&rows.concat()));
        self
    }
}

fn latin_rows(language: &str) -> [&'static str; 4] {
    match language {
        "de" => ["1234567890ß", "qwertzuiopü", "asdfghjklöä", "yxcvbnm,.-'"],
        "fr" => ["1234567890ç", "azertyuiopé", "qsdfghjklmè", "wxcvbn',.-à"],
        "es" => [DIGITS, QWERTY[1], "asdfghjklñ", QWERTY[3]],
        "pt" => [DIGITS, QWERTY[1], "asdfghjklç", QWERTY[3]],
        "sv" | "fi" => ["1234567890+", "qwertyuiopå", "asdfghjklöä", "zxcvbnm,.-'"],
        "da" | "nb" | "nn" | "no" => ["1234567890+", "qwertyuiopå", "asdfghjklæø", "zxcvbnm,.-'"],
        "pl" => ["1234567890óś", "qwertyuiopąć", "asdfghjklłęń", "zxcvbnmźż,.-"],
        "tr" => ["1234567890'-", "qwertyuıopğü", "asdfghjklşiİ", "zxcvbnmöç,.?"],
        _ => QWERTY,
    }
}

fn own_script(language: &str) -> Option<&'static [&'static str]> {
    Some(match language {
        "ru" => &["1234567890-ё", "йцукенгшщзхъ", "фывапролджэ'", "ячсмитьбю,.?"],
        "uk" => &["1234567890-ґ", "йцукенгшщзхї", "фівапролджє'", "ячсмитьбю,.?"],
        "el" => &["1234567890ά", "ςερτυθιοπέή", "ασδφγηξκλίό", "ζχψωβνμύώ,."],
        "ar" => &["1234567890ذآ", "ضصثقفغعهخحجد", "شسيبلاتنمكطأ", "ئءؤرىةوزظإ،."],
        "he" => &[DIGITS, "'קראטוןםפ-", "שדגכעיחלךף", "זסבהנמצתץ."],
        "ja" => &[
            "あかさたなはまやらわがざだばぱ",
            "いきしちにひみゆりをぎじぢびぴ",
            "うくすつぬふむよるんぐずづぶぷ",
            "えけせてねへめゃれっげぜでべぺ",
            "おこそとのほもゅろょごぞどぼぽ",
            "ぁぃぅぇぉゔー・、。",
        ],
        _ => return None,
    })
}

/// What a key types with Shift.
pub(super) fn shifted(letter: char) -> char {
    /// Each katakana lies this far after its hiragana.
    const TO_KATAKANA: u32 = 0x60;
    let mut capital = letter.to_uppercase();
    match letter {
        'ぁ'..='ゖ' => char::from_u32(u32::from(letter) + TO_KATAKANA).unwrap_or(letter),
        // "ß" has no capital of one letter.
        _ if capital.len() == 1 => capital.next().unwrap_or(letter),
        _ => letter,
    }
}
