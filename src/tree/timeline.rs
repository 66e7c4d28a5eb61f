//! Keyframed animation of several properties and widgets.

use std::{any::Any, fmt, sync::Arc};

use glam::Vec2;

use super::{
    AnimatedProperty, AnimationTarget, Attachment, Edit, Element, Payload, Running, Signal, Target, Tree,
    Widget, WidgetId, WidgetType,
    tween::{Animations, Tweens, admitted},
};
use crate::{
    error::Result,
    geometry::sanitize,
    style::{Ease, PropertyInfo, Value},
};

/// The values that one property takes over time.
///
/// The property is a constant such as [`Style::OPACITY`](crate::Style::OPACITY), whose values the compiler checks, or a name.
#[derive(Clone, Debug)]
#[must_use]
pub struct Keyframes<T = Value> {
    track: Track,
    to_value: fn(T) -> Value,
}

/// Keyframes whose type is forgotten.
#[derive(Clone, Debug)]
struct Track {
    /// The name of the widget, unless it is the one that plays the timeline.
    widget: Option<String>,
    property: String,
    /// In the order of their times.
    keys: Vec<Keyframe>,
}

/// A value at a time, and the curve by which it is left.
#[derive(Clone, Debug)]
pub(crate) struct Keyframe {
    pub seconds: f32,
    pub value: Value,
    pub ease: Ease,
}

impl<T> Keyframes<T> {
    /// Keyframes for a property of the widget that plays the timeline.
    pub fn new<P: AnimatedProperty<T>>(property: P) -> Self {
        Self {
            track: Track { widget: None, property: property.into_name(), keys: Vec::new() },
            to_value: P::to_value,
        }
    }

    /// Keyframes for a property of a named descendant of the widget that plays the timeline.
    pub fn of(widget: impl Into<String>, property: impl AnimatedProperty<T>) -> Self {
        let mut keyframes = Self::new(property);
        keyframes.track.widget = Some(widget.into());
        keyframes
    }

    /// Adds a value at a time in seconds, which the property leaves at an even speed.
    pub fn key(self, seconds: f32, value: impl Into<T>) -> Self {
        self.eased_key(seconds, value, Ease::Linear)
    }

    /// Adds a value at a time in seconds, with the curve that leads from it to the next.
    pub fn eased_key(mut self, seconds: f32, value: impl Into<T>, ease: Ease) -> Self {
        let key =
            Keyframe { seconds: sanitize(seconds).max(0.0), value: (self.to_value)(value.into()), ease };
        let keys = &mut self.track.keys;
        keys.insert(keys.partition_point(|earlier| earlier.seconds <= key.seconds), key);
        self
    }
}

/// The value of a track at a time. There is at least one key.
pub(crate) fn keyed(keys: &[Keyframe], time: f32) -> Value {
    let next = keys.partition_point(|key| key.seconds <= time);
    let from = &keys[next.saturating_sub(1)];
    if next == 0 || next == keys.len() {
        return from.value.clone();
    }
    let to = &keys[next];
    let share = from.ease.at((time - from.seconds) / (to.seconds - from.seconds));
    from.value.mix(&to.value, share).unwrap_or_else(|| from.value.clone())
}

/// What a timeline does at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Looping {
    /// It stops.
    #[default]
    Once,
    /// It starts again.
    Loop,
    /// It goes back and forth.
    PingPong,
}

type MakeCue = dyn Fn() -> Payload + Send + Sync;

/// Keyframes for any properties, and cues that send messages. Clones are cheap, and many widgets can play one at once.
///
/// A property that is already being animated comes over to it smoothly.
///
/// ```
/// # use proscenium::{prelude::*, Ease, Keyframes, Timeline};
/// #[derive(Clone)]
/// struct Thud;
///
/// let stamp = Timeline::new()
///     .track(Keyframes::new(Style::SCALE).eased_key(0.0, 3.0, Ease::InQuad).key(0.25, 1.0))
///     .track(Keyframes::new("opacity").key(0.0, 0.0).key(0.1, 1.0))
///     .cue(0.25, Thud);
/// let verdict = text("Cleared").play(&stamp);
/// let menu = column().children((button("Retry"), button("Next"))).stagger(&Timeline::slide_in((0.0, 16.0), 0.3), 0.05);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Timeline(Arc<Score>);

#[derive(Clone, Default)]
struct Score {
    tracks: Vec<Track>,
    /// In the order of their times.
    cues: Vec<(f32, Arc<MakeCue>)>,
    duration: Option<f32>,
    looping: Looping,
}

impl Timeline {
    /// A timeline with no tracks and no cues.
    pub fn new() -> Self {
        Self::default()
    }

    /// An entrance that fades in.
    pub fn fade_in(seconds: f32) -> Self {
        Self::new().track(Keyframes::new("opacity").eased_key(0.0, 0.0, Ease::OutQuad).key(seconds, 1.0))
    }

    /// An entrance that fades in, and comes from this far away.
    pub fn slide_in(from: impl Into<Vec2>, seconds: f32) -> Self {
        let way = Keyframes::new("translation")
            .eased_key(0.0, from.into(), Ease::OutCubic)
            .key(seconds, Vec2::ZERO);
        Self::fade_in(seconds).track(way)
    }

    /// Adds the keyframes of a property.
    pub fn track<T>(mut self, keyframes: Keyframes<T>) -> Self {
        Arc::make_mut(&mut self.0).tracks.push(keyframes.track);
        self
    }

    /// Sends a clone of `message` each time that it crosses this time, either way.
    pub fn cue(mut self, seconds: f32, message: impl Any + Clone + Send + Sync) -> Self {
        let (cues, seconds) = (&mut Arc::make_mut(&mut self.0).cues, sanitize(seconds).max(0.0));
        cues.insert(
            cues.partition_point(|cue| cue.0 <= seconds),
            (seconds, Arc::new(move || Payload::new(message.clone()))),
        );
        self
    }

    /// Its length. By default it ends with its last key or cue.
    pub fn duration(mut self, seconds: f32) -> Self {
        Arc::make_mut(&mut self.0).duration = Some(sanitize(seconds).max(0.0));
        self
    }

    /// What it does at its end.
    pub fn looping(mut self, looping: Looping) -> Self {
        Arc::make_mut(&mut self.0).looping = looping;
        self
    }

    /// Its length in seconds.
    pub fn seconds(&self) -> f32 {
        let keys = self.0.tracks.iter().filter_map(|track| Some(track.keys.last()?.seconds));
        self.0.duration.unwrap_or_else(|| keys.chain(self.0.cues.iter().map(|cue| cue.0)).fold(0.0, f32::max))
    }

    /// The names of the properties that its tracks change.
    pub(super) fn properties(&self) -> impl Iterator<Item = &str> {
        self.0.tracks.iter().map(|track| track.property.as_str())
    }

    /// A copy of this timeline whose tracks for the playing widget itself start at the values that `present` gives.
    pub(super) fn starting_from(&self, present: impl Fn(&str) -> Option<Value>) -> Self {
        let mut timeline = self.clone();
        for (index, track) in self.0.tracks.iter().enumerate() {
            if track.widget.is_none()
                && track.keys.len() > 1
                && let Some(value) = present(&track.property)
            {
                Arc::make_mut(&mut timeline.0).tracks[index].keys[0].value = value;
            }
        }
        timeline
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.0.looping != Looping::Once && self.seconds() > 0.0
    }

    /// The time on it after it has played this long.
    pub(crate) fn time_after(&self, played: f64) -> f32 {
        let (length, played) = (f64::from(self.seconds()), played.max(0.0));
        (match self.0.looping {
            _ if !self.is_endless() => played.min(length),
            Looping::PingPong => length - (played % (2.0 * length) - length).abs(),
            _ => played % length,
        }) as f32
    }

    /// The messages of the cues after `from` and up to `to`, in order. A long jump gives those of its last round.
    pub(crate) fn cues_between(&self, from: f64, to: f64) -> Vec<Payload> {
        let length = f64::from(self.seconds());
        let round = match self.0.looping {
            _ if !self.is_endless() => f64::INFINITY,
            Looping::PingPong => 2.0 * length,
            _ => length,
        };
        let mut crossed = Vec::new();
        for (time, make) in
            self.0.cues.iter().map(|(time, make)| (f64::from(*time), make)).filter(|it| it.0 <= length)
        {
            let on_the_way_back =
                (round == 2.0 * length && time > 0.0 && time < length).then_some(round - time);
            for first in [time].into_iter().chain(on_the_way_back).filter(|&first| first <= to) {
                let last = to - (to - first) % round;
                if last > from {
                    crossed.push((last, make));
                }
            }
        }
        crossed.sort_by(|a, b| a.0.total_cmp(&b.0));
        crossed.into_iter().map(|(_, make)| make()).collect()
    }

    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Timeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Timeline({} tracks, {} s)", self.0.tracks.len(), self.seconds())
    }
}

/// A timeline whose cues are still to come.
pub(crate) struct Playing {
    /// Timelines are numbered as they start, and cues that are due in one frame are sent in that order.
    pub number: u64,
    pub timeline: Timeline,
    /// The widget and the property of each of its tracks.
    tracks: Vec<(WidgetId, &'static str)>,
    /// Seconds since it started. It is below 0 during a delay.
    pub clock: f64,
    /// How far its cues have been sent.
    pub cued: f64,
}

impl Playing {
    /// Whether other animations have replaced all its tracks.
    pub fn is_replaced(&self, tweens: &Tweens) -> bool {
        let is_its_own = |track| tweens.get(track).is_some_and(|running| running.plays(&self.timeline));
        !self.tracks.is_empty() && !self.tracks.iter().any(is_its_own)
    }
}

impl Running {
    fn plays(&self, timeline: &Timeline) -> bool {
        matches!(&self.target, AnimationTarget::Keys(playing, _) if playing.is(timeline))
    }
}

impl Animations {
    fn stop_cues(&mut self, widget: WidgetId, timeline: &Timeline) {
        if let Some(playing) = self.timelines.get_mut(&widget) {
            playing.retain(|playing| !playing.timeline.is(timeline));
            if playing.is_empty() {
                self.timelines.remove(&widget);
            }
        }
    }
}

impl<W: ?Sized> Element<W> {
    /// Plays a timeline from when it comes to life. A mistake in the timeline gives a warning.
    pub fn play(self, timeline: &Timeline) -> Self {
        self.attach(Attachment::Play { timeline: timeline.clone(), stagger: None })
    }

    /// Plays a timeline on each of its children from when it comes to life, one this many seconds after the other.
    pub fn stagger(self, timeline: &Timeline, interval: f32) -> Self {
        self.attach(Attachment::Play { timeline: timeline.clone(), stagger: Some(interval) })
    }
}

/// A timeline for each child of a container, with the seconds from one child's start to the next's.
pub(crate) struct Stagger {
    pub timeline: Timeline,
    pub interval: f32,
}

impl Tree {
    fn visible_children(&self, id: WidgetId) -> impl Iterator<Item = WidgetId> {
        self.nodes[id].children.iter().copied().filter(|&child| self.nodes[child].is_visible())
    }

    /// A container whose stagger need wait no longer, because it now has children or is gone.
    pub(crate) fn due_stagger(&self) -> Option<WidgetId> {
        let mut waiting = self.animations.waiting_staggers.keys().copied();
        waiting.find(|&id| !self.nodes.contains_key(id) || self.visible_children(id).next().is_some())
    }
}

impl<W: WidgetType + ?Sized> Edit<'_, W> {
    /// Plays a timeline from its start. An error, with nothing changed, if a widget, property or value does not fit.
    pub fn play(&mut self, timeline: &Timeline) -> Result<&mut Self> {
        self.play_after(timeline, 0.0)
    }

    /// Plays a timeline after a wait, during which its first keys show. It fails as [`play`](Self::play) does.
    pub fn play_after(&mut self, timeline: &Timeline, seconds: f32) -> Result<&mut Self> {
        let clock = -f64::from(sanitize(seconds).max(0.0));
        let tracks = self.resolve_tracks(timeline)?;
        let names = tracks.iter().map(|(widget, property, _)| (*widget, property.name)).collect();
        for (widget, property, keys) in tracks {
            let from = match self.tree.is_animated(widget, property) {
                true => {
                    self.tree.restyle();
                    self.tree.get(widget).and_then(|view| view.property(property.name))
                }
                false => {
                    let start = &keys[if self.tree.holds_still(property) { keys.len() - 1 } else { 0 }];
                    self.tree.edit(widget)?.set_property(property.name, start.value.clone())?;
                    None
                }
            };
            let (target, on_finish) = (AnimationTarget::Keys(timeline.clone(), keys), Signal::default());
            self.tree.start(Running {
                widget,
                property,
                target,
                clock,
                from,
                momentum: None,
                trail: None,
                on_finish,
            });
        }
        let animations = &mut self.tree.animations;
        animations.stop_cues(self.id, timeline);
        if !timeline.0.cues.is_empty() {
            animations.timelines_started += 1;
            let playing = Playing {
                number: animations.timelines_started,
                timeline: timeline.clone(),
                tracks: names,
                clock,
                cued: -1.0,
            };
            animations.timelines.entry(self.id).or_default().push(playing);
        }
        Ok(self)
    }

    /// Shows the values that a timeline has at one time, and stops it if it is playing. No cue is sent. It fails as
    /// [`play`](Self::play) does.
    pub fn seek(&mut self, timeline: &Timeline, seconds: f32) -> Result<&mut Self> {
        let tracks = self.resolve_tracks(timeline)?;
        self.stop(timeline);
        for (widget, property, keys) in tracks {
            self.tree.edit(widget)?.set_property(property.name, keyed(&keys, sanitize(seconds)))?;
        }
        Ok(self)
    }

    /// The widget, the property and the keys of each track that has keys.
    fn resolve_tracks(
        &mut self,
        timeline: &Timeline,
    ) -> Result<Vec<(WidgetId, PropertyInfo, Vec<Keyframe>)>> {
        let mut tracks = Vec::new();
        for track in timeline.0.tracks.iter().filter(|track| !track.keys.is_empty()) {
            let named =
                track.widget.as_ref().map(|name| self.tree.find::<dyn Widget>(self.id, name)).transpose()?;
            let widget = named.map_or(self.id, Target::id);
            let property = self.tree.edit(widget)?.property_info(&track.property)?;
            let keys = track
                .keys
                .iter()
                .map(|key| Ok(Keyframe { value: admitted(property, key.value.clone())?, ..*key }));
            tracks.push((widget, property, keys.collect::<Result<Vec<_>>>()?));
        }
        Ok(tracks)
    }

    /// Plays a timeline on each of its visible children, one this many seconds after the other. If it has none yet, as a list has
    /// none before its first layout, it does so when the first come.
    pub fn stagger(&mut self, timeline: &Timeline, interval: f32) -> Result<&mut Self> {
        self.tree.restyle();
        let shown: Vec<_> = self.tree.visible_children(self.id).collect();
        if shown.is_empty() {
            self.tree
                .animations
                .waiting_staggers
                .insert(self.id, Stagger { timeline: timeline.clone(), interval });
        }
        for (index, child) in shown.into_iter().enumerate() {
            self.tree.edit(child)?.play_after(timeline, index as f32 * interval)?;
        }
        Ok(self)
    }

    /// Stops a timeline that it or its descendants play, where it is.
    pub fn stop(&mut self, timeline: &Timeline) -> &mut Self {
        for id in self.tree.subtree(self.id).collect::<Vec<_>>() {
            let animations = &mut self.tree.animations;
            let own = animations.tweens.range((id, "")..).take_while(|((widget, _), _)| *widget == id);
            let tracks: Vec<_> =
                own.filter(|(_, running)| running.plays(timeline)).map(|(track, _)| *track).collect();
            for track in tracks {
                animations.tweens.remove(&track);
            }
            animations.stop_cues(id, timeline);
            animations
                .waiting_staggers
                .retain(|&widget, waiting| widget != id || !waiting.timeline.is(timeline));
            self.tree.note_motion(id);
        }
        self
    }
}
