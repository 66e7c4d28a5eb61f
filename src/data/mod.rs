//! What bindings read.

mod record;
mod serializer;

use std::{fmt, sync::Arc};

use glam::Vec2;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value as Json;

use self::record::Record;
use crate::{
    color::Color,
    error::{Error, Result},
    input::Action,
    locale::Phrase,
    name::Name,
    paint::{Brush, ImageBrush},
    style::Value,
};

/// A value for a class's bindings: a number, text or the like, a list, or a record of named values. Clones are cheap.
///
/// In names neither case nor underscores count, so a file's `MaxHealth` reads Rust's `max_health`. A map keeps keys that
/// differ only so, and a name then finds the one that is written just like it.
///
/// ```
/// # use proscenium::Data;
/// #[derive(serde::Serialize)]
/// struct Hero { name: String, max_health: u32 }
///
/// let hero = Data::of(&Hero { name: "Wren".into(), max_health: 80 })?;
/// assert_eq!(hero.get("MaxHealth").to::<u32>()?, 80);
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Default, PartialEq)]
pub struct Data(pub(crate) DataValue);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum DataValue {
    /// Nobody has supplied it.
    #[default]
    Absent,
    /// Rust's `None`.
    Null,
    Bool(bool),
    Number(f64),
    /// A whole number that an `f64` would round, such as a hash.
    Large(Arc<serde_json::Number>),
    Text(Arc<str>),
    List(Arc<Vec<Data>>),
    Record(Arc<Record>),
    /// What only a property holds, such as a message or an image.
    Other(Arc<Value>),
}

pub(crate) static ABSENT: Data = Data(DataValue::Absent);

impl Data {
    /// Makes data of anything that serde can write as JSON.
    pub fn of(value: &(impl Serialize + ?Sized)) -> Result<Self> {
        ABSENT.replaced_by(value)
    }

    /// A value as data that shares with this every part that is equal, and is the same if all is.
    pub(crate) fn replaced_by(&self, value: &(impl Serialize + ?Sized)) -> Result<Self> {
        let changed = serializer::changed(value, self).map_err(|error| Error::Data(error.to_string()))?;
        Ok(changed.unwrap_or_else(|| self.clone()))
    }

    /// Named values, for what serde cannot carry, such as messages and images.
    pub fn record<N: AsRef<str>>(fields: impl IntoIterator<Item = (N, impl Into<Self>)>) -> Self {
        Self::with_exact_names(fields.into_iter().map(|(name, value)| (name.as_ref().into(), value.into())))
    }

    fn with_exact_names(fields: impl IntoIterator<Item = (Name, Self)>) -> Self {
        Self(DataValue::Record(Arc::new(Record::new(fields, |a, b| a.as_str() == b.as_str()))))
    }

    /// Reads the data as a Rust value, through serde.
    pub fn to<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(self.to_json()).map_err(|error| Error::Data(error.to_string()))
    }

    /// What lies at a path such as `"Items.3.Name"`, which [`is_none`](Self::is_none) if nothing does.
    pub fn get(&self, path: &str) -> &Self {
        self.at(&Name::path(path))
    }

    /// Whether it has no value.
    pub fn is_none(&self) -> bool {
        matches!(self.0, DataValue::Absent | DataValue::Null)
    }

    /// The number that it is.
    pub fn as_number(&self) -> Option<f64> {
        match &self.0 {
            DataValue::Number(number) => Some(*number),
            DataValue::Large(number) => number.as_f64(),
            _ => None,
        }
    }

    /// The text that it is.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        if let DataValue::Text(text) = &self.0 { Some(text) } else { None }
    }

    /// Its items, if it is a list.
    #[inline]
    pub fn items(&self) -> &[Self] {
        if let DataValue::List(items) = &self.0 { items } else { &[] }
    }

    /// Whether it counts as true: it has a value, and that is not `false`, 0 or empty.
    pub fn is_true(&self) -> bool {
        match &self.0 {
            DataValue::Absent | DataValue::Null => false,
            DataValue::Bool(it) => *it,
            DataValue::Number(it) => *it != 0.0,
            DataValue::Text(it) => !it.is_empty(),
            DataValue::List(it) => !it.is_empty(),
            DataValue::Other(it) => !matches!(&**it, Value::Phrase(words) if words.is_empty()),
            _ => true,
        }
    }

    /// A record in which a later field replaces an earlier one whose name differs only in case or underscores.
    pub(crate) fn named(fields: impl IntoIterator<Item = (Name, Self)>) -> Self {
        Self(DataValue::Record(Arc::new(Record::new(fields, Name::eq))))
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = (&Name, &Self)> {
        (if let DataValue::Record(fields) = &self.0 { Some(fields.iter()) } else { None })
            .into_iter()
            .flatten()
    }

    pub(crate) fn as_value(&self) -> Option<&Value> {
        if let DataValue::Other(value) = &self.0 { Some(value) } else { None }
    }

    /// Whether it has several fields that this name could mean.
    pub(crate) fn is_ambiguous(&self, name: &Name) -> bool {
        matches!(&self.0, DataValue::Record(fields) if fields.is_ambiguous(name))
    }

    /// A field of a record, or an item of a list.
    pub(crate) fn field(&self, name: &Name) -> &Self {
        match &self.0 {
            DataValue::Record(fields) => fields.get(name).map(|(_, data)| data),
            DataValue::List(items) => index_of(name.key()).and_then(|index| items.get(index)),
            DataValue::Null => Some(self),
            _ => None,
        }
        .unwrap_or(&ABSENT)
    }

    pub(crate) fn at(&self, path: &[Name]) -> &Self {
        path.iter().fold(self, |data, name| data.field(name))
    }

    /// Lists and records count as the same only if they are shared, which `put` sees to.
    #[inline]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (DataValue::List(a), DataValue::List(b)) => Arc::ptr_eq(a, b),
            (DataValue::Record(a), DataValue::Record(b)) => Arc::ptr_eq(a, b),
            (DataValue::Bool(a), DataValue::Bool(b)) => a == b,
            (DataValue::Number(a), DataValue::Number(b)) => a.to_bits() == b.to_bits(),
            (a, b) => a == b,
        }
    }

    /// Sets what lies at a path, and keeps every part that is equal. Returns whether anything differed.
    pub(crate) fn put(&mut self, path: &[Name], new: Self) -> Result<bool> {
        let new = new.sharing(self.at(path));
        if new.is_same(self.at(path)) {
            return Ok(false);
        }
        *self.place_at(path)? = new;
        Ok(true)
    }

    /// Lends the items of the list at a path, which starts empty if nothing is there. In a record that the game has
    /// supplied, it must be one of the fields.
    pub(crate) fn items_at(&mut self, path: &[Name]) -> Result<&mut Vec<Self>> {
        if let [outer @ .., name] = path
            && let Some(record) = outer.last()
            && self.at(outer).fields().next().is_some()
            && self.at(path).0 == DataValue::Absent
        {
            return Err(Error::Data(format!("{:?} has no field {:?}", record.as_str(), name.as_str())));
        }
        let place = self.place_at(path)?;
        if place.is_none() {
            *place = Self(DataValue::List(Arc::default()));
        }
        match &mut place.0 {
            DataValue::List(items) => Ok(Arc::make_mut(items)),
            _ => Err(Error::Data(format!("{:?} is not a list", path.last().map_or("", Name::as_str)))),
        }
    }

    /// Lends what lies at a path, and adds the records that lead to it.
    fn place_at(&mut self, path: &[Name]) -> Result<&mut Self> {
        let mut place = self;
        for name in path {
            if place.is_none() {
                *place = Self::named([]);
            }
            let inner = match &mut place.0 {
                DataValue::Record(fields) => Some(Arc::make_mut(fields).get_or_insert(name)),
                DataValue::List(items) => {
                    index_of(name.key()).and_then(|index| Arc::make_mut(items).get_mut(index))
                }
                _ => None,
            };
            place = inner.ok_or_else(|| Error::Data(format!("there is no field or item {name:?} to set")))?;
        }
        Ok(place)
    }

    fn sharing(mut self, old: &Self) -> Self {
        let share = |new: &mut Self, old: &Self| {
            *new = std::mem::take(new).sharing(old);
            new.is_same(old)
        };
        let is_equal = match (self.is_same(old), &mut self.0, &old.0) {
            (false, DataValue::List(new), DataValue::List(old)) => {
                let same = Arc::make_mut(new)
                    .iter_mut()
                    .zip(old.iter())
                    .map(|(new, old)| usize::from(share(new, old)));
                same.sum::<usize>() == old.len() && new.len() == old.len()
            }
            (false, DataValue::Record(new), DataValue::Record(old)) => {
                let same = Arc::make_mut(new).iter_mut().filter_map(|(name, new)| {
                    let (old_name, old) = old.get(name)?;
                    Some(usize::from(share(new, old) && old_name.as_str() == name.as_str()))
                });
                same.sum::<usize>() == old.len() && new.len() == old.len()
            }
            _ => false,
        };
        if is_equal { old.clone() } else { self }
    }

    fn from_json(json: Json) -> Self {
        match json {
            Json::Null => Self(DataValue::Null),
            Json::Bool(it) => it.into(),
            Json::Number(it) => match it.as_f64().unwrap_or_default() {
                number if !it.is_f64() && number.abs() >= EXACT => Self(DataValue::Large(Arc::new(it))),
                // An `f32` as it was written.
                number if it.is_f64() && f64::from(number as f32) == number && number.fract() != 0.0 => {
                    (number as f32).into()
                }
                number => number.into(),
            },
            Json::String(it) => it.into(),
            Json::Array(items) => items.into_iter().map(Self::from_json).collect(),
            Json::Object(fields) => {
                Self::record(fields.into_iter().map(|(name, it)| (name, Self::from_json(it))))
            }
        }
    }

    fn to_json(&self) -> Json {
        match &self.0 {
            DataValue::Absent | DataValue::Null => Json::Null,
            DataValue::Bool(it) => (*it).into(),
            DataValue::Number(it) if it.fract() == 0.0 && it.abs() < EXACT => (*it as i64).into(),
            DataValue::Number(it) => (*it).into(),
            DataValue::Large(it) => Json::Number((**it).clone()),
            DataValue::Text(it) => (**it).into(),
            DataValue::List(items) => items.iter().map(Self::to_json).collect(),
            DataValue::Record(fields) => {
                fields.iter().map(|(name, it)| (name.as_str(), it.to_json())).collect()
            }
            DataValue::Other(value) => match &**value {
                Value::Phrase(words) => words.source().into(),
                Value::Color(color) => color.to_string().into(),
                Value::Action(action) => action.name().into(),
                _ => Json::Null,
            },
        }
    }
}

/// From here on an `f64` skips whole numbers.
const EXACT: f64 = (1_u64 << 53) as f64;

fn index_of(key: &str) -> Option<usize> {
    ["x", "y", "z", "w"].iter().position(|it| *it == key).or_else(|| key.parse().ok())
}

impl Serialize for Data {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Data {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Json::deserialize(deserializer).map(Self::from_json)
    }
}

impl fmt::Debug for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.to_json())
    }
}

impl<T: Into<Self>> FromIterator<T> for Data {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(DataValue::List(Arc::new(items.into_iter().map(Into::into).collect())))
    }
}

impl<T: Into<Self>> From<Option<T>> for Data {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self(DataValue::Null), Into::into)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Data {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

macro_rules! conversions {
    ($($($type:ty),* => |$it:ident| $data:expr;)*) => {$(
        conversions!(@each [$($type),*] $it $data);
    )*};
    (@each [$($type:ty),*] $it:ident $data:expr) => {$(
        impl From<$type> for Data {
            fn from($it: $type) -> Self {
                $data
            }
        }
    )*};
}

conversions! {
    bool => |it| Self(DataValue::Bool(it));
    f64 => |it| Self(DataValue::Number(it));
    // As it was written, so that 0.1 does not show as 0.10000000149.
    f32 => |it| it.to_string().parse::<f64>().unwrap_or_default().into();
    u8, u16, u32, u64, usize, i8, i16, i32, i64 => |it| Self::from_json(it.into());
    &str, String => |it| Self(DataValue::Text(it.into()));
    Vec2 => |it| it.to_array().into_iter().collect();
    Phrase, Color, Brush, Action => |it| Value::from(it).into();
    ImageBrush => |it| Brush::from(it).into();
    Value => |it| match it {
        Value::None => Self(DataValue::Null),
        Value::Bool(it) => it.into(),
        Value::Number(it) => it.into(),
        Value::Text(it) => it.into(),
        Value::Word(it) => it.into(),
        Value::Vec2(it) => it.into(),
        Value::Phrase(words) => words.into_plain().map_or_else(|it| Self(DataValue::Other(Arc::new(it.into()))), Self::from),
        other => Self(DataValue::Other(Arc::new(other))),
    };
}

/// A type that an argument of a route can be read as. Generated code uses it.
pub trait FromData: Sized {
    /// Reads a value from data, or returns `None` if the data is of another kind.
    fn from_data(data: &Data) -> Option<Self>;
}

macro_rules! readings {
    ($($type:ty => |$it:ident| $value:expr;)*) => {$(
        impl FromData for $type {
            fn from_data($it: &Data) -> Option<Self> {
                $value
            }
        }
    )*};
}

readings! {
    Data => |it| Some(it.clone());
    bool => |it| Some(it.is_true());
    f32 => |it| Some(it.as_number()? as f32);
    i64 => |it| it.to().ok().or_else(|| Some(it.as_number()? as i64));
    String => |it| it.to().ok();
    Vec2 => |it| Some(Vec2::from_array(it.to().ok()?));
    Color => |it| crate::gradient::css_color(&it.to::<String>().ok()?);
}
