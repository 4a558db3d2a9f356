//! A place's id, label and own columns, in each format.

use std::sync::Arc;

use indexmap::IndexSet;
use route_input::place::Entry;
use serde_json::Value;

use crate::tables::cells::{kept_names, push_text};

/// Adds `id` and `match`, where the place has them, and then its own columns. One whose name is
/// taken gets `input_` before it.
pub(crate) fn add_properties(properties: &mut Value, place: &Entry) {
    if place.has_own_id {
        properties["id"] = place.id().into();
    }
    if !place.location.label().is_empty() {
        properties["match"] = place.location.label().into();
    }
    for field in &place.fields {
        let mut name = field.texts().0.into_owned();
        while properties.get(&name).is_some() {
            name.insert_str(0, "input_");
        }
        properties[name] = field.value();
    }
}

/// Its label, and `with_columns` those of its own that are filled in, for a person to read.
pub(crate) fn remarks(place: &Entry, with_columns: bool) -> Option<String> {
    let filled = place.fields.iter().filter(|field| with_columns && !field.cell.is_empty());
    let columns = filled.map(|field| field.texts()).map(|(name, cell)| format!("{name}: {cell}"));
    let label = Some(place.location.label().to_owned()).filter(|label| !label.is_empty());
    label.into_iter().chain(columns).reduce(|text, more| format!("{text}; {more}"))
}

/// A title with the place's label and own columns after it.
pub fn titled(title: String, place: &Entry, with_columns: bool) -> String {
    remarks(place, with_columns).into_iter().fold(title, |title, text| format!("{title}; {text}"))
}

/// The own columns of some places, for CSV. The features of GeoJSON need not all have the same.
/// Each is a name, with how many namesakes come before it.
#[derive(Default)]
pub(crate) struct OwnColumns(IndexSet<(Arc<[u8]>, usize)>);

fn keys(place: &Entry) -> impl Iterator<Item = (Arc<[u8]>, usize)> {
    place.fields.iter().enumerate().map(|(at, field)| {
        let namesakes = place.fields[..at].iter().filter(|earlier| earlier.name == field.name);
        (field.name.clone(), namesakes.count())
    })
}

impl OwnColumns {
    pub fn of<'a>(places: impl IntoIterator<Item = &'a Entry>) -> Self {
        Self(places.into_iter().flat_map(keys).collect())
    }

    /// Appends their names to a `header` of plain names, each with `prefix` before it.
    pub fn push_names(&self, header: &mut Vec<u8>, prefix: &str) {
        let names = self.0.iter().map(|(name, _)| [prefix.as_bytes(), name].concat()).collect();
        let taken = String::from_utf8_lossy(header).into_owned();
        for name in kept_names(&names, taken.split(',')) {
            header.push(b',');
            push_text(header, &name);
        }
    }

    /// The cells of a place, each after a comma. They are empty if there is no place.
    pub fn cells(&self, place: Option<&Entry>) -> Vec<u8> {
        let (mut cells, mut text) = (vec![&[][..]; self.0.len()], Vec::new());
        for (key, field) in place.into_iter().flat_map(|place| keys(place).zip(&place.fields)) {
            if let Some(column) = self.0.get_index_of(&key) {
                cells[column] = &field.cell;
            }
        }
        for cell in cells {
            text.push(b',');
            push_text(&mut text, cell);
        }
        text
    }
}
