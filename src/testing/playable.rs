//! What scripts and the monkey play.

use std::time::Duration;

use glam::Vec2;

use super::{FRAME, Harness};
use crate::{
    error::{Error, Result},
    input::{Action, Input, InputEvent, PlayerId, WheelDelta},
    script::{Script, Step},
    widgets::TextField,
};

/// A UI with whatever game stands behind it. A [`Harness`] is one, and so is a `Session`.
pub trait Playable {
    /// Its harness.
    fn harness(&mut self) -> &mut Harness;

    /// Updates the UI, and then the game. The input that the game gets is in [`Harness::game_input`].
    fn run_frame(&mut self, dt: Duration) {
        self.harness().game_input();
        self.harness().ui.update(dt);
    }

    /// Does something of the game's own that this number decides, such as opening a screen. A monkey calls it now and then.
    fn act(&mut self, _seed: u64) {}

    /// Says what is wrong, if anything is. A monkey asks after each step.
    fn check(&mut self) -> Result<(), String> {
        Ok(())
    }

    /// Plays a script. An error if it names a widget or an action that is not there.
    fn play(&mut self, script: &Script) -> Result<()> {
        script.steps.iter().try_for_each(|it| self.play_step(it))
    }

    /// Plays one step.
    fn play_step(&mut self, step: &Step) -> Result<()> {
        let harness = self.harness();
        let (origin, scale) = (
            harness.ui.coordinator.players.viewport(PlayerId::ONE).min,
            harness.ui.coordinator.players.scale(PlayerId::ONE),
        );
        let mut frames = 1;
        match step {
            Step::Perform(action) => harness.perform(*action)?,
            Step::Focus(name) => {
                let widget = harness.try_widget(name).ok_or_else(|| Error::NotFound(name.clone()))?.id();
                harness.ui.edit(widget)?.focus();
            }
            Step::Move(point) | Step::Click(point) => {
                let pixel: Vec2 = origin + *point * scale;
                // The first sight of a pointer is no movement.
                harness.send(InputEvent::PointerEntered(pixel + 0.25));
                if matches!(step, Step::Click(_)) {
                    harness.click_at(pixel)
                } else {
                    harness.move_pointer(pixel)
                };
            }
            Step::Scroll(by) => _ = harness.send(InputEvent::Wheel(WheelDelta::Pixels(*by * -scale))),
            Step::Type(text) => {
                let focused = harness.ui.player(PlayerId::ONE).focused();
                if focused
                    .and_then(|it| harness.ui.get(it)?.downcast::<TextField>())
                    .is_some_and(|it| !it.is_editing())
                {
                    harness.perform(Action::CONFIRM)?;
                }
                harness.type_text(text);
            }
            Step::Wait(time) => frames += time.div_duration_f32(FRAME).round() as u32,
            Step::Send(event) => (_, frames) = (harness.send(event.clone()), 0),
            Step::Frame(dt) => (_, frames) = (self.run_frame(*dt), 0),
            Step::Resize(size) => (_, frames) = (harness.ui.resize(size.x, size.y), 0),
            Step::ScaleFactor(scale) => (_, frames) = (harness.ui.set_scale_factor(*scale), 0),
            Step::Act(seed) => (_, frames) = (self.act(*seed), 0),
        }
        for _ in 0..frames {
            self.run_frame(FRAME);
        }
        Ok(())
    }
}

impl Playable for Harness {
    fn harness(&mut self) -> &mut Harness {
        self
    }
}

impl Harness {
    fn perform(&mut self, action: Action) -> Result<()> {
        let key = self
            .ui
            .player(PlayerId::ONE)
            .bindings()
            .chords(action)
            .find(|it| matches!(it.input, Input::Key(_)));
        self.press(key.ok_or_else(|| Error::Refused(format!("no key is bound to {}", action.name())))?);
        Ok(())
    }
}
