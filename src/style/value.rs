//! Property values with their types erased, for code that reaches properties by name.

use std::fmt;

use glam::Vec2;

use super::{
    Align, AlignContent, Anchor, AutoMargin, CursorShape, Flow, FocusGroup, GridSpan, HitTest, Justify,
    Length, Neighbor, Scale, Scroll, Skew, Template, Theme, Tracks, Visibility,
};
use crate::input::{BindingSlot, OnConflict};
use crate::name;
use crate::{
    color::Color,
    description::Role,
    geometry::{Corners, Direction, Edges, sanitize},
    gradient::Gradient,
    input::TextKind,
    locale::{Language, Phrase, ReadingDirection},
    paint::{BlendMode, Brush, FillRule, Filter, LineCap, LineJoin, Mask, Path, Shadow, SpriteSheet},
    text::{Font, FontWeight, TextAlign, TextBlock, TextOverflow},
};

/// The work that a change causes. It is done once, in the next frame, for the widgets concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// The widget's style is worked out again, from the theme, its state and its parent.
    Style,
    /// [`Widget::arrange`](crate::Widget::arrange) is called again, if the widget arranges. `Style`, `Layout` and
    /// `Paint` do that too.
    Arrange,
    /// It is measured, laid out and painted again.
    Layout,
    /// It and its descendants are placed again, with no layout, shaping or painting.
    Compose,
    /// It is painted again.
    Paint,
}

/// One row of a widget's property table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PropertyInfo {
    /// Its name, in `snake_case`.
    pub name: &'static str,
    /// The kind of value that the property takes.
    pub kind: ValueKind,
    /// What changing it costs.
    pub level: Level,
    /// What it is for, if its widget says.
    pub doc: &'static str,
}

/// A type that a property can have.
pub trait PropertyValue: PartialEq + Sized + 'static {
    /// The kind of [`Value`] that it converts to and from.
    const KIND: ValueKind;

    /// Erases its type.
    fn to_value(&self) -> Value;

    /// Recovers it, if the value is of the right kind.
    fn from_value(value: Value) -> Option<Self>;

    /// Replaces what would do harm, such as NaN. Every setter calls this first.
    #[must_use]
    fn sanitized(self) -> Self {
        self
    }
}

macro_rules! values {
    ($($variant:ident($type:ty), $words:literal, $sanitize:expr;)*) => {
        /// The value of any property.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Value {
            /// An optional property that is not set.
            None,
            /// One of the variants of an enum, by name.
            Word(&'static str),
            $(#[doc = concat!("Holds ", $words, ".")] $variant($type),)*
        }

        /// The kind of [`Value`] that a property takes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum ValueKind {
            /// One of these words.
            Word(&'static [&'static str]),
            $(#[doc = concat!("Takes ", $words, ".")] $variant,)*
        }

        impl ValueKind {
            /// All but words.
            pub(crate) const PLAIN: &[Self] = &[$(Self::$variant),*];

            /// Converts a value to what a property of this kind would hold, or returns `None` if it cannot.
            pub fn admit(self, value: Value) -> Option<Value> {
                match (self, value.widened_to(self)) {
                    (Self::Word(words), Value::Word(word)) => name::find(words.iter().copied(), word, |word| word).map(Value::Word),
                    (Self::Word(words), Value::Text(text)) => name::find(words.iter().copied(), &text, |word| word).map(Value::Word),
                    $((Self::$variant, Value::$variant(value)) => Some(Value::$variant(value.sanitized())),)*
                    _ => None,
                }
            }
        }

        impl fmt::Display for ValueKind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    Self::Word(words) => write!(f, "one of {}", words.join(", ")),
                    $(Self::$variant => f.write_str($words),)*
                }
            }
        }

        $(
            impl From<$type> for Value {
                fn from(value: $type) -> Self {
                    Self::$variant(value)
                }
            }

            impl PropertyValue for $type {
                const KIND: ValueKind = ValueKind::$variant;

                fn to_value(&self) -> Value {
                    Value::$variant(self.to_owned())
                }

                fn from_value(value: Value) -> Option<Self> {
                    match value.widened_to(Self::KIND) {
                        Value::$variant(value) => Some(value),
                        _ => None,
                    }
                }

                fn sanitized(self) -> Self {
                    let sanitize: fn(Self) -> Self = $sanitize;
                    sanitize(self)
                }
            }
        )*
    };
}

values! {
    Bool(bool), "true or false", |it| it;
    Number(f32), "a number", sanitize;
    Text(String), "text", |it| it;
    Phrase(Phrase), "text or a message", |it| it;
    Phrases(Vec<Phrase>), "a list of texts or messages", |it| it;
    Language(Language), "a language's tag, such as pt-BR", |it| it;
    Action(crate::input::Action), "an action's name", |it| it;
    Theme(Theme), "a theme", |it| it;
    Template(Template), "the path of a class", |it| it;
    Vec2(Vec2), "a pair of numbers", |it| it.map(sanitize);
    Length(Length), "a length", |it| match it {
        Length::Units(units) if !units.is_nan() => Length::Units(sanitize(units).max(0.0)),
        // Percentages multiply down the tree.
        Length::Percent(share) if !share.is_nan() => Length::Percent(share.clamp(0.0, 10_000.0)),
        _ => Length::Auto,
    };
    Edges(Edges), "a length for each side", |it| it.to_array().map(sanitize).into();
    Corners(Corners), "a radius for each corner", |it| it.to_array().map(|radius| sanitize(radius).max(0.0)).into();
    Color(Color), "a colour", Color::sanitized;
    Brush(Brush), "a colour, gradient or image", |it| match it {
        Brush::Solid(color) => Brush::Solid(color.sanitized()),
        other => other,
    };
    Shadow(Shadow), "a shadow", Shadow::sanitized;
    Path(Path), "a path", |it| it;
    Sheet(SpriteSheet), "a sprite sheet", |it| it;
    Filter(Filter), "a filter", |it| it;
    Mask(Mask), "a gradient, image or path", |it| it;
    Skew(Skew), "an angle, or one for each axis", |it| Skew(it.0.map(sanitize));
    Anchor(Anchor), "an anchor", |it| Anchor {
        min: it.min.map(sanitize),
        max: it.max.map(sanitize),
        pivot: it.pivot.map(sanitize),
    };
    FocusGroup(FocusGroup), "a focus group", |it| it;
    Tracks(Tracks), "a list of grid tracks", |it| it;
    GridSpan(GridSpan), "a span of grid tracks", |it| GridSpan {
        start: it.start.map(|start| start.min(Tracks::MAX - 1)),
        len: it.len.clamp(1, Tracks::MAX),
    };
}

impl Value {
    /// Makes the conversions that the typed setters make through `Into`.
    fn widened_to(self, kind: ValueKind) -> Self {
        match (self, kind) {
            (Self::Number(number), ValueKind::Length) => Self::Length(number.into()),
            (Self::Number(number), ValueKind::Edges) => Self::Edges(number.into()),
            (Self::Number(number), ValueKind::Corners) => Self::Corners(number.into()),
            (Self::Number(number), ValueKind::Vec2) => Self::Vec2(Vec2::splat(number)),
            (Self::Number(angle), ValueKind::Skew) => Self::Skew(angle.into()),
            (Self::Vec2(angles), ValueKind::Skew) => Self::Skew(angles.into()),
            (Self::Text(css), ValueKind::Filter) => css.parse().map_or(Self::Text(css), Self::Filter),
            (Self::Brush(Brush::Material(material)), ValueKind::Filter) => {
                Self::Filter(Filter::NONE.material((*material).clone()))
            }
            (Self::Color(color), ValueKind::Mask) => Self::Mask(Mask::brush(color)),
            (Self::Brush(brush), ValueKind::Mask) => Self::Mask(Mask::brush(brush)),
            (Self::Path(path), ValueKind::Mask) => Self::Mask(Mask::path(path)),
            (Self::Color(color), ValueKind::Brush) => Self::Brush(color.into()),
            (Self::Text(text), ValueKind::Phrase) => Self::Phrase(text.into()),
            (Self::Text(tag), ValueKind::Language) => tag.parse().map_or(Self::Text(tag), Self::Language),
            (other, _) => other,
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl<T: PropertyValue> PropertyValue for Option<T> {
    const KIND: ValueKind = T::KIND;

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::None, T::to_value)
    }

    fn from_value(value: Value) -> Option<Self> {
        if value == Value::None { Some(None) } else { T::from_value(value).map(Some) }
    }

    fn sanitized(self) -> Self {
        self.map(T::sanitized)
    }
}

/// Types that travel as another kind of value.
macro_rules! wrapped_values {
    ($($type:ty as $inner:ty: $unwrap:expr, $wrap:expr $(, $sanitize:expr)?;)*) => {$(
        impl PropertyValue for $type {
            const KIND: ValueKind = <$inner>::KIND;

            fn to_value(&self) -> Value {
                let unwrap: fn(&Self) -> $inner = $unwrap;
                unwrap(self).into()
            }

            fn from_value(value: Value) -> Option<Self> {
                <$inner>::from_value(value).map($wrap)
            }

            $(fn sanitized(self) -> Self {
                let sanitize: fn(Self) -> Self = $sanitize;
                sanitize(self)
            })?
        }
    )*};
}

wrapped_values! {
    u32 as f32: |it| *it as f32, |number| number as u32;
    i32 as f32: |it| *it as f32, |number| number as i32;
    usize as f32: |it| *it as f32, |number| number as usize;
    FontWeight as f32: |it| it.0.into(), |number| Self(number as u16), |it| Self(it.0.clamp(1, 1000));
    Font as String: |it| it.name().to_owned(), |name| name.as_str().into();
    Neighbor as String: |it| it.name().unwrap_or_default().to_owned(), |name| name.as_str().into();
    TextBlock as Phrase: Self::phrase, Self::new;
    Scale as Vec2: |it| it.0, Self, |it| Self(it.0.sanitized());
}

impl PropertyValue for Gradient {
    const KIND: ValueKind = ValueKind::Brush;

    fn to_value(&self) -> Value {
        Brush::from(self.clone()).into()
    }

    fn from_value(value: Value) -> Option<Self> {
        match Brush::from_value(value)? {
            Brush::Gradient(gradient) => Some(gradient),
            Brush::Solid(color) => Some(Self::vertical(color, color)),
            _ => None,
        }
    }
}

/// Lets plain enums be the values of properties, so that `.dui` files and tools can name their variants.
///
/// ```
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Rarity { Common, Rare, Epic }
///
/// proscenium::word_values!(Rarity: Common Rare Epic;);
/// ```
#[macro_export]
macro_rules! word_values {
    ($($type:ident: $($variant:ident)*;)*) => {$(
        impl $crate::widget::PropertyValue for $type {
            const KIND: $crate::ValueKind = $crate::ValueKind::Word(&[$(stringify!($variant)),*]);

            fn to_value(&self) -> $crate::Value {
                $crate::Value::Word(match self {
                    $(Self::$variant => stringify!($variant),)*
                })
            }

            fn from_value(value: $crate::Value) -> Option<Self> {
                match <Self as $crate::widget::PropertyValue>::KIND.admit(value)? {
                    $($crate::Value::Word(stringify!($variant)) => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    )*};
}

word_values! {
    Flow: Column Row Grid Stack;
    Align: Stretch Start Center End Baseline;
    AlignContent: Stretch Start Center End SpaceBetween SpaceAround SpaceEvenly;
    AutoMargin: None Left Top Right Bottom Horizontal Vertical All;
    Justify: Start Center End SpaceBetween SpaceAround SpaceEvenly;
    Visibility: Visible Hidden Collapsed;
    Scroll: None Vertical Horizontal Both;
    HitTest: Auto Block Pass PassAll Shape;
    BlendMode: Normal Add Multiply Screen;
    TextAlign: Start Center End Justify;
    TextOverflow: Wrap Ellipsis Spill;
    ReadingDirection: LeftToRight RightToLeft;
    Role: Hidden Group Dialog Heading Text Status Image Button Link Checkbox Switch RadioGroup RadioButton Slider SpinBox
        Picker Dropdown Option TextField TextArea Password TabList Tab List ListItem ScrollView Progress
        Tree TreeItem Table TableRow ColumnHeader Menu MenuItem Tooltip;
    FillRule: NonZero EvenOdd;
    Direction: Up Down Left Right;
    TextKind: Any Integer Decimal Alphanumeric Email Password;
    CursorShape: Arrow Hand Text Grab Grabbing Crosshair Forbidden ResizeHorizontal ResizeVertical ResizeFalling ResizeRising;
    LineCap: Round Butt Square;
    LineJoin: Round Miter Bevel;
    OnConflict: Swap Refuse Replace Ask;
    BindingSlot: PrimaryKey SecondaryKey PrimaryButton SecondaryButton;
}
