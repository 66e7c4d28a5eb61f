//! What the settings screen sets.

use proscenium::{Gradient, WindowMode, prelude::*};
use serde::{Deserialize, Serialize};

use super::dialogue::TREASURE;

const SCALES: [f32; 4] = [0.8, 0.9, 1.0, 1.1];

/// A global view model. The screen's controls are bound to these both ways.
#[derive(Serialize, Deserialize)]
#[serde(default)]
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

fn theme(index: usize) -> Theme {
    let mut theme = if index == 1 { Theme::high_contrast() } else { Theme::dark() };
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

    pub fn window_mode(&self) -> WindowMode {
        if self.is_fullscreen { WindowMode::Fullscreen } else { WindowMode::Windowed }
    }

    /// Hands the UI those that are its business. `old` is what it had before.
    pub fn apply(&self, ui: &mut Ui, old: Option<&Self>) {
        if old.is_none_or(|old| old.theme != self.theme) {
            ui.set_theme(theme(self.theme));
        }
        if old.is_none_or(|old| old.language != self.language) {
            let language = ui.languages().nth(self.language);
            ui.set_language(language.unwrap_or_default());
        }
        ui.set_ui_scale(SCALES.get(self.scale).copied().unwrap_or(1.0));
        ui.set_reduced_motion(self.reduces_motion);
        ui.set_narration(self.narrates);
    }
}
