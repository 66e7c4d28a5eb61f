//! What can be added to a file: types of node, assets and values.

use super::sections::SECTIONS;
use super::{
    Detail, Editor, NodeId, Suggestion, assets, disk, literal::quoted, refusal::refuse, suggestions,
};
use crate::{
    data::Data,
    error::Result,
    markup::{
        dream,
        registry::pascal_case,
        syntax::{Document, is_name},
    },
    name::Name,
    paint::Brush,
    style::Theme,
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

/// What could be written.
impl Editor {
    /// The pictures, fonts, materials, sheets and `.dui` files in the library's folders, each with the path that names it.
    pub fn assets(&self) -> Vec<Suggestion> {
        assets::list(&self.library.files.assets)
    }

    /// The values that suit a property: its words, the file's resources, the theme's tokens, ids, timelines and assets.
    pub fn suggest_values(&self, property: &Detail) -> Vec<Suggestion> {
        let (mut all, kinds) =
            (suggestions::values(&self.version, property), suggestions::asset_kinds(property));
        if !kinds.is_empty() {
            all.extend(self.assets().into_iter().filter(|asset| kinds.contains(&asset.kind)));
        }
        all
    }

    /// The paths of data that a node can be bound to. `samples` is a record of values for the class's props, whose fields are
    /// offered too.
    pub fn suggest_data(&self, node: NodeId, samples: &Data) -> Vec<Suggestion> {
        let facts = self.node(node).and_then(|node| self.facts(node));
        suggestions::data(&self.version, facts.map_or(&[], |facts| &facts.loops), samples)
    }

    /// The colour, gradient or picture that a value stands for in a theme, as in `@Gold` or `/art/frame`. A picture is read
    /// for this, and is scaled down to 128 pixels.
    pub fn thumbnail(&self, source: &str, theme: &Theme) -> Option<Brush> {
        assets::thumbnail(&self.library, &self.version, source, theme)
    }
}
