//! The `Ui`'s popups and markers, and its view of the game's world.

use super::Ui;
use crate::{
    error::Result,
    input::PlayerId,
    projection::{WorldAnchor, WorldFrame},
    tree::{Pass, WidgetId},
    world::{Marker, MarkerId, Popup, PopupId},
};

/// The game's world.
impl Ui {
    /// Brings surfaces, world selections, popups and markers to where the game is about to draw its world.
    ///
    /// Call it once in each frame, after [`update`](Self::update) and after the game has moved its cameras and
    /// entities. Until the next call, input acts on what this one placed.
    ///
    /// ```
    /// # use proscenium::{prelude::*, glam::{Mat4, Vec3}, Camera, WorldFrame, WorldId};
    /// # let (mut ui, view_projection, eye, dt) = (Ui::new(), Mat4::IDENTITY, Vec3::ZERO, 0.016);
    /// # let enemies = std::collections::HashMap::<WorldId, Vec3>::new();
    /// let camera = Camera::new(view_projection, eye, Vec3::Y);
    /// let positions = |id| enemies.get(&id).copied();
    /// ui.update_world(WorldFrame::new(dt).camera(PlayerId::ONE, camera).source(&positions));
    /// ```
    pub fn update_world(&mut self, frame: WorldFrame) {
        let timer = self.coordinator.tree.stats.profile.start(Pass::World, &[]);
        self.coordinator.observe_world(&frame);
        self.popups.update(&mut self.coordinator.world_cx(), &frame);
        self.markers.update(&mut self.coordinator.world_cx(), &frame);
        self.coordinator.tree.stats.profile.stop(timer);
        self.coordinator.settle();
    }

    /// Shows a popup in a player's viewport, from the next [`update_world`](Self::update_world) on. If its class is at
    /// its maximum, the oldest ends first. For a player who is not there, it has ended at once.
    pub fn show_popup(&mut self, player: PlayerId, popup: Popup) -> PopupId {
        if !self.coordinator.players.has_joined(player) {
            return PopupId(WidgetId::default());
        }
        self.popups.show(&mut self.coordinator.world_cx(), player, popup)
    }

    /// Ends a popup before its time, if it still lives.
    pub fn end_popup(&mut self, popup: PopupId) {
        self.popups.end(&mut self.coordinator.tree, popup);
    }

    /// Shows a marker in a player's viewport, from the next [`update_world`](Self::update_world) until it is removed,
    /// its entity goes or the level ends. Its widgets can be found and edited at once. For a player who is not there,
    /// it is gone at once.
    pub fn add_marker(&mut self, player: PlayerId, marker: Marker) -> MarkerId {
        if !self.coordinator.players.has_joined(player) {
            return MarkerId(WidgetId::default());
        }
        self.markers.add(&mut self.coordinator.world_cx(), player, marker)
    }

    /// Puts a marker on another point or entity. An error if it is gone.
    pub fn move_marker(&mut self, marker: MarkerId, anchor: impl Into<WorldAnchor>) -> Result<()> {
        self.markers.set_anchor(marker, anchor.into())
    }

    /// Removes a marker, if it is still there.
    pub fn remove_marker(&mut self, marker: MarkerId) {
        self.markers.remove(&mut self.coordinator.world_cx(), marker);
    }
}
