//! A place with all that the user said about it.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use crate::location::Location;

/// A place, which keeps its id and its own columns from the input to every output.
#[derive(Clone, Debug)]
pub struct Entry {
    /// As the file has it, in any encoding. A place that is in no list may have none.
    pub id: Vec<u8>,
    /// Whether the id is the user's, and not just the place's number in its list.
    pub has_own_id: bool,
    /// Its position, or the text that has yet to be looked up, or why it has neither.
    pub location: Location,
    /// The rest of its row, or of its feature's properties.
    pub fields: Box<[Field]>,
    /// Its line, feature or index in its list.
    pub position: usize,
}

/// One of a place's own columns.
#[derive(Clone, Debug)]
pub struct Field {
    /// The rows of a table share it.
    pub name: Arc<[u8]>,
    pub cell: Box<[u8]>,
    /// Whether the cell holds a GeoJSON property that is no string, such as a number.
    is_json: bool,
}

impl From<Location> for Entry {
    fn from(location: Location) -> Self {
        Self { id: Vec::new(), has_own_id: false, location, fields: Box::default(), position: 0 }
    }
}

impl Entry {
    pub fn id(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.id)
    }

    /// What a person calls it: its own id, or else what its text was taken for.
    pub fn name(&self) -> Option<Cow<'_, str>> {
        let name = if self.has_own_id { self.id() } else { self.location.label().into() };
        Some(name).filter(|name| !name.is_empty())
    }
}

impl Field {
    pub fn new(name: Arc<[u8]>, cell: &[u8]) -> Self {
        Self { name, cell: cell.into(), is_json: false }
    }

    pub fn of_property(name: &str, value: &Value) -> Self {
        let name = name.as_bytes().into();
        match value {
            Value::String(text) => Self::new(name, text.as_bytes()),
            Value::Null => Self { is_json: true, ..Self::new(name, b"") },
            other => Self { is_json: true, ..Self::new(name, other.to_string().as_bytes()) },
        }
    }

    pub fn texts(&self) -> (Cow<'_, str>, Cow<'_, str>) {
        (String::from_utf8_lossy(&self.name), String::from_utf8_lossy(&self.cell))
    }

    /// The cell as a GeoJSON property.
    pub fn value(&self) -> Value {
        match self.is_json {
            true => serde_json::from_slice(&self.cell).unwrap_or_default(),
            false => self.texts().1.into(),
        }
    }
}
