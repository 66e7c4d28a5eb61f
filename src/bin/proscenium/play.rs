//! The steps of `--play`.

use std::str::FromStr;

use proscenium::{
    Action, Input, InputEvent, PlayerId, ScreenId, Ui, WheelDelta,
    glam::Vec2,
    testing::{FRAME, Harness},
    widgets::TextField,
};

use crate::{Failure, Outcome, options::tell_missing, state};

const LONGEST_WAIT: f32 = 3600.0;
const ACTIONS: [Action; 10] = [
    Action::UP,
    Action::DOWN,
    Action::LEFT,
    Action::RIGHT,
    Action::NEXT,
    Action::PREVIOUS,
    Action::CONFIRM,
    Action::CANCEL,
    Action::NEXT_TAB,
    Action::PREVIOUS_TAB,
];

#[derive(Clone, Default)]
pub struct Script(pub Vec<Step>);

/// Places are in UI units.
#[derive(Clone)]
pub enum Step {
    Perform(Action),
    Focus(String),
    Move(Vec2),
    Click(Vec2),
    Scroll(Vec2),
    Type(String),
    Wait(f32),
}

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut is_quoted, mut is_escaped) = (false, false);
        let ends_step = |letter| {
            is_quoted ^= letter == '"' && !is_escaped;
            is_escaped = letter == '\\' && !is_escaped;
            !is_quoted && matches!(letter, ';' | '\n' | '\r')
        };
        let steps = text.split(ends_step).map(str::trim).filter(|it| !it.is_empty());
        steps
            .map(|it| step(it).map_err(|expected| format!("in `{it}`: expected {expected}")))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

fn step(text: &str) -> Result<Step, String> {
    let (verb, rest) =
        text.split_once(char::is_whitespace).map_or((text, ""), |(verb, rest)| (verb, rest.trim()));
    let numbers: Option<Vec<f32>> =
        rest.split_whitespace().map(|it| it.parse().ok().filter(|it: &f32| it.is_finite())).collect();
    let pair =
        || if let Some(&[x, y]) = numbers.as_deref() { Ok(Vec2::new(x, y)) } else { Err("two numbers") };
    Ok(match (verb, numbers.as_deref()) {
        ("focus", _) if !rest.is_empty() => Step::Focus(rest.into()),
        ("focus", _) => Err("an id")?,
        ("move", _) => Step::Move(pair()?),
        ("click", _) => Step::Click(pair()?),
        ("scroll", _) => Step::Scroll(pair()?),
        ("type", _) => Step::Type(serde_json::from_str(rest).map_err(|_| "text in double quotes")?),
        ("wait", Some(&[seconds])) if (0.0..=LONGEST_WAIT).contains(&seconds) => Step::Wait(seconds),
        ("wait", _) => Err(format!("a number of seconds up to {LONGEST_WAIT}"))?,
        _ => {
            let action =
                ACTIONS.into_iter().find(|it| rest.is_empty() && it.name().eq_ignore_ascii_case(verb));
            let actions = || ACTIONS.map(|it| it.name().to_lowercase()).join(", ");
            Step::Perform(
                action
                    .ok_or_else(|| format!("one of {}, focus, move, click, scroll, type, wait", actions()))?,
            )
        }
    })
}

impl Step {
    /// `follow` sees the UI before each update, which would expire some of its news.
    pub fn play(
        &self,
        harness: &mut Harness,
        screen: ScreenId,
        scale: f32,
        mut follow: &mut dyn FnMut(&mut Ui),
    ) -> Outcome {
        match self {
            Self::Perform(action) => {
                let player = harness.ui.player(PlayerId::ONE);
                let key = player.bindings().chords(*action).find(|it| matches!(it.input, Input::Key(_)));
                harness.press(
                    key.ok_or_else(|| Failure::Other(format!("no key is bound to {}", action.name())))?,
                );
            }
            Self::Focus(id) => {
                let found = state::named(&harness.ui, screen)
                    .into_iter()
                    .find(|it| it.0.to_lowercase() == id.to_lowercase());
                let widget = found
                    .ok_or_else(|| {
                        Failure::Other(format!("in `focus {id}`: no node on the screen has that id"))
                    })?
                    .1
                    .id();
                harness.ui.edit(widget)?.focus();
            }
            Self::Move(point) | Self::Click(point) => {
                // The first sight of a pointer is no movement.
                harness.send(InputEvent::PointerEntered(*point * scale + 0.25));
                harness.move_pointer(*point * scale);
                if matches!(self, Self::Click(_)) {
                    harness.click_at(*point * scale);
                }
            }
            Self::Scroll(by) => _ = harness.send(InputEvent::Wheel(WheelDelta::Pixels(*by * -scale))),
            Self::Type(text) => {
                // A field that only has focus waits for Confirm.
                let focused = harness.ui.player(PlayerId::ONE).focused();
                let field = focused.and_then(|it| harness.ui.get(it)?.downcast::<TextField>());
                if field.is_some_and(|it| !it.is_editing()) {
                    Self::Perform(Action::CONFIRM).play(harness, screen, scale, &mut follow)?;
                }
                harness.type_text(text);
            }
            Self::Wait(seconds) => {
                (0..(seconds / FRAME.as_secs_f32()).round() as u32).for_each(|_| frame(harness))
            }
        }
        follow(&mut harness.ui);
        frame(harness);
        Ok(())
    }
}

fn frame(harness: &mut Harness) {
    harness.frame();
    tell_missing(&mut harness.ui);
}

/// Lets finite animations come to their end.
pub fn settle(harness: &mut Harness) {
    frame(harness);
    harness.finish_animations();
    tell_missing(&mut harness.ui);
}
