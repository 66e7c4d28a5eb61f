//! Sheets of a player's that lie among the screens, and take no input. Popups and markers are on them.

use super::{
    Subsystem,
    life::{Frame, within_limits},
};
use crate::{
    input::PlayerId,
    style::{Anchor, Style},
    tree::{Element, RootId, WidgetId},
};

/// Where a plane is drawn. The order of the fields is the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PlaneKey {
    /// It lies over the layers that are lower than this.
    pub z_order: i32,
    pub holds: Holds,
    pub player: PlayerId,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Holds {
    Markers,
    Popups,
}

pub(super) struct Plane {
    pub key: PlaneKey,
    pub root: RootId,
    /// The parent of all that is pinned on it.
    board: WidgetId,
}

impl Subsystem {
    /// The widget to pin children to. The plane is made if it is not there.
    pub fn board(&mut self, key: PlaneKey) -> WidgetId {
        let index = self.planes.binary_search_by_key(&key, |plane| plane.key).unwrap_or_else(|index| {
            let frame = Element::new(Frame).child(Element::new(Frame).anchor(Anchor::FILL));
            let frame = self.tree.add_root(frame.erase(), None);
            let node = &self.tree.nodes[frame];
            self.planes.insert(index, Plane { key, root: node.root, board: node.children[0] });
            self.place_screens();
            self.arrange();
            index
        });
        self.planes[index].board
    }

    /// Pins a new tree to a plane, hidden for now.
    pub fn pin(&mut self, key: PlaneKey, tree: Element) -> WidgetId {
        // Snapping would make it shimmer as it moves, and a group takes a texture and a pass.
        let tree =
            within_limits(&self.tree, tree).with_defaults(|_| Style::new().glide(true).group_opacity(false));
        let board = self.board(key);
        self.tree.add_pinned(board, tree)
    }

    /// Draws nearer markers over farther ones.
    pub fn sort_markers(&mut self) {
        for plane in self.planes.iter().filter(|plane| plane.key.holds == Holds::Markers) {
            self.tree.sort_pinned(plane.board);
        }
    }

    /// Removes the planes whose last marker has gone.
    pub fn remove_empty_marker_planes(&mut self) {
        let is_empty = |plane: &Plane| {
            plane.key.holds == Holds::Markers && self.tree.nodes[plane.board].children.is_empty()
        };
        let empty: Vec<_> =
            self.planes.iter().filter(|plane| is_empty(plane)).map(|plane| plane.key).collect();
        self.remove_planes(|key| empty.contains(&key));
    }

    /// Removing a root takes its root_id out of the drawing order too.
    pub(super) fn remove_planes(&mut self, chosen: impl Fn(PlaneKey) -> bool) {
        for plane in self.planes.extract_if(.., |plane| chosen(plane.key)) {
            self.tree.remove_root(self.tree.roots[plane.root].frame);
        }
    }

    /// Whose screen or plane a widget is on.
    pub(super) fn player_around(&self, widget: WidgetId) -> Option<PlayerId> {
        let root_id = self.tree.nodes.get(widget)?.root;
        let of_plane =
            || self.planes.iter().find(|plane| plane.root == root_id).map(|plane| plane.key.player);
        self.screen_around(widget).map(|screen| screen.player).or_else(of_plane)
    }
}
