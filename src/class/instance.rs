//! What the root of an instance carries, and how a game reaches it.

use std::any::Any;

use super::{Class, ClassController, InstanceCx, ScreenSetup, plan::Lineage};
use crate::{
    data::Data,
    diagnostic::Code,
    error::{Error, Result},
    name::Name,
    tree::{
        Behavior, ClassEvent, Edit, Element, Event, EventCx, Reply, Timeline, Tree, View, WidgetId,
        WidgetType,
    },
};

pub(super) struct Instance {
    pub class: Class,
    pub lineage: Lineage,
    pub data: Data,
    pub controllers: Vec<Box<dyn ClassController>>,
    pub is_ticking: bool,
}

impl Instance {
    pub fn new(class: Class, lineage: Lineage, controllers: Vec<Box<dyn ClassController>>) -> Self {
        Self { class, data: lineage.defaults(), lineage, controllers, is_ticking: false }
    }

    pub fn among(behaviors: &mut [Box<dyn Behavior>]) -> Option<&mut Self> {
        behaviors.iter_mut().find_map(|it| (&mut **it as &mut dyn Any).downcast_mut())
    }

    pub fn of(tree: &mut Tree, id: WidgetId) -> Option<&mut Self> {
        Self::among(&mut tree.nodes.get_mut(id)?.behaviors)
    }

    pub fn lacks(&self, what: &'static str, name: &str) -> Error {
        Error::NotInClass { class: self.class.id().into(), what, name: name.into() }
    }
}

impl Behavior for Instance {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if let (Event::Tick(dt), true) = (event, self.is_ticking) {
            cx.send(ClassEvent::Ticked(*dt));
        }
        let is_taken = self.controllers.iter_mut().rev().any(|it| it.event(cx, event) == Reply::Take);
        if is_taken { Reply::Take } else { Reply::Pass }
    }
}

pub(super) fn put(tree: &mut Tree, id: WidgetId, path: &[Name], data: Data) -> Result<()> {
    if Instance::of(tree, id).ok_or(Error::NoInstance)?.data.put(path, data)? {
        mark_stale(tree, id);
    }
    Ok(())
}

fn mark_stale(tree: &mut Tree, id: WidgetId) {
    if tree.dirty.instances.stale.last() != Some(&id) {
        tree.dirty.instances.stale.push(id);
    }
}

impl<W: ?Sized> Element<W> {
    /// Gives an instance a prop or a view model to start with.
    pub fn with_data(mut self, name: &str, data: impl Into<Data>) -> Self {
        let name = name.into();
        if let Some(Err(mistake)) =
            Instance::among(&mut self.parts.behaviors).map(|it| it.lineage.check_prop(&name))
        {
            self = self.with_mistake(Code::UnknownName, mistake);
        }
        self.with_prop(&name, data.into())
    }

    pub(super) fn with_prop(mut self, name: &Name, data: Data) -> Self {
        let outcome = Instance::among(&mut self.parts.behaviors)
            .map(|it| it.data.put(std::slice::from_ref(name), data));
        match outcome.unwrap_or(Err(Error::NoInstance)) {
            Ok(_) => self,
            Err(error) => self.with_mistake(Code::UnknownName, format!("{name} was not set: {error}")),
        }
    }

    pub(crate) fn screen_setup(&mut self) -> Option<ScreenSetup> {
        Instance::among(&mut self.parts.behaviors)?.lineage.tree_plan()?.screen.clone()
    }
}

/// For an instance of a class, or a screen whose tree is one.
impl<W: WidgetType + ?Sized> Edit<'_, W> {
    /// Sets a prop or view model, or with a path such as `"Hero.Health"` a part of one. Only the bindings that read what
    /// differs run.
    pub fn set_data(&mut self, path: &str, data: impl Into<Data>) -> Result<&mut Self> {
        let (id, path) = self.checked_path(path)?;
        put(self.tree, id, &path, data.into())?;
        Ok(self)
    }

    /// Sets data as [`set_data`](Self::set_data) does, from anything that serde can write. It compares as it reads, and builds
    /// only what differs, so a large struct can be handed over in each frame.
    pub fn sync_data(&mut self, path: &str, value: &(impl serde::Serialize + ?Sized)) -> Result<&mut Self> {
        let data = self.view().data(path).replaced_by(value)?;
        self.set_data(path, data)
    }

    /// Adds an item to the list at a path, at `index` or last if there are not that many.
    pub fn insert_data(&mut self, path: &str, index: usize, item: impl Into<Data>) -> Result<&mut Self> {
        let items = self.data_items(path)?;
        items.insert(index.min(items.len()), item.into());
        Ok(self)
    }

    /// Takes an item out of the list at a path, and returns it.
    pub fn remove_data(&mut self, path: &str, index: usize) -> Result<Data> {
        let items = self.data_items(path)?;
        if index >= items.len() {
            return Err(Error::Data(format!("{path:?} has no item {index}, but only {}", items.len())));
        }
        Ok(items.remove(index))
    }

    fn data_items(&mut self, path: &str) -> Result<&mut Vec<Data>> {
        let (id, path) = self.checked_path(path)?;
        mark_stale(self.tree, id);
        Instance::of(self.tree, id).ok_or(Error::NoInstance)?.data.items_at(&path)
    }

    /// The instance and the parts of a path. It warns if the path starts with a name that the class does not have.
    fn checked_path(&mut self, path: &str) -> Result<(WidgetId, Vec<Name>)> {
        let (id, path) = (self.instance_id()?, Name::path(path));
        if let Some((instance, name)) = Instance::of(self.tree, id).zip(path.first())
            && let Err(mistake) = instance.lineage.check_prop(name)
        {
            self.tree.warn(id, Code::UnknownName, mistake);
        }

        Ok((id, path))
    }

    /// Plays one of its class's timelines.
    pub fn play_named(&mut self, timeline: &str) -> Result<&mut Self> {
        let (id, timeline) = self.timeline_named(timeline)?;
        self.other(id)?.play(&timeline)?;
        Ok(self)
    }

    /// Stops one of its class's timelines where it is.
    pub fn stop_named(&mut self, timeline: &str) -> Result<&mut Self> {
        let (id, timeline) = self.timeline_named(timeline)?;
        self.other(id)?.stop(&timeline);
        Ok(self)
    }

    pub(super) fn instance_id(&self) -> Result<WidgetId> {
        self.tree.instance_at(self.id).ok_or(Error::NoInstance)
    }

    fn timeline_named(&mut self, name: &str) -> Result<(WidgetId, Timeline)> {
        let id = self.instance_id()?;
        let instance = Instance::of(self.tree, id).ok_or(Error::NoInstance)?;
        Ok((
            id,
            instance
                .lineage
                .timeline(&name.into())
                .cloned()
                .ok_or_else(|| instance.lacks("timeline", name))?,
        ))
    }
}

/// For an instance of a class, or a screen whose tree is one.
impl<'a, W: WidgetType + ?Sized> View<'a, W> {
    /// The class that it is an instance of.
    pub fn class(&self) -> Option<&'a Class> {
        self.instance().map(|it| &it.class)
    }

    /// What lies at a path in its props and view models, with what two-way bindings have written there.
    pub fn data(&self, path: &str) -> &'a Data {
        self.instance().map_or(&crate::data::ABSENT, |it| it.data.get(path))
    }

    /// The timeline with a name in its own class, or else in the class that it is a part of.
    pub fn timeline(&self, name: &str) -> Option<&'a Timeline> {
        let mut instances =
            self.behavior::<Instance>().into_iter().chain(self.owner().and_then(|it| it.behavior()));
        instances.find_map(|it| it.lineage.timeline(&name.into()))
    }

    pub(super) fn instance(&self) -> Option<&'a Instance> {
        self.tree.get(self.tree.instance_at(self.id())?)?.behavior()
    }
}

impl InstanceCx<'_> {
    /// Starts or stops [`ClassController::tick`]. While it runs the host cannot sleep.
    pub fn set_ticking(&mut self, is_ticking: bool) {
        if let Some(instance) = Instance::of(self.tree, self.id) {
            instance.is_ticking = is_ticking;
            if is_ticking {
                self.tree.timers.ticking.insert(self.id);
            }
        }
    }
}
