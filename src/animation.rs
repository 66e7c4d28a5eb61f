//! The animation pass: moves each tween, spring and timeline on.

use std::time::Duration;

use crate::{
    style::{Ease, Length, Value},
    tree::{AnimationTarget, Curve, Pass, Payload, Running, Sample, Spring, Tree, WidgetId, keyed},
};

/// Frame times seldom add up to a round number.
const SLACK: f64 = 1e-4;
/// How long a property takes to come over to a timeline from an animation that the timeline interrupts.
const HANDOVER: f32 = 0.15;

/// Returns the messages of the tweens that ended and of the cues that were crossed.
pub(crate) fn run(tree: &mut Tree, dt: Duration) -> Vec<(WidgetId, Payload)> {
    tree.advance_glides();
    tree.advance_exits();
    tree.advance_scroll_lags(dt);
    let animations = &tree.animations;
    let timer = if !animations.tweens.is_empty() {
        tree.stats.profile.start(Pass::Animate, animations.tweens.keys().map(|(widget, _)| widget))
    } else if !(animations.blends.is_empty() && animations.timelines.is_empty()) {
        tree.stats.profile.start(Pass::Animate, animations.blends.keys())
    } else {
        return Vec::new();
    };
    let messages = advance_all(tree, dt);
    tree.stats.profile.stop(timer);
    messages
}

fn advance_all(tree: &mut Tree, dt: Duration) -> Vec<(WidgetId, Payload)> {
    tree.advance_blends(false);
    let mut messages = advance_cues(tree, dt);
    if tree.animations.tweens.is_empty() {
        return messages;
    }
    // A tween starts from the value that the widget has with all edits so far.
    tree.restyle();
    let mut tweens = std::mem::take(&mut tree.animations.tweens);
    let ended: Vec<_> = tweens.extract_if(.., |_, running| !advance(tree, running, dt)).collect();
    tree.animations.tweens = tweens;
    for (_, Running { widget, on_finish, .. }) in ended {
        tree.note_motion(widget);
        messages.extend(on_finish.make(()).map(|message| (widget, message)));
    }
    messages
}

/// Moves the timelines that have cues on, and returns the cues that they cross.
fn advance_cues(tree: &mut Tree, dt: Duration) -> Vec<(WidgetId, Payload)> {
    let (animations, mut cues) = (&mut tree.animations, Vec::new());
    animations.timelines.retain(|&widget, all| {
        all.retain_mut(|playing| {
            let is_endless = playing.timeline.is_endless();
            if !tree.nodes.contains_key(widget) || (is_endless && playing.is_replaced(&animations.tweens)) {
                return false;
            }
            playing.clock += dt.as_secs_f64();
            let (from, to) = (playing.cued, playing.clock + SLACK);
            playing.cued = to.max(from);
            cues.extend(
                playing.timeline.cues_between(from, to).into_iter().map(|cue| (playing.number, widget, cue)),
            );
            is_endless || to < playing.timeline.seconds().into()
        });
        !all.is_empty()
    });
    cues.sort_by_key(|(number, ..)| *number);
    cues.into_iter().map(|(_, widget, cue)| (widget, cue)).collect()
}

/// Moves one animation on. Returns whether it goes on, which it does not once its widget is gone.
fn advance(tree: &mut Tree, running: &mut Running, dt: Duration) -> bool {
    let name = running.property.name;
    let Some(view) = tree.get(running.widget) else { return false };
    let Some(present) = view.property(name) else { return false };
    running.clock += dt.as_secs_f64();
    let (time, holds_still) = (running.clock.max(0.0) as f32, tree.holds_still(running.property));
    let has_played = |seconds: f32| running.clock + SLACK >= seconds.into();
    let is_in_units = matches!(running.target, AnimationTarget::To(Value::Length(Length::Units(_)), _));
    let present = match (present, name) {
        (Value::Length(Length::Auto), "width") => Length::Units(view.size().x).into(),
        (Value::Length(Length::Auto), "height") => Length::Units(view.size().y).into(),
        (Value::Length(Length::Percent(_)), "width") if is_in_units => Length::Units(view.size().x).into(),
        (Value::Length(Length::Percent(_)), "height") if is_in_units => Length::Units(view.size().y).into(),
        (present, _) => present,
    };
    let (value, finished) = match &running.target {
        AnimationTarget::To(..) if running.clock < 0.0 && !holds_still => return true,
        AnimationTarget::To(to, curve) => {
            let from = running.from.get_or_insert_with(|| present.clone());
            let (value, seconds) = match *curve {
                Curve::Timed { seconds, ease } => (from.mix(to, ease.at(time / seconds)), seconds),
                Curve::Spring(spring) => {
                    (sprung(spring, from, to, running.momentum.as_ref(), time), spring.seconds())
                }
            };
            let finished = has_played(seconds);
            (if finished || holds_still { Some(to.clone()) } else { value }, finished)
        }
        AnimationTarget::Keys(timeline, keys) => {
            let value =
                keyed(keys, if holds_still { f32::INFINITY } else { timeline.time_after(running.clock) });
            let finished = !timeline.is_endless() && has_played(timeline.seconds());
            match running.from.as_ref().filter(|_| !holds_still) {
                _ if finished => (Some(keyed(keys, timeline.seconds())), true),
                Some(from) => {
                    let share = Ease::InOutSine.at(time / HANDOVER.min(timeline.seconds()));
                    (Some(from.mix(&value, share).filter(|_| share < 1.0).unwrap_or(value)), false)
                }
                None => (Some(value), false),
            }
        }
    };
    if let Some(value) = value
        && tree
            .edit(running.widget)
            .and_then(|mut widget| widget.set_property(name, value).map(drop))
            .is_err()
    {
        return false;
    }
    if !dt.is_zero() {
        running.trail = Some(Sample { value: present, dt: dt.as_secs_f32() });
    }
    !finished
}

/// `to + distance × (from − to) + speed × (from − earlier) / dt`, written in mixes so that it holds for every kind of value.
fn sprung(spring: Spring, from: &Value, to: &Value, momentum: Option<&Sample>, time: f32) -> Option<Value> {
    let (distance, speed) = spring.remains(time);
    match momentum.and_then(|earlier| from.mix(&earlier.value, -2.0 * speed / earlier.dt)) {
        Some(carried) => carried.mix(&to.mix(from, 2.0 * distance - 1.0)?, 0.5),
        None => to.mix(from, distance),
    }
}
