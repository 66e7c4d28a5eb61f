//! The properties that one type of widget has beside the style's.

use super::{Widget, WidgetType};
use crate::{
    opaque::opaque_debug,
    style::{Level, PropertyInfo, PropertyValue, Value},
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
