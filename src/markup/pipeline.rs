//! Runs the passes that make a class of a file: resolve, lower, compile.

use std::sync::Arc;

use super::{
    compile::compile,
    dream,
    ir::{Site, SourceFile},
    registry::{Interface, Registry, ResolvedType},
    resolve::{Files, FoundType, Loader, Sought, Store, TypeName, Types, check_library, resolve_class},
    syntax::ast::Word,
};
use crate::{
    class::{Class, Plan},
    diagnostic::Code,
};

/// One run over some files. It changes no class: the caller takes its `plans` if its report is clean.
pub struct Pipeline<'a> {
    pub loader: Loader<'a>,
    pub plans: Vec<(Class, Arc<Plan>)>,
}

impl<'a> Pipeline<'a> {
    pub fn new(registry: &'a Registry, files: &'a mut Files, store: Store) -> Self {
        Self { loader: Loader::new(registry, files, store), plans: Vec::new() }
    }

    /// Makes the class in a file, and every class that it uses.
    pub fn load(&mut self, path: &str) -> Option<Arc<Interface>> {
        let source = self.loader.required(path)?;
        self.class(&source, &Site::start_of(&source), Code::Import)
    }

    /// Makes a class again that was loaded before.
    pub fn reload(&mut self, path: &str, old: Arc<Interface>) {
        match self.loader.source(path) {
            Sought::Found(source) => _ = self.class(&source, &Site::start_of(&source), Code::Import),
            // Whatever still uses it says so. Otherwise it stays as it was, until its file is back.
            Sought::Missing => _ = self.loader.store.classes.insert(path.into(), old),
            Sought::Unreadable => {}
        }
    }

    /// Reports all that is wrong with a file, which may hold a class or only styles and resources.
    pub fn check(&mut self, path: &str) {
        let Some(source) = self.loader.required(path) else { return };
        if source.document.file.is_class() {
            self.load(path);
        } else {
            self.make_used_classes(&source);
            check_library(&mut self.loader, &source);
        }
    }

    /// `site` is where the class is asked for, and `cycle` is the code for a class that is on the way to itself.
    fn class(&mut self, source: &Arc<SourceFile>, site: &Site, cycle: Code) -> Option<Arc<Interface>> {
        if let Some(known) = self.loader.store.classes.get(&source.path) {
            return Some(known.clone());
        }
        if !self.loader.may_enter(site, source, cycle, |loader| &loader.making) {
            return None;
        }
        // Every class that it needs is made first, so that the stack never holds several deep trees.
        self.loader.making.push(source.path.clone());
        let failed = self.make_used_classes(source);
        let mut types = Types::default();
        for Word { text, span } in &source.document.file.types {
            if !types.contains_key(text) {
                let found = self.type_named(&Site::new(source, *span), text, &failed);
                types.insert(text.clone(), found.unwrap_or(TypeName::Unknown));
            }
        }
        self.loader.making.pop();
        Some(self.run_passes(source, types))
    }

    fn run_passes(&mut self, source: &Arc<SourceFile>, types: Types) -> Arc<Interface> {
        let loader = &mut self.loader;
        let mut class = resolve_class(loader, source, types);
        dream::lower(&mut class, &mut loader.report);
        let (interface, plan) = compile(class, loader.registry, &mut loader.report, loader.index.as_mut());
        self.plans.push((interface.class.clone(), Arc::new(plan)));
        loader.store.classes.entry(source.path.clone()).or_insert(Arc::new(interface)).clone()
    }

    /// Makes the classes that a file's `use` lines name, so that each is checked even if no node uses it. Returns the
    /// paths of those that have failed.
    fn make_used_classes(&mut self, source: &Arc<SourceFile>) -> Vec<Arc<str>> {
        let mut failed = Vec::new();
        for (site, file) in self.loader.used_classes(source) {
            if self.class(&file, &site, Code::Import).is_none() {
                failed.push(file.path.clone());
            }
        }
        failed
    }

    /// `failed` are the files that there is no more to say about.
    fn type_named(&mut self, site: &Site, name: &str, failed: &[Arc<str>]) -> Option<TypeName> {
        match self.loader.find_type(site, name)? {
            FoundType::Named(found) => Some(found),
            FoundType::File(file) if failed.contains(&file.path) => None,
            FoundType::File(file) => {
                self.loader.depend(&site.source, &file.path);
                let interface = self.class(&file, site, Code::ContainsItself)?;
                Some(TypeName::Resolved(ResolvedType::Instance(interface)))
            }
        }
    }
}
