//! A class and what it is made of. These types are in one file since each contains the other: a plan nests classes.

use std::{
    fmt,
    sync::{Arc, PoisonError, RwLock},
};

use super::{
    controller::{ClassController, Routed},
    convert::Surroundings,
    expr::{Expr, Step},
    items::ItemKeys,
    readers::{Reader, Readers},
};
use crate::{
    data::Data,
    diagnostic::{Diagnostic, suggestion_clause},
    name::Name,
    screens::ScreenConfig,
    style::{Anchor, Condition, Look, Style, Value},
    text::FontFile,
    tree::{AnyProperty, ClassId, Edit, Element, MAX_DEPTH, Payload, Timeline},
};

pub(super) type Build = Arc<dyn Fn() -> Element + Send + Sync>;
pub(super) type MakeController = Arc<dyn Fn() -> Box<dyn ClassController> + Send + Sync>;
pub(super) type Handler = Arc<dyn Fn(&Routed) -> Option<Payload> + Send + Sync>;

/// A tree that can be built again and again, from Rust or from a [`.dui` file](crate::markup::Library). `&Class` can
/// stand wherever a widget or a screen is expected.
///
/// Each instance keeps its names to itself, and has data of its own. Clones are the same class: what a builder adds
/// to one holds for all, from their next instance on. For a variant, make a [`subclass`](Self::subclass).
///
/// ```
/// # use proscenium::prelude::*;
/// let card = Class::new("Card", || panel().children((text("").name("Heading"), default_slot("Body"))))
///     .prop("Title", "Untitled")
///     .bind_data("Heading", "text", "Title");
/// let audio = card.instance().with_data("Title", "Audio").with_slot("Body", toggle(true));
/// ```
#[derive(Clone)]
pub struct Class {
    pub(super) shared: Arc<Shared>,
    /// For the result of one call of `Library::load`: what builders had added to the class by then, and have added to this
    /// result since.
    pub(super) own: Option<Arc<RwLock<Arc<Definition>>>>,
}

pub(super) struct Shared {
    pub(super) id: ClassId,
    pub(super) definition: RwLock<Arc<Definition>>,
}

fn read(definition: &RwLock<Arc<Definition>>) -> Arc<Definition> {
    definition.read().unwrap_or_else(PoisonError::into_inner).clone()
}

#[derive(Clone, Default)]
pub(super) struct Definition {
    pub(super) build: Option<Build>,
    pub(super) file: Option<Arc<Plan>>,
    /// What the builders have added.
    pub(super) code: Option<Arc<Plan>>,
    pub(super) controller: Option<MakeController>,
    /// What turns routes into messages, each with the name of its handler. One with no name hears every route.
    pub handlers: Vec<(Option<Name>, Handler)>,
}

/// A class and its ancestors as they are now, the eldest first.
#[derive(Clone)]
pub(super) struct Lineage(pub Vec<Arc<Definition>>);

impl Lineage {
    pub fn plans(&self) -> impl DoubleEndedIterator<Item = &Arc<Plan>> {
        self.0.iter().flat_map(|it| it.file.iter().chain(&it.code))
    }

    pub fn tree_source(&self) -> Option<&Definition> {
        self.0
            .iter()
            .rfind(|it| it.build.is_some() || it.file.as_ref().is_some_and(|it| it.has_tree()))
            .map(|it| &**it)
    }

    /// The plan that its tree comes from, if one does.
    pub fn tree_plan(&self) -> Option<&Arc<Plan>> {
        self.tree_source()?.file.as_ref()
    }

    pub fn has_same_files(&self, other: &Self) -> bool {
        let files = |of: &Self| of.0.iter().map(|it| it.file.as_ref().map(Arc::as_ptr)).collect::<Vec<_>>();
        files(self) == files(other)
    }

    pub fn defaults(&self) -> Data {
        Data::named(self.plans().flat_map(|plan| plan.props.iter().cloned()))
    }

    pub fn timeline(&self, name: &Name) -> Option<&Timeline> {
        self.plans().rev().find_map(|plan| plan.timelines.iter().find(|it| it.0 == *name)).map(|it| &it.1)
    }

    /// Says so if data of this name would reach nothing. A file declares all that it reads, but Rust need not.
    pub fn check_prop(&self, name: &Name) -> Result<(), String> {
        let props = || self.plans().flat_map(|plan| &plan.props).map(|(known, _)| known);
        let binds_in_code = self.0.iter().flat_map(|it| &it.code).any(|plan| !plan.body.bindings.is_empty());
        if self.tree_plan().is_none() || binds_in_code || props().any(|known| known == name) {
            return Ok(());
        }
        let help = suggestion_clause(name.as_str(), props().map(Name::as_str));
        Err(format!("its class has no prop or view model {name:?}{help}"))
    }

    pub fn has_event(&self, name: &Name) -> bool {
        self.plans().any(|plan| plan.events.contains(name))
    }
}

impl Class {
    /// The id that the class was made with. For a file, that is its `class` line or else its name.
    pub fn id(&self) -> &str {
        self.shared.id.name()
    }

    /// Whether data of this name would reach an instance, as a prop or a view model.
    pub fn has_prop(&self, name: &str) -> bool {
        self.lineage().check_prop(&name.into()).is_ok()
    }

    /// What tells it from other classes.
    pub(crate) fn identity(&self) -> &ClassId {
        &self.shared.id
    }

    /// The class and its ancestors, as they are now.
    pub(super) fn lineage(&self) -> Lineage {
        let of_parent = |it: &Arc<Definition>| {
            it.file.iter().chain(&it.code).find_map(|plan| plan.parent.as_ref()).map(Self::definition)
        };
        let mut line: Vec<_> =
            std::iter::successors(Some(self.definition()), of_parent).take(MAX_DEPTH).collect();
        line.reverse();
        Lineage(line)
    }

    pub(super) fn definition(&self) -> Arc<Definition> {
        let shared = read(&self.shared.definition);
        let Some(own) = &self.own else { return shared };
        Arc::new(Definition {
            build: shared.build.clone(),
            file: shared.file.clone(),
            ..Definition::clone(&read(own))
        })
    }
}

/// Classes from Rust are equal if their ids are. A class from a file equals only those from that file of its library.
impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Class({:?})", self.id())
    }
}

/// What one file, or the Rust code around it, adds to a class.
#[derive(Clone, Default)]
pub(crate) struct Plan {
    /// If its first part is made here, it is the class's tree.
    pub body: Arc<Block>,
    pub parent: Option<Class>,
    pub props: Vec<(Name, Data)>,
    pub models: Vec<Model>,
    pub events: Vec<Name>,
    /// The handlers that its routes and cues lead to.
    pub handlers: Vec<Name>,
    pub timelines: Vec<(Name, Timeline)>,
    pub fonts: Vec<FontFile>,
    pub screen: Option<ScreenSetup>,
    /// What has no effect in its file, or in the files that were compiled with it.
    pub warnings: Arc<[Diagnostic]>,
}

impl Plan {
    pub fn has_tree(&self) -> bool {
        self.body.parts.first().is_some_and(|root| !matches!(root.maker, Maker::Elsewhere))
    }
}

/// What a file says about the screens that its class is opened as.
#[derive(Clone)]
pub(crate) struct ScreenSetup {
    /// Where its root lies in the viewport.
    pub anchor: Anchor,
    pub config: ScreenConfig,
    /// Builds a second tree for the screen, such as an action bar.
    pub beside: Option<fn() -> Element>,
}

/// A view model that the instance's host need not supply.
#[derive(Clone)]
pub(crate) struct Model {
    pub name: Name,
    pub source: ModelSource,
    /// What it is called there.
    pub key: Name,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ModelSource {
    Global,
    Parent,
}

/// A class's tree, or the body of a loop.
#[derive(Clone, Default)]
pub(crate) struct Block {
    /// Each before its descendants.
    pub parts: Vec<Part>,
    pub bindings: Vec<DataBinding>,
    pub routes: Vec<Route>,
    pub loops: Vec<Loop>,
    /// How many widgets one copy has.
    pub weight: usize,
    pub readers: Readers,
}

/// How one type of widget is made.
pub(crate) struct Recipe {
    pub make: Box<dyn Fn() -> Element + Send + Sync>,
    /// The way from it to the widget that holds its children.
    pub holder: &'static [usize],
}

#[derive(Clone)]
pub(crate) enum Maker {
    Widget(Arc<Recipe>),
    Class(Class),
    /// It is in the tree of another class of the same line, under the same name.
    Elsewhere,
}

impl PartialEq for Maker {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Widget(a), Self::Widget(b)) => Arc::ptr_eq(a, b),
            (Self::Class(a), Self::Class(b)) => a == b,
            _ => false,
        }
    }
}

/// The node of a `.dui` file that a widget stands for, from [`Ui::origins`](crate::Ui::origins).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The file, from the asset roots.
    pub path: Arc<str>,
    /// The node's line, counted from 1.
    pub line: usize,
    pub(crate) byte: u32,
}

/// One node of a file.
#[derive(Clone)]
pub(crate) struct Part {
    /// What it is known by in the next version of the file: its id, or else its place.
    pub key: Arc<str>,
    pub former_key: Option<Arc<str>>,
    pub origin: Option<Origin>,
    pub name: Option<Arc<str>>,
    pub maker: Maker,
    pub look: Option<Look>,
    pub style: Style,
    pub values: Vec<(&'static dyn AnyProperty, Value)>,
    pub props: Vec<(Name, Data)>,
    pub groups: Vec<Group>,
}

/// A part's children, or what it puts in one of its class's slots.
#[derive(Clone, Default)]
pub(crate) struct Group {
    pub slot: Option<Name>,
    pub children: Vec<Child>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Child {
    Part(usize),
    Loop(usize),
}

type FillList = fn(&mut Edit, Vec<Data>, ItemKeys, Arc<Block>);

#[derive(Clone)]
pub(crate) struct Loop {
    pub body: Arc<Block>,
    pub source: Expr,
    pub key: Option<Expr>,
    /// The part and group that it is in.
    pub place: (usize, usize),
    /// Hands the items to the part, if that is a virtual list and so makes the copies itself.
    pub fill: Option<FillList>,
}

/// Keeps a property or prop of one part at the value of an expression.
#[derive(Clone)]
pub(crate) struct DataBinding {
    pub part: usize,
    pub target: BindingTarget,
    pub expr: Expr,
    /// For while the expression has no value. With `None` the style's property is not set.
    pub default: Option<Value>,
}

pub(crate) type Call = dyn Fn(&mut Edit, &Data, &dyn Surroundings) -> Result<(), String> + Send + Sync;

#[derive(Clone)]
pub(crate) enum BindingTarget {
    /// A property of the widget or of its style, or failing those a prop.
    Property(Name, Condition),
    /// A prop of an instance, with the default that it has while the expression has no value.
    Prop(Name, Data),
    /// It gets absent data to undo what it did.
    Call(Arc<Call>),
}

#[derive(Clone)]
pub(crate) struct Route {
    pub part: usize,
    pub event: Name,
    pub action: RouteAction,
}

#[derive(Clone)]
pub(crate) enum RouteAction {
    /// Calls a handler. With no arguments written, the event's own are passed on.
    Handle(Name, Option<Vec<Expr>>),
    Emit(Name, Option<Vec<Expr>>),
    /// Writes the widget's property to data.
    WriteBack(Name, Vec<Step>),
    /// Writes what the instance has changed of the prop that the route's event names.
    ShareProp(Vec<Step>),
    /// Sets data to the value of an expression.
    Set(Vec<Step>, Expr),
    /// Does something to the widget with this name, such as opening it.
    Operate(Arc<str>, fn(&mut Edit)),
    Play(Name),
    Stop(Name),
    Focus(Arc<str>),
    CloseScreen,
}

impl Part {
    pub fn new(key: Arc<str>, name: Option<Arc<str>>, maker: Maker) -> Self {
        let (former_key, look, style, values, props, groups) = Default::default();
        Self { key, former_key, origin: None, name, maker, look, style, values, props, groups }
    }

    pub fn holder(&self) -> &'static [usize] {
        if let Maker::Widget(recipe) = &self.maker { recipe.holder } else { &[] }
    }
}

impl Block {
    /// Works out which of its bindings and loops read which data. It lies in `depth` loops.
    pub fn index_readers(&mut self, depth: usize) {
        let mut readers = Readers::default();
        for (index, binding) in self.bindings.iter().enumerate() {
            readers.add(&binding.expr, Reader::Binding(index));
        }
        for (index, repetition) in self.loops.iter().enumerate() {
            readers.add(&repetition.source, Reader::Loop(index));
            if let Some(key) = &repetition.key {
                readers.add(key, Reader::Loop(index));
            }
            readers.add_body(&repetition.body.readers, Reader::Loop(index));
        }
        readers.forget_inner_items(depth);
        self.readers = readers;
    }
}
