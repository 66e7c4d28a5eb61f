//! A node's properties and events, and where each value comes from.

use rustc_hash::FxHashMap;

use super::{
    Detail, EditTarget, Editor, NodeId, NodeRole, Source, literal,
    property_table::{event_names, fields_of, properties_of},
    target::{LineBlock, Moment, block_of, full_name},
    tracks::keyed_details,
};
use crate::{
    markup::{
        ir::{Place, Setting},
        syntax::ast::{Line, Operator},
    },
    name::{self, Name},
    style::ValueKind,
};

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

fn source_of(block: &LineBlock, setting: &Setting, line: &Line) -> Source {
    if block.member_with(setting).is_none() {
        let styles = &setting.site.source.document.file.styles;
        let style = styles.iter().find(|style| style.extent.span.encloses(line.value.span));
        return Source::Style(
            style.and_then(|style| style.id.as_ref()).map(|id| id.text.to_string()).unwrap_or_default(),
        );
    }
    match line.operator {
        Operator::Bind | Operator::Share => Source::Binding,
        Operator::Assign | Operator::Route => Source::Node,
    }
}

/// Tells a detail of a line that gives its value.
fn describe(detail: &mut Detail, block: &LineBlock, setting: &Setting, line: &Line) {
    let (document, name) = (&setting.site.source.document, &detail.name);
    let kind = detail.kind.filter(|_| line.operator == Operator::Assign);
    detail.source = source_of(block, setting, line);
    detail.text = Some(literal::to_typed(kind, &line.value, document));
    detail.writes_back = line.operator == Operator::Share;
    let number = document.line_at(line.value.span.start);
    detail.lock = match detail.source {
        Source::Binding => {
            Some(format!("`{name}` is bound to data on line {number}; remove the binding first"))
        }
        Source::Node if line.span.is_none() && setting.place == Place::Slot => {
            Some(format!("`{name}` follows from `@fill`; change line {number} in a text editor"))
        }
        _ => None,
    };
}

pub(super) fn details(editor: &Editor, target: &EditTarget) -> Vec<Detail> {
    let (Ok(block), Ok(own)) = (block_of(editor, target), block_of(editor, &target.node.into())) else {
        return Vec::new();
    };
    let registry = &editor.library.registry;
    let mut all = properties_of(registry, &block.facts.node_type);
    match &target.moment {
        Moment::Always => {
            let is_root = editor
                .node(target.node)
                .is_some_and(|node| node.parent.is_none() && node.role != NodeRole::Addition);
            let attachments = registry.attachments.values().filter(|kind| is_root || !kind.name.is("Screen"));
            all.extend(attachments.flat_map(|attachment| fields_of(registry, attachment)));
            for detail in &mut all {
                if target.style.is_none() && block.facts.derived.iter().any(|name| name.is(&detail.name)) {
                    detail.source = Source::Derived;
                }
            }
        }
        Moment::State(_) => all.retain(|detail| {
            detail.property.is_some() || (detail.name == "Text" && detail.kind == Some(ValueKind::Phrase))
        }),
        Moment::Key { timeline, seconds } => {
            return keyed_details(editor, all, target.node, timeline, *seconds);
        }
    }

    let mut indices: FxHashMap<_, _> = all.iter().map(|detail| Name::from(&*detail.name)).zip(0..).collect();
    for setting in block.facts.settings.iter().filter(|setting| !setting.is_route()) {
        let Some(line) = &setting.line else { continue };
        let mut name = full_name(setting);
        if target.style.is_some() && own.member_with(setting).is_some() {
            continue;
        } else if let Moment::State(_) = target.moment {
            if !name::same(&name, &target.full_name(setting.written())) {
                continue;
            }
            name = setting.written().into();
        }
        let index = *indices.entry(Name::from(&*name)).or_insert_with(|| {
            let like =
                all.iter().find(|other| !setting.condition.is_always() && setting.name.is(&other.name));
            let (kind, doc) = like.map_or((None, ""), |like| (like.kind, like.doc));
            all.push(Detail::new(&name, "Other lines", kind, doc));
            all.len() - 1
        });
        describe(&mut all[index], &block, setting, line);
    }
    all
}

pub(super) fn events(editor: &Editor, node: NodeId) -> Vec<EventDetail> {
    let Ok(block) = block_of(editor, &node.into()) else { return Vec::new() };
    let route = |setting: &Setting| {
        let line = setting.line.as_ref()?;
        let target = literal::to_typed(None, &line.value, &setting.site.source.document);
        Some(RouteDetail { target, source: source_of(&block, setting, line) })
    };
    let event = |name: String| {
        let routes =
            block.facts.settings.iter().filter(|setting| setting.is_route() && setting.name.is(&name));
        EventDetail { routes: routes.filter_map(route).collect(), name }
    };
    event_names(&editor.library.registry, &block.facts.node_type, &block.facts.attached)
        .into_iter()
        .map(event)
        .collect()
}
