//! What an editor learns from a check, and the lookup of ids that feeds it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    data_scope::LoopItem,
    messages::Translatable,
    report::{Report, Site, SourceFile},
    setting::{Place, Setting},
    tree::Node,
};
use crate::{
    diagnostic::{Code, suggestion},
    error::Result,
    markup::{
        refusal::refuse,
        registry::{Interface, Named, ResolvedType},
        syntax::ast::Span,
    },
    name::{self, Name},
};

/// What the passes have found out about the nodes of one file, and about the ids and strings of every file that they read.
#[derive(Default)]
pub struct SourceIndex {
    path: Arc<str>,
    /// What is known of each node, by the byte that it starts at.
    pub nodes: FxHashMap<u32, NodeFacts>,
    pub references: Vec<Reference>,
    pub strings: Vec<Translatable>,
    /// The name of each line of an instance, which may be a prop or an event, with the instance's class.
    pub member_uses: Vec<(Site, Arc<Interface>)>,
}

pub struct NodeFacts {
    pub node_type: ResolvedType,
    /// Its lines and those of its styles, as they are written.
    pub settings: Vec<Setting>,
    /// The properties that it sets once it is lowered.
    pub derived: Vec<Name>,
    pub attached: Vec<Name>,
    /// The loops around it, from the outermost.
    pub loops: Vec<LoopItem>,
}

/// A place where an id is used.
pub struct Reference {
    /// The file that declares the id.
    pub file: Arc<str>,
    /// The id, in lower case.
    pub id: String,
    /// What is written there has the id among its words.
    pub site: Site,
    /// How many words that are the same name come before it.
    pub repeats: usize,
    /// Whether another class depends on the same word, so that it cannot follow a rename of the id.
    pub is_shared: bool,
}

impl Reference {
    /// An error if this stands in the way of giving an id of a file another name.
    pub fn check_can_follow(&self, file: &str, id: &str) -> Result<()> {
        if !(self.is_shared && *self.file == *file && name::same(&self.id, id)) {
            return Ok(());
        }
        let Site { source, span } = &self.site;
        let line = source.document.line_at(span.start);
        refuse(format!("{}:{line} ties `{id}` to another class, so it must be renamed by hand", source.path))
    }

    /// Where the id itself is written, unless a resource stands for it.
    pub fn word(&self) -> Option<Span> {
        let (text, mut start) = (self.site.source.document.source(self.site.span), self.site.span.start);
        if text.starts_with('@') {
            return None;
        }
        let is_separator = |letter| !unicode_ident::is_xid_continue(letter);
        let mut spans = text.split_inclusive(is_separator).filter_map(|piece| {
            let word = piece.trim_end_matches(is_separator);
            let span = Span { start, end: start + word.len() as u32 };
            start += piece.len() as u32;
            name::same(word, &self.id).then_some(span)
        });
        spans.nth(self.repeats)
    }
}

impl SourceIndex {
    pub fn of(path: &Arc<str>) -> Self {
        Self { path: path.clone(), ..Self::default() }
    }

    pub fn is_of(&self, path: &str) -> bool {
        *self.path == *path
    }

    /// Notes a reference to an id, unless that is declared in Rust.
    pub fn refer(&mut self, site: &Site, to: &Named, repeats: usize) {
        if let Some(file) = &to.file {
            self.refer_in(file, site, &to.id, repeats);
        }
    }

    /// Notes a reference to an id of some file.
    pub fn refer_in(&mut self, file: &Arc<str>, site: &Site, id: &str, repeats: usize) {
        self.references.push(Reference {
            file: file.clone(),
            id: id.to_lowercase(),
            site: site.clone(),
            repeats,
            is_shared: false,
        });
    }

    fn share(&mut self, file: &Arc<str>, site: &Site, id: &str) {
        self.references.push(Reference {
            file: file.clone(),
            id: id.to_lowercase(),
            site: site.clone(),
            repeats: 0,
            is_shared: true,
        });
    }

    /// Notes the ids that a subclass with a root of its own has in common with its parent, whose bindings and routes go by them.
    pub fn add_inherited_ids(&mut self, source: &Arc<SourceFile>, parent: &Interface) {
        let nodes = source.document.file.roots.iter().flat_map(|root| root.with_descendants());
        for id in nodes.filter_map(|node| node.id.as_ref()) {
            if let Some(Named { file: Some(file), .. }) = name::look_up(&parent.named, &id.text) {
                self.share(file, &Site::new(source, id.span), &id.text);
                self.share(&source.path, &Site::new(source, id.span), &id.text);
            }
        }
    }

    /// Notes the ids that the lines of a lowered node name, and if it is a node of the indexed file, all else about it.
    pub fn add(&mut self, source: &Arc<SourceFile>, node: &mut Node, loops: &[LoopItem]) {
        let Some(node_type) = node.resolved_type().cloned() else { return };
        if let Some(class) = node_type.interface() {
            let own_lines =
                node.settings.iter().filter(|setting| setting.place == Place::Own && setting.line.is_some());
            self.member_uses.extend(own_lines.map(|setting| (setting.site.clone(), class.clone())));
        }
        // A neighbour is only sought when the game runs. A style in another file may serve other classes.
        for setting in node.settings.iter().filter(|setting| setting.name.key().starts_with("neighbor")) {
            let Some(id) = setting.expr.constant().and_then(|data| data.as_str()) else { continue };
            if setting.site.source.path == source.path {
                self.refer_in(&source.path, &setting.value_site(), id, 0);
            } else {
                self.share(&source.path, &setting.value_site(), id);
            }
        }
        let Some(settings) = node.as_written.take() else { return };
        let facts = NodeFacts {
            node_type,
            settings,
            loops: loops.to_vec(),
            derived: node.settings.iter().map(|setting| setting.name.clone()).collect(),
            attached: node.attached.iter().map(|attached| attached.name.clone()).collect(),
        };
        self.nodes.insert(node.syntax.extent.span.start, facts);
    }
}

/// A widget that a path of ids leads to.
pub struct FoundWidget {
    pub node_type: ResolvedType,
    /// The path, as it is spelt where its ids are declared.
    pub path: String,
}

/// Follows a path of ids such as `Card.Title` from a class. Each id is noted in the index, and an unknown one is reported.
pub fn find_named(
    class: &Interface,
    site: &Site,
    path: &str,
    report: &mut Report,
    mut index: Option<&mut SourceIndex>,
) -> Option<FoundWidget> {
    let (mut within, mut found, mut spelt) = (Some(class), None, Vec::<&str>::new());
    for id in path.split('.') {
        let Some(named) = within.and_then(|class| name::look_up(&class.named, id)) else {
            let help = || suggestion(id, within?.named.values().map(|named| &named.id));
            return report.error_with(site, Code::UnknownName, format!("no node has the id `{id}`"), help);
        };
        if let Some(index) = &mut index {
            index.refer(site, named, spelt.iter().filter(|earlier| name::same(earlier, id)).count());
        }
        within = named.node_type.interface().map(|class| &**class);
        found = Some(&named.node_type);
        spelt.push(&named.id);
    }
    Some(FoundWidget { node_type: found?.clone(), path: spelt.join(".") })
}
