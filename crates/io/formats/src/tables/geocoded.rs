//! A table's rows with the place of each address, or the address of each place.

use std::io::{self, Write};

use rayon::prelude::*;
use route_analysis::notice::{self, Notice, NoticeKind};
use route_graph::digits::tenths;
use route_graph::{ATTRIBUTION, Error, ErrorKind, LatLon, Progress};
use route_input::location::Location;
use route_input::lookups::Lookups;
use route_input::rows::Cells;
use route_names::Found;
use serde_json::{Map, Value, json};

use super::cells::{kept_names, push_text};
use crate::Format;
use crate::analysis::stream::closing;
use crate::geojson::{feature, position};

const ROWS_PER_CHUNK: usize = 4096;
const FORWARD: &[&str] = &["lat", "lon", "match", "kind", "status"];
const REVERSE: &[&str] = &["address", "distance_m", "status"];

/// Where a row is, and what the map has there. Coordinates in an address's column need no match.
pub type Outcome = Result<(LatLon, Option<Found>), Error>;

fn status(outcome: &Outcome) -> &'static str {
    match outcome {
        Ok((_, found)) => found.as_ref().map_or("ok", Found::status),
        Err(error) => error.kind().status(),
    }
}

/// The cells that follow a row's own.
fn values(outcome: &Outcome, is_reverse: bool) -> Vec<Value> {
    let place = outcome.as_ref().ok().map(|(place, _)| place);
    let found = outcome.as_ref().ok().and_then(|(_, found)| found.as_ref());
    let mut values = match is_reverse {
        true => vec![
            json!(found.map(|found| &found.label)),
            json!(found.and_then(|found| found.distance_m).map(tenths)),
        ],
        false => vec![
            json!(place.map(|place| place.lat())),
            json!(place.map(|place| place.lon())),
            json!(found.map(Found::graded_label)),
            json!(found.map(|found| found.kind.name())),
        ],
    };
    values.push(status(outcome).into());
    values
}

fn csv_row(given: &[Vec<u8>], values: impl IntoIterator<Item = Value>) -> Vec<u8> {
    let mut text = Vec::new();
    for cell in given {
        push_text(&mut text, cell);
        text.push(b',');
    }
    for value in values {
        match value {
            Value::String(cell) => push_text(&mut text, cell.as_bytes()),
            // Unlike JSON's, this form of a number never has an exponent.
            number => {
                text.extend(number.as_f64().map(|n| n.to_string()).unwrap_or_default().bytes())
            }
        }
        text.push(b',');
    }
    text.pop();
    text.push(b'\n');
    text
}

fn point(names: &[String], given: &Cells, values: Vec<Value>, outcome: &Outcome) -> Vec<u8> {
    let given = given.iter().map(|cell| String::from_utf8_lossy(cell).into());
    let properties = Map::from_iter(names.iter().cloned().zip(given.chain(values)));
    let place = outcome.as_ref().ok().map(|&(place, _)| position(place));
    let mut point = feature("Point", place.clone().into(), properties.into());
    if place.is_none() {
        point["geometry"] = Value::Null;
    }
    point.to_string().into()
}

/// Looks each row up on all cores, and writes the results in order, in bounded memory. It adds to
/// `notices` what the user should know.
pub fn write_geocoded(
    mut table: Lookups<'_>,
    look_up: &(dyn Fn(&Location) -> Outcome + Sync),
    format: Format,
    mut notices: Vec<Notice>,
    mut out: impl Write,
    progress: Progress<'_>,
) -> io::Result<Vec<Notice>> {
    let (is_csv, is_reverse) = (format == Format::Csv, table.is_reverse());
    let own = if is_reverse { REVERSE } else { FORWARD };
    let header = kept_names(&table.header, own.iter().copied());
    let names = header.iter().map(|name| String::from_utf8_lossy(name).into_owned());
    let names = Vec::from_iter(names.chain(own.iter().map(|&name| name.into())));
    let mut opening = match is_csv {
        true => csv_row(&header, own.iter().map(|&name| name.into())),
        false => {
            let credit = json!(ATTRIBUTION);
            format!(r#"{{"type":"FeatureCollection","attribution":{credit},"features":["#).into()
        }
    };
    let (mut tally, mut is_garbled) = (Tally::default(), false);
    loop {
        progress(&format!("Geocoding ({} rows done)", tally.rows), table.bytes_used(), 0);
        let chunk = table.next_chunk(ROWS_PER_CHUNK).map_err(io::Error::other)?;
        let done = chunk.par_iter().map(|(row, location)| {
            let outcome = look_up(location);
            let values = values(&outcome, is_reverse);
            match is_csv {
                true => (csv_row(&row.cells, values), outcome),
                false => (point(&names, &row.cells, values, &outcome), outcome),
            }
        });
        let mut text = std::mem::take(&mut opening);
        for ((row, _), (written, outcome)) in chunk.iter().zip(done.collect::<Vec<_>>()) {
            if !is_csv {
                text.extend_from_slice(if tally.rows == 0 { b"\n" } else { b",\n" });
                is_garbled |= row.cells.iter().any(|cell| str::from_utf8(cell).is_err());
            }
            text.extend(written);
            tally.add((table.unit(), row.line), &outcome);
        }
        out.write_all(&text)?;
        out.flush()?;
        if chunk.is_empty() {
            break;
        }
    }
    notices.extend(tally.notices(&table.name));
    notices.extend(is_garbled.then(|| notice::not_utf_8(&table.name)));
    if !is_csv {
        out.write_all(closing(&notices).as_bytes())?;
    }
    Ok(notices)
}

/// For each problem, how many rows have it, and the first of them.
#[derive(Default)]
struct Tally {
    rows: usize,
    problems: Vec<(NoticeKind, usize, String)>,
}

impl Tally {
    fn add(&mut self, (unit, line): (&str, usize), outcome: &Outcome) {
        self.rows += 1;
        let (problem, cause): (_, &dyn std::fmt::Display) = match outcome {
            Ok((_, Some(found))) if found.is_approximate() => (NoticeKind::Approximate, found),
            Ok(_) => return,
            Err(error) if error.kind() == ErrorKind::NoMatch => (NoticeKind::NotFound, error),
            Err(error) if error.kind() == ErrorKind::Ambiguous => (NoticeKind::Ambiguous, error),
            Err(error) => (NoticeKind::BadInput, error),
        };
        match self.problems.iter_mut().find(|known| known.0 == problem) {
            Some((_, count, _)) => *count += 1,
            None => self.problems.push((problem, 1, format!("{unit} {line}: {cause}"))),
        }
    }

    fn notices(self, file: &str) -> impl Iterator<Item = Notice> {
        self.problems.into_iter().map(move |(kind, count, first)| {
            let problem = match kind {
                NoticeKind::Approximate => "were found only in part",
                NoticeKind::NotFound => "are not on the map",
                NoticeKind::Ambiguous => "fit several places",
                _ => "could not be read",
            };
            let rows = self.rows;
            Notice::new(
                kind,
                format!("{file}: {count} of {rows} rows {problem}; the first is at {first}"),
            )
        })
    }
}
