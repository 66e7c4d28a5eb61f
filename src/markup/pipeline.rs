//! Runs the passes that make a class or a theme of a file: resolve, lower, compile.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    compile::{compile, compile_theme},
    dream,
    ir::{ClassTree, CompiledTheme, Site, SourceFile},
    registry::{Interface, Registry, ResolvedType},
    resolve::{
        Files, Forgotten, FoundType, Loader, Sought, Store, TypeName, Types, check_library, resolve_class,
        resolve_template, resolve_theme,
    },
    syntax::ast::Word,
};
use crate::{
    class::{Class, Plan},
    diagnostic::Code,
    name::Name,
    style::Look,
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

    /// Makes the theme in a file, and every class that it uses.
    pub fn load_theme(&mut self, path: &str) -> Option<Arc<CompiledTheme>> {
        let source = self.loader.required(path)?;
        self.theme(&source, &Site::start_of(&source))
    }

    /// Makes the themes and classes again that were loaded before. One whose file is missing stays as it was until that is
    /// back, and whatever still uses it says so.
    pub fn reload(&mut self, Forgotten { classes, themes }: Forgotten) {
        for (path, old) in themes {
            match self.loader.source(&path) {
                Sought::Found(source) => _ = self.theme(&source, &Site::start_of(&source)),
                Sought::Missing => _ = self.loader.store.themes.insert(path, old),
                Sought::Unreadable => {}
            }
        }
        for (path, old) in classes {
            match self.loader.source(&path) {
                Sought::Found(source) => _ = self.class(&source, &Site::start_of(&source), Code::Import),
                Sought::Missing => _ = self.loader.store.classes.insert(path, old),
                Sought::Unreadable => {}
            }
        }
    }

    /// Reports all that is wrong with a file, which may hold a class or only styles and resources.
    pub fn check(&mut self, path: &str) {
        let Some(source) = self.loader.required(path) else { return };
        if source.document.file.is_theme() {
            self.load_theme(path);
        } else if source.document.file.is_class() {
            self.load(path);
        } else {
            self.make_needed(&source);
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
        let types = self.make_needed(source);
        if source.document.file.is_theme() {
            let message = "this file holds a theme, so it is no class".into();
            return self.loader.report.error(site, Code::NoSingleRoot, message);
        }
        let tree = resolve_class(&mut self.loader, source, types);
        let interface = Arc::new(self.compile_class(tree));
        Some(self.loader.store.classes.entry(source.path.clone()).or_insert(interface).clone())
    }

    fn theme(&mut self, source: &Arc<SourceFile>, site: &Site) -> Option<Arc<CompiledTheme>> {
        if let Some(known) = self.loader.store.themes.get(&source.path) {
            return Some(known.clone());
        }
        if !source.document.file.is_theme() && source.document.diagnostics().is_empty() {
            let message = "this file has no `theme` and no `look`, so it is no theme".into();
            return self.loader.report.error(site, Code::Misplaced, message);
        }
        if !self.loader.may_enter(site, source, Code::Import, |loader| &loader.making) {
            return None;
        }
        let types = self.make_needed(source);
        let tree = resolve_theme(&mut self.loader, source);
        let templates: Vec<_> = tree.looks.iter().filter_map(|look| look.template.clone()).collect();
        let looks = self.looks();
        let Loader { registry, files, store, report, index, .. } = &mut self.loader;
        let recipe = compile_theme(tree, source, &store.themes, registry, &looks, report, index.as_mut());
        let compiled = Arc::new(recipe.compiled(files.lasting_path(&source.path), registry));
        store.themes.insert(source.path.clone(), compiled.clone());

        for (root, class) in templates {
            let tree = resolve_template(&mut self.loader, source, types.clone(), root, class);
            self.compile_class(tree);
        }
        Some(compiled)
    }

    /// Makes every class and theme that a file needs, and returns what its types stand for. They come first, so that the stack
    /// never holds several deep trees.
    fn make_needed(&mut self, source: &Arc<SourceFile>) -> Types {
        self.loader.making.push(source.path.clone());
        for (site, file) in self.loader.linked_files(source) {
            if file.document.file.is_theme() {
                self.theme(&file, &site);
            } else if file.document.file.is_class() {
                self.class(&file, &site, Code::ContainsItself);
            }
        }
        let failed = self.make_used_classes(source);
        let mut types = Types::default();
        for Word { text, span } in &source.document.file.types {
            if !types.contains_key(text) {
                let found = self.type_named(&Site::new(source, *span), text, &failed);
                types.insert(text.clone(), found.unwrap_or(TypeName::Unknown));
            }
        }
        self.loader.making.pop();
        types
    }

    /// The looks that the game has named, and those of the files that have been read.
    fn looks(&self) -> BTreeMap<Name, Look> {
        let mut looks = self.loader.registry.looks.clone();
        self.loader.store.add_looks_to(&mut looks);
        looks
    }

    fn compile_class(&mut self, mut class: ClassTree) -> Interface {
        let (looks, loader) = (self.looks(), &mut self.loader);
        dream::lower(&mut class, &mut loader.report);

        let (interface, plan) =
            compile(class, loader.registry, &looks, &mut loader.report, loader.index.as_mut());
        self.plans.push((interface.class.clone(), Arc::new(plan)));
        interface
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
