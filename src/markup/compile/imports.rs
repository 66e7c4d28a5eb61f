//! What a file's names stand for, with those that `use` brings.

use std::{collections::BTreeMap, sync::Arc};

use super::{Compiler, Interface, Site, Sought, Thing};
use crate::{
    assets::normalized,
    diagnostic::{Code, suggestion},
    markup::{
        dream,
        library::Source,
        syntax::ast::{Form, Use, Word},
    },
    name::Name,
    tree::MAX_DEPTH,
};

/// A declaration, by its file and its place among those of its kind there.
pub type Defined = (Arc<Source>, usize);

/// The keys are in lower case.
#[derive(Clone, Default)]
pub struct Scope {
    pub styles: BTreeMap<String, Defined>,
    pub resources: BTreeMap<String, Defined>,
    /// Each as it is spelt.
    aliases: BTreeMap<String, (Arc<str>, Alias)>,
}

#[derive(Clone)]
enum Alias {
    Class(Arc<Source>),
    Namespace(Arc<Scope>),
    /// Its import has failed, which is fault enough.
    Broken,
}

/// What a node's type turns out to be.
#[derive(Clone)]
pub enum Resolved {
    Thing(Thing),
    Dream(dream::Tag),
}

impl Scope {
    /// Each alias as it is spelt, with its file if that is a class.
    pub fn aliases(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.aliases
            .values()
            .map(|(name, it)| (&**name, if let Alias::Class(file) = it { Some(&*file.path) } else { None }))
    }

    /// The namespace that a dotted name leads to, and its last part there.
    pub fn enter<'a>(&'a self, name: &str) -> Option<(&'a Self, String)> {
        let name = name.to_lowercase();
        let (way, last) = name.rsplit_once('.').unwrap_or(("", &name));
        let inner = |scope: &'a Self, part| match scope.aliases.get(part)? {
            (_, Alias::Namespace(inner)) => Some(&**inner),
            _ => None,
        };
        Some((way.split_terminator('.').try_fold(self, inner)?, last.into()))
    }
}

impl Compiler<'_> {
    pub(super) fn scope(&mut self, source: &Arc<Source>) -> Arc<Scope> {
        if let Some(known) = self.store.scopes.get(&source.path) {
            return known.clone();
        }
        let (file, mut scope) = (&source.document.file, Scope::default());
        self.importing.push(source.path.clone());
        let mut own_aliases = BTreeMap::new();
        for Use { source: path, alias } in &file.uses {
            let site = Site::new(source, path.span);
            let imported = match self.file_named(&site, &path.text) {
                Some(other) if alias.is_some() && other.document.file.is_class() => Alias::Class(other),
                Some(other) if self.may_enter(&site, &other, Code::Import, |this| &this.importing) => {
                    Alias::Namespace(self.scope(&other))
                }
                _ => Alias::Broken,
            };
            match (alias, imported) {
                (Some(alias), imported) => {
                    self.declare(&mut own_aliases, source, alias, (alias.text.clone(), imported))
                }
                (None, Alias::Namespace(other)) => {
                    let Scope { styles, resources, aliases } = Scope::clone(&other);
                    scope.styles.extend(styles);
                    scope.resources.extend(resources);
                    scope.aliases.extend(aliases);
                }
                _ => {}
            }
        }
        self.importing.pop();
        scope.aliases.extend(own_aliases);
        scope.styles.extend(self.declared(source, file.styles.iter().filter_map(|it| it.id.as_ref())));
        scope.resources.extend(self.declared(source, file.resources.iter().map(|it| &it.name)));
        self.store.scopes.entry(source.path.clone()).or_insert(Arc::new(scope)).clone()
    }

    fn declared<'w>(
        &mut self,
        source: &Arc<Source>,
        names: impl Iterator<Item = &'w Word>,
    ) -> BTreeMap<String, Defined> {
        let mut all = BTreeMap::new();
        names
            .enumerate()
            .for_each(|(index, name)| self.declare(&mut all, source, name, (source.clone(), index)));
        all
    }

    fn declare<T>(&mut self, all: &mut BTreeMap<String, T>, source: &Arc<Source>, name: &Word, meaning: T) {
        if all.insert(name.key(), meaning).is_some() {
            self.report.fault(
                &Site::new(source, name.span),
                Code::Repeated,
                format!("`{}` is declared twice", name.text),
                || None,
            );
        }
    }

    /// Refuses a file that is on the way to itself, or too far along.
    pub(super) fn may_enter(
        &mut self,
        site: &Site,
        file: &Source,
        code: Code,
        open: fn(&Self) -> &[Arc<str>],
    ) -> bool {
        if let Some(start) = open(self).iter().position(|it| *it == file.path) {
            let cycle = format!("{} → {}", open(self)[start..].join(" → "), file.path);
            let what =
                if code == Code::Import { "the imports are cyclic" } else { "a class contains itself" };
            let help =
                || file.document.file.is_class().then(|| "a class cannot contain or extend itself".into());
            self.report.fault(site, code, format!("{what}: {cycle}"), help);
        } else if self.importing.len() + self.making.len() >= MAX_DEPTH {
            self.report.fault(
                site,
                Code::TooDeep,
                format!("files use each other deeper than the limit of {MAX_DEPTH}"),
                || None,
            );
        } else {
            return true;
        }
        false
    }

    /// The classes that a file's own `use` lines name, so that each is checked even if it is not used.
    pub(super) fn check_aliases(&mut self, source: &Arc<Source>) -> Vec<Arc<str>> {
        let (scope, mut failed) = (self.scope(source), Vec::new());
        for it in &source.document.file.uses {
            if let Some((_, Alias::Class(other))) =
                it.alias.as_ref().and_then(|it| scope.aliases.get(&it.key()))
                && self.class(other, &Site::new(source, it.source.span), Code::Import).is_none()
            {
                failed.push(other.path.clone());
            }
        }
        failed
    }

    fn file_named(&mut self, site: &Site, written: &str) -> Option<Arc<Source>> {
        match self.seek(&site.source, written) {
            Sought::Found(source) => Some(source),
            Sought::Unreadable => None,
            Sought::Missing => {
                self.report.error_with(site, Code::Import, format!("there is no file `{written}`"), || {
                    Some("a path starts at an asset root, or at this file's folder".into())
                })
            }
        }
    }

    pub(super) fn seek(&mut self, from: &Source, written: &str) -> Sought {
        let mut sought = candidates(from, written, &["dui"]).into_iter().map(|path| {
            self.depend(from, &path);
            self.source(&path)
        });
        sought.find(|it| !matches!(it, Sought::Missing)).unwrap_or(Sought::Missing)
    }

    /// `failed` are the files that there is no more to say about.
    pub(super) fn resolve(&mut self, site: &Site, name: &str, failed: &[Arc<str>]) -> Option<Resolved> {
        let scope = self.scope(&site.source);
        let instance = |interface: Arc<Interface>| Resolved::Thing(Thing::Instance(interface));
        let file = match scope.enter(name.trim_start_matches('@')) {
            _ if let Some(tag) = dream::Tag::named(name) => return Some(Resolved::Dream(tag)),
            _ if name.starts_with('/') => self.class_at(site, name)?,
            found if name.starts_with('@') => {
                let value =
                    found.and_then(|(scope, key)| scope.resources.get(&key)).map(|(source, index)| {
                        (
                            Site::start_of(source),
                            source.document.file.resources[*index].value.as_ref().map(|it| &it.0),
                        )
                    });
                match value {
                    Some((there, Some(value))) if let Form::Path(path) | Form::Text(path) = &value.form => {
                        self.class_at(&there.at(value.span), path)?
                    }
                    Some(_) => self.report.error(
                        site,
                        Code::WrongValue,
                        format!("`{name}` is not the path of a class"),
                    )?,
                    None => self.report.error(
                        site,
                        Code::UnknownResource,
                        format!("there is no resource `{name}`"),
                    )?,
                }
            }
            Some((scope, key)) if let Some((_, alias)) = scope.aliases.get(&key) => match alias {
                Alias::Class(file) => Some(file.clone()).filter(|it| !failed.contains(&it.path))?,
                Alias::Namespace(_) => self.report.error(
                    site,
                    Code::NoSingleRoot,
                    format!("`{name}` is a library, with no root"),
                )?,
                Alias::Broken => None?,
            },
            _ => {
                let (registry, known) = (self.registry, Name::from(dream::control(name)));
                let widget =
                    registry.widgets.get(&known).map(|it| Resolved::Thing(Thing::Widget(it.clone())));
                return registry.classes.get(&known).cloned().map(instance).or(widget).or_else(|| {
                    let names = registry.widgets.keys().chain(registry.classes.keys()).map(Name::as_str);
                    let names =
                        names.chain(scope.aliases.values().map(|it| &*it.0)).chain(dream::Tag::names());
                    let otherwise = || {
                        "a class needs a `use` line, and a game's own widget its `Library` or a schema".into()
                    };
                    let help = || Some(suggestion(known.as_str(), names).unwrap_or_else(otherwise));
                    self.report.error_with(
                        site,
                        Code::UnknownType,
                        format!("there is no type `{name}`"),
                        help,
                    )
                });
            }
        };
        self.depend(&site.source, &file.path);
        self.class(&file, site, Code::ContainsItself).map(instance)
    }

    fn class_at(&mut self, site: &Site, path: &str) -> Option<Arc<Source>> {
        match self.seek(&site.source, path) {
            Sought::Found(source) => Some(source),
            Sought::Unreadable => None,
            Sought::Missing => self.report.error(
                site,
                Code::UnknownType,
                format!("there is no `.dui` file for the type `{path}`"),
            ),
        }
    }
}

/// Where a path that a file gives may lie, in order.
pub(super) fn candidates(from: &Source, written: &str, extensions: &[&str]) -> Vec<String> {
    let beside = format!("{}/../{written}", from.path);
    let places = match written {
        _ if written.starts_with('/') => dream::asset_paths(written),
        _ if written.starts_with('.') => vec![beside],
        _ => vec![written.to_owned(), beside],
    };
    let with_extensions = |path: String| match path.rsplit_once('.') {
        Some((_, end)) if extensions.iter().any(|it| it.eq_ignore_ascii_case(end)) => vec![path],
        _ => extensions
            .iter()
            .map(|end| format!("{path}.{end}"))
            .chain((!written.starts_with('/')).then(|| path.clone()))
            .collect(),
    };
    places.iter().map(|it| normalized(it)).flat_map(with_extensions).collect()
}
