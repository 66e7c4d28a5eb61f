//! The types of node that can be added to a file.

use super::sections::SECTIONS;
use super::{Editor, disk, literal::quoted, refusal::refuse};
use crate::{
    error::Result,
    markup::{
        dream,
        registry::pascal_case,
        syntax::{Document, is_name},
    },
    name::Name,
};

/// What [`Editor::insert`] can add.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeType {
    /// What `insert` takes: its name, or the path of a class's file.
    pub kind: String,
    /// What it is called.
    pub name: String,
    /// The heading that it belongs under.
    pub section: &'static str,
    /// What the type is for, in a sentence.
    pub doc: String,
}

/// How a new node is written.
pub(super) struct Starter {
    pub kind: String,
    pub lines: &'static str,
    /// A `use` line that it needs.
    pub import: Option<String>,
}

/// What a class's file would be used as.
fn alias_for(path: &str) -> String {
    let name = pascal_case(path.rsplit('/').next().unwrap_or(path).trim_end_matches(".dui"));
    if is_name(&name) { name } else { format!("Class{name}") }
}

impl Editor {
    /// The built-in types, the game's own, and the classes in the library's folders.
    pub fn palette(&self) -> Vec<NodeType> {
        let (registry, assets) = (&self.library.registry, &self.library.files.assets);
        let item = |name: &str, section, doc: &str| NodeType {
            kind: name.into(),
            name: name.into(),
            section,
            doc: doc.into(),
        };
        let is_class = |path: &str| {
            let bytes = disk::locate(assets, path).and_then(|it| disk::read(&it));
            bytes.and_then(|it| Document::parse(path, &it)).is_ok_and(|it| it.file.is_class())
        };
        let built_in = SECTIONS.iter().flat_map(|(section, all)| {
            let known = all
                .iter()
                .filter_map(|it| registry.widgets.get(&Name::from(it.0)))
                .filter(|it| !it.doc.is_empty());
            known.map(|it| item(it.name.as_str(), section, it.doc))
        });
        let own = registry
            .widgets
            .values()
            .filter(|it| it.doc.is_empty())
            .map(|it| &it.name)
            .chain(registry.classes.keys());
        let files = disk::project(assets).into_iter().filter(|it| *it != self.path && is_class(it));
        built_in
            .chain([item("slot", "Collections", "A hole in this class that its host fills.")])
            .chain(own.map(|it| item(it.as_str(), "The game's own", "")))
            .chain(
                files.map(|path| NodeType {
                    kind: path.to_string(),
                    ..item(&alias_for(&path), "Classes", &path)
                }),
            )
            .collect()
    }

    pub(super) fn starter(&self, kind: &str) -> Result<Starter> {
        if !kind.ends_with(".dui") {
            let mut all = SECTIONS.iter().flat_map(|it| it.1);
            let is_built_in =
                self.library.registry.widgets.get(&Name::from(kind)).is_some_and(|it| !it.doc.is_empty());
            let lines = all.find(|it| is_built_in && it.0.eq_ignore_ascii_case(kind)).map_or("", |it| it.1);
            return match kind == "slot" || kind.split('.').all(is_name) {
                true => Ok(Starter { kind: kind.into(), lines, import: None }),
                false => refuse(format!("`{}` is not the name of a type", kind.escape_debug())),
            };
        }
        let aliases = || self.version.store.scopes.get(&self.path).into_iter().flat_map(|it| it.aliases());
        if let Some((alias, _)) = aliases().find(|it| it.1 == Some(kind)) {
            return Ok(Starter { kind: alias.into(), lines: "", import: None });
        }
        let registry = &self.library.registry;
        let is_free = |it: &String| {
            let name = Name::from(&**it);
            !registry.widgets.contains_key(&name)
                && !registry.classes.contains_key(&name)
                && !dream::is_type(it)
                && aliases().all(|(alias, _)| !name.is(alias))
        };
        let name = alias_for(kind);
        let alias = [name.clone()]
            .into_iter()
            .chain((2..).map(|it| format!("{name}{it}")))
            .find(is_free)
            .unwrap_or_default();
        Ok(Starter { import: Some(format!("use {} as {alias}", quoted(kind))), kind: alias, lines: "" })
    }
}
