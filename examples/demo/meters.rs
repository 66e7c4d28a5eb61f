//! The meters that the audio page shows in place of sound.

use proscenium::{Cue, GameCx, Result, options::Options, prelude::*};

use super::options::gains;

#[derive(Default)]
pub struct Meters {
    /// How loud the last cue would still be.
    ringing: f32,
    /// How far the music has come.
    beat: f32,
}

impl Meters {
    pub fn update(&mut self, ui: &mut Ui, cx: &mut GameCx, options: &Options) -> Result<()> {
        let has_rung = ui.drain::<Cue>().count() > 0;
        self.ringing = if has_rung { 1.0 } else { (self.ringing - 2.5 * cx.dt()).max(0.0) };
        self.beat = (self.beat + 1.4 * cx.dt()).fract();

        let meters = options.screen().and_then(|screen| ui.find::<Panel>(screen, "Meters").ok());
        if let Some(meters) = meters.filter(|&meters| ui.get(meters).is_some_and(|it| it.is_shown())) {
            let [music, effects] = gains(options);
            ui.edit(meters)?
                .set_data("MusicLevel", music * (1.0 - 0.35 * self.beat))?
                .set_data("EffectsLevel", effects * self.ringing)?;
            cx.request_frame();
        }
        Ok(())
    }
}
