//! The roots that popups and markers lie on. They are drawn among the screens, and take no input.

use super::{ScreenFrame, Sharing, frame::within_limits, place_root};
use crate::{
    input::PlayerId,
    players::Players,
    style::{Anchor, Style},
    tree::{Element, RootId, Tree, WidgetId},
};

/// Names a world layer, and says where it is drawn. The order of the fields is the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WorldLayerKey {
    /// It lies over the layers of screens whose height is below this.
    pub z_order: i32,
    pub content: WorldContent,
    pub player: PlayerId,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum WorldContent {
    Markers,
    Popups,
}

pub(super) struct WorldLayer {
    pub key: WorldLayerKey,
    pub root: RootId,
    /// The parent of all that is pinned to it.
    container: WidgetId,
}

/// Every world layer, in the order of their keys.
#[derive(Default)]
pub(crate) struct WorldLayers(Vec<WorldLayer>);

impl WorldLayers {
    pub(super) fn all(&self) -> &[WorldLayer] {
        &self.0
    }

    /// Gives every layer its player's viewport and scale.
    pub fn place(&self, tree: &mut Tree, players: &Players) {
        for layer in &self.0 {
            place_root(tree, players, layer.root, layer.key.player, Sharing::Private);
        }
    }

    /// Removes some layers with all that is on them.
    pub fn remove(&mut self, tree: &mut Tree, is_chosen: impl Fn(WorldLayerKey) -> bool) {
        for layer in self.0.extract_if(.., |layer| is_chosen(layer.key)) {
            tree.remove_root(tree.roots[layer.root].frame);
        }
    }
}

/// What popups and markers are lent.
pub(crate) struct WorldCx<'a> {
    pub tree: &'a mut Tree,
    pub players: &'a Players,
    pub layers: &'a mut WorldLayers,
}

impl WorldCx<'_> {
    /// The widget that a layer's children are pinned to. The layer is made if it is not there.
    pub fn container(&mut self, key: WorldLayerKey) -> WidgetId {
        match self.layers.0.binary_search_by_key(&key, |layer| layer.key) {
            Ok(index) => self.layers.0[index].container,
            Err(index) => {
                let frame = Element::new(ScreenFrame).child(Element::new(ScreenFrame).anchor(Anchor::FILL));
                let frame = self.tree.add_root(frame.erase(), None);
                let root = self.tree.nodes[frame].root;
                let container = self.tree.nodes[frame].children[0];
                self.tree.roots[root].player = Some(key.player);
                place_root(self.tree, self.players, root, key.player, Sharing::Private);
                self.layers.0.insert(index, WorldLayer { key, root, container });
                container
            }
        }
    }

    /// Pins a new tree to a layer, hidden for now.
    pub fn pin(&mut self, key: WorldLayerKey, content: Element) -> WidgetId {
        // Snapping would make it shimmer as it moves, and a group takes a texture and a pass.
        let content = within_limits(self.tree, content)
            .with_defaults(|_| Style::new().glide(true).group_opacity(false));
        let container = self.container(key);
        self.tree.add_pinned(container, content)
    }

    /// Draws nearer markers over farther ones.
    pub fn sort_markers(&mut self) {
        for layer in self.layers.0.iter().filter(|layer| layer.key.content == WorldContent::Markers) {
            self.tree.sort_pinned(layer.container);
        }
    }

    /// Removes the layers whose last marker has gone.
    pub fn remove_empty_marker_layers(&mut self) {
        let is_empty = |layer: &&WorldLayer| {
            layer.key.content == WorldContent::Markers && self.tree.nodes[layer.container].children.is_empty()
        };
        let empty: Vec<_> = self.layers.0.iter().filter(is_empty).map(|layer| layer.key).collect();
        self.layers.remove(self.tree, |key| empty.contains(&key));
    }
}
