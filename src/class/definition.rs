//! The builders by which a game defines a class, or adds to one.

use std::{
    any::Any,
    sync::{Arc, PoisonError, RwLock},
};

use serde::de::DeserializeOwned;

use super::{
    BindingTarget, ClassController, DataBinding, Expr, Maker, Part, Path, Plan, Root, Route, RouteAction,
    Routed,
    plan::{Build, Class, Definition, Handler, MakeController, Shared},
};
use crate::{
    data::Data,
    name::Name,
    style::Condition,
    tree::{ClassId, IntoElement, Payload, Timeline},
};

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
        Self::empty(id.into()).with_code_plan(|plan| plan.parent = Some(self.clone()))
    }

    /// Gives it a tree of its own. The bindings and routes of its ancestors go to the widgets there with the same names.
    #[must_use]
    pub fn tree<E: IntoElement>(self, build: impl Fn() -> E + Send + Sync + 'static) -> Self {
        let build: Build = Arc::new(move || build().into_element().erase());
        self.changed(|it| {
            it.build = Some(build.clone());
            it.file = None;
        })
    }

    /// Declares a value that a host may set or bind.
    #[must_use]
    pub fn prop(self, name: &str, default: impl Into<Data>) -> Self {
        let default = default.into();
        self.with_code_plan(|plan| {
            plan.props.retain(|(known, _)| !known.is(name));
            plan.props.push((name.into(), default.clone()));
        })
    }

    /// Declares an event that its controller [emits](super::InstanceCx::emit) and a host may route.
    #[must_use]
    pub fn event(self, name: &str) -> Self {
        self.with_code_plan(|plan| plan.events.push(name.into()))
    }

    /// Keeps a property of the widget with this name at what lies at a path in the instance's data.
    #[must_use]
    pub fn bind_data(self, widget: &str, property: &str, path: &str) -> Self {
        let expr = Expr::Read(Path { root: Root::Own, names: Name::path(path).into() });
        self.with_part(widget, |block, part| {
            block.bindings.push(DataBinding {
                part,
                target: BindingTarget::Property(property.into(), Condition::default()),
                expr: expr.clone(),
                default: None,
            });
        })
    }

    /// Sends an event of the widget with this name, such as `on_click`, to a handler: see [`Routed`].
    #[must_use]
    pub fn route(self, widget: &str, event: &str, handler: &str) -> Self {
        let this = self.with_code_plan(|plan| {
            plan.handlers.retain(|known| !known.is(handler));
            plan.handlers.push(handler.into());
        });
        this.with_part(widget, |block, part| {
            block.routes.retain(|it| {
                !(it.part == part
                    && it.event.is(event)
                    && matches!(&it.action, RouteAction::Handle(known, _) if known.is(handler)))
            });
            block.routes.push(Route {
                part,
                event: event.into(),
                action: RouteAction::Handle(handler.into(), None),
            });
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
        self.with_code_plan(|plan| {
            plan.timelines.retain(|(known, _)| !known.is(name));
            plan.timelines.push((name.into(), timeline.clone()));
        })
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

    pub(crate) fn set_file(&self, plan: Arc<Plan>) {
        _ = self.clone().changed(|it| {
            it.file = Some(plan.clone());
            it.build = None;
        });
    }

    /// Its props with their defaults, its events and its timelines.
    pub(crate) fn declared(&self) -> (Data, Vec<Name>, Vec<Name>) {
        let lineage = self.lineage();
        let timelines = lineage.plans().flat_map(|plan| &plan.timelines).map(|it| it.0.clone()).collect();
        (lineage.defaults(), lineage.plans().flat_map(|plan| plan.events.clone()).collect(), timelines)
    }

    /// A change reaches the shared definition too, which is what other files nest.
    fn changed(self, change: impl Fn(&mut Definition)) -> Self {
        for definition in self.own.as_deref().into_iter().chain([&self.shared.definition]) {
            change(Arc::make_mut(&mut definition.write().unwrap_or_else(PoisonError::into_inner)));
        }
        self
    }

    fn with_code_plan(self, change: impl Fn(&mut Plan)) -> Self {
        self.changed(|it| change(Arc::make_mut(it.code.get_or_insert_default())))
    }

    fn with_part(self, widget: &str, change: impl Fn(&mut super::Block, usize)) -> Self {
        self.with_code_plan(|plan| {
            let block = Arc::make_mut(&mut plan.body);
            let part = block.parts.iter().position(|it| *it.key == *widget).unwrap_or_else(|| {
                block.parts.push(Part::new(widget.into(), Some(widget.into()), Maker::Elsewhere));
                block.parts.len() - 1
            });
            change(block, part);
            block.index_readers(0);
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
