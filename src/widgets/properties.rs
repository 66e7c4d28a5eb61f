//! Shorthands for what each control declares.

use crate::locale::Phrase;

/// Makes each row's `Property`, builder and setter, and the widget's `TABLE` of them all. A row is:
///
/// `CONSTANT, builder(argument type), setter: stored type = field, level;`
///
/// Properties that are declared by hand are listed after `also`.
macro_rules! properties {
    ($widget:ident $(, also $($other:ident)*)? {
        $($(#[doc = $doc:literal])* $constant:ident, $name:ident($arg:ty), $set:ident: $type:ty = $($field:ident).+, $level:ident;)*
    }) => {
        impl $widget {
            $(
                $(#[doc = $doc])*
                pub const $constant: $crate::tree::Property<Self, $type> = $crate::tree::Property::<Self, $type>::new(
                    stringify!($name),
                    $crate::style::Level::$level,
                    |it| &it.$($field).+,
                    |it| &mut it.$($field).+,
                ).doc(concat!($($doc),*));
            )*

            const TABLE: &'static [&'static dyn $crate::tree::AnyProperty] = &[$($(&Self::$other,)*)? $(&Self::$constant),*];
        }

        impl $crate::tree::Element<$widget> {$(
            $(#[doc = $doc])*
            pub fn $name(self, $name: $arg) -> Self {
                self.with(|it| it.$($field).+ = <$type as $crate::style::PropertyValue>::sanitized($name.into()))
            }
        )*}

        impl $crate::tree::Edit<'_, $widget> {$(
            $(#[doc = $doc])*
            pub fn $set(&mut self, $name: $arg) -> &mut Self {
                self.set($widget::$constant, $name)
            }
        )*}
    };
}

/// Gives a property that is declared by hand its own doc comment.
macro_rules! documented {
    ($($(#[doc = $doc:literal])* $visibility:vis const $constant:ident: $type:ty = $property:expr;)*) => {$(
        $(#[doc = $doc])*
        $visibility const $constant: $type = <$type>::doc($property, concat!($($doc),*));
    )*};
}

/// Makes the builder that connects each signal, and the widget's table of `SIGNALS`. One with no value comes after `also`.
macro_rules! signals {
    ($widget:ident $(, also $other:ident)? { $($(#[$doc:meta])* $name:ident($type:ty);)* }) => {
        impl $widget {
            const SIGNALS: &'static [&'static dyn $crate::tree::AnySignal] = &[
                $(&$crate::tree::NamedSignal::<Self, $type>::new(stringify!($name), |it| &mut it.$name),)*
                $(&$crate::tree::NamedSignal::<Self>::new(stringify!($other), |it| &mut it.$other))?
            ];
        }

        impl $crate::tree::Element<$widget> {$(
            $(#[$doc])*
            pub fn $name<M: std::any::Any + Send>(self, make: impl Fn($type) -> M + Send + 'static) -> Self {
                self.with(|it| it.$name = $crate::tree::Signal::new(make))
            }
        )*}
    };
}

pub(super) use {documented, properties, signals};

pub(super) fn phrases(all: impl IntoIterator<Item = impl Into<Phrase>>) -> Vec<Phrase> {
    all.into_iter().map(Into::into).collect()
}
