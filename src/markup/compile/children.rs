//! Where a node stands, and the list of children that it joins.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    sync::Arc,
};

use rustc_hash::FxHashMap;

use crate::{
    class::{Block, Child, Expr, Group},
    name::Name,
};

/// What a node takes from its place in the tree.
#[derive(Clone)]
pub struct NodeContext {
    /// The condition that the `if`s around it come to.
    pub guard: Option<Expr>,
    /// How deep it is. The root is at 1.
    pub level: usize,
    /// What a reload knows it by, if it has no id.
    pub key: u64,
}

impl NodeContext {
    pub const ROOT: Self = Self { guard: None, level: 1, key: 0 };

    /// The context of what lies this many levels inside.
    pub fn within(&self, levels: usize) -> Self {
        Self { guard: None, level: self.level + levels, key: self.key }
    }

    pub fn keyed(&self, by: impl Hash) -> Self {
        Self { key: hash((self.key, by)), ..self.clone() }
    }
}

pub fn hash(of: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(of)
}

/// The children of one group, as they are gathered.
pub struct ChildList {
    /// The part and its group.
    pub place: (usize, usize),
    /// Whether the part is a virtual list.
    pub is_in_list: bool,
    /// How many of each type have no id.
    counts: FxHashMap<Arc<str>, usize>,
}

impl ChildList {
    pub fn new(block: &mut Block, part: usize, slot: Option<Name>) -> Self {
        let groups = &mut block.parts[part].groups;
        let group = groups.iter().position(|group| group.slot == slot).unwrap_or_else(|| {
            groups.push(Group { slot, children: Vec::new() });
            groups.len() - 1
        });
        Self { place: (part, group), is_in_list: false, counts: FxHashMap::default() }
    }

    pub fn add(&self, block: &mut Block, child: Child) {
        block.parts[self.place.0].groups[self.place.1].children.push(child);
    }

    /// A context whose key stays the same while siblings of other types come and go.
    pub fn next_context(&mut self, context: &NodeContext, kind: &Arc<str>) -> NodeContext {
        let count = self.counts.entry(kind.clone()).or_default();
        *count += 1;
        context.keyed((kind, *count))
    }
}
