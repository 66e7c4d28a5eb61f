//! A whole options screen: 25 options, some of which depend on others, a table of key bindings, and their files.

use proscenium::{
    WindowMode,
    options::{self, OptionKey, Options},
    prelude::*,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Quality {
    Off,
    Low,
    High,
}

pub(crate) const FULLSCREEN: OptionKey<bool> = OptionKey::new("fullscreen");
pub(crate) const VSYNC: OptionKey<bool> = OptionKey::new("vsync");
pub(crate) const FRAME_LIMIT: OptionKey<Option<u32>> = OptionKey::new("frame_limit");
pub(crate) const FIELD_OF_VIEW: OptionKey<f32> = OptionKey::new("field_of_view");
pub(crate) const SHADOWS: OptionKey<Quality> = OptionKey::new("shadows");
pub(crate) const SOFT_SHADOWS: OptionKey<bool> = OptionKey::new("soft_shadows");
pub(crate) const MUTE: OptionKey<bool> = OptionKey::new("mute");
pub(crate) const MUSIC: OptionKey<f32> = OptionKey::new("music");
pub(crate) const EFFECTS: OptionKey<f32> = OptionKey::new("effects");
pub(crate) const VOICES: OptionKey<f32> = OptionKey::new("voices");
pub(crate) const NAME: OptionKey<String> = OptionKey::new("name");
pub(crate) const SENSITIVITY: OptionKey<f32> = OptionKey::new("sensitivity");
pub(crate) const INVERT_LOOK: OptionKey<bool> = OptionKey::new("invert_look");

pub(crate) fn declare(ui: &mut Ui) -> Options {
    let [jump, crouch, photo] = ["Jump", "Crouch", "PhotoMode"].map(Action::gameplay);
    ui.bind(jump, Key::Space).bind(jump, PadButton::South).declare_action(photo);
    ui.bind(crouch, Key::KeyC).bind(crouch, Key::ControlLeft).bind(crouch, PadButton::East);
    let volume = |key: OptionKey<f32>, label| {
        key.slider(label, 0.0..=100.0, 80.0).step(5.0).enabled_if(|all| !all.get(MUTE), "The sound is muted.")
    };
    let limits =
        FRAME_LIMIT.choice("Frame limit", [(Some(30), "30"), (Some(60), "60"), (None, "None")], None);
    let qualities = [(Quality::Off, "Off"), (Quality::Low, "Low"), (Quality::High, "High")];
    let soft = SOFT_SHADOWS.toggle("Soft shadows", true).description("Blurs the edges of shadows.");
    let themes = [("dark", "Dark", Theme::dark()), ("contrast", "High contrast", Theme::high_contrast())];
    Options::new()
        .page("Video")
        .option(FULLSCREEN.toggle("Fullscreen", false).description("Fills the display.").on_trial())
        .option(VSYNC.toggle("V-sync", true).description("Waits for the display, so frames do not tear."))
        .option(limits.enabled_if(|all| !all.get(VSYNC), "V-sync sets the pace."))
        .option(FIELD_OF_VIEW.slider("Field of view", 60.0..=110.0, 80.0).step(5.0))
        .option(SHADOWS.choice("Shadows", qualities, Quality::High).on_apply())
        .option(soft.enabled_if(|all| all.get(SHADOWS) != Quality::Off, "Shadows are off."))
        .page("Audio")
        .option(MUTE.toggle("Mute", false))
        .option(volume(MUSIC, "Music"))
        .option(volume(EFFECTS, "Effects"))
        .option(volume(VOICES, "Voices"))
        .option(options::subtitles())
        .option(options::sound_captions())
        .option(options::subtitle_size())
        .option(options::subtitle_backing())
        .page("Controls")
        .option(SENSITIVITY.slider("Look sensitivity", 1.0..=10.0, 5.0).step(1.0))
        .option(INVERT_LOOK.toggle("Invert up and down", false))
        .option(options::prompt_family())
        .option(options::confirm_on_east())
        .option(options::hold_time())
        .page("Keys")
        .bindings()
        .page("Interface")
        .option(NAME.text("Your name", 16, "Wren"))
        .option(options::language(ui))
        .option(options::ui_scale([1.0, 1.25, 1.5]))
        .option(options::theme(themes))
        .option(options::reduced_motion())
        .option(options::narration())
}

fn main() -> proscenium::Result<()> {
    let mut ui = Ui::new();
    ui.set_scaling(Scaling::Fit(Vec2::new(1280.0, 720.0)));
    let mut options = declare(&mut ui);
    _ = options.load(&mut ui, "target/options").inspect_err(|error| eprintln!("{error}"));
    options.open(&mut ui, PlayerId::ONE);
    proscenium::run("Options", ui, move |ui, cx| {
        if options.update(ui).has(FULLSCREEN) {
            let mode = if options.get(FULLSCREEN) { WindowMode::Fullscreen } else { WindowMode::Windowed };
            cx.set_video(cx.video().mode(mode));
        }
        if options.screen().is_none() {
            cx.exit();
        }
        Ok(())
    })
}
