//! The value of a setting, as a front received it.

use std::borrow::Cow;
use std::path::Path;
use std::str::FromStr;

use route_graph::Error;
use serde_json::Value;
use smallvec::{SmallVec, smallvec};

/// The value of a setting, as a front received it.
#[derive(Clone, Copy, Debug)]
pub enum Given<'a> {
    /// From a command line or a query string.
    Text(&'a str),
    /// From a command line, where a file's name need not be Unicode.
    File(&'a Path),
    /// From a JSON body or Python keywords.
    Json(&'a Value),
}

/// Why a setting is refused.
#[derive(Debug)]
pub enum SettingError {
    /// The value has the wrong form. This says what was expected.
    Malformed(String),
    /// The value is well formed, but what it names or holds will not do.
    Refused(Error),
}

impl From<Error> for SettingError {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

pub(crate) fn malformed(expected: impl ToString) -> SettingError {
    SettingError::Malformed(expected.to_string())
}

impl<'a> Given<'a> {
    /// A single value as text.
    pub fn text(self) -> Result<Cow<'a, str>, SettingError> {
        match self {
            Self::Text(text) => Ok(text.into()),
            Self::File(path) => Ok(path.to_string_lossy()),
            Self::Json(Value::String(text)) => Ok(text.into()),
            Self::Json(value @ (Value::Number(_) | Value::Bool(_))) => Ok(value.to_string().into()),
            Self::Json(_) => Err(malformed("expected a single value")),
        }
    }

    /// The items of a JSON array, or the parts of a text between `separators`.
    pub fn items(self, separators: &[char]) -> SmallVec<[Self; 3]> {
        let item = |text: &'a str| Self::Text(text.trim());
        let split = |text: &'a str| match *separators {
            // One is found a word at a time, and several only a character at a time.
            [only] => text.split(only).map(item).collect(),
            _ => text.split(separators).map(item).collect(),
        };
        match self {
            Self::Json(Value::Array(items)) => items.iter().map(Self::Json).collect(),
            Self::Json(Value::String(text)) => split(text),
            Self::Text(text) => split(text),
            other => smallvec![other],
        }
    }

    /// `true` or `false`.
    pub fn switch(self) -> Result<bool, SettingError> {
        self.named(&[true, false], |on| if on { "true" } else { "false" })
    }

    /// A finite number.
    pub fn number(self) -> Result<f64, SettingError> {
        let number = self.text()?.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| malformed("expected a number"))
    }

    /// A whole number.
    pub fn whole<T: FromStr>(self) -> Result<T, SettingError> {
        self.text()?.trim().parse().map_err(|_| malformed("expected a whole number"))
    }

    /// The one of `values` that has this name, in any letter case.
    pub fn named<T: Copy>(
        self,
        values: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Result<T, SettingError> {
        let text = self.text()?;
        let found = values.iter().find(|&&value| name(value).eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| {
            let names: Vec<_> = values.iter().map(|&value| name(value)).collect();
            malformed(format_args!("expected one of {}", names.join(", ")))
        })
    }

    /// What `parse` makes of its text.
    pub fn parsed<T, E: ToString>(
        self,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, SettingError> {
        parse(&self.text()?).map_err(malformed)
    }

    /// A way's id as OpenStreetMap's tools show it: `123`, `w123` or `way/123`.
    pub fn way_id(self) -> Result<i64, SettingError> {
        self.parsed(|text| {
            let digits = text.trim().trim_start_matches("way/").trim_start_matches('w');
            digits.parse().map_err(|_| "a way's id is a whole number")
        })
    }
}
