//! Rewrites a class's nodes and tracks in our own names.

use std::collections::BTreeMap;

use super::{
    behaviour,
    containers::{self, Parent},
    effects,
    known::Known,
    names::{On, property_names},
    parts,
    placement::{self, Content},
    types::{attachment_names, attachments, is_only_theirs, kindred, owner_of, role_of, role_of_type},
    unhonoured, visuals,
};
use crate::{
    class::Expr,
    data::Data,
    diagnostic::Code,
    markup::{
        ir::{
            Attached, Child, ClassTree, Key, Leniency, Node, NodeKind, OtherNames, Place, Report, Setting,
            Site, SourceFile, Track, Wrapper,
        },
        registry::{Named, ResolvedType, built_in},
    },
    name,
    style::STYLE_PROPERTIES,
};

/// Afterwards the class has none of DreamGUI's types, attachments or properties.
pub fn lower(class: &mut ClassTree, report: &mut Report) {
    let mut lowering = Lowering { source: class.source, report };
    if let Some(root) = &mut class.root {
        let ignores_layout = |setting: &Setting| {
            setting.is("bIgnoreLayout") && setting.expr.constant().is_some_and(Data::is_true)
        };
        class.interface.is_foreign =
            matches!(root.kind, NodeKind::Foreign) && is_only_theirs(&root.syntax.kind.text);
        class.interface.takes_any_size = root.settings.iter().any(ignores_layout);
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
        is_unhonoured_property: unhonoured::is_property,
        is_unhonoured_attachment: unhonoured::is_attachment,
    };
}

struct Lowering<'a> {
    source: &'a std::sync::Arc<SourceFile>,
    report: &'a mut Report,
}

impl Lowering<'_> {
    /// Lowers a node and its descendants. What a child's lines mean depends on how its parent arranges it.
    fn tree(&mut self, node: &mut Node, parent: &Parent) {
        let class = node.resolved_type().and_then(ResolvedType::interface).cloned();
        let content = match &node.children[..] {
            _ if class.as_ref().is_some_and(|class| class.takes_any_size) => Content::Unmeasured,
            [] => Content::None,
            [Child::Loop(repetition)] if repetition.syntax.is_virtual => Content::Each,
            _ => Content::Some,
        };
        let inner = if matches!(node.kind, NodeKind::Unknown) {
            Parent::plain()
        } else {
            self.node(node, parent, content)
        };
        if class.is_some_and(|class| class.is_foreign && class.slots.is_empty()) && !node.children.is_empty()
        {
            wrap_with_children(node);
            return self.children(&mut node.children, &Parent::canvas(), false);
        }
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
        let (written, mut node_type) = (&*node.syntax.kind.text, node.resolved_type().cloned());
        let kindred = kindred(written).filter(|_| node_type.is_none());
        let is_sprite = |ours: &ResolvedType| {
            ours.type_name() == "Sprite" && node.settings.iter().any(|setting| setting.is("Sprite"))
        };
        let mut on = match (&node_type, kindred) {
            (Some(ours), _) if ours.interface().is_none() && is_sprite(ours) => {
                node_type = None;
                On::IMAGE
            }
            (Some(ours), _) => role_of(Some(ours)),
            (None, Some(kindred)) => kindred.role,
            (None, None) => role_of_type(written).unwrap_or(On::WIDGET),
        };
        node.leniency = match node_type.as_ref().and_then(ResolvedType::interface) {
            // The props of such a class are declared in C++.
            Some(class) if class.is_foreign && class.props.is_empty() => Leniency::AnyName,
            Some(class) if class.is_foreign => Leniency::Foreign,
            _ if kindred.is_some_and(|kindred| kindred.is_stand_in) => Leniency::AnyName,
            _ if kindred.is_some() || is_only_theirs(written) => Leniency::Foreign,
            None if node_type.is_none() => Leniency::Shared,
            _ => Leniency::None,
        };
        if node.leniency != Leniency::None {
            parts::join(&mut node.settings);
        }
        node.attached.retain(|attached| !self.take_attachment(attached, &mut on, node_type.is_some()));
        if node_type.is_none() && on.contains(On::IMAGE) && is_picture(&node.settings, on, content) {
            node_type = Some(ResolvedType::Widget(built_in("Image")));
            on -= On::IMAGE;
        }

        let mut known = Known::new(on, &site, self.report);
        if let Some(kindred) = kindred {
            node_type = kindred.ours.map(|ours| ResolvedType::Widget(built_in(ours))).or(node_type);
            kindred.defaults.iter().for_each(|&(name, value)| known.set(name, value));
            if kindred.is_stand_in {
                let ours = kindred.ours.map_or("an empty box".into(), |ours| format!("a `{ours}`"));
                known.ignore(&site, format!("`{written}` has no equivalent here, so {ours} takes its place"));
            }
        }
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
        effects::derive(&mut known);
        behaviour::derive(&mut known);
        if on.contains(On::TABS) {
            make_pages(&mut node.children, known.constant("TabLabels").map_or(&[], Data::items), &site);
        }
        let (is_in_flow, wrapper) = placement::derive(&mut known, parent, content);
        let inner = containers::derive(&mut known, &node_type, is_in_flow);
        node.kind = NodeKind::Resolved(node_type);
        node.attached.append(&mut known.attached);
        node.settings = known.into_settings();
        node.wrapper = node.wrapper.take().or(wrapper);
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

/// The children of an instance whose class has no slot lie over it, so a stack takes its place and holds them all.
fn wrap_with_children(node: &mut Node) {
    let is_of_place = |setting: &mut Setting| {
        let is_lowered = setting.line.is_none() || !setting.name.is(setting.written());
        is_lowered
            && setting.place == Place::Own
            && !setting.is_route()
            && STYLE_PROPERTIES.iter().any(|(_, info)| setting.name.is(info.name))
    };
    let mut settings = node.wrapper.take().map_or_else(Vec::new, |wrapper| {
        wrapper.settings.into_iter().filter(|setting| setting.is("anchor")).collect()
    });
    settings.extend(node.settings.extract_if(.., is_of_place));
    node.wrapper = Some(Wrapper { kind: "Stack", settings, holds_children: true });
}

/// Each child of a tab view is a page, whose title is its label or else its id.
fn make_pages(children: &mut [Child], labels: &[Data], site: &Site) {
    let nodes =
        children.iter_mut().filter_map(|child| if let Child::Node(node) = child { Some(node) } else { None });
    for (index, node) in nodes.enumerate() {
        let id = || Expr::from(node.syntax.id.as_ref().map_or("", |id| &id.text));
        let title = labels.get(index).map_or_else(id, |label| label.clone().into());
        node.wrapper = Some(Wrapper {
            kind: "Page",
            settings: vec![Setting::derived("title", title, site)],
            holds_children: false,
        });
    }
}

/// Whether an `Image` is ours, which shows a picture at its own size, and not DreamGUI's box with a brush.
fn is_picture(settings: &[Setting], on: On, content: Content) -> bool {
    let is_of_brush = |setting: &Setting| {
        setting.is("Color")
            || setting.is("Texture")
            || setting.is("Sprite")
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
        on if on.contains(On::TILES) && content == Content::Each => "Tiles",
        on if on.contains(On::LIST) && content == Content::Each => "List",
        on if on.intersects(On::SHAPES) => "Path",
        on if on.contains(On::TEXT) && known.is_on("bRichText") => "RichText",
        on if on.contains(On::TEXT) => "Text",
        on if on.contains(On::SCALE) => "ScaleBox",
        on if on.contains(On::SAFE) => "SafeZone",
        on if on.contains(On::SCROLL) => "Scroller",
        on if on.contains(On::SWITCHER) => "Switcher",
        // Only a control is clicked with no focus.
        on if on.contains(On::CLICKABLE) && known.our("focusable").is_some() => "Button",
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
