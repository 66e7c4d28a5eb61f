//! Follows a file's `use` lines to make its scope.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    loader::{Loader, Sought},
    scope::{Alias, Defined, Scope},
};
use crate::{
    diagnostic::Code,
    markup::{
        ir::{Site, SourceFile},
        syntax::ast::{Use, Word},
    },
    tree::MAX_DEPTH,
};

impl Loader<'_> {
    pub fn scope(&mut self, source: &Arc<SourceFile>) -> Arc<Scope> {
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
                    self.declare(&mut own_aliases, source, alias, (Site::new(source, alias.span), imported))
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
        source: &Arc<SourceFile>,
        names: impl Iterator<Item = &'w Word>,
    ) -> BTreeMap<String, Defined> {
        let mut all = BTreeMap::new();
        for (index, name) in names.enumerate() {
            self.declare(&mut all, source, name, (source.clone(), index));
        }
        all
    }

    fn declare<T>(
        &mut self,
        all: &mut BTreeMap<String, T>,
        source: &Arc<SourceFile>,
        name: &Word,
        meaning: T,
    ) {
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
    pub fn may_enter(
        &mut self,
        site: &Site,
        file: &SourceFile,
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

    pub(super) fn file_named(&mut self, site: &Site, written: &str) -> Option<Arc<SourceFile>> {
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
}
