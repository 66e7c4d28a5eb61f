//! Which bindings and loops read which data, so that a change runs only those.

use std::collections::BTreeMap;

use super::expr::{Env, Expr, Path, Root};
use crate::{data::Data, name::Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reader {
    Binding(usize),
    Loop(usize),
}

#[derive(Clone, Default)]
pub(crate) struct Readers(BTreeMap<Root, Branch>);

#[derive(Clone, Default)]
struct Branch {
    readers: Vec<Reader>,
    fields: BTreeMap<Name, Branch>,
}

impl Readers {
    /// Notes that a loop reads all that its body does.
    pub(super) fn add_body(&mut self, body: &Self, reader: Reader) {
        for (root, inner) in &body.0 {
            self.0.entry(*root).or_default().graft(inner, reader);
        }
    }

    /// Forgets the items of the loops inside a block, which itself lies in `depth` loops.
    pub(super) fn forget_inner_items(&mut self, depth: usize) {
        self.0.retain(|root, _| !matches!(root, Root::Item(at) | Root::Index(at) if *at >= depth));
    }

    /// The readers of something that differs, once each and in order.
    pub(super) fn concerned(&self, old: &Env, new: &Env, has_new_theme: bool) -> Vec<Reader> {
        let mut found = Vec::new();
        for (&root, branch) in &self.0 {
            let (old, new) = (old.root(root), new.root(root));
            branch.collect((root != Root::Theme || !has_new_theme).then_some((old, new)), &mut found);
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    pub(super) fn add(&mut self, expr: &Expr, reader: Reader) {
        expr.for_each_path(&mut |Path { root, names }| {
            let start = self.0.entry(*root).or_default();
            names
                .iter()
                .fold(start, |branch, name| branch.fields.entry(name.clone()).or_default())
                .readers
                .push(reader);
        });
    }
}

impl Branch {
    fn graft(&mut self, other: &Self, reader: Reader) {
        if !other.readers.is_empty() {
            self.readers.push(reader);
        }
        for (name, it) in other.fields.iter() {
            self.fields.entry(name.clone()).or_default().graft(it, reader);
        }
    }

    /// Adds the readers of what differs between two values. With no values to compare, all readers count.
    fn collect(&self, values: Option<(&Data, &Data)>, found: &mut Vec<Reader>) {
        if values.is_none_or(|(old, new)| !old.is_same(new)) {
            found.extend(&self.readers);
            for (name, branch) in &self.fields {
                // One branch stands for all spellings of a name, which may be different keys of a map.
                let values = values.filter(|(old, new)| !old.is_ambiguous(name) && !new.is_ambiguous(name));
                branch.collect(values.map(|(old, new)| (old.field(name), new.field(name))), found);
            }
        }
    }
}
