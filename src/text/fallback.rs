//! The order in which fonts stand in for each other.

use cosmic_text::Fallback;
use unicode_script::Script;

use super::Font;
use crate::locale::Language;

/// The last words of the families that draw the same Han characters differently.
const HAN_FORMS: [&str; 5] = ["JP", "KR", "SC", "TC", "HK"];

/// The installed families for a letter of this script: those that the system's own programs would take, and then the rest.
pub(super) fn in_order_of_preference(
    installed: &[Font],
    system: &dyn Fallback,
    script: Script,
    language: Language,
) -> Vec<Font> {
    let locale = match han_form(language) {
        "JP" => "ja",
        "KR" => "ko",
        "HK" => "zh-HK",
        "TC" => "zh-TW",
        _ => "zh-CN",
    };
    let preferred = [system.script_fallback(script, locale), system.common_fallback()].concat();
    let mut families: Vec<_> = by_han_form(installed, language)
        .filter(|it| !system.forbidden_fallback().contains(&it.name()))
        .collect();
    families
        .sort_by_key(|family| preferred.iter().position(|name| *name == family.name()).unwrap_or(usize::MAX));
    families
}

/// Which of [`HAN_FORMS`] a language's readers expect, or none.
fn han_form(language: Language) -> &'static str {
    match language.parts() {
        ("ja", ..) => "JP",
        ("ko", ..) => "KR",
        ("zh", Some("Hant"), Some("HK" | "MO")) => "HK",
        ("zh", Some("Hant"), _) => "TC",
        ("zh", ..) => "SC",
        _ => "",
    }
}

/// Orders families for a language: any that draws Han characters in another language's forms goes last.
pub(super) fn by_han_form(families: &[Font], language: Language) -> impl Iterator<Item = Font> {
    let own = han_form(language);
    let is_foreign = move |family: &&Font| {
        family.name().rsplit(' ').next().is_some_and(|it| it != own && HAN_FORMS.contains(&it))
    };
    families.iter().filter(move |it| !is_foreign(it)).chain(families.iter().filter(is_foreign)).cloned()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The part of Windows' and macOS's lists that matters here. Their fonts cannot be installed for a test.
    struct System;

    impl Fallback for System {
        fn common_fallback(&self) -> &[&'static str] {
            &["Segoe UI"]
        }

        fn forbidden_fallback(&self) -> &[&'static str] {
            &[".LastResort"]
        }

        fn script_fallback(&self, _: Script, locale: &str) -> &[&'static str] {
            if locale == "ja" { &["Yu Gothic"] } else { &["Microsoft YaHei UI"] }
        }
    }

    #[test]
    fn the_systems_choice_for_the_language_comes_first_and_its_last_resort_never() {
        let installed =
            [".LastResort", "MS Gothic", "Microsoft YaHei UI", "Segoe UI", "Yu Gothic"].map(Font::from);
        let order = |tag: &str| {
            let families = in_order_of_preference(&installed, &System, Script::Han, tag.parse().unwrap());
            families.iter().map(Font::name).collect::<Vec<_>>().join(", ")
        };
        assert_eq!(order("zh"), "Microsoft YaHei UI, Segoe UI, MS Gothic, Yu Gothic");
        assert_eq!(order("ja"), "Yu Gothic, Segoe UI, MS Gothic, Microsoft YaHei UI");
    }
}
