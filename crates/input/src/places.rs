//! A list of places with ids, from CSV or GeoJSON.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;
use route_graph::limits::MAX_TABLE_PLACES;
use serde_json::Value;

use crate::cells::{self, Flaw};
use crate::columns::Column;
use crate::geojson;
use crate::sheet::Sheet;
use route_values::{Error, LatLon};

/// The sources or destinations of `Router::write_matrix`.
pub struct Places {
    #[doc(hidden)]
    pub name: String,
    /// `line` or `feature`: what the entries' positions count.
    #[doc(hidden)]
    pub unit: &'static str,
    #[doc(hidden)]
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub id: Vec<u8>,
    pub position: usize,
    pub place: Result<LatLon, Flaw>,
}

impl Places {
    /// Reads CSV with `lat`, `lon` and perhaps `id`, or GeoJSON points. `name` is for messages.
    ///
    /// Places without an id count from 1. One that cannot be read keeps its place in the list.
    pub fn read(name: &str, input: impl Read) -> Result<Self, Error> {
        const SNIFFED_BYTES: u64 = 1024;
        let (mut input, mut start) = (DecodeReaderBytes::new(input), Vec::new());
        let sniffed = input.by_ref().take(SNIFFED_BYTES).read_to_end(&mut start);
        sniffed.map_err(|cause| Error::file(name, cause))?;
        let input = start.as_slice().chain(input);
        let (unit, entries) = if start.trim_ascii_start().starts_with(b"{") {
            ("feature", from_geojson(input).map_err(|cause| Error::file(name, cause))?)
        } else {
            ("line", from_csv(name, input)?)
        };
        Ok(Self { name: name.into(), unit, entries })
    }

    /// Each id with its place, if that could be read.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Cow<'_, str>, Option<LatLon>)> {
        let entries = self.entries.iter();
        entries
            .map(|entry| (String::from_utf8_lossy(&entry.id), entry.place.as_ref().ok().copied()))
    }
}

fn from_csv(name: &str, input: impl Read) -> Result<Vec<Entry>, Error> {
    let mut sheet = Sheet::new(name, input, &[Column::LAT, Column::LON, Column::ID])?;
    let mut entries = Vec::new();
    while let Some(row) = sheet.next_row(true)? {
        if entries.len() == MAX_TABLE_PLACES {
            let cause = format_args!("a table may have at most {MAX_TABLE_PLACES} places");
            return Err(sheet.error(row.line, cause));
        }
        let [lat, lon, id] = [0, 1, 2].map(|column| sheet.cell(&row, column));
        let has_ids = sheet.indexes[2].is_some();
        entries.push(Entry {
            id: if has_ids { id.into() } else { (entries.len() + 1).to_string().into() },
            position: row.line,
            place: sheet
                .check_width(&row)
                .map_err(Flaw::from)
                .and_then(|()| cells::place(lat, lon)),
        });
    }
    Ok(entries)
}

fn from_geojson(input: impl Read) -> Result<Vec<Entry>, String> {
    let geojson = geojson::read(input)?;
    let entry = |(feature, position): (&Value, usize)| {
        let mut properties = feature["properties"].as_object().into_iter().flatten();
        let own = properties.find(|(key, id)| key.eq_ignore_ascii_case("id") && !id.is_null());
        let id = match own.map_or(&feature["id"], |(_, id)| id) {
            Value::Null => position.to_string(),
            Value::String(id) => id.clone(),
            other => other.to_string(),
        };
        Entry { id: id.into(), position, place: point(geojson::geometry(feature)) }
    };
    Ok(geojson::features(&geojson)?.iter().zip(1..).map(entry).collect())
}

fn point(geometry: &Value) -> Result<LatLon, Flaw> {
    let position = match (geometry["type"].as_str(), &geometry["coordinates"]) {
        (Some("Point"), position) => position,
        // A shapefile's points often come out so.
        (Some("MultiPoint"), Value::Array(positions)) if positions.len() == 1 => &positions[0],
        _ => return Err(String::from("its geometry is not one point").into()),
    };
    let [lon, lat] = geojson::position(position)?;
    cells::place_at(lat, lon)
}
