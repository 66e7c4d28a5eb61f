//! The styles, resources and aliases that a file can name.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    markup::ir::{Site, SourceFile},
    name,
};

/// A declaration, by its file and its place among those of its kind there.
pub type Defined = (Arc<SourceFile>, usize);

/// The keys are in lower case.
#[derive(Clone, Default)]
pub struct Scope {
    pub styles: BTreeMap<String, Defined>,
    pub resources: BTreeMap<String, Defined>,
    /// Each with the place of its name in its `use` line.
    pub aliases: BTreeMap<String, (Site, Alias)>,
}

#[derive(Clone)]
pub enum Alias {
    Class(Arc<SourceFile>),
    Namespace(Arc<Scope>),
    /// Its import has failed, which is fault enough.
    Broken,
}

impl Scope {
    /// Each alias as it is spelt, with its file if that is a class.
    pub fn aliases(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.aliases.values().map(|(name, it)| {
            (name.text(), if let Alias::Class(file) = it { Some(&*file.path) } else { None })
        })
    }

    /// Adds the files of its styles and of those in its namespaces, by their paths.
    pub fn gather_style_files(&self, files: &mut BTreeMap<Arc<str>, Arc<SourceFile>>) {
        let (mut waiting, mut seen) = (vec![self], std::collections::BTreeSet::new());
        while let Some(scope) = waiting.pop() {
            files.extend(scope.styles.values().map(|(file, _)| (file.path.clone(), file.clone())));
            for (_, alias) in scope.aliases.values() {
                if let Alias::Namespace(inner) = alias
                    && seen.insert(Arc::as_ptr(inner))
                {
                    waiting.push(inner);
                }
            }
        }
    }

    /// The scope itself with an empty prefix, and each of its namespaces with a prefix such as `Look.`.
    pub fn with_namespaces(&self) -> impl Iterator<Item = (String, &Self)> {
        let namespaces = self.aliases.values().filter_map(|(name, alias)| match alias {
            Alias::Namespace(inner) => Some((format!("{}.", name.text()), &**inner)),
            _ => None,
        });
        [(String::new(), self)].into_iter().chain(namespaces)
    }

    /// The namespace that a dotted name leads to, and its last part there.
    pub fn enter<'a>(&'a self, name: &str) -> Option<(&'a Self, String)> {
        let path = name.to_lowercase();
        let (way, last) = path.rsplit_once('.').unwrap_or(("", &path));
        let inner = |scope: &'a Self, part| match name::look_up(&scope.aliases, part)? {
            (_, Alias::Namespace(inner)) => Some(&**inner),
            _ => None,
        };
        Some((way.split_terminator('.').try_fold(self, inner)?, last.into()))
    }
}
