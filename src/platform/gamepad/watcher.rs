//! The thread or the timer on which `run` reads the pads, and the motors through which it rumbles them.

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
#[cfg(not(target_family = "wasm"))]
pub(crate) fn watch_pads(diagnostics: Diagnostics, send: impl Fn(PadNews) -> bool + Send + 'static) {
    std::thread::spawn(move || {
        let Some(mut watcher) = Watcher::new(diagnostics) else { return };
        let mut news = watcher.connect_present();
        while news.into_iter().all(&send) {
            news =
                watcher.gilrs.next_event_blocking(None).map_or_else(Vec::new, |event| watcher.news_of(event));
        }
    });
}

/// Asks the browser for its pads on a timer, since it sends no events for their buttons.
#[cfg(target_family = "wasm")]
pub(crate) fn watch_pads(diagnostics: Diagnostics, send: impl Fn(PadNews) -> bool + 'static) {
    use web_sys::wasm_bindgen::{JsCast, closure::Closure};
    const PERIOD_IN_MILLISECONDS: i32 = 8;

    let Some((mut watcher, browser)) = Watcher::new(diagnostics).zip(web_sys::window()) else { return };
    let mut news = watcher.connect_present();
    let poll = Closure::<dyn FnMut()>::new(move || {
        while let Some(event) = watcher.gilrs.next_event() {
            news.extend(watcher.news_of(event));
        }
        news.drain(..).all(&send);
    });
    _ = browser.set_interval_with_callback_and_timeout_and_arguments_0(
        poll.into_js_value().unchecked_ref(),
        PERIOD_IN_MILLISECONDS,
    );
}

struct Watcher {
    gilrs: Gilrs,
    admission: Admission,
    /// The connected devices that count as pads.
    pads: Vec<GamepadId>,
    diagnostics: Diagnostics,
}

impl Watcher {
    fn new(diagnostics: Diagnostics) -> Option<Self> {
        let report = |error: &gilrs::Error| {
            diagnostics.warn(Code::Platform, format!("pads are not available: {error}"))
        };
        let gilrs = Gilrs::new().inspect_err(report).ok()?;
        Some(Self { gilrs, admission: Admission::from_environment(), pads: Vec::new(), diagnostics })
    }

    /// The news of the pads that are there already, for which gilrs sends no event.
    fn connect_present(&mut self) -> Vec<PadNews> {
        let present: Vec<_> = self.gilrs.gamepads().map(|(id, _)| id).collect();
        present.into_iter().flat_map(|id| self.connect(id)).collect()
    }

    fn news_of(&mut self, Event { id, event, .. }: Event) -> Vec<PadNews> {
        match event {
            EventType::Connected => self.connect(id),
            _ if self.pads.contains(&id) => {
                Vec::from_iter(translate(PadId(id.into()), event).map(PadNews::Input))
            }
            _ => Vec::new(),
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
