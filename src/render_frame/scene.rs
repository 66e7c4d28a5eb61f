//! A renderer's own copy of the display list, which render frames keep up to date.

use slotmap::SecondaryMap;

use super::{
    feed::RenderFeed,
    frame::{Feedback, ItemUpdates, LayerContent, LayerUpdate, Position, RenderFrame, Surfaces},
};
use crate::{
    compose::{Item, RoundedClip},
    error::{Error, Result},
    text::Faces,
    tree::RootId,
};

/// While frames are received and nothing is uploaded, the oldest layers to warm up are dropped after this many.
const MOST_WARM_UPS: usize = 256;

/// The sum of all frames so far. A renderer can make everything on the GPU again from this alone.
#[derive(Default)]
pub(crate) struct Scene {
    pub surfaces: Surfaces,
    pub layers: SecondaryMap<RootId, SceneLayer>,
    pub faces: Faces,
    pub warm_ups: Vec<SceneLayer>,
    pub feedback: Feedback,
    /// The position of the last frame that it has taken.
    position: Position,
}

/// One layer, and what has changed in it since the renderer last looked.
#[derive(Default)]
pub(crate) struct SceneLayer {
    pub items: Vec<Item>,
    pub clips: Vec<RoundedClip>,
    /// The indices of the items that have changed in place. One may be listed more than once.
    pub changed: Vec<u32>,
    /// Whether all items count as new, whatever `changed` says.
    pub is_rebuilt: bool,
}

impl Scene {
    /// Whether it has taken the last frame that a feed has made, and no other since.
    pub fn is_in_step_with(&self, feed: &RenderFeed) -> bool {
        self.position.is_after(&feed.position, 0)
    }

    /// Adds a frame. One that does not follow the last is refused, and changes nothing.
    pub fn apply(&mut self, frame: RenderFrame) -> Result<()> {
        if frame.is_complete {
            self.layers.clear();
            self.faces = Faces::default();
            if !self.feedback.is_of_same_ui(&frame.feedback) {
                self.warm_ups.clear();
            }
        } else if !frame.position.is_after(&self.position, frame.has_changes.into()) {
            frame.position.refuse();
            return Err(Error::MissedFrame);
        }
        self.position = frame.position;
        self.feedback = frame.feedback;
        self.surfaces = frame.surfaces;
        self.faces.extend(frame.faces);
        for id in frame.removed {
            self.layers.remove(id);
        }
        for update in frame.updated {
            if !self.layers.contains_key(update.id) {
                self.layers.insert(update.id, SceneLayer::default());
            }
            self.layers[update.id].apply(update);
        }
        let layer = |LayerContent { items, clips }| SceneLayer { items, clips, ..SceneLayer::default() };
        self.warm_ups.extend(frame.warm_ups.into_iter().map(layer));
        self.warm_ups.drain(..self.warm_ups.len().saturating_sub(MOST_WARM_UPS));
        Ok(())
    }
}

impl SceneLayer {
    fn apply(&mut self, update: LayerUpdate) {
        self.clips = update.clips;
        match update.items {
            ItemUpdates::All(items) => {
                self.items = items;
                self.is_rebuilt = true;
            }
            ItemUpdates::Some(updates) => {
                // Many frames may come between two uploads, and the list must not grow with them.
                if self.changed.len() > self.items.len() {
                    self.changed.sort_unstable();
                    self.changed.dedup();
                }
                for update in updates {
                    let item = &mut self.items[update.index as usize];
                    if let Some(drawing) = update.drawing {
                        item.drawing = drawing;
                    }
                    item.placement = update.placement;
                    item.changed_recently = update.changed_recently;
                    item.group = update.group;
                    self.changed.push(update.index);
                }
            }
        }
    }
}
