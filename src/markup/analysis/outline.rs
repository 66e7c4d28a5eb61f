//! A file's declarations and nodes, as the headings of an outline.

use super::checked::Checked;
use crate::markup::{
    editor::{Node, NodeRole, Version},
    syntax::ast::{Span, Word},
};

/// An outline leaves out what comes after this many headings.
const MOST_HEADINGS: usize = 20_000;

pub struct Heading {
    pub name: String,
    /// A node's type, or a resource's value.
    pub detail: Option<String>,
    pub kind: HeadingKind,
    /// Its whole statement.
    pub span: Span,
    pub name_span: Span,
    pub children: Vec<Heading>,
}

#[derive(Clone, Copy)]
pub enum HeadingKind {
    Resource,
    Prop,
    Event,
    /// A style or a look.
    Style,
    Timeline,
    Widget,
    Instance,
    /// An `if`, a loop, a table or a slot.
    Flow,
}

pub fn outline(checked: &Checked) -> Vec<Heading> {
    let Some(document) = checked.document() else { return Vec::new() };
    let (file, mut all) = (&document.file, Vec::new());
    let mut add = |kind, name: &Word, span: Span, detail: Option<&str>| {
        let detail = detail.map(|detail| detail.chars().take(80).collect());
        all.push(Heading {
            name: name.text.to_string(),
            detail,
            kind,
            span,
            name_span: name.span,
            children: Vec::new(),
        });
    };
    for (kind, declared) in [(HeadingKind::Resource, &file.resources), (HeadingKind::Prop, &file.props)] {
        for one in declared {
            add(kind, &one.name, one.span, one.value.as_ref().map(|(value, _)| document.source(value.span)));
        }
    }
    file.models.iter().for_each(|model| {
        add(HeadingKind::Prop, &model.name, model.kind.span.to(model.name.span), Some(&model.kind.text))
    });
    file.events.iter().for_each(|event| add(HeadingKind::Event, &event.name, event.name.span, None));
    for block in file.styles.iter().chain(&file.looks).chain(&file.theme) {
        add(
            HeadingKind::Style,
            block.id.as_ref().unwrap_or(&block.kind),
            block.extent.span,
            Some(&block.kind.text),
        );
    }
    file.timelines.iter().for_each(|timeline| {
        add(HeadingKind::Timeline, &timeline.name, timeline.extent.span, Some("timeline"))
    });
    all.truncate(MOST_HEADINGS);
    let (version, mut room) = (&checked.version, MOST_HEADINGS - all.len());
    for root in version.outline.nodes.iter().filter(|node| node.parent.is_none()) {
        add_node(version, root, &mut all, &mut room);
    }
    all.sort_by_key(|heading| heading.span.start);
    all
}

/// `room` is how many more headings there may be.
fn add_node(version: &Version, node: &Node, siblings: &mut Vec<Heading>, room: &mut usize) {
    let children = node.children.iter().filter_map(|child| version.outline.get(*child));
    // What is in an instance's default slot stands directly in its block.
    let Some(extent) = node.extent.filter(|_| !(node.role == NodeRole::Fill && node.is_default_slot)) else {
        return children.for_each(|child| add_node(version, child, siblings, room));
    };
    let Some(left) = room.checked_sub(1) else { return };
    *room = left;
    let mut inside = Vec::new();
    children.for_each(|child| add_node(version, child, &mut inside, room));
    inside.sort_by_key(|heading| heading.span.start);
    let name_span = node.name_span.unwrap_or(node.kind_span);
    siblings.push(Heading {
        name: node.name.clone().unwrap_or_else(|| node.kind.clone()),
        detail: node.name.is_some().then(|| node.kind.clone()),
        kind: match node.role {
            NodeRole::Widget | NodeRole::Addition => HeadingKind::Widget,
            NodeRole::Instance => HeadingKind::Instance,
            _ => HeadingKind::Flow,
        },
        span: extent.span,
        // The type of a table's row is written in the table's header.
        name_span: if extent.span.encloses(name_span) { name_span } else { extent.span },
        children: inside,
    });
}
