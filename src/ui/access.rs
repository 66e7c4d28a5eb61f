//! The `Ui` for screen readers and narration.

use super::Ui;
use crate::access::ReaderTree;

/// Accessibility.
impl Ui {
    /// What a screen reader has not been told yet: the whole tree at first, and then the nodes that have changed, if any.
    ///
    /// Call it after each update while a reader is connected, and hand its requests back as `InputEvent::Reader`.
    /// `ReaderBridge` does both for winit. Until the first call nothing is described.
    pub fn accessibility_update(&mut self) -> Option<accesskit::TreeUpdate> {
        self.reader.catch_up(&mut self.coordinator, &mut self.outline)
    }

    /// Forgets what a reader has been told, for when it goes or another connects.
    pub fn reset_accessibility(&mut self) {
        self.reader = ReaderTree::default();
        self.coordinator.tree.dirty.undescribed = None;
    }

    /// Whether each update sends the game a [`Narration`](crate::Narration) for what a player should hear.
    pub fn narrates(&self) -> bool {
        self.narrator.is_some()
    }

    /// Turns narration on, starting with the screen that is active now, or off.
    pub fn set_narration(&mut self, narrates: bool) {
        self.narrator = narrates.then(|| self.narrator.take().unwrap_or_default());
    }
}
