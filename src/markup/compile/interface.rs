//! What the outside needs to know of a class.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    class::{Class, Recipe},
    data::Data,
    markup::{
        registry::{WidgetKind, weight},
        syntax::ast::Type,
    },
    name::Name,
    tree::{Element, WidgetType},
    widgets::Slot,
};

#[derive(Clone)]
pub struct Interface {
    pub class: Class,
    /// Its view models too.
    pub props: BTreeMap<Name, Prop>,
    /// Each with its parameters.
    pub events: BTreeMap<Name, Vec<Type>>,
    /// The handlers that its routes lead to, with what they get.
    pub handlers: BTreeMap<Name, Vec<Type>>,
    pub timelines: Vec<Name>,
    pub slots: Vec<SlotInfo>,
    /// By their ids in lower case.
    pub named: BTreeMap<String, Named>,
    pub root: Option<Arc<WidgetKind>>,
    pub weight: usize,
    pub levels: usize,
}

#[derive(Clone)]
pub struct Prop {
    pub kind: Type,
    pub default: Data,
    /// A value of the same shape, for checking what reads it.
    pub sample: Data,
}

#[derive(Clone)]
pub struct SlotInfo {
    pub name: Name,
    pub is_default: bool,
    /// The root is at 1.
    pub level: usize,
}

#[derive(Clone)]
pub struct Named {
    pub id: Arc<str>,
    /// The one that declares it, if Rust does not.
    pub file: Option<Arc<str>>,
    pub thing: Thing,
    /// Then there may be any number of it.
    pub is_in_loop: bool,
}

#[derive(Clone)]
pub enum Thing {
    Widget(Arc<WidgetKind>),
    Instance(Arc<Interface>),
}

impl Thing {
    /// The widget whose own properties and events it has.
    pub fn kind(&self) -> Option<&Arc<WidgetKind>> {
        match self {
            Self::Widget(kind) => Some(kind),
            Self::Instance(interface) => interface.root.as_ref(),
        }
    }

    pub fn interface(&self) -> Option<&Arc<Interface>> {
        if let Self::Instance(interface) = self { Some(interface) } else { None }
    }

    pub fn type_name(&self) -> &str {
        match self {
            Self::Widget(kind) => kind.name.as_str(),
            Self::Instance(interface) => interface.class.id(),
        }
    }
}

impl Interface {
    pub fn empty(class: Class) -> Self {
        let (props, events, handlers, timelines, slots, named, root) = Default::default();
        Self { class, props, events, handlers, timelines, slots, named, root, weight: 0, levels: 0 }
    }

    /// That of a class in Rust, as one instance shows it.
    pub fn of(class: Class) -> Self {
        let (sample, (defaults, events, timelines)) = (class.instance(), class.declared());
        let prop = |default: &Data| {
            let is_words = default.as_str().is_some()
                || matches!(default.as_value(), Some(crate::style::Value::Phrase(_)));
            Prop {
                kind: if is_words { Type::Text } else { Type::Data },
                default: default.clone(),
                sample: default.clone(),
            }
        };
        let mut this = Self {
            props: defaults.fields().map(|(name, it)| (name.clone(), prop(it))).collect(),
            events: events.into_iter().map(|it| (it, Vec::new())).collect(),
            timelines,
            root: Some(kind_of(&sample)),
            weight: weight(&sample),
            levels: sample.levels(),
            ..Self::empty(class)
        };
        this.gather(&sample, 1, 0);
        this
    }

    /// `inside` is how many other instances the element is in.
    fn gather(&mut self, element: &Element, level: usize, inside: usize) {
        let parts = &element.parts;
        if let Some(id) = parts.name.as_deref().filter(|_| inside == 0) {
            let named = Named {
                id: id.into(),
                file: None,
                thing: Thing::Widget(kind_of(element)),
                is_in_loop: false,
            };
            self.named.entry(id.to_lowercase()).or_insert(named);
            self.slots.extend(Slot::downcast_ref(&*parts.widget).map(|it| SlotInfo {
                name: id.into(),
                is_default: it.is_default(),
                level,
            }));
        }
        let inside = inside + usize::from(level > 1 && parts.standing.is_instance());
        for child in &parts.children {
            self.gather(child, level + 1, inside.saturating_sub(child.parts.standing.is_guest.into()));
        }
    }
}

/// It is only ever asked about, and never made.
fn kind_of(element: &Element) -> Arc<WidgetKind> {
    let recipe = Arc::new(Recipe { make: Box::new(|| crate::widgets::column().erase()), holder: &[] });
    Arc::new(WidgetKind {
        rust_type: "dyn ::proscenium::Widget".into(),
        ..WidgetKind::like(element.parts.widget.type_name(), element, recipe)
    })
}
