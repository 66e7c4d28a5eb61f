//! What a file says. Each part knows the bytes that say it.

use std::{ops::Range, sync::Arc};

use crate::color::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end.max(self.start) }
    }

    pub fn encloses(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Where a whole statement is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub span: Span,
    /// Its block, braces included.
    pub block: Option<Span>,
}

/// A name with its dots, a path with its slashes, or the content of a string.
#[derive(Clone)]
pub struct Word {
    pub text: Arc<str>,
    pub span: Span,
}

impl Word {
    /// Ids, styles, resources and aliases are compared by this.
    pub fn key(&self) -> String {
        self.text.to_lowercase()
    }
}

#[derive(Default)]
pub struct File {
    pub class: Option<Word>,
    pub parent: Option<Word>,
    pub uses: Vec<Use>,
    pub resources: Vec<Declared>,
    pub props: Vec<Declared>,
    pub events: Vec<Event>,
    pub models: Vec<Model>,
    pub styles: Vec<Node>,
    pub timelines: Vec<Timeline>,
    pub roots: Vec<Node>,
    /// What a subclass adds to widgets of the tree that it inherits.
    pub additions: Vec<Node>,
    /// Its `theme { }`, with the tokens.
    pub theme: Option<Node>,
    pub looks: Vec<Node>,
    /// The paths of the themes and templates that its lines name.
    pub links: Vec<Word>,
    /// The type of each node, wherever it is.
    pub types: Vec<Word>,
}

impl File {
    pub fn is_class(&self) -> bool {
        !self.roots.is_empty() || self.parent.is_some()
    }

    pub fn is_theme(&self) -> bool {
        self.theme.is_some() || !self.looks.is_empty()
    }
}

pub struct Use {
    pub source: Word,
    pub alias: Option<Word>,
}

/// The type of a prop, a resource or an event's parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Type {
    Text,
    String,
    Number,
    Integer,
    Bool,
    Color,
    Vector2,
    Asset,
    Class,
    Enum,
    /// A list, a record or anything else.
    Data,
}

impl Type {
    pub const ALL: [(&str, Self); 11] = [
        ("Text", Self::Text),
        ("String", Self::String),
        ("Number", Self::Number),
        ("Integer", Self::Integer),
        ("Bool", Self::Bool),
        ("Color", Self::Color),
        ("Vector2", Self::Vector2),
        ("Asset", Self::Asset),
        ("Class", Self::Class),
        ("Enum", Self::Enum),
        ("Data", Self::Data),
    ];
}

pub struct Declared {
    pub kind: Type,
    pub name: Word,
    pub value: Option<(Value, Notes)>,
    /// From its type to the end of its value.
    pub span: Span,
}

pub struct Event {
    pub name: Word,
    pub parameters: Vec<Declared>,
}

pub struct Model {
    pub kind: Word,
    pub name: Word,
    pub source: Supplier,
    pub key: Option<Word>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Supplier {
    Host,
    New,
    Global,
    Parent,
}

/// A node. A slot, a style and an addition are nodes too, whose `kind` is their keyword.
#[derive(Clone)]
pub struct Node {
    pub kind: Word,
    pub id: Option<Word>,
    pub styles: Arc<[Word]>,
    pub former_id: Option<Word>,
    pub is_default: bool,
    pub members: Vec<Member>,
    pub extent: Extent,
    /// The table that it is a row of.
    pub table: Option<Extent>,
}

impl Node {
    pub fn is_slot(&self) -> bool {
        &*self.kind.text == "slot"
    }

    /// It and the nodes inside it, each before its children.
    pub fn with_descendants(&self) -> Vec<&Self> {
        fn gather<'a>(members: &'a [Member], nodes: &mut Vec<&'a Node>) {
            for member in members {
                let node = match member {
                    Member::Node(node) => node,
                    Member::Loop(repetition) => &repetition.body,
                    Member::If(branches) => {
                        branches.iter().for_each(|(_, members, _)| gather(members, nodes));
                        continue;
                    }
                    _ => continue,
                };
                nodes.push(node);
                gather(&node.members, nodes);
            }
        }
        let mut nodes = vec![self];
        gather(&self.members, &mut nodes);
        nodes
    }
}

#[derive(Clone)]
pub enum Member {
    Line(Arc<Line>),
    SlotLine(Arc<Line>),
    Attach(Word, Vec<Arc<Line>>, Extent),
    When(Vec<Word>, Vec<Arc<Line>>, Extent),
    Tag(Word),
    /// Each row of a table is one too.
    Node(Node),
    /// Each branch with its condition, which `else` lacks.
    If(Vec<(Option<Value>, Vec<Member>, Extent)>),
    Loop(Box<Loop>),
}

impl Member {
    /// Whether it stands for nodes, and not for lines of the node that it is in.
    pub fn is_child(&self) -> bool {
        matches!(self, Self::Node(_) | Self::If(_) | Self::Loop(_))
    }
}

#[derive(Clone)]
pub struct Loop {
    pub keyword: Span,
    pub is_virtual: bool,
    pub item: Word,
    pub source: Value,
    pub key: Option<Value>,
    pub body: Node,
    pub extent: Extent,
}

pub struct Line {
    pub name: Word,
    pub operator: Operator,
    pub value: Value,
    pub notes: Notes,
    /// All of it. A table's cell and `@fill` are no statements of their own.
    pub span: Option<Span>,
}

impl Line {
    /// The path of the `.dui` file that it gives as a theme or a template.
    pub fn linked_path(&self) -> Option<Word> {
        let Form::Path(path) = &self.value.form else { return None };
        let takes_file =
            ["Theme", "Template", "BaseTheme"].iter().any(|name| crate::name::same(name, &self.name.text));
        takes_file.then(|| Word { text: path.clone(), span: self.value.span })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Assign,
    Bind,
    Share,
    Route,
}

/// What follows a string: `@key`, `@note`, `@noloc` and `@max`.
#[derive(Clone, Default)]
pub struct Notes {
    pub key: Option<Word>,
    pub for_translator: Option<Arc<str>>,
    pub is_never_localised: bool,
    pub most_characters: Option<f64>,
}

/// A literal, an expression or the target of a route.
#[derive(Clone)]
pub struct Value {
    pub form: Form,
    pub span: Span,
}

#[derive(Clone)]
pub enum Form {
    Number(f64),
    Text(Arc<str>),
    Color(Color),
    /// A bare word, which may be a number with a unit, such as `50%` and `1fr`.
    Name(Arc<str>),
    Path(Arc<str>),
    Resource(Arc<str>),
    List(Vec<Value>),
    Map(Vec<(Value, Value)>),
    Call(Word, Vec<Value>),
    Emit(Word, Option<Vec<Value>>),
    /// A route's `Path = expression`.
    Set(Word, Box<Value>),
    Not(Box<Value>),
    Binary(Binary, Box<[Value; 2]>),
}

#[derive(Clone, Copy)]
pub enum Binary {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

pub struct Timeline {
    pub name: Word,
    pub is_external: bool,
    pub settings: Vec<(Word, Value)>,
    pub tracks: Vec<Track>,
    pub cues: Vec<(f64, Word)>,
    pub extent: Extent,
}

pub struct Track {
    /// The widget and property that it animates, as in `Card/Title.Opacity`.
    pub target: Word,
    pub keys: Vec<Key>,
}

pub struct Key {
    pub seconds: f64,
    pub value: Value,
    pub ease: Option<Word>,
    /// From its time to its value or ease.
    pub span: Span,
}
