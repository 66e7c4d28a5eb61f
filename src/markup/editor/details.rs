//! A node's properties and events, and where each value comes from.

use crate::style::{State, Style};
use std::sync::Arc;

use super::{Editor, Node, NodeId, NodeRole, literal};
use crate::{
    class::{ANCHORS, COMMON_EVENTS},
    markup::{
        ir::{NodeFacts, Place, Setting},
        registry::{Extra, pascal_case},
        syntax::ast::{Line, Member, Operator, Type},
    },
    name::Name,
    style::{PropertyInfo, STYLE_PROPERTIES, ValueKind},
};

/// The sections of the style's properties, each with its first property in the table.
const SECTIONS: [(&str, &str); 7] = [
    ("width", "Size and place"),
    ("flow", "Children"),
    ("background", "Box"),
    ("opacity", "Transform"),
    ("state_transition", "Behaviour"),
    ("color", "Lettering"),
    ("language", "Language and readers"),
];

/// One property of one node, from [`Editor::details`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Detail {
    /// The property's name, as [`Editor::set`] takes it.
    pub name: String,
    /// The heading that it belongs under.
    pub section: String,
    /// What it is called in its widget's property table, if it is there.
    pub property: Option<&'static str>,
    /// What the property takes. With `None` it takes any data.
    pub kind: Option<ValueKind>,
    /// The words that it may be, if it is usually one of a few.
    pub choices: Vec<String>,
    /// What it is for.
    pub doc: &'static str,
    /// Where its value comes from.
    pub source: Source,
    /// What is written there, as a field shows it.
    pub text: Option<String>,
    /// Why it cannot be set, if it cannot.
    pub lock: Option<String>,
}

/// Where a value or a route comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// No line gives it, so the theme, an ancestor or its class does.
    Unset,
    /// A line of the node's own.
    Node,
    /// A binding of the node's own.
    Binding,
    /// A line of the style with this name.
    Style(String),
    /// It follows from DreamGUI's names on the node.
    Derived,
}

/// One event of one node, from [`Editor::events`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EventDetail {
    /// The event's name, such as `OnClick`.
    pub name: String,
    /// The routes that lead from the event.
    pub routes: Vec<RouteDetail>,
}

/// Where an event leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RouteDetail {
    /// Where the route leads, as it is written, such as `Buy(item.Id)`.
    pub target: String,
    /// Where the route is written. Only a node's own routes can be removed.
    pub source: Source,
}

impl Detail {
    fn new(name: &str, section: &str, kind: Option<ValueKind>, doc: &'static str) -> Self {
        let choices = match kind {
            Some(ValueKind::Word(words)) => words.to_vec(),
            Some(ValueKind::Anchor) => ANCHORS.map(|it| it.0).into(),
            Some(ValueKind::Theme) => vec!["Dark", "Light", "HighContrast"],
            _ => Vec::new(),
        };
        let (name, section, choices) =
            (name.into(), section.into(), choices.into_iter().map(Into::into).collect());
        Self {
            name,
            section,
            property: None,
            kind,
            choices,
            doc: doc.trim(),
            source: Source::Unset,
            text: None,
            lock: None,
        }
    }

    fn of(info: &PropertyInfo, section: &str) -> Self {
        Self {
            property: Some(info.name),
            ..Self::new(&pascal_case(info.name), section, Some(info.kind), info.doc)
        }
    }
}

/// A setting's name with the block that it stands in, as in `Screen.Layer`.
pub(super) fn full_name(setting: &Setting) -> String {
    let names = |state: State| state.iter_names().map(|(name, _)| pascal_case(&name.to_lowercase()));
    let of_ancestors = setting
        .condition
        .ancestors
        .iter()
        .flat_map(|ancestor| names(ancestor.state).map(|state| format!("{}:{state}", ancestor.name)));
    let states: Vec<_> = of_ancestors.chain(names(setting.condition.own)).collect();
    match &setting.place {
        Place::Slot => format!("slot.{}", setting.written()),
        Place::Attached(name) => format!("{name}.{}", setting.written()),
        Place::Own if states.is_empty() => setting.written().into(),
        Place::Own => format!("{}.{}", states.join("&&"), setting.written()),
    }
}

impl Node {
    /// The member that is or holds a setting's line, unless that is a style's.
    pub(super) fn member_with(&self, setting: &Setting) -> Option<&Member> {
        let is_it = |line: &Arc<Line>| setting.line.as_ref().is_some_and(|it| Arc::ptr_eq(it, line));
        self.lines.iter().find(|member| match member {
            Member::Line(line) | Member::SlotLine(line) => is_it(line),
            Member::Attach(_, lines, _) | Member::When(_, lines, _) => lines.iter().any(is_it),
            _ => false,
        })
    }

    fn source_of(&self, setting: &Setting, line: &Line) -> Source {
        let styles = &setting.site.source.document.file.styles;
        let style = || styles.iter().find(|it| it.extent.span.encloses(line.value.span))?.id.as_ref();
        match line.operator {
            _ if self.member_with(setting).is_none() => {
                Source::Style(style().map(|it| it.text.to_string()).unwrap_or_default())
            }
            Operator::Bind | Operator::Share => Source::Binding,
            Operator::Assign | Operator::Route => Source::Node,
        }
    }
}

impl Editor {
    /// Every property that a node has, section by section.
    pub fn details(&self, node: NodeId) -> Vec<Detail> {
        let Some((node, facts)) = self.node(node).and_then(|it| Some((it, self.facts(it)?))) else {
            return Vec::new();
        };
        let mut all = self.properties(node, facts);
        for detail in &mut all {
            if facts.derived.iter().any(|it| it.is(&detail.name)) {
                detail.source = Source::Derived;
            }
        }
        let mut indices: rustc_hash::FxHashMap<_, _> =
            all.iter().map(|it| Name::from(&*it.name)).zip(0..).collect();
        for (setting, line) in
            facts.settings.iter().filter(|it| !it.is_route()).filter_map(|it| Some((it, it.line.as_ref()?)))
        {
            let name = full_name(setting);
            let index = *indices.entry(Name::from(&*name)).or_insert_with(|| {
                let like = all.iter().find(|it| !setting.condition.is_always() && setting.name.is(&it.name));
                all.push(Detail::new(
                    &name,
                    "Other lines",
                    like.and_then(|it| it.kind),
                    like.map_or("", |it| it.doc),
                ));
                all.len() - 1
            });
            let (detail, document) = (&mut all[index], &setting.site.source.document);
            detail.source = node.source_of(setting, line);
            detail.text = Some(literal::to_typed(
                detail.kind.filter(|_| line.operator == Operator::Assign),
                &line.value,
                document,
            ));
            let number = document.line_at(line.value.span.start);
            detail.lock = match detail.source {
                Source::Binding => {
                    Some(format!("`{name}` is bound to data; change line {number} in a text editor"))
                }
                Source::Node if line.span.is_none() && setting.place == Place::Slot => {
                    Some(format!("`{name}` follows from `@fill`; change line {number} in a text editor"))
                }
                _ => None,
            };
        }
        all
    }

    /// Every event that a node has, its type's own first.
    pub fn events(&self, node: NodeId) -> Vec<EventDetail> {
        let Some((node, facts)) = self.node(node).and_then(|it| Some((it, self.facts(it)?))) else {
            return Vec::new();
        };
        let attached = facts.attached.iter().filter_map(|it| self.library.registry.attachments.get(it));
        let of_widget = facts
            .node_type
            .kind()
            .into_iter()
            .flat_map(|it| &it.events)
            .chain(attached.flat_map(|it| &it.events));
        let names = (facts.node_type.interface().into_iter().flat_map(|it| it.events.keys()))
            .chain(of_widget.map(|it| &it.0))
            .map(Name::as_str)
            .chain(COMMON_EVENTS.map(|it| it.0));
        let mut all: Vec<EventDetail> = Vec::new();
        for name in names.map(pascal_case) {
            let routes =
                facts.settings.iter().filter(|it| it.is_route() && it.name.is(&name)).filter_map(|it| {
                    let line = it.line.as_ref()?;
                    Some(RouteDetail {
                        target: literal::to_typed(None, &line.value, &it.site.source.document),
                        source: node.source_of(it, line),
                    })
                });
            if all.iter().all(|it| it.name != name) {
                all.push(EventDetail { routes: routes.collect(), name });
            }
        }
        all
    }

    fn properties(&self, node: &Node, NodeFacts { node_type, .. }: &NodeFacts) -> Vec<Detail> {
        let (registry, own) = (&self.library.registry, node_type.type_name());
        let mut all = Vec::new();
        for (name, prop) in node_type.interface().into_iter().flat_map(|it| &it.props) {
            let kind = match prop.kind {
                Type::Text => Some(ValueKind::Phrase),
                Type::String => Some(ValueKind::Text),
                Type::Number | Type::Integer => Some(ValueKind::Number),
                Type::Bool => Some(ValueKind::Bool),
                Type::Color => Some(ValueKind::Color),
                Type::Vector2 => Some(ValueKind::Vec2),
                Type::Asset | Type::Class | Type::Enum | Type::Data => None,
            };
            all.push(Detail::new(name.as_str(), own, kind, "A prop of its class."));
        }
        if let Some(kind) = node_type.kind() {
            let label = kind.label.filter(|_| node_type.interface().is_none());
            all.extend(label.map(|_| Detail::new("Text", own, Some(ValueKind::Phrase), "Its label.")));
            all.extend(kind.properties.iter().map(|it| Detail::of(&it.info, own)));
        }
        let extras = node_type.kind().map_or(&[][..], |it| it.extras).iter().chain(Extra::COMMON);
        let (animations, extras): (Vec<_>, Vec<_>) =
            extras.partition(|extra| extra.name.ends_with("Animation"));
        all.extend(extras.iter().map(|it| Detail::new(it.name, own, it.kind, it.doc)));
        let mut section = own;
        for (_, info) in STYLE_PROPERTIES {
            section = SECTIONS.iter().find(|it| it.0 == info.name).map_or(section, |it| it.1);
            all.push(Detail::of(info, section));
            if info.name == Style::LAYOUT_TRANSITION.name() {
                all.extend(animations.iter().map(|it| Detail::new(it.name, section, it.kind, it.doc)));
            }
        }
        let is_root = node.parent.is_none() && node.role != NodeRole::Addition;
        for it in registry.attachments.values().filter(|it| is_root || !it.name.is("Screen")) {
            let (section, name) = (format!("+ {}", it.name), |field: &Name| {
                format!("{}.{}", it.name, pascal_case(field.as_str()))
            });
            all.extend(
                it.fields
                    .iter()
                    .map(|field| Detail::new(&name(&field.name), &section, field.kind, field.doc)),
            );
        }
        // The first of a name hides the others.
        let mut seen = rustc_hash::FxHashSet::default();
        all.retain(|it| seen.insert(Name::from(&*it.name)));
        for detail in &mut all {
            if detail.name == "Look" {
                detail.choices = registry.looks.keys().map(Name::to_string).collect();
            } else if detail.kind == Some(ValueKind::Action) {
                detail.choices = registry.actions.keys().map(Name::to_string).collect();
            }
        }
        all
    }
}
