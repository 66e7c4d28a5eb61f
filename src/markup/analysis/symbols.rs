//! The things that files declare, and finding the one that a name means.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;

use crate::{
    markup::{
        editor::Version,
        ir::{Site, SourceFile},
        registry::Interface,
        resolve::{Alias, Scope, candidates},
        syntax::ast::{File, Word},
    },
    name,
};

/// Something that a file declares.
#[derive(Clone)]
pub struct Symbol {
    pub kind: SymbolKind,
    /// Its name, where it is declared.
    pub site: Site,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SymbolKind {
    Id,
    Style,
    Resource,
    Alias,
    /// A prop or a view model.
    Prop,
    Event,
    Timeline,
    Look,
    LoopItem,
}

impl Symbol {
    pub fn new(kind: SymbolKind, source: &Arc<SourceFile>, name: &Word) -> Self {
        Self { kind, site: Site::new(source, name.span) }
    }

    pub fn is(&self, other: &Self) -> bool {
        self.site.span == other.site.span && self.site.source.path == other.site.source.path
    }
}

/// Looks names up in what a check has made.
pub struct Symbols<'a> {
    version: &'a Version,
    /// The ids of each file that has been asked about, in lower case.
    ids: FxHashMap<Arc<str>, BTreeMap<String, &'a Word>>,
}

/// The names that a file declares of one kind, which its subclasses inherit.
fn members_of(file: &File, kind: SymbolKind) -> Vec<&Word> {
    match kind {
        SymbolKind::Prop => file
            .props
            .iter()
            .map(|prop| &prop.name)
            .chain(file.models.iter().map(|model| &model.name))
            .collect(),
        SymbolKind::Event => file.events.iter().map(|event| &event.name).collect(),
        SymbolKind::Timeline => file.timelines.iter().map(|timeline| &timeline.name).collect(),
        _ => Vec::new(),
    }
}

impl<'a> Symbols<'a> {
    pub fn new(version: &'a Version) -> Self {
        Self { version, ids: FxHashMap::default() }
    }

    pub fn id(&mut self, path: &str, id: &str) -> Option<Symbol> {
        let source = self.version.store.sources.get(path)?;
        let ids = self.ids.entry(source.path.clone()).or_insert_with(|| {
            let nodes = source.document.file.roots.iter().flat_map(|root| root.with_descendants());
            // A filled slot has the name of a slot that another class declares.
            let (slots, others): (Vec<_>, Vec<_>) = nodes.partition(|node| node.is_slot());
            slots
                .into_iter()
                .rev()
                .chain(others)
                .filter_map(|node| node.id.as_ref())
                .map(|id| (id.key(), id))
                .collect()
        });
        Some(Symbol::new(SymbolKind::Id, source, name::look_up(ids, id)?))
    }

    /// A prop, event or timeline of a class, as the first of its ancestors to declare it has it.
    pub fn member(&self, class: &Interface, kind: SymbolKind, name: &str) -> Option<Symbol> {
        let lineage = std::iter::successors(Some(class), |class| class.parent.as_deref());
        let sources = lineage.filter_map(|class| self.version.store.sources.get(class.file.as_ref()?));
        sources.filter_map(|source| declared_in(source, kind, name)).last()
    }

    /// A prop, event or timeline that a file's own lines can name.
    pub fn own_member(&self, source: &Arc<SourceFile>, kind: SymbolKind, name: &str) -> Option<Symbol> {
        match self.version.store.classes.get(&source.path) {
            Some(class) => self.member(class, kind, name),
            None => declared_in(source, kind, name),
        }
    }

    pub fn look(&self, name: &str) -> Option<Symbol> {
        self.version.store.sources.values().find_map(|source| {
            let names = source.document.file.looks.iter().filter_map(|look| look.id.as_ref());
            Some(Symbol::new(SymbolKind::Look, source, name::find(names, name, |word| &word.text)?))
        })
    }

    pub fn scope(&self, source: &SourceFile) -> Option<&'a Scope> {
        self.version.store.scopes.get(&source.path).map(|scope| &**scope)
    }

    /// The `.dui` file that a path in another names.
    pub fn file(&self, from: &SourceFile, written: &str) -> Option<&'a Arc<SourceFile>> {
        candidates(from, written, &["dui"]).iter().find_map(|path| self.version.store.sources.get(&**path))
    }
}

fn declared_in(source: &Arc<SourceFile>, kind: SymbolKind, name: &str) -> Option<Symbol> {
    let word = name::find(members_of(&source.document.file, kind), name, |word| &word.text)?;
    Some(Symbol::new(kind, source, word))
}

/// A style, a resource or an alias in a scope. A namespace comes with its own scope.
pub fn in_scope<'s>(scope: &'s Scope, kind: SymbolKind, name: &str) -> Option<(Symbol, Option<&'s Scope>)> {
    let symbol = match kind {
        SymbolKind::Style => {
            let (source, index) = name::look_up(&scope.styles, name)?;
            Symbol::new(kind, source, source.document.file.styles[*index].id.as_ref()?)
        }
        SymbolKind::Resource => {
            let (source, index) = name::look_up(&scope.resources, name)?;
            Symbol::new(kind, source, &source.document.file.resources[*index].name)
        }
        _ => {
            let (site, alias) = name::look_up(&scope.aliases, name)?;
            let inner = if let Alias::Namespace(inner) = alias { Some(&**inner) } else { None };
            return Some((Symbol { kind: SymbolKind::Alias, site: site.clone() }, inner));
        }
    };
    Some((symbol, None))
}
