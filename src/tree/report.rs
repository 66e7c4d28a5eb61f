//! Diagnostics that name the widget which they are about.

use std::fmt::Display;

use super::{Attachment, Element, Target, Tree, View, WidgetId, WidgetType};
use crate::diagnostic::Code;

impl Tree {
    /// Adds a warning about a widget to the UI's [diagnostics](crate::Ui::drain_diagnostics).
    pub fn warn(&self, widget: impl Target, code: Code, message: impl Display) {
        self.diagnostics.warn(code, format!("{}: {message}", self.name_for_diagnostics(widget.id())));
    }

    /// A widget's path, or else its type and the path of the nearest ancestor that has one.
    pub(crate) fn name_for_diagnostics(&self, id: WidgetId) -> String {
        let Some(view) = self.get(id) else { return "a removed widget".into() };
        match (view.path(), view.ancestors().find_map(|ancestor| ancestor.path())) {
            (Some(path), _) => path,
            (None, Some(around)) => format!("a {} in {around}", view.type_name()),
            (None, None) => format!("a {}", view.type_name()),
        }
    }
}

impl<W: WidgetType + ?Sized> View<'_, W> {
    /// Adds a warning about this widget to the UI's [diagnostics](crate::Ui::drain_diagnostics).
    pub fn warn(&self, code: Code, message: impl Display) {
        self.tree.warn(self.id(), code, message);
    }
}

impl<W: ?Sized> Element<W> {
    pub(crate) fn with_mistake(self, code: Code, message: String) -> Self {
        self.attach(Attachment::Warn { code, message })
    }
}
