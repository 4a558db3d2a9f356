//! Refuses a problem as soon as it is seen to be too large, and not once it is in memory.

use std::fmt;
use std::io::{self, Read};
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use crate::limits::{
    MAX_PLAN_TASKS, MAX_PLAN_VEHICLES, MAX_PROBLEM_BYTES, MAX_PROBLEM_PARTS, MAX_PROBLEM_RUN_BYTES,
    MAX_PROBLEM_TEXT_BYTES,
};

/// JSON of which only tables of travel may be large, since a figure takes little memory.
pub(super) struct Bounded<R> {
    input: R,
    bytes: usize,
    text_bytes: usize,
    /// Twice the lists, objects and strings, since each has two marks.
    marks: usize,
    /// The bytes since the last mark.
    run: usize,
}

impl<R> Bounded<R> {
    pub fn new(input: R) -> Self {
        Self { input, bytes: 0, text_bytes: 0, marks: 0, run: 0 }
    }
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.bytes += count;
        for &byte in &buffer[..count] {
            let is_mark = matches!(byte, b'{' | b'}' | b'[' | b']' | b'"');
            self.marks += usize::from(is_mark);
            self.run = if is_mark { 0 } else { self.run + 1 };
            self.text_bytes += usize::from(!matches!(byte, 0..=b' ' | b',' | b'0'..=b'9'));
        }
        let limits = [
            (self.bytes, MAX_PROBLEM_BYTES, "bytes"),
            (self.text_bytes, MAX_PROBLEM_TEXT_BYTES, "bytes other than figures"),
            (self.marks / 2, MAX_PROBLEM_PARTS, "lists, objects and strings"),
            (self.run, MAX_PROBLEM_RUN_BYTES, "bytes in one string or list of figures"),
        ];
        match limits.into_iter().find(|(count, most, _)| count > most) {
            Some((_, most, things)) => {
                Err(io::Error::other(format!("a problem has at most {most} {things}")))
            }
            None => Ok(count),
        }
    }
}

pub(super) fn vehicles<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    json: D,
) -> Result<Vec<T>, D::Error> {
    json.deserialize_any(AtMost(MAX_PLAN_VEHICLES, "vehicles", PhantomData))
        .map(Option::unwrap_or_default)
}

pub(super) fn stops<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    json: D,
) -> Result<Option<Vec<T>>, D::Error> {
    json.deserialize_any(AtMost(MAX_PLAN_TASKS, "stops", PhantomData))
}

/// A list of at most so many things, or null.
struct AtMost<T>(usize, &'static str, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for AtMost<T> {
    type Value = Option<Vec<T>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let (Self(most, things, _), mut list) = (self, Vec::new());
        while let Some(item) = items.next_element()? {
            if list.len() == most {
                return Err(de::Error::custom(format_args!("a plan has at most {most} {things}")));
            }
            list.push(item);
        }
        Ok(Some(list))
    }
}
