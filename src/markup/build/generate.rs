//! The Rust code for a folder's classes.

use std::{collections::BTreeSet, path::Path};

use crate::{
    diagnostic::{Code, Diagnostic},
    error::{Error, Result},
    markup::{
        registry::pascal_case,
        registry::{Interface, ResolvedType},
        resolve::Store,
        syntax::ast::Type,
    },
    name::Name,
};

/// A game need not use all of it.
const ALLOW: &str = "#[allow(dead_code, missing_docs, clippy::all, clippy::pedantic)]";
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen \
    if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try type typeof \
    unsafe unsized use virtual where while yield";

fn snake_case(name: &str) -> String {
    let letters: Vec<_> = name.chars().collect();
    let starts_word = |at: usize| {
        let is_in_acronym =
            letters[at - 1].is_uppercase() && !letters.get(at + 1).is_some_and(|it| it.is_lowercase());
        letters[at].is_uppercase() && letters[at - 1] != '_' && !is_in_acronym
    };
    (0..letters.len())
        .flat_map(|at| {
            (at > 0 && starts_word(at)).then_some('_').into_iter().chain(letters[at].to_lowercase())
        })
        .collect()
}

/// The names that are taken in one place. A later one that would clash gets an underscore.
struct Names(BTreeSet<String>);

impl Names {
    fn beside(taken: &str) -> Self {
        Self(KEYWORDS.split(' ').chain(taken.split(' ')).chain(["", "_", "Self"]).map(Into::into).collect())
    }

    fn take(&mut self, mut name: String) -> String {
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}

fn struct_name(interface: &Interface) -> String {
    let name = pascal_case(interface.class.id());
    if name.starts_with(unicode_ident::is_xid_start) && name != "Self" { name } else { format!("Ui{name}") }
}

fn rust_type(kind: Type) -> &'static str {
    match kind {
        Type::Text | Type::String | Type::Enum => "::std::string::String",
        Type::Number => "f32",
        Type::Integer => "i64",
        Type::Bool => "bool",
        Type::Color => "::proscenium::Color",
        Type::Vector2 => "::proscenium::glam::Vec2",
        Type::Asset | Type::Class | Type::Data => "::proscenium::Data",
    }
}

pub fn module(store: &Store, folder: &Path) -> Result<String> {
    let (mut code, mut taken, mut fields) =
        (String::new(), BTreeSet::from(["Classes".to_owned()]), Names::beside(""));
    let (mut declared, mut loaded) = (String::new(), String::new());
    for (path, interface) in &store.classes {
        let name = struct_name(interface);
        if !taken.insert(name.clone()) || !taken.insert(format!("{name}Event")) {
            let clash = Diagnostic::new(
                Code::Repeated,
                store.sources[path].document.path(),
                format!("the name `{name}` is taken in the generated code"),
            );
            return Err(Error::Markup(vec![
                clash.helped(Some("give the class another with a `class` line".into())),
            ]));
        }
        let (field, events) = (fields.take(snake_case(&name)), events(&name, interface));
        let hearing =
            if events.is_empty() { String::new() } else { format!(".on_routes({name}Event::read)") };
        declared += &format!("    pub {field}: ::proscenium::Class,\n");
        loaded += &format!("            {field}: library.load({path:?})?{hearing},\n");
        code += &handles(&name, path, interface, store);
        code += &events;
    }
    let file = |path: &str| format!("        ({path:?}, include_bytes!({:?})),\n", folder.join(path));
    let paths: BTreeSet<_> =
        store.sources.keys().chain(store.media.keys()).chain(&store.sheet_files).collect();
    let files: Vec<_> = paths.into_iter().map(|it| file(it)).collect();
    Ok(format!(
        "/// The files as they were when the game was built.
{ALLOW}
pub fn assets() -> ::proscenium::Assets {{
    let files: [(&str, &[u8]); {}] = [\n{}    ];
    ::proscenium::Assets::embedded(files)
}}

/// Every class.
{ALLOW}
#[derive(Clone, Debug)]
pub struct Classes {{\n{declared}}}

{ALLOW}
impl Classes {{
    /// Loads them, and has each send its own events.
    pub fn load(library: &mut ::proscenium::markup::Library) -> ::proscenium::Result<Self> {{
        let _ = &library;
        Ok(Self {{\n{loaded}        }})
    }}
}}
{code}",
        files.len(),
        files.concat(),
    ))
}

fn handles(name: &str, path: &str, interface: &Interface, store: &Store) -> String {
    let (mut names, mut declared, mut found, mut built) =
        (Names::beside("instance finder"), String::new(), String::new(), String::new());
    for named in interface.named.values().filter(|it| !it.is_in_loop) {
        let (id, field) = (&named.id, names.take(snake_case(&named.id)));
        let (kind, find) = match &named.node_type {
            ResolvedType::Widget(kind) => (format!("::proscenium::Handle<{}>", kind.rust_type), "required"),
            ResolvedType::Instance(it) if store.classes.values().any(|known| known.class == it.class) => {
                (struct_name(it), "nested")
            }
            ResolvedType::Instance(_) => {
                ("::proscenium::Handle<dyn ::proscenium::Widget>".into(), "required")
            }
        };
        declared += &format!("    pub {field}: {kind},\n");
        found += &format!("        let {field} = finder.{find}({id:?});\n");
        built += &format!(", {field}: {field}?");
    }

    let (mut names, mut methods) = (Names::beside(""), String::new());
    let mut method = |verb, of: &Name, parameter: String, call: String| {
        methods += &format!(
            "    pub fn {}(&self, ui: &mut ::proscenium::Ui{parameter}) -> ::proscenium::Result<()> {{\n        ui.edit(self.instance)?.{call}.map(drop)\n    }}\n",
            names.take(format!("{verb}_{}", snake_case(of.as_str()))),
        );
    };
    for (prop, it) in &interface.props {
        let (takes, value) = match it.kind {
            Type::Text => ("impl Into<::proscenium::Phrase>".into(), "value.into()"),
            Type::Number | Type::Integer | Type::Bool | Type::Color | Type::Vector2 => {
                (rust_type(it.kind).into(), "value")
            }
            other => (format!("impl Into<{}>", rust_type(other)), "value.into()"),
        };
        method("set", prop, format!(", value: {takes}"), format!("set_data({prop:?}, {value})"));
    }
    for timeline in BTreeSet::from_iter(&interface.timelines) {
        for verb in ["play", "stop"] {
            method(verb, timeline, String::new(), format!("{verb}_named({timeline:?})"));
        }
    }
    format!(
        "
/// The widgets of an instance of `{path}`.
{ALLOW}
#[derive(Clone, Copy, Debug)]
pub struct {name} {{
    instance: ::proscenium::WidgetId,\n{declared}}}

{ALLOW}
impl ::proscenium::Handles for {name} {{
    fn find(finder: &mut ::proscenium::Finder) -> Option<Self> {{\n{found}        Some(Self {{ instance: finder.within(){built} }})
    }}
}}

impl ::proscenium::Target for {name} {{
    type Widget = dyn ::proscenium::Widget;

    fn id(self) -> ::proscenium::WidgetId {{
        self.instance
    }}
}}

{ALLOW}
impl {name} {{\n{methods}}}
"
    )
}

/// Nothing for a class that has none.
fn events(name: &str, interface: &Interface) -> String {
    let (mut names, mut variants, mut arms) = (Names::beside(""), String::new(), String::new());
    let own = interface.handlers.iter().filter(|it| !interface.events.contains_key(it.0));
    for (event, carried) in own.chain(&interface.events) {
        let variant = names.take(pascal_case(event.as_str()));
        let in_brackets =
            |all: Vec<String>| if all.is_empty() { String::new() } else { format!("({})", all.join(", ")) };
        variants += &format!(
            "    {variant}{},\n",
            in_brackets(carried.iter().map(|&it| rust_type(it).into()).collect())
        );
        let read = (0..carried.len())
            .map(|index| format!("::proscenium::FromData::from_data(routed.argument({index}))?"));
        arms += &format!(
            "            _ if routed.is({event:?}) => Some(Self::{variant}{}),\n",
            in_brackets(read.collect())
        );
    }
    if variants.is_empty() {
        return variants;
    }
    format!(
        "
/// What the routes and events of [`{name}`] send the game.
{ALLOW}
#[derive(Clone, Debug, PartialEq)]
pub enum {name}Event {{\n{variants}}}

{ALLOW}
impl {name}Event {{
    fn read(routed: &::proscenium::Routed) -> Option<Self> {{
        match () {{\n{arms}            _ => None,
        }}
    }}
}}
"
    )
}
