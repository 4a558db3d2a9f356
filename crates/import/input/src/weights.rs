//! How much each place of a list counts.

use route_graph::Error;

use crate::place::Entry;
use crate::places::Places;
use crate::{cells, heading};

impl Places {
    /// The numbers in one of their own columns. One that cannot be read is an error: a share has
    /// no status to show what it lacks.
    pub fn weights(&self, column: &str) -> Result<Vec<f64>, Error> {
        let fields = self.entries.iter().flat_map(|entry| &entry.fields);
        let Some(first) = self.entries.first() else { return Ok(Vec::new()) };
        let names = Vec::from_iter(first.fields.iter().map(|field| &*field.name));
        // The features of GeoJSON need not all have the same properties.
        let name = (heading::find(&names, column).map(|at| names[at]))
            .or_else(|| fields.map(|field| &*field.name).find(|&name| name == column.as_bytes()))
            .ok_or_else(|| heading::no_such_column(&self.name, &names, column))?;
        let weight = |entry: &Entry| {
            let field = entry.fields.iter().find(|field| *field.name == *name);
            let mark = if self.has_decimal_comma { ',' } else { '.' };
            cells::quantity(field.map_or(&[][..], |field| &field.cell), mark).map_err(|cause| {
                Error::file(&self.name, format_args!("{}: {column}: {cause}", self.origin(entry)))
            })
        };
        self.entries.iter().map(weight).collect()
    }
}
