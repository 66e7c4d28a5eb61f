//! The properties that one type of widget has beside the style's.

use super::{Widget, WidgetType};
use crate::{
    opaque::opaque_debug,
    style::{Level, OwnProperty, PropertyInfo, PropertyValue, StyleProperty, Value},
};

/// One field of the widget `W`, of type `T`, with its name and what changing it costs.
///
/// Declare it as a constant and list it in [`Widget::properties`]. It can then be set with its type through
/// [`Edit::set`](super::Edit::set), and by name through [`Edit::set_property`](super::Edit::set_property).
pub struct Property<W, T> {
    name: &'static str,
    doc: &'static str,
    pub(super) level: Level,
    field: fn(&W) -> &T,
    field_mut: fn(&mut W) -> &mut T,
}

opaque_debug!(impl[W, T] Property<W, T> { name, level });

impl<W, T: PropertyValue> Property<W, T> {
    /// A property over the field that the two functions lead to.
    pub const fn new(
        name: &'static str,
        level: Level,
        field: fn(&W) -> &T,
        field_mut: fn(&mut W) -> &mut T,
    ) -> Self {
        Self { name, doc: "", level, field, field_mut }
    }

    /// Says what it is for, in a reference and in tools.
    #[must_use]
    pub const fn doc(mut self, doc: &'static str) -> Self {
        self.doc = doc.trim_ascii();
        self
    }

    /// The property's name, in `snake_case`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Returns whether the value is new.
    pub(super) fn assign(&self, widget: &mut W, value: T) -> bool {
        let (field, value) = ((self.field_mut)(widget), value.sanitized());
        let changed = *field != value;
        if changed {
            *field = value;
        }
        changed
    }
}

impl<W, T> OwnProperty<T> for Property<W, T> {
    fn own_name(&self) -> &'static str {
        self.name
    }
}

/// A [`Property`] of any type, as a row of a widget's table.
pub trait AnyProperty: Sync {
    /// Its name, kind and level.
    fn info(&self) -> PropertyInfo;

    #[doc(hidden)]
    fn read(&self, widget: &dyn Widget) -> Option<Value>;

    /// Returns whether the value is new, or `None` if it is of the wrong kind.
    #[doc(hidden)]
    fn write(&self, widget: &mut dyn Widget, value: Value) -> Option<bool>;
}

impl<W: Widget, T: PropertyValue> AnyProperty for Property<W, T> {
    fn info(&self) -> PropertyInfo {
        PropertyInfo { name: self.name, kind: T::KIND, level: self.level, doc: self.doc }
    }

    fn read(&self, widget: &dyn Widget) -> Option<Value> {
        W::downcast_ref(widget).map(|widget| (self.field)(widget).to_value())
    }

    fn write(&self, widget: &mut dyn Widget, value: Value) -> Option<bool> {
        Some(self.assign(W::downcast_mut(widget)?, T::from_value(value)?))
    }
}

/// The property that a [`Tween`](super::Tween) or [`Keyframes`](super::Keyframes) changes, and the type `T` of its values.
///
/// With a constant such as [`Style::OPACITY`](crate::Style::OPACITY) or `Progress::VALUE`, the compiler checks the name
/// and the values. With a name as a string, both are checked when the animation starts.
pub trait AnimatedProperty<T> {
    /// The property's name, in `snake_case`.
    fn into_name(self) -> String;

    /// Converts one of its values to the form that property tables take.
    fn to_value(value: T) -> Value;
}

impl<S: Into<String>> AnimatedProperty<Value> for S {
    fn into_name(self) -> String {
        self.into()
    }

    fn to_value(value: Value) -> Value {
        value
    }
}

impl<W, T: PropertyValue> AnimatedProperty<T> for Property<W, T> {
    fn into_name(self) -> String {
        self.name.to_owned()
    }

    fn to_value(value: T) -> Value {
        value.to_value()
    }
}

impl<T: PropertyValue> AnimatedProperty<T> for StyleProperty<T> {
    fn into_name(self) -> String {
        self.name().to_owned()
    }

    fn to_value(value: T) -> Value {
        value.to_value()
    }
}
