//! The state of the resolve pass while it works on one file.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::loader::Loader;
use crate::{
    class::{Expr, Plan},
    diagnostic::Code,
    markup::{
        dream,
        ir::{Attached, DataScope, Setting, Site, SourceFile},
        registry::{Interface, ResolvedType},
        syntax::ast::Word,
    },
};

/// Styles and resources let a small file ask for much. This is in lines of a usual length.
const MOST_WORK: usize = 8_000_000;

/// What each type that a file writes has turned out to be.
pub type Types = FxHashMap<Arc<str>, TypeName>;

#[derive(Clone)]
pub enum TypeName {
    Resolved(ResolvedType),
    /// One of DreamGUI's, which the lowering replaces.
    Foreign,
    /// It names nothing, which has been reported.
    Unknown,
}

/// The lines of a style or a node before their values are worked out, which depends on the loops around the node.
#[derive(Default)]
pub(super) struct Lines {
    pub settings: Vec<Setting>,
    pub attached: Vec<Attached>,
}

pub(super) struct Resolver<'a, 'b> {
    pub loader: &'a mut Loader<'b>,
    pub source: Arc<SourceFile>,
    pub types: Types,
    pub interface: Interface,
    pub plan: Plan,
    pub data: DataScope,
    /// The lines of each style, by its file and index. A style that has none yet is being worked out.
    pub styles: FxHashMap<(Arc<str>, usize), Option<Arc<Lines>>>,
    pub resources: FxHashMap<(Arc<str>, usize), Option<Expr>>,
    /// How many styles and resources are being worked out.
    pub pending: usize,
    pub work: usize,
}

impl<'a, 'b> Resolver<'a, 'b> {
    pub fn new(loader: &'a mut Loader<'b>, source: &Arc<SourceFile>, types: Types) -> Self {
        Self {
            interface: Interface::empty(loader.files.class(&source.path, class_id(source))),
            loader,
            source: source.clone(),
            types,
            plan: Plan::default(),
            data: DataScope::default(),
            styles: FxHashMap::default(),
            resources: FxHashMap::default(),
            pending: 0,
            work: 0,
        }
    }

    pub fn site(&self, word: &Word) -> Site {
        Site::new(&self.source, word.span)
    }

    /// Counts so many bytes of lines against the limit on a class, and returns `None` once that is passed.
    pub fn spend(&mut self, site: &Site, bytes: usize) -> Option<()> {
        let was_within = self.work <= MOST_WORK;
        self.work += 1 + bytes / 32;
        if was_within && self.work > MOST_WORK {
            let message =
                format!("with its styles and resources written out, the class has over {MOST_WORK} lines");
            self.loader.report.fault(site, Code::TooMany, message, || None);
        }
        (self.work <= MOST_WORK).then_some(())
    }
}

/// The id of a file's class, which its messages and generated code are named for.
fn class_id(source: &SourceFile) -> &str {
    let path =
        source.document.file.class.as_ref().map_or(source.path.trim_end_matches(".dui"), |it| &it.text);
    dream::without_prefix(path.rsplit('/').next().unwrap_or(path))
}
