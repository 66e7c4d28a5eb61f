//! Every name in a file, with what it means.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::symbols::{Symbol, SymbolKind, Symbols, in_scope};
use crate::{
    markup::{
        editor::Version,
        ir::{SourceFile, is_route},
        registry::timeline_name,
        syntax::ast::{
            Declared, File, Form, Line, Member, Node, Notes, Operator, Span, Timeline, Value, Word,
        },
    },
    name::{self, Name},
};

/// One name, at one place.
pub struct Mention {
    pub span: Span,
    pub meaning: Meaning,
}

pub enum Meaning {
    Symbol(Symbol),
    /// A path, as it is written.
    Path(Arc<str>),
    /// The type of the node that starts at this byte.
    TypeOf(u32),
    /// A property or an event of the node that starts at this byte, or of a style, a look or a track.
    Property {
        node: Option<u32>,
        attachment: Option<Arc<str>>,
    },
    Attachment,
    Function,
    /// One of the theme's tokens, such as `Theme.Accent`.
    Token(Arc<str>),
    /// The message with this key.
    Message(Arc<str>),
}

/// Where several have the same span, the one that says most comes first.
pub fn mentions(version: &Version, source: &Arc<SourceFile>) -> Vec<Mention> {
    let mut walker = Walker {
        symbols: Symbols::new(version),
        source,
        loops: Vec::new(),
        id_uses: FxHashSet::default(),
        found: Vec::new(),
    };
    let index = &version.index;
    for reference in index.references.iter().filter(|reference| reference.site.source.path == source.path) {
        if !reference.is_shared
            && let Some(span) = reference.word()
        {
            let symbol = walker.symbols.id(&reference.file, &reference.id);
            walker.id_uses.insert(span);
            walker.add_symbol(span, symbol);
        }
    }
    for (site, class) in index.member_uses.iter().filter(|(site, _)| site.source.path == source.path) {
        let member = |kind| walker.symbols.member(class, kind, site.text());
        walker.add_symbol(site.span, member(SymbolKind::Prop).or_else(|| member(SymbolKind::Event)));
    }
    walker.file(&source.document.file);
    for string in index.strings.iter().filter(|string| string.site.source.path == source.path) {
        walker.add(string.site.span, Meaning::Message(string.key.as_str().into()));
    }
    walker.found
}

struct Walker<'a> {
    symbols: Symbols<'a>,
    source: &'a Arc<SourceFile>,
    /// The names of the items of the loops around the present node, from the outermost.
    loops: Vec<&'a Word>,
    /// Where the compiler has found an id in use. The name of a filled slot looks like a declaration, and is not.
    id_uses: FxHashSet<Span>,
    found: Vec<Mention>,
}

impl<'a> Walker<'a> {
    fn add(&mut self, span: Span, meaning: Meaning) {
        self.found.push(Mention { span, meaning });
    }

    fn add_symbol(&mut self, span: Span, symbol: Option<Symbol>) {
        self.found.extend(symbol.map(|symbol| Mention { span, meaning: Meaning::Symbol(symbol) }));
    }

    fn declaration(&mut self, kind: SymbolKind, name: &Word) {
        self.add_symbol(name.span, Some(Symbol::new(kind, self.source, name)));
    }

    /// A prop, an event or a timeline of this file's class.
    fn own_member(&mut self, kind: SymbolKind, span: Span) {
        self.add_symbol(span, self.symbols.own_member(self.source, kind, self.source.document.source(span)));
    }

    /// A style, a resource or a class, with the namespaces that lead to it.
    fn scoped(&mut self, kind: SymbolKind, span: Span) {
        let (document, mut scope) = (&self.source.document, self.symbols.scope(self.source));
        let mut parts = document.names_in(span).peekable();
        while let Some(part) = parts.next() {
            let kind = if parts.peek().is_some() { SymbolKind::Alias } else { kind };
            let Some((symbol, inner)) = scope.and_then(|scope| in_scope(scope, kind, document.source(part)))
            else {
                return;
            };
            self.add_symbol(part, Some(symbol));
            scope = inner;
        }
    }

    fn file(&mut self, file: &'a File) {
        for line in &file.uses {
            self.add(line.source.span, Meaning::Path(line.source.text.clone()));
            line.alias.iter().for_each(|alias| self.declaration(SymbolKind::Alias, alias));
        }
        for word in &file.types {
            match word.text.chars().next() {
                Some('/') => self.add(word.span, Meaning::Path(word.text.clone())),
                Some('@') => self.scoped(SymbolKind::Resource, word.span),
                _ => self.scoped(SymbolKind::Alias, word.span),
            }
        }
        for Declared { name, value, .. } in &file.resources {
            self.declaration(SymbolKind::Resource, name);
            value.iter().for_each(|(value, _)| self.value(value, false));
        }
        for Declared { name, value, .. } in &file.props {
            self.own_member(SymbolKind::Prop, name.span);
            if let Some((value, notes)) = value {
                self.value(value, false);
                self.notes(notes);
            }
        }
        file.models.iter().for_each(|model| self.own_member(SymbolKind::Prop, model.name.span));
        file.events.iter().for_each(|event| self.own_member(SymbolKind::Event, event.name.span));
        file.timelines.iter().for_each(|timeline| self.timeline(timeline));
        for style in &file.styles {
            style.id.iter().for_each(|name| self.declaration(SymbolKind::Style, name));
            self.contents(style, None);
        }
        for look in file.looks.iter().chain(&file.theme) {
            look.id.iter().for_each(|name| self.add_symbol(name.span, self.symbols.look(&name.text)));
            self.contents(look, None);
        }
        for node in file.roots.iter().chain(&file.additions) {
            self.node(node);
        }
    }

    fn timeline(&mut self, timeline: &Timeline) {
        self.own_member(SymbolKind::Timeline, timeline.name.span);
        for track in &timeline.tracks {
            if let Some(property) = self.source.document.names_in(track.target.span).last() {
                self.add(property, Meaning::Property { node: None, attachment: None });
            }
            track.keys.iter().for_each(|key| self.value(&key.value, false));
        }
    }

    fn node(&mut self, node: &'a Node) {
        let start = node.extent.span.start;
        self.add(node.kind.span, Meaning::TypeOf(start));
        if let Some(id) =
            node.id.as_ref().filter(|id| !self.id_uses.contains(&id.span) && &*node.kind.text != "with")
        {
            self.declaration(SymbolKind::Id, id);
        }
        self.contents(node, Some(start));
    }

    fn contents(&mut self, node: &'a Node, start: Option<u32>) {
        node.styles.iter().for_each(|style| self.scoped(SymbolKind::Style, style.span));
        self.members(&node.members, start);
    }

    fn members(&mut self, members: &'a [Member], node: Option<u32>) {
        for member in members {
            match member {
                Member::Line(line) | Member::SlotLine(line) => self.line(line, node, None),
                Member::When(_, lines, _) => lines.iter().for_each(|line| self.line(line, node, None)),
                Member::Attach(name, lines, _) => {
                    self.add(name.span, Meaning::Attachment);
                    lines.iter().for_each(|line| self.line(line, node, Some(&name.text)));
                }
                Member::Tag(_) => {}
                Member::Node(child) => self.node(child),
                Member::If(branches) => {
                    for (condition, members, _) in branches {
                        condition.iter().for_each(|condition| self.value(condition, true));
                        self.members(members, node);
                    }
                }
                Member::Loop(repetition) => {
                    self.value(&repetition.source, true);
                    self.declaration(SymbolKind::LoopItem, &repetition.item);
                    self.loops.push(&repetition.item);
                    repetition.key.iter().for_each(|key| self.value(key, true));
                    self.node(&repetition.body);
                    self.loops.pop();
                }
            }
        }
    }

    fn line(&mut self, line: &Line, node: Option<u32>, attachment: Option<&Arc<str>>) {
        self.add(line.name.span, Meaning::Property { node, attachment: attachment.cloned() });
        self.notes(&line.notes);
        let (property, span) = (Name::from(&*line.name.text), line.value.span);
        match &line.value.form {
            _ if is_route(line) => self.route(&line.value),
            Form::Name(_) if line.operator == Operator::Assign && timeline_name(&property) => {
                self.own_member(SymbolKind::Timeline, span)
            }
            Form::Name(look)
                if line.operator == Operator::Assign && (property.is("Look") || property.is("BaseLook")) =>
            {
                self.add_symbol(span, self.symbols.look(look))
            }
            _ => self.value(&line.value, line.operator != Operator::Assign),
        }
    }

    fn notes(&mut self, notes: &Notes) {
        notes.key.iter().for_each(|key| self.add(key.span, Meaning::Message(key.text.clone())));
    }

    fn route(&mut self, target: &Value) {
        let (name, arguments) = match &target.form {
            Form::Call(name, arguments) => (name.span, &arguments[..]),
            Form::Emit(event, arguments) => {
                self.own_member(SymbolKind::Event, event.span);
                (event.span, arguments.as_deref().unwrap_or_default())
            }
            Form::Set(path, value) => {
                self.data(path.span);
                return self.value(value, true);
            }
            _ => (target.span, &[][..]),
        };
        let document = &self.source.document;
        if let [subject, verb] = document.names_in(name).collect::<Vec<_>>()[..]
            && ["Play", "Stop"].iter().any(|known| name::same(known, document.source(verb)))
        {
            self.own_member(SymbolKind::Timeline, subject);
        }
        arguments.iter().for_each(|argument| self.value(argument, true));
    }

    /// In an expression a bare name is data, and elsewhere it is a word.
    fn value(&mut self, value: &Value, is_expression: bool) {
        match &value.form {
            Form::Name(_) if is_expression => self.data(value.span),
            Form::Path(path) => self.add(value.span, Meaning::Path(path.clone())),
            Form::Resource(name) => {
                self.scoped(SymbolKind::Resource, value.span);
                self.add(value.span, Meaning::Token(name.clone()));
            }
            Form::List(items) => items.iter().for_each(|item| self.value(item, is_expression)),
            Form::Map(entries) => entries.iter().for_each(|(_, item)| self.value(item, is_expression)),
            Form::Call(name, arguments) => {
                if arguments.is_empty() {
                    self.data(name.span);
                }
                self.add(name.span, Meaning::Function);
                if let [Value { form: Form::Text(key), span }, ..] = &arguments[..]
                    && name::same(&name.text, "tr")
                {
                    self.add(*span, Meaning::Message(key.clone()));
                }
                arguments.iter().for_each(|argument| self.value(argument, true));
            }
            Form::Not(inner) => self.value(inner, is_expression),
            Form::Binary(_, operands) => {
                operands.iter().for_each(|operand| self.value(operand, is_expression))
            }
            _ => {}
        }
    }

    /// A path into data, which starts at a loop's item or a prop.
    fn data(&mut self, path: Span) {
        let document = &self.source.document;
        let Some(first) = document.names_in(path).next() else { return };
        match self.loops.iter().rfind(|item| name::same(&item.text, document.source(first))) {
            Some(item) => self.add_symbol(first, Some(Symbol::new(SymbolKind::LoopItem, self.source, item))),
            None => self.own_member(SymbolKind::Prop, first),
        }
    }
}

/// What the name at a byte means, or the name that ends there. Within a longer mention, a shorter one comes first.
pub fn mentions_at(version: &Version, byte: u32) -> Vec<Mention> {
    let Some(source) = version.source() else { return Vec::new() };
    let mut all = mentions(version, source);
    all.retain(|mention| (mention.span.start..=mention.span.end).contains(&byte));
    all.sort_by_key(|mention| (mention.span.end == byte, mention.span.bytes().len()));
    all
}
