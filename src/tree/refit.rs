//! Changing a live widget into what a new definition says, with its id kept.

use super::{Element, Tree, WidgetId};
use crate::{
    error::Result,
    style::{Changes, Declaration, Style, Theme},
};

impl Tree {
    /// Makes a widget what an element is. Its old children stay, after the element's, for the caller to move or remove.
    /// If it `stays_instance`, it keeps its behaviours.
    pub(crate) fn refit(&mut self, id: WidgetId, element: Element, stays_instance: bool) -> Result<()> {
        let (parts, node) = (*element.parts, &mut self.nodes[id]);
        node.watches_input = parts.watches_input();
        if !stays_instance {
            self.dirty.instances.note_removal(id, node);
            node.behaviors = parts.behaviors.into();
            node.scope_info.inner_name = parts.scope_info.inner_name;
            self.dirty.instances.stale.push(id);
        }
        node.interaction = parts.widget.interaction();
        node.arranges = parts.widget.arranges();
        node.floats = parts.widget.floats();
        node.look = parts.look.or(parts.widget.look());
        node.widget = parts.widget;
        node.watch = None;
        node.own_style = std::mem::take(&mut node.own_style).with(&parts.style);
        for attachment in parts.attachments {
            self.add_attachment(id, attachment);
        }
        self.invalidate(id, Changes::all());
        self.list_floater(id);
        parts
            .children
            .into_iter()
            .enumerate()
            .try_for_each(|(index, child)| self.insert(id, index, child).map(drop))
    }

    /// Replaces the UI's theme, and those that widgets have been given, wherever `newer` returns another.
    pub(crate) fn replace_themes(&mut self, newer: impl Fn(&Theme) -> Option<Theme>) {
        let outdated =
            self.nodes.iter().filter_map(|(id, node)| Some((id, newer(node.own_style.declared_theme()?)?)));
        for (id, theme) in outdated.collect::<Vec<_>>() {
            self.declare(id, Declaration::Theme(Some(theme)));
        }
        if let Some(theme) = newer(&self.resources.theme) {
            self.set_theme(theme);
        }
    }

    /// Changes what differs between two styles, and leaves what else the widget has been given.
    pub(crate) fn swap_style(&mut self, id: WidgetId, old: &Style, new: &Style) {
        if old != new {
            self.nodes[id].own_style.swap(old, new);
            self.invalidate(id, Changes::STYLE);
        }
    }
}
