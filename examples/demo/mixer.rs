//! Mixes one looping piece of music with any sound effects. The speaker's thread asks it for samples.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::music::RATE;

const MOST_EFFECTS: usize = 8;

/// Mono samples, at `RATE`.
pub type Clip = Arc<Vec<f32>>;

/// What the music and the effects are multiplied by.
#[derive(Clone, Copy, Default)]
pub struct Gains {
    pub music: f32,
    pub effects: f32,
}

#[derive(Default)]
struct Voice {
    clip: Clip,
    /// How many of the clip's samples have been played.
    position: f64,
}

impl Voice {
    fn has_ended(&self) -> bool {
        self.position >= self.clip.len() as f64
    }

    /// Returns the present value, which may lie between two samples, and moves on by `step` of them.
    fn next(&mut self, step: f64) -> f32 {
        let sample = |index: usize| self.clip.get(index).copied().unwrap_or(0.0);
        let (index, between) = (self.position as usize, self.position.fract() as f32);
        let value = sample(index) * (1.0 - between) + sample(index + 1) * between;
        self.position += step;
        value
    }
}

#[derive(Default)]
struct Playing {
    music: Voice,
    effects: Vec<Voice>,
    gains: Gains,
}

/// Its clones share what is playing.
#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<Playing>>);

impl Mixer {
    fn playing(&self) -> MutexGuard<'_, Playing> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_gains(&self, gains: Gains) {
        self.playing().gains = gains;
    }

    pub fn play_music(&self, clip: Clip) {
        self.playing().music = Voice { clip, position: 0.0 };
    }

    pub fn play_effect(&self, clip: Clip) {
        let effects = &mut self.playing().effects;
        if effects.len() == MOST_EFFECTS {
            effects.remove(0);
        }
        effects.push(Voice { clip, position: 0.0 });
    }

    /// Writes the next samples for a device that plays `rate` of them a second on each of its channels.
    pub fn fill(&self, samples: &mut [f32], channels: usize, rate: f32) {
        let (Playing { music, effects, gains }, step) = (&mut *self.playing(), f64::from(RATE / rate));
        for frame in samples.chunks_mut(channels) {
            if music.has_ended() {
                music.position = 0.0;
            }
            let of_effects: f32 = effects.iter_mut().map(|voice| voice.next(step)).sum();
            frame.fill((gains.music * music.next(step) + gains.effects * of_effects).clamp(-1.0, 1.0));
        }
        effects.retain(|voice| !voice.has_ended());
    }
}
