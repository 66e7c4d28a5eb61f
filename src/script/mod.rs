//! A player's input as text.

mod read;
mod write;

use std::{path::Path, time::Duration};

use glam::{UVec2, Vec2};

use crate::{
    error::{Error, Result},
    input::{Action, InputEvent},
    storage, text_file,
};

/// Steps that [`Playable::play`](crate::testing::Playable::play) plays. It is read from text and displays as text, with
/// one step on each line. A recording and a monkey's failure are each one.
///
/// ```
/// use proscenium::{prelude::*, testing::{Harness, Playable}};
///
/// let mut game = Harness::new(640, 360);
/// game.open(Layer::MENU, column().children((button("Play"), button("Quit"))));
/// game.play(&"down; wait 0.1".parse()?)?;
/// assert_eq!(game.focused(), Some("Quit"));
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// The steps, in the order in which they are played.
    pub steps: Vec<Step>,
}

/// One step of a [`Script`]. A frame runs after each of the first seven, whose places are in UI units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// Presses and releases the first key of an action.
    Perform(Action),
    /// Asks for focus on the widget with this name, as game code would.
    Focus(String),
    /// Moves the mouse.
    Move(Vec2),
    /// Moves it and clicks.
    Click(Vec2),
    /// Scrolls what is under it by this much.
    Scroll(Vec2),
    /// Types, after Confirm if a text field only has focus.
    Type(String),
    /// Runs frames for this long.
    Wait(Duration),
    /// Hands over one raw event.
    Send(InputEvent),
    /// Runs one frame of this length.
    Frame(Duration),
    /// The window has this size in pixels.
    Resize(UVec2),
    /// The display has this scale factor.
    ScaleFactor(f32),
    /// Calls [`Playable::act`](crate::testing::Playable::act) with this number.
    Act(u64),
}

impl Script {
    /// The most steps that one is read or recorded with.
    pub const MAX_STEPS: usize = 2_000_000;

    /// Reads a script from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        text_file::read(path.as_ref(), 128)?.parse().map_err(|error: Error| error.in_file(path.as_ref()))
    }

    /// Writes the script to a file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        storage::replace(path.as_ref(), self.to_string().as_bytes()).map_err(Error::io(path.as_ref()))
    }
}
