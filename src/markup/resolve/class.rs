//! The resolve pass for one file.

use std::sync::Arc;

use super::{
    loader::Loader,
    resolver::{Resolver, Types},
};
use crate::{
    diagnostic::Code,
    markup::{
        ir::{ClassTree, OtherNames, Site, SourceFile},
        registry::Interface,
        syntax::ast,
    },
    tree::MAX_WIDGETS,
};

/// The intermediate form of the class in a file. The classes among its `types` have been compiled already.
pub fn resolve_class<'s>(loader: &mut Loader, source: &'s Arc<SourceFile>, types: Types) -> ClassTree<'s> {
    let file = &source.document.file;
    let mut resolver = Resolver::new(loader, source, types);
    let (mut root, mut additions, mut timelines) = (None, Vec::new(), Vec::new());
    if let Some(one_too_many) = file.types.get(MAX_WIDGETS + 1) {
        let message = format!("the file has more nodes than the limit of {MAX_WIDGETS} widgets");
        resolver.loader.report.fault(&resolver.site(one_too_many), Code::TooMany, message, || None);
    } else {
        resolver.declare_all(file);
        resolver.check_styles_and_resources();
        if let Some(syntax) = single_root(&mut resolver, source) {
            // A subclass with a tree of its own inherits nothing of its parent's tree.
            let Interface { class, parent, props, events, handlers, timelines, .. } =
                resolver.interface.clone();
            resolver.interface =
                Interface { parent, props, events, handlers, timelines, ..Interface::empty(class) };
            root = resolver.node(syntax);
        }
        additions.extend(file.additions.iter().filter_map(|addition| resolver.addition(file, addition)));
        timelines.extend(file.timelines.iter().map(|timeline| resolver.timeline(timeline)));
    }
    let Resolver { mut interface, plan, data, .. } = resolver;
    interface.file = Some(source.path.clone());
    ClassTree {
        source,
        interface,
        plan,
        data,
        root,
        additions,
        timelines,
        other_names: OtherNames::default(),
    }
}

/// Checks a file that holds no class, but only styles and resources for others.
pub fn check_library(loader: &mut Loader, source: &Arc<SourceFile>) {
    let file = &source.document.file;
    let mut resolver = Resolver::new(loader, source, Types::default());
    resolver.check_styles_and_resources();
    // Each of these is a mistake in such a file, and is reported.
    for addition in &file.additions {
        resolver.addition(file, addition);
    }
}

/// The file's first root. It is an error if there are more, or if there is none and no parent class either.
fn single_root<'s>(resolver: &mut Resolver, source: &'s Arc<SourceFile>) -> Option<&'s ast::Node> {
    let file = &source.document.file;
    if let Some(second) = file.roots.get(1) {
        let (message, help) = ("a class has one root, and this is a second", || {
            Some("put them in a `Column` or `Stack`".into())
        });
        resolver.loader.report.fault(&resolver.site(&second.kind), Code::NoSingleRoot, message.into(), help);
    } else if file.roots.is_empty() && file.parent.is_none() && source.document.diagnostics().is_empty() {
        let message = "this file has no root node, so it is no class";
        resolver.loader.report.fault(&Site::start_of(source), Code::NoSingleRoot, message.into(), || None);
    }
    file.roots.first()
}
