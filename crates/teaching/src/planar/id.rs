//! What a map calls an intersection.

use std::fmt;

/// An intersection's id. The text of a whole number is that number, since JSON keys are text.
///
/// It prints as it would stand in a Python or JSON list: `5`, or `"Arad"`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IntersectionId {
    /// A whole number.
    Number(i64),
    /// Any other text.
    Name(String),
}

impl IntersectionId {
    pub(crate) fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Number(number) => (*number).into(),
            Self::Name(name) => name.as_str().into(),
        }
    }
}

impl From<i64> for IntersectionId {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for IntersectionId {
    fn from(text: &str) -> Self {
        // "007" stays a name, or it could not be told from "7".
        let number = text.parse().ok().filter(|number: &i64| number.to_string() == text);
        number.map_or_else(|| Self::Name(text.to_owned()), Self::Number)
    }
}

impl PartialEq<i64> for IntersectionId {
    fn eq(&self, number: &i64) -> bool {
        *self == Self::Number(*number)
    }
}

impl fmt::Display for IntersectionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_json().fmt(f)
    }
}
