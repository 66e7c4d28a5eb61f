//! A renderer's own copy of the display list, which render frames keep up to date.

use slotmap::SecondaryMap;

use super::{
    Outputs,
    feed::RenderFeed,
    frame::{Feedback, Position, RenderFrame},
    scene_layer::SceneLayer,
};
use crate::{
    error::{Error, Result},
    text::Faces,
    tree::RootId,
};

/// While frames are received and nothing is uploaded, the oldest layers to warm up are dropped after this many.
const MOST_WARM_UPS: usize = 256;

/// The sum of all frames so far. A renderer can make everything on the GPU again from this alone.
#[derive(Default)]
pub(crate) struct Scene {
    pub outputs: Outputs,
    pub layers: SecondaryMap<RootId, SceneLayer>,
    pub faces: Faces,
    pub warm_ups: Vec<SceneLayer>,
    pub feedback: Feedback,
    /// The position of the last frame that it has taken.
    position: Position,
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
        self.outputs = frame.outputs;
        self.faces.extend(frame.faces);
        for id in frame.removed {
            self.layers.remove(id);
        }
        for update in frame.updated {
            if update.is_whole {
                self.layers.insert(update.id, SceneLayer::default());
            }
            self.layers[update.id].apply(update.changes);
        }
        for changes in frame.warm_ups {
            let mut layer = SceneLayer::default();
            layer.apply(changes);
            self.warm_ups.push(layer);
        }
        self.warm_ups.drain(..self.warm_ups.len().saturating_sub(MOST_WARM_UPS));
        Ok(())
    }
}
