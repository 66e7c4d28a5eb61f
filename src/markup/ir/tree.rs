//! The nodes and timelines of a class.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    data_scope::{DataScope, LoopItem},
    report::{Site, SourceFile},
    setting::{Attached, Setting},
};
use crate::{
    class::{Expr, Plan},
    markup::{
        registry::{Interface, Named, ResolvedType},
        syntax::ast,
    },
    style::{Computed, Style},
};

/// One class between two passes. It borrows the syntax tree of its file.
pub struct ClassTree<'a> {
    pub source: &'a Arc<SourceFile>,
    /// What its declarations and its parent class say. The compiler adds what follows from its nodes.
    pub interface: Interface,
    /// Its props, models, events and fonts. The compiler adds the rest.
    pub plan: Plan,
    pub data: DataScope,
    pub root: Option<Node<'a>>,
    pub additions: Vec<Addition<'a>>,
    pub timelines: Vec<Timeline<'a>>,
    pub other_names: OtherNames,
}

pub struct Node<'a> {
    pub syntax: &'a ast::Node,
    pub kind: NodeKind,
    /// Its lines and those of its styles, in the order in which they count.
    pub settings: Vec<Setting>,
    /// The settings before any lowering. They are kept only for the file that an editor has open.
    pub as_written: Option<Vec<Setting>>,
    pub attached: Vec<Attached>,
    pub children: Vec<Child<'a>>,
    pub wrapper: Option<Wrapper>,
    pub leniency: Leniency,
    /// Works out more of its style from the styles of its children, once those are compiled.
    pub style_from_children: Option<fn(&[Computed]) -> Style>,
}

pub enum NodeKind {
    Resolved(ResolvedType),
    /// A type of another dialect, which its lowering replaces.
    Foreign,
    /// A type that does not exist. That has been reported, but the node's children are still checked.
    Unknown,
}

/// A built-in widget that must go around a node, and that no node stands for.
pub struct Wrapper {
    pub kind: &'static str,
    pub settings: Vec<Setting>,
    /// Whether the node's children go into it too, after the node.
    pub holds_children: bool,
}

/// Which of the names that a node's type lacks are only warned of. A lowering sets it for the types of its dialect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leniency {
    None,
    /// Both dialects have the type, so the other's names are.
    Shared,
    /// Only the other dialect has it, so an attachment of the game's is too.
    Foreign,
    /// Nothing says which names it has, so all are but for a misspelling of ours.
    AnyName,
}

pub enum Child<'a> {
    Node(Box<Node<'a>>),
    Loop(Box<Loop<'a>>),
    /// An `if` with its `else`s. Only the branch whose index is the value of `chosen` shows.
    If {
        chosen: Expr,
        branches: Vec<Vec<Child<'a>>>,
    },
    Fill(Fill<'a>),
}

/// A `for` or an `each`.
pub struct Loop<'a> {
    pub syntax: &'a ast::Loop,
    pub source: Expr,
    pub item: LoopItem,
    pub key: Option<Expr>,
    pub body: Node<'a>,
}

/// What an instance puts into one named slot of its class.
pub struct Fill<'a> {
    pub slot: &'a ast::Word,
    pub children: Vec<Child<'a>>,
}

/// What a subclass says `with` a widget that it inherits.
pub struct Addition<'a> {
    /// The widget's path of ids, as it is spelt where they are declared.
    pub path: String,
    pub node: Node<'a>,
}

pub struct Timeline<'a> {
    pub syntax: &'a ast::Timeline,
    pub tracks: Vec<Track<'a>>,
}

pub struct Track<'a> {
    pub site: Site,
    /// The ids that lead to its widget, such as `Card/Title`, unless that is the root.
    pub way: Option<&'a str>,
    /// Empty if the track is faulty or has no effect, which has been reported.
    pub keys: Vec<Key<'a>>,
}

pub struct Key<'a> {
    pub syntax: &'a ast::Key,
    /// The track's property, with the key's value.
    pub setting: Setting,
}

/// The names that a lowering would have understood. The compiler suggests them beside its own for a misspelt name.
#[derive(Clone, Copy)]
pub struct OtherNames {
    pub attachments: fn() -> Vec<&'static str>,
    pub properties: fn() -> Vec<&'static str>,
    /// Help for a property that exists, but not on the node that it is written on.
    pub owner_of: fn(&str) -> Option<String>,
    /// Whether a property or an event is one of the dialect's that we have no equivalent for.
    pub is_unhonoured_property: fn(&str) -> bool,
    pub is_unhonoured_attachment: fn(&str) -> bool,
}

impl Default for OtherNames {
    fn default() -> Self {
        Self {
            attachments: Vec::new,
            properties: Vec::new,
            owner_of: |_| None,
            is_unhonoured_property: |_| false,
            is_unhonoured_attachment: |_| false,
        }
    }
}

impl ClassTree<'_> {
    /// Every id that the class will have, in lower case. The compiler's own list has only those that it has met so far.
    pub fn ids(&self) -> BTreeMap<String, Named> {
        let Some(root) = &self.root else { return self.interface.named.clone() };
        let mut ids = BTreeMap::new();
        root.gather_ids(&mut ids);
        ids
    }
}

impl Node<'_> {
    pub fn resolved_type(&self) -> Option<&ResolvedType> {
        if let NodeKind::Resolved(node_type) = &self.kind { Some(node_type) } else { None }
    }

    fn gather_ids(&self, ids: &mut BTreeMap<String, Named>) {
        if let Some((id, node_type)) = self.syntax.id.as_ref().zip(self.resolved_type()) {
            let named =
                Named { id: id.text.clone(), file: None, node_type: node_type.clone(), is_in_loop: false };
            ids.insert(id.key(), named);
        }
        gather_ids(&self.children, ids);
    }
}

fn gather_ids(children: &[Child], ids: &mut BTreeMap<String, Named>) {
    for child in children {
        match child {
            Child::Node(node) => node.gather_ids(ids),
            Child::Loop(repetition) => repetition.body.gather_ids(ids),
            Child::If { branches, .. } => branches.iter().for_each(|branch| gather_ids(branch, ids)),
            Child::Fill(fill) => gather_ids(&fill.children, ids),
        }
    }
}
