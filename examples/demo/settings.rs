//! The settings screen, and the files that keep what it sets.

use proscenium::{Cue, Edited, GameCx, Message, Rebinding, Result, prelude::*};

use super::{controls::default_bindings, menus::report, options::Options, profile::Profile};

const OPTIONS: &str = "options.json";
/// The first player's.
const KEYS: &str = "keys.toml";

#[derive(Clone)]
pub struct ResetBindings;

/// A file that is missing leaves the defaults. So does a broken one, which is set aside.
pub fn load(ui: &mut Ui, profile: &Profile) -> Result<Options> {
    let options = profile.read(OPTIONS).inspect_err(|_| profile.set_aside(OPTIONS));
    let options: Options = report(ui, options).flatten().unwrap_or_default();
    options.apply(ui, None);
    ui.set_global("Options", Data::of(&options)?)?;

    if profile.path(KEYS).exists() {
        let keys = ui.player(PlayerId::ONE).bindings_mut().load(profile.path(KEYS));
        report(ui, keys);
    }
    Ok(options)
}

pub fn save(ui: &mut Ui, options: &Options, profile: &Profile) {
    let keys = ui.player(PlayerId::ONE).bindings().save(profile.path(KEYS));
    report(ui, profile.write(OPTIONS, options).and(keys));
}

#[derive(Default)]
pub struct SettingsScreen {
    screen: Option<ScreenId>,
    /// The audio page shows meters in place of sound: how loud the last cue would still be, and how far the music has come.
    ringing: f32,
    beat: f32,
}

impl SettingsScreen {
    pub fn open(&mut self, ui: &mut Ui, player: PlayerId, class: &Class) {
        self.screen = Some(ui.player(player).open(Layer::MENU, class));
    }

    pub fn update(
        &mut self,
        ui: &mut Ui,
        cx: &mut GameCx,
        options: &mut Options,
        profile: &Profile,
    ) -> Result<()> {
        for Message { player, .. } in ui.drain_messages::<ResetBindings>() {
            let mut player = ui.player(player);
            *player.bindings_mut() = default_bindings();
            player.toast(tr("reset-keys.done"));
        }
        if ui.drain::<Edited>().count() > 0 {
            let old = std::mem::replace(options, ui.global("Options").to()?);
            options.apply(ui, Some(&old));
            if options.window_mode() != old.window_mode() {
                cx.set_video(cx.video().mode(options.window_mode()));
            }
        }
        if self.screen.take_if(|screen| !ui.is_open(*screen)).is_some() {
            save(ui, options, profile);
        }
        self.move_meters(ui, cx, options.gains())
    }

    fn move_meters(&mut self, ui: &mut Ui, cx: &mut GameCx, [music, effects]: [f32; 2]) -> Result<()> {
        self.ringing =
            if ui.drain::<Cue>().count() > 0 { 1.0 } else { (self.ringing - 2.5 * cx.dt()).max(0.0) };
        self.beat = (self.beat + 1.4 * cx.dt()).fract();

        let shows_them = |&screen: &ScreenId| {
            ui.get(screen).is_some_and(|it| it.find::<Panel>("Meters").is_ok_and(|it| it.is_shown()))
        };
        if let Some(screen) = self.screen.filter(shows_them) {
            ui.edit(screen)?
                .set_data("MusicLevel", music * (1.0 - 0.35 * self.beat))?
                .set_data("EffectsLevel", effects * self.ringing)?;
            cx.request_frame();
        }
        Ok(())
    }
}

/// Says what the rows cannot show.
pub fn explain_rebinding(ui: &mut Ui, player: PlayerId, outcome: Rebinding) {
    let words = match outcome {
        Rebinding::Bound { swapped: Some(_), .. } => tr("keys-swapped"),
        Rebinding::Refused { .. } => tr("key-refused"),
        _ => return,
    };
    ui.player(player).toast(words);
}
