//! Steps as text.

use std::fmt;

use super::{Script, Step};
use crate::input::{ButtonState, Input, InputEvent, WheelDelta};

fn quoted(text: &str) -> serde_json::Value {
    text.into()
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|it| writeln!(f, "{it}"))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Perform(action) => f.write_str(&action.name().to_lowercase()),
            Self::Focus(name) => write!(f, "focus {}", quoted(name)),
            Self::Move(at) => write!(f, "move {} {}", at.x, at.y),
            Self::Click(at) => write!(f, "click {} {}", at.x, at.y),
            Self::Scroll(by) => write!(f, "scroll {} {}", by.x, by.y),
            Self::Type(text) => write!(f, "type {}", quoted(text)),
            Self::Wait(time) => write!(f, "wait {}", time.as_secs_f64()),
            Self::Send(it) => event(it, f),
            Self::Frame(time) => write!(f, "frame {}", time.as_secs_f64()),
            Self::Resize(size) => write!(f, "resize {} {}", size.x, size.y),
            Self::ScaleFactor(scale) => write!(f, "scale {scale}"),
            Self::Act(seed) => write!(f, "act {seed}"),
        }
    }
}

fn event(event: &InputEvent, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let verb = |state: &ButtonState| if *state == ButtonState::Pressed { "press" } else { "release" };
    match event {
        InputEvent::Key(key, state) => write!(f, "{} {}", verb(state), Input::from(*key)),
        InputEvent::Mouse(button, state) => write!(f, "{} {}", verb(state), Input::from(*button)),
        InputEvent::PadButton(pad, button, state) => {
            write!(f, "{} {} {}", verb(state), Input::from(*button), pad.0)
        }
        InputEvent::KeyAlreadyDown(key) => write!(f, "held {}", Input::from(*key)),
        InputEvent::KeyLegend(key, letter) => {
            write!(f, "legend {} {}", Input::from(*key), quoted(&letter.to_string()))
        }
        InputEvent::Modifiers(modifiers) => {
            f.write_str("modifiers")?;
            modifiers.to_string().split_terminator('+').try_for_each(|name| write!(f, " {name}"))
        }
        InputEvent::Text(text) => write!(f, "text {}", quoted(text)),
        InputEvent::Composition(text, None) => write!(f, "compose {}", quoted(text)),
        InputEvent::Composition(text, Some(caret)) => {
            write!(f, "compose {} {} {}", caret.start, caret.end, quoted(text))
        }
        InputEvent::PointerMoved(at) => write!(f, "pointer {} {}", at.x, at.y),
        InputEvent::PointerEntered(at) => write!(f, "enter {} {}", at.x, at.y),
        InputEvent::PointerLeft => f.write_str("leave"),
        InputEvent::Wheel(WheelDelta::Lines(by)) => write!(f, "wheel {} {}", by.x, by.y),
        InputEvent::Wheel(WheelDelta::Pixels(by)) => write!(f, "swipe {} {}", by.x, by.y),
        InputEvent::MouseMotion(by) => write!(f, "motion {} {}", by.x, by.y),
        InputEvent::Touch(finger, phase, at) => write!(f, "touch {} {phase:?} {} {}", finger.0, at.x, at.y),
        InputEvent::PadConnected(pad, info) => {
            write!(f, "plug {} {:?} {}", pad.0, info.family, info.identity)
        }
        InputEvent::PadDisconnected(pad) => write!(f, "unplug {}", pad.0),
        InputEvent::PadAxis(pad, axis, value) => write!(f, "axis {} {axis:?} {value}", pad.0),
        InputEvent::WindowFocus(has_it) => f.write_str(if *has_it { "return" } else { "away" }),
        // Its nodes mean nothing in another run.
        InputEvent::Reader(_) => f.write_str("# a screen reader's request"),
    }
}
