//! The queues of subtitles.

mod displays;
mod line;

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

pub use line::{Subtitle, SubtitleSettings};

use crate::{coordinator::Coordinator, diagnostic::Code, input::PlayerId, locale::Syntax, players::Players};
use displays::Displays;

const MOST_WAITING: usize = 1024;
const MOST_SOUNDS: usize = 3;
/// A line with no time of its own shows for this long, and a second more for each so many letters.
const LEAST_SECONDS: f32 = 1.5;
const LETTERS_A_SECOND: f32 = 15.0;

#[derive(Default)]
pub(crate) struct Subtitles {
    settings: SubtitleSettings,
    is_paused: bool,
    /// Whether something has changed that the next update must show.
    is_stale: bool,
    displays: Displays,
    /// One for each player who has lines of their own, and under `None` that for everyone.
    tracks: BTreeMap<Option<PlayerId>, Track>,
}

#[derive(Default)]
struct Track {
    /// The first is the one whose turn it is.
    speech: VecDeque<Timed>,
    sounds: Vec<Timed>,
}

struct Timed {
    line: Subtitle,
    /// How long it has had its turn, or `None` until an update has seen it. That update's time lay before it.
    age: Option<Duration>,
    length: Duration,
}

impl Timed {
    fn end(&self) -> Duration {
        self.line.delay + self.length
    }

    fn is_showing(&self) -> bool {
        self.age.is_some_and(|age| age >= self.line.delay)
    }

    /// Lets time pass. Once it has ended, this returns the time that is left over.
    fn advance(&mut self, dt: Duration) -> Option<Duration> {
        let age = *self.age.insert(self.age.map_or(Duration::ZERO, |age| age + dt));
        age.checked_sub(self.end())
    }

    fn next_change_in(&self) -> Duration {
        let due = if self.is_showing() { self.end() } else { self.line.delay };
        self.age.map_or(Duration::ZERO, |age| due.saturating_sub(age))
    }
}

impl Subtitles {
    pub fn add(&mut self, coordinator: &Coordinator, line: Subtitle) {
        let time_to_read = || {
            let catalog = &coordinator.tree.resources.typesetter.catalog;
            let words = catalog.translate(
                &line.words,
                coordinator.tree.resources.language,
                Syntax::Plain,
                &mut Vec::new(),
            );
            Duration::from_secs_f32(LEAST_SECONDS + words.text.chars().count() as f32 / LETTERS_A_SECOND)
        };
        let length = line.length.unwrap_or_else(time_to_read);
        let track = self.tracks.entry(line.player).or_default();
        if line.is_sound {
            track.sounds.retain(|known| known.line.words != line.words);
            track.sounds.drain(..track.sounds.len().saturating_sub(MOST_SOUNDS - 1));
            track.sounds.push(Timed { line, age: None, length });
            return;
        }
        if line.interrupts {
            track.speech.clear();
        }
        if track.speech.len() < MOST_WAITING {
            track.speech.push_back(Timed { line, age: None, length });
        } else {
            let fault = format!("{MOST_WAITING} subtitles are waiting, so further ones are left out");
            coordinator.tree.diagnostics.warn(Code::OverLimit, fault);
        }
    }

    pub fn clear(&mut self) {
        self.is_stale |= !std::mem::take(&mut self.tracks).is_empty();
    }

    /// Ends the speech that shows, so that the next has its turn.
    pub fn skip(&mut self) {
        for track in self.tracks.values_mut() {
            self.is_stale |= track.speech.pop_front().is_some();
        }
    }

    pub fn has_speech(&self) -> bool {
        self.tracks.values().any(|track| !track.speech.is_empty())
    }

    pub fn settings(&self) -> SubtitleSettings {
        self.settings
    }

    pub fn set_settings(&mut self, settings: SubtitleSettings) {
        self.is_stale |= std::mem::replace(&mut self.settings, settings) != settings;
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_stale |= std::mem::replace(&mut self.is_paused, is_paused) != is_paused;
    }

    #[inline]
    pub fn update(&mut self, coordinator: &mut Coordinator, dt: Duration) {
        self.is_stale = false;
        if self.tracks.is_empty() && self.displays.is_empty() {
            return;
        }
        self.tracks.retain(|player, track| {
            if !self.is_paused {
                track.advance(dt);
            }
            let is_there = player.is_none_or(|player| coordinator.players.has_joined(player));
            is_there && !(track.speech.is_empty() && track.sounds.is_empty())
        });
        let due = self.lines_by_viewport(&coordinator.players);
        self.displays.show(coordinator, due, self.settings);
    }

    /// The lines that should show in each player's viewport, or under `None` across the window.
    fn lines_by_viewport(&self, players: &Players) -> BTreeMap<Option<PlayerId>, Vec<Subtitle>> {
        let lines_of = |owner| {
            self.tracks.get(&owner).into_iter().flat_map(|track| track.lines(self.settings, self.is_paused))
        };
        let has_own_view = |player| players.viewport(player) != players.window().area();
        let ids = players.ids();
        let mut due = BTreeMap::new();
        // Lines across the window would run through a player's own, so meanwhile each viewport has them too.
        if ids.iter().any(|&player| has_own_view(player) && lines_of(Some(player)).next().is_some()) {
            for player in ids {
                due.insert(Some(player), lines_of(None).chain(lines_of(Some(player))).cloned().collect());
            }
        } else {
            due.insert(None, self.tracks.keys().flat_map(|&owner| lines_of(owner)).cloned().collect());
        }
        due.retain(|_, lines: &mut Vec<_>| !lines.is_empty());
        due
    }

    pub fn next_change_in(&self) -> Option<Duration> {
        if self.is_stale {
            return Some(Duration::ZERO);
        }
        let running = self.tracks.values().filter(|_| !self.is_paused);
        running
            .flat_map(|track| track.sounds.iter().chain(track.speech.front()))
            .map(Timed::next_change_in)
            .min()
    }
}

impl Track {
    fn advance(&mut self, mut dt: Duration) {
        self.sounds.retain_mut(|sound| sound.advance(dt).is_none());
        while let Some(left_over) = self.speech.front_mut().and_then(|line| line.advance(dt)) {
            self.speech.pop_front();
            // The next keeps time with its recording, however long a frame was.
            if let Some(next) = self.speech.front_mut() {
                next.age = Some(Duration::ZERO);
            }
            dt = left_over;
        }
    }

    /// Those that should show now, from the top down.
    fn lines(&self, settings: SubtitleSettings, is_paused: bool) -> impl Iterator<Item = &Subtitle> {
        let sounds = self.sounds.iter().filter(move |_| settings.shows_sounds);
        let all = sounds.chain(self.speech.front().filter(|_| settings.shows_speech));
        all.filter(move |timed| timed.is_showing() && !is_paused).map(|timed| &timed.line)
    }
}
