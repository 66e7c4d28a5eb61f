//! The values that steer focus.

use std::sync::Arc;

use crate::geometry::Direction;

/// The name of the widget that a direction leads to. Of several with that name, the nearest in the tree counts,
/// so the copies of a row can all use the same names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Neighbor(Option<Arc<Box<str>>>);

impl Neighbor {
    /// Leaves the direction to geometry.
    pub const NONE: Self = Self(None);

    /// The name, if there is one.
    pub fn name(&self) -> Option<&str> {
        self.0.as_deref().map(|name| &**name)
    }
}

impl From<&str> for Neighbor {
    fn from(name: &str) -> Self {
        Self((!name.is_empty()).then(|| Arc::new(name.into())))
    }
}

/// What a direction does when a group has no control further that way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FocusEdge {
    /// It goes on outside the group.
    #[default]
    Escape,
    /// Focus stays.
    Stop,
    /// It comes in again from the other side.
    Wrap,
}

/// How focus moves among the controls inside a widget.
///
/// ```
/// # use proscenium::{prelude::*, FocusEdge, FocusGroup};
/// let tabs = row().focus_group(FocusGroup::new().horizontal(FocusEdge::Wrap).remember());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct FocusGroup {
    edges: [FocusEdge; 4],
    pub(crate) remembers: bool,
    pub(crate) is_grid: bool,
    pub(crate) is_one_tab_stop: bool,
}

impl FocusGroup {
    /// A group that focus can leave at every edge.
    pub const fn new() -> Self {
        Self { edges: [FocusEdge::Escape; 4], remembers: false, is_grid: false, is_one_tab_stop: false }
    }

    /// Sets what happens at one edge.
    pub fn edge(mut self, direction: Direction, edge: FocusEdge) -> Self {
        self.edges[direction as usize] = edge;
        self
    }

    /// Sets what happens at the left and right edges.
    pub fn horizontal(self, edge: FocusEdge) -> Self {
        self.edge(Direction::Left, edge).edge(Direction::Right, edge)
    }

    /// Sets what happens at the top and bottom edges.
    pub fn vertical(self, edge: FocusEdge) -> Self {
        self.edge(Direction::Up, edge).edge(Direction::Down, edge)
    }

    /// A direction that enters the group goes to the control that last had focus there.
    pub const fn remember(self) -> Self {
        Self { remembers: true, ..self }
    }

    /// Tab visits only one of its children, and then leaves it.
    pub const fn one_tab_stop(self) -> Self {
        Self { is_one_tab_stop: true, ..self }
    }

    /// Left and right never change the row, and up and down never skip one.
    pub fn grid(self) -> Self {
        Self { is_grid: true, ..self }
    }

    pub(crate) fn at(self, direction: Direction) -> FocusEdge {
        self.edges[direction as usize]
    }
}
