//! JSON as plain data. Unlike `serde_json::Value`, it keeps a repeated key, to be refused later.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::planar::data::{Data, Ref, Value};

/// The data, and its outermost value.
pub(crate) fn read(bytes: &[u8]) -> Result<(Data, Ref), String> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut data = Data::default();
    let mut json = serde_json::Deserializer::from_slice(bytes);
    match Adder(&mut data).deserialize(&mut json).and_then(|root| json.end().map(|()| root)) {
        Ok(root) => Ok((data, root)),
        Err(error) if error.is_data() => Err(error.to_string()),
        Err(error) => Err(format!("not valid JSON: {error}")),
    }
}

struct Adder<'a>(&'a mut Data);

impl Adder<'_> {
    fn add<E: Error>(self, value: Value) -> Result<Ref, E> {
        self.0.add(value).map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Adder<'_> {
    type Value = Ref;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Ref, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Adder<'_> {
    type Value = Ref;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E: Error>(self) -> Result<Ref, E> {
        self.add(Value::Other("null"))
    }

    fn visit_bool<E: Error>(self, truth: bool) -> Result<Ref, E> {
        self.add(Value::Other(if truth { "true" } else { "false" }))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Ref, E> {
        self.add(Value::Integer(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Ref, E> {
        // As text, an id past i64 still equals the key that spells it.
        self.add(number.try_into().map_or_else(|_| Value::Text(number.to_string()), Value::Integer))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Ref, E> {
        self.add(Value::Float(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Ref, E> {
        self.add(Value::text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Ref, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Adder(self.0))? {
            items.push(item);
        }
        self.add(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Ref, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = object.next_key_seed(Adder(self.0))? {
            entries.push([key, object.next_value_seed(Adder(self.0))?]);
        }
        self.add(Value::Table(entries))
    }
}
