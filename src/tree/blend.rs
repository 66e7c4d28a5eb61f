//! A widget's style on its way from one state's to the next's.

use std::{sync::Arc, time::Duration};

use super::{Tree, WidgetId};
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
        [Key::Translation, Key::Scale, Key::Rotation].into_iter().any(|key| self.keys.contains(key))
    }
}

impl Tree {
    /// Holds a new style back, as far as its transition has yet to go.
    #[inline]
    pub(super) fn blend(&mut self, id: WidgetId, style: &mut Computed, state: State) {
        let node = &self.nodes[id];
        if state == node.styled_for && !self.blends.contains_key(&id) {
            return;
        }
        if state != node.styled_for {
            let (keys, seconds) = (style.differences(&node.style), style.state_transition);
            let has_been_drawn = node.item != u32::MAX;
            match has_been_drawn && seconds > 0.0 && !keys.is_empty() && !self.clock.reduced_motion {
                true => self
                    .blends
                    .insert(id, Blend { from: node.style.clone(), keys, start: self.clock.now, seconds }),
                false => self.blends.remove(&id),
            };
        }
        if let Some(blend) = self.blends.get(&id) {
            match (self.clock.now - blend.start).as_secs_f32() / blend.seconds {
                time @ ..0.999 => style.mix_from(&blend.from, blend.keys, style.state_ease.at(time)),
                _ => _ = self.blends.remove(&id),
            }
        }
        self.note_motion(id);
    }

    /// Marks each widget that is on its way, and with `finish` brings it there.
    pub(crate) fn advance_blends(&mut self, finish: bool) {
        let mut blends = std::mem::take(&mut self.blends);
        blends.retain(|&id, _| self.nodes.contains_key(id));
        for (&id, blend) in &mut blends {
            if finish {
                blend.seconds = 0.0;
            }
            self.invalidate(id, Changes::STYLE);
        }
        self.blends = blends;
    }
}
