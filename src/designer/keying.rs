//! What the timeline's panel does.

use proscenium::{
    Error,
    markup::{KeyId, TimelineDetail},
};

use super::{Designer, command::Animation, selection::Playhead, timeline::has_role};

impl Designer {
    pub(super) fn animate(&mut self, animation: Animation) {
        match animation {
            Animation::TogglePanel if self.timeline.is_open => {
                self.timeline.close();
                self.open_timeline(None);
            }
            Animation::TogglePanel => {
                self.timeline.is_open = true;
                self.open_first_timeline();
            }
            Animation::Open(name) => self.open_timeline(Some(name)),
            Animation::Add(name) => {
                let name = name.trim();
                if !name.is_empty()
                    && self.change(&format!("Added the timeline {name}"), |editor| editor.add_timeline(name))
                {
                    self.open_timeline(Some(name.into()));
                }
            }
            other => {
                let open = self.selection.playhead.as_ref().map(|playhead| &playhead.timeline);
                if let Some(timeline) =
                    self.editor.timelines().into_iter().find(|timeline| Some(&timeline.name) == open)
                {
                    self.change_timeline(&timeline, other);
                }
            }
        }
    }

    fn change_timeline(&mut self, timeline: &TimelineDetail, animation: Animation) {
        let (name, key) = (&*timeline.name, self.timeline.key.clone());
        let was_playing = std::mem::take(&mut self.timeline.is_playing);
        match (animation, key) {
            (Animation::Remove, _) => {
                self.change(&format!("Removed the timeline {name}"), |editor| editor.remove_timeline(name));
                self.open_first_timeline();
            }
            (Animation::Scrub(seconds), _) => {
                self.timeline.key = None;
                self.scrub(seconds);
            }
            (Animation::TogglePlay, _) if was_playing => self.scrub(self.playhead_seconds()),
            (Animation::TogglePlay, _) => {
                self.timeline.is_playing = true;
                self.timeline.played = Some(self.playhead_seconds())
                    .filter(|seconds| *seconds < self.timeline.length)
                    .unwrap_or(0.0);
            }
            (Animation::SetDuration(typed), _) => {
                let seconds =
                    Some(typed.trim()).filter(|typed| !typed.is_empty()).map(str::parse::<f32>).transpose();
                let seconds = self
                    .report(seconds.map_err(|_| Error::Refused("a duration is a number of seconds".into())));
                if let Some(seconds) = seconds.filter(|seconds| *seconds != timeline.duration) {
                    self.change("Set the duration", |editor| editor.set_duration(name, seconds));
                }
            }
            (Animation::SetLooping(looping), _) => {
                _ = self.change("Set the loop", |editor| editor.set_looping(name, looping))
            }
            (Animation::ToggleRole(property), _) if let Some(host) = timeline.host => {
                if has_role(&self.editor, timeline, property) {
                    self.change(&format!("Reset {property}"), |editor| editor.reset(host, property));
                } else {
                    self.change(&format!("Set {property}"), |editor| editor.set(host, property, name));
                }
            }
            (Animation::SelectKey(key), _) => self.select_key(timeline, key),
            (Animation::MoveKey(key, seconds), _) => {
                let is_moved = self.change("Moved the key", |editor| editor.move_key(&key, seconds));
                self.select_key(timeline, if is_moved { KeyId { seconds, ..key } } else { key });
            }
            (Animation::AddKey(track), _) if let Some(track) = timeline.tracks.get(track) => {
                if let Some(node) = track.node {
                    self.select(Some(node));
                    self.key_present_value(node, track.target.rsplit('.').next().unwrap_or_default());
                }
            }
            (Animation::SetEase(ease), Some(key)) => {
                _ = self.change("Set the ease", |editor| editor.set_ease(&key, ease))
            }
            (Animation::RemoveKey, Some(key)) => {
                self.timeline.key = None;
                self.change("Removed the key", |editor| editor.remove_key(&key));
            }
            _ => {}
        }
    }

    /// Moves the playhead on while the timeline plays. Returns whether it does.
    pub(super) fn play_timeline(&mut self, seconds: f32) -> bool {
        if !self.timeline.is_playing {
            return false;
        }
        let time = self.timeline.advance(seconds);
        if self.timeline.is_playing {
            self.show_time(time)
        } else {
            self.scrub(time)
        }
        true
    }

    fn open_first_timeline(&mut self) {
        self.open_timeline(self.editor.timelines().into_iter().next().map(|first| first.name));
    }

    fn open_timeline(&mut self, name: Option<String>) {
        self.selection.playhead = name.map(|timeline| Playhead { timeline, seconds: 0.0 });
        self.timeline.key = None;
        self.timeline.is_playing = false;
        self.show_file();
    }

    fn select_key(&mut self, timeline: &TimelineDetail, key: KeyId) {
        if let Some(node) = timeline.tracks.get(key.track).and_then(|track| track.node) {
            self.select(Some(node));
        }
        self.show_time(key.seconds);
        self.timeline.key = Some(key);
    }

    fn playhead_seconds(&self) -> f32 {
        self.selection.playhead.as_ref().map_or(0.0, |playhead| playhead.seconds)
    }

    /// The playhead rests on hundredths of a second, so that keys get round times.
    fn scrub(&mut self, seconds: f32) {
        self.show_time((seconds * 100.0).round() / 100.0);
        self.is_stale = true;
    }

    fn show_time(&mut self, seconds: f32) {
        if let Some(playhead) = &mut self.selection.playhead {
            playhead.seconds = seconds.max(0.0);
            self.stage.seek(&self.editor, playhead);
        }
    }
}
