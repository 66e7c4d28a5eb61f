//! An instance's hooks, and the messages that its routes send.

use std::{any::Any, sync::Arc, time::Duration};

use crate::{
    data::Data,
    error::{Error, Result},
    input::PlayerId,
    name::Name,
    opaque::opaque_debug,
    tree::{ClassEvent, Edit, Event, EventCx, Payload, Reply, Sent, Target, Tree, View, WidgetId},
};

/// What an instance of a [`Class`](super::Class) does for itself. Every hook has a default, and an ancestor's controller
/// goes through its life before a subclass's.
pub trait ClassController: Send + 'static {
    /// Its widgets exist, and no binding has run yet.
    fn pre_construct(&mut self, _cx: &mut InstanceCx) {}

    /// Its bindings have run, its loops are filled and its routes are attached.
    fn initialized(&mut self, _cx: &mut InstanceCx) {}

    /// It has its place on a screen, and is about to be drawn for the first time.
    fn construct(&mut self, _cx: &mut InstanceCx) {}

    /// An update has come, after [`InstanceCx::set_ticking`].
    fn tick(&mut self, _cx: &mut InstanceCx, _dt: Duration) {}

    /// Its widgets are gone. It can still send messages.
    fn destruct(&mut self, _cx: &mut InstanceCx) {}

    /// One of its routes has led here. Taking it keeps it from the game.
    fn route(&mut self, _cx: &mut InstanceCx, _routed: &Routed) -> Reply {
        Reply::Pass
    }

    /// Its root has an event, or one of its widgets has passed one. Focus rests on the root only if it is `focusable`.
    fn event(&mut self, _cx: &mut EventCx, _event: &Event) -> Reply {
        Reply::Pass
    }
}

/// The message of a route such as `OnClick -> Buy(item.Id)` that no controller or [`Class::on`](super::Class::on) has
/// taken, or of an event that is emitted where no host hears it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Routed {
    /// The handler, as the route spells it.
    pub name: Arc<str>,
    /// The arguments that the route gives, or if it gives none, those of the event.
    pub arguments: Vec<Data>,
    /// The instance whose route it is.
    pub instance: WidgetId,
}

impl Routed {
    /// Whether it is for this handler, in any letter case.
    pub fn is(&self, handler: &str) -> bool {
        Name::from(handler).is(&self.name)
    }

    /// An argument, which has no value if there are not that many.
    pub fn argument(&self, index: usize) -> &Data {
        self.arguments.get(index).unwrap_or(&crate::data::ABSENT)
    }
}

/// The message that a two-way binding has changed data.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edited {
    /// The instance that has the data, or `None` if it is the UI's.
    pub instance: Option<WidgetId>,
    /// The path of what has changed within the data, as in `Settings.Volume`.
    pub path: String,
    /// What is there now.
    pub value: Data,
}

/// Lent to a [`ClassController`]'s hooks.
pub struct InstanceCx<'a> {
    pub(super) tree: &'a mut Tree,
    pub(super) id: WidgetId,
    pub(super) player: PlayerId,
    pub(super) sent: &'a mut Vec<Sent>,
    pub(super) is_in_designer: bool,
}

opaque_debug!(InstanceCx<'_>);

impl InstanceCx<'_> {
    /// The instance's root.
    pub fn id(&self) -> WidgetId {
        self.id
    }

    /// Whose input or screen it is.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// Whether the UI only [previews](crate::Ui::set_designing) it, so that it should show made-up data.
    pub fn is_in_designer(&self) -> bool {
        self.is_in_designer
    }

    /// The instance, for its data and its widgets by name.
    pub fn view(&self) -> Result<View<'_>> {
        self.tree.get(self.id).ok_or(Error::StaleHandle)
    }

    /// The instance, for changing its data and its widgets.
    pub fn this(&mut self) -> Result<Edit<'_>> {
        self.tree.edit(self.id)
    }

    /// Changes any widget. An error if it is gone.
    pub fn edit<T: Target>(&mut self, target: T) -> Result<Edit<'_, T::Widget>> {
        self.tree.edit(target)
    }

    /// Sends the game a message.
    pub fn send(&mut self, message: impl Any + Send) {
        self.sent.push(Payload::new(message).sent_by(self.player, Some(self.id)));
    }

    /// Raises one of the class's events, for its host to route.
    pub fn emit(&mut self, event: &str, arguments: impl IntoIterator<Item = Data>) {
        self.send(ClassEvent::Emitted { name: event.into(), arguments: arguments.into_iter().collect() });
    }
}
