//! A number within limits, as a slider and a spin box hold it.

use std::ops::RangeInclusive;

use crate::{
    description::{Amount, Assist, Description},
    input::CueKind,
    style::Level,
    style::PropertyValue,
    tree::{EventCx, Reply, Signal},
};

/// Each field is as it was set, so the order in which they are set does not matter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ranged {
    pub value: f32,
    pub min: f32,
    pub max: f32,
    /// The size of a step. At 0 the value is continuous.
    pub step: f32,
}

impl Ranged {
    pub fn new(range: RangeInclusive<f32>, value: f32, step: f32) -> Self {
        Self { value: value.sanitized(), min: range.start().sanitized(), max: range.end().sanitized(), step }
    }

    /// A range that is the wrong way round is turned.
    pub fn limits(self) -> (f32, f32) {
        (self.min.min(self.max), self.min.max(self.max))
    }

    pub fn value(self) -> f32 {
        self.value.clamp(self.limits().0, self.limits().1)
    }

    /// How far along it is, from 0 to 1.
    pub fn share(self) -> f32 {
        let (min, max) = self.limits();
        if max > min { (self.value() - min) / (max - min) } else { 0.0 }
    }

    pub fn at_share(self, share: f32) -> f32 {
        let (min, max) = self.limits();
        self.snapped(min + (max - min) * share)
    }

    /// The value after some presses. With no step, twenty cross the range.
    pub fn after(self, presses: f32) -> f32 {
        let (min, max) = self.limits();
        let stepped = Self { step: if self.step > 0.0 { self.step } else { (max - min) / 20.0 }, ..self };
        let steps = (decimal(self.value()) - decimal(min)) / decimal(stepped.step);
        // From between two steps, one press goes to the next.
        let from = if presses > 0.0 { (steps + 0.01).floor() } else { (steps - 0.01).ceil() };
        if max > min { stepped.at_step(from + f64::from(presses)) } else { min }
    }

    /// The nearest step, or the end of the range.
    pub fn snapped(self, value: f32) -> f32 {
        let (min, max) = self.limits();
        match value.sanitized().clamp(min, max) {
            value if self.step <= 0.0 || value == max => value,
            value => self.at_step(((f64::from(value) - f64::from(min)) / decimal(self.step)).round()),
        }
    }

    /// Makes a player's change, and says whether it was one.
    pub fn change(&mut self, cx: &mut EventCx, to: f32, signal: &Signal<f32>) -> bool {
        let differs = to != self.value();
        if differs {
            self.value = to;
            cx.invalidate(Level::Paint);
            cx.cue(CueKind::ValueChanged);
            cx.emit(signal, to);
        }
        differs
    }

    /// Moves the value by some presses. That is blocked at either end.
    pub fn press(&mut self, cx: &mut EventCx, presses: f32, signal: &Signal<f32>) {
        if !self.change(cx, self.after(presses), signal) {
            cx.cue(CueKind::Blocked);
        }
    }

    pub fn assist(&mut self, cx: &mut EventCx, assist: Assist, signal: &Signal<f32>) -> Reply {
        let number = match assist {
            Assist::Step(steps) => Some(self.after(steps.into())),
            Assist::SetNumber(number) => Some(number),
            Assist::SetText(text) => text.trim().parse().ok(),
            Assist::Activate | Assist::Select { .. } => return Reply::Pass,
        };
        let to = number
            .filter(|it| !it.is_nan())
            .map(|it| if matches!(assist, Assist::Step(_)) { it } else { self.snapped(it) });
        if !to.is_some_and(|to| self.change(cx, to, signal)) {
            cx.cue(CueKind::Blocked);
        }
        Reply::Take
    }

    pub fn describe(self, format: Option<&Format>, description: &mut Description) {
        let ((min, max), value) = (self.limits(), self.value());
        description.value = format.map_or_else(|| value.to_string(), |format| format.0(value));
        description.amount = Some(Amount {
            value,
            min,
            max,
            step: if self.step > 0.0 { self.step } else { (max - min) / 20.0 },
        });
    }

    fn at_step(self, steps: f64) -> f32 {
        let (min, max) = self.limits();
        let value = ((decimal(min) + steps * decimal(self.step)) * 1e9).round() / 1e9;
        // Adding 0 turns −0 into 0.
        (value as f32).clamp(min, max) + 0.0
    }
}

/// The number as it was written, so that three steps of 0.1 make 0.3.
fn decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

/// How a number is shown.
pub(super) struct Format(pub Box<dyn Fn(f32) -> String + Send>);

impl std::fmt::Debug for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Format")
    }
}
