//! A widget's style once the theme, its state and its parent have had their say.

use super::{Level, PropertyInfo, PropertyValue, Value, style_properties};
use crate::{paint::TextEffects, text::TextStyle};

bitflags::bitflags! {
    /// The work that some changes of style cause.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Changes: u8 {
        const STYLE = 1;
        const LAYOUT = 1 << 1;
        const COMPOSE = 1 << 2;
        const PAINT = 1 << 3;
        /// The widget's own box may change, so it is no boundary for this layout.
        const PARENT_LAYOUT = 1 << 4;
        const INHERITED = 1 << 5;
        /// Focus may have lost or gained a place to rest.
        const CONTROLS = 1 << 6;
        /// The widget must see to its children.
        const ARRANGE = 1 << 7;
    }
}

impl From<Level> for Changes {
    fn from(level: Level) -> Self {
        match level {
            Level::Style => Self::STYLE,
            Level::Arrange => Self::ARRANGE,
            Level::Layout => Self::LAYOUT | Self::PAINT,
            Level::Compose => Self::COMPOSE,
            Level::Paint => Self::PAINT,
        }
    }
}

#[derive(PartialEq)]
enum Reach {
    Own,
    Parent,
    Inherited,
    Controls,
}

fn changes(level: Level, reach: Reach) -> Changes {
    Changes::from(level)
        | match reach {
            Reach::Own => Changes::empty(),
            Reach::Parent => Changes::PARENT_LAYOUT,
            Reach::Inherited => Changes::INHERITED,
            Reach::Controls if level == Level::Layout => {
                Changes::CONTROLS | Changes::PARENT_LAYOUT | Changes::COMPOSE
            }
            Reach::Controls => Changes::CONTROLS,
        }
}

macro_rules! computed {
    ($($(#[doc = $doc:literal])* $_constant:ident, $name:ident($_arg:ty), $_set:ident, $variant:ident: $type:ty = $default:expr, $level:ident, $reach:ident;)*) => {
        /// The value that each style property has on one widget now.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Computed {
            $($(#[doc = $doc])* pub $name: $type,)*
        }

        /// Names a style property.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Key {
            $($variant,)*
        }

        /// A style property with a value.
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum Declaration {
            $($variant($type),)*
        }

        /// The part of the property table that all widgets share.
        pub(crate) const STYLE_PROPERTIES: &[(Key, PropertyInfo)] = &[$(
            (Key::$variant, PropertyInfo { name: stringify!($name), kind: <$type>::KIND, level: Level::$level, doc: concat!($($doc),*).trim_ascii() }),
        )*];

        impl Default for Computed {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Computed {
            /// The style of a child that declares nothing.
            pub(crate) fn for_child(&self) -> Self {
                Self { $($name: if Reach::$reach == Reach::Inherited { self.$name.to_owned() } else { $default },)* }
            }

            pub(crate) fn apply(&mut self, declaration: &Declaration) {
                match declaration {
                    $(Declaration::$variant(value) => self.$name.clone_from(value),)*
                }
            }

            pub(crate) fn get(&self, key: Key) -> Value {
                match key {
                    $(Key::$variant => self.$name.to_value(),)*
                }
            }

            pub(crate) fn differences(&self, other: &Self) -> Keys {
                Keys($((u128::from(self.$name != other.$name) << Key::$variant as u8))|*)
            }

            pub(crate) fn changes_from(&self, old: &Self) -> Changes {
                let mut all = Changes::empty();
                $(if self.$name != old.$name {
                    all |= Key::$variant.changes();
                })*
                all
            }
        }

        impl Key {
            #[inline]
            pub fn changes(self) -> Changes {
                match self {
                    $(Self::$variant => changes(Level::$level, Reach::$reach),)*
                }
            }

            /// Pairs it with a value, if that is of the right kind.
            pub fn declare(self, value: Value) -> Option<Declaration> {
                match self {
                    $(Self::$variant => <$type>::from_value(value).map(|it| Declaration::$variant(it.sanitized())),)*
                }
            }
        }

        impl Declaration {
            #[inline]
            pub fn key(&self) -> Key {
                match self {
                    $(Self::$variant(_) => Key::$variant,)*
                }
            }
        }
    };
}

style_properties!(computed);

/// Some of the style properties.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Keys(u128);

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        Self(keys.into_iter().fold(0, |all, key| all | 1 << key as u8))
    }
}

impl Keys {
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn contains(self, key: Key) -> bool {
        self.0 & 1 << key as u8 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Computed {
    /// The value of a style property, by its name in the table.
    pub fn property(&self, name: &str) -> Option<Value> {
        STYLE_PROPERTIES.iter().find(|(_, it)| it.name == name).map(|(key, _)| self.get(*key))
    }

    /// The style `amount` of the way to `other`. What has nothing in between is as in `other`.
    #[must_use]
    pub fn mix(&self, other: &Self, amount: f32) -> Self {
        let mut mixed = other.clone();
        mixed.mix_from(self, self.differences(other), amount);
        mixed
    }

    /// Takes some properties back to `amount` of the way here from `start`.
    pub(crate) fn mix_from(&mut self, start: &Self, keys: Keys, amount: f32) {
        let is_blended = |key: Key| keys.contains(key) && !matches!(key, Key::ZOrder | Key::StateTransition);
        for &(key, _) in STYLE_PROPERTIES.iter().filter(|(key, _)| is_blended(*key)) {
            if let Some(between) = start.get(key).mix(&self.get(key), amount).and_then(|it| key.declare(it)) {
                self.apply(&between);
            }
        }
    }

    /// Its `width` and `height` where they are in units, as those of a widget's part are, and otherwise 0.
    pub fn fixed_size(&self) -> Vec2 {
        let units = |length| if let Length::Units(units) = length { units } else { 0.0 };
        Vec2::new(units(self.width), units(self.height))
    }

    /// How text is set in this style.
    pub fn text_style(&self) -> TextStyle {
        TextStyle {
            font: self.font.clone(),
            size: self.font_size,
            weight: self.font_weight,
            italic: self.italic,
            line_height: self.line_height,
            letter_spacing: self.letter_spacing,
            align: self.text_align,
            overflow: self.text_overflow,
            max_lines: self.max_lines,
            min_size: self.min_font_size,
            underline: self.underline,
            strike: self.strike,
            language: self.language,
            direction: self.reading_direction,
        }
    }

    /// Whether its `reading_direction` is from right to left.
    pub fn is_mirrored(&self) -> bool {
        self.reading_direction == ReadingDirection::RightToLeft
    }

    /// Its padding as it lies on screen.
    pub fn shown_padding(&self) -> Edges {
        if self.is_mirrored() { self.padding.mirrored() } else { self.padding }
    }

    pub(crate) fn text_effects(&self) -> Option<TextEffects> {
        let width = if self.text_outline_color.is_visible() { self.text_outline_width.max(0.0) } else { 0.0 };
        let outline = if width > 0.0 { Shadow::new(self.text_outline_color, 0.0) } else { Shadow::NONE };
        let layers = [self.text_shadow, self.text_glow, outline].map(|it| it.spread(it.spread + width));
        (self.text_fill.is_some() || layers.iter().any(|it| it.color.is_visible()))
            .then(|| TextEffects { fill: self.text_fill.clone(), layers })
    }

    pub(crate) fn clips(&self) -> bool {
        self.clip || self.scroll != Scroll::None
    }

    /// How far the outline reaches past the box.
    pub(crate) fn outline_reach(&self) -> f32 {
        if self.outline_width > 0.0 { (self.outline_gap + self.outline_width).max(0.0) } else { 0.0 }
    }
}
