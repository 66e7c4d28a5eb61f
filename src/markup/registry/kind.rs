//! The types of widget that files can name.

use std::sync::Arc;

use super::extras::Extra;
use crate::{
    class::Recipe,
    markup::syntax::ast::Type,
    name::Name,
    style::{PropertyInfo, Value, ValueKind},
    tree::{AnyProperty, Element},
};

/// A type of node.
pub struct WidgetKind {
    pub name: Name,
    /// Empty for a game's own.
    pub doc: &'static str,
    pub recipe: Arc<Recipe>,
    pub properties: Vec<OwnProperty>,
    /// Its events, each with what it carries.
    pub events: Vec<(Name, Vec<Type>)>,
    pub extras: &'static [Extra],
    pub label: Option<Label>,
    pub is_control: bool,
    /// What generated code calls it.
    pub rust_type: String,
    pub weight: usize,
    pub levels: usize,
}

pub struct OwnProperty {
    pub name: Name,
    pub info: PropertyInfo,
    /// How the property is read and written. A property that is known only from a schema has no way.
    pub access: Option<&'static dyn AnyProperty>,
    pub default: Value,
}

/// How a node's `Text` becomes its first child.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// The text is there only if it is written.
    Content,
    /// Always, and it takes the spare room.
    Leading,
}

impl WidgetKind {
    pub fn new(name: &str, make: impl Fn() -> Element + Send + Sync + 'static) -> Self {
        let sample = make();
        let recipe = Arc::new(Recipe { make: Box::new(make), holder: &[] });
        Self::like(name, &sample, recipe)
    }

    pub fn like(name: &str, sample: &Element, recipe: Arc<Recipe>) -> Self {
        let widget = &*sample.parts.widget;
        let properties: Vec<_> = (widget.properties().iter())
            .map(|&it| OwnProperty {
                name: it.info().name.into(),
                info: it.info(),
                access: Some(it),
                default: it.read(widget).unwrap_or(Value::None),
            })
            .collect();
        let tells_indices = properties.iter().any(|it| ["selected", "highlighted"].contains(&it.info.name));
        let carried = |kind| match kind {
            ValueKind::Number if tells_indices => Type::Integer,
            ValueKind::Number => Type::Number,
            ValueKind::Bool => Type::Bool,
            ValueKind::Text | ValueKind::Word(_) => Type::String,
            ValueKind::Vec2 => Type::Vector2,
            ValueKind::Color => Type::Color,
            _ => Type::Data,
        };
        Self {
            name: name.into(),
            doc: "",
            recipe,
            properties,
            events: widget
                .signals()
                .iter()
                .map(|it| (it.name().into(), it.kind().map(carried).into_iter().collect()))
                .collect(),
            extras: &[],
            label: None,
            is_control: widget.interaction() == crate::tree::Interaction::Control,
            rust_type: widget.type_name().into(),
            weight: weight(sample),
            levels: sample.levels(),
        }
    }

    pub fn property(&self, name: &Name) -> Option<&OwnProperty> {
        self.properties.iter().find(|it| it.name == *name)
    }
}

/// How many widgets an element has, itself included.
pub fn weight(element: &Element) -> usize {
    1 + element.parts.children.iter().map(weight).sum::<usize>()
}
