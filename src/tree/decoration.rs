//! Trees that are drawn with a widget but are not its children: its template, and the likenesses of children that are leaving.
//!
//! Style, layout, paint and compose see them. Focus, the pointer, screen readers, `find` and the game do not.

use super::{Element, Tree, WidgetId, structure::check_depth};
use crate::{
    error::Result,
    style::{Changes, HitTest},
};

/// What the root of a decoration is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decoration {
    /// It fills its widget's box, and is neither scrolled nor clipped by that widget.
    Template,
    Likeness,
}

impl Tree {
    /// Adds a decoration. All are drawn before the widget's children, and its template first.
    pub(crate) fn decorate(
        &mut self,
        parent: WidgetId,
        kind: Decoration,
        element: Element,
    ) -> Result<WidgetId> {
        self.check_limits(&element)?;
        check_depth(usize::from(self.nodes[parent].depth) + element.levels())?;
        let mut element = element.hit_test(HitTest::PassAll);
        element.parts.scope_info.decoration = Some(kind);
        let id = self.instantiate(element, Some(parent), self.nodes[parent].root, None);

        let mut all = std::mem::take(&mut self.nodes[parent].decorations).into_vec();
        all.insert(if kind == Decoration::Template { 0 } else { all.len() }, id);
        self.nodes[parent].decorations = all.into();
        self.invalidate(id, Changes::LAYOUT);
        self.invalidate(parent, Changes::COMPOSE);
        Ok(id)
    }

    pub(crate) fn remove_decoration(&mut self, id: WidgetId) {
        let Some(parent) = self.nodes.get(id).and_then(|node| node.parent) else { return };
        let all = &mut self.nodes[parent].decorations;
        *all = all.iter().copied().filter(|&other| other != id).collect();
        self.drop_subtree(id);
        self.invalidate(parent, Changes::COMPOSE);
    }

    /// The root of the template that a widget wears.
    pub(crate) fn template_of(&self, id: WidgetId) -> Option<WidgetId> {
        let first = *self.nodes[id].decorations.first()?;
        (self.nodes[first].scope_info.decoration == Some(Decoration::Template)).then_some(first)
    }

    /// A widget and its descendants, with all their decorations, in no order.
    pub(super) fn decorated_subtree(&self, id: WidgetId) -> Vec<WidgetId> {
        let (mut all, mut visited) = (vec![id], 0);
        while let Some(&next) = all.get(visited) {
            all.extend(self.nodes[next].decorations.iter().chain(&self.nodes[next].children));
            visited += 1;
        }
        all
    }
}
