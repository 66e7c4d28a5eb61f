//! Copying nodes as text, and pasting that into any file.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Editor, NodeId, NodeRole, Place, Version, literal::quoted, refusal::refuse};
use crate::{
    error::Result,
    markup::{
        ir::SourceFile,
        resolve::{Alias, Scope, candidates},
        syntax::{
            Document, Patch, Snippet,
            ast::Span,
            lexer::{Kind, Role, Token},
        },
    },
    name,
};

/// Copy and paste.
impl Editor {
    /// Some nodes as text for the clipboard. Above them stand the `use` lines, resources, styles and timelines that they
    /// need, so that they can be pasted into another file.
    pub fn copy(&self, nodes: &[NodeId]) -> Result<String> {
        let (nodes, patch) = (self.outermost(nodes, Self::editable)?, self.patch()?);
        let is_row = |parent| self.node(parent).is_some_and(|parent| parent.role == NodeRole::Table);
        let stands_alone = |node: &&super::Node| {
            matches!(node.role, NodeRole::Widget | NodeRole::Instance) && !node.parent.is_some_and(is_row)
        };
        if !nodes.iter().all(stands_alone) {
            return refuse("only widgets and instances can be copied; copy the node that holds this one");
        }
        let mut parts = needs_of(&self.version, nodes.iter().map(|node| node.statement).collect());
        parts.extend(
            nodes
                .iter()
                .map(|node| patch.copy(patch.with_comments(node.statement), node.statement.start, &[]).text),
        );
        Ok(parts.join("\n") + "\n")
    }

    /// Adds the nodes in some text, such as [`copy`](Self::copy) gives, and returns them. Ids that are taken get a number,
    /// and the declarations in the text are added unless the file knows their names already.
    pub fn paste(&mut self, text: &str, place: Place) -> Result<Vec<NodeId>> {
        self.check_writable()?;
        let pasted = Document::parse("the clipboard", text.as_bytes())?;
        if !pasted.diagnostics().is_empty() || pasted.file.roots.is_empty() {
            return refuse("the clipboard holds no nodes");
        }
        let (mut patch, reader) = (self.patch()?, Patch::new(&pasted));
        let words = self.new_ids(&pasted);
        let snippet_of = |span: Span, start: u32| {
            let within: Vec<_> = words.iter().filter(|(word, _)| span.encloses(*word)).cloned().collect();
            reader.copy(span, start, &within)
        };
        add_missing(&self.version, &pasted, &mut patch, |span| snippet_of(span, span.start).text);
        let roots = pasted.file.roots.iter().map(|root| root.extent.span);
        let snippets = roots.map(|span| snippet_of(reader.with_comments(span), span.start));
        if let Some(snippet) = snippets.reduce(Snippet::followed_by) {
            self.put(&mut patch, snippet, place, None)?;
        }
        let first = self.commit_placed(self.change(patch)?)?;
        Ok(self.siblings_from(first, pasted.file.roots.len()))
    }

    /// The words of pasted text that must change because their ids are taken, in order, each with its new id.
    fn new_ids(&self, pasted: &Document) -> Vec<(Span, String)> {
        // The name of a slot belongs to the class that has it.
        let nodes =
            pasted.file.roots.iter().flat_map(|root| root.with_descendants()).filter(|node| !node.is_slot());
        let ids: Vec<_> = nodes.filter_map(|node| node.id.as_ref()).collect();
        let mut taken: FxHashSet<_> = ids.iter().map(|id| NodeId::named(&id.text)).collect();
        let mut renamed = FxHashMap::default();
        for id in ids.iter().filter(|id| self.node(NodeId::named(&id.text)).is_some()) {
            let stem = id.text.trim_end_matches(|letter: char| letter.is_ascii_digit());
            renamed.insert(id.key(), self.free_id(stem, 2, &mut taken));
        }
        let declared: FxHashSet<_> = ids.iter().map(|id| id.span).collect();
        let tokens: Vec<_> = pasted.tokens.iter().filter(|token| !token.kind.is_trivia()).collect();
        let mut words = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let written = pasted.source(token.span);
            if let Some(id) = renamed.get(&written.trim_matches('"').to_lowercase())
                && (declared.contains(&token.span) || refers_to_id(pasted, &tokens, index))
            {
                words.push((token.span, if token.kind == Kind::Text { quoted(id) } else { id.clone() }));
            }
        }
        words
    }
}

/// Whether a token stands where an id is used: in a route, a `when` or a track, or as a neighbour.
fn refers_to_id(document: &Document, tokens: &[&Token], index: usize) -> bool {
    let text_before =
        |steps: usize| index.checked_sub(steps).map_or("", |at| document.source(tokens[at].span));
    let starts_path = tokens.get(index + 1).is_some_and(|next| matches!(next.kind, Kind::Dot | Kind::Slash));
    let is_track = || {
        let mut rest = tokens[index..]
            .iter()
            .skip_while(|token| matches!(token.kind, Kind::Name | Kind::Dot | Kind::Slash));
        rest.next().is_some_and(|token| token.kind == Kind::Colon && token.role == Role::Plain)
    };
    match text_before(1) {
        "->" | "+=" | "when" => starts_path,
        "&&" => starts_path && tokens[index - 1].role != Role::BinaryOperator,
        "=" => text_before(2).to_lowercase().starts_with("neighbor") || name::same(text_before(2), "Focus"),
        _ => starts_path && tokens[index].role == Role::StatementStart && is_track(),
    }
}

/// The declarations that some parts of a file need, and those that these need in turn, as text.
fn needs_of(version: &Version, mut waiting: Vec<Span>) -> Vec<String> {
    let (Some(own), Some(scope)) = (version.source(), version.scope()) else { return Vec::new() };
    let (document, patch) = (&own.document, Patch::new(&own.document));
    let (mut imports, mut declarations, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    while let Some(span) = waiting.pop() {
        let tokens: Vec<_> = document.tokens_in(span).collect();
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Name) {
            let before = index.checked_sub(1).map(|at| tokens[at]);
            match need_of(version, own, scope, document.source(token.span), before) {
                Some(Need::Import(line)) if !imports.contains(&line) => imports.push(line),
                Some(Need::Block(span)) if seen.insert(span) => {
                    declarations.push((span.start, patch.copy(span, span.start, &[]).text));
                    waiting.push(span);
                }
                Some(Need::Resource(span)) if seen.insert(span) => {
                    declarations.push((span.start, format!("resources {{ {} }}", document.source(span))));
                    waiting.push(span);
                }
                _ => {}
            }
        }
    }
    declarations.sort();
    imports.into_iter().chain(declarations.into_iter().map(|(_, text)| text)).collect()
}

enum Need {
    /// A `use` line.
    Import(String),
    /// A style or a timeline of the file's own.
    Block(Span),
    Resource(Span),
}

/// What a name needs, given the token before it.
fn need_of(
    version: &Version,
    own: &SourceFile,
    scope: &Scope,
    word: &str,
    before: Option<&Token>,
) -> Option<Need> {
    let import = |source: &SourceFile| Need::Import(format!("use {}", quoted(&source.path)));
    let file = &own.document.file;
    if before.is_some_and(|token| token.role == Role::StyleColon)
        && let Some((source, index)) = name::look_up(&scope.styles, word)
    {
        return Some(if source.path == own.path {
            Need::Block(file.styles[*index].extent.span)
        } else {
            import(source)
        });
    }
    if before.is_some_and(|token| token.kind == Kind::At)
        && let Some((source, index)) = name::look_up(&scope.resources, word)
    {
        return Some(if source.path == own.path {
            Need::Resource(file.resources[*index].span)
        } else {
            import(source)
        });
    }
    if let Some((site, alias)) = scope.aliases.get(&word.to_lowercase()) {
        let line = site
            .source
            .document
            .file
            .uses
            .iter()
            .find(|line| line.alias.as_ref().is_some_and(|name| name.span == site.span))?;
        let path = match alias {
            Alias::Class(class) => class.path.to_string(),
            _ => candidates(&site.source, &line.source.text, &["dui"])
                .into_iter()
                .find(|path| version.store.sources.contains_key(&**path))?,
        };
        return Some(Need::Import(format!("use {} as {}", quoted(&path), site.text())));
    }
    let follows_operator =
        before.is_some_and(|token| matches!(token.kind, Kind::Assign | Kind::Arrow | Kind::PlusEquals));
    let timeline =
        file.timelines.iter().find(|timeline| follows_operator && name::same(&timeline.name.text, word))?;
    Some(Need::Block(timeline.extent.span))
}

/// Adds the declarations of pasted text that the file lacks. `text_of` gives a part of that text.
fn add_missing(version: &Version, pasted: &Document, patch: &mut Patch, text_of: impl Fn(Span) -> String) {
    let (Some(own), empty) = (version.source(), Scope::default()) else { return };
    let (scope, file) = (version.scope().unwrap_or(&empty), &pasted.file);
    for line in &file.uses {
        let path = &*line.source.text;
        let is_merged = |source: &SourceFile| *source.path == *path;
        let is_known = match &line.alias {
            Some(alias) => scope.aliases.contains_key(&alias.key()),
            None => {
                is_merged(own)
                    || scope
                        .styles
                        .values()
                        .chain(scope.resources.values())
                        .any(|(source, _)| is_merged(source))
            }
        };
        if !is_known {
            let alias = line.alias.as_ref().map(|alias| format!(" as {}", alias.text)).unwrap_or_default();
            patch.add_import(&format!("use {}{alias}", quoted(path)));
        }
    }
    for resource in
        file.resources.iter().filter(|resource| !scope.resources.contains_key(&resource.name.key()))
    {
        patch.add_declaration(&format!("resources {{ {} }}", text_of(resource.span)));
    }
    for style in &file.styles {
        if style.id.as_ref().is_some_and(|name| !scope.styles.contains_key(&name.key())) {
            patch.add_declaration(&text_of(style.extent.span));
        }
    }
    for timeline in &file.timelines {
        if !version
            .class()
            .is_some_and(|class| class.timelines.iter().any(|known| known.is(&timeline.name.text)))
        {
            patch.add_declaration(&text_of(timeline.extent.span));
        }
    }
}
