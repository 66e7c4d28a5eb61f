//! What an editor learns from a check, and the lookup of ids that feeds it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    report::{Report, Site},
    setting::Setting,
    tree::Node,
};
use crate::{
    diagnostic::{Code, suggestion},
    markup::registry::{Interface, Named, ResolvedType},
    name::{self, Name},
};

/// What the passes have found out about one file.
#[derive(Default)]
pub struct SourceIndex {
    path: Arc<str>,
    /// What is known of each node, by the byte that it starts at.
    pub nodes: FxHashMap<u32, NodeFacts>,
    /// The references to its ids, from any file that is checked.
    pub references: Vec<Reference>,
}

pub struct NodeFacts {
    pub node_type: ResolvedType,
    /// Its lines and those of its styles, as they are written.
    pub settings: Vec<Setting>,
    /// The properties that it sets once it is lowered.
    pub derived: Vec<Name>,
    pub attached: Vec<Name>,
}

/// A place where an id is used.
pub struct Reference {
    /// The id, in lower case.
    pub id: String,
    /// What is written there has the id among its words.
    pub site: Site,
    /// How many words that are the same name come before it.
    pub repeats: usize,
}

impl SourceIndex {
    pub fn of(path: &Arc<str>) -> Self {
        Self { path: path.clone(), ..Self::default() }
    }

    pub fn is_of(&self, path: &str) -> bool {
        *self.path == *path
    }

    /// Notes a reference, if it is to an id of this file.
    pub fn refer(&mut self, site: &Site, to: &Named, repeats: usize) {
        if to.file.as_ref() == Some(&self.path) {
            self.references.push(Reference { id: to.id.to_lowercase(), site: site.clone(), repeats });
        }
    }

    /// Notes a lowered node, if it is one of this file.
    pub fn add(&mut self, node: &mut Node, node_type: &ResolvedType) {
        let Some(settings) = node.as_written.take() else { return };
        for setting in &node.settings {
            // A neighbour is only sought when the game runs. A style in another file may serve other classes.
            if setting.name.key().starts_with("neighbor")
                && setting.site.source.path == self.path
                && let Some(id) = setting.expr.constant().and_then(|data| data.as_str())
            {
                self.references.push(Reference {
                    id: id.to_lowercase(),
                    site: setting.value_site(),
                    repeats: 0,
                });
            }
        }
        let facts = NodeFacts {
            node_type: node_type.clone(),
            settings,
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
