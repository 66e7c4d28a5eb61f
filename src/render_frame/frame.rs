//! What travels from a `Ui` to a renderer.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use glam::UVec2;

use super::Outputs;
use crate::{
    compose::{Item, ItemId, Placement, RenderCosts},
    diagnostic::Diagnostics,
    opaque::opaque_debug,
    text::Face,
    tree::RootId,
};

/// What has changed in a UI's picture since the frame before. It owns its data, so it can go to another thread.
///
/// [`Ui::render_frame`](crate::Ui::render_frame) makes one, and [`Renderer::receive`](crate::Renderer::receive) takes it.
/// A clone can go to a second renderer.
#[derive(Clone)]
#[must_use = "a renderer needs every frame that has changes, since each builds on the one before"]
pub struct RenderFrame {
    pub(super) position: Position,
    pub(super) is_complete: bool,
    pub(super) has_changes: bool,
    pub(super) outputs: Outputs,
    /// The layers that show and have changed.
    pub(super) updated: Vec<LayerUpdate>,
    pub(super) removed: Vec<RootId>,
    /// The faces that no earlier frame has brought, in the order of their ids.
    pub(super) faces: Vec<Arc<Face>>,
    /// Layers that never show, whose glyphs and pictures the renderer should have ready.
    pub(super) warm_ups: Vec<Vec<ItemChange>>,
    pub(super) feedback: Feedback,
}

opaque_debug!(RenderFrame { is_complete, has_changes });

impl RenderFrame {
    /// Whether it holds the whole picture, so that any renderer can take it without the frames before it.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Whether it brings a renderer anything new. A frame that does not may be dropped. The contents of a game's own
    /// textures do not count.
    pub fn has_changes(&self) -> bool {
        self.has_changes
    }

    /// The size that the pass must have, in pixels. It is what [`Ui::size`](crate::Ui::size) was when the frame was made.
    pub fn size(&self) -> UVec2 {
        self.outputs.window.size
    }

    /// How many changes to drawn widgets it carries, as a measure of the work that it causes.
    pub fn item_count(&self) -> usize {
        self.updated.iter().map(|update| update.changes.len()).sum()
    }
}

#[derive(Clone)]
pub(super) struct LayerUpdate {
    pub id: RootId,
    /// Whether the changes start from an empty layer.
    pub is_whole: bool,
    pub changes: Vec<ItemChange>,
}

/// One change to a layer. Its transforms and clips are plain values: how they reach a shader is up to the renderer.
#[derive(Clone)]
pub(super) enum ItemChange {
    /// An item is new, and is drawn right after another.
    Inserted {
        id: ItemId,
        after: ItemId,
        item: Item,
    },
    Removed(ItemId),
    Placed {
        id: ItemId,
        placement: Placement,
        changed_recently: bool,
    },
    Replaced {
        id: ItemId,
        item: Item,
    },
}

/// The ways back from a renderer to the `Ui`.
#[derive(Clone, Default)]
pub(crate) struct Feedback {
    pub diagnostics: Diagnostics,
    pub costs: RenderCosts,
}

impl Feedback {
    pub fn is_of_same_ui(&self, other: &Self) -> bool {
        self.costs.is(&other.costs)
    }
}

/// Which feed a frame is from, and where it stands among that feed's frames.
#[derive(Clone, Default)]
pub(super) struct Position {
    /// The number of the latest frame that a renderer has had to refuse, or 0. Its address tells the feeds apart.
    refused: Arc<AtomicU64>,
    /// Frames that have changes are counted from 1.
    pub number: u64,
}

impl Position {
    /// Whether it is this many frames after another position in the same feed.
    pub fn is_after(&self, other: &Self, frames: u64) -> bool {
        Arc::ptr_eq(&self.refused, &other.refused) && self.number == other.number + frames
    }

    /// Tells the feed that a renderer could not take this frame.
    pub fn refuse(&self) {
        self.refused.fetch_max(self.number, Ordering::Relaxed);
    }

    pub fn latest_refused(&self) -> u64 {
        self.refused.load(Ordering::Relaxed)
    }
}
