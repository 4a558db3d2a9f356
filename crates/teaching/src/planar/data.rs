//! The plain data of a JSON or pickle file.
//!
//! Values lie in one array and name each other by index. A pickle's values can be shared, cyclic or
//! nested without end, and in this form none of that takes more memory or any recursion.

use std::ops::{Index, IndexMut};

use crate::limits::{MAX_INTERSECTION_ID_BYTES, MAX_INTERSECTION_MAP_VALUES};

/// A value's index in its [`Data`].
pub(crate) type Ref = u32;

pub(crate) enum Value {
    Integer(i64),
    Float(f64),
    Text(String),
    /// A list, tuple or set.
    List(Vec<Ref>),
    /// Keys and their values, in the file's order.
    Table(Vec<[Ref; 2]>),
    /// Something that no map is made of, with the words for it.
    Other(&'static str),
}

impl Value {
    /// Only keys and ids matter, and an id is copied for each use, so longer text is not kept.
    pub(crate) fn text(text: &str) -> Self {
        if text.len() > MAX_INTERSECTION_ID_BYTES {
            Self::Other("a text past the limit of an id's length")
        } else {
            Self::Text(text.into())
        }
    }
}

#[derive(Default)]
pub(crate) struct Data(Vec<Value>);

impl Data {
    pub(crate) fn add(&mut self, value: Value) -> Result<Ref, String> {
        check_count(self.0.len())?;
        self.0.push(value);
        Ok(self.0.len() as Ref - 1)
    }

    /// What a table holds under the first of these names that it has, in any letter case.
    pub(crate) fn field(&self, table: Ref, names: &[&str]) -> Option<Ref> {
        let Value::Table(entries) = &self[table] else { return None };
        let is =
            |key: Ref, name| matches!(&self[key], Value::Text(t) if t.eq_ignore_ascii_case(name));
        names.iter().find_map(|name| Some(entries.iter().find(|entry| is(entry[0], name))?[1]))
    }

    /// A value in a few words, for a message.
    pub(crate) fn describe(&self, value: Ref) -> String {
        match &self[value] {
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => format!("{number:?}"),
            Value::Text(text) => format!("the text {text:?}"),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "an object".to_owned(),
            Value::Other(words) => (*words).to_owned(),
        }
    }
}

pub(crate) fn check_count(values: usize) -> Result<(), String> {
    if values >= MAX_INTERSECTION_MAP_VALUES {
        return Err(format!("more than the limit of {MAX_INTERSECTION_MAP_VALUES} values"));
    }
    Ok(())
}

impl Index<Ref> for Data {
    type Output = Value;

    fn index(&self, value: Ref) -> &Value {
        &self.0[value as usize]
    }
}

impl IndexMut<Ref> for Data {
    fn index_mut(&mut self, value: Ref) -> &mut Value {
        &mut self.0[value as usize]
    }
}
