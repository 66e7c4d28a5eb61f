//! A widget's style on its way from one state's to the next's.

use std::{sync::Arc, time::Duration};

use super::{Edit, Tree, WidgetId};
use crate::style::{Changes, Computed, Key, Keys, PropertyInfo, STYLE_PROPERTIES, State};

pub(crate) struct Blend {
    /// What showed when the state changed, which may itself have been on its way.
    from: Arc<Computed>,
    keys: Keys,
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
    pub(super) fn blend(&mut self, id: WidgetId, style: &mut Computed, state: State, switched: Keys) {
        let node = &self.nodes[id];
        if state == node.styled_for && !self.animations.blends.contains_key(&id) {
            return;
        }
        if state != node.styled_for {
            let unfinished = self.animations.blends.remove(&id).map_or(Keys::default(), |blend| blend.keys);
            let keys = style.differences(&node.style).intersection(switched.union(unfinished));
            let (seconds, has_been_drawn) = (style.state_transition, node.item.is_some());
            let is_instant = self.timers.clock.reduced_motion || node.skips_transitions || !has_been_drawn;
            if seconds > 0.0 && !keys.is_empty() && !is_instant {
                self.animations.blends.insert(
                    id,
                    Blend { from: node.style.clone(), keys, start: self.timers.clock.now, seconds },
                );
            }
        }
        if let Some(blend) = self.animations.blends.get(&id) {
            match (self.timers.clock.now - blend.start).as_secs_f32() / blend.seconds {
                time @ ..0.999 => style.mix_from(&blend.from, blend.keys, style.state_ease.at(time)),
                _ => _ = self.animations.blends.remove(&id),
            }
        }
        self.note_motion(id);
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
        skipping.extend(self.tree.subtree(self.id).filter(|&id| !self.tree.nodes[id].skips_transitions));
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
