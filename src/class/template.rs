//! Builds the templates that widgets wear, and hands them those widgets' values.

use super::{
    Class,
    instance::{Instance, put},
    runtime::ClassCx,
};
use crate::{
    data::Data,
    diagnostic::Code,
    name::Name,
    style::{Template, TemplateTree},
    tree::{Decoration, WidgetId},
};

impl TemplateTree for Class {
    fn is_same(&self, other: &Template) -> bool {
        other.tree() == Some(self)
    }
}

impl From<&Class> for Template {
    fn from(class: &Class) -> Self {
        Self::new(class.clone())
    }
}

impl From<&Class> for Option<Template> {
    fn from(class: &Class) -> Self {
        Some(class.into())
    }
}

impl ClassCx<'_> {
    /// Gives a widget the template that its style names, with its present values.
    pub(super) fn update_template(&mut self, id: WidgetId) -> Option<()> {
        let node = self.tree.nodes.get(id)?;
        let wanted = node
            .style
            .template
            .as_ref()
            .filter(|_| node.has_template())
            .and_then(Template::tree::<Class>)
            .cloned();
        let mut root = self.tree.template_of(id);
        let is_outdated =
            |root: &mut WidgetId| Instance::of(self.tree, *root).map(|worn| &worn.class) != wanted.as_ref();
        if let Some(outdated) = root.take_if(is_outdated) {
            self.tree.remove_decoration(outdated);
        }
        let root = match root {
            Some(root) => root,
            None => (self.tree.decorate(id, Decoration::Template, wanted?.instance()))
                .map_err(|error| {
                    self.tree.warn(id, Code::OverLimit, format!("its template is left out: {error}"))
                })
                .ok()?,
        };

        let props: Vec<Name> =
            Instance::of(self.tree, root)?.data.fields().map(|(name, _)| name.clone()).collect();
        for name in props {
            let widget = self.tree.nodes[id].widget();
            let own = widget.properties().iter().find(|property| name.is(property.info().name));
            let data = match own {
                Some(property) if !widget.is_secret() => property.read(widget).map(Data::from),
                None if name.is("Text") => self.tree.get(id)?.label().map(Data::from),
                _ => name.is("Share").then(|| widget.share().into()),
            };
            if let Some(data) = data {
                _ = put(self.tree, root, std::slice::from_ref(&name), data);
            }
        }
        Some(())
    }
}
