//! Widgets that wait unseen in their parents, and move into an overlay to show.
//!
//! They stay the same widgets all along, so their handles, bindings and routes need no care.

use super::{EventCx, Node, Tree, WidgetId};

impl Node {
    /// Whether it floats, and is not showing now.
    pub fn is_parked(&self) -> bool {
        self.floats && self.pin.is_none()
    }
}

impl Tree {
    /// The widget that a floating one belongs to, or else the widget itself.
    pub(crate) fn host_of(&self, id: WidgetId) -> WidgetId {
        match self.nodes.get(id) {
            Some(node) if node.is_parked() => node.parent.unwrap_or(id),
            Some(node) if node.floats => self.roots[node.root].owner.unwrap_or(id),
            _ => id,
        }
    }

    pub(crate) fn floaters_of(&self, host: WidgetId) -> impl Iterator<Item = WidgetId> {
        self.nodes[host].floaters.iter().copied().filter(move |&floater| self.host_of(floater) == host)
    }

    /// Lets a widget's parent know of it, if it floats.
    #[inline]
    pub(super) fn list_floater(&mut self, id: WidgetId) {
        if self.nodes[id].floats
            && let Some(parent) = self.nodes[id].parent
            && !self.nodes[parent].floaters.contains(&id)
        {
            self.nodes[parent].floaters = self.floaters_of(parent).chain([id]).collect();
        }
    }
}

impl EventCx<'_> {
    /// Whether the event is one of the parent's, which a [floating](super::Widget::floats) widget hears first. A pointer is then
    /// in the parent's units.
    pub fn is_overheard(&self) -> bool {
        self.host != self.id
    }
}
