//! The timelines that play as a widget comes and goes.
//!
//! A widget that is removed or hidden is gone at once. What plays its exit is a likeness, which nothing can focus or click.

use std::time::Duration;

use glam::Vec2;

use super::{Attachment, Decoration, Edit, Element, Timeline, Tree, WidgetId, likeness::Names};
use crate::{
    diagnostic::Code,
    style::{Changes, Level, STYLE_PROPERTIES, Visibility},
};

/// Any more widgets that leave at one time just vanish.
const MOST_LEAVING: usize = 1024;

#[derive(Default)]
pub(crate) struct Presence {
    enter: Option<Timeline>,
    exit: Option<Timeline>,
    /// Whether it was visible after its last style pass.
    pub is_shown: bool,
}

/// A likeness that plays an exit.
pub(crate) struct Leaving {
    pub widget: WidgetId,
    pub likeness: WidgetId,
    pub until: Duration,
}

impl<W: ?Sized> Element<W> {
    /// Plays a timeline on it when it comes to life, and each time that it becomes visible again.
    pub fn enter_animation(mut self, timeline: &Timeline) -> Self {
        self.parts.presence.get_or_insert_default().enter = Some(timeline.clone());
        self
    }

    /// Plays a timeline once on a picture of it when it is removed or hidden. The widget itself is gone at once, so its
    /// handles are stale and focus moves on. The timeline can move, fade and filter the picture and its named parts.
    ///
    /// ```
    /// # use proscenium::{prelude::*, Keyframes, Timeline};
    /// let fade_out = Timeline::new().track(Keyframes::new(Style::OPACITY).key(0.0, 1.0).key(0.2, 0.0));
    /// let line = text("Found a key").enter_animation(&Timeline::fade_in(0.2)).exit_animation(&fade_out).layout_transition(0.2);
    /// ```
    pub fn exit_animation(mut self, timeline: &Timeline) -> Self {
        self.parts.presence.get_or_insert_default().exit = Some(timeline.clone());
        self
    }
}

impl<W: ?Sized> Edit<'_, W> {
    /// Sets the timeline that plays each time that it becomes visible.
    pub fn set_enter_animation(&mut self, timeline: Option<Timeline>) -> &mut Self {
        self.presence().enter = timeline;
        self
    }

    /// Sets the timeline that plays on a picture of it when it is removed or hidden.
    pub fn set_exit_animation(&mut self, timeline: Option<Timeline>) -> &mut Self {
        self.presence().exit = timeline;
        self
    }

    fn presence(&mut self) -> &mut Presence {
        self.tree.invalidate(self.id, Changes::STYLE);
        let node = &mut self.tree.nodes[self.id];
        let is_shown = node.item.is_some() && node.is_visible();
        node.presence.get_or_insert_with(|| Box::new(Presence { is_shown, ..Presence::default() }))
    }
}

impl Tree {
    /// Starts a widget's entrance or exit if it has just become visible or stopped being so. It still has its old style.
    pub(super) fn note_presence(&mut self, id: WidgetId, is_shown: bool) {
        let node = &mut self.nodes[id];
        let Some(presence) = node.presence.as_mut().filter(|presence| presence.is_shown != is_shown) else {
            return;
        };
        presence.is_shown = is_shown;
        if !is_shown {
            self.leave_likeness(id);
        } else if let Some(timeline) = presence.enter.clone().filter(|_| !node.skips_transitions) {
            let timeline = match self.cut_exit_short(id) {
                Some(likeness) => {
                    // Its last entrance may still be running, unseen, and must not be what the new one takes over from.
                    for (_, info) in STYLE_PROPERTIES
                        .iter()
                        .filter(|(_, info)| timeline.properties().any(|name| name == info.name))
                    {
                        self.animations.tweens.remove(&(id, info.name));
                    }
                    self.taking_over(&timeline, likeness)
                }
                None => timeline,
            };
            self.add_attachment(id, Attachment::Play { timeline, stagger: None });
        } else {
            self.cut_exit_short(id);
        }
    }

    /// Has a likeness play the exit of a widget that is about to go, if it has one and has been seen.
    #[inline]
    pub(super) fn leave_likeness(&mut self, id: WidgetId) {
        let node = &self.nodes[id];
        let Some(exit) = node.presence.as_ref().and_then(|presence| presence.exit.clone()) else { return };
        let is_seen = node.item.is_some() && node.pin.is_none() && !node.floats && self.is_shown(id);
        let is_instant = self.timers.clock.reduced_motion || node.skips_transitions;
        let Some(parent) = node.parent.filter(|_| is_seen && !is_instant) else { return };
        if self.animations.leaving.len() >= MOST_LEAVING {
            return;
        }
        if let Some(property) = exit.properties().find(|&property| !shows_on_likeness(property)) {
            self.warn(
                id,
                Code::NotHonoured,
                format!("its exit plays on a picture of it, so the track for {property:?} has no effect"),
            );
        }
        let exit = self.taking_over(&exit, id);
        let (shift, until) = (node.shift, self.timers.clock.now + Duration::from_secs_f32(exit.seconds()));
        let element = self.placed_likeness(id, Vec2::ZERO, Names::Kept).play(&exit).erase();
        if let Ok(likeness) = self.decorate(parent, Decoration::Likeness, element) {
            self.nodes[likeness].shift = shift;
            self.animations.glides.take_place(likeness, id, &self.nodes);
            self.animations.leaving.push(Leaving { widget: id, likeness, until });
        }
    }

    /// Hides the likeness of a widget that has come back during its exit, and returns that likeness.
    fn cut_exit_short(&mut self, id: WidgetId) -> Option<WidgetId> {
        let likeness = self.animations.leaving.iter().rfind(|leaving| leaving.widget == id)?.likeness;
        self.edit(likeness).ok()?.set_visibility(Visibility::Hidden);
        Some(likeness)
    }

    /// A timeline that starts from wherever other animations have brought a widget.
    fn taking_over(&self, timeline: &Timeline, id: WidgetId) -> Timeline {
        timeline.starting_from(|property| {
            let (key, info) = STYLE_PROPERTIES.iter().find(|(_, info)| info.name == property)?;
            self.is_animated(id, *info).then(|| self.nodes[id].style.get(*key))
        })
    }

    /// Removes the likenesses whose exits are over.
    pub(crate) fn advance_exits(&mut self) {
        let clock = self.timers.clock;
        let timelines = &self.animations.timelines;
        let owes_cues = |likeness| {
            timelines
                .get(&likeness)
                .into_iter()
                .flatten()
                .any(|playing| playing.cued < playing.timeline.seconds().into())
        };
        let is_over = |leaving: &mut Leaving| {
            (leaving.until <= clock.now && !owes_cues(leaving.likeness)) || clock.reduced_motion
        };
        for Leaving { likeness, .. } in self.animations.leaving.extract_if(.., is_over).collect::<Vec<_>>() {
            self.remove_decoration(likeness);
        }
    }
}

/// Whether a property can move, fade or filter a still picture.
fn shows_on_likeness(property: &str) -> bool {
    let is_composed =
        STYLE_PROPERTIES.iter().any(|(_, info)| info.name == property && info.level == Level::Compose);
    is_composed || ["filter", "mask", "blend_mode", "offset", "visibility"].contains(&property)
}
