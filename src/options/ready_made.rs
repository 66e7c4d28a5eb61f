//! The UI's own options. Each takes effect by itself.

use super::{GameOption, OptionKey};
use crate::{
    input::PadFamily,
    locale::{Language, Phrase, tr},
    style::Theme,
    subtitles::SubtitleSettings,
    ui::Ui,
};

/// The key of [`ui_scale`].
pub const UI_SCALE: OptionKey<f32> = OptionKey::new("ui_scale");
/// The key of [`language`], whose value is a language's tag.
pub const LANGUAGE: OptionKey<String> = OptionKey::new("language");
/// The key of [`theme`], whose value is a theme's name.
pub const THEME: OptionKey<String> = OptionKey::new("theme");
/// The key of [`reduced_motion`].
pub const REDUCED_MOTION: OptionKey<bool> = OptionKey::new("reduced_motion");
/// The key of [`narration`].
pub const NARRATION: OptionKey<bool> = OptionKey::new("narration");
/// The key of [`subtitles`].
pub const SUBTITLES: OptionKey<bool> = OptionKey::new("subtitles");
/// The key of [`sound_captions`].
pub const SOUND_CAPTIONS: OptionKey<bool> = OptionKey::new("sound_captions");
/// The key of [`subtitle_size`].
pub const SUBTITLE_SIZE: OptionKey<f32> = OptionKey::new("subtitle_size");
/// The key of [`subtitle_backing`].
pub const SUBTITLE_BACKING: OptionKey<f32> = OptionKey::new("subtitle_backing");
/// The key of [`hold_time`].
pub const HOLD_TIME: OptionKey<f32> = OptionKey::new("hold_time");
/// The key of [`prompt_family`], whose value is `auto` or a family's name.
pub const PROMPT_FAMILY: OptionKey<String> = OptionKey::new("prompt_family");
/// The key of [`confirm_on_east`].
pub const CONFIRM_ON_EAST: OptionKey<bool> = OptionKey::new("confirm_on_east");

/// Gives an option the message `proscenium-option-NAME` for its label, and that message's `.about` for its description.
fn worded<T: serde::de::DeserializeOwned>(
    option: GameOption<T>,
    label: &'static str,
    about: &'static str,
) -> GameOption<T> {
    let key = format!("proscenium-option-{}", option.spec.name.replace('_', "-"));
    option.description(tr(format!("{key}.about")).or(about)).label(tr(key).or(label))
}

fn percentage(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

fn percentages(key: OptionKey<f32>, shares: impl IntoIterator<Item = f32>) -> GameOption<f32> {
    key.choice("", shares.into_iter().map(|share| (share, percentage(share))), 1.0)
}

fn change_subtitles(ui: &mut Ui, change: impl FnOnce(&mut SubtitleSettings)) {
    let mut settings = ui.subtitle_settings();
    change(&mut settings);
    ui.set_subtitle_settings(settings);
}

/// The size of the whole UI, among these scales. The default is 1.
pub fn ui_scale(scales: impl IntoIterator<Item = f32>) -> GameOption<f32> {
    worded(percentages(UI_SCALE, scales), "Menu size", "How large menus and the HUD are.")
        .effect(Ui::set_ui_scale)
}

/// Any of the languages that the UI has messages for, each under its own name. The default is the UI's present one.
///
/// The name is a language's message `proscenium-language-name`. Without that, some twenty are known, and others show their tag.
pub fn language(ui: &Ui) -> GameOption<String> {
    let mut languages: Vec<_> = ui.languages().collect();
    // The source texts need no messages.
    if !languages.contains(&ui.language()) {
        languages.insert(0, ui.language());
    }
    let choices =
        languages.into_iter().map(|language| (language.as_str().to_owned(), own_name(ui, language)));
    let option = LANGUAGE.choice("", choices, ui.language().as_str().to_owned());
    worded(option, "Language", "The language of menus and subtitles.").effect(|ui, tag: String| {
        if let Ok(language) = tag.parse() {
            ui.set_language(language);
        }
    })
}

fn own_name(ui: &Ui, language: Language) -> String {
    let (catalog, mut lacks) = (&ui.coordinator.tree.resources.typesetter.catalog, Vec::new());
    let named = catalog.translate(
        &tr("proscenium-language-name"),
        language,
        crate::locale::Syntax::Plain,
        &mut lacks,
    );
    if lacks.is_empty() {
        return named.text;
    }
    let name = match language.as_str() {
        "ar" => "العربية",
        "cs" => "Čeština",
        "da" => "Dansk",
        "de" => "Deutsch",
        "el" => "Ελληνικά",
        "en" => "English",
        "es" => "Español",
        "fi" => "Suomi",
        "fr" => "Français",
        "he" => "עברית",
        "hu" => "Magyar",
        "it" => "Italiano",
        "ja" => "日本語",
        "ko" => "한국어",
        "nl" => "Nederlands",
        "pl" => "Polski",
        "pt" => "Português",
        "pt-BR" => "Português (Brasil)",
        "ru" => "Русский",
        "sv" => "Svenska",
        "th" => "ไทย",
        "tr" => "Türkçe",
        "uk" => "Українська",
        "zh" | "zh-Hans" | "zh-CN" => "简体中文",
        "zh-Hant" | "zh-TW" => "繁體中文",
        tag => tag,
    };
    name.into()
}

/// One of these themes, each with its name in the file and its label. The default is the first.
pub fn theme<P: Into<Phrase>>(
    themes: impl IntoIterator<Item = (&'static str, P, Theme)>,
) -> GameOption<String> {
    let split = |(name, label, theme): (&'static str, P, Theme)| ((name.to_owned(), label), (name, theme));
    let (choices, themes): (Vec<_>, Vec<_>) = themes.into_iter().map(split).unzip();
    let first = themes.first().map_or("", |(name, _)| name).to_owned();
    worded(THEME.choice("", choices, first), "Menu colours", "The colours of menus.").effect(
        move |ui, chosen: String| {
            if let Some((_, theme)) = themes.iter().find(|(name, _)| *name == chosen) {
                ui.set_theme(theme.clone());
            }
        },
    )
}

/// [`Ui::set_reduced_motion`].
pub fn reduced_motion() -> GameOption<bool> {
    worded(REDUCED_MOTION.toggle("", false), "Reduced motion", "Menus fade, and do not slide or zoom.")
        .effect(Ui::set_reduced_motion)
}

/// [`Ui::set_narration`]. The game must speak what that sends.
pub fn narration() -> GameOption<bool> {
    worded(NARRATION.toggle("", false), "Narration", "Reads menus aloud.").effect(Ui::set_narration)
}

/// Whether speech has subtitles, as it has by default.
pub fn subtitles() -> GameOption<bool> {
    worded(SUBTITLES.toggle("", true), "Subtitles", "Shows what is said, and who says it.")
        .effect(|ui, shows| change_subtitles(ui, |settings| settings.shows_speech = shows))
}

/// Whether sounds have captions, as they have by default.
pub fn sound_captions() -> GameOption<bool> {
    worded(
        SOUND_CAPTIONS.toggle("", true),
        "Sound captions",
        "Names important sounds, and points to where they come from.",
    )
    .effect(|ui, shows| change_subtitles(ui, |settings| settings.shows_sounds = shows))
}

/// The size of subtitles, from 75% to 200%.
pub fn subtitle_size() -> GameOption<f32> {
    worded(
        percentages(SUBTITLE_SIZE, [0.75, 1.0, 1.25, 1.5, 2.0]),
        "Subtitle size",
        "How large subtitles are.",
    )
    .effect(|ui, scale| change_subtitles(ui, |settings| settings.scale = scale))
}

/// How opaque the black behind subtitles is.
pub fn subtitle_backing() -> GameOption<f32> {
    let option = SUBTITLE_BACKING
        .slider("", 0.0..=1.0, SubtitleSettings::default().backing)
        .step(0.05)
        .format(percentage);
    worded(option, "Subtitle backing", "How dark the box behind subtitles is.")
        .effect(|ui, backing| change_subtitles(ui, |settings| settings.backing = backing))
}

/// How long hold buttons and held actions take, from a tenth of their time to twice that.
pub fn hold_time() -> GameOption<f32> {
    worded(
        percentages(HOLD_TIME, [0.1, 0.5, 1.0, 1.5, 2.0]),
        "Hold time",
        "How long a button must be held, where it must.",
    )
    .effect(|ui, scale| {
        let mut settings = ui.settings().clone();
        settings.hold_scale = scale;
        ui.set_settings(settings);
    })
}

/// Whose symbols every player's prompts show. By default those are each pad's own.
pub fn prompt_family() -> GameOption<String> {
    const FAMILIES: [(&str, PadFamily); 4] = [
        ("Xbox", PadFamily::Xbox),
        ("PlayStation", PadFamily::PlayStation),
        ("Switch", PadFamily::Switch),
        ("Steam Deck", PadFamily::SteamDeck),
    ];
    let automatic = ("auto".to_owned(), tr("proscenium-option-prompt-family.auto").or("Automatic"));
    let choices = [automatic].into_iter().chain(FAMILIES.map(|(name, _)| (name.to_owned(), name.into())));
    let option = PROMPT_FAMILY.choice("", choices, "auto".into());
    worded(option, "Button symbols", "Whose symbols show for the buttons of a pad.").effect(
        |ui, chosen: String| {
            let family = FAMILIES.iter().find(|(name, _)| *name == chosen).map(|&(_, family)| family);
            for player in ui.players() {
                ui.player(player).set_prompt_family(family);
            }
        },
    )
}

/// [`Ui::set_confirm_on_east`].
pub fn confirm_on_east() -> GameOption<bool> {
    let about = "The right face button confirms, and the bottom one goes back.";
    worded(CONFIRM_ON_EAST.toggle("", false), "Swap Confirm and Back", about).effect(Ui::set_confirm_on_east)
}
