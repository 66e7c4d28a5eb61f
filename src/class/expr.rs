//! The expressions of bindings.

use std::{cmp::Ordering, sync::Arc};

use super::convert::{theme_token, words_of};
use crate::{
    data::{ABSENT, Data, DataValue},
    input::Modifiers,
    locale::{Argument, Phrase, tr},
    name::Name,
    style::{Length, Theme, Value},
};

/// Where a path starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Root {
    /// The instance's props and view models.
    Own,
    /// The item of a loop, counted from the outermost.
    Item(usize),
    /// Its place in its list.
    Index(usize),
    /// What an event carries.
    Argument(usize),
    /// The modifier keys that were down for an event.
    Modifiers,
    Theme,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Path {
    pub root: Root,
    pub names: Arc<[Name]>,
}

/// A part of the way from an instance's own data to what a two-way binding writes.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    Name(Name),
    IndexOf(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Constant(Data),
    Read(Path),
    Call(Function, Arc<[Expr]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    List,
    /// Names and values take turns.
    Record,
    Field,
    Not,
    And,
    Or,
    Equal,
    Less,
    LessOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// The index of the first true argument, or their number. What is absent counts as false.
    FirstTrue,
    Select,
    Otherwise,
    Length,
    Min,
    Max,
    Abs,
    Round,
    Floor,
    Ceil,
    Fixed,
    Pad,
    Percent,
    Alpha,
    Eased,
    Flatten,
    Translate,
}

/// The functions that a file calls by name, each with its least and most arguments, and the manual's words.
pub(crate) const FUNCTIONS: &[(&str, Function, usize, usize, &str)] = &[
    (
        "select",
        Function::Select,
        3,
        3,
        "`select(condition, a, b)` is `a` if the condition holds, and else `b`",
    ),
    ("otherwise", Function::Otherwise, 2, 2, "`otherwise(a, b)` is `b` while `a` has no value"),
    ("at", Function::Field, 2, 2, "`at(list, index)` or `at(record, name)` is one part"),
    ("len", Function::Length, 1, 1, "The number of items or characters"),
    ("min", Function::Min, 2, 2, "The lesser of two numbers"),
    ("max", Function::Max, 2, 2, "The greater"),
    ("abs", Function::Abs, 1, 1, "A number without its sign"),
    ("round", Function::Round, 1, 1, "The nearest whole number"),
    ("floor", Function::Floor, 1, 1, "The whole number below"),
    ("ceil", Function::Ceil, 1, 1, "The one above"),
    ("fixed", Function::Fixed, 2, 2, "`fixed(2.5, 2)` is the text `2.50`"),
    ("pad", Function::Pad, 2, 2, "`pad(7, 2)` is the text `07`"),
    ("percent", Function::Percent, 1, 1, "A length in hundredths of the parent's"),
    ("alpha", Function::Alpha, 2, 2, "`alpha(colour, 0.5)` is that colour, half opaque"),
    (
        "eased",
        Function::Eased,
        2,
        2,
        "`eased(Score, 0.5)` follows a number, pair or colour, and takes that many seconds to arrive",
    ),
    (
        "flatten",
        Function::Flatten,
        2,
        2,
        "`flatten(Quests, \"Steps\")` is each record of a list followed by those in its field `Steps`, each with its `Depth`",
    ),
    ("tr", Function::Translate, 1, 33, "`tr(\"key\", \"name\", value, ..)` is a message with its arguments"),
];

/// The values that an expression can read.
#[derive(Clone, Default)]
pub(crate) struct Env {
    pub own: Data,
    /// The item and the index of each loop around the expression, from the outermost.
    pub items: Vec<[Data; 2]>,
    pub arguments: Vec<Data>,
    pub modifiers: Data,
}

impl Env {
    pub fn root(&self, root: Root) -> &Data {
        match root {
            Root::Own => Some(&self.own),
            Root::Item(depth) => self.items.get(depth).map(|it| &it[0]),
            Root::Index(depth) => self.items.get(depth).map(|it| &it[1]),
            Root::Argument(index) => self.arguments.get(index),
            Root::Modifiers => Some(&self.modifiers),
            Root::Theme => None,
        }
        .unwrap_or(&ABSENT)
    }
}

/// What a route reads as `Modifiers`.
pub(crate) fn modifier_keys(held: Modifiers) -> Data {
    let keys = [
        ("Shift", Modifiers::SHIFT),
        ("Ctrl", Modifiers::CTRL),
        ("Alt", Modifiers::ALT),
        ("Super", Modifiers::SUPER),
    ];
    Data::record(keys.map(|(name, key)| (name, held.contains(key))))
}

/// The records of a tree, each before its children, and each with its `Depth`.
fn flattened(roots: &Data, children: &Name) -> Data {
    let (mut all, mut waiting) = (Vec::new(), vec![roots.items().iter()]);
    while let Some(siblings) = waiting.last_mut() {
        let Some(item) = siblings.next() else {
            waiting.pop();
            continue;
        };
        let fields = item.fields().map(|(name, value)| (name.clone(), value.clone()));
        all.push(Data::named(fields.chain([("Depth".into(), (waiting.len() - 1).into())])));
        waiting.push(item.field(children).items().iter());
    }
    all.into()
}

impl Expr {
    /// A call, or its result if that is known already.
    pub fn call(function: Function, arguments: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let arguments: Arc<[Self]> = arguments.into_iter().map(Into::into).collect();
        match arguments.iter().map(|it| it.constant().cloned()).collect::<Option<Vec<_>>>() {
            Some(values) => Self::Constant(function.apply(&values)),
            None => Self::Call(function, arguments),
        }
    }

    /// What its value means in a table of words, or nothing for any other word.
    pub fn looked_up<T: Into<Self> + Copy>(self, table: &[(&str, T)]) -> Self {
        let table = Self::call(
            Function::Record,
            table.iter().flat_map(|&(word, meaning)| [word.into(), meaning.into()]),
        );
        Self::call(Function::Field, [table, self])
    }

    /// What its value means in a table of words. Any other value stays as it is.
    pub fn translated<T: Into<Self> + Copy>(self, table: &[(&str, T)]) -> Self {
        Self::call(Function::Otherwise, [self.clone().looked_up(table), self])
    }

    pub fn constant(&self) -> Option<&Data> {
        if let Self::Constant(data) = self { Some(data) } else { None }
    }

    pub fn for_each_path<'a>(&'a self, visit: &mut impl FnMut(&'a Path)) {
        match self {
            Self::Constant(_) => {}
            Self::Read(path) => visit(path),
            Self::Call(_, arguments) => arguments.iter().for_each(|it| it.for_each_path(visit)),
        }
    }

    pub(crate) fn evaluate(&self, env: &Env, theme: &Theme) -> Data {
        self.evaluate_eased(env, theme, &mut |to, _| to.clone())
    }

    /// `ease` gets the value and the seconds of each call of `eased`, always in the same order, and says what that comes to.
    pub(crate) fn evaluate_eased(
        &self,
        env: &Env,
        theme: &Theme,
        ease: &mut dyn FnMut(&Data, f32) -> Data,
    ) -> Data {
        match self {
            Self::Constant(data) => data.clone(),
            Self::Read(Path { root: Root::Theme, names }) => {
                theme_token(theme, &names[0]).unwrap_or_default()
            }
            Self::Read(Path { root, names }) => env.root(*root).at(names).clone(),
            Self::Call(function, arguments) => {
                let values: smallvec::SmallVec<[_; 4]> =
                    arguments.iter().map(|argument| argument.evaluate_eased(env, theme, ease)).collect();
                match (function, &values[..]) {
                    (Function::Eased, [to, seconds]) => ease(to, seconds.as_number().unwrap_or(0.0) as f32),
                    _ => function.apply(&values),
                }
            }
        }
    }
}

impl<T: Into<Data>> From<T> for Expr {
    fn from(data: T) -> Self {
        Self::Constant(data.into())
    }
}

impl Function {
    /// What has an absent argument or one of the wrong kind is absent, which leaves a property at its default.
    fn apply(self, values: &[Data]) -> Data {
        self.result(values).unwrap_or_default()
    }

    fn result(self, values: &[Data]) -> Option<Data> {
        let value = |index: usize| values.get(index).filter(|it| it.0 != DataValue::Absent);
        let (number, truth) = (|index| value(index)?.as_number(), |index| Some(value(index)?.is_true()));
        let order = || match (value(0)?.as_str(), value(1)?.as_str()) {
            (Some(a), Some(b)) => Some(a.cmp(b)),
            _ => number(0)?.partial_cmp(&number(1)?),
        };
        let digits = || Some(number(1)?.clamp(0.0, 20.0) as usize);
        Some(match self {
            Self::List => (0..values.len()).map(|index| value(index).cloned()).collect::<Option<Data>>()?,
            Self::Record => Data::record(
                values.as_chunks().0.iter().filter_map(|[name, it]| Some((name.as_str()?, it.clone()))),
            ),
            Self::Field => value(0)?.field(&words_of(value(1)?)?.source().into()).clone(),
            Self::Not => (!truth(0)?).into(),
            Self::And => (truth(0)? && truth(1)?).into(),
            Self::Or => {
                truth(0).filter(|it| *it).or_else(|| truth(1).filter(|it| *it || value(0).is_some()))?.into()
            }
            Self::Equal => (value(0)? == value(1)?
                || plain(value(0)?).is_some_and(|it| Some(it) == plain(&values[1])))
            .into(),
            Self::Less => (order()? == Ordering::Less).into(),
            Self::LessOrEqual => (order()? != Ordering::Greater).into(),
            Self::Add => match number(0).zip(number(1)) {
                Some((a, b)) => (a + b).into(),
                None => joined(words_of(value(0)?)?, words_of(value(1)?)?),
            },
            Self::Subtract => (number(0)? - number(1)?).into(),
            Self::Multiply => (number(0)? * number(1)?).into(),
            Self::Divide => Some(number(0)? / number(1)?).filter(|it| it.is_finite())?.into(),
            Self::Remainder => Some(number(0)? % number(1)?).filter(|it| it.is_finite())?.into(),
            Self::FirstTrue => values.iter().position(Data::is_true).unwrap_or(values.len()).into(),
            Self::Select => value(if truth(0)? { 1 } else { 2 })?.clone(),
            Self::Otherwise => values.iter().find(|it| !it.is_none())?.clone(),
            Self::Length => {
                value(0)?.as_str().map_or(values[0].items().len(), |it| it.chars().count()).into()
            }
            Self::Min => number(0)?.min(number(1)?).into(),
            Self::Max => number(0)?.max(number(1)?).into(),
            Self::Abs => number(0)?.abs().into(),
            Self::Round => number(0)?.round().into(),
            Self::Floor => number(0)?.floor().into(),
            Self::Ceil => number(0)?.ceil().into(),
            Self::Fixed => format!("{:.*}", digits()?, number(0)?).into(),
            Self::Pad => format!("{:01$}", number(0)?.trunc(), digits()?).into(),
            Self::Percent => Value::from(Length::Percent(number(0)? as f32)).into(),
            Self::Alpha => <crate::color::Color as crate::data::FromData>::from_data(value(0)?)?
                .with_alpha(number(1)? as f32)
                .into(),
            Self::Eased => value(0)?.clone(),
            Self::Flatten => flattened(value(0)?, &plain(value(1)?)?.into()),
            Self::Translate => {
                // A key may come from data, so if it shows it must not be markup.
                let key = value(0)?.as_str()?;
                let is_plain = key.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it));
                let mut message =
                    if is_plain { tr(key.to_owned()) } else { Phrase::from("{ $key }").arg("key", key) };
                for [name, it] in values[1..].as_chunks().0 {
                    let argument = it
                        .as_number()
                        .map_or_else(|| words_of(it).map(Argument::Words), |it| Some(it.into()));
                    message = message.arg(name.as_str()?.to_owned(), argument?);
                }
                message.into()
            }
        })
    }
}

/// A string that is written on a `Text` prop is a message, and compares as its source.
fn plain(data: &Data) -> Option<&str> {
    if let Some(Value::Phrase(words)) = data.as_value() { Some(words.source()) } else { data.as_str() }
}

fn joined(a: Phrase, b: Phrase) -> Data {
    match (a.into_plain(), b.into_plain()) {
        (Ok(a), Ok(b)) => {
            // Props that each add their host's text to itself would double it at every level.
            let text = a + &b;
            text[..text.floor_char_boundary(1 << 20)].into()
        }
        (a, b) => {
            let [a, b] = [a, b].map(|it| it.map_or_else(|message| message, Phrase::from));
            Phrase::from("{ $a }{ $b }").arg("a", a).arg("b", b).into()
        }
    }
}
