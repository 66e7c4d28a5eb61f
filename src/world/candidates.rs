//! What a world selection picks among.

use glam::Vec3;

use crate::projection::{WorldId, WorldSource};

/// A list for a [`WorldSelection`](super::WorldSelection), if neither entities nor fixed locations will do. It is read
/// once in each [`Ui::update_world`](crate::Ui::update_world).
pub trait Candidates: Send + 'static {
    /// How many there are.
    fn count(&self) -> usize;

    /// The id of one. Of repeated ids the first counts.
    fn id(&self, index: usize) -> WorldId;

    /// Where the candidate at an index is now. `None` leaves it out.
    fn position(&self, index: usize, source: &dyn WorldSource) -> Option<Vec3>;

    /// The entity that the candidate at an index is, which should not block the line of sight to it. By default that has its id.
    fn entity(&self, index: usize) -> Option<WorldId> {
        Some(self.id(index))
    }
}

pub(super) struct Entities(pub Vec<WorldId>);

impl Candidates for Entities {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn id(&self, index: usize) -> WorldId {
        self.0[index]
    }

    fn position(&self, index: usize, source: &dyn WorldSource) -> Option<Vec3> {
        source.position(self.0[index])
    }
}

pub(super) struct Locations(pub Vec<(WorldId, Vec3)>);

impl Candidates for Locations {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn id(&self, index: usize) -> WorldId {
        self.0[index].0
    }

    fn position(&self, index: usize, _: &dyn WorldSource) -> Option<Vec3> {
        Some(self.0[index].1)
    }

    fn entity(&self, _: usize) -> Option<WorldId> {
        None
    }
}
