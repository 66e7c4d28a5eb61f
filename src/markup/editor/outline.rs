//! A file's nodes as the rows of a hierarchy.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use rustc_hash::FxHashMap;

use super::sections;
use crate::markup::{
    ir::SourceIndex,
    registry::{Interface, ResolvedType},
    syntax::{
        Document,
        ast::{self, Extent, Member, Span},
    },
};

/// Names a [`Node`] through edits: by its id, or else by its place among its like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u64);

impl NodeId {
    pub(super) fn named(id: &str) -> Self {
        Self::of(id.to_lowercase())
    }

    fn of(key: impl Hash) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::new().hash_one(key))
    }
}

/// What a [`Node`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeRole {
    /// A widget.
    Widget,
    /// An instance of another class. Its children are its slots.
    Instance,
    /// A slot that this class declares.
    Slot,
    /// One of an instance's slots, whether or not the file fills it.
    Fill,
    /// A `with` in a subclass.
    Addition,
    /// An `if`, `else if` or `else`.
    Branch,
    /// A `for` or `each`.
    Loop,
    /// A `rows`.
    Table,
}

impl NodeRole {
    /// Whether it has properties and events.
    pub fn is_widget(self) -> bool {
        matches!(self, Self::Widget | Self::Instance | Self::Slot | Self::Addition)
    }
}

/// One row of a file's hierarchy, from [`Editor::nodes`](super::Editor::nodes).
#[derive(Clone)]
#[non_exhaustive]
pub struct Node {
    /// What the editor's methods take.
    pub id: NodeId,
    /// Its id in the file, or the name of the slot that it fills.
    pub name: Option<String>,
    /// Its type as it is written, or all that stands before the block of a branch, loop or table.
    pub kind: String,
    /// What it stands for.
    pub role: NodeRole,
    /// The root has none.
    pub parent: Option<NodeId>,
    /// The node's children, in order.
    pub children: Vec<NodeId>,
    /// The root is at 0.
    pub depth: usize,
    /// The node's line, counted from 1.
    pub line: usize,
    /// Whether it is there to hold others, as a column is and a button is not.
    pub is_container: bool,
    /// The styles that it wears, as they are written.
    pub styles: Vec<String>,
    /// The path of its class's file, if it is an instance of one.
    pub class_file: Option<String>,
    /// A slot that the file does not fill has none.
    pub(in crate::markup) extent: Option<Extent>,
    /// The span of the node, or of all the branches of its `if`.
    pub(in crate::markup) statement: Span,
    pub(in crate::markup) kind_span: Span,
    pub(in crate::markup) name_span: Option<Span>,
    pub(super) style_spans: Vec<Span>,
    pub(in crate::markup) is_default_slot: bool,
    /// Its members, but for its children.
    pub(in crate::markup) lines: Vec<Member>,
}

impl Node {
    /// What goes when it is removed. The first branch stands for the whole `if`.
    pub(super) fn own_span(&self) -> Span {
        let span = self.extent.map(|extent| extent.span);
        span.filter(|span| span.start != self.statement.start).unwrap_or(self.statement)
    }
}

impl std::fmt::Debug for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Node({} {:?}, line {})", self.kind, self.name, self.line)
    }
}

#[derive(Default)]
pub struct Outline {
    pub nodes: Vec<Node>,
    indices: FxHashMap<NodeId, usize>,
    starts: FxHashMap<u32, NodeId>,
}

impl Outline {
    pub fn of(document: &Document, index: &SourceIndex) -> Self {
        let mut reader = Reader { document, index, outline: Self::default(), counts: FxHashMap::default() };
        for it in document.file.roots.iter().chain(&document.file.additions) {
            reader.node(it, None);
        }
        reader.outline
    }

    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(*self.indices.get(&id)?)
    }

    pub fn starting_at(&self, byte: u32) -> Option<NodeId> {
        self.starts.get(&byte).copied()
    }

    /// A node and its descendants.
    pub fn subtree(&self, node: &Node) -> &[Node] {
        let rest = &self.nodes[self.indices[&node.id]..];
        &rest[..1 + rest[1..].iter().take_while(|it| it.depth > node.depth).count()]
    }
}

struct Reader<'a> {
    document: &'a Document,
    index: &'a SourceIndex,
    outline: Outline,
    /// How many of each kind with no id a parent has so far.
    counts: FxHashMap<NodeId, usize>,
}

impl Reader<'_> {
    /// Returns its index.
    fn add(
        &mut self,
        role: NodeRole,
        kind: &str,
        name: Option<&str>,
        extent: Option<Extent>,
        parent: Option<usize>,
    ) -> usize {
        let Outline { nodes, indices, starts } = &mut self.outline;
        let (parent_id, depth) = parent.map_or((None, 0), |it| (Some(nodes[it].id), nodes[it].depth + 1));
        let by_name =
            name.filter(|_| role != NodeRole::Fill).map(NodeId::named).filter(|it| !indices.contains_key(it));
        let id = by_name.unwrap_or_else(|| {
            let like = NodeId::of((parent_id, kind, name));
            NodeId::of((like, *self.counts.entry(like).and_modify(|it| *it += 1).or_default()))
        });
        let statement = extent.map(|it| it.span).or(parent.map(|it| nodes[it].statement)).unwrap_or_default();
        if let Some(parent) = parent {
            nodes[parent].children.push(id);
        }
        indices.insert(id, nodes.len());
        starts.extend(extent.map(|it| (it.span.start, id)));
        nodes.push(Node {
            id,
            name: name.map(Into::into),
            kind: kind.into(),
            role,
            parent: parent_id,
            children: Vec::new(),
            depth,
            line: self.document.line_at(statement.start),
            is_container: matches!(role, NodeRole::Slot | NodeRole::Fill | NodeRole::Branch),
            extent,
            statement,
            kind_span: statement,
            name_span: None,
            styles: Vec::new(),
            style_spans: Vec::new(),
            class_file: None,
            is_default_slot: false,
            lines: Vec::new(),
        });
        nodes.len() - 1
    }

    fn node(&mut self, node: &ast::Node, parent: Option<usize>) {
        let node_type = self.index.nodes.get(&node.extent.span.start).map(|it| &it.node_type);
        let role = match node_type {
            _ if parent.is_none() && &*node.kind.text == "with" => NodeRole::Addition,
            _ if node.is_slot() => NodeRole::Slot,
            Some(ResolvedType::Instance(_)) => NodeRole::Instance,
            _ => NodeRole::Widget,
        };
        let index =
            self.add(role, &node.kind.text, node.id.as_ref().map(|it| &*it.text), Some(node.extent), parent);
        let this = &mut self.outline.nodes[index];
        (this.kind_span, this.name_span) = (node.kind.span, node.id.as_ref().map(|it| it.span));
        this.styles = node.styles.iter().map(|style| style.text.to_string()).collect();
        this.style_spans = node.styles.iter().map(|style| style.span).collect();
        this.class_file = node_type
            .and_then(ResolvedType::interface)
            .and_then(|class| class.file.as_deref())
            .map(Into::into);
        this.lines = node.members.iter().filter(|member| !member.is_child()).cloned().collect();
        match (role, node_type) {
            (NodeRole::Instance, Some(ResolvedType::Instance(class))) => self.slots(node, class, index),
            _ => {
                this.is_container |= role == NodeRole::Widget
                    && node_type.is_some_and(|it| sections::is_container(it.type_name()));
                self.members(&mut node.members.iter(), index)
            }
        }
    }

    fn slots(&mut self, instance: &ast::Node, class: &Interface, parent: usize) {
        fn as_fill(member: &Member) -> Option<&ast::Node> {
            let Member::Node(it) = member else { return None };
            Some(it).filter(|it| it.is_slot() && it.extent.block.is_some() && !it.is_default)
        }
        for slot in &class.slots {
            let fills =
                |member| as_fill(member).filter(|it| it.id.as_ref().is_some_and(|id| slot.name.is(&id.text)));
            let extent = instance.members.iter().filter_map(fills).next_back().map(|it| it.extent);
            let index = self.add(NodeRole::Fill, "slot", Some(slot.name.as_str()), extent, Some(parent));
            self.outline.nodes[index].is_default_slot = slot.is_default;
            let mut members = instance.members.iter().flat_map(|member| match fills(member) {
                Some(fill) => &fill.members[..],
                None if slot.is_default && as_fill(member).is_none() => std::slice::from_ref(member),
                None => &[],
            });
            self.members(&mut members, index);
        }
    }

    fn members(&mut self, members: &mut dyn Iterator<Item = &Member>, parent: usize) {
        let mut table = None;
        for member in members {
            match member {
                Member::Node(row) if let Some(extent) = row.table => {
                    let known = table.filter(|&it: &usize| self.outline.nodes[it].extent == row.table);
                    table = Some(known.unwrap_or_else(|| self.header(NodeRole::Table, extent, parent)));
                    self.node(row, table);
                }
                Member::Node(node) => self.node(node, Some(parent)),
                Member::Loop(it) => {
                    let index = self.header(NodeRole::Loop, it.extent, parent);
                    self.node(&it.body, Some(index));
                }
                Member::If(branches) => {
                    let all = branches[0].2.span.to(branches[branches.len() - 1].2.span);
                    for (_, members, extent) in branches {
                        let index = self.header(NodeRole::Branch, *extent, parent);
                        self.outline.nodes[index].statement = all;
                        self.members(&mut members.iter(), index);
                    }
                }
                _ => {}
            }
        }
    }

    fn header(&mut self, role: NodeRole, extent: Extent, parent: usize) -> usize {
        let header = Span { end: extent.block.map_or(extent.span.end, |it| it.start), ..extent.span };
        let words: Vec<_> = self.document.source(header).split_whitespace().take(40).collect();
        self.add(role, &words.join(" "), None, Some(extent), Some(parent))
    }
}
