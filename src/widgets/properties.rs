//! Shorthands for what each control declares.

use crate::locale::Phrase;

/// Makes each row's `Property`, builder and setter, and the widget's `TABLE` of them all. A row is:
///
/// `CONSTANT, builder(argument type), setter: stored type = field, level;`
///
/// Properties that are declared by hand are listed after `also`.
macro_rules! properties {
    ($widget:ident $(, also $($other:ident)*)? {
        $($(#[$doc:meta])* $constant:ident, $name:ident($arg:ty), $set:ident: $type:ty = $($field:ident).+, $level:ident;)*
    }) => {
        impl $widget {
            $(
                $(#[$doc])*
                pub const $constant: $crate::tree::Property<Self, $type> = $crate::tree::Property::new(
                    stringify!($name),
                    $crate::style::Level::$level,
                    |it| &it.$($field).+,
                    |it| &mut it.$($field).+,
                );
            )*

            const TABLE: &'static [&'static dyn $crate::tree::AnyProperty] = &[$($(&Self::$other,)*)? $(&Self::$constant),*];
        }

        impl $crate::tree::Element<$widget> {$(
            $(#[$doc])*
            pub fn $name(self, $name: $arg) -> Self {
                self.with(|it| it.$($field).+ = <$type as $crate::style::PropertyValue>::sanitized($name.into()))
            }
        )*}

        impl $crate::tree::Edit<'_, $widget> {$(
            $(#[$doc])*
            pub fn $set(&mut self, $name: $arg) -> &mut Self {
                self.set($widget::$constant, $name)
            }
        )*}
    };
}

/// Makes the builder that connects each signal.
macro_rules! signals {
    ($widget:ident { $($(#[$doc:meta])* $name:ident($type:ty);)* }) => {
        impl $crate::tree::Element<$widget> {$(
            $(#[$doc])*
            pub fn $name<M: std::any::Any + Send>(self, make: impl Fn($type) -> M + Send + 'static) -> Self {
                self.with(|it| it.$name = $crate::tree::Signal::new(make))
            }
        )*}
    };
}

pub(super) use {properties, signals};

pub(super) fn phrases(all: impl IntoIterator<Item = impl Into<Phrase>>) -> Vec<Phrase> {
    all.into_iter().map(Into::into).collect()
}
