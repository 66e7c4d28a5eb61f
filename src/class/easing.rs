//! The values that `eased(…)` holds back in a binding.

use std::time::Duration;

use crate::{
    data::{Data, DataValue},
    style::{Ease, Value},
    tree::Clock,
};

/// One call of `eased` in one live block.
pub(super) struct EasedValue {
    /// The index of its binding, and its place among the calls there.
    pub binding: usize,
    call: usize,
    from: Data,
    to: Data,
    start: Duration,
    pub is_moving: bool,
}

/// The calls of `eased` in one binding, as that is worked out.
pub(super) struct Easer<'a> {
    values: &'a mut Vec<EasedValue>,
    binding: usize,
    calls: usize,
    clock: Clock,
    is_instant: bool,
}

impl<'a> Easer<'a> {
    pub fn new(values: &'a mut Vec<EasedValue>, binding: usize, clock: Clock, is_instant: bool) -> Self {
        Self { values, binding, calls: 0, clock, is_instant: is_instant || clock.reduced_motion }
    }

    /// What the next call comes to now. It starts at its first value, and goes to each later one from where it is.
    pub fn ease(&mut self, to: &Data, seconds: f32) -> Data {
        let (binding, call, now) = (self.binding, self.calls, self.clock.now);
        self.calls += 1;
        let Some(value) = self.values.iter_mut().find(|value| (value.binding, value.call) == (binding, call))
        else {
            self.values.push(EasedValue {
                binding,
                call,
                from: to.clone(),
                to: to.clone(),
                start: now,
                is_moving: false,
            });
            return to.clone();
        };
        let between = |value: &EasedValue| {
            let time = (now - value.start).as_secs_f32() / seconds;
            let is_under_way = value.is_moving && !self.is_instant && (0.0..0.999).contains(&time);
            is_under_way.then(|| mix(&value.from, &value.to, Ease::OutCubic.at(time)))?
        };
        if value.to != *to {
            let from = between(value).unwrap_or_else(|| value.to.clone());
            *value = EasedValue { binding, call, from, to: to.clone(), start: now, is_moving: true };
        }
        let shown = between(value);
        value.is_moving = shown.is_some();
        shown.unwrap_or_else(|| to.clone())
    }
}

/// `None` for data that has nothing in between.
fn mix(from: &Data, to: &Data, amount: f32) -> Option<Data> {
    if let (Some(from), Some(to)) = (from.as_number(), to.as_number()) {
        return Some(from + (to - from) * f64::from(amount))
            .filter(|number| number.is_finite())
            .map(Data::from);
    }
    if matches!(to.0, DataValue::List(_)) && from.items().len() == to.items().len() {
        return from.items().iter().zip(to.items()).map(|(from, to)| mix(from, to, amount)).collect();
    }
    let value = |data: &Data| {
        data.as_value()
            .cloned()
            .or_else(|| data.as_str().and_then(crate::gradient::css_color).map(Value::Color))
    };
    value(from)?.mix(&value(to)?, amount).map(Data::from)
}
