//! Styles as they are written: some properties, and more for certain states.

use super::{
    Computed, Condition, Declaration, Key, PropertyValue, Situation, State, Value, style_properties,
};
use std::marker::PhantomData;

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
    /// Of two that hold, the later wins.
    rules: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq)]
struct Rule {
    condition: Condition,
    effect: Effect,
}

#[derive(Clone, Debug, PartialEq)]
enum Effect {
    Style(Declaration),
    /// Sets one of the widget's own properties.
    Own(&'static str, Value),
    /// Keeps the rule's place among the others until a binding has a value for it.
    Awaited(Subject),
}

/// The property that a rule sets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Style(Key),
    Own(&'static str),
}

impl Effect {
    fn subject(&self) -> Subject {
        match self {
            Self::Style(declaration) => Subject::Style(declaration.key()),
            Self::Own(name, _) => Subject::Own(name),
            Self::Awaited(subject) => *subject,
        }
    }
}

/// Names a property that one type of widget has, with the type `T` of its values. `Progress::VALUE` is one.
pub trait OwnProperty<T> {
    /// The property's name, in `snake_case`.
    fn own_name(&self) -> &'static str;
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
    pub fn when(self, state: State, style: Style) -> Self {
        self.under(&state.into(), style)
    }

    /// Applies `style` as well while the nearest ancestor with this name is in all of `state`. The name `"Control"` also
    /// stands for the nearest control around the widget, and in a [`Template`](super::Template) for what wears that.
    ///
    /// ```
    /// # use proscenium::prelude::*;
    /// let lit = Style::new().opacity(0.0).when_ancestor("Control", State::FOCUSED, Style::new().opacity(1.0));
    /// let start = button((text("›").style(&lit), "Start"));
    /// ```
    pub fn when_ancestor(self, name: &str, state: State, style: Style) -> Self {
        self.under(&Condition::of_ancestor(name, state), style)
    }

    /// Sets one of a widget's own properties, such as a path's fill. Inside [`when`](Self::when) that lasts as long as the
    /// state, and then the property has the value that the widget was last given.
    pub fn own<T: PropertyValue>(mut self, property: impl OwnProperty<T>, value: impl Into<T>) -> Self {
        let effect = Effect::Own(property.own_name(), value.into().sanitized().to_value());
        self.add_rule(Rule { condition: Condition::default(), effect });
        self
    }

    fn under(mut self, condition: &Condition, style: Style) -> Self {
        for declaration in style.always {
            self.add_rule(Rule { condition: condition.clone(), effect: Effect::Style(declaration) });
        }
        for rule in style.rules {
            self.add_rule(Rule { condition: rule.condition.and(condition), ..rule });
        }
        self
    }

    /// Adds all of `other`, which wins where both set a property.
    pub fn with(mut self, other: &Style) -> Self {
        for declaration in &other.always {
            self.declare(declaration.clone());
        }
        for rule in &other.rules {
            self.add_rule(rule.clone());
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
        self.rules.retain(|rule| !old.rules.contains(rule));
        for rule in &new.rules {
            self.add_rule(rule.clone());
        }
    }

    /// Sets a property, always or by a rule that goes after the others. With no value, that rule waits for
    /// [`fill_rule`](Self::fill_rule). Returns `None` if the value is of the wrong kind.
    pub(crate) fn set(
        &mut self,
        condition: &Condition,
        subject: Subject,
        value: Option<Value>,
    ) -> Option<()> {
        match effect_of(subject, value)? {
            Effect::Style(declaration) if condition.is_always() => _ = self.declare(declaration),
            effect => self.add_rule(Rule { condition: condition.clone(), effect }),
        }
        Some(())
    }

    /// Gives a rule a value or takes that away, and leaves the rule where it is among the others.
    pub(crate) fn fill_rule(&mut self, condition: &Condition, subject: Subject, value: Option<Value>) {
        let effect = effect_of(subject, value).unwrap_or(Effect::Awaited(subject));
        match self
            .rules
            .iter_mut()
            .find(|rule| rule.condition == *condition && rule.effect.subject() == subject)
        {
            Some(rule) => rule.effect = effect,
            None => self.rules.push(Rule { condition: condition.clone(), effect }),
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
            rules: Vec::new(),
        }
        .grow(1.0)
    }

    pub(crate) fn declared_anchor(&self) -> Option<super::Anchor> {
        self.always.iter().find_map(|it| if let Declaration::Anchor(anchor) = it { *anchor } else { None })
    }

    fn add_rule(&mut self, rule: Rule) {
        self.rules
            .retain(|old| old.effect.subject() != rule.effect.subject() || old.condition != rule.condition);
        self.rules.push(rule);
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

    /// The properties whose rules hold in just one of two situations.
    pub(crate) fn switched(&self, from: Situation, to: Situation) -> impl Iterator<Item = Subject> {
        let switched =
            self.rules.iter().filter(move |rule| rule.condition.holds(from) != rule.condition.holds(to));
        switched.map(|rule| rule.effect.subject())
    }

    pub(crate) fn apply_for(&self, now: Situation, computed: &mut Computed) {
        for rule in self.rules.iter().filter(|rule| rule.condition.holds(now)) {
            if let Effect::Style(declaration) = &rule.effect {
                computed.apply(declaration);
            }
        }
    }

    /// The widget's own properties that it sets in a situation, with their values. The last for each property counts.
    pub(crate) fn own_values(&self, now: Situation) -> impl Iterator<Item = (&'static str, &Value)> {
        self.rules.iter().filter_map(move |rule| match &rule.effect {
            Effect::Own(name, value) if rule.condition.holds(now) => Some((*name, value)),
            _ => None,
        })
    }

    /// Whether any rule asks about an ancestor, or sets one of the widget's own properties.
    #[inline]
    pub(crate) fn reaches_further(&self) -> bool {
        self.rules
            .iter()
            .any(|rule| !rule.condition.ancestors.is_empty() || matches!(rule.effect, Effect::Own(..)))
    }

    /// The names of the ancestors that its rules ask about, some more than once.
    pub(crate) fn ancestor_names(&self) -> impl Iterator<Item = &std::sync::Arc<str>> {
        self.rules.iter().flat_map(|rule| &rule.condition.ancestors).map(|ancestor| &ancestor.name)
    }
}

fn effect_of(subject: Subject, value: Option<Value>) -> Option<Effect> {
    Some(match (subject, value) {
        (_, None) => Effect::Awaited(subject),
        (Subject::Style(key), Some(value)) => Effect::Style(key.declare(value)?),
        (Subject::Own(name), Some(value)) => Effect::Own(name, value),
    })
}
