//! What the type of a node names: a widget, a class in Rust, or another file.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    loader::{Loader, Sought},
    resolver::TypeName,
    scope::{Alias, Scope},
};
use crate::{
    diagnostic::{Code, suggestion},
    markup::{
        dream,
        ir::{Site, SourceFile},
        registry::ResolvedType,
        syntax::ast::{Form, Word},
    },
    name::{self, Name},
};

pub enum FoundType {
    Named(TypeName),
    /// The class in this file, which must be compiled first.
    File(Arc<SourceFile>),
}

impl Loader<'_> {
    /// What the type of a node stands for, or `None` if it means nothing, which has been reported.
    pub fn find_type(&mut self, site: &Site, name: &str) -> Option<FoundType> {
        if dream::is_type(name) {
            return Some(FoundType::Named(TypeName::Foreign));
        }
        if name.starts_with('/') {
            return self.class_at(site, name);
        }
        let scope = self.scope(&site.source);
        if name.starts_with('@') {
            return self.class_of_resource(site, &scope, name);
        }
        let known = Name::from(dream::control(name));
        let class = self.registry.classes.get(&known).cloned().map(ResolvedType::Instance);
        let registered =
            class.or_else(|| self.registry.widgets.get(&known).cloned().map(ResolvedType::Widget));
        // An alias hides a registered type only if it has the same underscores too.
        let alias = scope.enter(name).and_then(|(scope, key)| match registered {
            Some(_) => scope.aliases.get(&key),
            None => name::look_up(&scope.aliases, &key),
        });
        match (alias, registered) {
            (Some((_, Alias::Class(file))), _) => Some(FoundType::File(file.clone())),
            (Some((_, Alias::Namespace(_))), _) => {
                self.report.error(site, Code::NoSingleRoot, format!("`{name}` is a library, with no root"))
            }
            (Some((_, Alias::Broken)), _) => None,
            (None, Some(registered)) => Some(FoundType::Named(TypeName::Resolved(registered))),
            (None, None) if dream::is_kindred_type(name) => Some(FoundType::Named(TypeName::Foreign)),
            (None, None) => {
                let names =
                    self.registry.widgets.keys().chain(self.registry.classes.keys()).map(Name::as_str);
                let names = names.chain(scope.aliases().map(|(alias, _)| alias)).chain(dream::type_names());
                let otherwise =
                    || "a class needs a `use` line, and a game's own widget its `Library` or a schema".into();
                let help = || Some(suggestion(known.as_str(), names).unwrap_or_else(otherwise));
                self.report.error_with(site, Code::UnknownType, format!("there is no type `{name}`"), help)
            }
        }
    }

    /// The classes that a file's own `use` lines name, each with the place of its path.
    pub fn used_classes(&mut self, source: &Arc<SourceFile>) -> Vec<(Site, Arc<SourceFile>)> {
        let scope = self.scope(source);
        let mut classes = Vec::new();
        for line in &source.document.file.uses {
            if let Some((_, Alias::Class(file))) =
                line.alias.as_ref().and_then(|alias| scope.aliases.get(&alias.key()))
            {
                classes.push((Site::new(source, line.source.span), file.clone()));
            }
        }
        classes
    }

    /// The files of the themes and templates that a file's lines name, and the lines of the styles that it imports.
    pub fn linked_files(&mut self, source: &Arc<SourceFile>) -> Vec<(Site, Arc<SourceFile>)> {
        let mut writers = BTreeMap::from([(source.path.clone(), source.clone())]);
        self.scope(source).gather_style_files(&mut writers);
        let mut linked = Vec::new();
        for writer in writers.values() {
            let file = &writer.document.file;
            let is_in_style =
                |link: &&Word| file.styles.iter().any(|style| style.extent.span.encloses(link.span));
            for link in file.links.iter().filter(|link| writer.path == source.path || is_in_style(link)) {
                if let Sought::Found(found) = self.seek(writer, &link.text) {
                    self.depend(source, &found.path);
                    linked.push((Site::new(writer, link.span), found));
                }
            }
        }
        linked
    }

    /// The class whose path is the value of a resource, as in `@Card`.
    fn class_of_resource(&mut self, site: &Site, scope: &Scope, name: &str) -> Option<FoundType> {
        let defined = scope
            .enter(name.trim_start_matches('@'))
            .and_then(|(scope, key)| name::look_up(&scope.resources, &key));
        let Some((source, index)) = defined else {
            return self.report.error(site, Code::UnknownResource, format!("there is no resource `{name}`"));
        };
        match &source.document.file.resources[*index].value {
            Some((value, _)) if let Form::Path(path) | Form::Text(path) = &value.form => {
                self.class_at(&Site::new(source, value.span), path)
            }
            _ => self.report.error(site, Code::WrongValue, format!("`{name}` is not the path of a class")),
        }
    }

    fn class_at(&mut self, site: &Site, path: &str) -> Option<FoundType> {
        match self.seek(&site.source, path) {
            Sought::Found(source) => Some(FoundType::File(source)),
            Sought::Unreadable => None,
            Sought::Missing => self.report.error(
                site,
                Code::UnknownType,
                format!("there is no `.dui` file for the type `{path}`"),
            ),
        }
    }
}
