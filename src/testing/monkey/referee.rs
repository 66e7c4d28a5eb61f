//! What must hold after each step.

use crate::{
    focus,
    input::{ButtonState, Finger, Input, InputEvent, PadAxis, PadButton, PadId, TouchPhase},
    script::Step,
    style::State,
    testing::{Playable, audit::probe::screen_with_focus},
    ui::Ui,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Down {
    KeyboardMouse(Input),
    Pad(PadId, Input),
    Finger(Finger),
}

#[derive(Default)]
pub struct Referee {
    /// What is held down, each with whether the game has heard of it.
    down: Vec<(Down, bool)>,
    /// A stick may count as a button.
    tilted: Vec<(PadId, PadAxis)>,
}

impl Referee {
    pub fn play(&mut self, game: &mut impl Playable, step: &Step) -> Result<(), String> {
        match step {
            Step::Send(event) => {
                let is_the_games = !game.harness().send(event.clone()).consumed;
                self.hear(event, is_the_games)?;
            }
            other => game.play_step(other).map_err(|error| error.to_string())?,
        }
        game.harness().settle();
        check_focus(&game.harness().ui)?;
        if self.down.is_empty() && self.tilted.is_empty() && matches!(step, Step::Frame(_)) {
            check_nothing_is_pressed(&game.harness().ui)?;
        }
        game.check()
    }

    fn hear(&mut self, event: &InputEvent, is_the_games: bool) -> Result<(), String> {
        let (down, state) = match *event {
            InputEvent::Key(key, state) => (Down::KeyboardMouse(key.into()), state),
            InputEvent::Mouse(button, state) => (Down::KeyboardMouse(button.into()), state),
            InputEvent::PadButton(pad, button, state) => (Down::Pad(pad, button.into()), state),
            InputEvent::Touch(finger, TouchPhase::Started, _) => (Down::Finger(finger), ButtonState::Pressed),
            InputEvent::Touch(finger, TouchPhase::Ended | TouchPhase::Cancelled, _) => {
                (Down::Finger(finger), ButtonState::Released)
            }
            InputEvent::PadAxis(pad, axis, value) => {
                self.tilted.retain(|it| *it != (pad, axis));
                if value != 0.0 {
                    self.tilted.push((pad, axis));
                }
                // The axis may have released a press of its own button, whose release then has no owner.
                for it in &mut self.down {
                    it.1 |= matches!(it.0, Down::Pad(_, Input::Pad(button)) if follows_an_axis(button))
                }
                return Ok(());
            }
            InputEvent::PadDisconnected(pad) => {
                self.down.retain(|it| !matches!(it.0, Down::Pad(own, _) if own == pad));
                self.tilted.retain(|it| it.0 != pad);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let before = self.down.extract_if(.., |it| it.0 == down).next().map(|it| it.1);
        match state {
            ButtonState::Pressed => self.down.push((down, is_the_games || before == Some(true))),
            ButtonState::Released if is_the_games && before == Some(false) => {
                return Err(format!("the game got the release of {down:?}, and not its press"));
            }
            ButtonState::Released => {}
        }
        Ok(())
    }
}

fn follows_an_axis(button: PadButton) -> bool {
    button.as_stick().is_some() || matches!(button, PadButton::LeftTrigger | PadButton::RightTrigger)
}

fn check_focus(ui: &Ui) -> Result<(), String> {
    let coordinator = &ui.coordinator;
    for player in ui.players().filter(|&it| coordinator.view().focused(it).is_none()) {
        if screen_with_focus(coordinator, player)
            .is_some_and(|screen| focus::controls(&coordinator.tree, screen.0).next().is_some())
        {
            return Err(format!("the active screen of {player:?} has a usable control, and no focus"));
        }
    }
    Ok(())
}

fn check_nothing_is_pressed(ui: &Ui) -> Result<(), String> {
    let pressed = ui
        .coordinator
        .tree
        .nodes
        .iter()
        .find(|it| it.1.state.contains(State::PRESSED))
        .and_then(|it| ui.get(it.0));
    pressed.map_or(Ok(()), |it| Err(format!("a {} is pressed, and nothing is down", it.type_name())))
}
