//! A class, as the game holds it.

use std::{
    any::Any,
    fmt,
    sync::{Arc, PoisonError, RwLock},
};

use serde::de::DeserializeOwned;

use super::{
    Act, ClassController, Expr, Maker, Part, Path, Plan, Root, Route, Routed, Sink, Wire, instance::Instance,
    readers::Readers,
};
use crate::{
    data::Data,
    diagnostic::suggestion_clause,
    name::Name,
    style::State,
    tree::{ClassId, Element, IntoElement, MAX_DEPTH, Payload, Timeline, Widget},
};

type Build = Arc<dyn Fn() -> Element + Send + Sync>;
type MakeController = Arc<dyn Fn() -> Box<dyn ClassController> + Send + Sync>;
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
    shared: Arc<Shared>,
    /// For the result of one call of `Library::load`: what builders had added to the class by then, and have added to this
    /// result since.
    own: Option<Arc<RwLock<Arc<Definition>>>>,
}

struct Shared {
    id: ClassId,
    definition: RwLock<Arc<Definition>>,
}

fn read(definition: &RwLock<Arc<Definition>>) -> Arc<Definition> {
    definition.read().unwrap_or_else(PoisonError::into_inner).clone()
}

#[derive(Clone, Default)]
pub(super) struct Definition {
    build: Option<Build>,
    file: Option<Arc<Plan>>,
    /// What the builders have added.
    code: Option<Arc<Plan>>,
    controller: Option<MakeController>,
    /// One with no name hears all.
    pub handlers: Vec<(Option<Name>, Handler)>,
}

/// A class and its ancestors as they are now, the eldest first.
#[derive(Clone)]
pub(super) struct Lineage(pub Vec<Arc<Definition>>);

impl Lineage {
    pub fn plans(&self) -> impl DoubleEndedIterator<Item = &Arc<Plan>> {
        self.0.iter().flat_map(|it| it.file.iter().chain(&it.code))
    }

    fn tree_source(&self) -> Option<&Definition> {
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
        let binds_in_code = self.0.iter().flat_map(|it| &it.code).any(|plan| !plan.body.wires.is_empty());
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
    /// A class whose trees `build` makes.
    pub fn new<E: IntoElement>(
        id: impl Into<Arc<str>>,
        build: impl Fn() -> E + Send + Sync + 'static,
    ) -> Self {
        Self::empty(id.into()).tree(build)
    }

    /// A class with this one's tree, props, bindings, routes and controller, to which more can be added.
    #[must_use]
    pub fn subclass(&self, id: impl Into<Arc<str>>) -> Self {
        Self::empty(id.into()).coded(|plan| plan.parent = Some(self.clone()))
    }

    /// Gives it a tree of its own. The bindings and routes of its ancestors go to the widgets there with the same names.
    #[must_use]
    pub fn tree<E: IntoElement>(self, build: impl Fn() -> E + Send + Sync + 'static) -> Self {
        let build: Build = Arc::new(move || build().into_element().erase());
        self.changed(|it| (it.build, it.file) = (Some(build.clone()), None))
    }

    /// Declares a value that a host may set or bind.
    #[must_use]
    pub fn prop(self, name: &str, default: impl Into<Data>) -> Self {
        let default = default.into();
        self.coded(|plan| {
            plan.props.retain(|(known, _)| !known.is(name));
            plan.props.push((name.into(), default.clone()));
        })
    }

    /// Declares an event that its controller [emits](super::InstanceCx::emit) and a host may route.
    #[must_use]
    pub fn event(self, name: &str) -> Self {
        self.coded(|plan| plan.events.push(name.into()))
    }

    /// Keeps a property of the widget with this name at what lies at a path in the instance's data.
    #[must_use]
    pub fn bind_data(self, widget: &str, property: &str, path: &str) -> Self {
        let expr = Expr::Read(Path { root: Root::Own, names: Name::path(path).into() });
        self.wired(widget, |block, part| {
            block.wires.push(Wire {
                part,
                sink: Sink::Property(property.into(), State::empty()),
                expr: expr.clone(),
                default: None,
            });
        })
    }

    /// Sends an event of the widget with this name, such as `on_click`, to a handler: see [`Routed`].
    #[must_use]
    pub fn route(self, widget: &str, event: &str, handler: &str) -> Self {
        let this = self.coded(|plan| {
            plan.handlers.retain(|known| !known.is(handler));
            plan.handlers.push(handler.into());
        });
        this.wired(widget, |block, part| {
            block.routes.retain(|it| {
                !(it.part == part
                    && it.event.is(event)
                    && matches!(&it.act, Act::Handle(known, _) if known.is(handler)))
            });
            block.routes.push(Route { part, event: event.into(), act: Act::Handle(handler.into(), None) });
        })
    }

    /// Sends the game a clone of `message` for each route to this handler, in place of a [`Routed`].
    #[must_use]
    pub fn on(self, handler: &str, message: impl Any + Clone + Send + Sync) -> Self {
        self.handled(Some(handler.into()), Arc::new(move |_| Some(Payload::new(message.clone()))))
    }

    /// Sends the game what `message` makes of the first argument of each route to this handler, as for
    /// `OnClick -> Buy(item.Id)`. A route whose argument is no `T` stays a [`Routed`].
    #[must_use]
    pub fn on_with<T: DeserializeOwned, M: Any + Send>(
        self,
        handler: &str,
        message: impl Fn(T) -> M + Send + Sync + 'static,
    ) -> Self {
        self.handled(
            Some(handler.into()),
            Arc::new(move |routed| Some(Payload::new(message(routed.argument(0).to().ok()?)))),
        )
    }

    /// Sends the game what `read` makes of any other route, if it makes anything.
    #[must_use]
    pub fn on_routes<M: Any + Send>(
        self,
        read: impl Fn(&Routed) -> Option<M> + Send + Sync + 'static,
    ) -> Self {
        self.handled(None, Arc::new(move |routed| Some(Payload::new(read(routed)?))))
    }

    /// Gives each instance a controller that `make` returns.
    #[must_use]
    pub fn controller<C: ClassController>(self, make: impl Fn() -> C + Send + Sync + 'static) -> Self {
        let make: MakeController = Arc::new(move || Box::new(make()));
        self.changed(|it| it.controller = Some(make.clone()))
    }

    /// Names a timeline, for [`Edit::play_named`](crate::Edit::play_named) and for a file that declares it `external`.
    #[must_use]
    pub fn timeline(self, name: &str, timeline: &Timeline) -> Self {
        self.coded(|plan| {
            plan.timelines.retain(|(known, _)| !known.is(name));
            plan.timelines.push((name.into(), timeline.clone()));
        })
    }

    /// Its id.
    pub fn id(&self) -> &str {
        self.shared.id.name()
    }

    /// A new instance, as for giving it data or filling its slots.
    pub fn instance(&self) -> Element {
        let lineage = self.lineage();
        let mut element = match lineage.tree_source() {
            Some(Definition { file: Some(plan), .. }) if plan.has_tree() => plan.body.build(),
            Some(Definition { build: Some(build), .. }) => build(),
            _ => super::slot("").erase(),
        };
        // One widget cannot be the root of two.
        if element.parts.standing.is_instance() {
            element =
                Element::new(super::slot::Wrapper).flow(crate::style::Flow::Stack).child(element).erase();
        }
        let standing = &mut element.parts.standing;
        (standing.part, standing.inner_name) =
            (None, Some(element.parts.name.as_deref().unwrap_or_default().into()));
        let controllers =
            lineage.0.iter().filter_map(|it| it.controller.as_ref().map(|make| make())).collect();
        element.behavior(Instance::new(self.clone(), lineage, controllers))
    }

    fn with_id(id: ClassId) -> Self {
        Self { shared: Arc::new(Shared { id, definition: RwLock::default() }), own: None }
    }

    pub(crate) fn empty(id: Arc<str>) -> Self {
        Self::with_id(ClassId::named(id))
    }

    /// The class of a file that has yet to be compiled.
    pub(crate) fn for_file(id: Arc<str>) -> Self {
        Self::with_id(ClassId::for_file(id))
    }

    /// A handle to this class whose handlers, controller and bindings no other handle's builders can change.
    pub(crate) fn with_own_additions(&self) -> Self {
        Self { shared: self.shared.clone(), own: Some(Arc::new(RwLock::new(self.definition()))) }
    }

    /// What tells it from other classes.
    pub(crate) fn identity(&self) -> &ClassId {
        &self.shared.id
    }

    pub(crate) fn set_file(&self, plan: Arc<Plan>) {
        _ = self.clone().changed(|it| (it.file, it.build) = (Some(plan.clone()), None));
    }

    /// Its props with their defaults, its events and its timelines.
    pub(crate) fn declared(&self) -> (Data, Vec<Name>, Vec<Name>) {
        let lineage = self.lineage();
        let timelines = lineage.plans().flat_map(|plan| &plan.timelines).map(|it| it.0.clone()).collect();
        (lineage.defaults(), lineage.plans().flat_map(|plan| plan.events.clone()).collect(), timelines)
    }

    pub(super) fn lineage(&self) -> Lineage {
        let of_parent = |it: &Arc<Definition>| {
            it.file.iter().chain(&it.code).find_map(|plan| plan.parent.as_ref()).map(Self::definition)
        };
        let mut line: Vec<_> =
            std::iter::successors(Some(self.definition()), of_parent).take(MAX_DEPTH).collect();
        line.reverse();
        Lineage(line)
    }

    fn definition(&self) -> Arc<Definition> {
        let shared = read(&self.shared.definition);
        let Some(own) = &self.own else { return shared };
        Arc::new(Definition {
            build: shared.build.clone(),
            file: shared.file.clone(),
            ..Definition::clone(&read(own))
        })
    }

    /// A change reaches the shared definition too, which is what other files nest.
    fn changed(self, change: impl Fn(&mut Definition)) -> Self {
        for definition in self.own.as_deref().into_iter().chain([&self.shared.definition]) {
            change(Arc::make_mut(&mut definition.write().unwrap_or_else(PoisonError::into_inner)));
        }
        self
    }

    fn coded(self, change: impl Fn(&mut Plan)) -> Self {
        self.changed(|it| change(Arc::make_mut(it.code.get_or_insert_default())))
    }

    fn wired(self, widget: &str, change: impl Fn(&mut super::Block, usize)) -> Self {
        self.coded(|plan| {
            let block = Arc::make_mut(&mut plan.body);
            let part = block.parts.iter().position(|it| *it.key == *widget).unwrap_or_else(|| {
                block.parts.push(Part::new(widget.into(), Some(widget.into()), Maker::Elsewhere));
                block.parts.len() - 1
            });
            change(block, part);
            block.readers = Readers::of(block, 0);
        })
    }

    fn handled(self, name: Option<Name>, handler: Handler) -> Self {
        self.changed(|it| {
            it.handlers.retain(|(known, _)| *known != name);
            it.handlers
                .insert(if name.is_some() { 0 } else { it.handlers.len() }, (name.clone(), handler.clone()));
        })
    }
}

impl IntoElement for &Class {
    type Widget = dyn Widget;

    fn into_element(self) -> Element {
        self.instance()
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
