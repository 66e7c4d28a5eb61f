//! What drawing the display list has cost, as a renderer reports it back.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use slotmap::SecondaryMap;

use crate::tree::RootId;

/// The draw calls and uploads of one frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub draws: u32,
    pub uploads: u32,
}

/// The costs of the last frame that a renderer has prepared for one `Ui`. Clones share them, across threads too.
#[derive(Clone, Default)]
pub(crate) struct RenderCosts(Arc<Mutex<Costs>>);

#[derive(Default)]
struct Costs {
    total: Cost,
    layers: SecondaryMap<RootId, Cost>,
    is_behind: bool,
}

impl RenderCosts {
    /// What one layer cost.
    pub fn of(&self, layer: RootId) -> Cost {
        self.lock().layers.get(layer).copied().unwrap_or_default()
    }

    /// What the whole frame cost.
    pub fn total(&self) -> Cost {
        self.lock().total
    }

    /// Whether the renderer has left pictures for a later frame.
    pub fn is_behind(&self) -> bool {
        self.lock().is_behind
    }

    /// Replaces the costs with those of a later frame.
    #[cfg(feature = "render")]
    pub fn report(&self, total: Cost, layers: impl Iterator<Item = (RootId, Cost)>, is_behind: bool) {
        let mut costs = self.lock();
        costs.total = total;
        costs.is_behind = is_behind;
        costs.layers.clear();
        costs.layers.extend(layers);
    }

    /// Whether both belong to the same `Ui`.
    #[cfg(feature = "render")]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    fn lock(&self) -> MutexGuard<'_, Costs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
