//! Text as steps.

use std::{fmt::Debug, str::FromStr, time::Duration};

use glam::{UVec2, Vec2};

use super::{Script, Step};
use crate::{
    error::{Error, Result},
    input::Modifiers,
    input::{
        Action, ButtonState, Finger, Input, InputEvent, Key, PadAxis, PadFamily, PadId, PadInfo, TouchPhase,
        WheelDelta,
    },
};

const LONGEST_WAIT: f64 = 3600.0;
const ACTIONS: [Action; 11] = [
    Action::UP,
    Action::DOWN,
    Action::LEFT,
    Action::RIGHT,
    Action::NEXT,
    Action::PREVIOUS,
    Action::CONFIRM,
    Action::CANCEL,
    Action::MENU,
    Action::NEXT_TAB,
    Action::PREVIOUS_TAB,
];

/// What goes wrong says what was expected.
type Outcome<T> = Result<T, String>;

impl FromStr for Script {
    type Err = Error;

    /// Steps are parted by `;` or new lines. A line that starts with `#` is a comment.
    fn from_str(text: &str) -> Result<Self> {
        let mut steps = Vec::new();
        let lines = text
            .lines()
            .flat_map(|it| it.split('\r'))
            .zip(1..)
            .filter(|it| !it.0.trim_start().starts_with('#'));
        for (text, line) in lines {
            let (mut is_quoted, mut is_escaped) = (false, false);
            let ends_step = |letter| {
                is_quoted ^= letter == '"' && !is_escaped;
                is_escaped = letter == '\\' && !is_escaped;
                !is_quoted && letter == ';'
            };
            for text in text.split(ends_step).map(str::trim).filter(|it| !it.is_empty()) {
                let outcome = if steps.len() < Self::MAX_STEPS {
                    step(text)
                } else {
                    Err(format!("at most {} steps", Self::MAX_STEPS))
                };
                let start = &text[..text.floor_char_boundary(80)];
                steps.push(outcome.map_err(|expected| Error::AtLine {
                    line,
                    message: format!("in `{start}`: expected {expected}"),
                })?);
            }
        }
        Ok(Self { steps })
    }
}

/// What is left of a step.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn next(&mut self) -> &'a str {
        let (word, rest) = self.0.split_once(char::is_whitespace).unwrap_or((self.0, ""));
        self.0 = rest.trim_start();
        word
    }

    fn whole<T: FromStr>(&mut self) -> Outcome<T> {
        self.next().parse().map_err(|_| "a whole number".into())
    }

    fn number(&mut self) -> Outcome<f32> {
        self.next().parse().ok().filter(|it: &f32| it.is_finite()).ok_or("a number".into())
    }

    fn pair(&mut self) -> Outcome<Vec2> {
        self.number().and_then(|x| Ok(Vec2::new(x, self.number()?))).map_err(|_| "two numbers".into())
    }

    fn seconds(&mut self, most: f64) -> Outcome<Duration> {
        let seconds = self.next().parse().ok().filter(|it| (0.0..=most).contains(it));
        seconds.map(Duration::from_secs_f64).ok_or_else(|| format!("a number of seconds up to {most}"))
    }

    fn text(&mut self) -> Outcome<String> {
        serde_json::from_str(std::mem::take(&mut self.0)).map_err(|_| "text in double quotes".into())
    }

    fn one_of<T: Debug + Copy>(&mut self, all: &[T]) -> Outcome<T> {
        let word = self.next();
        all.iter()
            .copied()
            .find(|it| format!("{it:?}").eq_ignore_ascii_case(word))
            .ok_or_else(|| format!("one of {all:?}"))
    }

    fn input(&mut self) -> Outcome<Input> {
        self.next().parse().map_err(|_| "a key or button, such as W, Enter, Mouse.Left or Pad.South".into())
    }

    fn key(&mut self) -> Outcome<Key> {
        if let Input::Key(key) = self.input()? { Ok(key) } else { Err("a key".into()) }
    }
}

fn step(text: &str) -> Outcome<Step> {
    let mut words = Words(text);
    let verb = words.next().to_lowercase();
    let step = match verb.as_str() {
        "focus" if words.0.starts_with('"') => Step::Focus(words.text()?),
        "focus" if words.0.is_empty() => Err("an id")?,
        "focus" => Step::Focus(std::mem::take(&mut words.0).into()),
        "move" => Step::Move(words.pair()?),
        "click" => Step::Click(words.pair()?),
        "scroll" => Step::Scroll(words.pair()?),
        "type" => Step::Type(words.text()?),
        "wait" => Step::Wait(words.seconds(LONGEST_WAIT)?),
        "frame" => Step::Frame(words.seconds(1.0e6)?),
        "resize" => Step::Resize(UVec2::new(words.whole()?, words.whole()?)),
        "scale" => Step::ScaleFactor(words.number()?),
        "act" => Step::Act(words.whole()?),
        _ if let Some(action) = ACTIONS.into_iter().find(|it| it.name().eq_ignore_ascii_case(&verb)) => {
            Step::Perform(action)
        }
        _ => Step::Send(event(&verb, &mut words)?),
    };
    if words.0.is_empty() { Ok(step) } else { Err("nothing more".into()) }
}

fn event(verb: &str, words: &mut Words) -> Outcome<InputEvent> {
    use {PadAxis::*, PadFamily::*, TouchPhase::*};
    Ok(match verb {
        "press" | "release" => {
            let state = if verb == "press" { ButtonState::Pressed } else { ButtonState::Released };
            match words.input()? {
                Input::Key(key) => InputEvent::Key(key, state),
                Input::Mouse(button) => InputEvent::Mouse(button, state),
                Input::Wheel(direction) => InputEvent::notch(direction, state),
                Input::Pad(button) => InputEvent::PadButton(
                    PadId(if words.0.is_empty() { 0 } else { words.whole()? }),
                    button,
                    state,
                ),
            }
        }
        "held" => InputEvent::KeyAlreadyDown(words.key()?),
        "legend" => InputEvent::KeyLegend(words.key()?, words.text()?.parse().map_err(|_| "one letter")?),
        "modifiers" => {
            let named = std::mem::take(&mut words.0).split_whitespace().map(Modifiers::named);
            InputEvent::Modifiers(named.collect::<Option<_>>().ok_or("any of Ctrl, Alt, Shift and Super")?)
        }
        "text" => InputEvent::Text(words.text()?),
        "compose" => {
            let caret = if words.0.starts_with('"') { None } else { Some(words.whole()?..words.whole()?) };
            InputEvent::Composition(words.text()?, caret)
        }
        "pointer" => InputEvent::PointerMoved(words.pair()?),
        "enter" => InputEvent::PointerEntered(words.pair()?),
        "leave" => InputEvent::PointerLeft,
        "wheel" => InputEvent::Wheel(WheelDelta::Lines(words.pair()?)),
        "swipe" => InputEvent::Wheel(WheelDelta::Pixels(words.pair()?)),
        "motion" => InputEvent::MouseMotion(words.pair()?),
        "touch" => InputEvent::Touch(
            Finger(words.whole()?),
            words.one_of(&[Started, Moved, Ended, Cancelled])?,
            words.pair()?,
        ),
        "plug" => {
            let pad = PadId(words.whole()?);
            InputEvent::PadConnected(
                pad,
                PadInfo::new(words.one_of(&[Xbox, PlayStation, Switch, SteamDeck, Generic])?, words.whole()?),
            )
        }
        "unplug" => InputEvent::PadDisconnected(PadId(words.whole()?)),
        "axis" => {
            let pad = PadId(words.whole()?);
            InputEvent::PadAxis(
                pad,
                words.one_of(&[LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger])?,
                words.number()?,
            )
        }
        "away" | "return" => InputEvent::WindowFocus(verb == "return"),
        _ => {
            let actions = ACTIONS.map(|it| it.name().to_lowercase()).join(", ");
            return Err(format!("one of {actions}, focus, move, click, scroll, type, wait, or a raw event"));
        }
    })
}
