//! Everything that a file can name beside what files declare.

mod attachments;
mod extras;
mod reference;
mod schema;
mod screen;
mod widgets;

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

pub use attachments::{AttachmentType, event_of_copy};
pub use extras::{Extra, timeline_name};
pub use screen::{SCREEN_FIELDS, apply_screen_fields};
pub use widgets::{Label, fill_list};

use super::{compile::Interface, syntax::ast::Type};
use crate::{
    class::Recipe,
    data::Data,
    input::{Action, Bindings},
    name::Name,
    style::{Look, PropertyInfo, Theme, Value, ValueKind},
    tree::{AnyProperty, Element},
};

#[derive(Clone)]
pub struct Registry {
    pub widgets: BTreeMap<Name, Arc<WidgetKind>>,
    pub classes: BTreeMap<Name, Arc<Interface>>,
    pub attachments: BTreeMap<Name, Arc<AttachmentType>>,
    /// A sample of each type of view model.
    pub models: BTreeMap<Name, Data>,
    pub looks: BTreeMap<Name, Look>,
    pub actions: BTreeMap<Name, Action>,
}

/// A type of node.
pub struct WidgetKind {
    pub name: Name,
    /// Empty for a game's own.
    pub doc: &'static str,
    pub recipe: Arc<Recipe>,
    pub properties: Vec<OwnProperty>,
    /// Each with what it carries.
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
    /// One that is known from a schema has none.
    pub access: Option<&'static dyn AnyProperty>,
    pub default: Value,
}

/// Shared, so that a reload knows a type by its recipe.
static BUILT_IN: LazyLock<Registry> = LazyLock::new(|| Registry {
    widgets: widgets::all().into_iter().map(|it| (it.name.clone(), Arc::new(it))).collect(),
    classes: BTreeMap::new(),
    attachments: attachments::all().into_iter().map(|it| (it.name.clone(), Arc::new(it))).collect(),
    models: BTreeMap::new(),
    looks: Theme::dark().looks().map(|it| (it.name().into(), it)).collect(),
    actions: Bindings::default().all_actions().map(|it| (it.name().into(), it)).collect(),
});

impl Default for Registry {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

pub fn built_in(name: &str) -> Arc<WidgetKind> {
    BUILT_IN.widgets[&Name::from(name)].clone()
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

pub fn weight(element: &Element) -> usize {
    1 + element.parts.children.iter().map(weight).sum::<usize>()
}

/// `max_health` as files spell it.
pub fn pascal_case(name: &str) -> String {
    let capitalised = |part: &str| {
        let mut letters = part.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split(|it| it == '_' || !unicode_ident::is_xid_continue(it)).map(capitalised).collect()
}
