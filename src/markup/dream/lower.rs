//! Rewrites a class's nodes and tracks in our own names.

use std::collections::BTreeMap;

use super::{
    containers::{self, Parent},
    known::Known,
    names::{On, property_names},
    placement::{self, Content},
    types::{attachment_names, attachments, owner_of, role_of, role_of_type},
    visuals,
};
use crate::{
    diagnostic::Code,
    markup::{
        ir::{
            Attached, Child, ClassTree, Key, Node, NodeKind, OtherNames, Place, Report, Setting, Site,
            SourceFile, Track,
        },
        registry::{Named, ResolvedType, built_in},
    },
    name,
};

/// Afterwards the class has none of DreamGUI's types, attachments or properties.
pub fn lower(class: &mut ClassTree, report: &mut Report) {
    let mut lowering = Lowering { source: class.source, report };
    if let Some(root) = &mut class.root {
        lowering.tree(root, &Parent::root());
    }
    for addition in &mut class.additions {
        lowering.node(&mut addition.node, &Parent::plain(), Content::Some);
    }
    if !class.timelines.is_empty() {
        let (ids, root) = (class.ids(), type_of_root(class));
        for track in class.timelines.iter_mut().flat_map(|timeline| &mut timeline.tracks) {
            let target = track.way.map_or(root.as_ref(), |way| type_along(&ids, way));
            lowering.track(track, role_of(target));
        }
    }
    class.other_names = OtherNames {
        attachments: || attachment_names().collect(),
        properties: || property_names().collect(),
        owner_of,
    };
}

struct Lowering<'a> {
    source: &'a std::sync::Arc<SourceFile>,
    report: &'a mut Report,
}

impl Lowering<'_> {
    /// Lowers a node and its descendants. What a child's lines mean depends on how its parent arranges it.
    fn tree(&mut self, node: &mut Node, parent: &Parent) {
        let content = match &node.children[..] {
            [] => Content::None,
            [Child::Loop(repetition)] if repetition.syntax.is_virtual => Content::Each,
            _ => Content::Some,
        };
        let inner = if matches!(node.kind, NodeKind::Unknown) {
            Parent::plain()
        } else {
            self.node(node, parent, content)
        };
        let arranges =
            matches!(node.resolved_type(), Some(ResolvedType::Widget(_))) && !node.syntax.is_slot();
        let is_list = node.resolved_type().is_some_and(ResolvedType::is_list);
        self.children(&mut node.children, &if arranges { inner } else { Parent::plain() }, is_list);
    }

    fn children(&mut self, children: &mut [Child], parent: &Parent, is_in_list: bool) {
        for child in children {
            match child {
                Child::Node(node) => self.tree(node, parent),
                // Such an `each` gets a list of its own, which is then the parent.
                Child::Loop(repetition) if repetition.syntax.is_virtual && !is_in_list => {
                    self.tree(&mut repetition.body, &Parent::plain())
                }
                Child::Loop(repetition) => self.tree(&mut repetition.body, parent),
                Child::If { branches, .. } => {
                    for branch in branches.iter_mut() {
                        self.children(branch, parent, is_in_list);
                    }
                }
                Child::Fill(fill) => self.children(&mut fill.children, parent, is_in_list),
            }
        }
    }

    /// Lowers one node without its children, and returns what it is to them.
    fn node(&mut self, node: &mut Node, parent: &Parent, content: Content) -> Parent {
        let site = Site::new(self.source, node.syntax.kind.span);
        let mut node_type = node.resolved_type().cloned();
        let mut on = match &node_type {
            Some(ours) => role_of(Some(ours)),
            None => role_of_type(&node.syntax.kind.text).unwrap_or(On::WIDGET),
        };
        node.attached.retain(|attached| !self.take_attachment(attached, &mut on, node_type.is_some()));
        if node_type.is_none() && on.contains(On::IMAGE) && is_picture(&node.settings, on, content) {
            node_type = Some(ResolvedType::Widget(built_in("Image")));
            on -= On::IMAGE;
        }

        let mut known = Known::new(on, &site, self.report);
        for setting in std::mem::take(&mut node.settings) {
            let is_declared_by_class = || {
                let class = node_type.as_ref().and_then(ResolvedType::interface);
                class.is_some_and(|class| {
                    class.props.contains_key(&setting.name) || class.events.contains_key(&setting.name)
                })
            };
            let scope = match &setting.place {
                Place::Own if is_declared_by_class() => On::empty(),
                Place::Own => on | On::ANY,
                Place::Slot => On::SLOT,
                Place::Attached(name)
                    if let Some(&(_, role)) = attachments().find(|(known, _)| name.is(known)) =>
                {
                    role
                }
                Place::Attached(_) => {
                    known.ours.push(setting);
                    continue;
                }
            };
            known.sort(setting, scope);
        }
        let node_type = own_type(node_type, &known, content);
        visuals::derive(&mut known);
        let (is_in_flow, wrapper) = placement::derive(&mut known, parent, content);
        let inner = containers::derive(&mut known, &node_type, is_in_flow);
        node.kind = NodeKind::Resolved(node_type);
        node.settings = known.into_settings();
        node.wrapper = wrapper;
        node.style_from_children = inner.style_from_children;
        inner
    }

    /// Returns whether an attachment is DreamGUI's, and if so adds its role to the node's.
    fn take_attachment(
        &mut self,
        Attached { name, site }: &Attached,
        on: &mut On,
        has_our_type: bool,
    ) -> bool {
        if name.as_str().starts_with('/') {
            let message = format!("`{name}` is a class of Unreal's, and has no effect");
            self.report.warn(site, Code::NotHonoured, message, || None);
            return true;
        }
        let Some(&(_, role)) = attachments().find(|(known, _)| name.is(known)) else { return false };
        if On::CONTAINERS.contains(role) && (*on - role).intersects(On::CONTAINERS) {
            self.report.fault(site, Code::Misplaced, "a node has one container at most".into(), || None);
        } else if On::WIDGETS_OF_THEIR_OWN.contains(role) && (has_our_type || on.contains(On::TEXT)) {
            let help = || Some("make it a node of its own".into());
            self.report.fault(
                site,
                Code::Misplaced,
                format!("`{name}` cannot be attached to this type"),
                help,
            );
        } else {
            *on |= role;
        }
        true
    }

    /// A track loses all its keys if one of them has no meaning for us.
    fn track(&mut self, track: &mut Track, on: On) {
        let lower_key = |Key { syntax, setting }| {
            let name = Setting::written(&setting).to_owned();
            let mut known = Known::new(on, &track.site, self.report);
            known.sort(setting, on | On::ANY | On::ANIMATED);
            if known.has_leftovers() {
                known
                    .ignore(&track.site, format!("`{name}` cannot be animated, so this track has no effect"));
            }
            Some(Key { syntax, setting: known.into_settings().into_iter().next()? })
        };
        track.keys = std::mem::take(&mut track.keys)
            .into_iter()
            .map(lower_key)
            .collect::<Option<_>>()
            .unwrap_or_default();
    }
}

/// Whether an `Image` is ours, which shows a picture at its own size, and not DreamGUI's box with a brush.
fn is_picture(settings: &[Setting], on: On, content: Content) -> bool {
    let is_of_brush = |setting: &Setting| {
        setting.is("Color")
            || setting.name.key().starts_with("brush.")
            || setting.name.key().starts_with("anchordata.")
    };
    let is_bare = on == On::IMAGE && content == Content::None && !settings.iter().any(is_of_brush);
    is_bare || settings.iter().any(|setting| setting.is("Source"))
}

/// Our type for a node, given the one of ours that it was written with, if any.
fn own_type(node_type: Option<ResolvedType>, known: &Known, content: Content) -> ResolvedType {
    let is = |name| matches!(&node_type, Some(ResolvedType::Widget(it)) if it.name.as_str() == name);
    ResolvedType::Widget(built_in(match known.on {
        _ if is("ProgressBar") && known.word("Shape") == Some("Radial") => "ProgressRing",
        on if content == Content::Each && (is("Scroller") || on.contains(On::SCROLL)) => "List",
        _ if let Some(node_type) = node_type => return node_type,
        on if on.contains(On::TEXT) && known.is_on("bRichText") => "RichText",
        on if on.contains(On::TEXT) => "Text",
        on if on.contains(On::SCALE) => "ScaleBox",
        on if on.contains(On::SAFE) => "SafeZone",
        on if on.contains(On::SCROLL) => "Scroller",
        on if on.contains(On::SWITCHER) => "Switcher",
        _ => "Column",
    }))
}

/// The widget whose properties a track with no ids animates, unless the root has another widget around it.
fn type_of_root(class: &ClassTree) -> Option<ResolvedType> {
    match &class.root {
        Some(root) if root.wrapper.is_some() => None,
        Some(root) => root.resolved_type().filter(|node_type| node_type.interface().is_none()).cloned(),
        None => class.interface.root.clone().map(ResolvedType::Widget),
    }
}

/// The type at the end of a way such as `Card/Title`. The compiler reports a way that leads nowhere.
fn type_along<'a>(mut ids: &'a BTreeMap<String, Named>, way: &str) -> Option<&'a ResolvedType> {
    let mut found: Option<&ResolvedType> = None;
    for id in way.split('/') {
        if let Some(class) = found.and_then(ResolvedType::interface)
            && name::look_up(&class.named, id).is_some()
        {
            ids = &class.named;
        }
        found = Some(&name::look_up(ids, id)?.node_type);
    }
    found
}
