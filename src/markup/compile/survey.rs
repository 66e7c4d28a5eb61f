//! What an editor learns from a check.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Setting, Site, Thing, class::Builder, interface::Named};
use crate::{class::Origin, markup::syntax::ast::Node, name::Name};

/// Of one file.
#[derive(Default)]
pub struct Survey {
    path: Arc<str>,
    /// By the byte that each starts at.
    pub nodes: FxHashMap<u32, Facts>,
    /// To its ids, from any file that is checked.
    pub references: Vec<Reference>,
}

pub struct Facts {
    pub thing: Thing,
    /// With those of its styles.
    pub settings: Vec<Setting>,
    /// The properties that follow from DreamGUI's names.
    pub derived: Vec<Name>,
    pub attached: Vec<Name>,
}

pub struct Reference {
    /// In lower case.
    pub id: String,
    /// What is written there has the id among its words.
    pub site: Site,
    /// How many words that are spelt the same come before it.
    pub repeats: usize,
}

impl Survey {
    pub fn of(path: &Arc<str>) -> Self {
        Self { path: path.clone(), ..Self::default() }
    }

    pub(super) fn refer(&mut self, site: &Site, to: &Named, repeats: usize) {
        if to.file.as_ref() == Some(&self.path) {
            self.references.push(Reference { id: to.id.to_lowercase(), site: site.clone(), repeats });
        }
    }
}

impl Builder<'_, '_> {
    pub fn is_surveyed(&self) -> bool {
        self.compiler.survey.as_ref().is_some_and(|it| it.path == self.source.path)
    }

    pub fn survey(
        &mut self,
        node: &Node,
        thing: &Thing,
        written: Option<Vec<Setting>>,
        translated: &[Setting],
        attached: &[(Name, Site)],
    ) {
        let Some((survey, settings)) = self.compiler.survey.as_mut().zip(written) else { return };
        // A neighbour is only sought when the game runs. A style in another file may serve other classes.
        let neighbors = (translated.iter())
            .filter(|it| it.name.key().starts_with("neighbor") && it.site.source.path == survey.path)
            .filter_map(|it| {
                Some(Reference {
                    id: it.expr.constant()?.as_str()?.to_lowercase(),
                    site: it.value_site(),
                    repeats: 0,
                })
            });
        survey.references.extend(neighbors);
        let derived = translated.iter().map(|it| it.name.clone()).collect();
        let attached = attached.iter().map(|it| it.0.clone()).collect();
        survey
            .nodes
            .insert(node.extent.span.start, Facts { thing: thing.clone(), settings, derived, attached });
    }

    pub fn origin(&self, node: &Node) -> Origin {
        let start = node.extent.span.start;
        Origin { path: self.source.path.clone(), line: self.source.document.line_at(start), byte: start }
    }
}
