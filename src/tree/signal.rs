//! How a widget says that something has happened.

use std::{any::Any, fmt};

use super::{ClassEvent, Payload, Widget, WidgetType};
use crate::{
    data::Data,
    opaque::opaque_debug,
    style::{PropertyValue, Value, ValueKind},
};

type MakeMessage<T> = dyn Fn(T) -> Payload + Send;
type ToValue<T> = fn(&T) -> Value;

/// How a widget turns something that happened, with a value of type `T`, into a message of the game's.
pub struct Signal<T = ()> {
    make: Option<Box<MakeMessage<T>>>,
    /// Its name, once a class routes it.
    route: Option<(&'static str, ToValue<T>)>,
}

impl<T> Signal<T> {
    /// Sends what `make` returns. An enum's variant with one field will do: `Signal::new(Msg::Volume)`.
    pub fn new<M: Any + Send>(make: impl Fn(T) -> M + Send + 'static) -> Self {
        Self { make: Some(Box::new(move |value| Payload::new(make(value)))), route: None }
    }

    /// Sends a clone of the same message each time.
    pub fn message<M: Any + Clone + Send>(message: M) -> Self {
        Self::new(move |_| message.clone())
    }

    /// Whether it sends anything.
    pub fn is_connected(&self) -> bool {
        self.make.is_some() || self.route.is_some()
    }

    pub(crate) fn make(&self, value: T) -> Option<Payload> {
        self.make.as_ref().map(|make| make(value))
    }

    /// What it sends for a value: the event for the class that routes it, and the message that the game connected.
    pub(crate) fn payloads(&self, value: T) -> impl Iterator<Item = Payload> + use<T> {
        [self.routed_event(&value), self.make(value)].into_iter().flatten()
    }

    /// The event for the class that routes it, if one does.
    fn routed_event(&self, value: &T) -> Option<Payload> {
        let (name, to_value) = self.route?;
        let argument = Some(Data::from(to_value(value))).filter(|data| !data.is_none());
        Some(Payload::Class(ClassEvent::raised(name, argument)))
    }
}

impl<T> Default for Signal<T> {
    /// Sends nothing.
    fn default() -> Self {
        Self { make: None, route: None }
    }
}

impl<T> fmt::Debug for Signal<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_connected() { "Signal(connected)" } else { "Signal(none)" })
    }
}

/// What a signal that is in a table can carry: nothing, or what a property can hold.
pub trait SignalValue: 'static {
    #[doc(hidden)]
    const KIND: Option<ValueKind>;

    #[doc(hidden)]
    fn erased(&self) -> Value;
}

impl SignalValue for () {
    const KIND: Option<ValueKind> = None;

    fn erased(&self) -> Value {
        Value::None
    }
}

impl<T: PropertyValue> SignalValue for T {
    const KIND: Option<ValueKind> = Some(<T as PropertyValue>::KIND);

    fn erased(&self) -> Value {
        self.to_value()
    }
}

/// One [`Signal`] of the widget `W`, with its name. List it in [`Widget::signals`], and a class can route it.
pub struct NamedSignal<W, T = ()> {
    name: &'static str,
    field: fn(&mut W) -> &mut Signal<T>,
}

opaque_debug!(impl[W, T] NamedSignal<W, T> { name });

impl<W, T> NamedSignal<W, T> {
    /// The signal that `field` leads to. A two-way binding listens to the one that is named `on_change`.
    pub const fn new(name: &'static str, field: fn(&mut W) -> &mut Signal<T>) -> Self {
        Self { name, field }
    }
}

/// A [`NamedSignal`] of any type, as a row of a widget's table.
pub trait AnySignal: Sync {
    /// Its name, in `snake_case`.
    fn name(&self) -> &'static str;

    /// What it carries.
    fn kind(&self) -> Option<ValueKind>;

    #[doc(hidden)]
    fn route(&self, widget: &mut dyn Widget);
}

impl<W: Widget, T: SignalValue> AnySignal for NamedSignal<W, T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn kind(&self) -> Option<ValueKind> {
        T::KIND
    }

    fn route(&self, widget: &mut dyn Widget) {
        if let Some(widget) = W::downcast_mut(widget) {
            (self.field)(widget).route = Some((self.name, T::erased));
        }
    }
}
