//! The feed of events on the HUD. `ui/hud/feed.dui` animates its lines in and out.

use std::collections::VecDeque;

use proscenium::{Result, prelude::*};

const MOST_LINES: usize = 4;
const SECONDS_TO_READ: f32 = 5.0;

struct Line {
    /// Its key in the feed's loop, by which its widget stays with it as lines above it go.
    id: u32,
    words: Phrase,
    age: f32,
}

#[derive(Default)]
pub struct Feed {
    lines: VecDeque<Line>,
    posted: u32,
    /// The last id and the count of the lines that the UI was given, which together tell whether those have changed.
    shown: Option<(u32, usize)>,
}

impl Feed {
    pub fn post(&mut self, words: Phrase) {
        self.posted += 1;
        self.lines.push_back(Line { id: self.posted, words, age: 0.0 });
        if self.lines.len() > MOST_LINES {
            self.lines.pop_front();
        }
    }

    /// Lines age by the game's time, so what was posted from a menu is still there to read afterwards.
    pub fn update(&mut self, ui: &mut Ui, game_dt: f32) -> Result<()> {
        self.lines.retain_mut(|line| {
            line.age += game_dt;
            line.age < SECONDS_TO_READ
        });
        let present = Some((self.posted, self.lines.len()));
        if self.shown != present {
            self.shown = present;
            let record = |line: &Line| {
                Data::record([("Id", Data::from(line.id)), ("Words", line.words.clone().into())])
            };
            ui.set_global("Feed", self.lines.iter().map(record).collect::<Data>())?;
        }
        Ok(())
    }
}
