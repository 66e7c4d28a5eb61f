//! What a widget brings with it for the parts of the UI that the tree knows nothing of.

use super::{ActionBinding, ExtensionPoint, Timeline, WidgetId};
use crate::{diagnostic::Code, input::Action};

/// A request that a builder or setter leaves on a widget. The attach pass hands it to whoever carries it out.
pub(crate) enum Attachment {
    /// The widget wants [`Event::InputChanged`](super::Event::InputChanged).
    WatchInput,
    /// The widget wants [`Event::Started`](super::Event::Started).
    WatchStart,
    /// Starts a timeline on the widget, or with `stagger` on each of its children, that many seconds apart.
    Play {
        timeline: Timeline,
        stagger: Option<f32>,
    },
    /// Reports a mistake in how the element was built, now that it has a path to be named by.
    Warn {
        code: Code,
        message: String,
    },
    AddBinding(ActionBinding),
    /// Adds a binding in place of the widget's one of the same kind.
    ReplaceBinding(ActionBinding),
    /// Ends the widget's bindings of one action.
    RemoveBindings(Action),
    RemoveAllBindings,
    /// Makes the widget an extension point.
    ExtensionPoint(ExtensionPoint),
}

/// An attachment of a live widget, which may be gone by the time that it is carried out.
pub(crate) struct PendingAttachment {
    pub widget: WidgetId,
    pub attachment: Attachment,
}

impl super::Tree {
    pub(crate) fn add_attachment(&mut self, widget: WidgetId, attachment: Attachment) {
        self.requests.attachments.push(PendingAttachment { widget, attachment });
    }
}
