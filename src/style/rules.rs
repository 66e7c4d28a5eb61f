//! Styles as they are written: some properties, and more for certain states.

use super::{Computed, Declaration, Key, PropertyValue, style_properties};
use std::marker::PhantomData;

bitflags::bitflags! {
    /// What is happening to a widget. Styles can depend on it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct State: u16 {
        /// The pointer has moved onto it.
        const HOVERED = 1;
        /// It is a player's selection.
        const FOCUSED = 1 << 1;
        /// It is being held down.
        const PRESSED = 1 << 2;
        /// It or an ancestor is not enabled.
        const DISABLED = 1 << 3;
        /// One of its descendants is a player's selection.
        const FOCUS_WITHIN = 1 << 4;
        /// It is on, or is the chosen tab or option.
        const CHECKED = 1 << 5;
        /// It is being typed in, is open, or waits for a key.
        const EDITING = 1 << 6;
        /// It is the option that Confirm would choose in the control around it.
        const HIGHLIGHTED = 1 << 7;
        /// What it holds has been picked up.
        const DRAGGED = 1 << 8;
        /// What is being dragged is over it, and it would take that.
        const DROP_TARGET = 1 << 9;
        /// It is the row of a list's selected item, wherever focus is.
        const SELECTED = 1 << 10;
    }
}

impl State {
    /// The states that a widget reports itself.
    pub(crate) const OWN: Self = Self::CHECKED.union(Self::EDITING).union(Self::HIGHLIGHTED);

    /// A control that was disabled under the pointer must not keep its highlight.
    pub(crate) fn as_shown(self) -> Self {
        if self.contains(Self::DISABLED) {
            self - (Self::HOVERED | Self::FOCUSED | Self::PRESSED)
        } else {
            self
        }
    }

    /// Returns this state if `condition` holds, and otherwise no state.
    #[must_use]
    pub const fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
}

/// A set of style properties, for a theme or to share between widgets.
///
/// A widget takes, each over the last: the theme's style for its look, its own, the theme's for its present state,
/// and its own for that state.
///
/// ```
/// # use proscenium::prelude::*;
/// let danger = Style::new()
///     .background(Color::hex(0x802020))
///     .when(State::FOCUSED, Style::new().background(Color::hex(0xFF5050)));
/// let quit = button("Quit").style(&danger);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Style {
    always: Vec<Declaration>,
    by_state: Vec<(State, Declaration)>,
}

/// Names a property that every widget has, with the type `T` of its values. [`Style::OPACITY`] is one.
///
/// A [`Tween`](crate::Tween) or [`Keyframes`](crate::Keyframes) that is given one takes only values of that type.
#[derive(Debug)]
pub struct StyleProperty<T> {
    name: &'static str,
    value: PhantomData<fn() -> T>,
}

impl<T> StyleProperty<T> {
    /// The property's name, in `snake_case`.
    pub fn name(&self) -> &'static str {
        self.name
    }
}

impl<T> Clone for StyleProperty<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for StyleProperty<T> {}

macro_rules! style_builders {
    ($($(#[$doc:meta])* $constant:ident, $name:ident($arg:ty), $_set:ident, $variant:ident: $type:ty = $_default:expr, $_level:ident, $_reach:ident;)*) => {
        impl Style {$(
            $(#[$doc])*
            pub const $constant: StyleProperty<$type> = StyleProperty { name: stringify!($name), value: PhantomData };

            $(#[$doc])*
            pub fn $name(mut self, value: $arg) -> Self {
                self.declare(Declaration::$variant(<$type>::sanitized(value.into())));
                self
            }
        )*}
    };
}

style_properties!(style_builders);

impl Style {
    /// A style that sets nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets `width` and `height`.
    pub fn size(self, width: impl Into<Length>, height: impl Into<Length>) -> Self {
        self.width(width).height(height)
    }

    /// Sets `border_width` and `border_color`.
    pub fn border(self, width: f32, color: Color) -> Self {
        self.border_width(width).border_color(color)
    }

    /// Sets `outline_width` and `outline_color`.
    pub fn outline(self, width: f32, color: Color) -> Self {
        self.outline_width(width).outline_color(color)
    }

    /// Sets `text_outline_width` and `text_outline_color`.
    pub fn text_outline(self, width: f32, color: Color) -> Self {
        self.text_outline_width(width).text_outline_color(color)
    }

    /// Keeps text on one line, which shrinks down to this size and is then cut short.
    pub fn shrink_to_fit(self, min_font_size: f32) -> Self {
        self.min_font_size(min_font_size).text_overflow(TextOverflow::Ellipsis)
    }

    /// What it says about text that a span can have.
    pub fn to_span_style(&self) -> crate::text::SpanStyle {
        self.always.iter().fold(Default::default(), |span, declaration| match declaration {
            Declaration::Font(font) => span.font(font.clone()),
            Declaration::FontWeight(weight) => span.weight(*weight),
            Declaration::Italic(italic) => span.italic(*italic),
            Declaration::FontSize(size) => span.size(*size),
            Declaration::Language(language) => span.language(*language),
            Declaration::Underline(underline) => span.underline(*underline),
            Declaration::Strike(strike) => span.strike(*strike),
            Declaration::Color(color) => span.color(*color),
            Declaration::TextFill(Some(gradient)) => span.fill(gradient.clone()),
            _ => span,
        })
    }

    /// Applies `style` as well while the widget is in all of `state`. Later calls win over earlier ones.
    pub fn when(mut self, state: State, style: Style) -> Self {
        let always = style.always.into_iter().map(|declaration| (state, declaration));
        let nested = style.by_state.into_iter().map(|(inner, declaration)| (state | inner, declaration));
        for (state, declaration) in always.chain(nested) {
            self.declare_for(state, declaration);
        }
        self
    }

    /// Adds all of `other`, which wins where both set a property.
    pub fn with(mut self, other: &Style) -> Self {
        for declaration in &other.always {
            self.declare(declaration.clone());
        }
        for (state, declaration) in &other.by_state {
            self.declare_for(*state, declaration.clone());
        }
        self
    }

    /// Returns the declaration as stored, unless it was already there.
    #[inline]
    pub(crate) fn declare(&mut self, declaration: Declaration) -> Option<&Declaration> {
        let key = declaration.key();
        match self.always.iter().position(|known| known.key() == key) {
            Some(index) if self.always[index] == declaration => None,
            Some(index) => {
                self.always[index] = declaration;
                Some(&self.always[index])
            }
            None => {
                self.always.push(declaration);
                self.always.last()
            }
        }
    }

    /// Returns whether it was set.
    pub(crate) fn forget(&mut self, key: Key) -> bool {
        self.always.extract_if(.., |known| known.key() == key).count() > 0
    }

    /// Takes on what differs between two styles.
    pub(crate) fn swap(&mut self, old: &Self, new: &Self) {
        for it in old.always.iter().filter(|it| !new.always.contains(it)) {
            _ = self.forget(it.key());
        }
        for it in new.always.iter().filter(|it| !old.always.contains(it)) {
            _ = self.declare(it.clone());
        }
        self.by_state.retain(|it| !old.by_state.contains(it));
        for (state, it) in new.by_state.iter() {
            self.declare_for(*state, it.clone());
        }
    }

    /// Sets a property by its key, always or in a state. `None` if the value is of the wrong kind.
    pub(crate) fn set(&mut self, state: State, key: Key, value: super::Value) -> Option<()> {
        let declaration = key.declare(value)?;
        if state.is_empty() {
            _ = self.declare(declaration)
        } else {
            self.declare_for(state, declaration)
        }
        Some(())
    }

    pub(crate) fn unset(&mut self, state: State, key: Key) {
        if state.is_empty() {
            _ = self.forget(key)
        } else {
            self.by_state.retain(|(known, it)| (*known, it.key()) != (state, key))
        }
    }

    /// What it says about how children are arranged.
    pub(crate) fn arrangement(&self) -> Self {
        let keys = [
            Key::Flow,
            Key::Reverse,
            Key::AlignContent,
            Key::Wrap,
            Key::Gap,
            Key::LineGap,
            Key::Align,
            Key::Justify,
            Key::Columns,
            Key::Rows,
        ];
        Self {
            always: self.always.iter().filter(|it| keys.contains(&it.key())).cloned().collect(),
            by_state: Vec::new(),
        }
        .grow(1.0)
    }

    pub(crate) fn declared_anchor(&self) -> Option<super::Anchor> {
        self.always.iter().find_map(|it| if let Declaration::Anchor(anchor) = it { *anchor } else { None })
    }

    fn declare_for(&mut self, state: State, declaration: Declaration) {
        self.by_state.retain(|(known, old)| (*known, old.key()) != (state, declaration.key()));
        self.by_state.push((state, declaration));
    }

    /// What it says about `theme`, if anything.
    pub(crate) fn declared_theme(&self) -> Option<&super::Theme> {
        self.always
            .iter()
            .find_map(|it| if let Declaration::Theme(theme) = it { theme.as_ref() } else { None })
    }

    pub(crate) fn apply_always(&self, computed: &mut Computed) {
        for declaration in &self.always {
            computed.apply(declaration);
        }
    }

    /// The properties whose rules hold in just one of two states.
    pub(crate) fn keys_switched(&self, from: State, to: State) -> impl Iterator<Item = Key> {
        let switched =
            self.by_state.iter().filter(move |(needed, _)| from.contains(*needed) != to.contains(*needed));
        switched.map(|(_, declaration)| declaration.key())
    }

    pub(crate) fn apply_for(&self, state: State, computed: &mut Computed) {
        let active = self.by_state.iter().filter(|(needed, _)| state.contains(*needed));
        for (_, declaration) in active {
            computed.apply(declaration);
        }
    }
}
