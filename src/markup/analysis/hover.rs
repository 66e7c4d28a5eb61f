//! What a name means, in words, and where it is declared.

use std::path::PathBuf;

use super::{
    checked::{Checked, Workspace},
    mentions::{Meaning, Mention, mentions_at},
    symbols::{Symbol, SymbolKind, Symbols},
};
use crate::{
    class::{COMMON_EVENTS, FUNCTIONS, theme_tokens},
    markup::{
        editor::{
            Detail, Version,
            property_table::{event_names, fields_of, properties_of},
        },
        ir::{SAMPLE_THEME, Site, SourceFile},
        registry::{Registry, ResolvedType, built_in},
        resolve::{EXTENSIONS, candidates},
        syntax::{
            Patch,
            ast::{Span, Word},
        },
    },
    name::{self, Name},
};

/// A longer declaration is cut short.
const MOST_LINES: usize = 12;
const MOST_CHARACTERS: usize = 200;

/// Where a name is declared.
pub enum Destination {
    Site(Site),
    /// A line of a file that is not `.dui`, counted from 0.
    Line(PathBuf, usize),
}

/// The name at a byte, and a description of it in Markdown.
pub fn hover(workspace: &Workspace, checked: &Checked, byte: u32) -> Option<(Span, String)> {
    let version = &checked.version;
    let described = |mention: Mention| Some((mention.span, describe(workspace, version, &mention)?));
    mentions_at(version, byte).into_iter().find_map(described)
}

pub fn definition(workspace: &Workspace, checked: &Checked, byte: u32) -> Vec<Destination> {
    let version = &checked.version;
    let Some(source) = version.source() else { return Vec::new() };
    let destinations = |mention: Mention| match mention.meaning {
        Meaning::Symbol(symbol) => {
            let file = file_of_alias(version, &symbol).map(Site::start_of);
            vec![Destination::Site(file.unwrap_or(symbol.site))]
        }
        Meaning::Path(path) => match Symbols::new(version).file(source, &path) {
            Some(file) => vec![Destination::Site(Site::start_of(file))],
            None => asset_file(workspace, source, &path)
                .map(|file| Destination::Line(file, 0))
                .into_iter()
                .collect(),
        },
        Meaning::Message(key) => {
            let places = workspace.translations.places(&key).into_iter();
            places.map(|(file, line)| Destination::Line(file.into(), line)).collect()
        }
        _ => Vec::new(),
    };
    mentions_at(version, byte)
        .into_iter()
        .map(destinations)
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

fn file_of_alias<'a>(version: &'a Version, symbol: &Symbol) -> Option<&'a std::sync::Arc<SourceFile>> {
    let source = &symbol.site.source;
    let is_it = |alias: &Word| symbol.kind == SymbolKind::Alias && alias.span == symbol.site.span;
    let line = source.document.file.uses.iter().find(|line| line.alias.as_ref().is_some_and(is_it))?;
    Symbols::new(version).file(source, &line.source.text)
}

fn asset_file(workspace: &Workspace, from: &SourceFile, written: &str) -> Option<PathBuf> {
    let paths = candidates(from, written, &EXTENSIONS);
    paths
        .iter()
        .flat_map(|path| workspace.folders().map(move |folder| folder.join(path)))
        .find(|file| file.is_file())
}

fn describe(workspace: &Workspace, version: &Version, mention: &Mention) -> Option<String> {
    let (registry, source) = (&workspace.library.registry, version.source()?);
    let written = source.document.source(mention.span);
    Some(match &mention.meaning {
        Meaning::Symbol(symbol) => match file_of_alias(version, symbol) {
            Some(file) => describe_file(file),
            None => describe_declaration(&symbol.site, source),
        },
        Meaning::Path(path) => match Symbols::new(version).file(source, path) {
            Some(file) => describe_file(file),
            None => code("", &asset_file(workspace, source, path)?.to_string_lossy()),
        },
        Meaning::TypeOf(node) => {
            let node_type = &version.index.nodes.get(node)?.node_type;
            let doc =
                node_type.kind().filter(|_| node_type.interface().is_none()).map_or("", |kind| kind.doc);
            let ours = node_type.type_name();
            let mapped =
                if name::same(ours, written) { String::new() } else { format!(", which is a `{ours}` here") };
            format!(
                "**{written}**{mapped}\n\n{}",
                if doc.is_empty() { "One of the game's own types." } else { doc }
            )
        }
        Meaning::Property { node, attachment } => {
            describe_property(registry, version, *node, attachment.as_deref(), written)?
        }
        Meaning::Attachment => {
            format!("**+ {written}**\n\n{}", registry.attachments.get(&Name::from(written))?.doc)
        }
        Meaning::Function => FUNCTIONS.iter().find(|(known, ..)| name::same(known, written))?.4.to_owned(),
        Meaning::Token(name) => {
            let (token, sample) =
                theme_tokens(&SAMPLE_THEME).find(|(token, _)| name::same(&format!("Theme.{token}"), name))?;
            let kind = if sample.as_number().is_some() { "number" } else { "colour" };
            format!("**@Theme.{token}**\n\nA {kind} of the theme, which follows it as it changes.")
        }
        Meaning::Message(key) => {
            let patterns = workspace.translations.patterns(key).into_iter();
            let lines: Vec<_> =
                patterns.map(|(language, pattern)| format!("{}: {pattern}", language.as_str())).collect();
            let translations =
                if lines.is_empty() { "It has no translation.".into() } else { code("", &lines.join("\n")) };
            format!("The message `{}`\n\n{translations}", key.replace('`', "'"))
        }
    })
}

fn describe_property(
    registry: &Registry,
    version: &Version,
    node: Option<u32>,
    attachment: Option<&str>,
    name: &str,
) -> Option<String> {
    let is_it = |detail: &Detail| name::same(detail.leaf(), name);
    let facts = node.and_then(|node| version.index.nodes.get(&node));
    let of_type = |node_type: &ResolvedType| properties_of(registry, node_type).into_iter().find(is_it);
    let detail = match (attachment, facts) {
        (Some(attachment), _) => {
            fields_of(registry, registry.attachments.get(&Name::from(attachment))?).into_iter().find(is_it)
        }
        (None, Some(facts)) => of_type(&facts.node_type),
        // A style can be worn by any type.
        (None, None) => of_type(&ResolvedType::Widget(built_in("Column"))).or_else(|| {
            let owner = registry.widgets.values().find(|kind| kind.property(&name.into()).is_some())?;
            of_type(&ResolvedType::Widget(owner.clone()))
        }),
    };
    if let Some(detail) = detail {
        return Some(format!(
            "**{}** takes {}.\n\n{}",
            detail.leaf(),
            takes(&detail),
            without_links(detail.doc)
        ));
    }
    let facts = facts?;
    let event = event_names(registry, &facts.node_type, &facts.attached)
        .into_iter()
        .find(|event| name::same(event, name))?;
    let doc = COMMON_EVENTS.iter().find(|(known, _)| *known == event).map(|(_, doc)| format!("\n\n{doc}."));
    Some(format!("**{event}** is an event of `{}`.{}", facts.node_type.type_name(), doc.unwrap_or_default()))
}

pub fn takes(detail: &Detail) -> String {
    detail.kind.map_or("data".into(), |kind| kind.to_string())
}

/// The links of a doc comment lead nowhere outside the API reference.
pub fn without_links(doc: &str) -> String {
    doc.replace("[`", "`").replace("`]", "`")
}

/// A class's props and events, under its path.
fn describe_file(source: &SourceFile) -> String {
    let (document, mut lines) = (&source.document, vec![format!("// {}", source.path)]);
    lines.extend(document.file.props.iter().map(|prop| document.source(prop.span).to_owned()));
    lines.extend(document.file.events.iter().map(|event| format!("{} ->", event.name.text)));
    code("dui", &lines.join("\n"))
}

/// The statement that declares a name, with the comments above it.
fn describe_declaration(site: &Site, asked_in: &SourceFile) -> String {
    let (document, patch) = (&site.source.document, Patch::new(&site.source.document));
    let file = &document.file;
    let blocks = file.styles.iter().chain(&file.looks).map(|node| node.extent.span);
    let others = file
        .timelines
        .iter()
        .map(|timeline| timeline.extent.span)
        .chain(file.props.iter().chain(&file.resources).map(|declared| declared.span));
    let statement = blocks.chain(others).find(|statement| statement.encloses(site.span));
    let text = match statement {
        Some(statement) => patch.copy(patch.with_comments(statement), statement.start, &[]).text,
        None => document.line_around(site.span.start).trim().to_owned(),
    };
    let home =
        if site.source.path == asked_in.path { String::new() } else { format!("// {}\n", site.source.path) };
    code("dui", &(home + &text))
}

/// A block of code, in which nothing is read as Markdown.
fn code(language: &str, text: &str) -> String {
    let cut = |line: &str| {
        line.chars().take(MOST_CHARACTERS).collect::<String>().replace("```", "'".repeat(3).as_str())
    };
    let mut lines: Vec<_> = text.lines().take(MOST_LINES + 1).map(cut).collect();
    if let Some(one_too_many) = lines.get_mut(MOST_LINES) {
        *one_too_many = "…".into();
    }
    format!("```{language}\n{}\n```", lines.join("\n"))
}
