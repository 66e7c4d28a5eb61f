//! What the outside needs to know of a class.

use std::{collections::BTreeMap, sync::Arc};

use super::kind::{WidgetKind, weight};
use crate::{
    class::{Class, Recipe},
    data::Data,
    markup::syntax::ast::Type,
    name::Name,
    tree::{Element, WidgetType},
    widgets::Slot,
};

/// The props, events, slots and ids of a class, by which files that use it are checked.
#[derive(Clone)]
pub struct Interface {
    pub class: Class,
    /// The path of its file, unless it is written in Rust.
    pub file: Option<Arc<str>>,
    /// The class that it extends.
    pub parent: Option<Arc<Interface>>,
    /// Its props and view models.
    pub props: BTreeMap<Name, Prop>,
    /// Its events, each with its parameters.
    pub events: BTreeMap<Name, Vec<Type>>,
    /// The handlers that its routes lead to, with what they get.
    pub handlers: BTreeMap<Name, Vec<Type>>,
    pub timelines: Vec<Name>,
    pub slots: Vec<SlotInfo>,
    /// Its nodes that have ids, by those ids in lower case.
    pub named: BTreeMap<String, Named>,
    pub root: Option<Arc<WidgetKind>>,
    pub weight: usize,
    pub levels: usize,
    /// Whether its root is written in another dialect.
    pub is_foreign: bool,
    /// Whether its root asks for no size of its own, and leaves that to each instance.
    pub takes_any_size: bool,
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

/// A node that has an id.
#[derive(Clone)]
pub struct Named {
    pub id: Arc<str>,
    /// The file that declares it, unless Rust does.
    pub file: Option<Arc<str>>,
    pub node_type: ResolvedType,
    /// Whether it is in a loop, so that there may be any number of it.
    pub is_in_loop: bool,
}

/// What the type of a node stands for.
#[derive(Clone)]
pub enum ResolvedType {
    Widget(Arc<WidgetKind>),
    Instance(Arc<Interface>),
}

impl ResolvedType {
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

    /// Whether it is a virtual list, which makes the copies of its `each` itself.
    pub fn is_list(&self) -> bool {
        matches!(self, Self::Widget(kind) if ["List", "Tiles", "Tree", "Carousel"].iter().any(|name| kind.name.is(name)) && !kind.doc.is_empty())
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
        Self {
            class,
            file: None,
            parent: None,
            props,
            events,
            handlers,
            timelines,
            slots,
            named,
            root,
            weight: 0,
            levels: 0,
            is_foreign: false,
            takes_any_size: false,
        }
    }

    /// The interface of a class that is written in Rust, as one instance shows it.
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
        if let Some(id) = parts.name.as_deref()
            && inside == 0
        {
            let named = Named {
                id: id.into(),
                file: None,
                node_type: ResolvedType::Widget(kind_of(element)),
                is_in_loop: false,
            };
            self.named.entry(id.to_lowercase()).or_insert(named);
            self.slots.extend(Slot::downcast_ref(&*parts.widget).map(|it| SlotInfo {
                name: id.into(),
                is_default: it.is_default(),
                level,
            }));
        }
        let inside = inside + usize::from(level > 1 && parts.scope_info.is_instance());
        for child in &parts.children {
            self.gather(child, level + 1, inside.saturating_sub(child.parts.scope_info.is_guest.into()));
        }
    }
}

/// The type of a widget in a Rust class. It is only ever asked about, and never made.
fn kind_of(element: &Element) -> Arc<WidgetKind> {
    let recipe = Arc::new(Recipe { make: Box::new(|| crate::widgets::column().erase()), holder: &[] });
    Arc::new(WidgetKind {
        rust_type: "dyn ::proscenium::Widget".into(),
        ..WidgetKind::like(element.parts.widget.type_name(), element, recipe)
    })
}
