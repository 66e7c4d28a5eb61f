//! Following routes, and writing back through two-way bindings.

use super::{
    COMMON_EVENTS, Edited, Expr, ModelSource, RouteAction, Routed, Step,
    expr::{Env, modifier_keys},
    instance::{Instance, put},
    listener::Listener,
    plan::Lineage,
    runtime::{ClassCx, LiveBlockId},
};
use crate::{
    data::Data,
    diagnostic::{Code, suggestion_clause},
    error::Result,
    input::{Modifiers, PlayerId},
    name::Name,
    tree::{ClassEvent, CloseScreen, Payload, Reply, Target, Widget, WidgetId},
};

const EVENTS_OF_LISTS_AND_ATTACHMENTS: [&str; 5] =
    ["OnActivate", "OnSelect", "OnSelectionChange", "OnDrop", "OnTriggered"];

/// Who caused what, and where.
#[derive(Clone, Copy)]
struct Cause {
    player: PlayerId,
    source: WidgetId,
    modifiers: Modifiers,
}

impl ClassCx<'_> {
    pub(super) fn listen(&mut self, id: LiveBlockId) {
        let live_block = &self.classes.live_blocks[id];
        for route in &live_block.block.routes {
            let Ok(mut widget) = self.tree.edit(live_block.widgets[route.part]) else { continue };
            let listeners = self.classes.listeners.entry(widget.id).or_default();
            if !listeners.contains(&id) {
                listeners.push(id);
            }
            let is_of_its_class = live_block.owner != widget.id
                && widget.view().behavior::<Instance>().is_some_and(|it| it.lineage.has_event(&route.event));
            let own = &mut *widget.tree.nodes[widget.id].widget;
            match own.signals().iter().find(|it| route.event.is(it.name())) {
                _ if is_of_its_class || matches!(route.action, RouteAction::ShareProp(_)) => {}
                Some(signal) => signal.route(own),
                None if COMMON_EVENTS.iter().any(|it| route.event.is(it.0)) => {
                    Listener::add(&mut widget, &route.event);
                }
                // A file's routes have been checked, and may be for an attachment's event.
                None if !live_block.is_built
                    && !EVENTS_OF_LISTS_AND_ATTACHMENTS.iter().any(|it| route.event.is(it)) =>
                {
                    let known =
                        own.signals().iter().map(|it| it.name()).chain(COMMON_EVENTS.iter().map(|it| it.0));
                    let help = suggestion_clause(route.event.as_str(), known);
                    widget.view().warn(
                        Code::UnknownName,
                        format!("there is no event {:?} to route{help}", route.event),
                    );
                }
                None => {}
            }
        }
    }

    /// Reports each of an instance's handlers that no route, event or cue of its class leads to.
    pub(super) fn check_handlers(&self, id: WidgetId, lineage: &Lineage) {
        for name in lineage.0.iter().flat_map(|it| &it.handlers).filter_map(|(name, _)| name.as_ref()) {
            let known = || lineage.plans().flat_map(|plan| plan.handlers.iter().chain(&plan.events));
            if known().all(|known| known != name) {
                let help = suggestion_clause(name.as_str(), known().map(Name::as_str));
                self.tree.warn(
                    id,
                    Code::UnknownName,
                    format!("nothing in its class leads to the handler {name:?}{help}"),
                );
            }
        }
    }

    pub(super) fn stop_listening(&mut self, id: LiveBlockId) -> Option<()> {
        let live_block = self.classes.live_blocks.get(id)?;
        for widget in live_block.block.routes.iter().map(|route| live_block.widgets[route.part]) {
            let Some(listeners) = self.classes.listeners.get_mut(&widget) else { continue };
            listeners.retain(|it| *it != id);
            if listeners.is_empty() {
                self.classes.listeners.remove(&widget);
            }
        }
        Some(())
    }

    /// Follows the routes, or calls the controllers, that an event of this widget's leads to.
    pub fn hear(&mut self, event: ClassEvent, player: PlayerId, source: WidgetId, modifiers: Modifiers) {
        let cause = Cause { player, source, modifiers };
        self.run();
        match event {
            ClassEvent::Raised { name, arguments } => self.raise(source, &name, &arguments, cause),
            ClassEvent::Emitted { name, arguments } => self.emit(source, &name, arguments, cause),
            ClassEvent::Cued(name) => {
                let is_root = self.tree.get(source).is_some_and(|view| view.behavior::<Instance>().is_some());
                if let Some(instance) = if is_root { Some(source) } else { self.tree.owner_of(source) } {
                    self.emit(instance, &name, Vec::new(), cause);
                }
            }
            ClassEvent::Ticked(dt) => {
                self.tree.timers.ticking.insert(source);
                self.hook(source, None, |controller, cx| controller.tick(cx, dt));
            }
        }
        self.run();
    }

    /// Each route of a widget's for this name, with its live block.
    fn routes(&self, widget: WidgetId, event: &Name) -> Vec<(LiveBlockId, RouteAction)> {
        let of_live_block = |&id: &LiveBlockId| {
            let live_block = &self.classes.live_blocks[id];
            let routes = live_block
                .block
                .routes
                .iter()
                .filter(move |it| live_block.widgets[it.part] == widget && it.event == *event);
            routes.map(move |route| (id, route.action.clone()))
        };
        self.classes.listeners.get(&widget).into_iter().flatten().flat_map(of_live_block).collect()
    }

    fn raise(&mut self, widget: WidgetId, event: &Name, arguments: &[Data], cause: Cause) {
        // A host then means the class's event, and not its root's.
        let is_declared = Instance::of(self.tree, widget).is_some_and(|it| it.lineage.has_event(event));
        let mut routes = self.routes(widget, event);
        routes
            .retain(|(live_block, _)| !is_declared || self.classes.live_blocks[*live_block].owner == widget);
        // A handler should find the data already changed.
        routes.sort_by_key(|(_, action)| !matches!(action, RouteAction::WriteBack(..)));
        for (live_block, action) in routes {
            _ = self.action(live_block, widget, &action, arguments, cause);
        }
    }

    fn emit(&mut self, instance: WidgetId, event: &Name, arguments: Vec<Data>, cause: Cause) {
        let mut routes = self.routes(instance, event);
        routes.retain(|(live_block, action)| {
            self.classes.live_blocks[*live_block].owner != instance
                && !matches!(action, RouteAction::ShareProp(_))
        });
        if routes.is_empty() {
            self.handle(instance, event, arguments, cause);
        } else {
            let cause = Cause { source: instance, ..cause };
            for (live_block, action) in routes {
                _ = self.action(live_block, instance, &action, &arguments, cause)
            }
        }
    }

    fn action(
        &mut self,
        id: LiveBlockId,
        widget: WidgetId,
        action: &RouteAction,
        carried: &[Data],
        cause: Cause,
    ) -> Option<()> {
        let live_block = self.classes.live_blocks.get(id)?;
        let owner = live_block.owner;
        let env = Env {
            own: Instance::of(self.tree, owner)?.data.clone(),
            items: live_block.seen.items.clone(),
            arguments: carried.to_vec(),
            modifiers: modifier_keys(cause.modifiers),
        };
        let arguments = |written: &Option<Vec<Expr>>| {
            written.as_ref().map_or_else(
                || carried.to_vec(),
                |all| all.iter().map(|it| it.evaluate(&env, &self.tree.resources.theme)).collect(),
            )
        };
        match action {
            RouteAction::Handle(name, written) => self.handle(owner, name, arguments(written), cause)?,
            RouteAction::Emit(name, written) => self.emit(owner, name, arguments(written), cause),
            RouteAction::WriteBack(property, steps) => {
                let value = self.tree.get(widget)?.property(property.as_str())?;
                self.write(owner, resolve(steps, &env), value.into(), cause)?;
                // The arguments of the routes that follow may read a loop's item.
                self.run();
            }
            RouteAction::Set(steps, expr) => {
                self.write(
                    owner,
                    resolve(steps, &env),
                    expr.evaluate(&env, &self.tree.resources.theme),
                    cause,
                )?;
                self.run();
            }
            RouteAction::Operate(name, operate) => {
                // The copies of a loop's body all have the same ids, and each means its own.
                let mut widgets = live_block.block.parts.iter().zip(&live_block.widgets);
                let own =
                    widgets.find(|(part, _)| part.name.as_ref() == Some(name)).map(|(_, &widget)| widget);
                let target = own.or_else(|| Some(self.tree.find::<dyn Widget>(owner, name).ok()?.id()))?;
                operate(&mut self.tree.edit(target).ok()?);
            }
            RouteAction::ShareProp(_) => {}
            RouteAction::Play(name) => {
                if let Some(error) = self.tree.edit(owner).ok()?.play_named(name.as_str()).err() {
                    self.tree.warn(owner, Code::NotShown, error);
                }
            }
            RouteAction::Stop(name) => _ = self.tree.edit(owner).ok()?.stop_named(name.as_str()),
            RouteAction::Focus(name) => {
                let target = self.tree.find::<dyn Widget>(owner, name).ok()?.id();
                self.tree.edit(target).ok()?.focus_for(cause.player);
            }
            RouteAction::CloseScreen => self.say(Payload::new(CloseScreen), cause),
        }
        Some(())
    }

    fn handle(&mut self, instance: WidgetId, name: &Name, arguments: Vec<Data>, cause: Cause) -> Option<()> {
        let routed = Routed { name: name.as_str().into(), arguments, instance };
        let class = Instance::of(self.tree, instance)?.class.clone();
        let take = |all: &mut [Box<dyn super::ClassController>], cx: &mut super::InstanceCx| {
            all.iter_mut().rev().any(|it| it.route(cx, &routed) == Reply::Take)
        };
        if self.with_controllers(instance, Some(cause.player), take) != Some(true) {
            let lineage = class.lineage();
            let handlers = lineage.0.iter().rev().flat_map(|it| &it.handlers);
            let message = handlers
                .filter(|it| it.0.as_ref().is_none_or(|known| known == name))
                .find_map(|it| it.1(&routed));
            self.say(message.unwrap_or_else(|| Payload::new(routed)), cause);
        }
        Some(())
    }

    fn say(&mut self, value: Payload, Cause { player, source, .. }: Cause) {
        self.classes.sent.push(value.sent_by(player, Some(source)));
    }

    /// Changes an instance's data, and that of whoever it has it from.
    fn write(&mut self, id: WidgetId, mut path: Vec<Name>, value: Data, cause: Cause) -> Option<()> {
        let is_new =
            path.len() > 1 && Instance::of(self.tree, id)?.data.at(&path).0 == crate::data::DataValue::Absent;
        let outcome = put(self.tree, id, &path, value.clone());
        self.check_write(outcome, &path, cause)?;
        if is_new {
            let mistake =
                format!("its value makes a new field {}, which the game's data did not have", dotted(&path));
            self.tree.warn(cause.source, Code::UnknownName, mistake);
        }
        let lineage = Instance::of(self.tree, id)?.lineage.clone();
        let model = lineage.plans().flat_map(|plan| &plan.models).find(|it| it.name == path[0]);
        let shared = self.routes(id, &path[0]).into_iter().find_map(|(live_block, action)| match action {
            RouteAction::ShareProp(steps) => Some((&self.classes.live_blocks[live_block], steps)),
            _ => None,
        });
        let instance = match (shared, model) {
            (Some((live_block, steps)), _) => {
                return self.write(
                    live_block.owner,
                    [&resolve(&steps, &live_block.seen), &path[1..]].concat(),
                    value,
                    cause,
                );
            }
            (None, Some(model)) if model.source == ModelSource::Global => {
                path[0] = model.key.clone();
                let outcome = self.classes.set_global(self.tree, &path, value.clone());
                self.check_write(outcome, &path, cause)?;
                None
            }
            (None, Some(model)) if let Some(provider) = self.provider(id, &model.key) => {
                path[0] = model.key.clone();
                return self.write(provider, path, value, cause);
            }
            _ => Some(id),
        };
        self.say(Payload::new(Edited { instance, path: dotted(&path), value }), cause);
        Some(())
    }

    /// Reports a write that has failed, and is then `None`.
    fn check_write(&self, outcome: Result<()>, path: &[Name], cause: Cause) -> Option<()> {
        let fault = |error| format!("its value was not written to {}: {error}", dotted(path));
        outcome.map_err(|error| self.tree.warn(cause.source, Code::WriteFailed, fault(error))).ok()
    }
}

fn resolve(steps: &[Step], env: &Env) -> Vec<Name> {
    let name = |step: &Step| match step {
        Step::Name(name) => name.clone(),
        Step::IndexOf(depth) => format!("{:?}", env.root(super::Root::Index(*depth))).as_str().into(),
    };
    steps.iter().map(name).collect()
}

fn dotted(path: &[Name]) -> String {
    path.iter().map(Name::as_str).collect::<Vec<_>>().join(".")
}
