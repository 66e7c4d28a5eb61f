//! Makes data from anything that serde can write, and compares it with the data that it replaces as it goes.
//!
//! Each step gives `None` for a value that is as it was, and builds nothing for it. The shapes are those of serde_json.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Serialize, ser};
use serde_json::Error;
use smallvec::SmallVec;

use super::{ABSENT, Data, DataValue, record::Record};
use crate::name::Name;

/// The new data, or `None` if it is equal to the old.
type Outcome = Result<Option<Data>, Error>;

/// The names of the structs' fields so far, which all records share.
type Names = FxHashMap<&'static str, Name>;

/// A value as data, which shares with `old` every part that is equal. `None` if all is.
pub(super) fn changed(value: &(impl Serialize + ?Sized), old: &Data) -> Outcome {
    value.serialize(Comparison { old, names: &mut Names::default() })
}

struct Comparison<'a> {
    old: &'a Data,
    names: &'a mut Names,
}

/// Where the data of an enum's variant goes: into a record with one field, which has the variant's name.
#[derive(Clone, Copy)]
struct Variant {
    name: &'static str,
    /// Whether the old data has that form too.
    is_as_before: bool,
}

impl Variant {
    fn wrap(variant: Option<Self>, inner: Option<Data>, old: &Data) -> Option<Data> {
        match variant {
            Some(Self { name, is_as_before }) if inner.is_some() || !is_as_before => {
                Some(Data::record([(name, inner.unwrap_or_else(|| old.clone()))]))
            }
            _ => inner,
        }
    }
}

impl<'a> Comparison<'a> {
    #[inline]
    fn scalar(self, new: Data) -> Outcome {
        Ok((!new.is_same(self.old)).then_some(new))
    }

    /// Goes into the data of a variant.
    fn enter(self, name: &'static str) -> (Self, Option<Variant>) {
        let inner = match &self.old.0 {
            DataValue::Record(record) if record.len() == 1 => {
                record.exactly(name).map(|index| &record.field(index).1)
            }
            _ => None,
        };
        (
            Self { old: inner.unwrap_or(&ABSENT), ..self },
            Some(Variant { name, is_as_before: inner.is_some() }),
        )
    }

    #[inline]
    fn list(self, variant: Option<Variant>) -> Result<ListComparison<'a>, Error> {
        Ok(ListComparison { whole: self, variant, count: 0, items: Vec::new() })
    }

    #[inline]
    fn record(self, variant: Option<Variant>) -> Result<RecordComparison<'a>, Error> {
        let old = if let DataValue::Record(record) = &self.old.0 { Some(&**record) } else { None };
        Ok(RecordComparison {
            whole: self,
            old,
            variant,
            kept: SmallVec::new(),
            new: Vec::new(),
            key: String::new(),
        })
    }
}

macro_rules! exact_numbers {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(self, number: $type) -> Outcome {
            self.scalar(f64::from(number).into())
        }
    )*};
}

impl<'a> ser::Serializer for Comparison<'a> {
    type Ok = Option<Data>;
    type Error = Error;
    type SerializeSeq = ListComparison<'a>;
    type SerializeTuple = ListComparison<'a>;
    type SerializeTupleStruct = ListComparison<'a>;
    type SerializeTupleVariant = ListComparison<'a>;
    type SerializeMap = RecordComparison<'a>;
    type SerializeStruct = RecordComparison<'a>;
    type SerializeStructVariant = RecordComparison<'a>;

    exact_numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_u8: u8, serialize_u16: u16, serialize_u32: u32);

    #[inline]
    fn serialize_bool(self, value: bool) -> Outcome {
        self.scalar(value.into())
    }

    fn serialize_i64(self, number: i64) -> Outcome {
        self.scalar(number.into())
    }

    fn serialize_u64(self, number: u64) -> Outcome {
        self.scalar(number.into())
    }

    fn serialize_i128(self, number: i128) -> Outcome {
        self.scalar(Data::from_json(serde_json::to_value(number)?))
    }

    fn serialize_u128(self, number: u128) -> Outcome {
        self.scalar(Data::from_json(serde_json::to_value(number)?))
    }

    #[inline]
    fn serialize_f32(self, number: f32) -> Outcome {
        self.serialize_f64(number.into())
    }

    #[inline]
    fn serialize_f64(self, number: f64) -> Outcome {
        // A fraction that an `f32` can hold is kept as that is written, which takes long to work out.
        let is_as_written = |old: f64| number.fract() != 0.0 && f64::from(old as f32) == number;
        match self.old.0 {
            DataValue::Number(old) if old == number || is_as_written(old) => Ok(None),
            _ => self.scalar(Data::from_json(number.into())),
        }
    }

    fn serialize_char(self, letter: char) -> Outcome {
        self.serialize_str(letter.encode_utf8(&mut [0; 4]))
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Outcome {
        Ok((self.old.as_str() != Some(text)).then(|| text.into()))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Outcome {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Outcome {
        self.scalar(Data(DataValue::Null))
    }

    fn serialize_unit_struct(self, _: &'static str) -> Outcome {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Outcome {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> Outcome {
        let (inner, variant) = self.enter(name);
        let old = inner.old;
        Ok(Variant::wrap(variant, value.serialize(inner)?, old))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<ListComparison<'a>, Error> {
        self.list(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<ListComparison<'a>, Error> {
        self.list(None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<ListComparison<'a>, Error> {
        self.list(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<ListComparison<'a>, Error> {
        let (inner, variant) = self.enter(name);
        inner.list(variant)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<RecordComparison<'a>, Error> {
        self.record(None)
    }

    #[inline]
    fn serialize_struct(self, _: &'static str, _: usize) -> Result<RecordComparison<'a>, Error> {
        self.record(None)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<RecordComparison<'a>, Error> {
        let (inner, variant) = self.enter(name);
        inner.record(variant)
    }
}

struct ListComparison<'a> {
    whole: Comparison<'a>,
    variant: Option<Variant>,
    /// How many items it has been given.
    count: usize,
    /// The items up to the last that differs.
    items: Vec<Data>,
}

impl ListComparison<'_> {
    #[inline]
    fn add(&mut self, item: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        let old = self.whole.old.items();
        if let Some(new) = item
            .serialize(Comparison { old: old.get(self.count).unwrap_or(&ABSENT), names: self.whole.names })?
        {
            self.keep_old_items();
            self.items.push(new);
        }
        self.count += 1;
        Ok(())
    }

    /// Takes over the items since the last that differed.
    fn keep_old_items(&mut self) {
        self.items
            .extend_from_slice(self.whole.old.items().get(self.items.len()..self.count).unwrap_or_default());
    }

    fn finish(mut self) -> Outcome {
        let old = self.whole.old;
        if self.items.is_empty() && matches!(&old.0, DataValue::List(old) if old.len() == self.count) {
            return Ok(Variant::wrap(self.variant, None, old));
        }
        self.keep_old_items();
        Ok(Variant::wrap(self.variant, Some(Data(DataValue::List(Arc::new(self.items)))), old))
    }
}

macro_rules! lists {
    ($($trait:ident::$method:ident),*) => {$(
        impl ser::$trait for ListComparison<'_> {
            type Ok = Option<Data>;
            type Error = Error;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
                self.add(item)
            }

            fn end(self) -> Outcome {
                self.finish()
            }
        }
    )*};
}

lists!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

struct RecordComparison<'a> {
    whole: Comparison<'a>,
    old: Option<&'a Record>,
    variant: Option<Variant>,
    /// The indices of the old fields that are as they were.
    kept: SmallVec<[u32; 16]>,
    new: Vec<(Name, Data)>,
    /// A map's key, while it waits for its value.
    key: String,
}

impl RecordComparison<'_> {
    #[inline]
    fn add(
        &mut self,
        key: &str,
        name: impl FnOnce(&mut Names) -> Name,
        value: &(impl Serialize + ?Sized),
    ) -> Result<(), Error> {
        let known = self.old.and_then(|record| record.exactly(key).map(|index| (index, record.field(index))));
        let old = known.map_or(&ABSENT, |(_, (_, data))| data);
        match value.serialize(Comparison { old, names: self.whole.names })? {
            Some(new) => self
                .new
                .push((known.map_or_else(|| name(self.whole.names), |(_, (name, _))| name.clone()), new)),
            None => self.kept.extend(known.map(|(index, _)| index as u32)),
        }
        Ok(())
    }

    #[inline]
    fn finish(self) -> Outcome {
        if self.new.is_empty() && self.old.is_some_and(|old| old.len() == self.kept.len()) {
            return Ok(Variant::wrap(self.variant, None, self.whole.old));
        }
        let kept = self.kept.iter().filter_map(|&index| Some(self.old?.field(index as usize).clone()));
        Ok(Variant::wrap(self.variant, Some(Data::with_exact_names(kept.chain(self.new))), self.whole.old))
    }
}

macro_rules! structs {
    ($($trait:ident),*) => {$(
        impl ser::$trait for RecordComparison<'_> {
            type Ok = Option<Data>;
            type Error = Error;

            #[inline]
            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result<(), Error> {
                self.add(key, |names| names.entry(key).or_insert_with(|| key.into()).clone(), value)
            }

            #[inline]
            fn end(self) -> Outcome {
                self.finish()
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for RecordComparison<'_> {
    type Ok = Option<Data>;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.key = match serde_json::to_value(key)? {
            serde_json::Value::String(text) => text,
            plain @ (serde_json::Value::Number(_) | serde_json::Value::Bool(_)) => plain.to_string(),
            _ => return Err(ser::Error::custom("key must be a string")),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let key = std::mem::take(&mut self.key);
        self.add(&key, |_| key.as_str().into(), value)
    }

    fn end(self) -> Outcome {
        self.finish()
    }
}
