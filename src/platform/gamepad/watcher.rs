//! The thread on which `run` reads the pads, and the motors through which it rumbles them.

use gilrs::{
    Event, EventType, GamepadId, Gilrs,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks},
};

use super::{
    admission::{Admission, DeviceKind},
    connection, translate,
};
use crate::{
    diagnostic::{Code, Diagnostics},
    input::{InputEvent, PadId, Rumble},
};

/// What the thread tells the event loop.
pub(crate) enum PadNews {
    Input(InputEvent),
    /// A pad that has just connected can rumble.
    Motors(PadId, Motors),
}

/// A pad's two motors. gilrs plays them on a thread of its own, so they work from any other.
pub(crate) struct Motors {
    strong: Effect,
    weak: Effect,
}

impl Motors {
    fn of(gilrs: &mut Gilrs, id: GamepadId) -> Option<Self> {
        let mut at_full_power = |kind| {
            let scheduling = Replay { play_for: Ticks::from_ms(1000), ..Replay::default() };
            let effect = BaseEffect { kind, scheduling, ..BaseEffect::default() };
            EffectBuilder::new().add_effect(effect).gamepads(&[id]).finish(gilrs).ok()
        };
        Some(Self {
            strong: at_full_power(BaseEffectType::Strong { magnitude: u16::MAX })?,
            weak: at_full_power(BaseEffectType::Weak { magnitude: u16::MAX })?,
        })
    }

    /// Has the pad's motors rumble, in place of whatever they were doing.
    pub fn play(&self, rumble: Rumble) -> Result<(), gilrs::ff::Error> {
        for (motor, power) in [(&self.strong, rumble.strong), (&self.weak, rumble.weak)] {
            motor.set_gain(power)?;
            motor.set_repeat(Repeat::For(Ticks::from(rumble.duration)))?;
            motor.play()?;
        }
        Ok(())
    }
}

/// Reads the system's pads on a thread of its own, until `send` answers `false`.
pub(crate) fn watch_pads(diagnostics: Diagnostics, send: impl Fn(PadNews) -> bool + Send + 'static) {
    std::thread::spawn(move || match Gilrs::new() {
        Ok(gilrs) => {
            Watcher { gilrs, admission: Admission::from_environment(), pads: Vec::new(), diagnostics }
                .run(send)
        }
        Err(error) => diagnostics.warn(Code::Platform, format!("pads are not available: {error}")),
    });
}

struct Watcher {
    gilrs: Gilrs,
    admission: Admission,
    /// The connected devices that count as pads.
    pads: Vec<GamepadId>,
    diagnostics: Diagnostics,
}

impl Watcher {
    fn run(mut self, send: impl Fn(PadNews) -> bool) {
        let present: Vec<_> = self.gilrs.gamepads().map(|(id, _)| id).collect();
        let mut news: Vec<_> = present.into_iter().flat_map(|id| self.connect(id)).collect();
        while news.into_iter().all(&send) {
            news = match self.gilrs.next_event_blocking(None) {
                Some(Event { id, event: EventType::Connected, .. }) => self.connect(id),
                Some(Event { id, event, .. }) if self.pads.contains(&id) => {
                    Vec::from_iter(translate(PadId(id.into()), event).map(PadNews::Input))
                }
                _ => Vec::new(),
            };
        }
    }

    fn connect(&mut self, id: GamepadId) -> Vec<PadNews> {
        self.pads.retain(|known| *known != id);
        let device = self.gilrs.gamepad(id);
        if super::admit(&self.admission, &device, &self.diagnostics) != DeviceKind::Pad {
            return Vec::new();
        }
        self.pads.push(id);
        let connected = PadNews::Input(connection(device));
        let motors = Motors::of(&mut self.gilrs, id).map(|motors| PadNews::Motors(PadId(id.into()), motors));
        motors.into_iter().chain([connected]).collect()
    }
}
