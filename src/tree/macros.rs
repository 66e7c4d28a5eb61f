//! The `properties!` and `signals!` macros, which declare what others may set on a widget and hear from it.

/// Declares the properties of a widget, each with a typed constant, a builder and a setter.
///
/// A row is `CONSTANT, builder(argument type), setter: stored type = field, level;`. The
/// [`Level`](crate::widget::Level) says what a change costs. The macro also makes the constant `PROPERTIES`, for
/// [`Widget::properties`](crate::Widget::properties) to return. Constants that are written by hand join that table if
/// they are listed after the widget, as in `for Meter, also LABELS { .. }`.
///
/// Rust lets only this crate add methods to [`Element`](crate::Element) and [`Edit`](crate::Edit), so a game's builders
/// and setters go into two traits, which the first line names. The built-in widgets leave the names out.
///
/// ```
/// use proscenium::{prelude::*, widget::*};
///
/// #[derive(Default)]
/// pub struct Meter {
///     level: f32,
/// }
///
/// properties!(pub trait MeterBuilder, MeterEdit for Meter {
///     /// How full it is, from 0 to 1.
///     LEVEL, level(f32), set_level: f32 = level, Paint;
/// });
///
/// impl Widget for Meter {
///     fn properties(&self) -> &'static [&'static dyn AnyProperty] {
///         Self::PROPERTIES
///     }
/// }
///
/// let mut ui = Ui::new();
/// let hud = ui.player(PlayerId::ONE).open(Layer::GAME, Element::new(Meter::default()).level(1.0).name("Fuel"));
/// let fuel = ui.find::<Meter>(hud, "Fuel")?;
/// ui.edit(fuel)?.set_level(0.4);
/// # Ok::<(), proscenium::Error>(())
/// ```
#[macro_export]
macro_rules! properties {
    ($visibility:vis trait $builders:ident, $setters:ident for $widget:ty $(, also $($other:ident)*)? {
        $($(#[doc = $doc:literal])* $constant:ident, $name:ident($arg:ty), $set:ident: $type:ty = $($field:ident).+, $level:ident;)*
    }) => {
        $crate::properties!(@constants $widget [$($($other)*)?] $([$($doc)*] $constant $name: $type = $($field).+, $level;)*);

        #[doc = concat!("The builders of the properties of `", stringify!($widget), "`.")]
        $visibility trait $builders {$(
            $(#[doc = $doc])*
            #[must_use]
            fn $name(self, $name: $arg) -> Self;
        )*}

        impl $builders for $crate::Element<$widget> {$(
            $crate::properties!(@builder fn $name($arg): $type = $($field).+);
        )*}

        #[doc = concat!("The setters of the properties of `", stringify!($widget), "`.")]
        $visibility trait $setters {$(
            $(#[doc = $doc])*
            fn $set(&mut self, $name: $arg) -> &mut Self;
        )*}

        impl $setters for $crate::Edit<'_, $widget> {$(
            fn $set(&mut self, $name: $arg) -> &mut Self {
                self.set(<$widget>::$constant, $name)
            }
        )*}
    };
    (@constants $widget:ty [$($other:ident)*] $([$($doc:literal)*] $constant:ident $name:ident: $type:ty = $($field:ident).+, $level:ident;)*) => {
        impl $widget {
            $(
                $(#[doc = $doc])*
                pub const $constant: $crate::widget::Property<Self, $type> = $crate::widget::Property::<Self, $type>::new(
                    stringify!($name),
                    $crate::widget::Level::$level,
                    |widget| &widget.$($field).+,
                    |widget| &mut widget.$($field).+,
                ).doc(concat!($($doc),*));
            )*

            const PROPERTIES: &'static [&'static dyn $crate::widget::AnyProperty] = &[$(&Self::$other,)* $(&Self::$constant),*];
        }
    };
    (@builder $(#[doc = $doc:literal])* $visibility:vis fn $name:ident($arg:ty): $type:ty = $($field:ident).+) => {
        $(#[doc = $doc])*
        $visibility fn $name(self, $name: $arg) -> Self {
            self.with(|widget| widget.$($field).+ = <$type as $crate::widget::PropertyValue>::sanitized($name.into()))
        }
    };
    ($widget:ident $(, also $($other:ident)*)? {
        $($(#[doc = $doc:literal])* $constant:ident, $name:ident($arg:ty), $set:ident: $type:ty = $($field:ident).+, $level:ident;)*
    }) => {
        $crate::properties!(@constants $widget [$($($other)*)?] $([$($doc)*] $constant $name: $type = $($field).+, $level;)*);

        impl $crate::Element<$widget> {$(
            $crate::properties!(@builder $(#[doc = $doc])* pub fn $name($arg): $type = $($field).+);
        )*}

        impl $crate::Edit<'_, $widget> {$(
            $(#[doc = $doc])*
            pub fn $set(&mut self, $name: $arg) -> &mut Self {
                self.set($widget::$constant, $name)
            }
        )*}
    };
}

/// Declares the signals of a widget, each with the builder that connects it to a message of the game's.
///
/// A row names a field of type [`Signal`](crate::widget::Signal). The builder of `on_change(f32);` takes a function
/// from the value to a message, and the builder of `on_full;` takes the message itself. The macro also makes the constant
/// `SIGNALS`, for [`Widget::signals`](crate::Widget::signals) to return, which lets a `.dui` file route them.
///
/// As with [`properties!`], a game names a trait for the builders, and the built-in widgets leave the name out.
///
/// ```
/// use proscenium::{prelude::*, widget::*};
///
/// #[derive(Default)]
/// pub struct Meter {
///     on_change: Signal<f32>,
///     on_full: Signal,
/// }
///
/// signals!(pub trait MeterSignals for Meter {
///     /// Sends what `make` returns for each new level.
///     on_change(f32);
///     /// Sends a clone of `message` each time that the meter fills up.
///     on_full;
/// });
///
/// impl Widget for Meter {
///     fn signals(&self) -> &'static [&'static dyn AnySignal] {
///         Self::SIGNALS
///     }
/// }
///
/// #[derive(Clone)]
/// enum Fuel { Level(f32), Full }
///
/// let meter = Element::new(Meter::default()).on_change(Fuel::Level).on_full(Fuel::Full);
/// ```
#[macro_export]
macro_rules! signals {
    ($visibility:vis trait $builders:ident for $widget:ty { $($(#[doc = $doc:literal])* $name:ident $(($type:ty))?;)* }) => {
        $crate::signals!(@table $widget [$($name $(($type))?;)*]);

        #[doc = concat!("The builders that connect the signals of `", stringify!($widget), "`.")]
        $visibility trait $builders {$(
            $crate::signals!(@declare $(#[doc = $doc])* $name $(($type))?);
        )*}

        impl $builders for $crate::Element<$widget> {$(
            $crate::signals!(@builder fn $name $(($type))?);
        )*}
    };
    (@table $widget:ty [$($name:ident $(($type:ty))?;)*]) => {
        impl $widget {
            const SIGNALS: &'static [&'static dyn $crate::widget::AnySignal] = &[$(
                &$crate::widget::NamedSignal::<Self $(, $type)?>::new(stringify!($name), |widget| &mut widget.$name)
            ),*];
        }
    };
    (@declare $(#[doc = $doc:literal])* $name:ident($type:ty)) => {
        $(#[doc = $doc])*
        #[must_use]
        fn $name<M: ::std::any::Any + Send>(self, make: impl Fn($type) -> M + Send + 'static) -> Self;
    };
    (@declare $(#[doc = $doc:literal])* $name:ident) => {
        $(#[doc = $doc])*
        #[must_use]
        fn $name(self, message: impl ::std::any::Any + Clone + Send) -> Self;
    };
    (@builder $(#[doc = $doc:literal])* $visibility:vis fn $name:ident($type:ty)) => {
        $(#[doc = $doc])*
        $visibility fn $name<M: ::std::any::Any + Send>(self, make: impl Fn($type) -> M + Send + 'static) -> Self {
            self.with(|widget| widget.$name = $crate::widget::Signal::new(make))
        }
    };
    (@builder $(#[doc = $doc:literal])* $visibility:vis fn $name:ident) => {
        $(#[doc = $doc])*
        $visibility fn $name(self, message: impl ::std::any::Any + Clone + Send) -> Self {
            self.with(|widget| widget.$name = $crate::widget::Signal::message(message))
        }
    };
    ($widget:ident { $($(#[doc = $doc:literal])* $name:ident $(($type:ty))?;)* }) => {
        $crate::signals!(@table $widget [$($name $(($type))?;)*]);

        impl $crate::Element<$widget> {$(
            $crate::signals!(@builder $(#[doc = $doc])* pub fn $name $(($type))?);
        )*}
    };
}
