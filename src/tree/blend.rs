//! A widget's style on its way from one state's to the next's.

use crate::geometry::Rect;
use std::{sync::Arc, time::Duration};

use glam::Vec2;

use super::{Edit, Tree, WidgetId, watch::OwnValue};
use crate::style::{Changes, Computed, Key, Keys, PropertyInfo, STYLE_PROPERTIES, Subject, Value};

pub(crate) struct Blend {
    /// What showed when the state changed, which may itself have been on its way.
    from: Arc<Computed>,
    keys: Keys,
    /// The same for the widget's own properties.
    own_from: Vec<OwnValue>,
    /// How far it had come at the last style pass.
    amount: f32,
    /// How far its outline will reach at the end, and how many times as large as now it will be then.
    final_reach: f32,
    growth: Vec2,
    start: Duration,
    seconds: f32,
}

impl Blend {
    pub fn changes(&self, property: PropertyInfo) -> bool {
        STYLE_PROPERTIES.iter().any(|(key, info)| *info == property && self.keys.contains(*key))
    }

    pub fn moves(&self) -> bool {
        [Key::Translation, Key::Scale, Key::Rotation, Key::RotationX, Key::RotationY, Key::Skew]
            .into_iter()
            .any(|key| self.keys.contains(key))
    }
}

impl Tree {
    /// Holds a new style back, as far as its transition has yet to go. Only what a state's rules set has a transition:
    /// what a setter or a parent changes in the same frame shows at once.
    #[inline]
    pub(super) fn blend(&mut self, id: WidgetId, style: &mut Computed, switched: Option<&[Subject]>) {
        if let Some(switched) = switched {
            self.start_blend(id, style, switched);
        } else if !self.animations.blends.contains_key(&id) {
            return;
        }
        if let Some(blend) = self.animations.blends.get_mut(&id) {
            match (self.timers.clock.now - blend.start).as_secs_f32() / blend.seconds {
                time @ ..0.999 => {
                    blend.amount = style.state_ease.at(time);
                    blend.final_reach = style.outline_reach();
                    let final_scale = style.scale.0;
                    style.mix_from(&blend.from, blend.keys, blend.amount);
                    blend.growth =
                        (final_scale / style.scale.0).map(|it| if it.is_finite() { it.abs() } else { 1.0 });
                }
                _ => _ = self.animations.blends.remove(&id),
            }
        }
        self.note_motion(id);
    }

    /// Starts a transition from what shows now, for the properties that have switched or were still on their way.
    fn start_blend(&mut self, id: WidgetId, style: &Computed, switched: &[Subject]) {
        let (node, unfinished) = (&self.nodes[id], self.animations.blends.remove(&id));
        let mut keys = unfinished.as_ref().map_or(Keys::default(), |blend| blend.keys);
        let mut own_names: Vec<_> =
            unfinished.iter().flat_map(|blend| &blend.own_from).map(|own| own.name).collect();
        for subject in switched {
            match *subject {
                Subject::Style(key) => keys = keys.union(Keys::from_iter([key])),
                Subject::Own(name) if !own_names.contains(&name) => own_names.push(name),
                Subject::Own(_) => {}
            }
        }
        let keys = style.differences(&node.style).intersection(keys);
        let own_from: Vec<_> = own_names.into_iter().filter_map(|name| node.shown_value(name)).collect();
        let (clock, seconds) = (self.timers.clock, style.state_transition);
        let is_instant = seconds <= 0.0 || clock.reduced_motion || node.skips_transitions;
        if !(is_instant || (keys.is_empty() && own_from.is_empty())) {
            let blend = Blend {
                from: node.style.clone(),
                keys,
                own_from,
                amount: 0.0,
                final_reach: 0.0,
                growth: Vec2::ONE,
                start: clock.now,
                seconds,
            };
            self.animations.blends.insert(id, blend);
        }
    }

    /// The box of a widget and its focus ring once any state transition is over, in the widget's own space.
    pub(crate) fn settled_box(&self, id: WidgetId) -> Rect {
        let node = &self.nodes[id];
        let Some(blend) = self.animations.blends.get(&id) else {
            return Rect::from_size(node.size).inflate(node.style.outline_reach());
        };
        let (ring, pivot) =
            (Rect::from_size(node.size).inflate(blend.final_reach), node.size * node.style.pivot);
        Rect {
            min: pivot + (ring.min - pivot) * blend.growth,
            max: pivot + (ring.max - pivot) * blend.growth,
        }
    }

    /// Where one of a widget's own properties is on its way to a value, if it is in a transition.
    pub(super) fn blended_value(&self, id: WidgetId, name: &str, to: &Value) -> Option<Value> {
        let blend = self.animations.blends.get(&id)?;
        blend.own_from.iter().find(|own| own.name == name)?.value.mix(to, blend.amount)
    }

    /// Ends the effect of [`Edit::skip_transitions`], once the passes have shown the changes that it was for.
    pub(crate) fn resume_transitions(&mut self) {
        for id in self.animations.skipping_transitions.drain(..) {
            if let Some(node) = self.nodes.get_mut(id) {
                node.skips_transitions = false;
            }
        }
    }

    /// Marks each widget that is on its way, and with `finish` brings it there.
    pub(crate) fn advance_blends(&mut self, finish: bool) {
        let mut blends = std::mem::take(&mut self.animations.blends);
        blends.retain(|&id, _| self.nodes.contains_key(id));
        for (&id, blend) in &mut blends {
            if finish {
                blend.seconds = 0.0;
            }
            self.invalidate(id, Changes::STYLE);
        }
        self.animations.blends = blends;
    }
}

impl<W: ?Sized> Edit<'_, W> {
    /// Has it and its descendants show this frame's changes at once, with no state transition and no sliding knob. A list
    /// does this to a row that it uses for another item.
    pub fn skip_transitions(&mut self) -> &mut Self {
        let mut skipping = std::mem::take(&mut self.tree.animations.skipping_transitions);
        let known = skipping.len();
        skipping.extend(
            self.tree
                .decorated_subtree(self.id)
                .into_iter()
                .filter(|&id| !self.tree.nodes[id].skips_transitions),
        );
        for &id in &skipping[known..] {
            self.tree.nodes[id].skips_transitions = true;
            if self.tree.animations.blends.remove(&id).is_some() {
                self.tree.invalidate(id, Changes::STYLE);
                self.tree.note_motion(id);
            }
        }
        self.tree.animations.skipping_transitions = skipping;
        self
    }
}
