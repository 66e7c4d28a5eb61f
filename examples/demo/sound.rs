//! Gives each of the UI's cues a sound. With no device to play on, the game is silent and goes on.

use proscenium::{Cue, CueKind, GameCx, prelude::*};

use super::{
    mixer::{Clip, Gains, Mixer},
    music::{chime, prelude},
    speaker::{self, Speaker},
};

pub struct Sound {
    pub mixer: Mixer,
    pub prelude: Clip,
    pub shard: Clip,
    cues: [(CueKind, Clip); 5],
    speaker: Option<Speaker>,
    has_sought_speaker: bool,
}

impl Sound {
    pub fn new() -> Self {
        let cues = [
            (CueKind::FocusMoved, chime(&[12], 0.08)),
            (CueKind::ValueChanged, chime(&[5], 0.1)),
            (CueKind::Confirmed, chime(&[5, 12], 0.3)),
            (CueKind::Cancelled, chime(&[0, -7], 0.25)),
            (CueKind::Blocked, chime(&[-19, -18], 0.15)),
        ];
        Self {
            mixer: Mixer::default(),
            prelude: prelude().into(),
            shard: chime(&[5, 12, 17, 24], 0.8).into(),
            cues: cues.map(|(kind, samples)| (kind, samples.into())),
            speaker: None,
            has_sought_speaker: false,
        }
    }

    pub fn update(&mut self, ui: &mut Ui, cx: &GameCx, gains: Gains) {
        self.mixer.set_gains(gains);
        // A browser lets a page make sound only once the player has pressed something.
        let mut may_start = cfg!(not(target_family = "wasm"));
        for cue in ui.drain::<Cue>() {
            may_start |= cue.kind == CueKind::Confirmed;
            if let Some((_, clip)) = self.cues.iter().find(|(kind, _)| *kind == cue.kind) {
                self.mixer.play_effect(clip.clone());
            }
        }
        if may_start && cx.window().is_some() && !self.has_sought_speaker {
            self.has_sought_speaker = true;
            self.speaker =
                speaker::open(self.mixer.clone()).inspect_err(|error| eprintln!("No sound: {error}")).ok();
        }
    }
}
