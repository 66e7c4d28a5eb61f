//! Reading and changing a file's timelines.

use super::{
    Editor, NodeId, literal,
    refusal::refuse,
    tracks::{WrittenKey, change_keys, check_time, host_of, subject_of, timeline_named},
};
use crate::{
    error::Result,
    markup::syntax::{
        Document,
        ast::{self, Form},
        is_name,
    },
    name,
    style::{Ease, PropertyValue, Value},
    tree::Looping,
};

/// One timeline of a file, from [`Editor::timelines`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimelineDetail {
    /// The timeline's name.
    pub name: String,
    /// The first node that plays it, or else the root. The tracks that name no widget animate this node.
    pub host: Option<NodeId>,
    /// Its length in seconds, if it does not end with its last key or cue.
    pub duration: Option<f32>,
    /// What it does at its end.
    pub looping: Looping,
    /// Its tracks, in the order of their lines.
    pub tracks: Vec<TrackDetail>,
    /// The time and the event of each cue.
    pub cues: Vec<(f32, String)>,
}

/// The keys of one property in a timeline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackDetail {
    /// What it animates, as it is written, such as `Title.Opacity`.
    pub target: String,
    /// The node that it animates, unless that is inside an instance.
    pub node: Option<NodeId>,
    /// Its keys, in the order in which they are written.
    pub keys: Vec<KeyDetail>,
}

/// One value of a track.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeyDetail {
    /// The key's time.
    pub seconds: f32,
    /// The value, as it is written.
    pub value: String,
    /// The shape of the segment that leaves the key.
    pub ease: Ease,
}

/// Names one key of one timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyId {
    /// The timeline's name.
    pub timeline: String,
    /// The index of the track among its [`tracks`](TimelineDetail::tracks).
    pub track: usize,
    /// The key's time.
    pub seconds: f32,
}

fn setting<'a>(timeline: &'a ast::Timeline, name: &str) -> Option<&'a (ast::Word, ast::Value)> {
    timeline.settings.iter().rfind(|(known, _)| known.key() == name)
}

fn key_detail(document: &Document, key: &ast::Key) -> KeyDetail {
    let ease = key
        .ease
        .as_ref()
        .and_then(|word| Ease::from_value(Ease::KIND.admit(Value::Text(word.text.to_string()))?));
    KeyDetail {
        seconds: key.seconds as f32,
        value: literal::to_typed(None, &key.value, document),
        ease: ease.unwrap_or(Ease::Linear),
    }
}

fn index_of(keys: &[WrittenKey], key: &KeyId) -> Result<usize> {
    keys.iter()
        .position(|known| known.is_at(key.seconds))
        .map_or_else(|| refuse("the key is no longer in the timeline"), Ok)
}

/// Timelines. To add a key or change its value, [`set`](Self::set) a property [at that time](super::EditTarget::at_key).
impl Editor {
    /// The timelines that are written in the file.
    pub fn timelines(&self) -> Vec<TimelineDetail> {
        let Ok(document) = self.document() else { return Vec::new() };
        let detail = |timeline: &ast::Timeline| {
            let host = host_of(self, &timeline.name.text);
            let track = |track: &ast::Track| TrackDetail {
                target: track.target.text.to_string(),
                node: subject_of(self, host, track).0,
                keys: track.keys.iter().map(|key| key_detail(document, key)).collect(),
            };
            TimelineDetail {
                name: timeline.name.text.to_string(),
                host,
                duration: match setting(timeline, "duration").map(|(_, value)| &value.form) {
                    Some(Form::Number(seconds)) => Some(*seconds as f32),
                    _ => None,
                },
                looping: match setting(timeline, "loop").map(|(_, value)| &value.form) {
                    Some(Form::Name(word)) if name::same(word, "Loop") => Looping::Loop,
                    Some(Form::Name(word)) if name::same(word, "PingPong") => Looping::PingPong,
                    _ => Looping::Once,
                },
                tracks: timeline.tracks.iter().map(track).collect(),
                cues: timeline
                    .cues
                    .iter()
                    .map(|(seconds, event)| (*seconds as f32, event.text.to_string()))
                    .collect(),
            }
        };
        document.file.timelines.iter().filter(|timeline| !timeline.is_external).map(detail).collect()
    }

    /// Adds a timeline with no tracks. To have a node play it as its entrance, set that node's `EnterAnimation`.
    pub fn add_timeline(&mut self, name: &str) -> Result<()> {
        self.check_writable()?;
        if !is_name(name) {
            return refuse(format!("`{}` cannot be the name of a timeline", name.escape_debug()));
        }
        let mut patch = self.patch()?;
        patch.add_declaration(&format!("timeline {name} {{\n}}"));
        self.commit([self.change(patch)?]).map(drop)
    }

    /// Removes a timeline. It is an error while a line of the file still plays it.
    pub fn remove_timeline(&mut self, name: &str) -> Result<()> {
        self.check_writable()?;
        let mut patch = self.patch()?;
        patch.remove_declaration(timeline_named(self, name)?.extent.span);
        self.commit([self.change(patch)?]).map(drop)
    }

    /// Gives a timeline a length in seconds. With `None` it ends with its last key or cue.
    pub fn set_duration(&mut self, timeline: &str, seconds: Option<f32>) -> Result<()> {
        seconds.map(check_time).transpose()?;
        self.write_setting(timeline, "duration", seconds.map(literal::number))
    }

    /// Sets what a timeline does at its end.
    pub fn set_looping(&mut self, timeline: &str, looping: Looping) -> Result<()> {
        self.write_setting(timeline, "loop", (looping != Looping::Once).then(|| format!("{looping:?}")))
    }

    /// Moves a key to another time. It is an error if its track has a key there.
    pub fn move_key(&mut self, key: &KeyId, seconds: f32) -> Result<()> {
        check_time(seconds)?;
        change_keys(self, &key.timeline, key.track, |keys| {
            let index = index_of(keys, key)?;
            if !keys[index].is_at(seconds) && keys.iter().any(|other| other.is_at(seconds)) {
                return refuse("the track has a key at that time already");
            }
            keys[index].seconds = seconds.into();
            Ok(())
        })
    }

    /// Shapes the segment that leaves a key.
    pub fn set_ease(&mut self, key: &KeyId, ease: Ease) -> Result<()> {
        change_keys(self, &key.timeline, key.track, |keys| {
            let index = index_of(keys, key)?;
            keys[index].ease = ease.to_value().to_typed().filter(|_| ease != Ease::Linear);
            Ok(())
        })
    }

    /// Removes a key, and with the last one its track.
    pub fn remove_key(&mut self, key: &KeyId) -> Result<()> {
        change_keys(self, &key.timeline, key.track, |keys| {
            index_of(keys, key).map(|index| _ = keys.remove(index))
        })
    }

    fn write_setting(&mut self, timeline: &str, name: &str, value: Option<String>) -> Result<()> {
        self.check_writable()?;
        let (timeline, mut patch) = (timeline_named(self, timeline)?, self.patch()?);
        match (setting(timeline, name), value) {
            (Some((_, old)), Some(value)) => patch.replace(old.span, value),
            (Some((word, old)), None) => patch.remove(word.span.to(old.span)),
            (None, Some(value)) => patch.add_lines(timeline.extent, None, &[format!("{name} = {value}")]),
            (None, None) => {}
        }
        self.commit([self.change(patch)?]).map(drop)
    }
}
