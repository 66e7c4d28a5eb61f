//! Random input, and the shortest script that still fails.

mod generator;
mod referee;

use std::{
    fmt,
    panic::{AssertUnwindSafe, catch_unwind},
};

use super::Playable;
use crate::{
    opaque::opaque_debug,
    script::{Script, Step},
};
use generator::InputGenerator;
use referee::Referee;

/// Shrinking ends after this many replays.
const MOST_REPLAYS: usize = 2000;

/// Plays seeded random keys, pads, pointers, fingers, text, resizes, hot-plugs and focus loss. It fails on a panic, on
/// an error from [`Playable::check`], and if the UI breaks a promise: an active screen with a usable control has focus,
/// the game gets no release of a press that it never got, and nothing stays pressed once all is let go.
///
/// ```
/// use proscenium::{prelude::*, testing::{Harness, Monkey}};
///
/// let start = || {
///     let mut game = Harness::new(640, 360);
///     game.open(Layer::MENU, Screen::new(column().children((toggle(true), text_field("")))).closes_on_cancel(false));
///     game
/// };
/// Monkey::new(7).run(500, start).unwrap();
/// ```
pub struct Monkey {
    seed: u64,
    generator: InputGenerator,
    referee: Referee,
}

opaque_debug!(Monkey);

/// What a [`Monkey`] has found.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// The seed of the monkey that found the failure.
    pub seed: u64,
    /// What went wrong.
    pub cause: String,
    /// The fewest of its steps that still bring that about.
    pub script: Script,
}

impl Monkey {
    /// A monkey with this seed. The same seed plays the same game the same way.
    pub fn new(seed: u64) -> Self {
        Self { seed, generator: InputGenerator::new(seed), referee: Referee::default() }
    }

    /// Plays a game that `start` returns. After a failure it starts more, to see which steps can be left out.
    pub fn run<P: Playable>(mut self, steps: usize, start: impl Fn() -> P) -> Result<(), Failure> {
        let (mut game, mut played) = (start(), Vec::new());
        for _ in 0..steps {
            let (step, outcome) = self.step(&mut game);
            played.push(step);
            if let Err(cause) = outcome {
                return Err(shrink(
                    Failure { seed: self.seed, cause, script: Script { steps: played } },
                    start,
                ));
            }
        }
        Ok(())
    }

    /// Plays one step and keeps nothing, for a run too long to shrink.
    pub fn step(&mut self, game: &mut impl Playable) -> (Step, Result<(), String>) {
        let step = self.generator.next(&game.harness().ui);
        let outcome = judge(&mut self.referee, game, &step);
        (step, outcome)
    }

    /// Plays a script under a monkey's checks, as a test for a failure that has been mended.
    pub fn replay(script: &Script, game: &mut impl Playable) -> Result<(), String> {
        first_failure(&script.steps, game).map_or(Ok(()), |it| Err(it.1))
    }
}

fn judge(referee: &mut Referee, game: &mut impl Playable, step: &Step) -> Result<(), String> {
    catch_unwind(AssertUnwindSafe(|| referee.play(game, step))).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(format!("it panicked: {}", message.unwrap_or_default()))
    })
}

/// With how many steps it took.
fn first_failure(steps: &[Step], game: &mut impl Playable) -> Option<(usize, String)> {
    let mut referee = Referee::default();
    (1..).zip(steps).find_map(|(count, step)| Some((count, judge(&mut referee, game, step).err()?)))
}

/// Leaves out ever shorter stretches, for as long as it fails in the same way.
fn shrink<P: Playable>(mut failure: Failure, start: impl Fn() -> P) -> Failure {
    let kind = |cause: &str| cause.replace(|it: char| it.is_ascii_digit(), "");
    let (steps, mut replays) = (&mut failure.script.steps, 0);
    let mut length = steps.len().div_ceil(2);
    while length > 0 {
        let (before, mut end) = (steps.len(), steps.len());
        while end > 0 && replays < MOST_REPLAYS {
            let first = end.saturating_sub(length);
            let shorter = [&steps[..first], &steps[end..]].concat();
            if let Some((count, cause)) =
                first_failure(&shorter, &mut start()).filter(|it| kind(&it.1) == kind(&failure.cause))
            {
                *steps = shorter[..count].into();
                failure.cause = cause;
            }
            end = first.min(steps.len());
            replays += 1;
        }
        // A press and its release may only go together.
        length = if length == 1 && steps.len() < before { 2 } else { length / 2 }.min(steps.len());
    }
    failure
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "monkey {}: {}\n{}", self.seed, self.cause, self.script)
    }
}

/// As it displays, so that `unwrap` prints a script that can be pasted.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
