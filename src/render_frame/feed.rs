//! Makes render frames from the display list.

use std::sync::Arc;

use slotmap::SecondaryMap;

use super::frame::{
    Feedback, ItemUpdate, ItemUpdates, LayerContent, LayerUpdate, Position, RenderFrame, Surfaces,
};
use crate::{
    compose::{Change, DisplayLayer, DisplayList},
    opaque::opaque_debug,
    text::Face,
    tree::RootId,
};

/// Remembers what one renderer has been sent, so that [`Ui::render_frame`](crate::Ui::render_frame) sends only changes.
///
/// It stays on the thread of the `Ui`. The first frame of a new feed is complete, and so is the next one after a renderer
/// has refused a frame. A `Ui` can serve any number of feeds, each at its own pace.
#[derive(Default)]
pub struct RenderFeed {
    /// The position of the last frame that it has made.
    pub(super) position: Position,
    /// The number of the last frame that was complete.
    last_complete: u64,
    sent: Option<Sent>,
}

opaque_debug!(RenderFeed);

/// What a renderer that has taken every frame now holds.
struct Sent {
    feedback: Feedback,
    surfaces: Surfaces,
    revisions: SecondaryMap<RootId, u64>,
    faces: usize,
}

/// The parts of a `Ui` that a frame is made from.
pub(crate) struct FrameSource<'a> {
    pub display: &'a mut DisplayList,
    pub surfaces: Surfaces,
    pub faces: &'a [Arc<Face>],
    pub feedback: Feedback,
}

impl RenderFeed {
    /// A feed that has sent nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn next_frame(&mut self, source: FrameSource) -> RenderFrame {
        let FrameSource { display, surfaces, faces, feedback } = source;
        // A frame that was refused before the last complete one has had its answer already.
        let wants_everything = self.position.latest_refused() >= self.last_complete;
        self.sent.take_if(|sent| wants_everything || !sent.feedback.is_of_same_ui(&feedback));
        let is_complete = self.sent.is_none();
        let sent = self.sent.get_or_insert_with(|| Sent {
            feedback: feedback.clone(),
            surfaces: Surfaces::default(),
            revisions: SecondaryMap::new(),
            faces: 0,
        });

        let removed: Vec<_> = sent.revisions.keys().filter(|&id| !display.layers.contains_key(id)).collect();
        for &id in &removed {
            sent.revisions.remove(id);
        }
        // A covered layer is left as the renderer has it, and catches up when it shows again.
        let mut updated = Vec::new();
        for &id in &surfaces.window.layers {
            let layer = &display.layers[id];
            let known = sent.revisions.insert(id, layer.revision());
            if known != Some(layer.revision()) {
                updated.push(LayerUpdate {
                    id,
                    items: items_since(layer, known),
                    clips: layer.clips.clone(),
                });
            }
        }
        let has_new_surfaces = sent.surfaces != surfaces;
        sent.surfaces.clone_from(&surfaces);
        let faces = faces[std::mem::replace(&mut sent.faces, faces.len())..].to_vec();
        let warm_ups: Vec<_> = display
            .warming
            .drain(..)
            .map(|layer| LayerContent { items: layer.items, clips: layer.clips })
            .collect();
        let is_empty = updated.is_empty() && removed.is_empty() && faces.is_empty() && warm_ups.is_empty();
        let has_changes = is_complete || has_new_surfaces || !is_empty;
        // A frame without changes takes no number, so that no renderer can miss it.
        self.position.number += u64::from(has_changes);
        if is_complete {
            self.last_complete = self.position.number;
        }
        let position = self.position.clone();
        RenderFrame {
            position,
            is_complete,
            has_changes,
            surfaces,
            updated,
            removed,
            faces,
            warm_ups,
            feedback,
        }
    }
}

/// The items that a reader lacks who knows one revision of a layer, or none.
fn items_since(layer: &DisplayLayer, revision: Option<u64>) -> ItemUpdates {
    let Some(changes) = revision.and_then(|revision| layer.changes_since(revision)) else {
        return ItemUpdates::All(layer.items.clone());
    };
    let updates = changes.iter().map(|logged| {
        let item = &layer.items[logged.index as usize];
        ItemUpdate {
            index: logged.index,
            drawing: (logged.change == Change::Redrawn).then(|| item.drawing.clone()),
            placement: item.placement,
            changed_recently: item.changed_recently,
            group: item.group,
        }
    });
    ItemUpdates::Some(updates.collect())
}
