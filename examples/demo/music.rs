//! Makes the game's music and sound effects, so that it needs no audio files.

use std::f32::consts::TAU;

/// The samples in each second of a clip.
pub const RATE: f32 = 24_000.0;
const BEAT_SECONDS: f32 = 0.3;
/// The chord of each bar of the tune. Every pitch here is in semitones from the A of 440 Hz.
const CHORDS: [[i8; 4]; 8] = [
    [-19, -7, -4, 0],
    [-23, -11, -7, -4],
    [-16, -4, 0, 3],
    [-21, -9, -5, -2],
    [-19, -7, 0, 5],
    [-23, -7, -4, 1],
    [-14, -7, -2, 1],
    [-24, -8, -5, 0],
];
/// Which note of the chord each beat of a bar plays.
const ARPEGGIO: [usize; 8] = [0, 1, 2, 3, 2, 3, 1, 2];
pub const TUNE_SECONDS: f32 = BEAT_SECONDS * (CHORDS.len() * ARPEGGIO.len()) as f32;

pub fn silence(seconds: f32) -> Vec<f32> {
    vec![0.0; (seconds * RATE) as usize]
}

/// Adds a plucked note. One that rings past the end goes on at the start, so that a loop has no seam.
fn pluck(samples: &mut [f32], start: f32, pitch: i8, seconds: f32, volume: f32) {
    let frequency = 440.0 * (f32::from(pitch) / 12.0).exp2();
    for index in 0..(seconds * RATE) as usize {
        let time = index as f32 / RATE;
        let (phase, left) = (TAU * frequency * time, 1.0 - time / seconds);
        let loudness = volume * (time / 0.004).min(1.0) * left.powi(3);
        let place = ((start * RATE) as usize + index) % samples.len();
        samples[place] += loudness * (phase.sin() + 0.4 * left * (2.0 * phase).sin());
    }
}

/// Some notes in quick succession, each of which rings for this many seconds.
pub fn chime(pitches: &[i8], seconds: f32) -> Vec<f32> {
    const GAP: f32 = 0.06;
    let mut samples = silence(seconds + GAP * pitches.len() as f32);
    for (index, &pitch) in pitches.iter().enumerate() {
        pluck(&mut samples, GAP * index as f32, pitch, seconds, 0.2);
    }
    samples
}

/// A few slow notes to loop behind the title.
pub fn prelude() -> Vec<f32> {
    let mut samples = silence(6.0);
    for (index, pitch) in CHORDS[0].into_iter().enumerate() {
        pluck(&mut samples, 1.2 * index as f32, pitch, 3.0, 0.15);
    }
    samples
}

/// Writes the level's tune into `TUNE_SECONDS` of silence. That takes a while, so it reports the share that is done.
pub fn compose(samples: &mut [f32], report: impl Fn(f32)) {
    for (bar, chord) in CHORDS.into_iter().enumerate() {
        for (beat, note) in ARPEGGIO.into_iter().enumerate() {
            let start = BEAT_SECONDS * (bar * ARPEGGIO.len() + beat) as f32;
            pluck(samples, start, chord[note], if beat == 0 { 3.0 } else { 1.5 }, 0.12);
        }
        report((bar + 1) as f32 / CHORDS.len() as f32);
    }
}
