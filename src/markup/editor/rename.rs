//! Giving a node another id, and having what refers to it follow.

use std::collections::BTreeMap;

use super::{Editor, NodeId, NodeRole, disk, open_file::Change, refusal::refuse};
use crate::{
    error::Result,
    markup::{
        ir::Reference,
        syntax::{Patch, ast::Span, is_name},
    },
};

/// Ids.
impl Editor {
    /// Gives a node an id. Routes, timelines, neighbours, `with` and filled slots follow, in every `.dui` file in the
    /// library's folders. Rust code and Fluent files do not.
    pub fn rename(&mut self, node: NodeId, id: &str) -> Result<NodeId> {
        let (id, renamed) = (id.trim(), NodeId::named(id.trim()));
        self.check_renamable(node)?;
        if !is_name(id) {
            return refuse(format!(
                "`{}` cannot be an id: use letters, digits and `_`, with no digit first and no reserved word",
                id.escape_debug()
            ));
        } else if let Some(other) = self.node(renamed).filter(|it| it.id != node) {
            return refuse(format!("the node on line {} has the id `{id}` already", other.line));
        }
        let references = self.project_references();
        let (node, mut patch, mut others) = (self.editable(node)?, self.patch()?, BTreeMap::new());
        let old = node.name.as_ref().map(|it| it.to_lowercase());
        for reference in &references {
            reference.check_can_follow(&self.path, node.name.as_deref().unwrap_or_default())?;
        }
        match node.name_span {
            Some(span) => patch.replace(span, id),
            None => patch.replace(Span { start: node.kind_span.end, ..node.kind_span }, format!(" {id}")),
        }
        let words = references
            .iter()
            .filter(|it| Some(&it.id) == old.as_ref())
            .filter_map(|it| Some((&it.site.source, it.word()?)));
        // A style's line is met once for each node that wears it.
        let words: BTreeMap<_, _> =
            words.map(|(source, span)| ((&source.path, span.start), (source, span))).collect();
        for (source, span) in words.into_values() {
            match source.path == self.path {
                true => patch.replace(span, id),
                false => others
                    .entry(&source.path)
                    .or_insert((source, Patch::new(&source.document)))
                    .1
                    .replace(span, id),
            }
        }
        let mut changes = vec![self.change(patch)?];
        changes.extend(others.into_values().map(|(source, patch)| Change::of(source, patch)));
        self.commit(changes).map(|_| renamed)
    }

    /// An error that says why, if a node can have no other id.
    pub fn check_renamable(&self, node: NodeId) -> Result<()> {
        let node = self.editable(node)?;
        let is_row = node.parent.and_then(|it| self.node(it)).is_some_and(|it| it.role == NodeRole::Table);
        match node.role {
            NodeRole::Fill | NodeRole::Addition => refuse("another class declares this name"),
            role if !role.is_widget() => refuse("only a widget has an id"),
            _ if is_row && node.name.is_none() => refuse("its table has no `Id` column"),
            _ => Ok(()),
        }
    }

    /// The references to this file's ids, from every file of the project.
    pub(super) fn project_references(&mut self) -> Vec<Reference> {
        let mut references = self.check(&disk::project(&self.library.files.assets)).index.references;
        references.retain(|reference| reference.file == self.path);
        references
    }
}
