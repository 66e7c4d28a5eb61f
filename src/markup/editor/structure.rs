//! Adding, moving and removing nodes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Editor, Node, NodeId, NodeRole, literal::source_of, open_file::Change, refusal::refuse};
use crate::{
    error::Result,
    markup::{
        ir::Reference,
        syntax::{Patch, Snippet, is_name},
    },
    style::Value,
};

/// Where a node is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// Into a file that has no root.
    Root,
    /// After the other children of this one. For an instance that is in its default slot.
    Into(NodeId),
    /// Just before this one, under the same parent.
    Before(NodeId),
    /// Just after it.
    After(NodeId),
}

/// The tree.
impl Editor {
    /// Adds a node of one of the [`palette`](Self::palette)'s kinds, with an id and enough lines to be seen.
    pub fn insert(&mut self, kind: &str, place: Place) -> Result<NodeId> {
        self.insert_with(kind, place, &[])
    }

    /// Adds a node as [`insert`](Self::insert) does and gives it some values, all as one step to undo.
    pub fn insert_with(&mut self, kind: &str, place: Place, values: &[(&str, Value)]) -> Result<NodeId> {
        self.check_writable()?;
        let (starter, mut patch) = (self.starter(kind)?, self.patch()?);
        let (unit, mut lines) = (patch.indent_unit(), Vec::new());
        for (name, value) in values {
            if !is_name(name) {
                return refuse(format!("`{}` is not the name of a property", name.escape_debug()));
            }
            lines.push(format!("{name} = {}", source_of(value)?));
        }
        let is_given = |line: &str| values.iter().any(|it| line.split(' ').next() == Some(it.0));
        lines.extend(starter.lines.lines().filter(|it| !is_given(it)).map(|it| it.replace('\t', unit)));
        let id =
            self.free_id(&crate::markup::registry::pascal_case(&starter.kind), 1, &mut FxHashSet::default());
        let body: String = lines.iter().map(|it| format!("{unit}{it}\n")).collect();
        for it in starter.import.iter() {
            patch.add_import(it);
        }
        self.put(&mut patch, Snippet::new(format!("{} {id} {{\n{body}}}", starter.kind)), place, None)?;
        self.commit_placed(self.change(patch)?)
    }

    /// Moves a node with its children and its comments.
    pub fn move_to(&mut self, node: NodeId, place: Place) -> Result<NodeId> {
        self.move_all(&[node], place).map(|moved| moved.first().copied().unwrap_or(node))
    }

    /// Moves several nodes to one place, in the order that they have in the file, and returns what they are there.
    pub fn move_all(&mut self, nodes: &[NodeId], place: Place) -> Result<Vec<NodeId>> {
        let (nodes, mut patch) = (self.outermost(nodes, Self::loose)?, self.patch()?);
        let mut snippets = Vec::new();
        for node in &nodes {
            match place {
                Place::Before(other) | Place::After(other) if other == node.id => {
                    return Ok(nodes.iter().map(|node| node.id).collect());
                }
                Place::Before(other) | Place::After(other) | Place::Into(other)
                    if self.editable(other).is_ok_and(|other| node.statement.encloses(other.statement)) =>
                {
                    return refuse("a node cannot be moved into itself");
                }
                _ => {}
            }
            snippets.push(patch.copy(patch.with_comments(node.statement), node.statement.start, &[]));
        }
        let Some(snippet) = snippets.into_iter().reduce(Snippet::followed_by) else { return Ok(Vec::new()) };
        let row = nodes.iter().find(|node| self.parent_role(node) == Some(NodeRole::Table));
        self.put(&mut patch, snippet, place, row.copied())?;
        let spans: Vec<_> = nodes.iter().map(|node| patch.with_comments(node.statement)).collect();
        patch.remove_all(&spans);
        let (count, change) = (nodes.len(), self.change(patch)?);
        let first = self.commit_placed(change)?;
        Ok(self.siblings_from(first, count))
    }

    /// Puts a copy after a node. The ids in it are new, and its references to them follow.
    pub fn duplicate(&mut self, node: NodeId) -> Result<NodeId> {
        let (node, mut patch, mut taken) = (self.loose(node)?, self.patch()?, FxHashSet::default());
        let (mut ids, mut words) = (FxHashMap::default(), Vec::new());
        for it in self
            .nodes()
            .iter()
            .filter(|it| it.role != NodeRole::Fill && node.statement.encloses(it.statement))
        {
            if let Some((name, span)) = it.name.as_ref().zip(it.name_span) {
                let id = self.free_id(name.trim_end_matches(|it: char| it.is_ascii_digit()), 2, &mut taken);
                words.push((span, id.clone()));
                ids.insert(name.to_lowercase(), id);
            }
        }
        let inner = (self.version.index.references.iter()).filter(|it| {
            it.file == self.path && it.site.source.path == self.path && node.statement.encloses(it.site.span)
        });
        words.extend(inner.filter_map(|it| Some((it.word()?, ids.get(&it.id)?.clone()))));
        words.sort_by_key(|it| it.0.start);
        words.dedup();
        let snippet = patch.copy(node.statement, node.statement.start, &words);
        self.put(&mut patch, snippet, Place::After(node.id), Some(node))?;
        self.commit_placed(self.change(patch)?)
    }

    /// Removes a node with its children, unless something else in the project refers to them.
    pub fn remove(&mut self, node: NodeId) -> Result<()> {
        self.remove_all(&[node])
    }

    /// Removes several nodes as one step. They may refer to each other.
    pub fn remove_all(&mut self, nodes: &[NodeId]) -> Result<()> {
        nodes.iter().try_for_each(|&node| self.check_removable(node))?;
        let references = self.project_references();
        let (nodes, mut patch) = (self.outermost(nodes, Self::editable)?, self.patch()?);
        let spans: Vec<_> = nodes.iter().map(|node| node.own_span()).collect();
        let is_removed = |inner| spans.iter().any(|span| span.encloses(inner));
        for Reference { id, site, .. } in &references {
            let stays = site.source.path != self.path || !is_removed(site.span);
            if let Some(used) =
                self.node(NodeId::named(id)).filter(|used| stays && is_removed(used.statement))
            {
                let (id, line) =
                    (used.name.as_deref().unwrap_or_default(), site.source.document.line_at(site.span.start));
                return refuse(format!(
                    "`{id}` cannot be removed while {}:{line} refers to it",
                    site.source.path
                ));
            }
        }
        patch.remove_all(&spans);
        self.commit([self.change(patch)?]).map(drop)
    }

    /// Some nodes in the order of the file, but for those that lie inside others of them. Each must pass a check.
    pub(super) fn outermost(
        &self,
        nodes: &[NodeId],
        check: fn(&Self, NodeId) -> Result<&Node>,
    ) -> Result<Vec<&Node>> {
        let mut sorted = nodes.iter().map(|&node| self.editable(node)).collect::<Result<Vec<_>>>()?;
        sorted.sort_by_key(|node| (node.own_span().start, node.depth));
        sorted.dedup_by(|inner, outer| outer.own_span().encloses(inner.own_span()));
        sorted.into_iter().map(|node| check(self, node.id)).collect()
    }

    /// A node and those after it that have the same parent, up to so many. An `if` counts once.
    pub(super) fn siblings_from(&self, first: NodeId, count: usize) -> Vec<NodeId> {
        let parent = self.node(first).and_then(|node| self.node(node.parent?));
        let siblings =
            parent.map_or(&[][..], |parent| &parent.children).iter().skip_while(|&&node| node != first);
        let starts_statement =
            |&&node: &&NodeId| self.node(node).is_some_and(|node| node.own_span() == node.statement);
        [first].into_iter().chain(siblings.skip(1).filter(starts_statement).copied()).take(count).collect()
    }

    /// An error that says why, if a node cannot be removed whatever refers to it.
    pub fn check_removable(&self, node: NodeId) -> Result<()> {
        let node = self.editable(node)?;
        match (node.role, self.parent_role(node)) {
            (NodeRole::Fill, _) => refuse("this slot is declared by the instance's class"),
            (_, Some(NodeRole::Loop)) => refuse("a loop holds exactly one node"),
            _ => Ok(()),
        }
    }

    /// Returns an error that says why, if a node cannot be moved or duplicated.
    pub fn check_movable(&self, node: NodeId) -> Result<()> {
        self.loose(node).map(drop)
    }

    fn loose(&self, node: NodeId) -> Result<&Node> {
        self.check_removable(node)?;
        match self.editable(node)? {
            Node { role: NodeRole::Addition, .. } => refuse("the parent class has placed this widget"),
            Node { parent: None, .. } => refuse("a class has exactly one root"),
            node if node.extent.is_some_and(|it| it.span.start != node.statement.start) => {
                refuse("an `else` stays with its `if`")
            }
            node => Ok(node),
        }
    }

    fn parent_role(&self, node: &Node) -> Option<NodeRole> {
        self.node(node.parent?).map(|it| it.role)
    }

    /// `moved` is the node that the snippet is a copy of.
    pub(super) fn put(
        &self,
        patch: &mut Patch,
        snippet: Snippet,
        place: Place,
        moved: Option<&Node>,
    ) -> Result<()> {
        let table = moved.filter(|it| self.parent_role(it) == Some(NodeRole::Table)).and_then(|it| it.parent);
        let target = match place {
            Place::Root if self.nodes().is_empty() => {
                patch.put_last(&snippet);
                return Ok(());
            }
            Place::Root => return refuse("the class has a root already"),
            Place::Into(it) | Place::Before(it) | Place::After(it) => self.editable(it)?,
        };
        let holder = if place == Place::Into(target.id) { Some(target.id) } else { target.parent };
        if table.is_some() && holder != table {
            return refuse("a row of a table stays in that table");
        }
        let holder = holder.and_then(|it| self.node(it));
        match (place, holder.map(|it| (it, it.role, it.extent))) {
            (_, None | Some((_, NodeRole::Addition, _))) => {
                return refuse("only the root stands at the top of a class");
            }
            (Place::Into(_), Some((_, NodeRole::Loop, _))) => return refuse("a loop holds exactly one node"),
            (Place::Into(_), Some((_, NodeRole::Table, _))) if table.is_none() => {
                return refuse("a table holds only its rows");
            }
            (Place::Into(_), Some((_, _, Some(extent)))) => patch.append(extent, &snippet),
            (Place::Into(_), Some((slot, _, None))) => {
                let header = format!("slot {}", slot.name.as_deref().unwrap_or_default());
                let snippet =
                    if slot.is_default_slot { snippet } else { snippet.within(&header, patch.indent_unit()) };
                return self.put(patch, snippet, slot.parent.map_or(Place::Root, Place::Into), moved);
            }
            (_, Some((_, NodeRole::Instance, _))) => {
                return self.put(patch, snippet, Place::Into(target.id), moved);
            }
            (_, Some((holder, role, _))) => {
                let is_closed = role == NodeRole::Loop || (role == NodeRole::Table && table.is_none());
                let statement = if is_closed { holder.statement } else { target.statement };
                let put =
                    if place == Place::Before(target.id) { Patch::put_before } else { Patch::put_after };
                put(patch, statement, &snippet);
            }
        }
        Ok(())
    }

    pub(super) fn commit_placed(&mut self, change: Change) -> Result<NodeId> {
        let placed = self.commit([change])?.or(self.nodes().first().map(|it| it.id));
        placed.map_or_else(|| refuse("the file has no nodes"), Ok)
    }

    pub(super) fn free_id(&self, stem: &str, first: u32, taken: &mut FxHashSet<NodeId>) -> String {
        let is_free = |it: &String| self.node(NodeId::named(it)).is_none() && taken.insert(NodeId::named(it));
        (first..).map(|number| format!("{stem}{number}")).find(is_free).unwrap_or_default()
    }
}
