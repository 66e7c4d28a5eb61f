//! Makes the elements of a new instance from its class's plans.

use super::{
    instance::Instance,
    plan::{Block, Child, Class, Definition, Maker, Part},
    slot::{Wrapper, slot},
};
use crate::{
    style::Style,
    tree::{Element, IntoElement, Widget},
};

impl Class {
    /// A new instance, as for giving it data or filling its slots.
    pub fn instance(&self) -> Element {
        let lineage = self.lineage();
        let mut element = match lineage.tree_source() {
            Some(Definition { file: Some(plan), .. }) if plan.has_tree() => plan.body.build(),
            Some(Definition { build: Some(build), .. }) => build(),
            _ => slot("").erase(),
        };
        // One widget cannot be the root of two.
        if element.parts.scope_info.is_instance() {
            element = Element::new(Wrapper).flow(crate::style::Flow::Stack).child(element).erase();
        }
        let scope_info = &mut element.parts.scope_info;
        scope_info.part = None;
        scope_info.inner_name = Some(element.parts.name.as_deref().unwrap_or_default().into());
        let controllers =
            lineage.0.iter().filter_map(|it| it.controller.as_ref().map(|make| make())).collect();
        element.behavior(Instance::new(self.clone(), lineage, controllers))
    }
}

impl IntoElement for &Class {
    type Widget = dyn Widget;

    fn into_element(self) -> Element {
        self.instance()
    }
}

impl Part {
    /// Its element, without children.
    pub fn shell(&self, index: usize) -> Element {
        let mut element = match &self.maker {
            Maker::Widget(recipe) => (recipe.make)(),
            Maker::Class(class) => class.instance(),
            Maker::Elsewhere => slot("").erase(),
        };
        let parts = &mut *element.parts;
        parts.style = if parts.style == Style::new() {
            self.style.clone()
        } else {
            std::mem::take(&mut parts.style).with(&self.style)
        };
        parts.name = self.name.as_deref().map(Into::into);
        parts.look = self.look.or(parts.look);
        parts.scope_info.part = Some(index as u32);
        for (property, value) in &self.values {
            property.write(&mut *parts.widget, value.clone());
        }
        self.props.iter().fold(element, |element, (name, data)| element.with_prop(name, data.clone()))
    }
}

impl Block {
    /// A copy of its tree, with its loops still empty.
    pub fn build(&self) -> Element {
        self.build_part(0)
    }

    fn build_part(&self, index: usize) -> Element {
        let part = &self.parts[index];
        part.groups.iter().fold(part.shell(index), |element, group| {
            let of_part = |child: &Child| {
                if let Child::Part(index) = child { Some(self.build_part(*index)) } else { None }
            };
            let mut children = group.children.iter().filter_map(of_part);
            match &group.slot {
                Some(slot) => element.with_slot(slot.as_str(), children.collect::<Vec<_>>()),
                None => lead_with(element, part.holder(), &mut children),
            }
        })
    }
}

fn lead_with(element: Element, holder: &[usize], children: &mut dyn Iterator<Item = Element>) -> Element {
    match holder {
        [] => children.enumerate().fold(element, |element, (index, child)| element.child_at(index, child)),
        [index, rest @ ..] => element.within(*index, |inner| lead_with(inner, rest, children)),
    }
}
