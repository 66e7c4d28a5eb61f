//! What a player can set. The screen and the files come from these declarations.

use proscenium::{
    BindingSlot, WindowMode,
    options::{self, OptionKey, Options},
    prelude::*,
};

use super::{controls::PLAY_ACTIONS, mixer::Gains, screens::Screens};

pub const FULLSCREEN: OptionKey<bool> = OptionKey::new("fullscreen");
/// From top to bottom, in degrees.
pub const FIELD_OF_VIEW: OptionKey<f32> = OptionKey::new("field_of_view");
pub const NAME: OptionKey<String> = OptionKey::new("name");
const MUTE: OptionKey<bool> = OptionKey::new("mute");
/// In hundredths, like the next two.
const MASTER: OptionKey<f32> = OptionKey::new("master");
const MUSIC: OptionKey<f32> = OptionKey::new("music");
const EFFECTS: OptionKey<f32> = OptionKey::new("effects");
const SENSITIVITY: OptionKey<f32> = OptionKey::new("sensitivity");
const INVERT_LOOK: OptionKey<bool> = OptionKey::new("invert_look");

pub fn declare(ui: &Ui, screens: &Screens) -> Options {
    let volume = |key: OptionKey<f32>, default| {
        let slider = key.slider(tr(key.name()), 0.0..=100.0, default).step(5.0).format(|it| format!("{it}%"));
        slider.enabled_if(|all| !all.get(MUTE), tr("mute.reason"))
    };
    let themes = [
        ("dusk", tr("menu-colours.dusk"), screens.dusk.clone()),
        ("contrast", tr("menu-colours.contrast"), screens.contrast.clone()),
    ];
    let field_of_view = FIELD_OF_VIEW.slider(tr("field-of-view"), 40.0..=90.0, 54.0).step(2.0);
    let sensitivity = SENSITIVITY.slider(tr("sensitivity"), 0.2..=3.0, 1.0).step(0.1);
    let slots = [BindingSlot::PrimaryKey, BindingSlot::SecondaryKey, BindingSlot::PrimaryButton];

    Options::new()
        .page(tr("video"))
        .option(FULLSCREEN.toggle(tr("fullscreen"), false).description(tr("fullscreen.about")).on_trial())
        .option(field_of_view.format(|it| format!("{it}°")).description(tr("field-of-view.about")))
        .option(options::theme(themes))
        .option(options::ui_scale([0.9, 1.0, 1.1]))
        .option(options::reduced_motion())
        .page(tr("audio"))
        .option(volume(MASTER, 80.0))
        .option(volume(MUSIC, 60.0))
        .option(volume(EFFECTS, 100.0))
        .option(MUTE.toggle(tr("mute"), false))
        .page(tr("controls"))
        .option(sensitivity.format(|it| format!("{it:.1}×")))
        .option(INVERT_LOOK.toggle(tr("invert-look"), false))
        .option(options::prompt_family())
        .option(options::confirm_on_east())
        .option(options::hold_time())
        .bindings_of(PLAY_ACTIONS.map(|(action, ..)| action), &slots)
        .page(tr("language"))
        .option(options::language(ui).description(tr("machine-made")))
        .option(NAME.text(tr("name"), 12, "Wren").description(tr("name.about")))
        .option(options::subtitles())
        .option(options::sound_captions())
        .option(options::subtitle_size())
        .option(options::subtitle_backing())
        .option(options::narration().description(tr("narration-printed")))
}

/// What the mouse's and the stick's turning is multiplied by.
pub fn look_factor(options: &Options) -> Vec2 {
    Vec2::new(1.0, if options.get(INVERT_LOOK) { -1.0 } else { 1.0 }) * options.get(SENSITIVITY)
}

pub fn gains(options: &Options) -> Gains {
    let master = if options.get(MUTE) { 0.0 } else { options.get(MASTER) / 100.0 };
    Gains { music: options.get(MUSIC) / 100.0 * master, effects: options.get(EFFECTS) / 100.0 * master }
}

pub fn window_mode(options: &Options) -> WindowMode {
    if options.get(FULLSCREEN) { WindowMode::Fullscreen } else { WindowMode::Windowed }
}
