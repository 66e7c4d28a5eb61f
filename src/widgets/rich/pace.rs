//! How fast the typewriter goes through each part of a rich text.

const LONGEST_PAUSE: f32 = 60.0;
const GREATEST_FACTOR: f32 = 100.0;

/// The pace of one span.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pace {
    /// The seconds to wait before its first letter.
    pub pause: f32,
    /// How many times as fast as the widget's own speed it is.
    pub factor: f32,
}

impl Pace {
    pub const STEADY: Self = Self { pause: 0.0, factor: 1.0 };

    pub fn after(self, seconds: f32) -> Self {
        Self { pause: (self.pause + seconds.max(0.0)).min(LONGEST_PAUSE), ..self }
    }

    pub fn times(self, factor: f32) -> Self {
        let factor = if factor.is_nan() { self.factor } else { self.factor * factor };
        Self { factor: factor.clamp(GREATEST_FACTOR.recip(), GREATEST_FACTOR), ..self }
    }
}

/// The pace from each byte of a text on, in the order of those bytes.
#[derive(Debug, Default)]
pub(super) struct Paces(Vec<(usize, Pace)>);

impl Paces {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn push(&mut self, byte: usize, pace: Pace) {
        if pace != Pace::STEADY || !self.0.is_empty() {
            self.0.push((byte, pace));
        }
    }

    /// The seconds until the grapheme at `byte` shows, once the one at `previous` does.
    pub fn seconds_for(&self, previous: Option<usize>, byte: usize, speed: f32) -> f32 {
        let reached = |byte: usize| self.0.partition_point(|(start, _)| *start <= byte);
        let (first_new, end) = (previous.map_or(0, reached), reached(byte));
        let pauses: f32 = self.0[first_new..end].iter().map(|(_, pace)| pace.pause).sum();
        pauses + (speed * self.0[..end].last().map_or(1.0, |(_, pace)| pace.factor)).recip()
    }
}
