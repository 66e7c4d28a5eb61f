//! From the nodes, loops and timelines of a file to their intermediate form.

use std::sync::{Arc, LazyLock};

use super::{
    resolver::{Lines, Resolver, TypeName},
    values::NameMeaning,
};
use crate::{
    class::{Expr, Function, Step, default_slot, slot},
    data::{Data, DataValue},
    diagnostic::Code,
    markup::{
        dream,
        ir::{
            Addition, Child, Fill, Key, Leniency, Loop, LoopItem, Node, NodeKind, Setting, Site, Timeline,
            Track, find_named,
        },
        registry::{ResolvedType, WidgetKind},
        syntax::ast::{self, Member},
    },
};

/// The types of a `slot`, and of one that is the default.
static SLOTS: LazyLock<[Arc<WidgetKind>; 2]> = LazyLock::new(|| {
    [slot, default_slot].map(|make| {
        Arc::new(WidgetKind {
            rust_type: "::proscenium::widgets::Slot".into(),
            ..WidgetKind::new("slot", move || make("").erase())
        })
    })
});

impl Resolver<'_, '_> {
    /// The intermediate form of a node and its descendants, or `None` once the class has too many lines.
    pub fn node<'s>(&mut self, syntax: &'s ast::Node) -> Option<Node<'s>> {
        let kind = match self.types.get(&syntax.kind.text) {
            _ if syntax.is_slot() => {
                NodeKind::Resolved(ResolvedType::Widget(SLOTS[usize::from(syntax.is_default)].clone()))
            }
            Some(TypeName::Resolved(node_type)) => NodeKind::Resolved(node_type.clone()),
            Some(TypeName::Foreign) => NodeKind::Foreign,
            Some(TypeName::Unknown) => NodeKind::Unknown,
            None => return None,
        };
        let mut node = self.without_children(syntax, kind)?;
        let is_instance = matches!(node.resolved_type(), Some(ResolvedType::Instance(_)));
        for member in syntax.members.iter().filter(|member| member.is_child()) {
            let fill = if is_instance { self.fill(member) } else { None };
            node.children.extend(fill.or_else(|| self.child(member)));
        }
        Some(node)
    }

    /// What a subclass with no tree of its own says `with` a widget that it inherits.
    pub fn addition<'s>(&mut self, file: &ast::File, syntax: &'s ast::Node) -> Option<Addition<'s>> {
        let id = syntax.id.as_ref()?;
        if file.parent.is_none() || !file.roots.is_empty() || syntax.members.iter().any(Member::is_child) {
            let message =
                "`with` adds lines, and no nodes, in a class that `extends` another and has no root".into();
            return self.loader.report.error(&self.site(&syntax.kind), Code::Misplaced, message);
        }
        let site = self.site(id);
        let found =
            find_named(&self.interface, &site, &id.text, &mut self.loader.report, self.loader.index.as_mut());
        let mut node = self.without_children(syntax, NodeKind::Foreign)?;
        let found = found?;
        node.kind = NodeKind::Resolved(found.node_type);
        Some(Addition { path: found.path, node })
    }

    pub fn timeline<'s>(&mut self, syntax: &'s ast::Timeline) -> Timeline<'s> {
        Timeline { syntax, tracks: syntax.tracks.iter().map(|track| self.track(track)).collect() }
    }

    fn without_children<'s>(&mut self, syntax: &'s ast::Node, kind: NodeKind) -> Option<Node<'s>> {
        let Lines { settings, attached } =
            if matches!(kind, NodeKind::Unknown) { Lines::default() } else { self.lines(syntax)? };
        let is_indexed = self.loader.index.as_ref().is_some_and(|index| index.is_of(&self.source.path));
        let as_written = is_indexed.then(|| settings.clone());
        Some(Node {
            syntax,
            kind,
            settings,
            as_written,
            attached,
            children: Vec::new(),
            wrapper: None,
            leniency: Leniency::None,
            style_from_children: None,
        })
    }

    fn children<'s>(&mut self, members: &'s [Member]) -> Vec<Child<'s>> {
        members.iter().filter_map(|member| self.child(member)).collect()
    }

    fn child<'s>(&mut self, member: &'s Member) -> Option<Child<'s>> {
        match member {
            Member::Node(node) => Some(Child::Node(Box::new(self.node(node)?))),
            Member::Loop(repetition) => self.repetition(repetition),
            Member::If(branches) => {
                let site = Site::start_of(&self.source);
                let conditions: Vec<_> = (branches.iter().filter_map(|(condition, ..)| condition.as_ref()))
                    .map(|condition| {
                        self.expression(&site, condition, NameMeaning::Binding).unwrap_or(false.into())
                    })
                    .collect();
                let branches = branches.iter().map(|(_, members, _)| self.children(members)).collect();
                Some(Child::If { chosen: Expr::call(Function::FirstTrue, conditions), branches })
            }
            line => {
                self.refuse_line(line);
                None
            }
        }
    }

    /// Directly inside an instance, `slot Name { }` fills a slot of its class and declares none.
    fn fill<'s>(&mut self, member: &'s Member) -> Option<Child<'s>> {
        let Member::Node(node) = member else { return None };
        if !node.is_slot() || node.extent.block.is_none() || node.is_default {
            return None;
        }
        Some(Child::Fill(Fill { slot: node.id.as_ref()?, children: self.children(&node.members) }))
    }

    fn repetition<'s>(&mut self, syntax: &'s ast::Loop) -> Option<Child<'s>> {
        let site = Site::new(&self.source, syntax.keyword);
        let source =
            self.expression(&site, &syntax.source, NameMeaning::Binding).unwrap_or(Data::default().into());
        let list = self.data.sample(&source);
        if !list.is_none() && !matches!(list.0, DataValue::List(_)) {
            self.loader.report.fault(
                &site.at(syntax.source.span),
                Code::WrongValue,
                "a loop takes a list".into(),
                || None,
            );
        }
        // The items of a literal need not be alike, so none of them is a sample of the others.
        let sample = if source.constant().is_some() { None } else { list.items().first() };
        let item = LoopItem {
            name: (*syntax.item.text).into(),
            sample: sample.cloned().unwrap_or_default(),
            steps: self
                .data
                .steps(&source)
                .map(|steps| [steps, vec![Step::IndexOf(self.data.loops.len())]].concat()),
        };
        self.data.loops.push(item.clone());
        let key = syntax.key.as_ref().and_then(|key| self.expression(&site, key, NameMeaning::Binding));
        let body = self.node(&syntax.body);
        self.data.loops.pop();
        Some(Child::Loop(Box::new(Loop { syntax, source, item, key, body: body? })))
    }

    fn track<'s>(&mut self, syntax: &'s ast::Track) -> Track<'s> {
        let (site, target) = (self.site(&syntax.target), &*syntax.target.text);
        // Some of DreamGUI's properties have a dot in their own names.
        let (way, property) = match target.split_once('.') {
            Some((way, property)) if !dream::is_property(target) => (Some(way), property),
            _ => (None, target),
        };
        let key = |key: &'s ast::Key| {
            let value = self.expression(&site, &key.value, NameMeaning::Literal)?;
            Some(Key { syntax: key, setting: Setting::derived(property, value, &site) })
        };
        let keys = syntax.keys.iter().map(key).collect::<Option<_>>().unwrap_or_default();
        Track { site, way, keys }
    }

    fn refuse_line(&mut self, member: &Member) {
        let word = match member {
            Member::Line(line) | Member::SlotLine(line) => &line.name,
            Member::Attach(word, ..) | Member::Tag(word) => word,
            Member::When(words, ..) => &words[0],
            _ => return,
        };
        let help = || {
            Some(
                "a property that depends on something is bound, as in `Color <- select(IsLow, #F00, #FFF)`"
                    .into(),
            )
        };
        self.loader.report.fault(&self.site(word), Code::Misplaced, "only nodes stand here".into(), help);
    }
}
