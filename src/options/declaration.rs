//! Declaring an option: its key, its control, and when it counts.

use std::{marker::PhantomData, ops::RangeInclusive, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use super::values::{Values, to_value};
use crate::{geometry::sanitize, locale::Phrase, opaque::opaque_debug, ui::Ui};

/// Names an option and gives the type of its value. The name is what the file knows it by, so it must never change.
pub struct OptionKey<T> {
    name: &'static str,
    value: PhantomData<fn() -> T>,
}

impl<T> Clone for OptionKey<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for OptionKey<T> {}

impl<T> std::fmt::Debug for OptionKey<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "OptionKey({:?})", self.name)
    }
}

/// One option, for [`Options::option`](super::Options::option). An [`OptionKey`] makes it.
#[must_use]
pub struct GameOption<T> {
    pub(super) spec: Spec,
    value: PhantomData<fn() -> T>,
}

impl<T> std::fmt::Debug for GameOption<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.spec.fmt(f)
    }
}

type Effect = Box<dyn Fn(&mut Ui, &Value) + Send>;

/// An option without the type of its value.
pub(super) struct Spec {
    pub name: &'static str,
    pub label: Phrase,
    pub description: Phrase,
    pub default: Value,
    pub kind: Kind,
    pub timing: Timing,
    requirements: Vec<Requirement>,
    pub effect: Option<Effect>,
}

opaque_debug!(Spec { name, default });

pub(super) enum Kind {
    Toggle,
    Slider(Scale),
    Choice(Vec<Choice>),
    Text { max_length: usize },
}

pub(super) struct Scale {
    pub range: RangeInclusive<f32>,
    pub step: f32,
    pub format: Option<Arc<dyn Fn(f32) -> String + Send + Sync>>,
}

pub(super) struct Choice {
    pub value: Value,
    pub label: Phrase,
}

/// When a change reaches the game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Timing {
    AtOnce,
    OnApply,
    /// On Apply, and for good only if the player then says that they want to keep it.
    OnTrial,
}

struct Requirement {
    holds: Box<dyn Fn(&Values) -> bool + Send>,
    reason: Phrase,
}

impl<T> OptionKey<T> {
    /// A key with this name, such as `field_of_view`.
    pub const fn new(name: &'static str) -> Self {
        Self { name, value: PhantomData }
    }

    /// Its name, which is also that of its control on the screen.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl<T: Serialize + DeserializeOwned> OptionKey<T> {
    fn option(self, label: impl Into<Phrase>, kind: Kind, default: &T) -> GameOption<T> {
        let mut spec = Spec {
            name: self.name,
            label: label.into(),
            description: Phrase::default(),
            default: to_value(default),
            kind,
            timing: Timing::AtOnce,
            requirements: Vec::new(),
            effect: None,
        };
        spec.default = spec.fit(&spec.default).unwrap_or(spec.default.clone());
        GameOption { spec, value: PhantomData }
    }

    /// One of some values, each with its label. The file has the value and not its place, so a patch can reorder them. If the
    /// default is not among them, as a display's resolution may not be, the first is the default.
    pub fn choice<P: Into<Phrase>>(
        self,
        label: impl Into<Phrase>,
        choices: impl IntoIterator<Item = (T, P)>,
        default: T,
    ) -> GameOption<T> {
        let choices: Vec<_> = choices
            .into_iter()
            .map(|(value, label)| Choice { value: to_value(&value), label: label.into() })
            .collect();
        let first = choices.first().map(|choice| choice.value.clone());
        let mut option = self.option(label, Kind::Choice(choices), &default);
        if let Some(first) = first.filter(|_| option.spec.fit(&option.spec.default).is_none()) {
            option.spec.default = first;
        }
        option
    }
}

impl OptionKey<bool> {
    /// On or off.
    pub fn toggle(self, label: impl Into<Phrase>, default: bool) -> GameOption<bool> {
        self.option(label, Kind::Toggle, &default)
    }
}

impl OptionKey<f32> {
    /// A number in a range.
    pub fn slider(
        self,
        label: impl Into<Phrase>,
        range: RangeInclusive<f32>,
        default: f32,
    ) -> GameOption<f32> {
        let (one, other) = (sanitize(*range.start()), sanitize(*range.end()));
        let scale = Scale { range: one.min(other)..=one.max(other), step: 0.0, format: None };
        self.option(label, Kind::Slider(scale), &sanitize(default))
    }
}

impl OptionKey<String> {
    /// Text of up to this many characters, which the player types.
    pub fn text(
        self,
        label: impl Into<Phrase>,
        max_length: usize,
        default: impl Into<String>,
    ) -> GameOption<String> {
        self.option(label, Kind::Text { max_length }, &default.into())
    }
}

impl GameOption<f32> {
    /// What a slider's values are multiples of.
    pub fn step(mut self, step: f32) -> Self {
        if let Kind::Slider(scale) = &mut self.spec.kind {
            scale.step = step;
        }
        self
    }

    /// How a slider's number shows.
    pub fn format(mut self, format: impl Fn(f32) -> String + Send + Sync + 'static) -> Self {
        if let Kind::Slider(scale) = &mut self.spec.kind {
            scale.format = Some(Arc::new(format));
        }
        self
    }
}

impl<T: DeserializeOwned> GameOption<T> {
    /// Gives it another label, as for a ready-made one.
    pub fn label(mut self, label: impl Into<Phrase>) -> Self {
        self.spec.label = label.into();
        self
    }

    /// What the pane beside the options says of it.
    pub fn description(mut self, description: impl Into<Phrase>) -> Self {
        self.spec.description = description.into();
        self
    }

    /// Disables it while this is false of the values on the screen, and says why. It keeps its value meanwhile.
    pub fn enabled_if(
        mut self,
        holds: impl Fn(&Values) -> bool + Send + 'static,
        reason: impl Into<Phrase>,
    ) -> Self {
        self.spec.requirements.push(Requirement { holds: Box::new(holds), reason: reason.into() });
        self
    }

    /// Keeps a change from the game until Apply. By default the game has it at once, so that the player can try it out.
    pub fn on_apply(mut self) -> Self {
        self.spec.timing = Timing::OnApply;
        self
    }

    /// Does as [`on_apply`](Self::on_apply), and then undoes the change unless the player says within 15 seconds that they want to
    /// keep it. That is for what may leave the display black.
    pub fn on_trial(mut self) -> Self {
        self.spec.timing = Timing::OnTrial;
        self
    }

    /// Calls this with its value at the start, after each change, and when a player joins.
    pub fn effect(mut self, effect: impl Fn(&mut Ui, T) + Send + 'static) -> Self {
        self.spec.effect = Some(Box::new(move |ui, value| {
            if let Ok(value) = T::deserialize(value) {
                effect(ui, value);
            }
        }));
        self
    }
}

impl Spec {
    /// The nearest value that it can have, if a value is of its kind.
    pub fn fit(&self, value: &Value) -> Option<Value> {
        match &self.kind {
            Kind::Toggle => value.as_bool().map(Value::from),
            Kind::Slider(Scale { range, .. }) => {
                Some(to_value(&(value.as_f64()? as f32).clamp(*range.start(), *range.end())))
            }
            Kind::Choice(choices) => {
                let exact = choices.iter().find(|choice| choice.value == *value);
                exact
                    .or_else(|| choices.iter().find(|choice| means_the_same(&choice.value, value)))
                    .map(|choice| choice.value.clone())
            }
            Kind::Text { max_length } => Some(
                value
                    .as_str()?
                    .replace(char::is_control, "")
                    .graphemes(true)
                    .take(*max_length)
                    .collect::<String>()
                    .into(),
            ),
        }
    }

    /// Why it is disabled, if it is.
    pub fn reason(&self, values: &Values) -> Option<&Phrase> {
        self.requirements
            .iter()
            .find(|requirement| !(requirement.holds)(values))
            .map(|requirement| &requirement.reason)
    }
}

/// What a file has in place of `None`, which TOML lacks.
pub(super) const NONE: &str = "none";

/// Whether a file means a value by what it has, which someone may have typed.
pub(super) fn means_the_same(value: &Value, written: &Value) -> bool {
    match (value, written) {
        (Value::Number(one), Value::Number(other)) => {
            one.as_f64().map(|it| it as f32) == other.as_f64().map(|it| it as f32)
        }
        (Value::String(one), Value::String(other)) => crate::name::same(one, other),
        (Value::Null, Value::String(word)) => crate::name::same(NONE, word),
        _ => value == written,
    }
}
