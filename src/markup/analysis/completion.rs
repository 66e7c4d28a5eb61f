//! What can be typed at a cursor.

use rustc_hash::FxHashSet;

use super::{
    checked::{Checked, Workspace},
    cursor::Cursor,
    hover::{takes, without_links},
};
use crate::{
    class::{COMMON_EVENTS, FUNCTIONS, theme_tokens},
    markup::{
        editor::{
            Detail, Suggestion, SuggestionKind, Version, assets,
            property_table::{event_names, fields_of, properties_of},
            suggestions,
        },
        ir::{NodeFacts, SAMPLE_THEME},
        registry::{Registry, ResolvedType, built_in, operation, state_names},
        resolve::Alias,
        syntax::{
            ast::{Span, Type},
            lexer::{Kind, Role, Token},
        },
    },
    name::{self, Name},
    style::{Condition, Ease, PropertyValue, State, ValueKind},
};

const DECLARATIONS: [&str; 12] = [
    "use",
    "class",
    "extends",
    "resources",
    "props",
    "events",
    "viewmodels",
    "style",
    "timeline",
    "with",
    "theme",
    "look",
];
const CHILD_KEYWORDS: [&str; 6] = ["if", "else", "for", "each", "rows", "slot"];

pub struct Completion {
    pub text: String,
    pub kind: CompletionKind,
    /// A few words that show beside it.
    pub detail: String,
    pub doc: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CompletionKind {
    Keyword,
    Type,
    Property,
    Event,
    Message,
    Value(SuggestionKind),
}

/// What a block holds.
enum Block<'a> {
    File,
    /// `resources` or `props`.
    Declarations,
    Theme,
    Timeline,
    /// The lines and children of a node. A style or a look has no facts.
    Node(Option<&'a NodeFacts>),
    When(Option<&'a NodeFacts>),
    Attachment(String),
    /// An `if` or a loop.
    Children,
    Other,
}

/// The text that a completion replaces, and all that could stand there.
pub fn complete(workspace: &Workspace, checked: &Checked, byte: u32) -> Option<(Span, Vec<Completion>)> {
    let cursor = Cursor::at(checked.document()?, byte)?;
    let mut completer = Completer {
        workspace,
        registry: &workspace.library.registry,
        version: &checked.version,
        checked,
        cursor: &cursor,
        all: Vec::new(),
    };
    completer.complete();
    let mut all = completer.all;
    // `Text` is both a property and a type.
    let mut seen = FxHashSet::default();
    all.retain(|completion| seen.insert(completion.text.clone()));
    Some((cursor.word, all))
}

struct Completer<'a> {
    workspace: &'a Workspace,
    registry: &'a Registry,
    version: &'a Version,
    checked: &'a Checked,
    cursor: &'a Cursor<'a>,
    all: Vec<Completion>,
}

fn is_operator(token: &Token) -> bool {
    matches!(token.kind, Kind::Assign | Kind::Bind | Kind::Share | Kind::Arrow | Kind::PlusEquals)
}

fn ends_value(token: &Token) -> bool {
    use Kind::{CloseBrace, CloseBracket, CloseParen, Color, Name, Number, Path, Percent, Text};
    token.role != Role::BinaryOperator
        && matches!(
            token.kind,
            Name | Number | Text | Color | Path | Percent | CloseParen | CloseBracket | CloseBrace
        )
}

impl<'a> Completer<'a> {
    fn complete(&mut self) {
        let (cursor, block) = (self.cursor, self.block(self.cursor.headers.len()));
        if cursor.is_in_string {
            return self.in_string();
        }
        let Some((first, last)) = cursor.statement.first().zip(cursor.statement.last()) else {
            return self.statement_start(&block);
        };
        let operator = cursor.statement.iter().position(is_operator);
        match (cursor.text(*first), cursor.text(*last)) {
            (_, "emit") => self.add_words(
                self.version.class().into_iter().flat_map(|class| class.events.keys()),
                CompletionKind::Event,
            ),
            (_, "ease") if let ValueKind::Word(eases) = Ease::KIND => self.add_values(eases),
            _ if operator.is_some() && ends_value(last) && !cursor.is_in_brackets => match block {
                Block::Timeline => self.add_words(["ease"], CompletionKind::Keyword),
                _ => self.statement_start(&block),
            },
            _ if let Some(operator) = operator => self.after_operator(&block, operator),
            ("+", "+") => self.add_attachments(),
            ("when", "when" | "&&") => self.add_states(),
            ("if" | "else" | "for" | "each", "for" | "each") => {}
            ("for" | "each", _) if cursor.statement.len() == 2 => {
                self.add_words(["in"], CompletionKind::Keyword)
            }
            ("if" | "else" | "for" | "each", _) => self.add_expression(),
            ("extends" | "rows", "extends" | "rows") => self.add_types(),
            ("with", "with") => self.add_suggestions(suggestions::ids(self.version)),
            ("look", "look") => self.add_values(self.registry.looks.keys()),
            ("slot", "slot") if let Block::Node(Some(facts)) = block => self.add_values(
                facts.node_type.interface().into_iter().flat_map(|class| &class.slots).map(|slot| &slot.name),
            ),
            (_, ":") if !matches!(block, Block::Timeline) => {
                self.add_suggestions(suggestions::styles(self.version))
            }
            _ => {}
        }
    }

    /// The block that this many of the headers around the cursor lead into.
    fn block(&self, depth: usize) -> Block<'a> {
        let Some(header) = depth.checked_sub(1).map(|index| &self.cursor.headers[index]) else {
            return Block::File;
        };
        let Some(&first) = header.first() else { return Block::Children };
        match (self.cursor.text(first), depth) {
            ("resources" | "props", 1) => Block::Declarations,
            ("theme", 1) => Block::Theme,
            ("timeline", 1) => Block::Timeline,
            ("events" | "viewmodels", 1) | ("rows" | "@", _) => Block::Other,
            ("if" | "else" | "for" | "each", _) => Block::Children,
            ("+", _) => Block::Attachment(self.cursor.joined(&header[1..])),
            ("when", _) if let Block::Node(facts) = self.block(depth - 1) => Block::When(facts),
            _ => Block::Node(self.version.index.nodes.get(&first.span.start)),
        }
    }

    /// What is known of the innermost node around the cursor.
    fn nearest_node(&self) -> Option<&'a NodeFacts> {
        let starts = self.cursor.headers.iter().rev().filter_map(|header| header.first());
        starts.into_iter().find_map(|first| self.version.index.nodes.get(&first.span.start))
    }

    fn properties(&self, block: &Block) -> Vec<Detail> {
        let of_type = |node_type: &ResolvedType| properties_of(self.registry, node_type);
        match block {
            Block::Node(Some(facts)) => of_type(&facts.node_type),
            Block::When(Some(facts)) => of_type(&facts.node_type)
                .into_iter()
                .filter(|detail| detail.property.is_some() || detail.name == "Text")
                .collect(),
            Block::Node(None) | Block::When(None) | Block::Timeline => {
                of_type(&ResolvedType::Widget(built_in("Column")))
            }
            Block::Attachment(name) => self
                .registry
                .attachments
                .get(&Name::from(&**name))
                .map_or_else(Vec::new, |known| fields_of(self.registry, known)),
            _ => Vec::new(),
        }
    }

    fn statement_start(&mut self, block: &Block) {
        let typed = self.cursor.typed();
        if typed.starts_with('/') {
            return self.add_assets(&[SuggestionKind::Markup]);
        }
        if let (Block::Timeline, Some((id, _))) = (block, typed.split_once('.')) {
            let named = self.version.class().and_then(|class| name::look_up(&class.named, id));
            let properties =
                named.map_or_else(Vec::new, |named| properties_of(self.registry, &named.node_type));
            return self.add_properties(
                &format!("{id}."),
                properties.iter().filter(|detail| detail.property.is_some()),
            );
        }
        self.add_properties("", &self.properties(block));
        match block {
            Block::File => {
                self.add_words(DECLARATIONS, CompletionKind::Keyword);
                self.add_types();
            }
            Block::Declarations => self.add_words(Type::ALL.map(|(name, _)| name), CompletionKind::Type),
            Block::Theme => self.add_words(
                theme_tokens(&SAMPLE_THEME).map(|(name, _)| name).chain(["BaseTheme"]),
                CompletionKind::Property,
            ),
            Block::Timeline => {
                self.add_words(["duration", "loop"], CompletionKind::Keyword);
                self.add_suggestions(suggestions::ids(self.version));
            }
            Block::Node(facts) => {
                let plain = ResolvedType::Widget(built_in("Column"));
                let (node_type, attached) =
                    facts.map_or((&plain, &[][..]), |facts| (&facts.node_type, &facts.attached));
                for event in event_names(self.registry, node_type, attached) {
                    let doc =
                        COMMON_EVENTS.iter().find(|(known, _)| *known == event).map_or("", |(_, doc)| doc);
                    self.add(event, CompletionKind::Event, "", doc);
                }
                self.add_words(["when"].into_iter().chain(CHILD_KEYWORDS), CompletionKind::Keyword);
                self.add_types();
            }
            Block::Attachment(name) => {
                let events = self
                    .registry
                    .attachments
                    .get(&Name::from(&**name))
                    .into_iter()
                    .flat_map(|known| &known.events);
                self.add_words(events.map(|(name, _)| name), CompletionKind::Event);
            }
            Block::Children => {
                self.add_words(CHILD_KEYWORDS, CompletionKind::Keyword);
                self.add_types();
            }
            Block::When(_) | Block::Other => {}
        }
    }

    /// `operator` is the index of the first `=`, `<-` or `->` in the statement.
    fn after_operator(&mut self, block: &Block, operator: usize) {
        let (cursor, statement) = (self.cursor, &self.cursor.statement);
        let name_end =
            statement[..operator].iter().position(|token| token.kind == Kind::Colon).unwrap_or(operator);
        let name = cursor.joined(&statement[..name_end]);
        let (leaf, is_first) = (name.rsplit('.').next().unwrap_or_default(), operator + 1 == statement.len());
        match statement[operator].kind {
            Kind::Arrow | Kind::PlusEquals if is_first => self.add_route_targets(),
            Kind::Assign if statement.iter().all(|token| token.role != Role::ArgumentsOpen) => {
                // In a style the property may be that of any type.
                let mut properties = self.properties(block);
                let owner = self.registry.widgets.values().find(|kind| kind.property(&leaf.into()).is_some());
                properties.extend(
                    owner
                        .into_iter()
                        .flat_map(|kind| properties_of(self.registry, &ResolvedType::Widget(kind.clone()))),
                );
                let detail = properties.iter().find(|detail| name::same(detail.leaf(), leaf));
                match detail.filter(|_| !cursor.is_in_brackets) {
                    _ if cursor.typed().starts_with('/') => {
                        self.add_assets(detail.map_or(suggestions::ALL_ASSETS, suggestions::asset_kinds))
                    }
                    Some(detail) => self.add_suggestions(suggestions::values(self.version, detail)),
                    None if matches!(block, Block::Timeline) && name == "loop" => {
                        self.add_values(["Once", "Loop", "PingPong"])
                    }
                    None if name::same(leaf, "BaseLook") => self.add_values(self.registry.looks.keys()),
                    None => self.add_suggestions(suggestions::resources_and_tokens(self.version, None)),
                }
            }
            _ => self.add_expression(),
        }
    }

    fn in_string(&mut self) {
        let cursor = self.cursor;
        if cursor.before(1) == "use" {
            let files = assets::list(&self.workspace.library.files.assets).into_iter();
            let others =
                files.filter(|file| file.kind == SuggestionKind::Markup && *file.about != *self.version.path);
            self.add_suggestions(others.map(|file| Suggestion::new(file.about, file.kind, "")));
        } else if cursor.before(1) == "(" && ["tr", "key"].contains(&cursor.before(2)) {
            for (key, words) in self.workspace.translations.keys() {
                self.add(key, CompletionKind::Message, words.trim().lines().next().unwrap_or_default(), "");
            }
        }
    }

    fn add_expression(&mut self) {
        match self.cursor.typed().chars().next() {
            Some('/') => self.add_assets(suggestions::ALL_ASSETS),
            Some('@') => self.add_suggestions(suggestions::resources_and_tokens(self.version, None)),
            _ => {
                let loops = self.nearest_node().map_or(&[][..], |facts| &facts.loops);
                self.add_suggestions(suggestions::data(self.version, loops, &self.checked.samples));
                self.add_suggestions(
                    FUNCTIONS
                        .iter()
                        .map(|&(name, .., doc)| Suggestion::new(name, SuggestionKind::Function, doc)),
                );
                self.add_values(["true", "false"]);
            }
        }
    }

    fn add_route_targets(&mut self) {
        self.add_words(["Screen.Close", "emit"], CompletionKind::Keyword);
        let Some(class) = self.version.class() else { return };
        let typed = Name::from(self.cursor.typed());
        // What is being typed counts as a handler already.
        self.add_words(class.handlers.keys().filter(|handler| **handler != typed), CompletionKind::Event);
        for timeline in &class.timelines {
            self.add_words(
                ["Play", "Stop"].map(|verb| format!("{timeline}.{verb}")),
                CompletionKind::Value(SuggestionKind::Timeline),
            );
        }
        for named in class.named.values() {
            let can = |verb: &&str| {
                *verb == "Focus"
                    || named.node_type.kind().and_then(|kind| operation(kind, &(*verb).into())).is_some()
            };
            let verbs = ["Focus", "Open", "Close", "Edit"].into_iter().filter(can);
            self.add_words(
                verbs.map(|verb| format!("{}.{verb}", named.id)),
                CompletionKind::Value(SuggestionKind::Id),
            );
        }
    }

    fn add_types(&mut self) {
        for kind in self.registry.widgets.values() {
            self.add(kind.name.as_str(), CompletionKind::Type, "", kind.doc);
        }
        self.add_words(self.registry.classes.keys(), CompletionKind::Type);
        for (prefix, scope) in self.version.scope().into_iter().flat_map(|scope| scope.with_namespaces()) {
            for (name, alias) in scope.aliases.values() {
                if let Alias::Class(file) = alias {
                    self.add(format!("{prefix}{}", name.text()), CompletionKind::Type, &file.path, "");
                }
            }
        }
    }

    fn add_attachments(&mut self) {
        for attachment in self.registry.attachments.values() {
            self.add(attachment.name.as_str(), CompletionKind::Type, "", attachment.doc);
        }
    }

    fn add_states(&mut self) {
        match self.cursor.typed().rsplit_once('.') {
            Some((ancestor, _)) => {
                self.add_values(state_names(State::all()).map(|state| format!("{ancestor}.{state}")))
            }
            None => {
                self.add_values(state_names(State::all()));
                let headers = self.cursor.headers.iter().rev().skip(1);
                let nodes = headers.filter_map(|header| {
                    self.version.outline.get(self.version.outline.starting_at(header.first()?.span.start)?)
                });
                let ids: Vec<_> =
                    nodes.filter_map(|node| node.name.as_deref()).chain([Condition::CONTROL]).collect();
                self.add_words(ids, CompletionKind::Value(SuggestionKind::Id));
            }
        }
    }

    fn add_assets(&mut self, kinds: &[SuggestionKind]) {
        let all = assets::list(&self.workspace.library.files.assets);
        self.add_suggestions(all.into_iter().filter(|asset| kinds.contains(&asset.kind)));
    }

    fn add_properties<'d>(&mut self, prefix: &str, properties: impl IntoIterator<Item = &'d Detail>) {
        for detail in properties {
            self.add(
                format!("{prefix}{}", detail.leaf()),
                CompletionKind::Property,
                &takes(detail),
                &without_links(detail.doc),
            );
        }
    }

    fn add_suggestions(&mut self, suggestions: impl IntoIterator<Item = Suggestion>) {
        for Suggestion { source, kind, about } in suggestions {
            let (detail, doc) = if kind == SuggestionKind::Function { ("", &*about) } else { (&*about, "") };
            self.add(source, CompletionKind::Value(kind), detail, doc);
        }
    }

    fn add_values(&mut self, words: impl IntoIterator<Item = impl ToString>) {
        self.add_words(words, CompletionKind::Value(SuggestionKind::Word));
    }

    fn add_words(&mut self, words: impl IntoIterator<Item = impl ToString>, kind: CompletionKind) {
        for word in words {
            self.add(word.to_string(), kind, "", "");
        }
    }

    fn add(&mut self, text: impl Into<String>, kind: CompletionKind, detail: &str, doc: &str) {
        self.all.push(Completion {
            text: text.into(),
            kind,
            detail: detail.chars().take(80).collect(),
            doc: doc.into(),
        });
    }
}
