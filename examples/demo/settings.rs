//! What the settings screen sets.

use proscenium::{Cue, Edited, GameCx, Rebinding, Result, prelude::*, winit::window::Fullscreen};
use serde::{Deserialize, Serialize};

use super::{controls::default_bindings, dialogue::TREASURE};

const SCALES: [f32; 4] = [0.8, 0.9, 1.0, 1.1];

#[derive(Clone)]
pub struct ResetBindings;

/// The screen's controls are bound to these both ways.
#[derive(Serialize, Deserialize)]
pub struct Options {
    is_fullscreen: bool,
    /// From top to bottom, in degrees.
    pub field_of_view: f32,
    theme: usize,
    scale: usize,
    reduces_motion: bool,
    /// In hundredths, like the next two.
    master: f32,
    music: f32,
    effects: f32,
    is_muted: bool,
    sensitivity: f32,
    inverts_look: bool,
    /// An index in `Ui::languages`.
    language: usize,
    narrates: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            is_fullscreen: false,
            field_of_view: 54.0,
            theme: 0,
            scale: 2,
            reduces_motion: false,
            master: 80.0,
            music: 60.0,
            effects: 100.0,
            is_muted: false,
            sensitivity: 1.0,
            inverts_look: false,
            language: 0,
            narrates: false,
        }
    }
}

pub fn theme(index: usize) -> Theme {
    let mut theme = [Theme::dark, Theme::high_contrast][index]();
    theme.extend(Look::WORLD_CURSOR, &Style::new().size(68.0, 68.0));
    let gold = Gradient::vertical(Color::hex(0xFFE9A8), Color::hex(0xFFAE33));
    theme.set(TREASURE, Style::new().font_weight(FontWeight::SEMIBOLD).text_fill(gold));
    theme
}

impl Options {
    /// What the mouse's and the stick's turning is multiplied by.
    pub fn look_factor(&self) -> Vec2 {
        Vec2::new(1.0, if self.inverts_look { -1.0 } else { 1.0 }) * self.sensitivity
    }

    /// What a mixer would multiply the music and the effects by.
    pub fn gains(&self) -> [f32; 2] {
        [self.music, self.effects].map(|it| it / 100.0 * (self.master / 100.0) * f32::from(!self.is_muted))
    }

    pub fn update(&mut self, ui: &mut Ui, cx: &GameCx) -> Result<()> {
        for ResetBindings in ui.drain() {
            let mut player = ui.player(PlayerId::ONE);
            *player.bindings_mut() = default_bindings();
            player.toast(tr("reset-keys.done"));
        }
        if ui.drain::<Edited>().count() == 0 {
            return Ok(());
        }

        let old = std::mem::replace(self, ui.global("Options").to()?);
        if let Some(window) = cx.window().filter(|_| self.is_fullscreen != old.is_fullscreen) {
            window.set_fullscreen(self.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if self.theme != old.theme {
            ui.set_theme(theme(self.theme));
        }
        if self.language != old.language {
            let language = ui.languages().nth(self.language);
            ui.set_language(language.unwrap_or_default());
        }
        ui.set_ui_scale(SCALES[self.scale]);
        ui.set_reduced_motion(self.reduces_motion);
        ui.set_narration(self.narrates);
        Ok(())
    }
}

/// What the audio page shows in place of sound.
#[derive(Default)]
pub struct Meters {
    pub screen: Option<ScreenId>,
    /// How loud the last cue's sound would still be, and how far the music would have come.
    ringing: f32,
    beat: f32,
}

impl Meters {
    pub fn update(&mut self, ui: &mut Ui, cx: &mut GameCx, [music, effects]: [f32; 2]) -> Result<()> {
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
pub fn explain_rebinding(ui: &mut Ui, outcome: Rebinding) {
    let words = match outcome {
        Rebinding::Bound { swapped: Some(_), .. } => tr("keys-swapped"),
        Rebinding::Refused { .. } => tr("key-refused"),
        _ => return,
    };
    ui.player(PlayerId::ONE).toast(words);
}
