//! A game's own names as a file, for tools that cannot run its code.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{AttachmentType, Interface, OwnProperty, Registry, WidgetKind, names::BUILT_IN};
use crate::{
    class::{Class, default_slot, slot},
    data::Data,
    error::{Error, Result},
    input::Action,
    markup::syntax::ast::Type,
    name::Name,
    style::{Level, Look, PropertyInfo, Value, ValueKind},
    widgets::column,
};

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Schema {
    version: u32,
    widgets: BTreeMap<String, Widget>,
    classes: BTreeMap<String, RustClass>,
    /// Each as a sample, and so too the next.
    behaviors: BTreeMap<String, Data>,
    view_models: BTreeMap<String, Data>,
    looks: Vec<String>,
    actions: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Widget {
    rust_type: String,
    properties: BTreeMap<String, Takes>,
    events: BTreeMap<String, Vec<Type>>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Takes {
    Kind(String),
    Words(Vec<String>),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RustClass {
    props: BTreeMap<String, Data>,
    events: Vec<String>,
    slots: Vec<String>,
    default_slot: Option<String>,
}

/// Tables hold their names for good, and a tool reads its schema once.
fn leak(text: String) -> &'static str {
    text.leak()
}

fn own<'a, T, U>(
    all: &'a BTreeMap<Name, T>,
    is_built_in: impl Fn(&Name, &T) -> bool,
    describe: impl Fn(&'a T) -> U,
) -> BTreeMap<String, U> {
    all.iter()
        .filter(|(name, it)| !is_built_in(name, it))
        .map(|(name, it)| (name.to_string(), describe(it)))
        .collect()
}

impl Registry {
    pub fn schema(&self) -> String {
        let takes = |kind| match kind {
            ValueKind::Word(words) => Takes::Words(words.iter().map(ToString::to_string).collect()),
            other => Takes::Kind(format!("{other:?}")),
        };
        let widget = |it: &Arc<WidgetKind>| Widget {
            rust_type: it.rust_type.clone(),
            properties: it.properties.iter().map(|it| (it.name.to_string(), takes(it.info.kind))).collect(),
            events: it.events.iter().map(|(name, carried)| (name.to_string(), carried.clone())).collect(),
        };
        let class = |it: &Arc<Interface>| RustClass {
            props: it.props.iter().map(|(name, it)| (name.to_string(), it.sample.clone())).collect(),
            events: it.events.keys().map(ToString::to_string).collect(),
            slots: it.slots.iter().filter(|it| !it.is_default).map(|it| it.name.to_string()).collect(),
            default_slot: it.slots.iter().find(|it| it.is_default).map(|it| it.name.to_string()),
        };
        let sample = |kind| match kind {
            Some(ValueKind::Bool) => false.into(),
            Some(_) => 0.into(),
            None => Data::from(None::<bool>),
        };
        let schema = Schema {
            version: VERSION,
            widgets: own(&self.widgets, |_, it| !it.doc.is_empty(), widget),
            classes: own(&self.classes, |_, _| false, class),
            behaviors: own(
                &self.attachments,
                |_, it| !it.doc.is_empty(),
                |it| Data::named(it.fields.iter().map(|it| (it.name.clone(), sample(it.kind)))),
            ),
            view_models: own(&self.models, |_, _| false, Data::clone),
            looks: own(&self.looks, |name, _| BUILT_IN.looks.contains_key(name), drop).into_keys().collect(),
            actions: own(&self.actions, |name, _| BUILT_IN.actions.contains_key(name), drop)
                .into_keys()
                .collect(),
        };
        format!("{:#}\n", serde_json::json!(schema))
    }

    pub fn add_schema(&mut self, json: &str) -> Result<()> {
        let schema: Schema = serde_json::from_str(json).map_err(|error| Error::Schema(error.to_string()))?;
        if schema.version != VERSION {
            return Err(Error::Schema(format!("its version is {}, and not {VERSION}", schema.version)));
        }
        let widgets = schema
            .widgets
            .into_iter()
            .map(|(name, it)| Ok((name.as_str().into(), Arc::new(stand_in(&name, it)?))));
        self.widgets.extend(widgets.collect::<Result<Vec<_>>>()?);
        for (name, RustClass { props, events, slots, default_slot: default }) in schema.classes {
            let tree = move || {
                column()
                    .children(default.as_deref().map(default_slot))
                    .extend(slots.iter().map(|it| slot(it)))
            };
            let class = props
                .into_iter()
                .fold(Class::new(name.as_str(), tree), |class, (name, it)| class.prop(&name, it));
            self.classes.insert(
                name.as_str().into(),
                Arc::new(Interface::of(events.iter().fold(class, |class, it| class.event(it)))),
            );
        }
        self.attachments.extend(
            schema
                .behaviors
                .iter()
                .map(|(name, it)| (name.as_str().into(), Arc::new(AttachmentType::shaped_like(name, it)))),
        );
        self.models.extend(schema.view_models.into_iter().map(|(name, it)| (name.as_str().into(), it)));
        self.looks.extend(schema.looks.into_iter().map(leak).map(|it| (it.into(), Look::new(it))));
        self.actions.extend(schema.actions.into_iter().map(leak).map(|it| (it.into(), Action::menu(it))));
        Ok(())
    }
}

/// An empty box that is checked like the game's widget.
fn stand_in(name: &str, widget: Widget) -> Result<WidgetKind> {
    let property = |(name, takes): (String, Takes)| {
        let kind = match takes {
            Takes::Words(words) => ValueKind::Word(words.into_iter().map(leak).collect::<Vec<_>>().leak()),
            Takes::Kind(kind) => {
                let known = ValueKind::PLAIN.iter().find(|it| format!("{it:?}") == kind);
                *known.ok_or_else(|| {
                    Error::Schema(format!("{name} takes {kind:?}, which is no kind of value"))
                })?
            }
        };
        let info = PropertyInfo { name: leak(name), kind, level: Level::Paint, doc: "" };
        Ok(OwnProperty { name: info.name.into(), info, access: None, default: Value::None })
    };
    Ok(WidgetKind {
        properties: widget.properties.into_iter().map(property).collect::<Result<_>>()?,
        events: widget.events.into_iter().map(|(name, carried)| (name.as_str().into(), carried)).collect(),
        rust_type: widget.rust_type,
        ..WidgetKind::new(name, || column().erase())
    })
}
