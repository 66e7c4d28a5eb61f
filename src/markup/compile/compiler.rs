//! The state of the compile pass while it works on one class.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    class::{Origin, Plan},
    markup::{
        ir::{
            DataScope, FoundWidget, Leniency, OtherNames, Report, Site, SourceFile, SourceIndex, find_named,
        },
        registry::{Interface, Named, Registry, ResolvedType},
        syntax::ast::{self, Word},
    },
    name::{self, Name},
    style::Look,
};

pub(super) struct Compiler<'a> {
    pub registry: &'a Registry,
    pub report: &'a mut Report,
    pub index: Option<&'a mut SourceIndex>,
    pub source: &'a Arc<SourceFile>,
    pub interface: Interface,
    pub plan: Plan,
    pub data: DataScope,
    pub other_names: OtherNames,
    /// Every id of the class, also of the nodes that are yet to be compiled.
    pub ids: BTreeMap<String, Named>,
    /// The ids that lines refer to. They are checked last, since they may be declared further down.
    pub mentions: Vec<(Site, Arc<str>)>,
    /// The ids of the nodes around the present one.
    pub ancestors: Vec<Arc<str>>,
    /// The looks that the game has named, and those of the themes that have been read.
    pub looks: &'a BTreeMap<Name, Look>,
}

/// The part that lines are about.
pub struct Target<'a> {
    pub part: usize,
    pub node_type: &'a ResolvedType,
    /// What its messages are named for.
    pub id: Option<Arc<str>>,
    pub is_root: bool,
    /// What messages call its type, which is what the file wrote.
    pub written_type: &'a str,
    pub leniency: Leniency,
}

impl<'a> Target<'a> {
    /// A part that no node stands for.
    pub fn unnamed(part: usize, node_type: &'a ResolvedType) -> Self {
        Self {
            part,
            node_type,
            id: None,
            is_root: false,
            written_type: node_type.type_name(),
            leniency: Leniency::None,
        }
    }
}

impl Compiler<'_> {
    pub fn site(&self, word: &Word) -> Site {
        Site::new(self.source, word.span)
    }

    pub fn origin(&self, node: &ast::Node) -> Origin {
        let start = node.extent.span.start;
        Origin { path: self.source.path.clone(), line: self.source.document.line_at(start), byte: start }
    }

    /// The widget at a path of ids, among those that have been compiled. It is an error if there is none.
    pub fn named(&mut self, site: &Site, path: &str) -> Option<FoundWidget> {
        find_named(&self.interface, site, path, self.report, self.index.as_deref_mut())
    }

    /// Notes that a line refers to a path of ids. Returns the path as its ids are declared, since a running UI finds
    /// widgets by their exact names.
    pub fn mention(&mut self, site: &Site, path: &str) -> Arc<str> {
        self.mentions.push((site.clone(), path.into()));
        let (mut within, mut spelt) = (Some(&self.ids), Vec::new());
        for id in path.split('.') {
            let named = within.and_then(|ids| name::look_up(ids, id));
            within = named.and_then(|named| Some(&named.node_type.interface()?.named));
            spelt.push(named.map_or(id, |named| &named.id));
        }
        spelt.join(".").into()
    }
}
