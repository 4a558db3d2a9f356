//! One route for each row of a table, written as the rows come.

use std::io::{self, Read, Write};

use rayon::prelude::*;
use serde_json::{Map, Value, json};

use std::sync::Arc;

use route_engine::{Engine, Route, Totals, trip};
use route_input::cells::{Flaw, number, place};
use route_input::columns::Column;
use route_input::rows::Cells;
use route_input::sheet::{Row, Sheet};
use route_values::words::tenths;
use route_values::{ATTRIBUTION, Error, ErrorKind, LatLon, Progress};

use super::cells::{self, Outcome};
use super::tally::{Fate, Tally};

const COLUMNS: [Column; 4] = [Column::FROM_LAT, Column::FROM_LON, Column::TO_LAT, Column::TO_LON];
const FIGURE_NAMES: [&str; 3] = ["distance_m", "duration_s", "cost"];

/// A core takes this many rows at a time.
const ROWS_PER_TASK: usize = 8;
/// A longer batch checks a prepared map first, so that damage does not end it half-written.
const ROWS_UNVERIFIED: usize = 20;
/// A search of the whole map takes as long as this many routes by A*, with a straight-line bound
/// and with a hierarchy's.
const ROUTES_PER_SEARCH: [usize; 2] = [2, 20];

fn figures(totals: &Totals) -> [f64; 3] {
    [totals.distance_m, totals.duration_s, totals.cost]
}

/// A table of trips for `Router::write_batch`, of which only the header has been read.
pub struct Trips<'a>(Sheet<'a>);

impl<'a> Trips<'a> {
    /// Reads the header of CSV with `from_lat`, `from_lon`, `to_lat`, `to_lon` and any other
    /// columns. `name` is for messages.
    pub fn read(name: &str, input: impl Read + 'a) -> Result<Self, Error> {
        Sheet::new(name, input, &COLUMNS).map(Self)
    }

    /// Waits for one row, and adds those that have arrived with it.
    fn next_chunk(&mut self, most: usize) -> Result<Vec<Trip>, Error> {
        let mut chunk = Vec::new();
        while chunk.len() < most
            && let Some(row) = self.0.next_row(chunk.is_empty())?
        {
            chunk.push(self.trip(row));
        }
        Ok(chunk)
    }

    fn trip(&self, mut row: Row) -> Trip {
        let sheet = &self.0;
        let place = |lat| {
            sheet.check_width(&row)?;
            place(sheet.cell(&row, lat), sheet.cell(&row, lat + 1))
        };
        let places = [place(0), place(2)];
        row.cells.resize(sheet.header.len(), Vec::new());
        // The output's coordinates have decimal points and no padding, whatever the input had.
        for &index in sheet.indexes.iter().flatten() {
            let cell = &mut row.cells[index];
            if number(cell).is_some() {
                cell.retain(|byte| !byte.is_ascii_whitespace());
                cell.iter_mut().filter(|byte| **byte == b',').for_each(|byte| *byte = b'.');
            }
        }
        Trip { row, places }
    }
}

struct Trip {
    row: Row,
    places: [Result<LatLon, Flaw>; 2],
}

/// How `Router::write_batch` writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchFormat {
    /// The input's columns, then `distance_m`, `duration_s`, `cost` and `status`.
    #[default]
    Csv,
    /// A feature for each row, with the same properties, and the route's line or no geometry.
    Geojson,
}

/// Routes each trip on all cores, and writes the results in order, in bounded memory.
///
/// It calls [`Engine::prepare`] as the rows mount up. `progress` is told the bytes of input
/// that are done, out of 0. It returns what the user should know about the rows. A failure to
/// read the trips or the map is an I/O error that wraps an [`Error`].
pub fn write_batch(
    engine: &Arc<Engine>,
    mut trips: Trips<'_>,
    format: BatchFormat,
    mut out: impl Write,
    progress: Progress<'_>,
) -> io::Result<Vec<String>> {
    let header: Cells = kept_names(&trips.0.header);
    let (mut opening, tasks_per_core) = match format {
        BatchFormat::Csv => (csv_header(&header), 256),
        BatchFormat::Geojson => (geojson_header(), 16),
    };
    let chunk_rows = tasks_per_core * ROWS_PER_TASK * rayon::current_num_threads();
    let routes_per_search = ROUTES_PER_SEARCH[usize::from(engine.bounding_hierarchy().is_some())];
    let (mut tally, mut rows, mut rows_prepared_for) = (Tally::default(), 0, 0);
    loop {
        let bytes_done = trips.0.bytes_used;
        let chunk = trips.next_chunk(chunk_rows).map_err(io::Error::other)?;
        if rows <= ROWS_UNVERIFIED && rows + chunk.len() > ROWS_UNVERIFIED {
            engine.map.verify().map_err(io::Error::other)?;
        }
        if rows + chunk.len() > 2 * rows_prepared_for {
            rows_prepared_for = rows + chunk.len();
            progress("Preparing the map", bytes_done, 0);
            engine.prepare(rows_prepared_for / routes_per_search);
        }
        progress(&format!("Routing ({rows} rows done)"), bytes_done, 0);
        let tasks = chunk.par_chunks(ROWS_PER_TASK).enumerate();
        let task = |(index, trips): (usize, &[Trip])| {
            let (mut text, mut tally) = (Vec::new(), Tally::default());
            for (trip, row) in trips.iter().zip(rows + index * ROWS_PER_TASK..) {
                let outcome = judge(engine, trip, &mut tally);
                match format {
                    BatchFormat::Csv => push_csv_row(&mut text, &trip.row.cells, &outcome),
                    BatchFormat::Geojson => {
                        text.extend_from_slice(if row == 0 { b"\n" } else { b",\n" });
                        push_feature(engine, &mut text, &header, trip, &outcome)?;
                    }
                }
            }
            Ok((text, tally))
        };
        let results = engine.in_pool(|| tasks.map(task).collect::<io::Result<Vec<_>>>())?;
        out.write_all(&std::mem::take(&mut opening))?;
        for (text, more) in results {
            out.write_all(&text)?;
            tally.merge(more);
        }
        out.flush()?;
        rows += chunk.len();
        if chunk.is_empty() {
            break;
        }
    }
    if format == BatchFormat::Geojson {
        writeln!(out, "\n]}}")?;
    }
    Ok(tally.notices(engine, &trips.0.name))
}

fn judge(engine: &Arc<Engine>, trip: &Trip, tally: &mut Tally) -> Outcome {
    let (mut moved, mut outcome) = ([false; 2], Err(ErrorKind::Usage));
    if let [Ok(from), Ok(to)] = trip.places {
        outcome = engine.measure(from.into(), to.into(), &mut moved).map(|w| engine.totals(w));
    }
    for (place, is_moved) in trip.places.iter().zip(moved) {
        let fate = match *place {
            Err(ref flaw) => Fate::Unreadable(flaw),
            Ok(place) if outcome.is_err() && engine.snap(place.into()).is_none() => {
                Fate::NoRoad(place)
            }
            Ok(_) => Fate::OnRoad { is_moved },
        };
        tally.add(engine, fate, || format!("line {}", trip.row.line));
    }
    outcome
}

fn push_feature(
    engine: &Arc<Engine>,
    out: &mut Vec<u8>,
    header: &Cells,
    trip: &Trip,
    outcome: &Outcome,
) -> io::Result<()> {
    let text = |cell: &Vec<u8>| String::from_utf8_lossy(cell).into_owned();
    let given = header.iter().zip(&trip.row.cells);
    let mut properties: Map<_, _> =
        given.map(|(name, cell)| (text(name), text(cell).into())).collect();
    for (index, name) in FIGURE_NAMES.into_iter().enumerate() {
        properties.insert(name.into(), json!(outcome.ok().map(|t| tenths(figures(&t)[index]))));
    }
    properties.insert("status".into(), cells::status(outcome).into());
    write!(out, r#"{{"type":"Feature","properties":{},"geometry":"#, Value::Object(properties))?;
    let route = match (outcome, &trip.places) {
        (Ok(_), &[Ok(from), Ok(to)]) => trip::route(engine, &[from.into(), to.into()]).ok(),
        _ => None,
    };
    let Some(route) = route else { return write!(out, "null}}") };
    let line: Vec<_> = route.line().into_iter().map(|place| [place.lon(), place.lat()]).collect();
    write!(out, r#"{{"type":"LineString","coordinates":"#)?;
    serde_json::to_writer(&mut *out, &line)?;
    write!(out, "}}}}")
}

/// Writes the start, the goal and the figures as a batch of one row.
pub fn write_csv(route: &Route, mut out: impl Write) -> io::Result<()> {
    let mut text = csv_header(&COLUMNS.map(|column| column.name.into()));
    let ends = [0, route.anchors.len() - 1].map(|index| route.anchors[index].waypoint.place);
    let degrees = ends.into_iter().flat_map(|place| [place.lat(), place.lon()]);
    let cells: Cells = degrees.map(|degrees| degrees.to_string().into()).collect();
    push_csv_row(&mut text, &cells, &Ok(route.totals()));
    out.write_all(&text)
}

/// The input's column names. One that the output has too is put out of its way: `input_status`.
fn kept_names(header: &Cells) -> Cells {
    let mut names: Cells = header.iter().map(|name| name.trim_ascii().into()).collect();
    for own in FIGURE_NAMES.into_iter().chain(["status"]) {
        while let Some(index) = names.iter().position(|name| name == own.as_bytes()) {
            let mut name = names[index].clone();
            while names.contains(&name) {
                name.splice(..0, *b"input_");
            }
            names[index] = name;
        }
    }
    names
}

fn push_cells(out: &mut Vec<u8>, cells: &[Vec<u8>]) {
    for cell in cells {
        cells::push_text(out, cell);
        out.push(b',');
    }
}

fn csv_header(names: &[Vec<u8>]) -> Vec<u8> {
    let mut text = Vec::new();
    push_cells(&mut text, names);
    text.extend(format!("{},status\n", FIGURE_NAMES.join(",")).bytes());
    text
}

fn push_csv_row(out: &mut Vec<u8>, given: &[Vec<u8>], outcome: &Outcome) {
    push_cells(out, given);
    cells::push_outcome(out, outcome, figures);
}

fn geojson_header() -> Vec<u8> {
    let attribution = json!(ATTRIBUTION);
    format!(r#"{{"type":"FeatureCollection","attribution":{attribution},"features":["#).into()
}
