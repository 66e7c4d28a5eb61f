//! The value of every option.

use std::collections::BTreeMap;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::OptionKey;

/// The value of every option.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(pub(super) BTreeMap<&'static str, Value>);

impl Values {
    /// The value of an option. Panics if no option with this key and type has been added, which no file can bring about.
    #[track_caller]
    pub fn get<T: DeserializeOwned>(&self, key: OptionKey<T>) -> T {
        match self.0.get(key.name()).map(T::deserialize) {
            Some(Ok(value)) => value,
            Some(Err(error)) => panic!("the option {:?} was added with another type: {error}", key.name()),
            None => panic!("the option {:?} has not been added", key.name()),
        }
    }
}

/// It goes through text, so that an `f32` has its shortest digits, and 0.35 is not 0.3499999940395355.
pub(super) fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_string(value).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

/// The options whose values have changed for the game, from [`Options::update`](super::Options::update).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes(pub(super) Vec<&'static str>);

impl Changes {
    /// Whether this one has.
    pub fn has<T>(&self, key: OptionKey<T>) -> bool {
        self.0.contains(&key.name())
    }

    /// Whether none has.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
