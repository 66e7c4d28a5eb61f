//! The live markers.

use std::collections::BTreeMap;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::{
    edge,
    marker::{Marker, MarkerId, Rules},
    sight::is_in_sight,
};
use crate::{
    error::{Error, Result},
    geometry::Rect,
    input::PlayerId,
    layout,
    projection::{WorldAnchor, WorldFrame, WorldView},
    screens::WorldCx,
    screens::{WorldContent, WorldLayerKey},
    selection::chevron,
    style::{Anchor, Look, Style, Visibility},
    tree::{Pin, Tree, WidgetId},
};

/// The markers of each player, by the root of each marker's tree.
#[derive(Default)]
pub(crate) struct Markers(BTreeMap<PlayerId, FxHashMap<WidgetId, Live>>);

struct Live {
    anchor: WorldAnchor,
    arrow: Option<WidgetId>,
    rules: Rules,
}

impl Live {
    /// The pins of the marker and its arrow. `None` while it is hidden.
    fn place(&self, widget: WidgetId, point: Vec3, view: &WorldView, tree: &Tree) -> Option<(Pin, Pin)> {
        let seen = view.look_at(point)?;
        let (scale, opacity) = (self.rules.scale(seen.distance), self.rules.opacity(seen.distance));
        let held = self.rules.edge_margin.and_then(|margin| {
            let (node, viewport) = (tree.nodes.get(widget)?, view.viewport());
            let own = Rect::from_size(node.size).transform(&node.unpinned_transform());
            let scaled = Rect { min: own.min * scale, max: own.max * scale };
            let arrow_size = tree.nodes.get(self.arrow?).map_or(0.0, |arrow| arrow.size.max_element());
            edge::hold(seen, viewport.center(), viewport.inset(margin), scaled, arrow_size)
        });
        let at =
            held.as_ref().map(|held| held.at).or(seen.at).filter(|at| opacity > 0.0 && at.is_finite())?;
        let pin = Pin { depth: view.depth(point), ..Pin::new(at, scale, opacity) };
        if self.rules.hide_when_blocked && !is_in_sight(tree, widget, pin, view, point, self.anchor.entity) {
            return None;
        }
        // The arrow follows what the game does to the marker's tree.
        let of_arrow = held.and_then(|held| {
            let style = &tree.nodes.get(widget)?.style;
            let opacity = opacity * style.opacity.clamp(0.0, 1.0);
            (style.visibility == Visibility::Visible).then_some(Pin {
                at: held.arrow_at,
                axis: held.direction,
                opacity,
                ..pin
            })
        });
        Some((pin, of_arrow.unwrap_or(Pin::HIDDEN)))
    }

    fn remove(&self, widget: WidgetId, tree: &mut Tree) {
        for part in self.arrow.into_iter().chain([widget]) {
            _ = tree.remove_pinned(part);
        }
    }
}

impl Markers {
    pub fn add(&mut self, cx: &mut WorldCx, player: PlayerId, marker: Marker) -> MarkerId {
        let Marker { anchor, tree, arrow, z_order, rules } = marker;
        let layer = WorldLayerKey { z_order, content: WorldContent::Markers, player };
        let widget = cx.pin(layer, tree);
        let arrow = rules.edge_margin.map(|_| {
            let arrow = arrow.unwrap_or_else(|| chevron(Look::EDGE_ARROW));
            cx.pin(layer, arrow.with_defaults(|_| Style::new().anchor(Anchor::CENTER)))
        });
        self.0.entry(player).or_default().insert(widget, Live { anchor, arrow, rules });
        MarkerId(widget)
    }

    pub fn set_anchor(&mut self, marker: MarkerId, anchor: WorldAnchor) -> Result<()> {
        self.0.values_mut().find_map(|all| all.get_mut(&marker.0)).ok_or(Error::StaleHandle)?.anchor = anchor;
        Ok(())
    }

    pub fn remove(&mut self, cx: &mut WorldCx, marker: MarkerId) {
        if let Some(live) = self.0.values_mut().find_map(|all| all.remove(&marker.0)) {
            live.remove(marker.0, cx.tree);
            cx.remove_empty_marker_layers();
        }
    }

    pub fn update(&mut self, cx: &mut WorldCx, frame: &WorldFrame) {
        if self.0.values().all(|all| all.is_empty()) {
            return;
        }
        // Holding one at the edge takes its size.
        cx.tree.restyle();
        layout::run(cx.tree);
        for (&player, all) in &mut self.0 {
            let (view, tree) = (frame.view(player, cx.players.viewport_in_units(player)), &mut *cx.tree);
            all.retain(|&widget, live| {
                let stays = view.locate(live.anchor).is_some_and(|point| {
                    let (pin, of_arrow) =
                        live.place(widget, point, &view, tree).unwrap_or((Pin::HIDDEN, Pin::HIDDEN));
                    if let Some(arrow) = live.arrow {
                        _ = tree.set_pin(arrow, of_arrow);
                    }
                    tree.set_pin(widget, pin)
                });
                if !stays {
                    live.remove(widget, tree);
                }
                stays
            });
        }
        cx.remove_empty_marker_layers();
        cx.sort_markers();
    }

    /// For a player whose widgets are gone.
    pub fn forget(&mut self, player: PlayerId) {
        self.0.remove(&player);
    }
}
