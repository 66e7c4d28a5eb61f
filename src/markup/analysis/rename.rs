//! Finding every use of a name, and giving it another.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    checked::{Checked, Workspace},
    mentions::{Meaning, mentions, mentions_at},
    symbols::{Symbol, SymbolKind, Symbols},
};
use crate::{
    diagnostic::Code,
    error::Result,
    markup::{
        editor::Version,
        ir::{Site, SourceFile},
        refusal::refuse,
        registry::Registry,
        resolve::Draft,
        syntax::{
            Patch,
            ast::{Span, Supplier},
            is_name,
        },
    },
    name::{self, Name},
};

/// The symbol whose name is at a byte, with that name's span.
fn symbol_at(version: &Version, byte: u32) -> Option<(Span, Symbol)> {
    mentions_at(version, byte).into_iter().find_map(|mention| match mention.meaning {
        Meaning::Symbol(symbol) => Some((mention.span, symbol)),
        _ => None,
    })
}

/// Each place in the checked files that names a symbol, in order.
fn sites_of(project: &Version, wanted: &Symbol) -> Vec<Site> {
    let mut sites = Vec::new();
    for source in project.store.sources.values() {
        let is_it = |meaning: &Meaning| matches!(meaning, Meaning::Symbol(symbol) if symbol.is(wanted));
        let mut spans: Vec<_> = mentions(project, source)
            .into_iter()
            .filter(|mention| is_it(&mention.meaning))
            .map(|mention| mention.span)
            .collect();
        spans.sort_by_key(|span| span.start);
        spans.dedup();
        sites.extend(spans.into_iter().map(|span| Site::new(source, span)));
    }
    sites
}

/// Each place in the project that has the name at a byte.
pub fn references(
    workspace: &mut Workspace,
    checked: &Checked,
    byte: u32,
    with_declaration: bool,
) -> Vec<Site> {
    let project = workspace.check_project(&checked.version.path, workspace.drafts.clone());
    let Some((_, symbol)) = symbol_at(&project, byte) else { return Vec::new() };
    let mut sites = sites_of(&project, &symbol);
    sites.retain(|site| {
        with_declaration || site.span != symbol.site.span || site.source.path != symbol.site.source.path
    });
    sites
}

/// The name at a byte, or an error that says why it cannot be renamed.
pub fn renamable(checked: &Checked, byte: u32) -> Result<Span> {
    match symbol_at(&checked.version, byte) {
        Some((_, symbol)) if is_built_in_look(&symbol) => refuse("widgets wear this look by its name"),
        Some((span, _)) => Ok(span),
        None => refuse("only what a `.dui` file declares can be renamed"),
    }
}

fn is_built_in_look(symbol: &Symbol) -> bool {
    symbol.kind == SymbolKind::Look && Registry::default().looks.contains_key(&Name::from(symbol.site.text()))
}

/// The places where a new name must be written. It is an error if the project would then have faults that it has not now,
/// or if some name would come to mean something else.
pub fn rename(workspace: &mut Workspace, checked: &Checked, byte: u32, new_name: &str) -> Result<Vec<Site>> {
    renamable(checked, byte)?;
    if !is_name(new_name) {
        return refuse(format!(
            "`{}` cannot be a name: use letters, digits and `_`, with no digit first and no reserved word",
            new_name.escape_debug()
        ));
    }
    let path = &checked.version.path;
    let before = workspace.check_project(path, workspace.drafts.clone());
    let Some((_, symbol)) = symbol_at(&before, byte) else { return Ok(Vec::new()) };
    check_unbroken(&before, &symbol)?;
    check_not_matched_by_name(&before, &symbol, new_name)?;
    let sites = sites_of(&before, &symbol);

    let (mut drafts, mut patches) = (workspace.drafts.clone(), BTreeMap::new());
    for Site { source, span } in &sites {
        patches
            .entry(&source.path)
            .or_insert_with(|| (source, Patch::new(&source.document)))
            .1
            .replace(*span, new_name);
    }
    for (path, (source, patch)) in patches {
        drafts.insert(
            path.clone(),
            Draft { shown_path: source.document.path().into(), bytes: patch.finish().0.into() },
        );
    }
    let after = workspace.check_project(path, drafts);
    check_no_new_faults(&before, &after)?;
    if count_uses(&after, &sites, &symbol, new_name) != sites.len() {
        return refuse(format!("`{new_name}` means something else in one of the files"));
    }
    Ok(sites)
}

/// Some names are matched when the game runs, where no check would see that a rename has parted them.
fn check_not_matched_by_name(project: &Version, symbol: &Symbol, new_name: &str) -> Result<()> {
    let (source, old_name) = (&symbol.site.source, symbol.site.text());
    match symbol.kind {
        SymbolKind::Id => project
            .index
            .references
            .iter()
            .try_for_each(|reference| reference.check_can_follow(&source.path, old_name)),
        SymbolKind::Look if Registry::default().looks.contains_key(&Name::from(new_name)) => {
            refuse(format!("widgets wear the look `{new_name}` by its name"))
        }
        SymbolKind::Prop if is_template(project, source) => {
            refuse("a template reads its widget's properties by the names of its props")
        }
        SymbolKind::Prop => project.store.sources.values().try_for_each(|other| check_models(other, symbol)),
        _ => Ok(()),
    }
}

/// Whether a file's props are those of a template: it has looks, or a line `Template = /path` names it.
fn is_template(project: &Version, file: &SourceFile) -> bool {
    let symbols = Symbols::new(project);
    let names_it = |user: &Arc<SourceFile>| {
        let words: Vec<_> = user
            .document
            .tokens
            .iter()
            .filter(|token| !token.kind.is_trivia())
            .map(|token| user.document.source(token.span))
            .collect();
        let is_it = |path: &str| symbols.file(user, path).is_some_and(|found| found.path == file.path);
        words.windows(3).any(|line| name::same(line[0], "Template") && is_it(line[2]))
    };
    !file.document.file.looks.is_empty() || project.store.sources.values().any(names_it)
}

/// An error if one of a file's view models is sought by a prop's name, from a host or among the globals.
fn check_models(source: &SourceFile, prop: &Symbol) -> Result<()> {
    for model in &source.document.file.models {
        let is_the_prop = source.path == prop.site.source.path && model.name.span == prop.site.span;
        let sought = &model.key.as_ref().unwrap_or(&model.name).text;
        let depends_on_it = match model.source {
            Supplier::Parent | Supplier::Global if is_the_prop => model.key.is_none(),
            Supplier::Parent => name::same(sought, prop.site.text()),
            _ => false,
        };
        if depends_on_it {
            let line = source.document.line_at(model.name.span.start);
            return refuse(format!("{}:{line} seeks its view model by the name `{sought}`", source.path));
        }
    }
    Ok(())
}

/// A statement with a fault of syntax is passed over, so a use of the name in it would be missed.
fn check_unbroken(project: &Version, symbol: &Symbol) -> Result<()> {
    for source in project.store.sources.values() {
        let document = &source.document;
        if let Some(fault) = document.diagnostics().first()
            && document.tokens.iter().any(|token| name::same(document.source(token.span), symbol.site.text()))
        {
            return refuse(format!(
                "{}:{} has an error, which must be mended first",
                source.path, fault.line
            ));
        }
    }
    Ok(())
}

fn check_no_new_faults(before: &Version, after: &Version) -> Result<()> {
    let mut known = FxHashMap::<(&str, usize, Code), usize>::default();
    for fault in &before.diagnostics {
        *known.entry((&fault.path, fault.line, fault.code)).or_default() += 1;
    }
    for fault in &after.diagnostics {
        match known.get_mut(&(fault.path.as_str(), fault.line, fault.code)).filter(|count| **count > 0) {
            Some(count) => *count -= 1,
            None => return refuse(format!("{}:{} would break: {}", fault.path, fault.line, fault.message)),
        }
    }
    Ok(())
}

/// How many places name the symbol once `renamed` have been given their new name.
fn count_uses(after: &Version, renamed: &[Site], symbol: &Symbol, new_name: &str) -> usize {
    let Site { source, span } = &symbol.site;
    let earlier =
        renamed.iter().filter(|site| site.source.path == source.path && site.span.start < span.start);
    let start = earlier
        .fold(span.start as usize, |start, site| start + new_name.len() - site.span.bytes().len())
        as u32;
    let Some(source) = after.store.sources.get(&source.path) else { return 0 };
    let site = Site::new(source, Span { start, end: start + new_name.len() as u32 });
    sites_of(after, &Symbol { kind: symbol.kind, site }).len()
}
