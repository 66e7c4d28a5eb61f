//! What a class is made of, once its file has been checked.

use std::sync::Arc;

use super::{Class, Expr, ItemKeys, Step, Surroundings, readers::Readers};
use crate::{
    data::Data,
    diagnostic::Diagnostic,
    name::Name,
    screens::ScreenConfig,
    style::{Anchor, Look, State, Style, Value},
    text::FontFile,
    tree::{AnyProperty, Edit, Element, Timeline},
};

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
    pub wires: Vec<Wire>,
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
    /// Counted from 1.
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
    /// If that part is a virtual list, which makes the copies itself.
    pub fill: Option<FillList>,
}

/// A binding.
#[derive(Clone)]
pub(crate) struct Wire {
    pub part: usize,
    pub sink: Sink,
    pub expr: Expr,
    /// For while the expression has no value. With `None` the style's property is not set.
    pub default: Option<Value>,
}

pub(crate) type Call = dyn Fn(&mut Edit, &Data, &dyn Surroundings) -> Result<(), String> + Send + Sync;

#[derive(Clone)]
pub(crate) enum Sink {
    /// One of the widget's or the style's, and failing those a prop.
    Property(Name, State),
    /// With its default.
    Prop(Name, Data),
    /// It gets absent data to undo what it did.
    Call(Arc<Call>),
}

#[derive(Clone)]
pub(crate) struct Route {
    pub part: usize,
    pub event: Name,
    pub act: Act,
}

#[derive(Clone)]
pub(crate) enum Act {
    /// With no arguments written, the event's own are passed on.
    Handle(Name, Option<Vec<Expr>>),
    Emit(Name, Option<Vec<Expr>>),
    /// Writes the widget's property to data.
    WriteBack(Name, Vec<Step>),
    /// Writes what the instance has changed of the prop that the route's event names.
    ShareProp(Vec<Step>),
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

    /// It without its children.
    pub fn shell(&self, index: usize) -> Element {
        let mut element = match &self.maker {
            Maker::Widget(recipe) => (recipe.make)(),
            Maker::Class(class) => class.instance(),
            Maker::Elsewhere => super::slot("").erase(),
        };
        let parts = &mut *element.parts;
        parts.style = if parts.style == Style::new() {
            self.style.clone()
        } else {
            std::mem::take(&mut parts.style).with(&self.style)
        };
        (parts.name, parts.look) = (self.name.as_deref().map(Into::into), self.look.or(parts.look));
        parts.standing.part = Some(index as u32);
        for (property, value) in &self.values {
            property.write(&mut *parts.widget, value.clone());
        }
        self.props.iter().fold(element, |element, (name, data)| element.with_prop(name, data.clone()))
    }

    pub fn holder(&self) -> &'static [usize] {
        if let Maker::Widget(recipe) = &self.maker { recipe.holder } else { &[] }
    }
}

impl Block {
    /// A copy of its tree, with its loops still empty.
    pub fn build(&self) -> Element {
        self.build_part(0)
    }

    fn build_part(&self, index: usize) -> Element {
        let part = &self.parts[index];
        part.groups.iter().fold(part.shell(index), |element, group| {
            let of_part = |child: &Child| {
                if let Child::Part(index) = child { Some(self.build_part(*index)) } else { None }
            };
            let mut children = group.children.iter().filter_map(of_part);
            match &group.slot {
                Some(slot) => element.with_slot(slot.as_str(), children.collect::<Vec<_>>()),
                None => lead_with(element, part.holder(), &mut children),
            }
        })
    }
}

fn lead_with(element: Element, holder: &[usize], children: &mut dyn Iterator<Item = Element>) -> Element {
    match holder {
        [] => children.enumerate().fold(element, |element, (index, child)| element.child_at(index, child)),
        [index, rest @ ..] => element.within(*index, |inner| lead_with(inner, rest, children)),
    }
}
