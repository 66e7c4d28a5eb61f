//! Makes render frames from the display list.

use std::sync::Arc;

use glam::UVec2;
use slotmap::SecondaryMap;

use super::{
    Outputs,
    frame::{Feedback, ItemChange, LayerUpdate, Position, RenderFrame},
};
use crate::{
    color::Color,
    compose::{Change, DisplayLayer, DisplayList, ItemId, RenderCosts},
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
    outputs: Outputs,
    revisions: SecondaryMap<RootId, u64>,
    display_revision: u64,
    faces: usize,
}

/// The parts of a `Ui` that a frame is made from.
pub(crate) struct FrameSource<'a> {
    pub display: &'a mut DisplayList,
    pub outputs: Outputs,
    pub faces: &'a [Arc<Face>],
    pub feedback: Feedback,
}

impl RenderFeed {
    /// A feed that has sent nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether its last frame was for the `Ui` with these costs, when that had this display list and window.
    pub(crate) fn has_sent(
        &self,
        costs: &RenderCosts,
        display_revision: u64,
        size: UVec2,
        background: Color,
    ) -> bool {
        self.sent.as_ref().is_some_and(|sent| {
            let window = &sent.outputs.window;
            sent.feedback.costs.is(costs)
                && sent.display_revision == display_revision
                && window.size == size
                && window.background == background
        })
    }

    pub(crate) fn next_frame(&mut self, source: FrameSource) -> RenderFrame {
        let FrameSource { display, outputs, faces, feedback } = source;
        // A frame that was refused before the last complete one has had its answer already.
        let wants_everything = self.position.latest_refused() >= self.last_complete;
        self.sent.take_if(|sent| wants_everything || !sent.feedback.is_of_same_ui(&feedback));
        let is_complete = self.sent.is_none();
        let sent = self.sent.get_or_insert_with(|| Sent {
            feedback: feedback.clone(),
            outputs: Outputs::default(),
            revisions: SecondaryMap::new(),
            display_revision: 0,
            faces: 0,
        });

        let removed: Vec<_> = sent.revisions.keys().filter(|&id| !display.layers.contains_key(id)).collect();
        for &id in &removed {
            sent.revisions.remove(id);
        }
        // A layer that is covered or out of view is left as the renderer has it, and catches up when it shows again.
        let mut updated = Vec::new();
        for id in outputs.surface_layers().chain(outputs.window.layers.iter().copied()) {
            let layer = &display.layers[id];
            let known = sent.revisions.insert(id, layer.revision());
            if known != Some(layer.revision()) {
                updated.push(update_since(id, layer, known));
            }
        }
        let has_new_outputs = sent.outputs != outputs;
        sent.outputs.clone_from(&outputs);
        sent.display_revision = display.revision;
        let faces = faces[std::mem::replace(&mut sent.faces, faces.len())..].to_vec();
        let warm_ups: Vec<_> = display.warming.drain(..).map(|layer| all_items(&layer)).collect();
        let is_empty = updated.is_empty() && removed.is_empty() && faces.is_empty() && warm_ups.is_empty();
        let has_changes = is_complete || has_new_outputs || !is_empty;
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
            outputs,
            updated,
            removed,
            faces,
            warm_ups,
            feedback,
        }
    }
}

/// What a reader lacks who knows one revision of a layer, or none.
fn update_since(id: RootId, layer: &DisplayLayer, revision: Option<u64>) -> LayerUpdate {
    let Some(log) = revision.and_then(|revision| layer.changes_since(revision)) else {
        return LayerUpdate { id, is_whole: true, changes: all_items(layer) };
    };
    // Each item is sent as it is now. If its id has since gone to another, later changes put that right.
    let changes = log.iter().map(|&change| match change {
        Change::Inserted { id, after } => ItemChange::Inserted { id, after, item: layer[id].item.clone() },
        Change::Removed(id) => ItemChange::Removed(id),
        Change::Placed(id) => {
            let item = &layer[id].item;
            ItemChange::Placed { id, placement: item.placement, changed_recently: item.changed_recently }
        }
        Change::Redrawn(id) => ItemChange::Replaced { id, item: layer[id].item.clone() },
    });
    LayerUpdate { id, is_whole: false, changes: changes.collect() }
}

/// The changes that make a layer from an empty one.
fn all_items(layer: &DisplayLayer) -> Vec<ItemChange> {
    let (mut changes, mut last) = (Vec::with_capacity(layer.len()), ItemId::ROOT);
    for id in layer.in_order() {
        changes.push(ItemChange::Inserted {
            id,
            after: std::mem::replace(&mut last, id),
            item: layer[id].item.clone(),
        });
    }
    changes
}
